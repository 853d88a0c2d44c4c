/* The quantities that a system's forces report, and their names. */
#include "base/text/text.h"
#include "system/system.h"

#include <stdio.h>
#include <string.h>

km_status km_system_add_quantities(km_system *system, const km_quantities_def *def, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    km_readouts *all = &system->readouts;
    const int force = system->n_forces - 1;
    if (force < 0 || system->forces[force].readout)
        return km_fail(err, KM_ERR_INPUT, "quantities belong to the force that was added last; add one first");
    if (!def->owner || !def->measure || def->n_quantities < 1 || !def->quantities || def->tally_size < 0)
        return km_fail(err, KM_ERR_INPUT, "quantities need an owner, their names and a `measure` function");
    for (int k = 0; k < def->n_quantities; k++)
        if (!def->quantities[k].name || (unsigned)def->quantities[k].dimension > KM_DIMENSION_ANGLE)
            return km_fail(err, KM_ERR_INPUT, "quantity %d of %s lacks a name or a dimension", k, def->owner);

    km_readout *readout = KM_NEW(&system->arena, km_readout, 1);
    km_quantity *quantities = KM_NEW(&system->arena, km_quantity, def->n_quantities);
    const char *owner = km_arena_string(&system->arena, def->owner);
    for (int k = 0; quantities && k < def->n_quantities; k++)
        quantities[k] =
            (km_quantity){km_arena_string(&system->arena, def->quantities[k].name), def->quantities[k].dimension};
    if (system->arena.failed)
        return km_no_memory(err, "the forces");
    *readout = (km_readout){*def, all->n_quantities, all->tally_size};
    readout->def.owner = owner;
    readout->def.quantities = quantities;
    system->forces[force].readout = readout;
    all->n_quantities += def->n_quantities;
    all->tally_size += def->tally_size;
    return KM_OK;
}

int km_find_name(const km_map *map, const char *name)
{
    const int *found = name ? km_map_find(map, name, strlen(name)) : NULL;
    return found ? *found : -1;
}

int km_count_use(km_map *uses, km_arena *arena, const char *owner)
{
    const int earlier = km_find_name(uses, owner), number = earlier < 0 ? 1 : earlier + 1;
    km_map_put(uses, arena, owner, strlen(owner), number);
    return number;
}

char *km_qualified_name(km_arena *arena, const char *owner, int number, const char *own)
{
    const size_t size = strlen(owner) + strlen(own) + 16;
    char *name = KM_NEW(arena, char, size);
    if (name && number > 1)
        snprintf(name, size, "%s-%d.%s", owner, number, own);
    else if (name)
        snprintf(name, size, "%s.%s", owner, own);
    return name;
}

static km_status name_readout(km_system *system, km_force *force, km_map *uses, km_error *err)
{
    km_readouts *all = &system->readouts;
    const km_readout *readout = force->readout;
    const char *owner = force->group >= 0 ? km_system_force_group(system, force->group) : readout->def.owner;
    KM_TRY(km_check_plain_name(owner, "a force that reports quantities", err));
    force->number = km_count_use(uses, &system->arena, owner);
    for (int k = 0; k < readout->def.n_quantities; k++) {
        const km_quantity *own = &readout->def.quantities[k];
        const char *name = km_qualified_name(&system->arena, owner, force->number, own->name);
        if (!name)
            return km_no_memory(err, "the forces");
        if (km_system_find_quantity(system, name) >= 0)
            return km_fail(err, KM_ERR_INPUT, "two forces report %s; give one of them another name", name);
        all->quantities[readout->first_quantity + k] = (km_quantity){name, own->dimension};
        km_map_put(&all->index_of_name, &system->arena, name, strlen(name), readout->first_quantity + k);
    }
    return system->arena.failed ? km_no_memory(err, "the forces") : KM_OK;
}

km_status km_name_quantities(km_system *system, km_map *uses, km_error *err)
{
    system->readouts.index_of_name = (km_map){0};
    system->readouts.quantities = KM_NEW(&system->arena, km_quantity, system->readouts.n_quantities);
    if (!system->readouts.quantities)
        return km_no_memory(err, "the forces");
    for (int f = 0; f < system->n_forces; f++)
        if (system->forces[f].readout)
            KM_TRY(name_readout(system, &system->forces[f], uses, err));
    return KM_OK;
}

int km_system_quantity_count(const km_system *system) { return system->readouts.n_quantities; }

const km_quantity *km_system_quantity(const km_system *system, int index)
{
    const bool exists = system->finished && index >= 0 && index < system->readouts.n_quantities;
    return exists ? &system->readouts.quantities[index] : NULL;
}

int km_system_find_quantity(const km_system *system, const char *name)
{
    return km_find_name(&system->readouts.index_of_name, name);
}
