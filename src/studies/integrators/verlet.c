#include "studies/integrators/verlet.h"

#include "base/cpu/profile.h"
#include "base/math/constants.h"
#include "multibody/constraints.h"
#include "multibody/passes.h"
#include "multibody/rigid_water.h"
#include "studies/assembly.h"

#include <string.h>

enum { MAX_HALVINGS = 5, PARTICLES_PER_THREAD = 512 };

/* Exactly singular poses belong to mechanisms, whose lengths are chosen to be equal. */
static bool is_linkage(const km_system *system) { return system->n_constraints > 0 && !system->molecules; }

/* The tree's first constraints, which may lock. The rest are the lengths of bonds. */
static int count_loops(const km_system *system) { return system->n_constraints + system->n_pinned_loops; }

void km_verlet_reserve(km_verlet *verlet, const km_state *state, km_arena *arena)
{
    const km_tree *tree = state->kin.tree;
    const km_instruction_set set = km_instruction_set_in_use();
    verlet->random_kernel = KM_KERNEL_FOR(set, km_random_kernels);
    verlet->particle_kernel = KM_KERNEL_FOR(set, km_particle_kernels);
    km_drift_reserve(&verlet->drift, tree, arena);
    if (count_loops(state->system) == 0)
        km_rods_reserve(&verlet->rods, &state->kin, arena);
    verlet->drift.must_contract = is_linkage(state->system);
    verlet->q_before = KM_NEW(arena, double, count_loops(state->system) > 0 ? tree->nq : 0);
    verlet->bath_impulse = KM_NEW(arena, km_spatial, tree->n_bodies);
    verlet->normals = KM_NEW(arena, float, 6 * (size_t)tree->n_bodies);
    verlet->kinetic_of_batch = KM_NEW(arena, double, km_count_batches(&state->kin));
    verlet->summed_forces = KM_NEW(arena, km_vec3, state->system->uses_velocity ? tree->n_particles : 0);
    verlet->end_weight = 1;
    verlet->kin = &state->kin;
    verlet->n_particles = tree->n_particles;
    verlet->n_parts = km_threads_for(state->threads, (size_t)tree->n_particles, PARTICLES_PER_THREAD);
    verlet->of_part = KM_NEW(arena, double, verlet->n_parts);
    km_vec3 *bath_dv = KM_NEW(arena, km_vec3, tree->n_particles);
    if (arena->failed)
        return;
    verlet->particles = (km_particle_step){.first_place = 6 * (size_t)tree->n_bodies,
                                           .mass = tree->particle_mass,
                                           .inverse_mass = tree->particle_inverse_mass,
                                           .start = KM_PARTICLES_OF_Q(tree, state->kin.q),
                                           .velocity = KM_PARTICLES_OF_U(tree, state->kin.u),
                                           .mean_velocity = KM_PARTICLES_OF_U(tree, verlet->drift.u),
                                           .bath_dv = bath_dv,
                                           .end = KM_PARTICLES_OF_Q(tree, verlet->drift.q)};
}

static const km_vec3 *forces_on_particles(km_verlet *verlet, const km_state *state)
{
    const km_tree *tree = state->kin.tree;
    const km_vec3 *of_position = KM_PARTICLES_OF_U(tree, state->of_position.mobility);
    if (!state->system->uses_velocity)
        return of_position;
    for (int p = 0; p < tree->n_particles; p++)
        verlet->summed_forces[p] = km_add(of_position[p], KM_PARTICLES_OF_U(tree, state->of_velocity.mobility)[p]);
    return verlet->summed_forces;
}

static km_span particles_of_part(const km_verlet *verlet, int k)
{
    return km_part_of(verlet->n_particles, k, verlet->n_parts);
}

static void kick_and_drift_part(void *context, int k)
{
    const km_verlet *verlet = context;
    verlet->of_part[k] = verlet->particle_kernel->kick_and_drift(&verlet->particles, particles_of_part(verlet, k));
}

static void finish_part(void *context, int k)
{
    const km_verlet *verlet = context;
    verlet->of_part[k] = verlet->particle_kernel->last_kick(&verlet->particles, particles_of_part(verlet, k));
}

static km_span rods_of_part(const km_verlet *verlet, int k)
{
    return km_part_of(verlet->rods.n_groups, k, verlet->n_parts);
}

static void factor_rods(void *context, int k)
{
    const km_verlet *verlet = context;
    verlet->of_part[k] = km_rods_factor(&verlet->rods, rods_of_part(verlet, k), verlet->particles.start);
}

