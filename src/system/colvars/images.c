#include "system/colvars/images.h"

#include "base/disjoint_sets.h"
#include "base/math/circular.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"
#include "molecule/space/grid.h"

enum { MOST_NEAR = 256, NO_COMPLEX = -1 };
static const double atom_contact = 0.45;   /* nm */
static const double martini_contact = 0.7; /* nm; for the beads of a topology */
static const double bead_contact = 1.5;    /* times the clearance that placement keeps */

km_status km_system_use_direct_images(km_system *system, bool direct, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    system->has_direct_images = direct;
    return KM_OK;
}

/* Complexes */

static bool can_join_a_complex(const km_structure *s, int atom)
{
    return s->atoms[atom].element != KM_HYDROGEN && s->residues[s->atoms[atom].residue].kind != KM_RESIDUE_WATER &&
           km_count_bonds(s, atom) > 0;
}

/* Unites the molecules that touch as they lie, and lists in the arena those that touch across a face. */
static void find_contacts(km_system *system, km_grid *grid, km_arena *arena, km_bond **across, int *n_across)
{
    const km_structure *s = &system->molecules->structure;
    const km_bead_model *beads = system->molecules->beads;
    const double contact = beads                          ? bead_contact * beads->clearance
                           : system->molecules->is_coarse ? martini_contact
                                                          : atom_contact;
    const double reach = fmin(contact, km_box_width(&system->box) / 2);
    km_grid_reset(grid, &system->box, reach);
    for (int i = 0, near[MOST_NEAR]; i < s->n_atoms; i++) {
        if (!can_join_a_complex(s, i))
            continue;
        for (int k = km_grid_gather(grid, s->positions[i], reach, near, MOST_NEAR) - 1; k >= 0; k--)
            if (km_distance(s->positions[i], s->positions[near[k]]) <= 1.001 * reach)
                km_unite(system->complex_of_molecule, s->molecule[i], s->molecule[near[k]]);
            else if (KM_RESERVE(arena, *across, *n_across + 1))
                (*across)[(*n_across)++] = (km_bond){{s->molecule[i], s->molecule[near[k]]}};
        km_grid_add(grid, i);
    }
}

static bool label_complexes(km_system *system, km_arena *scratch)
{
    const km_structure *s = &system->molecules->structure;
    int *label = system->complex_of_molecule = KM_NEW(&system->arena, int, s->n_molecules), n_across = 0;
    bool *meets_itself = KM_NEW(scratch, bool, s->n_molecules);
    km_bond *across = NULL;
    km_grid grid;
    if (!label || !meets_itself || !km_grid_start(&grid, scratch, s->positions, s->n_atoms))
        return false;
    for (int m = 0; m < s->n_molecules; m++)
        label[m] = m;
    find_contacts(system, &grid, scratch, &across, &n_across);
    for (int m = 0; m < s->n_molecules; m++)
        label[m] = km_find_leader(label, m);
    for (int k = 0; k < n_across; k++)
        meets_itself[label[across[k].atom[0]]] |= label[across[k].atom[0]] == label[across[k].atom[1]];
    for (int m = 0; m < s->n_molecules; m++)
        label[m] = meets_itself[label[m]] ? m : label[m];
    return !scratch->failed;
}

static km_status find_complexes(km_system *system, km_error *err)
{
    if (system->complex_of_molecule || !system->molecules)
        return KM_OK;
    km_arena scratch = {0};
    const bool found = label_complexes(system, &scratch);
    km_arena_free(&scratch);
    if (!found)
        system->complex_of_molecule = NULL;
    return found ? KM_OK : km_no_memory(err, "a restraint's images");
}

static int complex_of(const km_system *system, int atom)
{
    return atom < 0 ? NO_COMPLEX : system->complex_of_molecule[system->molecules->structure.molecule[atom]];
}

/* Places */

km_start_place km_start_of_point(const km_system *system, km_point point)
{
    if (point.is_atom)
        return (km_start_place){system->molecules->structure.positions[point.index], point.index};
    km_vec3 at = km_pose_apply(system->named[point.index].X_MB, point.at);
    for (const km_named_body *body = &system->named[point.index]; body != system->named;
         body = &system->named[body->parent])
        at = km_pose_apply(body->shape.X_PF, km_pose_apply(km_mobilizer_pose(body->kind, body->q), at));
    return (km_start_place){at, -1};
}

/* The edges to add to b. Running out of memory shows in the system's arena. */
static km_vec3 image_beside(km_system *system, km_start_place a, km_start_place b)
{
    const km_vec3 separation = km_sub(b.at, a.at), nearest = km_box_nearest_edges(&system->box, separation);
    const int first = complex_of(system, a.atom), second = complex_of(system, b.atom);
    const int pair[] = {first < second ? first : second, first < second ? second : first};
    const double sense = first < second ? 1 : -1;
    const int *known = km_map_find(&system->image_of_pair, pair, sizeof pair), count = (int)system->image_of_pair.count;
    if (known) {
        const double distance = km_norm(km_add(separation, km_box_shift(&system->box, nearest)));
        return distance < km_box_width(&system->box) / 4 ? nearest : km_scale(sense, system->pair_images[*known]);
    }
    if (KM_RESERVE(&system->arena, system->pair_images, count + 1) &&
        km_map_put(&system->image_of_pair, &system->arena, pair, sizeof pair, count))
        system->pair_images[count] = km_scale(sense, nearest);
    return nearest;
}

