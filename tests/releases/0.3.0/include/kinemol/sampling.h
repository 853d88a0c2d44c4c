/* Right statistics from a reduced model. docs/sampling.md has the equations. */
#ifndef KINEMOL_SAMPLING_H
#define KINEMOL_SAMPLING_H

#include <kinemol/studies.h>

/* Adds the energy term "fixman", which at this temperature takes out the weight that the masses give each conformation
 * of a model with frozen bonds or angles. At 0 K the term is zero and costs nothing. Add the molecules first. A system
 * with named bodies or constraints of its own is refused when a state is made. */
KM_API km_status km_system_add_fixman(km_system *system, double temperature, km_error *err);

/* Hamiltonian Monte Carlo that alternates mobilities. Each move leaves the Boltzmann distribution of the fully flexible
 * molecules unchanged, whatever its step and its masses. To reach all of it, one move must be Cartesian. */

enum { KM_MOST_MOVES = 8 };

typedef struct km_move_def {
    /* Borrowed. It has the same km_molecules and forces as the state's system, in any mobility. A Fixman term of its
     * own is not needed, but raises the acceptance. */
    const km_system *system;
    int jumps;        /* trials, before the path, that each turn one bond by a random angle */
    int steps;        /* of the path, which starts from fresh velocities */
    double time_step; /* ps; each path takes between 3/4 and all of it */
} km_move_def;

typedef struct km_sampler_def {
    const km_move_def *moves; /* a cycle tries each once, in order */
    int n_moves;
    double temperature; /* K; default 300 */
} km_sampler_def;

typedef struct km_move_report {
    int64_t paths, accepted_paths;
    int64_t jumps, accepted_jumps;
} km_move_report;

KM_API km_sampler_def km_sampler_def_default(void);
/* Sets all of a move but its system. Where allowed, it first sets the mobility's masses, as km_choose_time_step does.
 */
KM_API km_status km_choose_move(const km_molecules *molecules, km_mobility_def *mobility, bool may_set_mass,
                                bool may_set_inertia, km_move_def *move, km_error *err);
/* The time that a cycle counts for: the sum of its moves' steps. */
KM_API double km_sampler_cycle_time(const km_sampler_def *def);
/* Makes a km_dynamics whose step is a cycle, so that it is advanced, saved and destroyed like any other. After a cycle
 * the state has fresh thermal velocities. Named bodies, constraints, bonds held by `constrain`, rigid water in a box
 * and forces without an energy are refused. */
KM_API km_status km_sampler_create(km_state *state, const km_sampler_def *def, km_dynamics **out, km_error *err);
/* Zeros if the dynamics is no sampler, or has no such move. */
KM_API km_move_report km_sampler_move_report(const km_dynamics *dynamics, int move);

#endif
