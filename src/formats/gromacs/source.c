#include "formats/gromacs/source.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum { MOST_BYTES = 1 << 30, MOST_FILES = 10000, LONGEST_LINE = 1 << 22, DEEPEST_MACRO = 8 };

static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static char *skip_blanks(char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

static char *end_of_word(char *text)
{
    while (*text && !is_blank(*text))
        text++;
    return text;
}

bool km_same_keyword(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "-_");
        b += strspn(b, "-_");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

/* Macros */

bool km_top_define(km_top_source *s, const char *name, size_t length, const char *value)
{
    if (!KM_RESERVE(&s->arena, s->values, s->n_values + 1))
        return false;
    s->values[s->n_values] = *value ? km_arena_string(&s->arena, value) : "";
    s->starts_macro[(unsigned char)*name] |= *value != '\0';
    return s->values[s->n_values] && km_map_put(&s->macros, &s->arena, name, length, s->n_values++);
}

static const char *value_of(const km_top_source *s, const char *name, size_t length)
{
    const int *index = km_map_find(&s->macros, name, length);
    return index && *index >= 0 ? s->values[*index] : NULL;
}

bool km_top_is_defined(const km_top_source *s, const char *name) { return value_of(s, name, strlen(name)) != NULL; }

static km_status count_bytes(km_top_source *s, size_t more, km_error *err)
{
    s->bytes += more;
    return s->bytes <= MOST_BYTES
               ? KM_OK
               : km_top_fail(s, err, "with its includes and macros the topology passes the limit of %d MB",
                             MOST_BYTES >> 20);
}

static km_status append(km_top_source *s, const char *text, size_t length, km_error *err)
{
    if (s->used + length > LONGEST_LINE)
        return km_top_fail(s, err, "this line passes the limit of %d MB; divide it", LONGEST_LINE >> 20);
    if (!KM_RESERVE(&s->arena, s->buffer, s->used + length + 1))
        return km_no_memory(err, "the topology");
    memcpy(s->buffer + s->used, text, length);
    s->used += length;
    s->buffer[s->used] = '\0';
    return KM_OK;
}

static bool is_in_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

/* A macro is a whole word, or else a run of letters, digits and underscores within one. NULL if none starts here. */
static const char *macro_at(const km_top_source *s, const char *at, size_t *length)
{
    enum { LONGEST_NAME = 256 };
    size_t run = 0, word = 0;
    while (is_in_name(at[run]))
        run++;
    *length = run > 0 ? run : 1;
    if (!s->starts_macro[(unsigned char)*at])
        return NULL;
    while (word < LONGEST_NAME && at[word] && !is_blank(at[word]))
        word++;
    const char *whole = word > run ? value_of(s, at, word) : NULL, *value = whole ? whole : value_of(s, at, run);
    *length = whole && *whole ? word : *length;
    return value && *value ? value : NULL;
}

static km_status expand(km_top_source *s, const char *text, int depth, km_error *err)
{
    const char *copied = text;
    size_t length = 0;
    for (; *text; text += length) {
        const char *value = macro_at(s, text, &length);
        if (!value)
            continue;
        if (depth == DEEPEST_MACRO)
            return km_top_fail(s, err, "the macro %.*s stands for itself, or for more than %d others in a row",
                               (int)length, text, DEEPEST_MACRO);
        KM_TRY(count_bytes(s, strlen(value) + 64, err)); /* so that many short ones are limited too */
        KM_TRY(append(s, copied, (size_t)(text - copied), err));
        KM_TRY(expand(s, value, depth + 1, err));
        copied = text + length;
    }
    return append(s, copied, (size_t)(text - copied), err);
}

/* Files */

bool km_top_add_folder(km_top_source *s, const char *folder, size_t length)
{
    char *copy = KM_NEW(&s->arena, char, length + 1);
    if (!copy || !KM_RESERVE(&s->arena, s->folders, s->n_folders + 1))
        return false;
    s->folders[s->n_folders++] = memcpy(copy, folder, length);
    return true;
}

static km_status push_file(km_top_source *s, const char *path, km_error *err)
{
    km_top_file *file = &s->files[s->depth++];
    *file = (km_top_file){.outer_branches = s->n_branches};
    const char *copy = km_arena_string(&s->arena, path);
    if (!copy)
        return km_no_memory(err, "the topology");
    KM_TRY(km_text_read(copy, MOST_BYTES / 2, &file->arena, &file->text, err));
    s->path = copy;
    return count_bytes(s, file->text.size, err);
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

km_status km_top_open(km_top_source *s, const char *path, km_error *err)
{
    km_top_add_folder(s, path, (size_t)folder_length(path));
    for (const char *list = getenv("GMXLIB"); list && *list; list += strspn(list, ":")) {
        km_top_add_folder(s, list, strcspn(list, ":"));
        list += strcspn(list, ":");
    }
    const char *data = getenv("GMXDATA");
    char installed[4096];
    if (data && snprintf(installed, sizeof installed, "%s/top", data) < (int)sizeof installed)
        km_top_add_folder(s, installed, strlen(installed));
    return s->arena.failed ? km_no_memory(err, "the topology") : push_file(s, path, err);
}

/* As in GROMACS, the closing quote may be missing. */
static km_status include(km_top_source *s, char *name, km_error *err)
{
    if (*name != '"' && *name != '<')
        return km_top_fail(s, err, "#include needs the name of a file, in quotes");
    name++;
    size_t length = strcspn(name, "\">");
    while (length > 0 && is_blank(name[length - 1]))
        length--;
    name[length] = '\0';
    if (s->depth == KM_DEEPEST_INCLUDE || ++s->n_opened > MOST_FILES)
        return km_top_fail(s, err, "the limit is %d includes, %d deep; see whether %.200s includes itself", MOST_FILES,
                           KM_DEEPEST_INCLUDE, name);
    for (int k = -1; k < s->n_folders; k++) {
        const char *folder = k < 0 ? s->path : s->folders[k];
        const int size = *name == '/' ? 0 : k < 0 ? folder_length(folder) : (int)strlen(folder);
        char path[4096];
        struct stat found;
        if (snprintf(path, sizeof path, "%.*s%s%s", size, folder, size && folder[size - 1] != '/' ? "/" : "", name) <
                (int)sizeof path &&
            stat(path, &found) == 0 && S_ISREG(found.st_mode))
            return push_file(s, path, err);
    }
    return km_top_fail(s, err,
                       "cannot find %.200s; put it beside this file, or name its folder in GMXLIB, such as the "
                       "share/gromacs/top of GROMACS",
                       name);
}

static km_status pop_file(km_top_source *s, km_error *err)
{
    km_top_file *file = &s->files[s->depth - 1];
    if (s->n_branches > file->outer_branches) {
        s->line = s->branches[s->n_branches - 1].line;
        return km_top_fail(s, err, "this #ifdef or #ifndef has no #endif; add one");
    }
    km_arena_free(&file->arena);
    s->depth--;
    return KM_OK;
}

void km_top_close(km_top_source *s)
{
    while (s->depth > 0)
        km_arena_free(&s->files[--s->depth].arena);
    km_arena_free(&s->arena);
}

/* Lines */

static km_status open_branch(km_top_source *s, const char *name, bool if_defined, km_error *err)
{
    if (s->n_branches == KM_DEEPEST_IFDEF)
        return km_top_fail(s, err, "#ifdef may be nested %d deep", KM_DEEPEST_IFDEF);
    const bool is_taken = km_top_is_defined(s, name) == if_defined;
    s->branches[s->n_branches].is_taken = is_taken;
    s->branches[s->n_branches].has_else = false;
    s->branches[s->n_branches++].line = s->line;
    s->n_untaken += !is_taken;
    return KM_OK;
}

static km_status leave_branch(km_top_source *s, bool is_else, km_error *err)
{
    if (s->n_branches == s->files[s->depth - 1].outer_branches || (is_else && s->branches[s->n_branches - 1].has_else))
        return km_top_fail(s, err, "this #%s belongs to no #ifdef or #ifndef; remove it", is_else ? "else" : "endif");
    const bool was_taken = s->branches[s->n_branches - 1].is_taken;
    s->branches[s->n_branches - 1].is_taken = !was_taken;
    s->branches[s->n_branches - 1].has_else = true;
    s->n_untaken += (is_else && was_taken) - !was_taken;
    s->n_branches -= !is_else;
    return KM_OK;
}

/* `line` is what follows the #. */
static km_status obey(km_top_source *s, char *line, km_error *err)
{
    line[strcspn(line, ";")] = '\0';
    char command[16], *start = skip_blanks(line), *name = start;
    while (isalpha((unsigned char)*name))
        name++;
    snprintf(command, sizeof command, "%.*s", (int)(name - start), start);
    name = skip_blanks(name);
    if (strcmp(command, "include") == 0)
        return s->n_untaken > 0 ? KM_OK : include(s, name, err);
    if (strcmp(command, "else") == 0 || strcmp(command, "endif") == 0)
        return leave_branch(s, command[1] == 'l', err);

    char *end = end_of_word(name);
    const char *value = skip_blanks(end);
    const bool tests = strcmp(command, "ifdef") == 0 || strcmp(command, "ifndef") == 0;
    const bool defines = strcmp(command, "define") == 0;
    if (!tests && s->n_untaken > 0)
        return KM_OK;
    if (!tests && !defines && strcmp(command, "undef") != 0)
        return km_top_fail(
            s, err, "#%.60s is not supported; use #include, #define, #undef, #ifdef, #ifndef, #else and #endif", start);
    if (end == name)
        return km_top_fail(s, err, "#%s needs a name", command);
    const size_t length = (size_t)(end - name);
    if (tests) {
        *end = '\0';
        return open_branch(s, name, command[2] == 'd', err);
    }
    const bool ok =
        defines ? km_top_define(s, name, length, value) : km_map_put(&s->macros, &s->arena, name, length, -1);
    return ok ? KM_OK : km_no_memory(err, "the topology");
}

/* Leaves a whole line in the buffer, or nothing at the end. A backslash continues even a comment. */
static km_status join_lines(km_top_source *s, km_error *err)
{
    bool in_comment = false, goes_on = false;
    for (s->used = 0; s->depth > 0 && (goes_on || s->used == 0);) {
        km_text *text = &s->files[s->depth - 1].text;
        char *line = km_text_next_line(text);
        s->path = text->path;
        s->line = text->line;
        if (!line || *(line = skip_blanks(line)) == '#') {
            KM_TRY(line ? obey(s, line + 1, err) : pop_file(s, err));
            continue;
        }
        if (s->n_untaken > 0)
            continue;
        size_t length = strlen(line);
        while (length > 0 && is_blank(line[length - 1]))
            length--;
        goes_on = length > 0 && line[length - 1] == '\\';
        line[length] = '\0';
        if (goes_on)
            line[length - 1] = ' ';
        char *comment = in_comment ? line : strchr(line, ';');
        if (comment)
            *comment = '\0';
        in_comment = comment && goes_on;
        KM_TRY(expand(s, line, 0, err));
    }
    return KM_OK;
}

km_status km_top_next_line(km_top_source *s, km_error *err)
{
    for (s->n_words = 0; s->n_words == 0 && s->depth > 0;) {
        KM_TRY(join_lines(s, err));
        if (s->used == 0)
            continue;
        if (!KM_RESERVE(&s->arena, s->word, s->used / 2 + 1))
            return km_no_memory(err, "the topology");
        s->checksum = crc32_z(s->checksum, (const Bytef *)s->buffer, s->used + 1);
        for (char *at = skip_blanks(s->buffer); *at; at = skip_blanks(at)) {
            s->word[s->n_words++] = at;
            at = end_of_word(at);
            if (*at)
                *at++ = '\0';
        }
    }
    return KM_OK;
}
