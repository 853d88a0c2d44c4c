#include "system/restraints/well.h"

km_status km_check_well(km_well well, km_error *err)
{
    KM_TRY(km_check_not_negative(well.stiffness, "stiffness", err));
    if (!(well.max_force > 0) || !isfinite(well.stiffness / well.max_force))
        return km_fail(err, KM_ERR_INPUT, "max_force is %g; give a positive one", well.max_force);
    return KM_OK;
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
