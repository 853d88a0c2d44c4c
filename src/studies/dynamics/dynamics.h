/* What checkpoints, the sampler and the command need of a km_dynamics beyond the public functions. */
#ifndef KM_STUDIES_DYNAMICS_H
#define KM_STUDIES_DYNAMICS_H

#include "base/variables.h"

#include <kinemol/studies.h>

/* With those of its state, these are all that its next step and its report depend on. */
const km_variables *km_dynamics_variables(const km_dynamics *dynamics);

/* For a custom integrator of the library's own, which checks its own velocities. Its variables join the others, and
 * unless this fails, `destroy` will be called with its data. */
km_status km_dynamics_adopt(km_dynamics *dynamics, const km_variables *variables, void (*destroy)(void *data),
                            km_error *err);
/* NULL unless the method is custom. */
const km_integrator *km_dynamics_custom(const km_dynamics *dynamics);

/* That of the last step or, before any, of the state. A fixed step takes it halfway, where its mean has no bias. */
double km_dynamics_temperature(const km_dynamics *dynamics);
/* Promises that no force feeds in energy, and that the state is not set between steps, so that a gain is a failure. */
void km_dynamics_declare_undriven(km_dynamics *dynamics);
/* For one that goes on from a checkpoint with another time step. */
void km_dynamics_set_step_count(km_dynamics *dynamics, int64_t steps);

/* Whether km_dynamics_set_slow_every would accept this. */
km_status km_check_slow_every(const km_system *system, km_method method, int steps, km_error *err);

#endif
