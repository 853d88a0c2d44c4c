/* The pressure tensor, by the molecular virial: -dE/d(strain) when the units follow the strain as under the barostat.
 * Forces within a unit cancel in it, so constraints, joints and virtual sites need no terms of their own. */
#ifndef KM_STUDIES_DYNAMICS_PRESSURE_H
#define KM_STUDIES_DYNAMICS_PRESSURE_H

#include "studies/dynamics/units.h"

km_status km_check_pressure_is_defined(const km_system *system, km_error *err);

/* In bar. With a temperature that is not NAN, the units' motion counts by its mean at that. `forces` is scratch for
 * each atom. */
km_status km_find_pressure(km_state *state, const km_pressure_units *units, double temperature, km_vec3 forces[],
                           km_mat3 *pressure, km_error *err);

#endif
