/* Counts the frames in which pairs of residues are found together. */
#ifndef KM_ANALYSIS_MEASURES_PAIR_COUNTS_H
#define KM_ANALYSIS_MEASURES_PAIR_COUNTS_H

#include "analysis/analysis.h"
#include "base/map.h"

typedef struct km_residue_pair {
    int residues[2];
    int kind; /* the caller's */
} km_residue_pair;

typedef struct km_counted_pair {
    km_residue_pair pair;
    bool is_native; /* the reference has it */
    int64_t frames;
} km_counted_pair;

/* Starts zeroed. It takes in a limited number of pairs that are not native, so that its memory is bounded. */
typedef struct km_pair_counts {
    km_map rows;
    km_counted_pair *pairs;
    int count, n_native;
    bool overflowed;
    int found, found_native; /* since the caller last zeroed them */
} km_pair_counts;

/* Counts a pair in a frame or, before the first, notes it as native. If memory runs out, the arena says so. */
void km_count_pair(km_analysis *analysis, km_pair_counts *counts, km_residue_pair pair, bool in_reference);
/* Sorts the pairs, and adds a table of them to which the caller may add columns. */
km_status km_tabulate_pairs(km_analysis *analysis, km_pair_counts *counts, const char *name, km_error *err);

#endif
