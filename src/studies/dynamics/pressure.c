#include "studies/dynamics/pressure.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "forces/pairs/virial.h"

#include <kinemol/box.h>
#include <string.h>

km_status km_check_pressure_is_defined(const km_system *system, km_error *err)
{
    if (!system->periodic || !system->molecules)
        return km_fail(err, KM_ERR_INPUT, "the pressure tensor needs molecules in a periodic box");
    if (system->pools)
        return km_fail(err, KM_ERR_INPUT, "an open system has no pressure tensor; run it without its reservoir");
    return KM_OK;
}

/* Twice the tensor of the kinetic energy of the centres of mass. */
static km_mat3 flux_of_momentum(km_state *state, const km_pressure_units *units, km_vec3 momenta[])
{
    km_state_place(state, KM_STAGE_VELOCITY);
    memset(momenta, 0, (size_t)units->count * sizeof *momenta);
    for (int i = 0; i < state->system->n_atoms; i++) {
        const int unit = units->of_atom[i];
        const double mass = state->system->cut.mass[i];
        if (unit >= 0 && mass > 0)
            momenta[unit] = km_add_scaled(momenta[unit], mass, km_velocity_of(state, km_point_at_atom(i)));
    }
    km_mat3 flux = {0};
    for (int unit = 0; unit < units->count; unit++)
        km_add_outer(&flux, 1 / units->mass[unit], momenta[unit], momenta[unit]);
    return flux;
}

static km_status add_molecular_virial(km_state *state, int force, const km_pressure_units *units, km_vec3 forces[],
                                      km_mat3 *sum, km_error *err)
{
    km_force_context context = {.state = state, .force = &state->system->forces[force]};
    if (!context.force->add_virial || km_force_strength(&context) == 0)
        return KM_OK;
    km_mat3 virial = {0};
    memset(forces, 0, (size_t)state->system->n_atoms * sizeof *forces);
    KM_TRY(context.force->add_virial(state->workspaces[force], &context, forces, &virial, err));
    for (int i = 0; i < state->system->n_atoms; i++) {
        const km_vec3 centre = units->of_atom[i] < 0 ? (km_vec3){0} : units->centres[units->of_atom[i]];
        km_add_outer(&virial, -1, km_sub(state->atom_positions[i], centre), forces[i]);
    }
    km_add_matrix(sum, km_force_strength(&context), virial);
    return KM_OK;
}

km_status km_find_pressure(km_state *state, const km_pressure_units *units, double temperature, km_vec3 forces[],
                           km_mat3 *pressure, km_error *err)
{
    km_mat3 sum = {0};
    if (isnan(temperature))
        sum = flux_of_momentum(state, units, forces);
    else
        km_add_matrix(&sum, units->count * KM_BOLTZMANN * temperature, km_mat3_identity());

    km_state_place(state, KM_STAGE_POSITION);
    km_pressure_units_locate(units, state);
    for (int f = 0; f < state->system->n_forces; f++)
        KM_TRY(add_molecular_virial(state, f, units, forces, &sum, err));

    /* What is not symmetric is the torque on the units, whose mean is zero. */
    const double to_bar = 1 / (km_box_volume(&state->box) * KM_BAR);
    *pressure = (km_mat3){0};
    km_add_matrix(pressure, to_bar / 2, sum);
    km_add_matrix(pressure, to_bar / 2, km_mat3_transpose(sum));
    return KM_OK;
}

km_status km_state_pressure(km_state *state, km_mat3 *pressure, km_error *err)
{
    KM_TRY(km_check_pressure_is_defined(state->system, err));
    km_arena scratch = {0};
    km_pressure_units units;
    km_pressure_units_find(&units, state->system, &scratch);
    km_vec3 *forces = KM_NEW(&scratch, km_vec3, state->system->n_atoms);
    const km_status status = scratch.failed ? km_no_memory(err, "the pressure")
                                            : km_find_pressure(state, &units, NAN, forces, pressure, err);
    km_arena_free(&scratch);
    return status;
}
