/* How the replicas of a study differ: in temperature, in the tempering of a solute, or in named parameters, of which
 * an umbrella's windows are one case. */
#ifndef KM_SIMULATION_RUN_REPLICAS_H
#define KM_SIMULATION_RUN_REPLICAS_H

#include "simulation/run/run.h"

/* The last part of km_plan_make. */
km_status km_plan_replicas(km_plan *plan, const km_notes *notes, km_error *err);

/* Whether each replica needs a force field of its own; and whether it needs systems of its own, for that or for the
 * temperature of its Fixman term. */
bool km_replicas_differ_in_field(const km_plan *plan);
bool km_replicas_differ_in_system(const km_plan *plan);
/* The model that those are built from. It borrows all but its arena. */
km_model km_model_of_replica(const km_plan *plan, int replica);

/* Gives a run's state the parameters of its replica. `start` is the time at which its step began. */
km_status km_run_set_parameters(km_run *run, double start, km_error *err);
/* The potential energy by which swaps are judged. It lacks the Fixman term, which over kT is the same everywhere. */
km_status km_run_exchange_energy(const km_run *run, double *out, km_error *err);

/* What a trajectory keeps as kinemol/ensemble, in the arena. NULL if the replicas are all alike. */
const char *km_describe_replicas(const km_plan *plan, int replica, km_arena *arena);

#endif
