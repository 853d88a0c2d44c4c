#include "simulation/plumed/script.h"

#include "base/text/text.h"

#include <string.h>
#include <strings.h>
#include <zlib.h>

enum { MOST_BYTES = 64 << 20, MOST_FILES = 100 };

typedef struct reader {
    km_arena *arena;
    km_plumed_script *script;
    int n_files;
} reader;

bool km_plumed_is_among(const char *text, size_t length, const char *words)
{
    for (size_t n; (n = strcspn(words, " ")) > 0; words += n + (words[n] == ' ')) {
        const bool fits = n == length || (n < length && (words[0] == '_' || words[n - 1] == '_'));
        if (fits && strncasecmp(words[0] == '_' ? text + length - n : text, words, n) == 0)
            return true;
    }
    return false;
}

bool km_plumed_action_is(const km_plumed_action *action, const char *names)
{
    return km_plumed_is_among(action->name, strlen(action->name), names);
}

const char *km_plumed_keyword(const km_plumed_action *action, const char *key)
{
    for (int k = 0; k < action->n_words; k++) {
        const char *word = action->words[k];
        const size_t length = strcspn(word, "=");
        if (word != action->name && km_plumed_is_among(word, length, key))
            return word + length + (word[length] == '=');
    }
    return NULL;
}

/* The length of the item that starts here, and ends at a separator outside braces. */
static size_t item_length(const char *text, const char *separators)
{
    size_t n = 0;
    for (int depth = 0; text[n] && (depth > 0 || !strchr(separators, text[n])); n++)
        depth += (text[n] == '{') - (text[n] == '}');
    return n;
}

static bool cut_up(char *text, const char *separators, km_arena *arena, const char ***items, int *count)
{
    *items = NULL, *count = 0;
    while (*(text += strspn(text, separators))) {
        if (!km_arena_reserve(arena, (void *)items, (size_t)*count + 1, sizeof **items))
            return false;
        (*items)[(*count)++] = text;
        text += item_length(text, separators);
        if (*text)
            *text++ = '\0';
    }
    return true;
}

static char *without_braces(char *item)
{
    const size_t length = strlen(item);
    if (length < 2 || item[0] != '{' || item[length - 1] != '}')
        return item;
    int depth = 0;
    for (size_t k = 0; k + 1 < length; k++)
        if ((depth += (item[k] == '{') - (item[k] == '}')) == 0)
            return item;
    item[length - 1] = '\0';
    return item + 1;
}

km_status km_plumed_split(const char *value, km_arena *arena, const char ***items, int *count, km_error *err)
{
    char *copy = km_arena_string(arena, value);
    if (!copy || !cut_up(without_braces(copy), ", \t", arena, items, count))
        return km_no_memory(err, "PLUMED's input");
    for (int k = 0; k < *count; k++)
        (*items)[k] = without_braces((char *)(*items)[k]);
    return KM_OK;
}

/* Without its comment, and the blanks around it. */
static char *next_line(km_text *text)
{
    char *line = km_text_next_line(text);
    if (!line)
        return NULL;
    line += strspn(line, " \t");
    size_t length = strcspn(line, "#");
    while (length > 0 && strchr(" \t", line[length - 1]))
        length--;
    line[length] = '\0';
    return line;
}

static bool is_mark(const char *at) { return strncmp(at, "...", 3) == 0 && strchr(" \t", at[3]); }

/* A line that ends in ... goes on up to one that starts so. They are joined in place. */
static km_status join_lines(km_text *text, char *first, const km_plumed_action *action, km_error *err)
{
    char *end = first + strlen(first);
    if (end - first < 4 || !is_mark(end - 3) || !strchr(" \t", end[-4]))
        return KM_OK;
    end -= 4;
    for (const char *line; (line = next_line(text));) {
        if (is_mark(line)) {
            *end = '\0';
            return KM_OK;
        }
        const size_t length = strlen(line);
        *end++ = ' ';
        memmove(end, line, length);
        end += length;
    }
    return km_plumed_fail(action, err, "this action never ends; close it with a line of ...");
}

static km_status read_file(reader *r, const char *path, km_error *err);

static km_status include(reader *r, const km_plumed_action *action, km_error *err)
{
    const char *file = km_plumed_keyword(action, "FILE"), **names = NULL;
    int count = 0;
    if (file && !strchr(file, '@'))
        KM_TRY(km_plumed_split(file, r->arena, &names, &count, err));
    if (count != 1)
        return km_plumed_fail(action, err, "INCLUDE needs one FILE, the same for all replicas");
    if (r->n_files >= MOST_FILES)
        return km_plumed_fail(action, err, "more than %d files are included; does one include itself?", MOST_FILES);
    const km_status status = read_file(r, names[0], err);
    if (status != KM_OK && r->n_files < MOST_FILES)
        km_error_prefix(err, "%s:%d: ", action->source, action->line);
    return status;
}

static km_status add_action(reader *r, km_plumed_action action, km_error *err)
{
    km_plumed_script *script = r->script;
    if (!KM_RESERVE(r->arena, script->actions, script->n_actions + 1))
        return km_no_memory(err, "PLUMED's input");
    script->actions[script->n_actions++] = action;
    for (int k = 0; k < action.n_words; k++)
        script->checksum = crc32_z(script->checksum, (const Bytef *)action.words[k], strlen(action.words[k]) + 1);
    return KM_OK;
}

static km_status read_file(reader *r, const char *path, km_error *err)
{
    km_text text;
    r->n_files++;
    KM_TRY(km_text_read(path, MOST_BYTES, r->arena, &text, err));
    for (char *line; (line = next_line(&text));) {
        km_plumed_action action = {.source = path, .line = text.line};
        KM_TRY(join_lines(&text, line, &action, err));
        if (!cut_up(line, " \t", r->arena, &action.words, &action.n_words))
            return km_no_memory(err, "PLUMED's input");
        if (action.n_words == 0)
            continue;
        const bool has_label = action.words[0][strlen(action.words[0]) - 1] == ':';
        if (has_label && action.n_words == 1)
            return km_plumed_fail(&action, err, "no action follows the label %.60s", action.words[0]);
        action.name = action.words[has_label];
        if (km_plumed_action_is(&action, "ENDPLUMED"))
            break;
        KM_TRY(km_plumed_action_is(&action, "INCLUDE") ? include(r, &action, err) : add_action(r, action, err));
    }
    return KM_OK;
}

km_status km_plumed_script_read(const char *path, km_arena *arena, km_plumed_script *out, km_error *err)
{
    *out = (km_plumed_script){0};
    KM_TRY(read_file(&(reader){arena, out, 0}, path, err));
    return out->n_actions > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "%s has no action for PLUMED", path);
}
