#include "forces/open/subfield.h"

#include "base/error.h"
#include "base/math/vec3.h"
#include "molecule/species.h"

#include <stdlib.h>
#include <string.h>

struct km_subfield {
    km_arena arena;
    const km_field_recipe *recipe;
    int threads;
    bool is_built;
    bool *present; /* as it was built for */
    int *place;    /* of each atom in the part, or -1 */
    int *atom;     /* at each place */
    int *first_member, *members, *owner;
    km_vec3 *positions, *forces;
    km_molecules part;
    km_field *field; /* NULL if the part is empty */
    km_field_work *work;
};

km_subfield *km_subfield_create(const km_field_recipe *recipe, int threads)
{
    km_subfield *subfield = calloc(1, sizeof *subfield);
    if (!subfield)
        return NULL;
    const int n_atoms = recipe->molecules->structure.n_atoms, n_sets = recipe->rigid.n_sets;
    km_arena *arena = &subfield->arena;
    subfield->recipe = recipe;
    subfield->threads = threads;
    subfield->present = KM_NEW(arena, bool, n_atoms);
    subfield->place = KM_NEW(arena, int, n_atoms);
    subfield->atom = KM_NEW(arena, int, n_atoms);
    subfield->first_member = KM_NEW(arena, int, n_sets + 1);
    subfield->members = KM_NEW(arena, int, n_sets > 0 ? recipe->rigid.first[n_sets] : 0);
    subfield->owner = KM_NEW(arena, int, n_atoms);
    subfield->positions = KM_NEW(arena, km_vec3, n_atoms);
    subfield->forces = KM_NEW(arena, km_vec3, n_atoms);
    if (!arena->failed)
        return subfield;
    km_subfield_destroy(subfield);
    return NULL;
}

static void take_down(km_subfield *subfield)
{
    km_field_work_destroy(subfield->work);
    km_field_destroy(subfield->field);
    km_molecules_part_free(&subfield->part);
    subfield->work = NULL;
    subfield->field = NULL;
    subfield->is_built = false;
}

void km_subfield_destroy(km_subfield *subfield)
{
    if (!subfield)
        return;
    take_down(subfield);
    km_arena_free(&subfield->arena);
    free(subfield);
}

/* The sets keep their numbers, though some become empty. */
static km_rigid_sets restrict_sets(km_subfield *subfield)
{
    const km_rigid_sets *all = &subfield->recipe->rigid;
    for (int set = 0, count = 0; set < all->n_sets; set++) {
        for (int k = all->first[set]; k < all->first[set + 1]; k++)
            if (subfield->place[all->atoms[k]] >= 0)
                subfield->members[count++] = subfield->place[all->atoms[k]];
        subfield->first_member[set + 1] = count;
    }
    for (int p = 0; p < subfield->part.structure.n_atoms; p++)
        subfield->owner[p] = all->owner[subfield->atom[p]];
    return (km_rigid_sets){all->n_sets, subfield->first_member, subfield->members, subfield->owner, all->has_fixed};
}

static km_status build(km_subfield *subfield, km_error *err)
{
    const km_field_recipe *recipe = subfield->recipe;
    if (!km_molecules_part(recipe->molecules, subfield->present, subfield->place, &subfield->part))
        return km_no_memory(err, "the force field");
    for (int i = 0; i < recipe->molecules->structure.n_atoms; i++)
        if (subfield->present[i])
            subfield->atom[subfield->place[i]] = i;
    if (subfield->part.structure.n_atoms == 0)
        return KM_OK;
    const km_rigid_sets rigid = restrict_sets(subfield);
    KM_TRY(km_field_create(&subfield->part, &recipe->def, &rigid, &recipe->box, &subfield->field, err));
    return km_field_work_create(subfield->field, subfield->threads, &subfield->work, err);
}

km_status km_subfield_choose(km_subfield *subfield, const bool present[], km_error *err)
{
    const size_t bytes = (size_t)subfield->recipe->molecules->structure.n_atoms * sizeof *present;
    if (subfield->is_built && memcmp(subfield->present, present, bytes) == 0) {
        if (subfield->work)
            km_field_reshape(subfield->work);
        return KM_OK;
    }
    take_down(subfield);
    memcpy(subfield->present, present, bytes);
    KM_TRY(build(subfield, err));
    subfield->is_built = true;
    return KM_OK;
}

km_status km_subfield_evaluate(km_subfield *subfield, const km_configuration *now, km_vec3 forces[], double energies[],
                               km_error *err)
{
    if (!subfield->field)
        return KM_OK;
    const int count = subfield->part.structure.n_atoms;
    for (int p = 0; p < count; p++) {
        subfield->positions[p] = now->positions[subfield->atom[p]];
        subfield->forces[p] = (km_vec3){0};
    }
    km_configuration part = *now;
    part.positions = subfield->positions;
    KM_TRY(km_field_evaluate(subfield->field, subfield->work, &part, subfield->forces, energies, err));
    for (int p = 0; p < count; p++)
        forces[subfield->atom[p]] = km_add(forces[subfield->atom[p]], subfield->forces[p]);
    return KM_OK;
}

km_vec3 km_subfield_force(const km_subfield *subfield, int atom)
{
    return subfield->place[atom] < 0 ? (km_vec3){0} : subfield->forces[subfield->place[atom]];
}
