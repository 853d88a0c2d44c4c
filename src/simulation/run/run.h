/* One passage of a state through a plan. A run owns all that changes, and shares nothing but the plan and the monitor.
 */
#ifndef KM_SIMULATION_RUN_RUN_H
#define KM_SIMULATION_RUN_RUN_H

#include "simulation/job/monitor.h"
#include "simulation/run/recorder.h"

/* How far a run has come. With the state, the dynamics and the recorder's counts, it is all that the rest of the run
 * depends on. A run never leaves the last step, so that it can go on if that step is made longer. */
typedef struct km_cursor {
    int step;             /* of the protocol; the state is in its system */
    bool begun;           /* a dynamics step has its velocities; any other step is done */
    bool is_under_way;    /* any other step has work that a checkpoint must keep */
    double start;         /* the time at which that dynamics step began */
    int64_t steps_done;   /* of dynamics, in the protocol's earlier steps */
    int64_t exchanged_at; /* the count of this step's steps at the last exchange */
    bool at_rest;         /* the molecules' velocities are still to be drawn */
} km_cursor;

/* Of the last dynamics step. */
typedef struct km_timing {
    int step; /* of the protocol; -1 if there has been none */
    km_dynamics_report report;
    int64_t uncounted_steps; /* to add to the report's, which counts as if the time step had never been changed */
    km_move_report moves[KM_MOST_MOVES];
    double seconds;   /* spent stepping */
    double simulated; /* time */
} km_timing;

/* What a run waits for, if anything. */
typedef enum km_pause { KM_GOING, KM_AT_CHECKPOINT, KM_AT_EXCHANGE, KM_AT_FINISH, KM_PAUSES } km_pause;

struct km_run {
    const km_plan *plan;
    km_monitor *monitor;
    km_notes notes; /* replica 0 speaks for all; the others only warn */
    int replica, threads;
    double temperature;
    km_state *state;
    km_dynamics *dynamics; /* while it is in such a step */
    void *work;            /* what any other step has done or found so far */
    void (*free_work)(void *work);
    struct km_plumed *plumed; /* or NULL */
    km_recorder recorder;
    km_cursor cursor;
    km_timing last;
    bool is_interactive; /* the caller gives it one step at a time, and may change its state */
    bool is_open_ended;  /* the step's end is only a pause */

    km_pause pause;
    bool may_write; /* a checkpoint comes before any frame, so that --resume knows the files for its own */
    bool has_failed;
    int64_t saved_at;             /* the count of this step's steps at the last checkpoint */
    double job_ends;              /* by km_clock, for work that cannot pause and go on; may be infinite */
    double next_checkpoint;       /* in simulated time */
    double exchange_energy;       /* while it waits for an exchange */
    double seconds_per_step;      /* lately; 0 if that is not known */
    double started, started_from; /* the clock and the step's simulated time when this job took the step up */
    double seconds_alone;         /* since then, in which it fell back to one thread */
    bool has_forecast, has_told_of_contention;
};

/* The second makes the initial state too. The run must not move in memory. Free it whether or not that succeeds. */
void km_run_init(km_run *run, const km_plan *plan, int replica, int threads, km_monitor *monitor);
km_status km_run_start(km_run *run, const km_plan *plan, int replica, int threads, km_monitor *monitor, km_error *err);
void km_run_free(km_run *run);
/* Says the seed, unless the input gave it. */
void km_run_note_seed(const km_run *run, int64_t seed);

/* Carries the state into the system of the step at which the run stands. */
km_status km_run_enter_step(km_run *run, km_error *err);
/* Goes on with the protocol until the run must pause, the caller asks for a stop, or km_clock passes `deadline`. */
km_status km_run_advance(km_run *run, double deadline, km_error *err);
bool km_run_is_over(const km_run *run);
/* For a run that is over. Unless the last step needs its own, it leaves the state in the plan's system. */
km_status km_run_conclude(km_run *run, km_error *err);

/* Carries the state into another mobility. */
km_status km_run_move_to(km_run *run, const km_system *system, km_error *err);
/* Sets the strengths and speeds of the step at which the run stands, and makes any dynamics. */
km_status km_run_begin_step(km_run *run, km_error *err);
/* Drops the dynamics or the work of that step. */
void km_run_drop_work(km_run *run);

/* The dynamics step at which the run stands. It is begun or, from a checkpoint, made and then resumed. */
km_status km_run_begin_dynamics(km_run *run, km_error *err);
km_status km_run_make_dynamics(km_run *run, bool may_end_early, km_error *err); /* by its `until` */
km_status km_run_adopt_time_step(km_run *run, double before, km_error *err);    /* in place of the checkpoint's */
km_status km_run_resume_dynamics(km_run *run, km_error *err);
km_status km_run_dynamics(km_run *run, double deadline, km_error *err);
bool km_run_dynamics_is_over(const km_run *run);

/* The bath's, after this part of that step. */
double km_run_temperature_at(const km_run *run, double part);

static inline const km_step *km_run_step(const km_run *run) { return &run->plan->steps[run->cursor.step]; }
static inline int64_t km_steps_taken(const km_timing *timing) { return timing->report.steps + timing->uncounted_steps; }
double km_ns_per_day(const km_timing *timing, const km_units *units);

#endif
