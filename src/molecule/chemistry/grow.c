#include "molecule/chemistry/grow.h"

#include "base/math/constants.h"
#include "base/math/frames.h"
#include "molecule/elements.h"
#include "molecule/space/grid.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NEAR = 128, TURNS = 24 };

/* Names */

/* The name of the parent's k-th atom of this element on an atom of the same name, if it has just `count` there. */
static const char *parents_name(const km_residue_shape *shape, const char *centre, int element, int k, int count)
{
    const int row = shape ? km_find_row(shape, centre) : -1;
    const km_rows *with = shape ? shape->with_presence : NULL;
    for (int at_end = 0; row >= 0 && at_end < 2; at_end++) {
        km_rows rows = shape->rows[row].bonded & (element == KM_HYDROGEN ? shape->hydrogens : ~shape->hydrogens);
        rows &= at_end ? with[KM_AT_START] | with[KM_AT_END] | with[KM_IN_FREE_PHOSPHATE]
                       : with[KM_ALWAYS] | with[KM_IF_LINKED];
        if (__builtin_popcountll(rows) != count)
            continue;
        for (; k > 0; k--)
            rows &= rows - 1;
        return shape->rows[__builtin_ctzll(rows)].name;
    }
    return NULL;
}

/* H2 on C2, or H21 and H22; failing that, the first free number. */
static void choose_name(const km_shapes *shapes, const km_structure *s, int centre, km_growth growth, int k,
                        char name[32])
{
    const int residue = s->n_residues - 1;
    const km_atom *atom = &s->atoms[centre];
    const char *symbol = km_element_symbol(growth.element);
    const char *usual =
        parents_name(km_find_shape(shapes, s->residues[residue].parent), atom->name, growth.element, k, growth.count);
    if (usual)
        snprintf(name, 32, "%s", usual);
    else
        snprintf(name, 32, "%s%s%.0d", symbol, atom->name + (atom->element == KM_CARBON), growth.count > 1 ? k + 1 : 0);
    for (int number = 1; strlen(name) > 4 || km_has_atom(s, residue, name); number++)
        snprintf(name, 32, "%s%c%d", symbol, 'A' + number / 100 % 26, number % 100);
}

static void copy_and_grow(const km_shapes *shapes, const km_growth growth[], const km_structure *old, km_structure *s,
                          int place[])
{
    for (int r = 0; r < old->n_residues && km_structure_add_residue(s, old->residues[r]); r++) {
        const int first = old->residues[r].first_atom, end = first + old->residues[r].n_atoms;
        for (int i = first; i < end; i++)
            place[i] = !growth[i].is_dropped && km_structure_copy_atom(s, old, i) ? s->n_atoms - 1 : -1;
        for (int i = first; i < end; i++)
            for (int k = 0; k < growth[i].count && !s->arena.failed; k++) {
                char name[32];
                choose_name(shapes, s, place[i], growth[i], k, name);
                if (km_structure_add_atom(s, name, growth[i].element, old->positions[i]))
                    km_structure_add_bond(s, place[i], s->n_atoms - 1);
            }
    }
    for (int b = 0; b < old->n_bonds && !s->arena.failed; b++)
        if (place[old->bonds[b].atom[0]] >= 0 && place[old->bonds[b].atom[1]] >= 0)
            km_structure_add_bond(s, place[old->bonds[b].atom[0]], place[old->bonds[b].atom[1]]);
}

/* Places */

typedef struct placer {
    km_structure *s;
    km_grid grid; /* of the atoms that have their places */
    int centre, atom;
    double length, least;
} placer;

static double crowding(const placer *p, km_vec3 at)
{
    const km_structure *s = p->s;
    const bool is_polar = s->atoms[p->atom].element == KM_HYDROGEN && s->atoms[p->centre].element != KM_CARBON;
    int near[MAX_NEAR];
    double sum = 0;
    for (int k = km_grid_gather(&p->grid, at, 0.3, near, MAX_NEAR) - 1; k >= 0; k--) {
        const int element = s->atoms[near[k]].element;
        const double distance = km_distance(at, s->positions[near[k]]);
        const bool accepts =
            is_polar && (element == KM_OXYGEN || (element == KM_NITROGEN && km_count_bonds(s, near[k]) < 3));
        const double overlap = fmax(0, (accepts                  ? 0.17
                                        : element == KM_HYDROGEN ? 0.21
                                        : km_is_metal(element)   ? 0.29
                                                                 : 0.24) -
                                           distance);
        if (near[k] != p->centre && !km_are_bonded(s, near[k], p->centre))
            sum += 100 * overlap * overlap - (accepts ? 0.3 * fmin(1, fmax(0, (0.27 - distance) / 0.08)) : 0);
    }
    return sum;
}

