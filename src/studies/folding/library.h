/* The solved structures from which the coarse model takes its statistics. tools/make_rna_library.py writes the tables,
 * and library_table.c names the sources. */
#ifndef KM_STUDIES_FOLDING_LIBRARY_H
#define KM_STUDIES_FOLDING_LIBRARY_H

#include "base/arena.h"
#include "studies/folding/rna.h"

typedef struct km_library_row {
    char letter;
    bool follows;
    short origin[3], rotation[4], phosphorus[3]; /* in pm, and thousandths; the last is from the origin */
} km_library_row;

extern const int km_library_length, km_library_n_contacts;
extern const km_library_row km_library_rows[];
extern const km_base_contact km_library_contacts[];
extern const int km_library_conformer_counts[]; /* how many suites are each of km_suite_conformers */

/* All of them as the strands of one RNA. */
typedef struct km_library {
    km_rna rna;
    km_coarse_nucleotide *nucleotides;
} km_library;

/* False if memory runs out. */
bool km_unpack_library(km_arena *arena, km_library *out);

#endif
