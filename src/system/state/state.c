/* A state's life and its variables. */
#include "system/state/state.h"

#include "molecule/species.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static km_load reserve_load(const km_system *system, km_arena *arena)
{
    km_load load = {.body = KM_NEW(arena, km_spatial, system->tree.n_bodies),
                    .mobility = KM_NEW(arena, double, system->tree.nu),
                    .energy = KM_NEW(arena, double, system->n_terms)};
    load.atom = km_has_only_particles(system) && load.mobility ? KM_PARTICLES_OF_U(&system->tree, load.mobility)
                                                               : KM_NEW(arena, km_vec3, system->n_atoms);
    return load;
}

/* All that a step depends on. docs/cluster.md lists these names, as part of the checkpoint format. */
static void list_variables(km_state *state)
{
    const km_system *system = state->system;
    km_variables *list = &state->variables;
    list->arena = &state->arena;
    KM_LIST_NUMBER(list, "time", state->time);
    KM_LIST_NUMBER(list, "seed", state->seed);
    KM_LIST_NUMBER(list, "draws", state->draws);
    KM_LIST_STRUCTS(list, "resolution", &state->resolution, 1);
    KM_LIST_STRUCTS(list, "box", &state->box, 1);
    KM_LIST_NUMBERS(list, "q", state->kin.q, system->tree.nq);
    KM_LIST_NUMBERS(list, "u", state->kin.u, system->tree.nu);
    KM_LIST_STRUCTS(list, "shapes", state->kin.shapes, system->tree.n_bodies);
    KM_LIST_STRUCTS(list, "link_shapes", state->kin.constraint_shapes, system->tree.n_constraints);
    KM_LIST_STRUCTS(list, "stations", state->stations, system->n_atoms);
    KM_LIST_NUMBER(list, "length", state->kin.length);
    KM_LIST_NUMBERS(list, "present", state->present, system->pools ? system->n_atoms : 0);
    KM_LIST_NUMBERS(list, "tallies", state->tallies, system->readouts.tally_size);
    km_list_parameters(list, state);
    for (int f = 0; f < system->n_forces; f++) {
        const km_force *force = &system->forces[f];
        char name[48];
        snprintf(name, sizeof name, "memory_%d_version_%d", f, force->def.memory_version);
        km_variables_add(list, (km_variable){name, KM_DOUBLE, state->memory + force->first_memory,
                                             (size_t)force->def.memory_size, .expendable = true});
    }
}

static km_status reserve(km_state *state, km_error *err)
{
    const km_system *system = state->system;
    const km_tree *tree = &system->tree;
    km_arena *arena = &state->arena;
    km_kinematics_reserve(&state->kin, tree, arena);
    state->kin.threads = state->threads;
    km_factor_reserve(&state->factor, tree, arena);
    km_problem_reserve(&state->problem, tree, arena);
    state->stations = KM_NEW(arena, km_vec3, system->n_atoms);
    state->atom_positions = km_has_only_particles(system) && state->kin.q ? KM_PARTICLES_OF_Q(tree, state->kin.q)
                                                                          : KM_NEW(arena, km_vec3, system->n_atoms);
    state->of_position = reserve_load(system, arena);
    if (system->uses_velocity)
        state->of_velocity = reserve_load(system, arena);
    if (system->n_force_groups > 0)
        state->of_group = reserve_load(system, arena);
    state->strengths = KM_NEW(arena, km_ramp, system->n_force_groups);
    for (int group = 0; state->strengths && group < system->n_force_groups; group++)
        state->strengths[group] = km_ramp_constant(1);
    state->overrides = KM_NEW(arena, km_override, system->n_overrides);
    state->memory = KM_NEW(arena, double, system->memory_size);
    state->tallies = KM_NEW(arena, double, system->readouts.tally_size);
    state->present = KM_NEW(arena, bool, system->pools ? system->n_atoms : 0);
    if (system->pools && state->present)
        km_initial_presence(system->molecules, state->present);
    state->box = system->box;
    state->workspaces = KM_NEW(arena, void *, system->n_forces);
    state->A = KM_NEW(arena, km_spatial, tree->n_bodies);
    state->reactions = KM_NEW(arena, km_spatial, tree->n_bodies);
    state->u_dot = KM_NEW(arena, double, tree->nu);
    state->multipliers = KM_NEW(arena, double, tree->n_rows);
    if (!arena->failed)
        list_variables(state);
    if (arena->failed)
        return km_no_memory(err, "the state");

    for (int f = 0; f < system->n_forces; f++) {
        const km_force_def *def = &system->forces[f].def;
        if (def->create_workspace)
            KM_TRY(def->create_workspace(def->data, state->threads, &state->workspaces[f], err));
    }
    return KM_OK;
}