/* Rods that are nearly redundant are left to the tree, which can choose its pivots. */
static km_status factor(km_verlet *verlet, km_state *state, km_error *err)
{
    verlet->uses_rods = verlet->rods.n_groups > 0;
    if (verlet->uses_rods)
        km_run_tasks(verlet->n_parts, verlet->n_parts, factor_rods, verlet);
    for (int k = 0; verlet->uses_rods && k < verlet->n_parts; k++)
        verlet->uses_rods = verlet->of_part[k] != 0;
    return verlet->uses_rods ? KM_OK : km_state_factor(state, err);
}

static void drift_groups(void *context, int k)
{
    const km_verlet *verlet = context;
    const km_tree *tree = verlet->kin->tree;
    const km_particle_step *step = &verlet->particles;
    const km_span part = km_part_of(tree->n_waters, k, verlet->n_parts);
    verlet->of_part[k] -= 2 * tree->water_kernel->drift(verlet->kin, part, step->h, step->loss, step->bath_dv,
                                                        step->mean_velocity, step->end);
    if (verlet->uses_rods)
        verlet->of_part[k] -= 2 * km_rods_drift(&verlet->rods, rods_of_part(verlet, k), step->h, step->loss,
                                                step->start, step->bath_dv, step->mean_velocity, step->end);
}

static void project_groups(void *context, int k)
{
    const km_verlet *verlet = context;
    const km_tree *tree = verlet->kin->tree;
    km_vec3 *velocity = verlet->particles.velocity;
    const double of_waters =
        tree->water_kernel->project(verlet->kin, km_part_of(tree->n_waters, k, verlet->n_parts), velocity);
    const double of_rods = verlet->uses_rods ? km_rods_project(&verlet->rods, rods_of_part(verlet, k), velocity) : 0;
    verlet->of_part[k] = fmax(verlet->of_part[k], fmax(of_waters, of_rods));
}

/* The waters, and the groups of rods. */
static void for_all_groups(km_verlet *verlet, void (*task)(void *, int))
{
    if (verlet->kin->tree->n_waters > 0 || verlet->uses_rods)
        km_run_tasks(verlet->n_parts, verlet->n_parts, task, verlet);
}

static void for_all_particles(km_verlet *verlet, const km_state *state, void (*task)(void *, int))
{
    if (verlet->n_particles == 0)
        return;
    verlet->particles.force = forces_on_particles(verlet, state);
    km_run_tasks(verlet->n_parts, verlet->n_parts, task, verlet);
}

typedef struct kick_job {
    km_verlet *verlet;
    km_state *state;
    double h;
    bool is_second;
} kick_job;

static void pose_kick_of_batch(void *context, km_span bodies, int batch)
{
    (void)batch;
    const kick_job *job = context;
    const km_verlet *verlet = job->verlet;
    km_problem *problem = &job->state->problem;
    const km_span own = km_mobilities_of(verlet->kin->tree, bodies);
    memset(problem->x + own.begin, 0, (size_t)(own.end - own.begin) * sizeof *problem->x);
    if (!job->is_second)
        memset(problem->Z + bodies.begin, 0, (size_t)(bodies.end - bodies.begin) * sizeof *problem->Z);
    for (int k = bodies.begin; job->is_second && k < bodies.end; k++)
        problem->Z[k] = km_wrench_inward(km_spatial_add(verlet->drift.momentum[k], verlet->bath_impulse[k]),
                                         verlet->kin->placements[k].com);
    km_state_add_body_loads(job->state, bodies, job->h / 2);
}

/* Starts a problem with half a step's impulse on the bodies, and for the second kick with the momenta that the drift
 * left. Free particles take no part in it. */
static void pose_kick(kick_job *job)
{
    const km_kinematics *kin = &job->state->kin;
    memset(job->state->problem.b, 0, (size_t)kin->tree->n_planned_rows * sizeof *job->state->problem.b);
    km_for_each_batch(kin, pose_kick_of_batch, job);
}

static km_vec3 free_kick(const km_particle_step *step, int p)
{
    return km_scale(step->h / 2 * step->inverse_mass[p], step->force[p]);
}

