/* The named parameters that a system's forces declare. */
#include "system/system.h"

#include <string.h>

km_status km_declare_parameter(km_system *system, km_parameter_entry entry, km_error *err)
{
    if (!KM_RESERVE(&system->arena, system->parameters, system->n_parameters + 1))
        return km_no_memory(err, "the forces");
    system->parameters[system->n_parameters++] = entry;
    return KM_OK;
}

km_status km_add_parameters(km_system *system, const char *kind, int count, const km_parameter own[], km_error *err)
{
    km_force *force = &system->forces[system->n_forces - 1];
    force->kind = kind;
    force->first_parameter = system->n_parameters;
    for (; force->n_parameters < count; force->n_parameters++) {
        const km_parameter *next = &own[force->n_parameters];
        KM_TRY(km_declare_parameter(
            system, (km_parameter_entry){*next, next->name, KM_IN_OVERRIDES, system->n_overrides++}, err));
    }
    return KM_OK;
}

/* False if one of the names is taken, as when another owner is called "OWNER-2". */
static bool name_entries(km_system *system, int first, int count, const char *owner, int number)
{
    for (km_parameter_entry *entry = &system->parameters[first]; entry < &system->parameters[first + count]; entry++) {
        entry->about.name = km_qualified_name(&system->arena, owner, number, entry->own_name);
        if (km_find_name(&system->parameter_of_name, entry->about.name) >= 0)
            return false;
    }
    for (int p = first; p < first + count && !system->arena.failed; p++) {
        const char *name = system->parameters[p].about.name;
        km_map_put(&system->parameter_of_name, &system->arena, name, strlen(name), p);
    }
    return true;
}

km_status km_name_parameters(km_system *system, km_map *uses, km_error *err)
{
    system->parameter_of_name = (km_map){0};
    for (int p = 0; p < system->n_parameters; p++)
        if (system->parameters[p].storage == KM_IN_STRENGTHS)
            name_entries(system, p, 1, km_system_force_group(system, system->parameters[p].place), 1);
    for (int f = 0; f < system->n_forces; f++) {
        const km_force *force = &system->forces[f];
        if (force->n_parameters == 0)
            continue;
        const char *owner = force->group >= 0 ? km_system_force_group(system, force->group) : force->kind;
        int number = force->readout ? force->number : km_count_use(uses, &system->arena, owner);
        while (!system->arena.failed &&
               !name_entries(system, force->first_parameter, force->n_parameters, owner, number))
            number = km_count_use(uses, &system->arena, owner);
    }
    return system->arena.failed ? km_no_memory(err, "the forces") : KM_OK;
}

int km_system_parameter_count(const km_system *system) { return system->finished ? system->n_parameters : 0; }

const km_parameter *km_system_parameter(const km_system *system, int index)
{
    return index >= 0 && index < km_system_parameter_count(system) ? &system->parameters[index].about : NULL;
}

int km_system_find_parameter(const km_system *system, const char *name)
{
    return km_find_name(&system->parameter_of_name, name);
}
