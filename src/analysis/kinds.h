/* Kinds of molecule: those whose atoms are of the same residues, in the same order, are of one kind. */
#ifndef KM_ANALYSIS_KINDS_H
#define KM_ANALYSIS_KINDS_H

#include "analysis/trajectory.h"
#include "molecule/selection/selection.h"

typedef struct km_molecule_kind {
    km_label name; /* of its first molecule: "chain A" or "POPC", and "chain A/2" for another kind of that name */
    double mass;   /* of one molecule */
} km_molecule_kind;

typedef struct km_molecule_kinds {
    int count;
    km_molecule_kind *kinds;
    int *of_molecule; /* -1 for one that has no mass */
} km_molecule_kinds;

/* Only these atoms count. If memory runs out, the arena says so. */
km_molecule_kinds km_find_kinds(const km_trajectory *trajectory, km_atom_set atoms, km_arena *arena);

/* "chain A" for a residue of a polymer, or else the residue's name. */
km_label km_molecule_name(const km_residue *residue);

#endif
