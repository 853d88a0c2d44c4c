/* The alignment of a sequence with that of a known structure. */
#ifndef KM_MOLECULE_RESIDUES_ALIGN_H
#define KM_MOLECULE_RESIDUES_ALIGN_H

#include <stdbool.h>

enum { KM_MOST_ALIGNED_CELLS = 100000000 }; /* the product of the two lengths */

/* How readily a gap opens at a residue of the template. */
typedef enum km_gap_site { KM_IN_LOOP, KM_IN_SECONDARY, KM_AFTER_BREAK } km_gap_site;

/* Letters are in upper case, and T is written as U in a nucleic acid. */
typedef struct km_align_def {
    const char *query, *subject;
    int n_query, n_subject;
    const km_gap_site *sites; /* of the subject */
    bool is_nucleic;
    /* For each nucleotide ( or ) if it pairs within its chain, | if with another, or else a dot. The query's may be
     * NULL. */
    const char *query_pairing, *subject_pairing;
    const int *favoured; /* NULL, or for each residue of the query one of the subject that it is drawn to, or -1 */
} km_align_def;

/* Gives each residue of the query one of the subject, in order, or -1. Gaps at the ends are free. False if memory runs
 * out. */
bool km_align_sequences(const km_align_def *def, int match[], int *score);

#endif
