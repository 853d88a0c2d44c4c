/* A whole study from a document, as the command runs it: run whole with its output, or advanced piece by piece.
 * docs/input.md describes the document. One thread at a time may use a simulation. */
#ifndef KINEMOL_SIMULATION_H
#define KINEMOL_SIMULATION_H

#include <kinemol/state.h>
#include <kinemol/topology.h>

#include <stddef.h>

typedef struct km_simulation km_simulation;

/* The processes that share a study's replicas. The library links no MPI: a program that does passes these in. Both
 * functions are called from the thread that called the library, never from another. */
typedef struct km_ranks {
    int rank, count;
    int on_node; /* the processes that share this node's CPUs; 0 if that is not known */
    void (*sum)(void *user, double values[], int n);                /* in place, as MPI_Allreduce */
    void (*swap)(void *user, void *block, size_t bytes, int other); /* as MPI_Sendrecv_replace */
    void *user;
} km_ranks;

typedef struct km_simulation_def {
    const char *path; /* an input, or a file of molecules that stands for one */
    const char *text; /* a YAML or JSON document, in place of `path`; its files are found from the working folder */
    const char *const *settings; /* each "path.to.key=value", as --set takes it */
    int n_settings;
    int threads;     /* 0, the default, means this process's share of the CPUs */
    bool overwrite;  /* existing outputs may be replaced */
    bool resume;     /* go on from the checkpoint, if there is one */
    double max_time; /* seconds of the clock after which km_simulation_run stops; 0, the default, means no limit */
    km_notes notes;

    /* All optional. With replicas side by side they may be called from other threads, but never two at once. */
    void *user;
    void (*progress)(void *user, double fraction,
                     const char *text);     /* the fraction is negative if the end is not known */
    const char *(*should_stop)(void *user); /* asked several times a second; NULL, or the reason to stop */
    /* Adds the caller's own forces to each system that is built, before it is finished. */
    km_status (*add_forces)(void *user, km_system *system, km_error *err);
    /* Called if the document has replicas. *ranks comes as one process alone. All ranks must then create and run. */
    km_status (*join_ranks)(void *user, km_ranks *ranks, km_error *err);
    bool inspect_only; /* no time steps are chosen, nor masses to allow them, and it cannot be advanced */

    /* What the entries `{arrays: INDEX}` of `molecules` stand for. Only km_simulation_create reads them. */
    const km_topology_def *arrays;
    int n_arrays;
} km_simulation_def;

/* What results are in, and how they are labelled. */
typedef struct km_unit_names {
    bool is_si;
    const char *length, *time, *mass, *energy, *drift;
} km_unit_names;

/* Called between steps of dynamics. It may realize and read the state. A failure ends the call that was advancing. */
typedef km_status km_reporter(void *user, int replica, km_state *state, km_error *err);

/* Optional, and first of all: the settings of the whole process that the command makes. HDF5 does not clean up at exit,
 * which crashes after a failed write; OpenBLAS takes one thread unless OPENBLAS_NUM_THREADS is set; and the limit on
 * open files is raised as far as it may be. */
KM_API void km_configure_process(void);

KM_API km_simulation_def km_simulation_def_default(void);
/* Reads and checks the document, and builds its molecules and systems. Copies the strings of `def`. */
KM_API km_status km_simulation_create(const km_simulation_def *def, km_simulation **out, km_error *err);
KM_API void km_simulation_destroy(km_simulation *simulation);

/* Carries out the document's protocol, or what is left of it, and writes its output. It starts from the state as it
 * stands, so on a new simulation it gives the command's bits. If it is stopped it returns KM_OK, with a checkpoint if
 * the output keeps one, and another call goes on. With `resume`, the checkpoint replaces the state. After a failure in
 * the course of the protocol, only a new simulation with `resume` can go on. */
KM_API km_status km_simulation_run(km_simulation *simulation, km_error *err);
/* Whether the last call that advanced it was stopped early. */
KM_API bool km_simulation_was_stopped(const km_simulation *simulation);
KM_API bool km_simulation_keeps_checkpoint(const km_simulation *simulation);

/* These two act on the first replica, apart from the protocol, and write no output. A protocol that was stopped
 * cannot go on after them. */
/* One step as `protocol` would have it, such as "{do: minimize, mobility: {default: cartesian}}". */
KM_API km_status km_simulation_do(km_simulation *simulation, const char *step, km_error *err);
/* Takes so many time steps, as the protocol's last dynamics would, or else with the defaults of `do: dynamics`. Calls
 * in a row continue one path, and heed whatever was changed in the state between them. */
KM_API km_status km_simulation_step(km_simulation *simulation, int64_t steps, km_error *err);

/* It is called as the time reaches each multiple of `every`, in the document's unit, at the nearest step. That changes
 * no path with a fixed time step. */
KM_API km_status km_simulation_add_reporter(km_simulation *simulation, double every, km_reporter *report, void *user,
                                            km_error *err);

/* The first replica's state, which may be read and changed. Advancing the simulation may replace it with another. */
KM_API km_state *km_simulation_state(km_simulation *simulation);
/* NULL if there are none. */
KM_API const km_molecules *km_simulation_molecules(const km_simulation *simulation);

/* The result document of docs/output.md as JSON, without its `atoms`; and that of `kinemol info`. The text lasts until
 * the next of these calls. */
KM_API km_status km_simulation_result(km_simulation *simulation, const char **json, km_error *err);
KM_API km_status km_simulation_info(km_simulation *simulation, const char **json, km_error *err);
/* The timings of `kinemol bench`, likewise. They take a few seconds, on states of their own. */
KM_API km_status km_simulation_bench(km_simulation *simulation, const char **json, km_error *err);
KM_API km_unit_names km_simulation_units(const km_simulation *simulation);

#endif
