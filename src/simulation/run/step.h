/* A step of the protocol, and what a kind of step supplies. Each kind is a file of steps/, and a line of steps/table.c.
 */
#ifndef KM_SIMULATION_RUN_STEP_H
#define KM_SIMULATION_RUN_STEP_H

#include "simulation/json/builder.h"
#include "simulation/model/model.h"

typedef struct km_step_kind km_step_kind;
typedef struct km_planner km_planner;
typedef struct km_run km_run;
typedef struct km_section km_section;
struct km_checkpoint;

typedef struct km_step {
    const km_step_kind *kind;
    const km_node *entry;
    char label[24];           /* in messages, such as "protocol.2" */
    void *settings;           /* the kind's own, at first zeros */
    km_system *system;        /* the plan's, unless the step has a mobility or a screening of its own, or is soft */
    km_mobility_def mobility; /* its own, or else the plan's */
    bool is_soft;
    bool has_temperature;  /* of its own */
    double temperature[2]; /* then at its start and its end, as the library takes it */

    /* Of a step that moves through time. */
    bool is_fixed, has_bath; /* its time step; a thermostat */
    double time_step;        /* if it is not fixed, the longest or 0 */
    int slow_every;
    int64_t steps;          /* 0 unless it is fixed */
    double duration;        /* if it is fixed, a whole number of steps */
    int64_t exchange_steps; /* between exchanges of replicas; 0 if there are none */
} km_step;

/* A kind gives either `advance` or `make_dynamics`. All else is optional. */
struct km_step_kind {
    /* Planning, in this order. */
    size_t settings_size;
    km_status (*check)(const km_node *root, const km_node *entry, km_error *err); /* before the model is loaded */
    km_status (*read)(km_planner *planner, km_step *step, km_error *err);         /* before any system is built */
    km_status (*prepare)(km_planner *planner, km_step *step, km_error *err);      /* in place of km_step_build_system */
    void (*release)(void *settings);
    double rms_force; /* kJ/mol/nm to which a minimization of molecules goes by default, if this kind comes next */
    /* Gives a checkpoint the defaults that the step took, so that a later release may change them. */
    void (*record)(const km_section *entry, const km_step *step);
    bool chooses_masses; /* of its own mobility */
    bool takes_internal_as_torsion;

    /* A step outside time works until it sets run->cursor.begun, and may return sooner, to be called again. */
    km_status (*advance)(km_run *run, const km_step *step, double deadline, km_error *err);
    km_status (*warm_up)(km_state *state, const km_step *step, km_error *err); /* the same in brief, for `bench` */
    /* Its work, while run->cursor.is_under_way. */
    void (*save)(const km_run *run, struct km_checkpoint *to);
    km_status (*restore)(km_run *run, const km_step *step, struct km_checkpoint *from, km_error *err);

    /* A step through time makes a km_dynamics, and run/stepping.c sees to its frames, exchanges and checkpoints. */
    km_status (*make_dynamics)(const km_step *step, km_state *state, double temperature, bool may_end_early,
                               km_dynamics **out, km_error *err);
    const char *time_step_name, *count_key;                                  /* such as "timestep" and "steps" */
    bool holds_pulls;                                                        /* they stand still */
    void (*observe)(km_run *run, const km_step *step, int64_t steps_before); /* after each chunk */
    void (*comment)(const km_run *run, const km_step *step);                 /* at the end */

    /* Of the last step: whether its own files may be written, their writing, and what its results still need. */
    km_status (*check_files)(km_run *run, const km_step *step, km_error *err);
    km_status (*write_files)(km_run *run, const km_step *step, km_error *err);
    km_status (*conclude)(km_run *run, const km_step *step, km_error *err);
    /* Adds to the result document; for the last step through time, to its `run`. */
    void (*put_result)(km_json_builder *builder, json_t *parent, const km_run *run, const km_step *step);
};

static inline const km_step_kind *km_step_kind_of(const km_node *entry)
{
    return km_node_find(entry, "do")->value.choice->step;
}

static inline bool km_step_is_timed(const km_step *step) { return step->kind->make_dynamics != NULL; }

#endif
