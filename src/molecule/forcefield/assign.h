/* Gives a structure the parameters of a force field, in time proportional to its atoms. */
#ifndef KM_MOLECULE_FORCEFIELD_ASSIGN_H
#define KM_MOLECULE_FORCEFIELD_ASSIGN_H

#include "molecule/forcefield/tables.h"

/* `matched` is from km_find_templates and km_insert_template_sites. An atom for which it is NULL gets only its 1-4
 * pairs, and so does a bond that km_is_coordination. `out` starts zeroed; free its arena, also on failure. */
km_status km_assign_parameters(const km_forcefield_tables *tables, const km_structure *structure,
                               const km_template_atom *const matched[], km_parameters *out, km_error *err);

#endif
