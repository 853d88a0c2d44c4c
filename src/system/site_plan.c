/* What a system adds to its molecules' virtual sites: their carriers, and their division among threads. */
#include "system/system.h"

enum { SITES_PER_PART = 2048 };

km_status km_system_check_material_point(const km_system *system, km_point point, km_error *err)
{
    KM_TRY(km_system_check_point(system, point, err));
    if (point.is_atom && km_is_virtual(system, point.index))
        return km_fail(err, KM_ERR_INPUT, "%s is a virtual site, which nothing can hold; choose one of its parents",
                       km_atom_label(&system->molecules->structure, point.index).text);
    return KM_OK;
}

/* Widens a span of atoms to the site and its parents. */
static km_span including(km_span atoms, const km_virtual_sites *all, const km_virtual_site *site)
{
    for (int k = -1; k < site->n_parents; k++) {
        const int atom = k < 0 ? site->atom : all->parents[site->first_parent + k].atom;
        atoms = (km_span){atom < atoms.begin ? atom : atoms.begin, atom < atoms.end ? atoms.end : atom + 1};
    }
    return atoms;
}

/* A part ends only where no later site shares an atom with an earlier one. */
static void divide_sites(km_system *system, const km_virtual_sites *all, int lowest_from[])
{
    km_span later = {system->n_atoms, 0}, earlier = later;
    for (int k = all->count - 1; k >= 0; k--) {
        later = including(later, all, &all->sites[k]);
        lowest_from[k] = later.begin;
    }
    system->n_site_parts = 0;
    for (int k = 0, begin = 0; k < all->count; k++) {
        earlier = including(earlier, all, &all->sites[k]);
        if (k + 1 == all->count || (k + 1 - begin >= SITES_PER_PART && lowest_from[k + 1] >= earlier.end)) {
            system->site_parts[system->n_site_parts++] = (km_span){begin, k + 1};
            begin = k + 1;
        }
    }
}

bool km_plan_virtual_sites(km_system *system)
{
    if (!system->molecules || system->molecules->parameters.virtual_sites.count == 0)
        return true;
    const km_virtual_sites *all = &system->molecules->parameters.virtual_sites;
    km_arena scratch = {0};
    int *lowest_from = KM_NEW(&scratch, int, all->count);
    system->site_of_atom = KM_NEW(&system->arena, int, system->n_atoms);
    system->site_parts = KM_NEW(&system->arena, km_span, all->count / SITES_PER_PART + 1);
    const bool has_room = !scratch.failed && !system->arena.failed;
    for (int k = 0; has_room && k < all->count; k++) {
        const km_virtual_site *site = &all->sites[k];
        system->site_of_atom[site->atom] = k;
        system->carrier_of_atom[site->atom] = system->carrier_of_atom[all->parents[site->first_parent].atom];
    }
    if (has_room)
        divide_sites(system, all, lowest_from);
    km_arena_free(&scratch);
    return has_room;
}
