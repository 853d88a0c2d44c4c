/* The virtual sites of a state: their positions, their motion, and the way of their forces to their parents. */
#include "molecule/virtual_sites.h"

#include "system/state/state.h"

typedef struct site_pass {
    const km_system *system;
    km_vec3 *positions, *forces;
} site_pass;

static void pass_over_part(void *context, int k)
{
    const site_pass *pass = context;
    const km_virtual_sites *all = &pass->system->molecules->parameters.virtual_sites;
    if (pass->forces)
        km_pass_on_site_forces(all, pass->system->site_parts[k], pass->positions, pass->forces);
    else
        km_place_virtual_sites(all, pass->system->site_parts[k], pass->positions);
}

static void pass_over_sites(const km_state *state, site_pass pass)
{
    const int n_parts = state->system->n_site_parts;
    if (n_parts > 0)
        km_run_tasks(km_threads_for(state->threads, (size_t)n_parts, 1), n_parts, pass_over_part, &pass);
}

void km_state_place_sites(km_state *state)
{
    pass_over_sites(state, (site_pass){state->system, state->atom_positions, NULL});
}

void km_state_pass_on_site_forces(const km_state *state, km_load *load)
{
    pass_over_sites(state, (site_pass){state->system, state->atom_positions, load->atom});
}

static const km_virtual_site *site_of(const km_system *system, int atom)
{
    return &system->molecules->parameters.virtual_sites.sites[system->site_of_atom[atom]];
}

static km_site_sums sum_over_parents(const km_state *state, int atom, km_vec3 (*value_of)(const km_state *, int))
{
    const km_virtual_site *site = site_of(state->system, atom);
    const km_site_parent *parents = state->system->molecules->parameters.virtual_sites.parents + site->first_parent;
    km_site_sums sums = {0};
    for (int k = 0; k < site->n_parents; k++)
        km_add_to_site_sums(&sums, &parents[k], value_of(state, parents[k].atom));
    return sums;
}

static km_vec3 position_of(const km_state *state, int atom) { return state->atom_positions[atom]; }
static km_vec3 velocity_of(const km_state *state, int atom) { return km_velocity_of(state, km_point_at_atom(atom)); }

km_vec3 km_velocity_of_site(const km_state *state, int atom)
{
    return km_site_velocity(site_of(state->system, atom), sum_over_parents(state, atom, position_of),
                            sum_over_parents(state, atom, velocity_of));
}

km_vec3 km_acceleration_of_site(const km_state *state, int atom)
{
    return km_site_acceleration(site_of(state->system, atom), sum_over_parents(state, atom, position_of),
                                sum_over_parents(state, atom, velocity_of),
                                sum_over_parents(state, atom, km_acceleration_of_atom));
}
