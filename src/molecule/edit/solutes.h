/* What of a crystal's contents is no part of the molecule: additives, unknown atoms, and the ions of the bulk. */
#ifndef KM_MOLECULE_EDIT_SOLUTES_H
#define KM_MOLECULE_EDIT_SOLUTES_H

#include "molecule/chemistry/chemistry.h"

/* Gives each ion the charge of its component, unless the file or the force field gives it one. */
void km_charge_ions(const km_chemistry *chemistry, km_structure *structure);

/* Clears kept[i] for the atoms that the entry's `additives` and `ions` leave out, and says which. Residues that its
 * `ligands` choose always stay. The structure is identified and connected. */
km_status km_choose_solutes(const km_chemistry *chemistry, const km_structure *structure, bool implicit_solvent,
                            bool kept[], km_error *err);

#endif
