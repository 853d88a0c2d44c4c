/* Adds terminal atoms to residues that have no standard shape. */
#ifndef KM_MOLECULE_CHEMISTRY_GROW_H
#define KM_MOLECULE_CHEMISTRY_GROW_H

#include "molecule/residues/shapes.h"

typedef enum km_hybridization { KM_SP3, KM_SP2, KM_SP } km_hybridization;

typedef struct km_growth {
    int count, element; /* of the atoms that this one gets */
    km_hybridization hybridization;
    bool is_dropped;
} km_growth;

/* Replaces a connected structure by one with the new atoms at the ends of their residues, turned clear of the rest and
 * towards acceptors. `place` gets each old atom's new number, or -1. False if memory runs out. */
bool km_grow_atoms(const km_shapes *shapes, const km_growth growth[], km_structure *structure, int place[]);

#endif
