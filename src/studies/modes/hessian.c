/* The Hessian, by central differences of the force that the constraints leave unbalanced.
 *
 * That force is J' F + G' lambda. Its change along an allowed motion holds the Cartesian Hessian, the turning of the
 * joints' axes J under the forces F, and that of the constraints G under their multipliers. The change of lambda does
 * no work on allowed motions. So the result is the Hessian of the Lagrangian, even where F and lambda are large. */
#include "multibody/mobilizer.h"
#include "studies/modes/modes.h"

/* The largest displacement and turn in a difference. Pair forces are in single precision, so for molecules the step
 * balances their rounding against the curvature of contacts; docs/validation.md has the errors that remain. */
#define MOLECULAR_STEP 5e-4 /* nm */
#define MOLECULAR_TURN 5e-3
#define MECHANICAL_STEP 1e-5 /* of the model's size, and in radians */

km_extent_of_motion km_measure_motion(km_modes *modes, const double motion[])
{
    km_state *state = modes->rest;
    const km_system *system = state->system;
    km_extent_of_motion extent = {0};
    km_state_set_u(state, motion);
    km_state_place(state, KM_STAGE_VELOCITY);
    for (int k = 1; k < system->tree.n_bodies; k++) {
        const km_joint *joint = &system->tree.joints[k];
        for (int j = 0; j < km_mobilizer_turn_count(joint->kind); j++)
            extent.turn = fmax(extent.turn, fabs(motion[joint->first_u + j]));
    }
    for (int k = 1; k < system->n_named; k++) { /* the RMS over the body's mass */
        const km_placement *body = &state->kin.placements[k];
        const km_spatial V = state->kin.V[k];
        if (body->mass > 0)
            extent.reach = fmax(extent.reach, sqrt(fabs(km_spatial_dot(km_momentum(body, V), V)) / body->mass));
    }
    double square = 0;
    for (int i = 0; i < system->n_atoms; i++) {
        const km_vec3 velocity = km_velocity_of(state, km_point_at_atom(i));
        square = fmax(square, km_dot(velocity, velocity));
    }
    extent.reach = fmax(extent.reach, sqrt(square));
    return extent;
}

km_status km_unbalanced_force(km_modes *modes, double out[], km_error *err)
{
    KM_TRY(km_state_reach(modes->probe, KM_STAGE_ACCELERATION, false, err));
    return km_state_multiply_by_mass(modes->probe, modes->probe->u_dot, out, err);
}

static km_status force_at(km_modes *modes, const double motion[], double amount, double out[], km_error *err)
{
    km_state *probe = modes->probe;
    double *step = modes->scratch;
    for (int j = 0; j < modes->nu; j++)
        step[j] = amount * motion[j];
    km_state_set_q(probe, modes->rest->kin.q);
    km_tree_move(probe->kin.tree, step, probe->kin.q);
    km_state_moved(probe);
    return km_unbalanced_force(modes, out, err);
}

static km_status take_difference(km_modes *modes, const double motion[], double mechanical_step, double out[],
                                 km_error *err)
{
    const km_extent_of_motion extent = km_measure_motion(modes, motion);
    const double amount = modes->rest->system->molecules
                              ? fmin(MOLECULAR_STEP / extent.reach, MOLECULAR_TURN / extent.turn)
                              : mechanical_step / fmax(extent.reach / modes->size, extent.turn);
    double *ahead = modes->scratch + modes->nu;
    KM_TRY(force_at(modes, motion, amount, ahead, err));
    KM_TRY(force_at(modes, motion, -amount, out, err));
    for (int j = 0; j < modes->nu; j++) {
        out[j] = (out[j] - ahead[j]) / (2 * amount);
        if (!isfinite(out[j]))
            return km_fail(err, KM_ERR_NUMERIC, "the forces near this state are not finite; minimize first");
    }
    return KM_OK;
}

km_status km_apply_hessian(km_modes *modes, const double motion[], double out[], km_error *err)
{
    return take_difference(modes, motion, MECHANICAL_STEP, out, err);
}

/* A mechanism's error is mostly from the length of its step, which the same step would only repeat. */
km_status km_curvature_along(km_modes *modes, const double motion[], double *out, km_error *err)
{
    double *force = modes->scratch + 2 * (size_t)modes->nu;
    KM_TRY(take_difference(modes, motion, MECHANICAL_STEP / 4, force, err));
    *out = km_dense_dot(modes->nu, motion, force);
    return KM_OK;
}
