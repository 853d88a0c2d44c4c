/* The passes over atoms that each evaluation makes. They go by runs, and leave out the fixed atoms where they can. */
#include "base/cpu/parallel.h"
#include "system/state/state.h"

#include <string.h>

static size_t bytes_of(km_atom_run run) { return (size_t)(run.end - run.begin) * sizeof(km_vec3); }

void km_place_atoms(km_state *state)
{
    const km_system *system = state->system;
    if (km_has_only_particles(system))
        return;
    const km_vec3 *particles = KM_PARTICLES_OF_Q(&system->tree, state->kin.q), *restrict stations = state->stations;
    km_vec3 *restrict positions = state->atom_positions;
    const int n_runs = state->placed_epoch == state->epoch ? system->n_moving_runs : system->n_runs;
    state->placed_epoch = state->epoch;
    for (int r = 0; r < n_runs; r++) {
        const km_atom_run run = system->runs[r];
        if (run.carrier == KM_GROUND)
            continue;
        if (km_is_particle(run.carrier)) {
            memcpy(positions + run.begin, particles + ~run.carrier, bytes_of(run));
            continue;
        }
        const km_pose X_GB = state->kin.X_GB[run.carrier];
        for (int i = run.begin; i < run.end; i++)
            positions[i] = km_pose_apply(X_GB, stations[i]);
    }
    km_state_place_sites(state);
}

void km_clear_atom_forces(const km_state *state, km_load *load)
{
    const km_system *system = state->system;
    if (state->has_fixed_forces) {
        km_copy_in_parallel(state->threads, load->atom, NULL, (size_t)system->n_atoms * sizeof *load->atom);
        return;
    }
    for (int r = 0; r < system->n_moving_runs; r++)
        memset(load->atom + system->runs[r].begin, 0, bytes_of(system->runs[r]));
}

void km_pass_atom_forces_to_carriers(const km_state *state, km_load *load)
{
    const km_system *system = state->system;
    if (km_has_only_particles(system))
        return;
    km_state_pass_on_site_forces(state, load);
    km_vec3 *particles = KM_PARTICLES_OF_U(&system->tree, load->mobility);
    for (int r = 0, n_runs = km_count_loaded_runs(state); r < n_runs; r++) {
        const km_atom_run run = system->runs[r];
        if (run.carrier == KM_GROUND)
            continue;
        if (km_is_particle(run.carrier)) {
            memcpy(particles + ~run.carrier, load->atom + run.begin, bytes_of(run));
            continue;
        }
        const km_vec3 origin = state->kin.X_GB[run.carrier].p;
        km_spatial wrench = load->body[run.carrier];
        for (int i = run.begin; i < run.end; i++)
            wrench = km_spatial_add(wrench, km_force_at(km_sub(state->atom_positions[i], origin), load->atom[i]));
        load->body[run.carrier] = wrench;
    }
}