/* All is linear in the kick, so what the constraints added to a tied particle's can be put in afterwards. */
static void correct_tied_kicks(km_verlet *verlet, const km_tree *tree, const km_vec3 kick[])
{
    const km_particle_step *step = &verlet->particles;
    for (int t = 0; t < tree->n_tied; t++) {
        const int p = tree->tied[t];
        const km_vec3 change = km_sub(kick[p], free_kick(step, p)), kicked = km_add(step->velocity[p], kick[p]);
        verlet->kinetic += step->mass[p] * km_dot(change, km_add_scaled(kicked, -0.5, change));
        step->bath_dv[p] = km_add_scaled(step->bath_dv[p], step->loss, change);
        step->mean_velocity[p] = km_add(kicked, step->bath_dv[p]);
    }
}

/* The thermostat changes the momentum in the middle of the drift. The same path results from giving half of that
 * change before the drift and half after it, where the joints take up whatever they do not allow. */
static void set_thermostat(km_verlet *verlet, km_state *state, double h)
{
    km_particle_step *step = &verlet->particles;
    if (h != step->h) {
        step->loss = expm1(-verlet->friction * h) / 2;
        step->gain = sqrt(-expm1(-2 * verlet->friction * h) * KM_BOLTZMANN * verlet->temperature) / 2;
    }
    step->h = h;
    step->seed = state->seed;
    step->draw = state->draws;
    state->draws += verlet->friction > 0;
}

static void thermostat_bodies(km_verlet *verlet, km_span bodies)
{
    const km_particle_step *step = &verlet->particles;
    km_spatial *momentum = verlet->drift.momentum;
    const size_t first = 6 * (size_t)bodies.begin;
    verlet->random_kernel->normals(step->seed, step->draw, first, 6 * (size_t)bodies.end - first,
                                   verlet->normals + first);
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_spatial noise = km_thermal_momentum(&verlet->kin->placements[k], verlet->normals + 6 * (size_t)k);
        verlet->bath_impulse[k] = km_spatial_add_scaled(km_spatial_scale(step->loss, momentum[k]), step->gain, noise);
        momentum[k] = km_spatial_add(momentum[k], verlet->bath_impulse[k]);
    }
}

static void take_kick_of_batch(void *context, km_span bodies, int batch)
{
    const kick_job *job = context;
    km_verlet *verlet = job->verlet;
    const km_kinematics *kin = verlet->kin;
    km_drift *drift = &verlet->drift;
    for (int k = bodies.begin; k < bodies.end; k++) {
        drift->W[k] = km_spatial_add(kin->V[k], job->state->problem.Z[k]);
        drift->momentum[k] = km_central_momentum(&kin->placements[k], drift->W[k]);
    }
    verlet->kinetic_of_batch[batch] = km_kinetic_energy_of_bodies(kin, bodies, drift->W);
    if (verlet->friction > 0 && bodies.begin < bodies.end)
        thermostat_bodies(verlet, bodies);
}

/* Leaves the velocities and momenta of the half step in the drift, with half of the thermostat's impulse. */
static void first_kick(km_verlet *verlet, km_state *state, double h)
{
    const km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    kick_job job = {verlet, state, h, .is_second = false};
    set_thermostat(verlet, state, h);
    for_all_particles(verlet, state, kick_and_drift_part);
    for_all_groups(verlet, drift_groups);
    verlet->kinetic = 0;
    for (int k = 0; k < verlet->n_parts; k++)
        verlet->kinetic += verlet->of_part[k] / 2;
    if (verlet->uses_rods)
        return;

    km_vec3 *kick = KM_PARTICLES_OF_U(tree, state->problem.x);
    for (int t = 0; t < tree->n_tied; t++)
        kick[tree->tied[t]] = free_kick(&verlet->particles, tree->tied[t]);
    pose_kick(&job);
    km_factor_solve_tied(&state->factor, kin, &state->problem);
    correct_tied_kicks(verlet, tree, kick);
    km_for_each_batch(kin, take_kick_of_batch, &job);
    for (int batch = 0; batch < km_count_batches(kin); batch++)
        verlet->kinetic += verlet->kinetic_of_batch[batch];
}

