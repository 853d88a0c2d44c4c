/* A km_simulation, and what its two files share. */
#ifndef KM_SIMULATION_SIMULATION_H
#define KM_SIMULATION_SIMULATION_H

#include "simulation/batch/ensemble.h"

/* The places of the steps that are taken apart from the protocol. Three are enough for km_simulation_do, since a run
 * needs only the step at which it stands and its last dynamics. */
enum {
    KM_STEPPING,         /* a copy of the step that km_simulation_step follows */
    KM_PROTOCOLS_LAST,   /* a copy of the last dynamics that the protocol took */
    KM_DEFAULT_STEPPING, /* from here on they own their systems */
    KM_FIRST_DONE,
    KM_EXTRA_STEPS = KM_FIRST_DONE + 3
};

/* What shows whether the caller has changed the state. */
typedef struct km_fingerprint {
    double time;
    unsigned long q, u;
} km_fingerprint;

struct km_simulation {
    km_arena arena;
    km_monitor monitor; /* with the def */
    km_ranks ranks;
    int threads;
    int64_t seed;
    double build_seconds; /* which count towards the first run's max_time */
    bool keeps_checkpoint, was_stopped, has_failed, has_noted_seed;

    km_input input;
    km_saved_study saved;
    km_model model;
    km_plan plan;
    km_ensemble ensemble; /* once the protocol has begun */

    km_run run;         /* the first replica apart from the protocol */
    km_plan extra_plan; /* its plan, which borrows all but the steps */
    km_step extra_steps[KM_EXTRA_STEPS];
    km_document extra_documents[KM_EXTRA_STEPS];

    km_run *current; /* `run`, or the ensemble's first */
    km_fingerprint left;
    char *json;
};

/* Does `work` in the "C" locale, and takes account of what the caller has done to the state since the last time. */
typedef km_status km_simulation_work(km_simulation *simulation, const void *argument, km_error *err);
km_status km_simulation_advance(km_simulation *simulation, km_simulation_work *work, const void *argument,
                                km_error *err);

/* Ends the step at which the simulation's own run stands, if there is one. */
km_status km_simulation_leave_step(km_simulation *simulation, km_error *err);

#endif
