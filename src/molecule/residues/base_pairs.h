/* The base pairs of RNA and DNA in coordinates: the canonical ones as a stem has them, and the others by Leontis and
 * Westhof's families. */
#ifndef KM_MOLECULE_RESIDUES_BASE_PAIRS_H
#define KM_MOLECULE_RESIDUES_BASE_PAIRS_H

#include "molecule/residues/bases.h"

typedef struct km_base_pair {
    int residues[2]; /* the lower first */
    km_family family;
    bool is_canonical;
    double deviation; /* from the family's ideal, in nm; 0 if it is canonical */
    km_pose X_AB;     /* unless it is canonical */
} km_base_pair;

typedef struct km_base_pairs {
    int count, n_canonical;
    km_base_pair *list; /* the canonical ones first */

    /* For each residue */
    km_base *bases; /* without a letter if it has none, is not chosen, or has no finite position */
    km_pose *poses;
    int *partner; /* in a canonical pair, or KM_UNPAIRED */
} km_base_pairs;

/* An edge has one partner at most. `is_chosen` has a flag for each residue, or is NULL for all. `native` may be NULL,
 * or else those of the same structure in other positions: a pair that is bent then keeps its family while it is as near
 * to its native pose as a pair is to an ideal. False if memory runs out. */
bool km_find_base_pairs(const km_structure *structure, const bool is_chosen[], const km_base_pairs *native,
                        km_arena *arena, km_base_pairs *out);

/* The centre of a base's rings, once its pose has been found. */
km_vec3 km_base_centre(const km_base_pairs *pairs, int residue);

#endif
