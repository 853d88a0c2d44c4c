/* The mass matrix and the constraints' Jacobian as O(n) operators, none of which is ever formed. */
#include "system/state/state.h"

km_status km_state_independent_constraints(km_state *state, int *out, km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_POSITION, "the constraints' rank", err));
    *out = 0;
    if (state->kin.tree->n_constraints == 0)
        return KM_OK;
    KM_TRY(km_state_factor_spare(state, km_nearest_metric(state->system), err));
    *out = state->spare_factor.rank;
    /* That metric weighs a radian like a unit of length, beside which the turns of a tiny model are lost. */
    if (km_system_unit_length(state->system) < 1e-4 && km_state_factor(state, NULL) == KM_OK &&
        state->factor.rank > *out)
        *out = state->factor.rank;
    return KM_OK;
}

static void scale_particles(const km_tree *tree, const double factor[], const double in[], double out[])
{
    for (int p = 0; p < tree->n_particles; p++)
        KM_PARTICLES_OF_U(tree, out)[p] = km_scale(factor[p], KM_PARTICLES_OF_U(tree, in)[p]);
}

km_status km_state_multiply_by_mass(km_state *state, const double v[], double out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_POSITION, "the mass matrix", err));
    const km_kinematics *kin = &state->kin;
    km_spatial *Z = state->problem.Z;
    km_kinematics_spread(kin, v, Z);
    for (int k = 1; k < kin->tree->n_bodies; k++)
        Z[k] = km_momentum(&kin->placements[k], Z[k]);
    km_kinematics_gather(kin, Z, out);
    scale_particles(kin->tree, kin->tree->particle_mass, v, out);
    return KM_OK;
}

km_status km_state_multiply_by_inverse_mass(km_state *state, const double f[], double out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_POSITION, "the mass matrix", err));
    const km_tree *tree = state->kin.tree;
    const bool has_constraints = tree->n_constraints > 0;
    KM_TRY(has_constraints ? km_state_factor_spare(state, (km_factor_options){.unconstrained = true}, err)
                           : km_state_factor(state, err));
    km_problem_clear(&state->problem, tree);
    for (int j = 0; j < tree->particle_u; j++)
        out[j] = f[j];
    scale_particles(tree, tree->particle_inverse_mass, f, out);
    km_problem problem = state->problem;
    problem.x = out;
    km_factor_solve(has_constraints ? &state->spare_factor : &state->factor, &state->kin, &problem);
    return KM_OK;
}

km_status km_state_inverse_dynamics(km_state *state, const double u_dot[], double out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_DYNAMICS, "inverse dynamics", err));
    const km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    km_problem *problem = &state->problem;
    KM_TRY(km_state_multiply_by_mass(state, u_dot, out, err));

    /* What is left is the force needed at constant u, less the applied ones. */
    km_problem_clear(problem, tree);
    km_kinematics_bias(kin, problem->Z);
    for (int k = 1; k < tree->n_bodies; k++)
        problem->Z[k] = km_inertial_wrench(&kin->placements[k], kin->V[k], problem->Z[k]);
    km_state_add_loads(state, -1);
    scale_particles(tree, tree->particle_mass, problem->x, problem->x);
    for (int j = 0; j < tree->nu; j++)
        out[j] += problem->x[j];
    km_kinematics_gather(kin, problem->Z, problem->x);
    for (int j = 0; j < tree->particle_u; j++)
        out[j] += problem->x[j];
    return KM_OK;
}
