/* The rows of a shape, as the atoms of a structure that is not yet completed stand for them. */
#ifndef KM_MOLECULE_RESIDUES_ROWS_H
#define KM_MOLECULE_RESIDUES_ROWS_H

#include "molecule/residues/shapes.h"

/* The shape of a residue in a chain: its parent's or, for its backbone alone, alanine's or uridine's. NULL for a
 * residue that is neither an amino acid nor a nucleotide. */
const km_residue_shape *km_chain_shape(const km_shapes *shapes, const km_residue *residue);

/* Sets atoms[row] to the residue's heavy atom that has the row's name, or another name for it; or to -1. */
void km_find_row_atoms(const km_shapes *shapes, const km_residue_shape *shape, const km_structure *structure,
                       int residue, int atoms[KM_MAX_SHAPE_ROWS]);

/* The heavy atom of its own residue that is nearest to a hydrogen; or -1. */
int km_hydrogen_carrier(const km_structure *structure, int hydrogen);

/* The row whose torsion has this name, such as "phi" or "chi1"; or -1. */
int km_find_turn(const km_residue_shape *shape, const char *turn);

/* The rows that move when the torsion of this row changes, which may be -1. */
km_rows km_rows_turning_with(const km_residue_shape *shape, int row);

/* In rad. */
double km_torsion_of(const km_vec3 at[4]);

#endif
