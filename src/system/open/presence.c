/* Which candidates a state has. */
#include "system/open/pools.h"

#include <string.h>

const bool *km_state_presence(const km_state *state) { return state->system->pools ? state->present : NULL; }

int km_count_present(const km_state *state, int species)
{
    const km_species_info *info = &state->system->molecules->species[species].info;
    int count = 0;
    for (int c = 0; c < info->candidates; c++)
        count += state->present[info->first_atom[c]];
    return count;
}

int km_count_absent_molecules(const km_state *state)
{
    const km_molecules *molecules = state->system->molecules;
    int count = 0;
    for (int s = 0; state->system->pools && s < molecules->n_species; s++)
        count += molecules->species[s].info.candidates - km_count_present(state, s);
    return count;
}

int km_state_absent_freedoms(const km_state *state)
{
    const km_pools *pools = state->system->pools;
    int count = 0;
    for (int s = 0; pools && s < pools->molecules->n_species; s++) {
        const km_species_info *info = &pools->molecules->species[s].info;
        for (const int *first = info->first_atom; first < info->first_atom + info->candidates; first++)
            count += state->present[*first] ? 0 : pools->dof[pools->molecules->structure.molecule[*first]];
    }
    return count;
}

void km_copy_speeds(const km_system *system, const km_species_info *species, int candidate, const double from[],
                    double to[])
{
    int atom = species->first_atom[candidate];
    const int n_real = km_count_real_atoms(&system->molecules->structure, atom, species->atoms);
    while (km_is_virtual(system, atom))
        atom++;
    const km_carrier carrier = system->carrier_of_atom[atom];
    const bool is_body = !km_is_particle(carrier); /* or else consecutive particles, like their atoms */
    const int first = is_body ? system->tree.joints[carrier].first_u : system->tree.particle_u + 3 * ~carrier;
    const int count = is_body ? system->tree.joints[carrier].nu : 3 * n_real;
    for (int j = first; j < first + count; j++)
        to[j] = from ? from[j] : 0;
}

void km_stop_absent(km_state *state)
{
    const km_pools *pools = state->system->pools;
    if (!pools || pools->flexible_atom >= 0) /* such a system has no dynamics */
        return;
    for (int s = 0; s < pools->molecules->n_species; s++) {
        const km_species_info *info = &pools->molecules->species[s].info;
        for (int c = 0; c < info->candidates; c++)
            if (!state->present[info->first_atom[c]])
                km_copy_speeds(state->system, info, c, NULL, state->kin.u);
    }
    km_state_velocities_changed(state);
}

void km_mark_present(km_state *state, const km_species_info *species, int candidate, bool present)
{
    for (int k = 0; k < species->atoms; k++)
        state->present[species->first_atom[candidate] + k] = present;
}

void km_presence_changed(km_state *state)
{
    const km_force *field = &state->system->forces[state->system->pools->force];
    memset(state->memory + field->first_memory, 0, (size_t)field->def.memory_size * sizeof *state->memory);
    km_stop_absent(state);
    km_state_replaced(state);
}

km_status km_state_set_present(km_state *state, int species, int candidate, bool present, km_error *err)
{
    if (!state->system->pools)
        return km_fail(err, KM_ERR_INPUT, "the system has no species, so all its atoms are present");
    km_species_info info;
    KM_TRY(km_molecules_species(state->system->molecules, species, &info, err));
    if (candidate < 0 || candidate >= info.candidates)
        return km_fail(err, KM_ERR_INPUT, "there is no candidate %d; %s has %d", candidate, info.name, info.candidates);
    km_mark_present(state, &info, candidate, present);
    km_presence_changed(state);
    return KM_OK;
}
