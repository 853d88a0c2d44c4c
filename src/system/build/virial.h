/* The force field's virial in a state. */
#ifndef KM_SYSTEM_BUILD_VIRIAL_H
#define KM_SYSTEM_BUILD_VIRIAL_H

#include <kinemol/state.h>

/* As km_field_virial, for a closed, periodic system at the Position stage. Both are to be multiplied by *strength. If
 * that is 0, as without a force field, they are left alone. */
km_status km_state_field_virial(km_state *state, km_vec3 forces[], km_mat3 *virial, double *strength, km_error *err);

#endif
