/* How forces join a system, and the groups that their names make. */
#include "system/system.h"

#include <float.h>
#include <string.h>

km_force_def km_force_def_default(void) { return (km_force_def){0}; }

static bool names_its_terms(const km_force_def *def)
{
    for (int t = 0; t < def->n_terms; t++)
        if (!def->terms || !def->terms[t])
            return false;
    return def->n_terms >= 0;
}

static km_status enter_force(km_system *system, const km_force_def *def, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    if (!def->apply || !names_its_terms(def))
        return km_fail(err, KM_ERR_INPUT, "a force needs an `apply` function, and a name for each energy term");
    km_force force = {.def = *def,
                      .term = KM_NEW(&system->arena, int, def->n_terms),
                      .first_memory = system->memory_size,
                      .group = system->open_group,
                      .next = -1};
    if (!force.term || !KM_RESERVE(&system->arena, system->forces, system->n_forces + 1) ||
        !KM_RESERVE(&system->arena, system->terms, system->n_terms + def->n_terms))
        return km_no_memory(err, "the forces");
    for (int t = 0; t < def->n_terms; t++) {
        while (force.term[t] < system->n_terms && strcmp(system->terms[force.term[t]], def->terms[t]) != 0)
            force.term[t]++;
        if (force.term[t] == system->n_terms)
            system->terms[system->n_terms++] = def->terms[t];
    }
    if (force.group >= 0) {
        km_force_group *group = &system->force_groups[force.group];
        *(group->last < 0 ? &group->first : &system->forces[group->last].next) = system->n_forces;
        group->last = system->n_forces;
    }
    force.def.memory_size = def->memory_size > 0 ? def->memory_size : 0;
    system->forces[system->n_forces++] = force;
    system->memory_size += (size_t)force.def.memory_size;
    system->uses_velocity |= def->uses_velocity;
    return KM_OK;
}

km_status km_system_add_force(km_system *system, const km_force_def *def, km_error *err)
{
    const km_status status = enter_force(system, def, err);
    if (status != KM_OK && def->destroy)
        def->destroy(def->data);
    return status;
}

km_status km_system_name_forces(km_system *system, const char *name, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    if (name && !*name)
        return km_fail(err, KM_ERR_INPUT, "the name of a group of forces is empty");
    const int known = km_system_find_force_group(system, name);
    if (!name || known >= 0) {
        system->open_group = known;
        return KM_OK;
    }
    const int group = system->n_force_groups;
    const char *copy = km_arena_string(&system->arena, name);
    if (!copy || !KM_RESERVE(&system->arena, system->force_groups, group + 1) ||
        !km_map_put(&system->group_of_name, &system->arena, name, strlen(name), group))
        return km_no_memory(err, "the names of forces");
    KM_TRY(km_declare_parameter(system, (km_parameter_entry){{NULL, 1, 0, DBL_MAX}, "strength", KM_IN_STRENGTHS, group},
                                err));
    system->force_groups[system->n_force_groups++] = (km_force_group){.name = copy, .first = -1, .last = -1};
    system->open_group = group;
    return KM_OK;
}

int km_system_find_force_group(const km_system *system, const char *name)
{
    return km_find_name(&system->group_of_name, name);
}

const char *km_system_force_group(const km_system *system, int group)
{
    return group >= 0 && group < system->n_force_groups ? system->force_groups[group].name : NULL;
}

km_status km_list_atoms(km_system *system, const char *selection, km_arena *arena, km_atom_set *out, km_error *err)
{
    *out = (km_atom_set){0};
    if (!system->molecules)
        return km_fail(err, KM_ERR_INPUT, "this acts on a selection of atoms, and there are no molecules");
    system->atom_index.structure = &system->molecules->structure;
    return km_look_up_atoms(&system->atom_index, selection, arena, out, err);
}

km_status km_select_atom_set(km_system *system, const char *selection, km_arena *arena, km_atom_set *out, km_error *err)
{
    KM_TRY(km_list_atoms(system, selection, arena, out, err));
    if (out->count == 0)
        return km_fail(err, KM_ERR_INPUT, "'%.200s' selects no atoms", selection ? selection : "the default");
    return KM_OK;
}
