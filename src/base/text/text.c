#include "base/text/text.h"

#include "base/plain_locale.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

static int count_lines(const char *data, size_t size)
{
    int count = 1;
    for (size_t k = 0; k < size; k++)
        count += data[k] == '\n';
    return count;
}

enum { CHUNK = 1 << 16 };

static km_status refuse_size(const char *path, size_t limit, km_error *err)
{
    return km_fail(err, KM_ERR_INPUT, "%s holds more than %zu MB, the limit for this kind of file", path, limit >> 20);
}

/* `zipped` is how much of the file has made this text, and `stored` its whole size; a pipe tells neither. */
static km_status check_size(const km_text *text, size_t limit, off_t zipped, size_t stored, bool is_uneven,
                            km_error *err)
{
    if (text->size > limit)
        return refuse_size(text->path, limit, err);
    if (text->size <= KM_FREELY_UNZIPPED_BYTES)
        return KM_OK;
    const size_t most_so_far = is_uneven ? KM_MOST_UNEVEN_EXPANSION : KM_MOST_EXPANSION;
    if ((zipped > 0 && text->size / most_so_far > (size_t)zipped) ||
        (stored > 0 && text->size / KM_MOST_EXPANSION > stored))
        return km_fail(err, KM_ERR_INPUT, "%s expands more than %d-fold; if that is meant, unzip it first", text->path,
                       KM_MOST_EXPANSION);
    /* Text that expands evenly shows its size long before it has all arrived. The margin is for some unevenness. */
    const double margin = 1.25, expected = zipped > 0 ? (double)text->size / (double)zipped * (double)stored : 0;
    if (!is_uneven && expected > margin * (double)limit)
        return km_fail(err, KM_ERR_INPUT,
                       "%s would unzip to about %.0f MB, and the limit for this kind of file is %zu MB; if it holds "
                       "less, unzip it first",
                       text->path, expected / (1 << 20), limit >> 20);
    return KM_OK;
}

/* A MessagePack map, one of whose few keys is dataBlocks. */
static bool is_binary_cif(const char *data, size_t size)
{
    enum { HEADER_BYTES = 200 };
    const char key[] = "\xaa"
                       "dataBlocks";
    for (size_t k = 1; (data[0] & 0xf0) == 0x80 && k < HEADER_BYTES && k + strlen(key) <= size; k++)
        if (memcmp(data + k, key, strlen(key)) == 0)
            return true;
    return false;
}

static km_status read_all(gzFile file, size_t limit, bool is_uneven, km_arena *arena, km_text *text, km_error *err)
{
    struct stat found;
    const size_t stored = stat(text->path, &found) == 0 && S_ISREG(found.st_mode) ? (size_t)found.st_size : 0;
    if (stored > limit)
        return refuse_size(text->path, limit, err);
    if (gzdirect(file) && !KM_RESERVE(arena, text->data, stored + CHUNK + 1)) /* all that a plain file needs */
        return km_no_memory(err, text->path);
    for (int got = CHUNK; got == CHUNK;) {
        if (!KM_RESERVE(arena, text->data, text->size + CHUNK + 1))
            return km_no_memory(err, text->path);
        got = gzread(file, text->data + text->size, CHUNK);
        int code;
        gzerror(file, &code); /* a stream that ends early shows only here */
        if (code == Z_MEM_ERROR)
            return km_no_memory(err, text->path);
        if (code == Z_ERRNO)
            return km_fail(err, KM_ERR_INPUT, "cannot read %s: %s", text->path, strerror(errno));
        if (got < 0 || code != Z_OK)
            return km_fail(err, KM_ERR_INPUT,
                           "cannot read %s beyond line %d: its gzip data are damaged or cut short; copy it again",
                           text->path, count_lines(text->data, text->size + (size_t)(got > 0 ? got : 0)));
        const char *nul = memchr(text->data + text->size, 0, (size_t)got);
        if (nul && is_binary_cif(text->data, text->size + (size_t)got))
            return km_fail(
                err, KM_ERR_INPUT,
                "%s is BinaryCIF, which kinemol does not read; download the entry as mmCIF (.cif or .cif.gz)",
                text->path);
        if (nul)
            return km_fail(err, KM_ERR_INPUT,
                           "%s holds NUL bytes from line %d, so it is damaged, binary or UTF-16; copy it again, or "
                           "save it as UTF-8 text",
                           text->path, count_lines(text->data, (size_t)(nul - text->data)));
        text->size += (size_t)got;
        KM_TRY(check_size(text, limit, gzoffset(file), stored, is_uneven, err));
    }
    return KM_OK;
}

