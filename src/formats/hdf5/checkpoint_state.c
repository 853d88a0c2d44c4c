/* A state in a checkpoint. It is there twice: as its own variables, which continue a run bit for bit but mean nothing
 * on another tree, and in a portable form that no change in how molecules are cut into bodies can spoil. */
#include "base/map.h"
#include "base/math/box.h"
#include "formats/hdf5/checkpoint.h"
#include "studies/dynamics/dynamics.h"
#include "system/state/state.h"

#include <kinemol/forcefield.h>

#include <string.h>

typedef struct portable {
    uint64_t layout;
    int counts[3]; /* atoms, and the named bodies' q and u */
    int threads;
    km_vec3 *positions, *velocities;
    km_variables header, variables;
} portable;

static uint64_t mix(uint64_t hash, double value)
{
    uint64_t word;
    memcpy(&word, &value, sizeof word);
    return km_hash_word(hash + 1) ^ word;
}

/* A fingerprint of all that gives q, u and the shapes their meaning. Raise the first number if that meaning changes. */
static uint64_t layout_of(const km_system *system)
{
    const km_tree *tree = &system->tree;
    uint64_t hash = mix(1, system->cut.added_inertia);
    for (int k = 1; k < tree->n_bodies; k++)
        hash = mix(mix(hash, tree->joints[k].parent), tree->joints[k].kind);
    for (int k = 1; k < system->n_named; k++)
        hash = mix(hash, system->named[k].shape.mass);
    for (int l = 0; l < tree->n_constraints; l++)
        hash = mix(mix(mix(hash, tree->constraints[l].type), tree->constraints[l].end[0]), tree->constraints[l].end[1]);
    for (int i = 0; i < system->n_atoms; i++)
        hash = mix(mix(hash, system->carrier_of_atom[i]), system->cut.mass[i]);
    return hash;
}

static km_status list_portable(portable *form, km_state *state, km_arena *arena, km_error *err)
{
    const km_system *system = state->system;
    *form = (portable){.layout = layout_of(system),
                       .counts = {system->n_atoms},
                       .threads = state->threads,
                       .positions = KM_NEW(arena, km_vec3, system->n_atoms),
                       .velocities = KM_NEW(arena, km_vec3, system->n_atoms),
                       .header.arena = arena,
                       .variables.arena = arena};
    for (int k = 1; k < system->n_named; k++) {
        form->counts[1] += km_mobilizer_q_count(system->named[k].kind);
        form->counts[2] += km_mobilizer_u_count(system->named[k].kind);
    }
    KM_LIST_NUMBER(&form->header, "layout", form->layout);
    KM_LIST_NUMBERS(&form->header, "counts", form->counts, 3);
    KM_LIST_NUMBER(&form->header, "threads", form->threads);

    km_variables *list = &form->variables;
    KM_LIST_NUMBER(list, "time", state->time);
    KM_LIST_NUMBER(list, "seed", state->seed);
    KM_LIST_NUMBER(list, "draws", state->draws);
    KM_LIST_STRUCTS(list, "box", &state->box, 1);
    KM_LIST_NUMBERS(list, "present", state->present, system->pools ? system->n_atoms : 0);
    KM_LIST_NUMBERS(list, "tallies", state->tallies, system->readouts.tally_size);
    km_list_parameters(list, state);
    KM_LIST_NUMBERS(list, "body_q", state->kin.q, form->counts[1]);
    KM_LIST_NUMBERS(list, "body_u", state->kin.u, form->counts[2]);
    KM_LIST_STRUCTS(list, "positions", form->positions, system->n_atoms);
    KM_LIST_STRUCTS(list, "velocities", form->velocities, system->n_atoms);
    return arena->failed ? km_no_memory(err, "a checkpoint") : KM_OK;
}

km_status km_checkpoint_put_state(km_checkpoint *to, int replica, km_state *state, const km_dynamics *dynamics,
                                  km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    portable form;
    KM_TRY(list_portable(&form, state, &scratch, err));
    km_state_place(state, KM_STAGE_VELOCITY);
    KM_TRY(km_state_atom_positions(state, form.positions, err));
    KM_TRY(km_state_atom_velocities(state, form.velocities, err));
    km_checkpoint_put(to, replica, "header", &form.header);
    km_checkpoint_put(to, replica, "portable", &form.variables);
    km_checkpoint_put(to, replica, "state", &state->variables);
    if (dynamics)
        km_checkpoint_put(to, replica, "dynamics", km_dynamics_variables(dynamics));
    return KM_OK;
}

