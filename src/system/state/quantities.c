/* The values of the quantities that forces report, and the running sums that they keep along a path. */
#include "system/state/state.h"

const double *km_force_tally(const km_force_context *context)
{
    const km_readout *readout = context->force->readout;
    return readout ? context->state->tallies + readout->first_tally : NULL;
}

km_status km_state_measure(km_state *state, double out[], km_error *err)
{
    const km_system *system = state->system;
    for (int f = 0; f < system->n_forces; f++) {
        const km_force *force = &system->forces[f];
        const km_force_context context = {.state = state, .force = force, .wants_energy = true};
        if (force->readout)
            KM_TRY(force->readout->def.measure(force->def.data, state->workspaces[f], &context,
                                               out + force->readout->first_quantity, err));
    }
    return KM_OK;
}

km_status km_state_quantities(km_state *state, double out[], km_error *err)
{
    KM_TRY(km_state_realize(state, KM_STAGE_DYNAMICS, err));
    return km_state_measure(state, out, err);
}

void km_state_follow(km_state *state)
{
    const km_system *system = state->system;
    if (system->readouts.tally_size == 0)
        return;
    km_state_place(state, KM_STAGE_VELOCITY);
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++)
        if (force->readout && force->readout->def.follow)
            force->readout->def.follow(force->def.data, &(km_force_context){.state = state, .force = force},
                                       state->tallies + force->readout->first_tally);
}