static void try_direction(placer *p, km_vec3 direction, double strain)
{
    const km_vec3 at = km_add_scaled(p->s->positions[p->centre], p->length, km_unit_or(direction, (km_vec3){0, 0, 1}));
    const double score = strain + crowding(p, at);
    if (score < p->least) {
        p->least = score;
        p->s->positions[p->atom] = at;
    }
}

/* The placed neighbours of `atom`, other than `but`. */
static int list_placed(const placer *p, int atom, int but, int found[3])
{
    int count = 0;
    for (int k = p->s->first_neighbour[atom]; k < p->s->first_neighbour[atom + 1] && count < 3; k++)
        if (p->s->neighbours[k] != but && p->grid.cell[p->s->neighbours[k]])
            found[count++] = p->s->neighbours[k];
    return count;
}

/* Staggered on a tetrahedral neighbour; in the plane of a flat one. */
static void try_torsions(placer *p, int neighbour, km_hybridization hybridization)
{
    const km_vec3 *x = p->s->positions;
    int beyond[3];
    const int n_beyond = list_placed(p, neighbour, p->centre, beyond);
    const km_mat3 axes =
        km_axes_along(km_sub(x[p->centre], x[neighbour]), km_sub(x[n_beyond ? beyond[0] : neighbour], x[neighbour]));
    const bool is_flat = hybridization == KM_SP2 ||
                         (p->s->atoms[p->centre].element == KM_OXYGEN && km_count_bonds(p->s, neighbour) == 3);
    const double bend = (hybridization == KM_SP2 ? 60 : 70.5) * KM_DEGREE;
    for (int k = 0; k < TURNS; k += is_flat ? TURNS / 2 : 1) {
        const double turn = 2 * KM_PI * k / TURNS;
        const km_vec3 local = {cos(bend), sin(bend) * cos(turn), sin(bend) * sin(turn)};
        const double barrier = p->s->atoms[p->centre].element == KM_OXYGEN ? 0.05 : 0.5;
        try_direction(p, km_mat3_apply_transposed(axes, local), is_flat ? 0 : barrier * (1 + cos(3 * turn)));
    }
}

static void place_atom(placer *p, km_hybridization hybridization)
{
    const km_vec3 *x = p->s->positions;
    int known[3];
    const int n_known = list_placed(p, p->centre, p->atom, known);
    km_vec3 away[3] = {{0, 0, 0}}, sum = {0};
    for (int k = 0; k < n_known; k++)
        sum = km_add(sum, away[k] = km_unit_or(km_sub(x[p->centre], x[known[k]]), (km_vec3){0}));
    const km_vec3 normal = km_unit_or(km_cross(away[0], away[1]), (km_vec3){0});
    const double tilt = n_known == 3                              ? (km_norm(sum) < 0.2 ? 10 : 0)
                        : n_known == 2 && hybridization == KM_SP3 ? sqrt(2)
                                                                  : 0;
    p->least = INFINITY;
    if (n_known == 1 && hybridization != KM_SP)
        try_torsions(p, known[0], hybridization);
    else
        for (int side = -1; side <= 1; side += 2)
            try_direction(p, km_add_scaled(km_unit_or(sum, (km_vec3){0}), side * tilt, normal), 0);
    km_grid_add(&p->grid, p->atom);
}

static void place_on(placer *p, int centre, km_hybridization hybridization)
{
    const km_structure *s = p->s;
    p->centre = centre;
    for (int k = s->first_neighbour[centre]; k < s->first_neighbour[centre + 1]; k++) {
        p->atom = s->neighbours[k];
        p->length = km_covalent_radius(s->atoms[centre].element) + km_covalent_radius(s->atoms[p->atom].element) -
                    (s->atoms[p->atom].element == KM_OXYGEN ? 0.018 : 0);
        if (!p->grid.cell[p->atom])
            place_atom(p, hybridization);
    }
}

bool km_grow_atoms(const km_shapes *shapes, const km_growth growth[], km_structure *structure, int place[])
{
    km_structure grown = {.has_box = structure->has_box, .box = structure->box};
    KM_SCRATCH km_arena scratch = {0};
    placer p = {.s = &grown};
    copy_and_grow(shapes, growth, structure, &grown, place);
    const bool ready = !grown.arena.failed && km_structure_connect(&grown) &&
                       km_grid_start(&p.grid, &scratch, grown.positions, grown.n_atoms);
    for (int i = 0; ready && i < structure->n_atoms; i++)
        if (place[i] >= 0)
            km_grid_add(&p.grid, place[i]);
    for (int polar = 0; ready && polar < 2; polar++) /* those with the least choice go first */
        for (int i = 0; i < structure->n_atoms; i++)
            if (growth[i].count > 0 && (structure->atoms[i].element != KM_CARBON) == polar)
                place_on(&p, place[i], growth[i].hybridization);
    km_arena_free(&structure->arena);
    *structure = grown;
    return ready;
}
