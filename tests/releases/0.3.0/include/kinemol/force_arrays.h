/* For a force that works on all the atoms at once, such as one written in an array language. */
#ifndef KINEMOL_FORCE_ARRAYS_H
#define KINEMOL_FORCE_ARRAYS_H

#include <kinemol/forces.h>

KM_API int km_force_atom_count(const km_force_context *context);
/* Both arrays have a row for each atom. The positions last until `apply` returns. */
KM_API const km_vec3 *km_force_atom_positions(const km_force_context *context);
KM_API void km_force_add_at_atoms(km_force_context *context, const km_vec3 forces[]);

#endif