km_status km_state_create(const km_system *system, int threads, km_state **out, km_error *err)
{
    *out = NULL;
    if (!system->finished)
        return km_fail(err, KM_ERR_STAGE, "the system is not finished; call km_system_finish first");
    if (threads < 0)
        return km_fail(err, KM_ERR_INPUT, "threads is %d; give a positive count, or 0 for all", threads);
    km_state *state = calloc(1, sizeof *state);
    if (!state)
        return km_no_memory(err, "the state");
    *state = (km_state){.system = system,
                        .threads = threads ? threads : omp_get_max_threads(),
                        .stage = KM_STAGE_MODEL,
                        .slow_weight = 1};

    km_status status = reserve(state, err);
    if (status == KM_OK)
        status = km_state_initialize(state, err);
    if (status == KM_OK)
        *out = state;
    else
        km_state_destroy(state);
    return status;
}

void km_state_destroy(km_state *state)
{
    if (!state)
        return;
    for (int f = 0; state->workspaces && f < state->system->n_forces; f++)
        if (state->workspaces[f] && state->system->forces[f].def.destroy_workspace)
            state->system->forces[f].def.destroy_workspace(state->workspaces[f]);
    km_arena_free(&state->arena);
    free(state);
}

const km_system *km_state_system(const km_state *state) { return state->system; }
km_stage km_state_stage(const km_state *state) { return state->stage; }
double km_state_time(const km_state *state) { return state->time; }
const double *km_state_q(const km_state *state) { return state->kin.q; }
const double *km_state_u(const km_state *state) { return state->kin.u; }

const km_mat3 *km_state_box(const km_state *state) { return state->system->periodic ? &state->box : NULL; }

void km_state_set_time(km_state *state, double time)
{
    state->time = time;
    km_state_drop_to(state, KM_STAGE_INSTANCE);
}

void km_state_set_q(km_state *state, const double q[])
{
    memmove(state->kin.q, q, (size_t)state->kin.tree->nq * sizeof *q);
    km_state_moved(state);
}

void km_state_set_u(km_state *state, const double u[])
{
    memmove(state->kin.u, u, (size_t)state->kin.tree->nu * sizeof *u);
    km_state_velocities_changed(state);
}

void km_state_set_seed(km_state *state, uint64_t seed)
{
    state->seed = seed;
    state->draws = 0;
}

void km_state_clear_memory(km_state *state)
{
    memset(state->memory, 0, state->system->memory_size * sizeof *state->memory);
}

static bool differ_only_in_mobility(const km_system *a, const km_system *b)
{
    bool alike = a->molecules == b->molecules && a->n_named == b->n_named && a->n_constraints == b->n_constraints;
    for (int k = 1; alike && k < a->n_named; k++)
        alike = a->named[k].kind == b->named[k].kind && a->named[k].parent == b->named[k].parent;
    return alike;
}

static km_status copy_across_systems(km_state *to, km_state *from, km_error *err)
{
    const km_system *system = to->system;
    if (!differ_only_in_mobility(system, from->system))
        return km_fail(err, KM_ERR_INPUT,
                       "a state can be copied only between systems with the same named bodies, "
                       "constraints and km_molecules");
    for (int k = 1; k < system->n_named; k++) { /* these come first, so their places are the same in both */
        const km_joint *joint = &system->tree.joints[k];
        memcpy(to->kin.q + joint->first_q, from->kin.q + joint->first_q,
               (size_t)km_mobilizer_q_count(joint->kind) * sizeof *to->kin.q);
        memcpy(to->kin.u + joint->first_u, from->kin.u + joint->first_u, (size_t)joint->nu * sizeof *to->kin.u);
    }
    km_state_moved(to);
    if (!system->molecules)
        return KM_OK;

    if (system->pools)
        memcpy(to->present, from->present, (size_t)system->n_atoms * sizeof *to->present);
    km_vec3 *velocities = malloc(((size_t)system->n_atoms + 1) * sizeof *velocities);
    if (!velocities)
        return km_no_memory(err, "the atoms' velocities");
    km_state_place(from, KM_STAGE_VELOCITY);
    km_state_atom_velocities(from, velocities, NULL);
    km_status status = km_state_set_atom_positions(to, from->atom_positions, err);
    if (status == KM_OK)
        status = km_state_set_atom_velocities(to, velocities, err);
    free(velocities);
    return status;
}

void km_state_copy_conditions(km_state *to, const km_state *from)
{
    if (to->system->readouts.tally_size == from->system->readouts.tally_size)
        memcpy(to->tallies, from->tallies, (size_t)to->system->readouts.tally_size * sizeof *to->tallies);
    to->box = from->box;
    to->seed = from->seed;
    to->draws = from->draws;
    to->resolution = from->resolution;
    km_state_copy_parameters(to, from);
    km_state_set_time(to, from->time);
}

km_status km_state_copy(km_state *to, km_state *from, km_error *err)
{
    if (to == from)
        return KM_OK;
    if (to->system == from->system) {
        km_variables_copy(&to->variables, &from->variables);
        km_state_replaced(to);
        return KM_OK;
    }
    KM_TRY(copy_across_systems(to, from, err));
    km_state_copy_conditions(to, from);
    return KM_OK;
}
