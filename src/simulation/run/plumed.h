/* Which steps of a protocol PLUMED biases, and what it is told of them. */
#ifndef KM_SIMULATION_RUN_PLUMED_H
#define KM_SIMULATION_RUN_PLUMED_H

#include "simulation/plumed/bias.h"
#include "simulation/run/plan.h"

/* Left to the plan, since `kinemol build` needs none, and writes the structure from which PLUMED's input is made. */
km_status km_load_plumed(km_model *model, km_error *err);
bool km_step_has_plumed(const km_plan *plan, const km_step *step);
/* Refuses what cannot go with `plumed`. */
km_status km_plan_check_plumed(const km_plan *plan, km_error *err);
/* *out is NULL if the input has no `plumed`. */
km_status km_plan_create_plumed(const km_plan *plan, int replica, km_plumed **out, km_error *err);

#endif
