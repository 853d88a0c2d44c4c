/* Velocities from momenta: those of given atom velocities, or thermal ones. */
#include "base/cpu/normals.h"
#include "base/math/constants.h"
#include "system/state/state.h"

void km_state_take_momenta(km_state *state, const km_factor *factor)
{
    km_factor_solve(factor, &state->kin, &state->problem);
    km_state_set_u(state, state->problem.x);
    if (state->system->stop_absent)
        state->system->stop_absent(state);
}

km_spatial km_thermal_momentum(const km_placement *body, const float normals[6])
{
    km_mat3 root;
    km_sym3_root(body->inertia, &root);
    return (km_spatial){km_mat3_apply(root, (km_vec3){normals[0], normals[1], normals[2]}),
                        km_scale(sqrt(body->mass), (km_vec3){normals[3], normals[4], normals[5]})};
}

/* Starts a problem in which the named bodies keep their momenta and the molecules have none. */
static km_status start_from_named_bodies(km_state *state, km_error *err)
{
    km_state_place(state, KM_STAGE_VELOCITY);
    KM_TRY(km_state_factor(state, err));
    km_problem_clear(&state->problem, state->kin.tree);
    for (int k = 1; k < state->system->n_named; k++)
        state->problem.Z[k] = km_momentum(&state->kin.placements[k], state->kin.V[k]);
    return KM_OK;
}

/* The added inertia turns with the atoms, so that a motion which the group can follow is kept exactly. */
static km_spatial momentum_of_group(const km_state *state, int g, const km_vec3 velocities[])
{
    const km_cut *cut = &state->system->cut;
    const int k = state->system->n_named + g;
    const km_placement *body = &state->kin.placements[k];
    const km_vec3 com = km_add(state->kin.X_GB[k].p, body->com);
    km_spatial central = {0};
    for (int m = cut->first_member[g]; m < cut->first_member[g + 1]; m++) {
        const int atom = cut->members[m];
        central = km_spatial_add_scaled(central, cut->mass[atom] / cut->memberships[atom],
                                        km_force_at(km_sub(state->atom_positions[atom], com), velocities[atom]));
    }
    if (cut->first_member[g + 1] - cut->first_member[g] > 1) {
        /* The atoms show no spin about a line that they all lie on, and rounding must not be taken for one. */
        const double added = cut->groups[g].added_inertia;
        const km_sym3 of_atoms = km_sym3_add(body->inertia, km_sym3_diagonal(-added * (1 - 1e-12)));
        central.angular = km_add_scaled(central.angular, added, km_sym3_solve(of_atoms, central.angular));
    }
    return km_wrench_inward(central, body->com);
}

km_status km_state_set_atom_velocities(km_state *state, const km_vec3 velocities[], km_error *err)
{
    const km_system *system = state->system;
    for (int i = 0; i < system->n_atoms; i++)
        if (!km_is_finite(velocities[i]))
            return km_fail(err, KM_ERR_INPUT, "the velocity of atom %d is not finite", i);
    KM_TRY(start_from_named_bodies(state, err));
    for (int g = 0; g < system->cut.n_groups; g++)
        state->problem.Z[system->n_named + g] = momentum_of_group(state, g, velocities);
    for (int p = 0; p < system->tree.n_particles; p++)
        KM_PARTICLES_OF_U(&system->tree, state->problem.x)[p] = velocities[system->cut.free_atoms[p]];
    km_state_take_momenta(state, &state->factor);
    return KM_OK;
}

km_status km_state_draw_velocities(km_state *state, double temperature, km_error *err)
{
    const km_tree *tree = state->kin.tree;
    if (!isfinite(temperature) || temperature < 0)
        return km_fail(err, KM_ERR_INPUT, "the temperature is %g K; give 0 or more", temperature);
    if (!state->system->molecules)
        return KM_OK;
    KM_TRY(start_from_named_bodies(state, err));

    const double root_kT = sqrt(KM_BOLTZMANN * temperature);
    const uint64_t draw = state->draws++;
    float normals[6];
    for (int k = state->system->n_named; k < tree->n_bodies; k++) {
        const km_placement *body = &state->kin.placements[k];
        km_random_normals(state->seed, draw, 6 * (size_t)k, 6, normals);
        state->problem.Z[k] =
            km_wrench_inward(km_spatial_scale(root_kT, km_thermal_momentum(body, normals)), body->com);
    }
    for (int p = 0; p < tree->n_particles; p++) {
        km_random_normals(state->seed, draw, 6 * (size_t)tree->n_bodies + 3 * (size_t)p, 3, normals);
        KM_PARTICLES_OF_U(tree, state->problem.x)
        [p] = km_scale(root_kT * sqrt(tree->particle_inverse_mass[p]), (km_vec3){normals[0], normals[1], normals[2]});
    }
    km_state_take_momenta(state, &state->factor);
    return KM_OK;
}
