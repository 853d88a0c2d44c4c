/* Where the residues that have atoms lie in the sequence of their chain. */
#ifndef KM_FORMATS_STRUCTURE_ALIGNMENT_H
#define KM_FORMATS_STRUCTURE_ALIGNMENT_H

#include "formats/structure/sites.h"

typedef struct km_observed_residue {
    int residue; /* in the structure */
    const char *name;
    bool is_bonded;      /* to the one before it */
    long long n_skipped; /* the numbers between that one's and its own */
    int place;           /* in the sequence, from 0 */
} km_observed_residue;

/* Gives each a place, in order: above all by its name, then with no gap where there is a bond, and then with the gaps
 * that the numbers suggest. False if they outnumber the sequence, or both are too long. A lack of memory shows in the
 * arena. */
bool km_align_residues(const km_listed_sequence *sequence, km_observed_residue observed[], int count, km_arena *arena);

#endif
