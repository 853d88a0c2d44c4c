#include "simulation/report/page.h"

#include "formats/whole_file.h"

#include <assert.h>
#include <string.h>

static const char *find_part(const char *name, size_t length)
{
    for (const km_page_part *part = km_page_parts; part->name; part++)
        if (strlen(part->name) == length && strncmp(part->name, name, length) == 0)
            return (const char *)part->text;
    return NULL;
}

/* Only a < can end a script element early, and JSON has one only within a string, where it may be escaped. */
static int write_escaped(const char *text, size_t size, void *file)
{
    for (const char *end = text + size; text < end; text++)
        if ((*text == '<' ? gzputs(file, "\\u003c") : gzputc((gzFile)file, (unsigned char)*text)) < 0)
            return -1;
    return 0;
}

km_status km_write_page(const char *path, const json_t *document, km_error *err)
{
    km_whole_file whole;
    KM_TRY(km_whole_file_open(&whole, path, err));
    const char *rest = find_part("page.html", strlen("page.html"));
    bool is_dumped = true;
    for (const char *open; (open = strstr(rest, "{{")); rest = strstr(open, "}}") + 2) {
        gzwrite(whole.file, rest, (unsigned)(open - rest));
        const char *part = find_part(open + 2, strcspn(open + 2, "}"));
        assert(part || strncmp(open, "{{data}}", strlen("{{data}}")) == 0);
        if (part)
            gzputs(whole.file, part);
        else
            is_dumped =
                json_dump_callback(document, write_escaped, whole.file, JSON_COMPACT | JSON_REAL_PRECISION(10)) == 0;
    }
    gzputs(whole.file, rest);
    int code;
    gzerror(whole.file, &code);
    return km_whole_file_close(&whole, is_dumped || code != Z_OK ? KM_OK : km_no_memory(err, "the report"), err);
}