static km_status read_file(const char *path, size_t limit, bool is_uneven, km_arena *arena, km_text *out, km_error *err)
{
    *out = (km_text){.path = path};
    gzFile file = gzopen(path, "rbe");
    if (!file && errno == ENOMEM)
        return km_no_memory(err, path);
    if (!file)
        return km_fail(err, KM_ERR_INPUT, "cannot open %s: %s", path, strerror(errno));
    const km_status status = read_all(file, limit, is_uneven, arena, out, err);
    gzclose(file);
    if (status == KM_OK && strncmp(out->data, "\xEF\xBB\xBF", 3) == 0) {
        out->data += 3;
        out->size -= 3;
    }
    return status;
}

km_status km_text_read(const char *path, size_t limit, km_arena *arena, km_text *out, km_error *err)
{
    return read_file(path, limit, false, arena, out, err);
}

km_status km_text_read_uneven(const char *path, size_t limit, km_arena *arena, km_text *out, km_error *err)
{
    return read_file(path, limit, true, arena, out, err);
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

static bool is_blank(const char *text) { return !text[strspn(text, " \t\r\n")]; }

/* Up to 15 digits and their power of ten are exact doubles, so one division rounds as strtod does (Clinger 1990). */
static bool parse_short_decimal(const char *text, double *out)
{
    enum { MOST_DIGITS = 15 };
    double digits = 0, scale = 1;
    int count = 0;
    bool is_fraction = false;
    for (const char *c = text + (*text == '-'); *c; c++) {
        if (*c == '.' && !is_fraction) {
            is_fraction = true;
            continue;
        }
        if (*c < '0' || *c > '9' || ++count > MOST_DIGITS)
            return false;
        digits = 10 * digits + (*c - '0');
        scale *= is_fraction ? 10 : 1;
    }
    *out = (*text == '-' ? -digits : digits) / scale;
    return count > 0;
}

bool km_parse_real(const char *text, double *out)
{
    if (parse_short_decimal(text, out))
        return true;
    char *end;
    KM_IN_PLAIN_LOCALE;
    *out = strtod(text, &end);
    return end != text && is_blank(end) && isfinite(*out);
}

bool km_parse_integer(const char *text, int *out)
{
    char *end;
    const long long value = strtoll(text, &end, 10);
    const bool valid = end != text && is_blank(end) && value >= -INT_MAX && value <= INT_MAX;
    *out = valid ? (int)value : 0;
    return valid;
}

void km_copy_columns(const char *line, size_t length, size_t start, size_t width, char out[])
{
    size_t end = start + width < length ? start + width : length;
    while (start < end && line[start] == ' ')
        start++;
    while (start < end && line[end - 1] == ' ')
        end--;
    while (start < end)
        *out++ = line[start++];
    *out = '\0';
}

km_status km_check_plain_name(const char *name, const char *owner, km_error *err)
{
    enum { LONGEST = 48 };
    const size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_");
    if (length == 0 || length > LONGEST || name[length] || name[0] == '-')
        return km_fail(err, KM_ERR_INPUT,
                       "the name of %s becomes part of its outputs' names, so \"%.60s\" will not do; use up to %d "
                       "letters, digits, _ and -, and do not start with -",
                       owner, name, LONGEST);
    return KM_OK;
}
