/* Studies move a state: assembly, minimization and dynamics. */
#ifndef KINEMOL_STUDIES_H
#define KINEMOL_STUDIES_H

#include <kinemol/state.h>

/* Assembly: the nearest q that meets the constraints, then the nearest u. */

typedef struct km_assembly_def {
    double tolerance; /* the largest violation that may remain; default 1e-10 */
    int restarts;     /* from seeded perturbations, when the search stalls; default 40 */
} km_assembly_def;

KM_API km_assembly_def km_assembly_def_default(void);
/* On failure the message names the unmet constraints, and the state is the closest that was found. */
KM_API km_status km_assemble(km_state *state, const km_assembly_def *def, km_error *err);

/* Minimization, by L-BFGS within the system's mobility. It assembles first if it must. */

typedef struct km_minimize_report {
    int iterations;
    double energy, rms_force;
    bool converged; /* false: the iterations ran out, or the line search stalled at machine precision */
} km_minimize_report;

typedef struct km_minimize_def {
    double tolerance;   /* RMS of the force that the mobility leaves, kJ/mol/nm; default 10 */
    int max_iterations; /* default 20000 */
    /* Optional. Called after every iteration; returning false ends the search. */
    bool (*progress)(void *user, const km_minimize_report *so_far);
    void *user;
    /* The default tolerance suits only Cartesian atoms. So while it is unchanged, and unless this is set, molecules
     * with bodies go on until their energy stops falling, and a mechanism as far as rounding allows. */
    bool by_force_alone;
} km_minimize_def;

KM_API km_minimize_def km_minimize_def_default(void);
/* Leaves the system at rest. `report` may be NULL. */
KM_API km_status km_minimize(km_state *state, const km_minimize_def *def, km_minimize_report *report, km_error *err);

/* Moves the atoms that are KM_MOBILITY_INTERNAL by a little, so that the lengths and angles which that freezes have
 * their means in the force field. It does nothing if they have them already, or in another mobility. */
KM_API km_status km_state_standardize_geometry(km_state *state, km_error *err);

/* Dynamics */

typedef enum km_method {
    KM_METHOD_VERLET,
    KM_METHOD_LANGEVIN,
    KM_METHOD_ADAPTIVE,
    KM_METHOD_CUSTOM,
    KM_METHOD_BUSSI /* verlet, with the velocity-rescaling thermostat */
} km_method;

/* The table through which every integrator, built in or not, is driven. */
typedef struct km_integrator {
    void *data;
    /* Advances q, u and the time by *step. An integrator that is `adaptive` may take less, and then lowers *step. */
    km_status (*step)(void *data, km_state *state, double *step, km_error *err);
    bool adaptive;
} km_integrator;

/* Which axes of the box a barostat scales alike: all, x and y, or none. */
typedef enum km_coupling { KM_ISOTROPIC, KM_SEMI_ISOTROPIC, KM_ANISOTROPIC } km_coupling;

typedef struct km_dynamics_def {
    km_method method;     /* default verlet */
    double time_step;     /* ps; for an adaptive method the longest step. No default, but adaptive needs none */
    double temperature;   /* K, for langevin and bussi; default 300 */
    double friction;      /* 1/ps, for langevin; default 1 */
    double accuracy;      /* the error allowed in a step of adaptive; default 1e-6 */
    km_integrator custom; /* for KM_METHOD_CUSTOM; the state is projected on the constraints after each step */
    const char *until;    /* optional: stop where this expression in t x y z vx vy vz first falls through zero */
    km_point until_at;    /* the point that it speaks of */
    double coupling_time; /* ps, in which bussi relaxes the kinetic energy; default 1 */
    /* A barostat needs a periodic system and a thermostat. */
    int barostat_every;   /* steps between its trials, such as 25; 0, the default, keeps the volume */
    double pressure;      /* bar; default 1 */
    km_coupling coupling; /* default isotropic */
    /* Axes that are scaled alike must agree in these two. */
    double axis_pressures[3]; /* bar; NAN, the default, stands for `pressure` */
    bool fixed_axes[3];       /* those that keep their length; default none */
    double surface_tension;   /* bar nm, of all the surfaces in the xy plane together, if semi-isotropic; default 0 */
    int pressure_every;       /* steps between samples of the pressure tensor; 0, the default, takes none */
} km_dynamics_def;

/* Of all the steps taken so far. */
typedef struct km_dynamics_report {
    int64_t steps;
    int64_t halved_steps;    /* those that were retried in halves because a loop was close to locking */
    const char *halved_loop; /* the last such loop, or NULL; belongs to the km_dynamics */
    bool stopped;            /* the `until` event has happened */
    int dof;
    double mean_temperature; /* 2 <kinetic> / (k dof), in molecular units */
    double mean_potential;   /* over time, from samples at the ends of steps */
    double energy_drift;     /* the slope of a line through those samples, per unit of time and degree of freedom */
    double mean_volume;      /* nm^3, over the same samples; 0 without a box */
    /* Over the samples that `pressure_every` asks for. */
    int64_t pressure_samples;
    km_mat3 mean_pressure;       /* bar */
    double mean_surface_tension; /* bar nm: the box's height times Pzz - (Pxx + Pyy) / 2 */
} km_dynamics_report;

typedef struct km_dynamics km_dynamics;

KM_API km_dynamics_def km_dynamics_def_default(void);
/* Whether the molecules came with an .mdp file. If so, it sets those of the two that are not NULL to what that says. */
KM_API bool km_molecules_run_parameters(const km_molecules *molecules, km_forcefield_def *forcefield,
                                        km_dynamics_def *dynamics);
/* Borrows `state`, which must outlive *out, and assembles it if it must. */
KM_API km_status km_dynamics_create(km_state *state, const km_dynamics_def *def, km_dynamics **out, km_error *err);
/* Sums the slow part of the force field only at every so many steps; default 1. docs/methods.md says which models have
 * such a part, and km_choose_slow_every what is safe. Call it before the first step. Checkpoints carry it. */
KM_API km_status km_dynamics_set_slow_every(km_dynamics *dynamics, int steps, km_error *err);
/* Advances the state by `duration`, which a fixed step rounds to the nearest number of steps, or to the `until`
 * event. How a run is split into calls does not change a fixed-step path. If the motion blows up, the message names
 * the step and the atoms, and the state is the last sound one. It does not assemble: after you set a q or u that the
 * constraints may forbid, call km_assemble. */
KM_API km_status km_dynamics_advance(km_dynamics *dynamics, double duration, km_error *err);
/* For langevin and bussi: changes the bath's temperature evenly over `duration` from the state's time, and then leaves
 * it at `to`. Checkpoints carry the ramp. What the force field makes of a temperature does not change. */
KM_API km_status km_dynamics_ramp_temperature(km_dynamics *dynamics, double from, double to, double duration,
                                              km_error *err);
KM_API km_dynamics_report km_dynamics_summary(const km_dynamics *dynamics);
KM_API void km_dynamics_destroy(km_dynamics *dynamics);

#endif
