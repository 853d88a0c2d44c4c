#include "system/mobility/site_owners.h"

#include <string.h>

/* A lone atom that is free to move has no axes, and stays a group of one. */
static int owner_of_parents(const km_cut *cut, const km_site_parent parents[], int count)
{
    const int g = cut->owner[parents[0].atom];
    for (int k = 1; k < count; k++)
        if (cut->owner[parents[k].atom] != g)
            return -1;
    return g >= 0 && cut->first_member[g + 1] - cut->first_member[g] > 1 ? g : -1;
}

bool km_enrol_virtual_sites(km_cut *cut, const km_molecules *molecules)
{
    const km_virtual_sites *all = &molecules->parameters.virtual_sites;
    if (all->count == 0 || cut->n_groups == 0)
        return true;
    int *first = KM_NEW(&cut->arena, int, cut->n_groups + 2); /* one place ahead, until it has been filled */
    int *members = KM_NEW(&cut->arena, int, cut->first_member[cut->n_groups] + all->count);
    if (cut->arena.failed)
        return false;
    for (const km_virtual_site *site = all->sites; site < all->sites + all->count; site++) {
        cut->owner[site->atom] = owner_of_parents(cut, all->parents + site->first_parent, site->n_parents);
        cut->memberships[site->atom] = cut->owner[site->atom] >= 0;
        first[cut->owner[site->atom] + 2] += cut->memberships[site->atom];
    }
    for (int g = 0; g < cut->n_groups; g++) {
        const int count = cut->first_member[g + 1] - cut->first_member[g];
        memcpy(members + first[g + 1], cut->members + cut->first_member[g], (size_t)count * sizeof *members);
        first[g + 1] += count;
        first[g + 2] += first[g + 1];
    }
    for (const km_virtual_site *site = all->sites; site < all->sites + all->count; site++)
        if (cut->owner[site->atom] >= 0)
            members[first[cut->owner[site->atom] + 1]++] = site->atom;
    cut->first_member = first;
    cut->members = members;
    return true;
}