static km_status second_kick(km_verlet *verlet, km_state *state, double h, km_error *err)
{
    const km_tree *tree = state->kin.tree;
    km_problem *problem = &state->problem;
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, verlet->wants_energies, err));
    KM_TRY(factor(verlet, state, err));
    for_all_particles(verlet, state, finish_part);
    for_all_groups(verlet, project_groups);
    verlet->speed_bound = tree->n_tied == 0 || verlet->uses_rods ? 0 : INFINITY;
    for (int k = 0; k < verlet->n_parts; k++)
        verlet->speed_bound = fmax(verlet->speed_bound, verlet->of_part[k]);
    km_state_velocities_changed(state);
    if (verlet->uses_rods)
        return KM_OK;

    km_vec3 *velocity = verlet->particles.velocity, *solved = KM_PARTICLES_OF_U(tree, problem->x);
    for (int t = 0; t < tree->n_tied; t++)
        solved[tree->tied[t]] = velocity[tree->tied[t]];
    pose_kick(&(kick_job){verlet, state, h, .is_second = true});
    km_factor_solve_tied(&state->factor, &state->kin, problem);
    memcpy(state->kin.u, problem->x, (size_t)tree->particle_u * sizeof *problem->x);
    for (int t = 0; t < tree->n_tied; t++)
        velocity[tree->tied[t]] = solved[tree->tied[t]];
    return KM_OK;
}

/* Moves q and the time, and returns whether every constraint is closed there. If not, and the system has loops for
 * which a shorter step could be tried, both are put back. */
static bool take_drift(km_verlet *verlet, km_state *state, double h)
{
    if (!verlet->uses_rods && !km_take_tied_drift(&verlet->drift, &state->kin, &state->factor, h))
        return false;
    const double time = state->time;
    const size_t bytes = (size_t)state->kin.tree->nq * sizeof *state->kin.q;
    const bool may_retry = count_loops(state->system) > 0;
    if (may_retry)
        km_copy_in_parallel(state->threads, verlet->q_before, state->kin.q, bytes);
    km_copy_in_parallel(state->threads, state->kin.q, verlet->drift.q, bytes);
    km_state_set_time(state, fabs(time + h - verlet->end_time) < 1e-6 * h ? verlet->end_time : time + h);
    if (km_violation(state) <= KM_CONSTRAINT_LIMIT)
        return true;
    if (may_retry) {
        km_state_set_q(state, verlet->q_before);
        km_state_set_time(state, time);
    }
    return false;
}

/* Passes a singular pose, such as a parallelogram's flat one, by keeping the acceleration of the start. */
static km_status extrapolate(km_verlet *verlet, km_state *state, double h, km_error *err)
{
    const km_tree *tree = state->kin.tree;
    KM_TRY(km_state_reach(state, KM_STAGE_ACCELERATION, false, err));
    double *move = verlet->drift.u;
    for (int j = 0; j < tree->nu; j++) {
        move[j] = h * (state->kin.u[j] + h / 2 * state->u_dot[j]);
        state->kin.u[j] += h * state->u_dot[j];
    }
    km_tree_move(tree, move, state->kin.q);
    km_state_set_time(state, state->time + h);
    return km_project(state, err);
}

static km_status step_or_halve(km_verlet *verlet, km_state *state, double h, double end_weight, int halvings,
                               km_error *err)
{
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, false, err));
    KM_TRY(factor(verlet, state, err));
    first_kick(verlet, state, h);
    const km_phase phase = km_enter_phase(KM_PHASE_DRIFT);
    const bool moved = take_drift(verlet, state, h);
    km_enter_phase(phase);
    if (moved) {
        km_state_weigh_slow_forces(state, end_weight);
        KM_TRY(second_kick(verlet, state, h, err));
        /* Forces that use velocity have seen the old one. Once more with the new makes the step second order. */
        return state->system->uses_velocity ? second_kick(verlet, state, h, err) : KM_OK;
    }

    const km_system *system = state->system;
    double load;
    const int stuck_constraint = km_worst_constraint(state->kin.tree, verlet->drift.problem.multipliers, &load);
    if (stuck_constraint < 0 || stuck_constraint >= count_loops(system))
        return km_fail(err, KM_ERR_NUMERIC, "the motion is too fast for the time step");
    if (halvings == MAX_HALVINGS && is_linkage(system))
        return extrapolate(verlet, state, h, err);
    if (halvings == MAX_HALVINGS)
        return km_fail(err, KM_ERR_NUMERIC, "%s could not be kept closed",
                       km_describe_constraint(system, stuck_constraint).text);
    verlet->halved_steps += halvings == 0;
    verlet->halved_constraint = stuck_constraint;
    KM_TRY(step_or_halve(verlet, state, h / 2, (state->slow_weight + end_weight) / 2, halvings + 1, err));
    return step_or_halve(verlet, state, h / 2, end_weight, halvings + 1, err);
}

km_status km_verlet_step(void *data, km_state *state, double *step, km_error *err)
{
    km_verlet *verlet = data;
    return step_or_halve(verlet, state, *step, verlet->end_weight, 0, err);
}
