/* Checkpoints of format 1 record no defaults. Theirs are those of release 0.2.1, which are kept here. Each function
 * adds to an object of defaults, as simulation/run/defaults.h describes it. */
#ifndef KM_SIMULATION_BATCH_FORMAT_1_H
#define KM_SIMULATION_BATCH_FORMAT_1_H

#include "simulation/model/model.h"

#include <jansson.h>

/* What a file of molecules stood for, given what it stands for today. NULL if the arena has failed. */
const char *km_format_1_starter(const km_input *today, const json_t *identity, km_arena *arena);

/* Those that the molecules depend on. */
km_status km_format_1_model_defaults(const km_input *input, json_t *defaults, km_error *err);
/* Those that depend on the molecules: mobilities, masses and the steps' settings. `slow_every` is that of the step
 * `under_way`, or 0. */
km_status km_format_1_plan_defaults(km_model *model, const json_t *identity, int slow_every, int under_way,
                                    json_t *defaults, km_error *err);

/* For any format: the former values of the defaults that have changed since checkpoints did not record them. */
km_status km_add_unrecorded_defaults(const km_input *input, json_t *defaults, km_error *err);

#endif
