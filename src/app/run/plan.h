/* A protocol made ready: every step read and checked, and every system built, before any long work starts.
 * A plan is constant, so several runs may share one. */
#ifndef KM_APP_PLAN_H
#define KM_APP_PLAN_H

#include "app/model/model.h"

typedef struct km_step {
    const km_node *entry;
    km_action action;
    km_system *system;        /* the plan's, unless the step has a mobility or a screening of its own, or is soft */
    km_mobility_def mobility; /* if it has one of its own */
    bool is_soft;
    km_assembly_def assembly;
    km_minimize_def minimization;
    km_dynamics_def dynamics;
    const km_reservoir_def *reservoir; /* NULL for a closed step */
    int slow_every;
    int64_t steps;          /* 0 for an adaptive method */
    double duration;        /* with a fixed step, a whole number of them */
    int64_t exchange_steps; /* between exchanges of replicas; 0 if there are none */
    bool has_temperature;   /* of its own */
    double temperature[2];  /* then at its start and its end, as the library takes it */

    /* `do: sample` is dynamics whose step is a cycle of moves. */
    km_sampler_def sampler;
    km_system *move_systems[KM_MOST_MOVES];
} km_step;

typedef struct km_plan {
    km_model *model;
    km_mobility_def mobility; /* at the top of the input, with the masses that were chosen */
    km_system *system;        /* in that mobility */
    double temperature;       /* as the library takes it; 0 if none was given */
    km_step *steps;
    int n_steps;

    int replicas;
    bool numbered;  /* the input asks for replicas, so their files and messages bear numbers */
    double *ladder; /* their temperatures, if they are exchanged */
    double exchange_every;
    double checkpoint_every, checkpoint_minutes; /* the first is 0 if it was not given */
} km_plan;

/* With `choose`, missing time steps are chosen, along with the masses that allow them; without it the plan is only
 * checked, and cannot be run. Free the plan whether or not this succeeds. */
km_status km_plan_make(km_plan *plan, km_model *model, bool choose, const km_notes *notes, km_error *err);
void km_plan_free(km_plan *plan);

/* Whether the energy under `exchange`, or in a step with a temperature, is to be that of its own bath. Screening by
 * salt depends on the temperature, and so does the permittivity of some bead models. */
bool km_screens_at_own_temperature(const km_model *model, const km_node *section);

/* The kinetic energy of a mechanism is no temperature, unless a bath makes it one. */
bool km_plan_has_temperature(const km_plan *plan);

static inline bool km_step_is_fixed(const km_step *step)
{
    return step->action == KM_DYNAMICS && step->dynamics.method != KM_METHOD_ADAPTIVE;
}

static inline bool km_step_samples(const km_step *step) { return step->dynamics.method == KM_METHOD_CUSTOM; }

static inline bool km_step_has_bath(const km_step *step)
{
    return step->action == KM_DYNAMICS && step->dynamics.method != KM_METHOD_VERLET &&
           step->dynamics.method != KM_METHOD_ADAPTIVE;
}

#endif
