/* Surrounds molecules with water and ions. */
#ifndef KM_SETUP_SOLVATE_H
#define KM_SETUP_SOLVATE_H

#include "molecule/molecules.h"

/* The box that leaves def->padding on every side of the molecules, however they turn. */
km_status km_padded_box(const km_structure *solute, const km_solvate_def *def, km_mat3 *out, km_error *err);

/* Gives the atoms and residues, without bonds, of the solvent that fills the molecules' box. The same input gives the
 * same solvent. `out` starts zeroed, and the caller frees its arena whatever the result. */
km_status km_make_solvent(const km_molecules *solute, const km_solvate_def *def, const km_notes *notes,
                          km_structure *out, km_error *err);

#endif
