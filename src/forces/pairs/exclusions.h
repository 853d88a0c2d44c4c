/* Which pairs of atoms the sums over pairs leave out. */
#ifndef KM_FORCES_PAIRS_EXCLUSIONS_H
#define KM_FORCES_PAIRS_EXCLUSIONS_H

#include "molecule/molecules.h"

typedef struct km_exclusions {
    /* The atoms that are left out with atom i are partners[first[i]] up to first[i + 1], in no order. */
    int *first, *partners;
    /* For each atom, the first atom that is moved by the same rigid set, or else itself. A pair within a group has a
     * constant energy, which is summed once. */
    int *group;
} km_exclusions;

/* Gathers those that the topology lists, and those that follow from its bonds. `owner` gives each atom's rigid set,
 * below n_sets, or -1. Returns false if memory runs out. */
bool km_exclusions_find(const km_molecules *molecules, int n_sets, const int owner[], km_arena *arena,
                        km_exclusions *out);

#endif
