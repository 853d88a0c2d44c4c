/* The syntax of CIF 1.1: its tokens, and tables of them. */
#ifndef KM_FORMATS_STRUCTURE_CIF_H
#define KM_FORMATS_STRUCTURE_CIF_H

#include "base/arena.h"
#include "base/error.h"

#define KM_MMCIF_SIGNATURE "# Written by kinemol"

/* Each token is cut off in place, over the character after it. */
typedef struct km_cif_tokens {
    char *next; /* where the next token is looked for */
    bool at_line_start;
    int line, *token_line;
    enum { KM_CIF_END, KM_CIF_VALUE, KM_CIF_TAG, KM_CIF_LOOP, KM_CIF_BLOCK } kind;
    const char *token;    /* NULL for the values . and ? */
    bool follows_comment; /* the token does */
    bool is_ours;         /* a comment so far is KM_MMCIF_SIGNATURE */
} km_cif_tokens;

/* *token_line is kept at the line on which the latest token starts. */
static inline km_cif_tokens km_cif_start(char *text, int *token_line)
{
    return (km_cif_tokens){.next = text, .at_line_start = true, .line = 1, .token_line = token_line};
}

km_status km_cif_advance(km_cif_tokens *in, km_error *err);

bool km_cif_number(const char *text, double *out);

/* One category, from a loop or from pairs. It starts zeroed, and borrows the tokens. */
typedef struct km_cif_table {
    bool is_loop;
    int n_columns, n_values;
    const char **items; /* without the category */
    struct km_cif_value {
        const char *text;
        int line;
    } * values;
} km_cif_table;

/* These return false if memory runs out. */
bool km_cif_add_column(km_cif_table *table, km_arena *arena, const char *tag);
bool km_cif_add_value(km_cif_table *table, km_arena *arena, const char *value, int line);

typedef struct km_cif_row {
    const km_cif_table *table;
    int index;
} km_cif_row;

static inline bool km_cif_has_row(km_cif_row row)
{
    return row.table->n_columns > 0 && row.index < row.table->n_values / row.table->n_columns;
}

static inline int km_cif_line(km_cif_row row)
{
    return row.table->values[(size_t)row.index * (size_t)row.table->n_columns].line;
}

/* "" if the table lacks the item, or the row has no value for it. */
const char *km_cif_text(km_cif_row row, const char *item);

#endif
