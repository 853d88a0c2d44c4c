#include "studies/verlet.h"

#include "base/constants.h"
#include "base/random.h"
#include "multibody/links.h"
#include "studies/assembly.h"

#include <string.h>

enum { MAX_HALVINGS = 5 };

void km_verlet_reserve(km_verlet *verlet, const km_tree *tree, km_arena *arena)
{
    km_flight_reserve(&verlet->flight, tree, arena);
    verlet->body_push = KM_NEW(arena, km_spatial, tree->n_bodies);
    verlet->particle_push = KM_NEW(arena, km_vec3, tree->n_particles);
    verlet->normals = KM_NEW(arena, float, 6 * (size_t)tree->n_bodies + 3 * (size_t)tree->n_particles);
}

/* Leaves the velocities and momenta of the half step in the flight. */
static void first_kick(km_verlet *verlet, km_state *state, double h)
{
    const km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    km_flight *flight = &verlet->flight;
    km_problem_clear(&state->problem, tree);
    km_state_add_loads(state, h / 2);
    km_factor_solve(&state->factor, kin, &state->problem);
    for (int k = 1; k < tree->n_bodies; k++) {
        flight->W[k] = km_spatial_add(kin->V[k], state->problem.Z[k]);
        flight->momentum[k] = km_central_momentum(&kin->placements[k], flight->W[k]);
    }
    for (int j = tree->particle_u; j < tree->nu; j++)
        flight->u[j] = kin->u[j] + state->problem.x[j];
    verlet->kinetic = km_kinetic_energy(kin, flight->W, flight->u);
}

/* The thermostat changes the momentum in the middle of the flight. The same path results from giving half of that
 * change before the flight and half after it, where the joints take up whatever they do not allow. */
static void stir(km_verlet *verlet, km_state *state, double h)
{
    const km_tree *tree = state->kin.tree;
    km_flight *flight = &verlet->flight;
    const double loss = expm1(-verlet->friction * h) / 2;
    const double gain = sqrt(-expm1(-2 * verlet->friction * h) * KM_BOLTZMANN * verlet->temperature) / 2;
    const float *normals = verlet->normals;
    km_random_normals(state->seed, state->draws++, 0, 6 * (size_t)tree->n_bodies + 3 * (size_t)tree->n_particles,
                      verlet->normals);
    for (int k = 1; k < tree->n_bodies; k++) {
        const km_spatial noise = km_thermal_momentum(&state->kin.placements[k], normals + 6 * (size_t)k);
        verlet->body_push[k] = km_spatial_add_scaled(km_spatial_scale(loss, flight->momentum[k]), gain, noise);
        flight->momentum[k] = km_spatial_add(flight->momentum[k], verlet->body_push[k]);
    }
    normals += 6 * (size_t)tree->n_bodies;
    km_vec3 *v = KM_PARTICLES_OF_U(tree, flight->u);
    for (int p = 0; p < tree->n_particles; p++, normals += 3) {
        verlet->particle_push[p] = km_add_scaled(km_scale(loss, v[p]), gain * sqrt(tree->particle_inverse_mass[p]),
                                                 (km_vec3){normals[0], normals[1], normals[2]});
        v[p] = km_add(v[p], verlet->particle_push[p]);
    }
}

static km_status second_kick(km_verlet *verlet, km_state *state, double h, km_error *err)
{
    const km_tree *tree = state->kin.tree;
    const km_flight *flight = &verlet->flight;
    km_problem *problem = &state->problem;
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, verlet->wants_energies, err));
    KM_TRY(km_state_factor(state, err));
    memset(problem->x, 0, (size_t)tree->particle_u * sizeof *problem->x);
    memset(problem->b, 0, (size_t)tree->n_rows * sizeof *problem->b);
    for (int k = 1; k < tree->n_bodies; k++)
        problem->Z[k] =
            km_wrench_inward(km_spatial_add(flight->momentum[k], verlet->body_push[k]), state->kin.placements[k].com);
    for (int p = 0; p < tree->n_particles; p++)
        KM_PARTICLES_OF_U(tree, problem->x)
        [p] = km_add(KM_PARTICLES_OF_U(tree, flight->u)[p], verlet->particle_push[p]);
    km_state_add_loads(state, h / 2);
    km_state_take_momenta(state, &state->factor);
    return KM_OK;
}

/* Moves q and the time, or leaves the state as it was and sets *stuck_link to the link that bore the most. */
static bool fly(km_verlet *verlet, km_state *state, double h, int *stuck_link)
{
    km_flight *flight = &verlet->flight;
    const km_tree *tree = state->kin.tree;
    if (km_fly(flight, &state->kin, &state->factor, h)) {
        const double time = state->time;
        double *before = state->kin.q;
        state->kin.q = flight->q;
        km_state_set_time(state, fabs(time + h - verlet->end_time) < 1e-6 * h ? verlet->end_time : time + h);
        const bool closed = km_violation(state) <= KM_CONSTRAINT_LIMIT;
        if (closed)
            memcpy(before, flight->q, (size_t)tree->nq * sizeof *before);
        else
            km_state_set_time(state, time);
        state->kin.q = before;
        if (closed)
            return true;
    }
    double load;
    *stuck_link = km_links_worst(tree, flight->problem.multipliers, &load);
    return false;
}

static km_status step_or_halve(km_verlet *verlet, km_state *state, double h, int halvings, km_error *err)
{
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, false, err));
    KM_TRY(km_state_factor(state, err));
    first_kick(verlet, state, h);
    if (verlet->friction > 0)
        stir(verlet, state, h);
    int stuck_link;
    if (fly(verlet, state, h, &stuck_link)) {
        KM_TRY(second_kick(verlet, state, h, err));
        /* Forces that use velocity have seen the old one. Once more with the new makes the step second order. */
        return state->system->uses_velocity ? second_kick(verlet, state, h, err) : KM_OK;
    }

    const km_system *system = state->system;
    if (stuck_link < 0 || stuck_link >= system->n_constraints + system->n_pinned_loops)
        return km_fail(err, KM_ERR_NUMERIC, "the motion is too fast for the time step");
    if (halvings == MAX_HALVINGS)
        return km_fail(err, KM_ERR_NUMERIC, "%s could not be kept closed", km_describe_link(system, stuck_link).text);
    verlet->halved_steps += halvings == 0;
    verlet->halved_link = stuck_link;
    KM_TRY(step_or_halve(verlet, state, h / 2, halvings + 1, err));
    return step_or_halve(verlet, state, h / 2, halvings + 1, err);
}

km_status km_verlet_step(void *verlet, km_state *state, double *step, km_error *err)
{
    return step_or_halve(verlet, state, *step, 0, err);
}
