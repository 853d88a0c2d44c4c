/* A protocol made ready: every step read and checked, and every system built, before any long work starts.
 * A plan is constant, so several runs may share one. */
#ifndef KM_SIMULATION_RUN_PLAN_H
#define KM_SIMULATION_RUN_PLAN_H

#include "simulation/run/step.h"

/* A named parameter, with its value in each replica. */
typedef struct km_varied_parameter {
    const char *name;
    const double *values;
} km_varied_parameter;

typedef struct km_plan {
    km_model *model;
    km_mobility_def mobility; /* at the top of the input, with the masses that were chosen */
    km_system *system;        /* in that mobility */
    double temperature;       /* as the library takes it; 0 if none was given */
    km_step *steps;
    int n_steps;

    int replicas;
    bool numbered; /* the input asks for replicas, so their files and messages bear numbers */
    bool exchanges;
    double *ladder, *solute_ladder; /* their temperatures, and the effective ones of a solute; NULL if all are alike */
    km_varied_parameter *varied;
    int n_varied;
    double exchange_every, approach;             /* the second is an umbrella's */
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

/* The last step, or the last that moves through time; NULL if there is none. */
const km_step *km_plan_last_step(const km_plan *plan, bool timed);

/* Makes a step that is no part of the protocol. Free it whether or not this succeeds. */
km_status km_plan_extra_step(km_plan *plan, const km_node *entry, const km_notes *notes, km_step *out, km_error *err);
void km_step_free(const km_plan *plan, km_step *step);

/* For the kinds of step. */
struct km_planner {
    km_plan *plan;
    bool choose;
    const km_notes *notes;
    bool has_other_mobility; /* than plan->system, though the step gives none of its own */
};

/* In step->mobility, unless the plan's own system serves. */
km_status km_step_build_system(const km_planner *planner, km_step *step, km_error *err);
/* Sets the steps and the duration, once the time step is known. */
km_status km_step_measure(const km_planner *planner, km_step *step, km_error *err);

#endif
