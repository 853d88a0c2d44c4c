#include "formats/structure/cif.h"

#include "base/text/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static void step_over(km_cif_tokens *r)
{
    r->at_line_start = r->next[0] == '\n' || (r->next[0] == '\r' && r->next[1] != '\n');
    r->line += r->at_line_start;
    r->next += r->next[0] != '\0';
}

static void cut(km_cif_tokens *r, char *end)
{
    r->next = end;
    step_over(r);
    *end = '\0';
}

static km_status read_text_field(km_cif_tokens *r, km_error *err)
{
    char *start = r->next + 1;
    do
        step_over(r);
    while (*r->next && !(r->at_line_start && *r->next == ';'));
    if (!*r->next)
        return km_fail(err, KM_ERR_INPUT, "the text that starts with ';' here never ends; the file may be cut short");
    r->next[r->next[-1] == '\n' && r->next[-2] == '\r' ? -2 : -1] = '\0'; /* the last line's end is no part of it */
    r->token = start;
    cut(r, r->next);
    return KM_OK;
}

/* A quotation mark closes only if a blank follows it. */
static km_status read_quoted(km_cif_tokens *r, km_error *err)
{
    char *end = r->next + 1;
    for (; *end != *r->next || (end[1] && !is_blank(end[1])); end++)
        if (!*end || *end == '\n' || *end == '\r')
            return km_fail(err, KM_ERR_INPUT, "a quoted value is not closed on its line; the file may be cut short");
    r->token = r->next + 1;
    cut(r, end);
    return KM_OK;
}

km_status km_cif_advance(km_cif_tokens *r, km_error *err)
{
    r->follows_comment = false;
    while (is_blank(*r->next) || *r->next == '#') {
        if (*r->next == '#') {
            r->follows_comment = true;
            r->is_ours |= strncmp(r->next, KM_MMCIF_SIGNATURE, strlen(KM_MMCIF_SIGNATURE)) == 0;
            r->next += strcspn(r->next, "\r\n");
        }
        step_over(r);
    }
    r->kind = *r->next ? KM_CIF_VALUE : KM_CIF_END;
    if (r->kind == KM_CIF_END)
        return KM_OK;
    *r->token_line = r->line;
    if (*r->next == ';' && r->at_line_start)
        return read_text_field(r, err);
    if (*r->next == '\'' || *r->next == '"')
        return read_quoted(r, err);

    char *end = r->next;
    while (*end && !is_blank(*end))
        end++;
    const size_t length = (size_t)(end - r->next);
    r->token = r->next;
    cut(r, end);
    if (r->token[0] == '_')
        r->kind = KM_CIF_TAG;
    else if (length == 5 && strcasecmp(r->token, "loop_") == 0)
        r->kind = KM_CIF_LOOP;
    else if (length >= 5 && r->token[4] == '_' && strncasecmp(r->token, "data", 4) == 0)
        r->kind = KM_CIF_BLOCK;
    else if (length == 1 && (r->token[0] == '.' || r->token[0] == '?'))
        r->token = NULL;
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
