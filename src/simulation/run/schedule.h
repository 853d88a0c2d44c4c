/* What a step of the protocol sets for itself, and may ramp: the strengths of named forces, the speeds of pulls, and
 * the temperature. */
#ifndef KM_SIMULATION_RUN_SCHEDULE_H
#define KM_SIMULATION_RUN_SCHEDULE_H

#include "simulation/run/plan.h"

/* The first reads the temperature. The second checks the forces' names, once the step has its system. */
km_status km_schedule_read(const km_plan *plan, km_step *step, km_error *err);
km_status km_schedule_check(const km_step *step, km_error *err);

bool km_step_has_ramp(const km_step *step);

/* Puts the strengths that a step has set back to 1. Those that no step names are the caller's to change. */
km_status km_schedule_end(const km_step *step, km_state *state, km_error *err);
/* Gives a state the strengths and speeds of a step that begins now. */
km_status km_schedule_begin(const km_step *step, km_state *state, km_error *err);

#endif
