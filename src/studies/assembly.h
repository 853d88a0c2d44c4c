/* Keeping a state on its constraints, for the other studies. */
#ifndef KM_STUDIES_ASSEMBLY_H
#define KM_STUDIES_ASSEMBLY_H

#include "system/state/state.h"

#include <kinemol/studies.h>

/* The largest violation that a study leaves. */
#define KM_CONSTRAINT_LIMIT 1e-6

/* The violation of a state, which is brought to the Position stage. */
double km_violation(km_state *state);
/* km_assemble, unless q already meets the constraints; u is made to meet them in any case. */
km_status km_assemble_if_needed(km_state *state, km_error *err);
/* Removes a small violation from q and from u, by the change of least kinetic energy. Returns KM_ERR_NUMERIC if one
 * over the limit remains. */
km_status km_project(km_state *state, km_error *err);
/* The same for u alone, by the least change in the factor's metric. Needs the Velocity stage. */
void km_project_velocities(km_state *state, const km_factor *factor);

#endif
