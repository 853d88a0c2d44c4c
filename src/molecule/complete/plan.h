/* What the steps of completion share. They first decide what each residue is to become, and then write it out. */
#ifndef KM_MOLECULE_COMPLETE_PLAN_H
#define KM_MOLECULE_COMPLETE_PLAN_H

#include "base/error.h"
#include "molecule/complete/complete.h"
#include "molecule/space/grid.h"

enum { KM_DROPPED = -1 };

typedef struct km_residue_plan {
    const km_residue_shape *shape; /* NULL for a ligand or ion, which is kept as it is */
    bool modified;                 /* it is to be replaced by its parent */
    km_rows given;                 /* the rows that the source has atoms for */
    int before, after;             /* the residues that it is bonded to in its chain, or -1 */
    bool after_gap, cap_before, cap_after, phosphate;
    int state;              /* -1 if its shape has none, or none is chosen yet */
    bool state_is_set;      /* by the user */
    int disulfide;          /* the other residue, or -1 */
    int declared_disulfide; /* likewise, as the file declares */
    km_rows omitted;        /* in place of which it has a cross-link or a metal */
    km_rows at_metal;       /* optional hydrogens that a metal displaces */
    bool mirrored;
    int written; /* its number in the result */
} km_residue_plan;

typedef struct km_completion_plan {
    const km_shapes *shapes;
    const km_forcefield_tables *tables;
    const km_structure *source;
    const km_mat3 *wrapping; /* or NULL */
    const km_molecule_def *entry;
    const km_notes *notes;
    km_arena arena;
    km_residue_plan *residues;
    int *row;       /* for each atom of a standard residue: its row in the shape, or KM_DROPPED */
    bool *is_donor; /* for each atom: a metal sets its protons */
    int n_crosslinks;
    km_bond *crosslinks;
    km_grid grid; /* of all atoms of the source */
} km_completion_plan;

/* The steps, in order. */
void km_plan_links(km_completion_plan *plan);
void km_plan_crosslinks(km_completion_plan *plan);
km_status km_name_heavy_atoms(km_completion_plan *plan, km_error *err);
km_status km_plan_states(km_completion_plan *plan, km_error *err);

/* Part of km_plan_states. */
void km_plan_donors(km_completion_plan *plan);

/* Gives rows to a residue's hydrogens, as if it were in this state, and returns how many are left without. */
int km_name_hydrogens(km_completion_plan *plan, int residue, int state);

/* The rows that a residue has with its ends, in this state. */
km_rows km_wanted_rows(const km_residue_plan *residue, int state);

/* The source's atom in this row, or -1. */
int km_atom_in_row(const km_completion_plan *plan, int residue, int row);
/* Whether two atoms are nearer than their covalent radii and `slack`, in nm. */
bool km_is_within_bond(const km_structure *s, int i, int j, double slack);

/* Adds the bonds within and to nonstandard residues. copy[i] is the number in `out` of the source's atom i, or -1. */
bool km_add_ligand_bonds(km_completion_plan *plan, const int copy[], km_structure *out);

/* Warnings. The first is given while cysteines that lack their partners are still CYX, since those have their own. */
void km_warn_of_added_protons(const km_completion_plan *plan);
void km_warn_of_unmade_bonds(const km_completion_plan *plan, const int copy[], const km_structure *out);
void km_warn_of_long_bonds(const km_completion_plan *plan, const km_structure *out);

#endif
