#include "formats/structure/cif.h"

#include "base/text/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static void step_over(km_cif_tokens *in)
{
    in->at_line_start = in->next[0] == '\n' || (in->next[0] == '\r' && in->next[1] != '\n');
    in->line += in->at_line_start;
    in->next += in->next[0] != '\0';
}

static void cut(km_cif_tokens *in, char *end)
{
    in->next = end;
    step_over(in);
    *end = '\0';
}

static km_status read_text_field(km_cif_tokens *in, km_error *err)
{
    char *start = in->next + 1;
    do
        step_over(in);
    while (*in->next && !(in->at_line_start && *in->next == ';'));
    if (!*in->next)
        return km_fail(err, KM_ERR_INPUT, "the text that starts with ';' here never ends; the file may be cut short");
    in->next[in->next[-1] == '\n' && in->next[-2] == '\r' ? -2 : -1] = '\0'; /* the last line's end is no part of it */
    in->token = start;
    cut(in, in->next);
    return KM_OK;
}

/* A quotation mark closes only if a blank follows it. */
static km_status read_quoted(km_cif_tokens *in, km_error *err)
{
    char *end = in->next + 1;
    for (; *end != *in->next || (end[1] && !is_blank(end[1])); end++)
        if (!*end || *end == '\n' || *end == '\r')
            return km_fail(err, KM_ERR_INPUT, "a quoted value is not closed on its line; the file may be cut short");
    in->token = in->next + 1;
    cut(in, end);
    return KM_OK;
}

km_status km_cif_advance(km_cif_tokens *in, km_error *err)
{
    in->follows_comment = false;
    while (is_blank(*in->next) || *in->next == '#') {
        if (*in->next == '#') {
            in->follows_comment = true;
            in->is_ours |= strncmp(in->next, KM_MMCIF_SIGNATURE, strlen(KM_MMCIF_SIGNATURE)) == 0;
            in->next += strcspn(in->next, "\r\n");
        }
        step_over(in);
    }
    in->kind = *in->next ? KM_CIF_VALUE : KM_CIF_END;
    if (in->kind == KM_CIF_END)
        return KM_OK;
    *in->token_line = in->line;
    if (*in->next == ';' && in->at_line_start)
        return read_text_field(in, err);
    if (*in->next == '\'' || *in->next == '"')
        return read_quoted(in, err);

    char *end = in->next;
    while (*end && !is_blank(*end))
        end++;
    const size_t length = (size_t)(end - in->next);
    in->token = in->next;
    cut(in, end);
    if (in->token[0] == '_')
        in->kind = KM_CIF_TAG;
    else if (length == 5 && strcasecmp(in->token, "loop_") == 0)
        in->kind = KM_CIF_LOOP;
    else if (length >= 5 && in->token[4] == '_' && strncasecmp(in->token, "data", 4) == 0)
        in->kind = KM_CIF_BLOCK;
    else if (length == 1 && (in->token[0] == '.' || in->token[0] == '?'))
        in->token = NULL;
    return KM_OK;
}

/* A number may have its uncertainty in brackets, as in 1.234(5) and 1.234(5)e2. */
bool km_cif_number(const char *text, double *out)
{
    const char *open = strchr(text, '(');
    if (!open)
        return km_parse_real(text, out);
    const char *close = open + 1 + strspn(open + 1, "0123456789");
    char bare[64];
    if (*close != ')' || close == open + 1 || (close[1] && !strchr("eE", close[1])) || strlen(text) >= sizeof bare)
        return false;
    snprintf(bare, sizeof bare, "%.*s%s", (int)(open - text), text, close + 1);
    return km_parse_real(bare, out);
}

bool km_cif_add_column(km_cif_table *table, km_arena *arena, const char *tag)
{
    if (!KM_RESERVE(arena, table->items, table->n_columns + 1))
        return false;
    const char *dot = strchr(tag, '.');
    table->items[table->n_columns++] = dot ? dot + 1 : tag;
    return true;
}

bool km_cif_add_value(km_cif_table *table, km_arena *arena, const char *value, int line)
{
    if (!KM_RESERVE(arena, table->values, table->n_values + 1))
        return false;
    table->values[table->n_values++] = (struct km_cif_value){value, line};
    return true;
}

const char *km_cif_text(km_cif_row row, const char *item)
{
    enum { MOST_COLUMNS = 256 }; /* more than any category of the dictionary has */
    const km_cif_table *table = row.table;
    for (int k = 0; k < table->n_columns && k < MOST_COLUMNS; k++)
        if (strcasecmp(table->items[k], item) == 0) {
            const char *text = table->values[(size_t)row.index * (size_t)table->n_columns + (size_t)k].text;
            return text ? text : "";
        }
    return "";
}
