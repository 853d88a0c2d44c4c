#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

static km_status read_all(gzFile file, size_t limit, km_arena *arena, km_text *text, km_error *err)
{
    enum { CHUNK = 1 << 16 };
    for (int got = CHUNK; got == CHUNK;) {
        if (!KM_RESERVE(arena, text->data, text->size + CHUNK + 1))
            return km_no_memory(err, text->path);
        got = gzread(file, text->data + text->size, CHUNK);
        int code;
        gzerror(file, &code); /* a stream that ends early shows only here */
        if (got < 0 || code != Z_OK)
            return km_fail(err, KM_ERR_INPUT, "cannot read %s: %s", text->path,
                           code == Z_ERRNO ? strerror(errno) : "its gzip data are damaged or cut short; copy it again");
        if (memchr(text->data + text->size, 0, (size_t)got))
            return km_fail(err, KM_ERR_INPUT, "%s holds NUL bytes, so it is binary or UTF-16; save it as UTF-8 text",
                           text->path);
        text->size += (size_t)got;
        if (text->size > limit)
            return km_fail(err, KM_ERR_INPUT, "%s holds more than %zu MB, the limit for this kind of file", text->path,
                           limit >> 20);
    }
    return KM_OK;
}

km_status km_text_read(const char *path, size_t limit, km_arena *arena, km_text *out, km_error *err)
{
    *out = (km_text){.path = path};
    gzFile file = gzopen(path, "rb");
    if (!file)
        return km_fail(err, KM_ERR_INPUT, "cannot open %s: %s", path, strerror(errno));
    const km_status status = read_all(file, limit, arena, out, err);
    gzclose(file);
    if (status == KM_OK && strncmp(out->data, "\xEF\xBB\xBF", 3) == 0) {
        out->data += 3;
        out->size -= 3;
    }
    return status;
}

char *km_text_next_line(km_text *text)
{
    if (text->cursor >= text->size)
        return NULL;
    char *line = text->data + text->cursor;
    char *end = line + strcspn(line, "\r\n");
    text->cursor += (size_t)(end - line) + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
    text->line++;
    *end = '\0';
    return line;
}
