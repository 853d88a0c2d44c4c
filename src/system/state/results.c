/* Reading a state's results. */
#include "multibody/constraints.h"
#include "system/state/state.h"

static km_status require_body(const km_state *state, int body, km_stage stage, const char *what, km_error *err)
{
    if (body < 0 || body >= state->kin.tree->n_bodies)
        return km_fail(err, KM_ERR_INPUT, "there is no body %d; the last is %d", body, state->kin.tree->n_bodies - 1);
    return km_state_require(state, stage, what, err);
}

/* From the origin that the tree gives a body to the one that the user does. */
static km_vec3 to_origin(const km_state *state, int body)
{
    return body < state->system->n_named ? km_arm_of(state, km_point_on_body(body, (km_vec3){0})) : (km_vec3){0};
}

km_status km_state_body_pose(const km_state *state, int body, km_pose *out, km_error *err)
{
    KM_TRY(require_body(state, body, KM_STAGE_POSITION, "a pose", err));
    const km_pose X_GM = state->kin.X_GB[body];
    *out = body < state->system->n_named ? km_pose_multiply(X_GM, state->system->named[body].X_MB) : X_GM;
    return KM_OK;
}

km_status km_state_atom_positions(const km_state *state, km_vec3 out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_POSITION, "an atom's position", err));
    for (int i = 0; i < state->system->n_atoms; i++)
        out[i] = state->atom_positions[i];
    return KM_OK;
}

km_status km_state_constraint_error(const km_state *state, double *out, km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_POSITION, "the constraint error", err));
    km_worst_constraint(state->kin.tree, state->kin.row_error, out);
    return KM_OK;
}

km_status km_state_body_velocity(const km_state *state, int body, km_spatial *out, km_error *err)
{
    KM_TRY(require_body(state, body, KM_STAGE_VELOCITY, "a velocity", err));
    *out = km_motion_outward(state->kin.V[body], to_origin(state, body));
    return KM_OK;
}

km_status km_state_atom_velocities(const km_state *state, km_vec3 out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_VELOCITY, "an atom's velocity", err));
    for (int i = 0; i < state->system->n_atoms; i++)
        out[i] = km_velocity_of(state, km_point_at_atom(i));
    return KM_OK;
}

km_status km_state_kinetic_energy(const km_state *state, double *out, km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_VELOCITY, "the kinetic energy", err));
    *out = km_kinetic_energy(&state->kin, state->kin.V, state->kin.u);
    return KM_OK;
}

km_status km_state_q_dot(const km_state *state, double out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_VELOCITY, "dq/dt", err));
    km_tree_q_dot(state->kin.tree, state->kin.q, state->kin.u, out);
    return KM_OK;
}

km_status km_state_potential_energy(const km_state *state, double *out, double terms[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_DYNAMICS, "the potential energy", err));
    if (!state->has_energies)
        return km_fail(err, KM_ERR_STAGE, "the last step skipped the energies; realize the Dynamics stage first");
    *out = 0;
    for (int t = 0; t < state->system->n_terms; t++) {
        const double term =
            state->of_position.energy[t] + (state->of_velocity.energy ? state->of_velocity.energy[t] : 0);
        *out += term;
        if (terms)
            terms[t] = term;
    }
    return KM_OK;
}

km_status km_state_atom_forces(const km_state *state, km_vec3 out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_DYNAMICS, "an atom's force", err));
    if (!state->has_fixed_forces)
        return km_fail(err, KM_ERR_STAGE,
                       "the last step skipped the forces on fixed atoms; realize the Dynamics stage first");
    for (int i = 0; i < state->system->n_atoms; i++)
        out[i] =
            km_add(state->of_position.atom[i], state->of_velocity.atom ? state->of_velocity.atom[i] : (km_vec3){0});
    return KM_OK;
}

km_status km_state_u_dot(const km_state *state, double out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_ACCELERATION, "du/dt", err));
    for (int j = 0; j < state->kin.tree->nu; j++)
        out[j] = state->u_dot[j];
    return KM_OK;
}

km_status km_state_body_acceleration(const km_state *state, int body, km_spatial *out, km_error *err)
{
    KM_TRY(require_body(state, body, KM_STAGE_ACCELERATION, "an acceleration", err));
    const km_spatial A = state->A[body];
    *out = (km_spatial){A.angular, km_point_acceleration(state->kin.V[body], A, to_origin(state, body))};
    return KM_OK;
}

km_vec3 km_acceleration_of_atom(const km_state *state, int atom)
{
    if (km_is_virtual(state->system, atom))
        return km_acceleration_of_site(state, atom);
    const km_kinematics *kin = &state->kin;
    const km_carrier carrier = state->system->carrier_of_atom[atom];
    return km_point_acceleration(km_carrier_motion(kin->tree, carrier, kin->V, kin->u),
                                 km_carrier_motion(kin->tree, carrier, state->A, state->u_dot),
                                 km_arm_of(state, km_point_at_atom(atom)));
}

km_status km_state_atom_accelerations(const km_state *state, km_vec3 out[], km_error *err)
{
    KM_TRY(km_state_require(state, KM_STAGE_ACCELERATION, "an atom's acceleration", err));
    for (int i = 0; i < state->system->n_atoms; i++)
        out[i] = km_acceleration_of_atom(state, i);
    return KM_OK;
}

km_status km_state_constraint_reaction(const km_state *state, int constraint, km_spatial *out, km_error *err)
{
    if (constraint < 0 || constraint >= state->system->n_constraints)
        return km_fail(err, KM_ERR_INPUT, "there is no constraint %d; the system has %d", constraint,
                       state->system->n_constraints);
    KM_TRY(km_state_require(state, KM_STAGE_ACCELERATION, "a constraint's reaction", err));
    const km_vec3 arm = km_arm_of(state, state->system->constraints[constraint].b);
    *out = km_wrench_inward(km_constraint_wrench(&state->kin, constraint, 1, state->multipliers), km_neg(arm));
    return KM_OK;
}

km_status km_state_joint_reaction(const km_state *state, int body, km_spatial *out, km_error *err)
{
    KM_TRY(require_body(state, body, KM_STAGE_REPORT, "a joint's reaction", err));
    *out = state->reactions[body];
    return KM_OK;
}
