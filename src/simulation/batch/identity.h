/* What makes a study the same study: a flat JSON object from paths such as "solvent.salt" to their values as text.
 * It holds what the input means, not how it was typed, and nothing that may change from one job to the next. */
#ifndef KM_SIMULATION_BATCH_IDENTITY_H
#define KM_SIMULATION_BATCH_IDENTITY_H

#include "simulation/run/plan.h"

#include <jansson.h>

/* Of a plan; or, for use before there is one, only of what the input says. The caller frees *out. */
km_status km_identity_make(const km_plan *plan, json_t **out, km_error *err);
km_status km_identity_of_input(const km_input *input, json_t **out, km_error *err);

/* Fails, and names the differences, unless the two agree. A study that has reached `step` of its protocol may change
 * that step's length and time step, and all later steps. */
km_status km_identity_compare(const json_t *before, const json_t *now, int step, km_error *err);
/* Whether a step of the protocol is another now, in more than its length. */
bool km_identity_step_differs(const json_t *before, const json_t *now, int step);

/* That of a dynamics step, or 0. */
double km_identity_time_step(const json_t *identity, int step);
double km_identity_squared_masses(const json_t *identity);

#endif
