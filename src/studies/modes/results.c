/* What follows from the modes. */
#include "base/math/constants.h"
#include "studies/modes/modes.h"

#include <string.h>

km_modes_report km_modes_summary(const km_modes *modes) { return modes->report; }

static km_status find_shape(const km_modes *modes, int mode, const double **out, km_error *err)
{
    if (mode < 0 || mode >= modes->report.count)
        return km_fail(err, KM_ERR_INPUT, "there is no mode %d; there are %d, counted from 0", mode,
                       modes->report.count);
    *out = modes->shapes + (size_t)mode * (size_t)modes->nu;
    return KM_OK;
}

static double signed_root(double square) { return copysign(sqrt(fabs(square)), square); }

km_status km_modes_get(km_modes *modes, int mode, km_mode *out, km_error *err)
{
    const double share_of_size = 0.2, largest_turn = 0.3;
    KM_TRY(find_shape(modes, mode, &out->shape, err));
    const km_extent_of_motion extent = km_measure_motion(modes, out->shape);
    out->angular_frequency = signed_root(modes->squares[mode]);
    out->reach = extent.reach;
    out->visible_amount = fmin(share_of_size * modes->size / extent.reach, largest_turn / extent.turn);
    return KM_OK;
}

km_status km_modes_error(km_modes *modes, int mode, double *out, km_error *err)
{
    const double *shape;
    KM_TRY(find_shape(modes, mode, &shape, err));
    double square;
    KM_TRY(km_curvature_along(modes, shape, &square, err));
    *out = fabs(signed_root(square) - signed_root(modes->squares[mode]));
    return KM_OK;
}

km_status km_modes_atom_displacements(km_modes *modes, int mode, km_vec3 out[], km_error *err)
{
    const double *shape;
    KM_TRY(find_shape(modes, mode, &shape, err));
    km_state_set_u(modes->rest, shape);
    km_state_place(modes->rest, KM_STAGE_VELOCITY);
    return km_state_atom_velocities(modes->rest, out, err);
}

km_status km_modes_b_factors(km_modes *modes, double temperature, double out[], km_error *err)
{
    if (!isfinite(temperature) || temperature < 0)
        return km_fail(err, KM_ERR_INPUT, "the temperature is %g; give a finite one of 0 or more", temperature);
    const int n_atoms = modes->rest->system->n_atoms;
    for (int i = 0; i < n_atoms; i++)
        out[i] = 0;
    for (int k = modes->report.negative; k < modes->report.count; k++) {
        const double weight = 8 * KM_PI * KM_PI / 3 * KM_BOLTZMANN * temperature / modes->squares[k];
        km_state_set_u(modes->rest, modes->shapes + (size_t)k * (size_t)modes->nu);
        km_state_place(modes->rest, KM_STAGE_VELOCITY);
        for (int i = 0; i < n_atoms; i++) {
            const km_vec3 displacement = km_velocity_of(modes->rest, km_point_at_atom(i));
            out[i] += weight * km_dot(displacement, displacement);
        }
    }
    return KM_OK;
}

/* Loops are closed again after each of several short moves, which keeps them on their branch. That also bends the
 * direction, which is held in u, to follow them. */
km_status km_modes_displace(km_modes *modes, int mode, double amount, km_state *to, km_error *err)
{
    const double *shape;
    KM_TRY(find_shape(modes, mode, &shape, err));
    if (to->system != modes->rest->system || !isfinite(amount))
        return km_fail(err, KM_ERR_INPUT, "give a finite amount, and a state of the system that the modes are of");
    KM_TRY(km_state_copy(to, modes->rest, err));
    const int moves = to->kin.tree->n_constraints > 0 ? 10 : 1;
    for (int j = 0; j < modes->nu; j++)
        to->kin.u[j] = amount / moves * shape[j];
    for (int move = 0; move < moves; move++) {
        km_tree_move(to->kin.tree, to->kin.u, to->kin.q);
        km_state_moved(to);
        KM_TRY(km_project(to, err));
    }
    memset(to->kin.u, 0, (size_t)modes->nu * sizeof *to->kin.u);
    km_state_velocities_changed(to);
    return KM_OK;
}