static km_status get_variables(km_checkpoint *from, int replica, const char *part, const km_variables *list,
                               km_state *state, bool *whole, km_error *err)
{
    const km_mat3 box = state->box;
    KM_TRY(km_checkpoint_get(from, replica, part, list, whole, err));
    const km_status status = state->system->periodic ? km_box_check(&state->box, err) : KM_OK;
    if (status != KM_OK) {
        state->box = box;
        km_error_prefix(err, "%s is damaged: ", from->h5.path);
    }
    km_state_replaced(state);
    return status;
}

static km_status get_portable(km_checkpoint *from, int replica, km_state *state, const portable *form, km_error *err)
{
    KM_TRY(get_variables(from, replica, "portable", &form->variables, state, NULL, err));
    if (!state->system->molecules)
        return KM_OK;
    KM_TRY(km_state_set_atom_positions(state, form->positions, err));
    return km_state_set_atom_velocities(state, form->velocities, err);
}

/* *doubt is why the path may differ from an unbroken run's, or NULL. */
static km_status get_state(km_checkpoint *from, int replica, km_state *state, const char **doubt, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    portable form;
    KM_TRY(list_portable(&form, state, &scratch, err));
    const portable own = form;
    KM_TRY(km_checkpoint_get(from, replica, "header", &form.header, NULL, err));
    if (memcmp(form.counts, own.counts, sizeof own.counts) != 0)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is of another system: it has %d atoms and %d coordinates of named bodies, not %d and %d",
                       from->h5.path, form.counts[0], form.counts[1], own.counts[0], own.counts[1]);
    if (form.layout != own.layout) {
        *doubt = "has another tree of bodies or other masses, so the atoms' positions and velocities were taken";
        return get_portable(from, replica, state, &form, err);
    }
    bool whole = true;
    KM_TRY(get_variables(from, replica, "state", &state->variables, state, &whole, err));
    if (!whole)
        *doubt = "lacks something that this release remembers between steps, which starts afresh";
    else if (form.threads != own.threads)
        *doubt = "was written with another number of threads";
    return KM_OK;
}

km_status km_checkpoint_get_state(km_checkpoint *from, int replica, km_state *state, km_dynamics *dynamics,
                                  const km_notes *notes, km_error *err)
{
    const char *doubt = NULL, *release, *kernel;
    KM_TRY(get_state(from, replica, state, &doubt, err));
    if (dynamics)
        KM_TRY(km_checkpoint_get(from, replica, "dynamics", km_dynamics_variables(dynamics), NULL, err));
    KM_TRY(km_checkpoint_get_text(from, "release", &release, err));
    KM_TRY(km_checkpoint_get_text(from, "kernel", &kernel, err));
    if (!doubt && release && strcmp(release, km_version()) != 0)
        doubt = "was written by another release";
    if (!doubt && kernel && strcmp(kernel, km_kernel_name()) != 0)
        doubt = "was written with other kernels";
    if (doubt)
        km_note(notes, KM_NOTE_WARNING, "%s %s; the run goes on, but may not repeat an unbroken one bit for bit",
                from->h5.path, doubt);
    return KM_OK;
}

km_status km_checkpoint_save(const char *path, km_state *state, const km_dynamics *dynamics, km_error *err)
{
    km_checkpoint to;
    km_status status = km_checkpoint_begin(&to, path, true, err);
    if (status == KM_OK)
        status = km_checkpoint_put_state(&to, 0, state, dynamics, err);
    return km_checkpoint_commit(path, km_checkpoint_close(&to, status, err), err);
}

km_status km_checkpoint_load(const char *path, int replica, km_state *state, km_dynamics *dynamics,
                             const km_notes *notes, km_error *err)
{
    if (replica < 0)
        return km_fail(err, KM_ERR_INPUT, "replica is %d; they are counted from 0", replica);
    km_checkpoint from;
    km_status status = km_checkpoint_open(&from, path, err);
    if (status == KM_OK)
        status = km_checkpoint_get_state(&from, replica, state, dynamics, notes, err);
    return km_checkpoint_close(&from, status, err);
}
