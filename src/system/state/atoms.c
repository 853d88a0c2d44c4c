/* The passes over atoms that each evaluation makes. They go by runs, and leave out the fixed atoms where they can. */
#include "base/cpu/parallel.h"
#include "system/state/state.h"

#include <string.h>

static size_t bytes_of(km_atom_run run) { return (size_t)(run.end - run.begin) * sizeof(km_vec3); }

typedef struct pass {
    const km_state *state;
    km_load *load;
    int n_runs, n_parts;
} pass;

/* The first run from this one on that does not continue a body. */
static int start_of_carrier(const pass *p, int r)
{
    const km_atom_run *runs = p->state->system->runs;
    while (r > 0 && r < p->n_runs && runs[r].carrier > KM_GROUND && runs[r].carrier == runs[r - 1].carrier)
        r++;
    return r;
}

static km_span runs_of_part(const pass *p, int k)
{
    const km_span even = km_part_of(p->n_runs, k, p->n_parts);
    return (km_span){start_of_carrier(p, even.begin), start_of_carrier(p, even.end)};
}

static void share_runs(const km_state *state, km_load *load, int n_runs, void (*task)(void *context, int k))
{
    enum { RUNS_PER_THREAD = 500 };
    const int work = n_runs + state->system->cut.n_free / 2;
    pass p = {state, load, n_runs, km_threads_for(state->threads, (size_t)work, RUNS_PER_THREAD)};
    if (p.n_parts > 1)
        km_run_tasks(state->threads, p.n_parts, task, &p);
    else
        task(&p, 0);
}

static void place_part(void *context, int k)
{
    const km_state *state = ((const pass *)context)->state;
    const km_system *system = state->system;
    const km_vec3 *particles = KM_PARTICLES_OF_Q(&system->tree, state->kin.q), *restrict stations = state->stations;
    km_vec3 *restrict positions = state->atom_positions;
    const km_span part = runs_of_part(context, k);
    for (int r = part.begin; r < part.end; r++) {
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
}

void km_place_atoms(km_state *state)
{
    const km_system *system = state->system;
    if (km_has_only_particles(system))
        return;
    share_runs(state, NULL, state->placed_epoch == state->epoch ? system->n_moving_runs : system->n_runs, place_part);
    state->placed_epoch = state->epoch;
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

static void gather_part(void *context, int k)
{
    const pass *p = context;
    const km_state *state = p->state;
    const km_system *system = state->system;
    km_load *load = p->load;
    const km_span part = runs_of_part(p, k);
    km_vec3 *particles = KM_PARTICLES_OF_U(&system->tree, load->mobility);
    for (int r = part.begin; r < part.end; r++) {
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

void km_pass_atom_forces_to_carriers(const km_state *state, km_load *load)
{
    if (km_has_only_particles(state->system))
        return;
    km_state_pass_on_site_forces(state, load);
    share_runs(state, load, km_count_loaded_runs(state), gather_part);
}
