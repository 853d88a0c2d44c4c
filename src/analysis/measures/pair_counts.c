#include "analysis/measures/pair_counts.h"

#include <stdlib.h>

enum { MOST_PAIRS = 1000000 };

void km_count_pair(km_analysis *analysis, km_pair_counts *counts, km_residue_pair pair, bool in_reference)
{
    const int *row = km_map_find(&counts->rows, &pair, sizeof pair);
    counts->found++;
    if (row) {
        counts->pairs[*row].frames++;
        counts->found_native += counts->pairs[*row].is_native;
    } else if (!in_reference && counts->count - counts->n_native == MOST_PAIRS) {
        counts->overflowed = true;
    } else if (KM_RESERVE(&analysis->arena, counts->pairs, counts->count + 1) &&
               km_map_put(&counts->rows, &analysis->arena, &pair, sizeof pair, counts->count)) {
        counts->pairs[counts->count++] = (km_counted_pair){pair, in_reference, !in_reference};
        counts->n_native += in_reference;
    }
}

static int compare_pairs(const void *first, const void *second)
{
    const km_residue_pair *a = first, *b = second;
    for (int k = 0; k < 2; k++)
        if (a->residues[k] != b->residues[k])
            return a->residues[k] - b->residues[k];
    return a->kind - b->kind;
}

km_status km_tabulate_pairs(km_analysis *analysis, km_pair_counts *counts, const char *name, km_error *err)
{
    const km_structure *s = &analysis->trajectory->structure;
    if (counts->overflowed)
        km_note(&analysis->notes, KM_NOTE_WARNING,
                "%s: the table has only the first %d pairs that were seen, though the counts are of all", name,
                MOST_PAIRS);
    if (counts->count > 0)
        qsort(counts->pairs, (size_t)counts->count, sizeof *counts->pairs, compare_pairs);
    km_add_table(analysis, name, counts->count);
    const char **labels[2] = {km_add_texts(analysis, "a"), NULL};
    labels[1] = km_add_texts(analysis, "b");
    double *indices[2] = {km_add_numbers(analysis, "index_a", ""), NULL};
    indices[1] = km_add_numbers(analysis, "index_b", "");
    double *fractions = km_add_numbers(analysis, "fraction", ""), *native = km_add_numbers(analysis, "native", "");
    const char **label_of = KM_NEW(&analysis->arena, const char *, s->n_residues);
    for (int row = 0; row < counts->count && !analysis->arena.failed; row++) {
        const km_counted_pair *entry = &counts->pairs[row];
        for (int k = 0; k < 2; k++) {
            const int r = entry->pair.residues[k];
            if (!label_of[r])
                label_of[r] = km_arena_string(&analysis->arena, km_short_label(analysis->trajectory, r).text);
            labels[k][row] = label_of[r];
            indices[k][row] = r;
        }
        fractions[row] = (double)entry->frames / (double)analysis->done;
        native[row] = entry->is_native;
    }
    return analysis->arena.failed ? km_no_memory(err, name) : KM_OK;
}
