/* Generic residues that are bonded to each other, with the residues next to them, as one compound. */
#ifndef KM_MOLECULE_CHEMISTRY_FRAGMENT_H
#define KM_MOLECULE_CHEMISTRY_FRAGMENT_H

#include "molecule/chemistry/chemistry.h"

/* Bonds to metals are left out, and a hydrogen stands in for whatever lies beyond the last residues. */
typedef struct km_fragment {
    km_arena arena;
    int n_residues, n_generic; /* the generic ones come first */
    int *residues;
    int n_own; /* the compound's first atoms are those of the generic residues */
    km_compound compound;
    int *atoms; /* in the structure, of each atom of the compound; -1 for a stand-in */
} km_fragment;

/* Set the first four fields and zero the rest. */
typedef struct km_fragment_walk {
    const km_chemistry *chemistry;
    const km_structure *structure;
    const bool *generic;
    bool with_hydrogens; /* as atoms; otherwise they are counted on their heavy atoms */
    km_arena arena;
    int *local; /* for each atom of the structure, its number from 1 in the present fragment; or 0 */
    bool *done;
    km_fragment fragment;
} km_fragment_walk;

/* Calls `visit` for each fragment, until one fails, and frees what the walk holds. */
km_status km_visit_fragments(km_fragment_walk *walk, km_status (*visit)(void *user, km_error *err), void *user,
                             km_error *err);

/* Whether completion gave this residue its atoms, by a standard shape. */
bool km_is_standard(const km_shapes *shapes, const km_residue *residue);

#endif