km_status km_choose_restraint_images(km_system *system, int count, const km_start_place places[], km_vec3 edges[],
                                     km_error *err)
{
    if (!km_takes_images(system))
        return KM_OK;
    KM_TRY(find_complexes(system, err));
    km_vec3 added[KM_MEASURE_TORSION] = {0};
    for (int k = 1; k < count; k++) {
        int same = 0;
        while (complex_of(system, places[same].atom) != complex_of(system, places[k].atom))
            same++;
        added[k] = same < k ? added[same] : km_add(added[k - 1], image_beside(system, places[k - 1], places[k]));
        edges[k] = km_add(edges[k], added[k]);
    }
    return system->arena.failed ? km_no_memory(err, "a restraint's images") : KM_OK;
}

/* Sets of atoms */

/* Leaves *edges as it is, or NULL if all are zero. */
static void drop_if_zero(km_vec3 **edges, int count)
{
    for (int k = 0; k < count; k++)
        if (km_norm((*edges)[k]) > 0)
            return;
    *edges = NULL;
}

typedef struct part {
    km_vec3 centre, edges;
    int size;
} part;

/* The circular mean along each edge, which does not depend on the images that the parts are in. */
static km_vec3 middle_of(const km_mat3 *box, const part parts[], int count)
{
    const km_mat3 to_fractions = km_box_reciprocal(box);
    double fractions[3];
    for (int axis = 0; axis < 3; axis++) {
        km_circular_sum sum = {0};
        for (int p = 0; p < count; p++)
            km_circular_add(&sum, km_dot(to_fractions.row[axis], parts[p].centre), parts[p].size);
        fractions[axis] = km_circular_mean(sum);
    }
    return km_box_shift(box, (km_vec3){fractions[0], fractions[1], fractions[2]});
}

static bool gather(const km_system *system, km_atom_set set, km_arena *scratch, km_vec3 edges[])
{
    km_map part_of_complex = {0};
    part *parts = KM_NEW(scratch, part, set.count);
    int *part_of = KM_NEW(scratch, int, set.count), count = 0;
    for (int k = 0; k < set.count && !scratch->failed; k++) {
        const int label = complex_of(system, set.atoms[k]),
                  *known = km_map_find(&part_of_complex, &label, sizeof label);
        part_of[k] = known ? *known : count++;
        km_map_put(&part_of_complex, scratch, &label, sizeof label, part_of[k]);
        part *own = &parts[part_of[k]];
        own->centre = km_add_scaled(own->centre, 1.0 / ++own->size,
                                    km_sub(system->molecules->structure.positions[set.atoms[k]], own->centre));
    }
    if (scratch->failed)
        return false;
    const km_vec3 middle = middle_of(&system->box, parts, count);
    for (int p = 0; p < count; p++)
        parts[p].edges = km_box_nearest_edges(&system->box, km_sub(parts[p].centre, middle));
    for (int k = 0; k < set.count; k++)
        edges[k] = km_sub(parts[part_of[k]].edges, parts[0].edges);
    return true;
}

km_status km_gather_images(km_system *system, km_atom_set set, km_arena *arena, km_vec3 **edges, km_error *err)
{
    *edges = NULL;
    if (!km_takes_images(system))
        return KM_OK;
    KM_TRY(find_complexes(system, err));
    km_arena scratch = {0};
    *edges = KM_NEW(arena, km_vec3, set.count);
    const bool done = *edges && gather(system, set, &scratch, *edges);
    km_arena_free(&scratch);
    if (!done)
        return km_no_memory(err, "a restraint's images");
    drop_if_zero(edges, set.count);
    return KM_OK;
}

/* Of the atoms from `first` on that are in one complex; returns where they end. Each is displaced much as the last. */
static int lay_reference(const km_system *system, km_atom_set set, const km_vec3 references[], int first,
                         km_vec3 edges[])
{
    const km_vec3 *positions = system->molecules->structure.positions;
    km_vec3 last = {0}, sum = {0};
    int end = first;
    for (; end < set.count && complex_of(system, set.atoms[end]) == complex_of(system, set.atoms[first]); end++) {
        const km_vec3 way = km_sub(references[end], positions[set.atoms[end]]);
        edges[end] = km_neg(km_box_edges_in(&system->box, km_sub(way, last)));
        last = km_add(way, km_box_shift(&system->box, edges[end]));
        sum = km_add(sum, last);
    }
    const km_vec3 of_all = km_box_nearest_edges(&system->box, km_scale(1.0 / (end - first), sum));
    for (int k = first; k < end; k++)
        edges[k] = km_add(edges[k], of_all);
    return end;
}

km_status km_reference_images(km_system *system, km_atom_set set, const km_vec3 references[], km_vec3 **edges,
                              km_error *err)
{
    *edges = NULL;
    if (!km_takes_images(system))
        return KM_OK;
    KM_TRY(find_complexes(system, err));
    *edges = KM_NEW(&system->arena, km_vec3, set.count);
    if (!*edges)
        return km_no_memory(err, "a restraint's images");
    for (int first = 0; first < set.count;)
        first = lay_reference(system, set, references, first, *edges);
    drop_if_zero(edges, set.count);
    return KM_OK;
}
