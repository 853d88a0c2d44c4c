#include "formats/alignment_file.h"

#include "base/map.h"
#include "base/text/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MOST_BYTES = 64 << 20 };
static const char blanks[] = " \t\r\n";

static km_aligned_row *add_row(km_alignment *a, const char *name)
{
    if (!KM_RESERVE(&a->arena, a->rows, a->n_rows + 1) || !KM_RESERVE(&a->arena, a->rows[a->n_rows].columns, 1))
        return NULL;
    a->rows[a->n_rows].name = name;
    return &a->rows[a->n_rows++];
}

/* Blanks, numbers and PIR's closing * are no columns. */
static km_status add_columns(km_alignment *a, km_aligned_row *row, const char *text, km_error *err)
{
    if (!row || !KM_RESERVE(&a->arena, row->columns, (size_t)row->length + strlen(text) + 1))
        return km_no_memory(err, "the alignment");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < 128 && isalpha(*c))
            row->columns[row->length++] = (char)toupper(*c);
        else if (strchr("-._~", *c))
            row->columns[row->length++] = '-';
        else if (strchr("/&", *c))
            row->columns[row->length++] = '&';
        else if (!isdigit(*c) && *c != '*' && !strchr(blanks, *c))
            return km_fail(err, KM_ERR_INPUT, "the row %.40s has '%c'; give letters, with - for a gap", row->name,
                           *c < 128 && isprint(*c) ? *c : '?');
    }
    return KM_OK;
}

static char *next_line(km_text *text)
{
    char *line = km_text_next_line(text);
    while (line && !line[strspn(line, blanks)])
        line = km_text_next_line(text);
    return line;
}

/* PIR's header is like >P1;name, and a line of description follows it. */
static km_status read_records(km_text *text, char *line, km_alignment *a, km_error *err)
{
    static const char *const pir_types[] = {"P1;", "F1;", "DL;", "DC;", "RL;", "RC;", "N1;", "N3;", "XX;"};
    for (km_aligned_row *row = NULL; line; line = next_line(text)) {
        line += strspn(line, blanks);
        if (*line == '>') {
            row = add_row(a, line + 1);
            for (size_t k = 0; k < sizeof pir_types / sizeof *pir_types; k++)
                if (strncasecmp(line + 1, pir_types[k], 3) == 0)
                    km_text_next_line(text);
        } else if (*line != ';' && *line != '#' && strncmp(line, "C;", 2) != 0 && strncmp(line, "R;", 2) != 0) {
            KM_TRY(add_columns(a, row, line, err));
        }
    }
    return KM_OK;
}

/* Each line is a name and its next columns. Clustal's line of conservation starts with a blank. */
static km_status read_blocks(km_text *text, km_alignment *a, km_error *err)
{
    km_map rows = {0};
    for (char *line = next_line(text); line && strncmp(line, "//", 2) != 0; line = next_line(text)) {
        if (*line == '#' || !line[strspn(line, " \t*:.")])
            continue;
        line += strspn(line, blanks);
        const size_t length = strcspn(line, blanks);
        if (!line[length])
            return km_fail(err, KM_ERR_INPUT, "this line has no name before its columns");
        line[length] = '\0';
        const int *found = km_map_find(&rows, line, length), index = found ? *found : a->n_rows;
        if (!found && !(km_map_put(&rows, &a->arena, line, length, index) && add_row(a, line)))
            return km_no_memory(err, "the alignment");
        KM_TRY(add_columns(a, &a->rows[index], line + length + 1, err));
    }
    return KM_OK;
}

static bool starts_blocks(const char *line)
{
    static const char *const headers[] = {"# STOCKHOLM", "CLUSTAL", "MUSCLE", "PROBCONS", "MSAPROBS", "Kalign"};
    for (size_t k = 0; k < sizeof headers / sizeof *headers; k++)
        if (strncasecmp(line, headers[k], strlen(headers[k])) == 0)
            return true;
    return false;
}

static km_status check_rows(const km_alignment *a, km_error *err)
{
    if (a->arena.failed)
        return km_no_memory(err, "the alignment");
    if (a->n_rows < 2)
        return km_fail(err, KM_ERR_INPUT, "%s has %d row%s; give one for the sequence and one for the template",
                       a->name, a->n_rows, a->n_rows == 1 ? "" : "s");
    for (const km_aligned_row *row = a->rows; row < a->rows + a->n_rows; row++)
        if (row->length != a->rows->length)
            return km_fail(err, KM_ERR_INPUT,
                           "in %s the row %.40s has %d columns and %.40s has %d; fill each gap with -, or give no "
                           "alignment to have one made",
                           a->name, a->rows->name, a->rows->length, row->name, row->length);
    return KM_OK;
}

km_status km_read_alignment(const char *path, km_alignment *out, km_error *err)
{
    km_text text;
    out->name = path;
    KM_TRY(km_text_read(path, MOST_BYTES, &out->arena, &text, err));
    char *line = next_line(&text);
    while (line && (*line == ';' || strncmp(line, "C;", 2) == 0 || (*line == '#' && !starts_blocks(line))))
        line = next_line(&text);
    line = line ? line + strspn(line, blanks) : NULL;
    if (!line || (*line != '>' && !starts_blocks(line)))
        return km_fail(err, KM_ERR_INPUT, "%s is no alignment; give aligned FASTA, PIR, Clustal or Stockholm", path);
    const km_status status = *line == '>' ? read_records(&text, line, out, err) : read_blocks(&text, out, err);
    if (status != KM_OK)
        km_error_prefix(err, "%s:%d: ", path, text.line);
    KM_TRY(status);
    return check_rows(out, err);
}

km_status km_alignment_of_rows(const char *const rows[2], km_alignment *out, km_error *err)
{
    out->name = "the alignment";
    for (int k = 0; k < 2 && rows[k]; k++)
        KM_TRY(add_columns(out, add_row(out, k ? "2" : "1"), rows[k], err));
    return check_rows(out, err);
}
