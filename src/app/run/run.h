/* One passage of a state through a plan. A run owns all that changes, and shares nothing but the plan and the log. */
#ifndef KM_APP_RUN_H
#define KM_APP_RUN_H

#include "app/log.h"
#include "app/run/recorder.h"

/* How far a run has come. With the state and the recorder's counts, it is all that the rest of the run depends on. */
typedef struct km_place {
    int step;           /* of the protocol */
    int64_t steps_done; /* of dynamics, in the protocol's earlier steps */
    bool at_rest;       /* the molecules' velocities are still to be drawn */
} km_place;

/* Of the last dynamics step. */
typedef struct km_timing {
    const km_step *step; /* NULL if there has been none */
    km_dynamics_report report;
    double seconds;   /* spent stepping */
    double simulated; /* time */
} km_timing;

typedef struct km_run {
    const km_plan *plan;
    km_log *log;
    int threads;
    km_state *state;
    km_recorder recorder;
    km_place place;
    km_timing last;
} km_run;

/* Makes the initial state. Free the run whether or not this succeeds. */
km_status km_run_start(km_run *run, const km_plan *plan, int threads, km_log *log, km_error *err);
/* Checks the outputs, carries out the protocol, and leaves the state in the plan's own system. */
km_status km_run_protocol(km_run *run, bool overwrite, km_error *err);
void km_run_free(km_run *run);

/* Carries out a dynamics step, on a state of that step's system. */
km_status km_run_dynamics(km_run *run, const km_step *step, km_error *err);
double km_ns_per_day(const km_timing *timing, const km_units *units);

#endif
