/* Parameters for the atoms that have no template atom. km_assign_parameters, which skips them, comes first. */
#ifndef KM_MOLECULE_CHEMISTRY_GENERIC_H
#define KM_MOLECULE_CHEMISTRY_GENERIC_H

#include "molecule/chemistry/chemistry.h"

/* Gives the atoms of the `generic` residues whose `matched` is NULL their masses, charges and Lennard-Jones terms, and
 * adds the bonded terms that they take part in. `nearest` is each residue's template from km_match_in_part. */
km_status km_assign_generic(const km_chemistry *chemistry, const km_structure *structure, const bool generic[],
                            const km_template_atom *const matched[], const km_template *const nearest[],
                            km_parameters *parameters, km_error *err);

#endif
