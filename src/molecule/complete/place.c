#include "molecule/complete/place.h"

#include "base/math/constants.h"
#include "base/math/frames.h"
#include "molecule/elements.h"
#include "molecule/space/grid.h"

#include <string.h>

enum { MAX_TURNS = 8, MAX_ENUMERATED_TURNS = 4, MAX_NEAR = 2048, SWEEPS = 3, NONE = -1 };
static const double tolerable_strain = 0.3; /* in the units of `contact` */

/* How an atom is placed on its centre depends on how many of the centre's other neighbours are known. */
typedef enum method { ANYWHERE, BY_TORSION, BY_BISECTOR, OPPOSITE } method;

typedef struct step {
    int atom, centre;
    method method;
    int ref[3];    /* the centre's neighbours; or, by torsion, its neighbour and one of that (NONE for any) */
    km_vec3 local; /* the atom's place in the frame of these */
    int turn;      /* the first of the group's angles that it uses, or NONE */
    bool planar;   /* a phenol's hydrogen, which has two places */
} step;

/* The missing atoms that hang on one known atom. */
typedef struct group {
    int anchor, first, count, n_turns;
    double reach; /* from the anchor */
    double strain;
} group;

typedef struct placer {
    km_structure *structure;
    const km_atom_origin *origins;
    km_arena arena;
    km_grid grid;
    bool *known;
    double *depth; /* along the bonds, from a group's anchor */
    step *steps;
    group *groups;
    int n_steps, n_groups, n_near, near[MAX_NEAR];
} placer;

/* Frames */

static km_mat3 frame_for(method how, km_vec3 centre, const km_vec3 ref[3])
{
    if (how == BY_TORSION)
        return km_axes_along(km_sub(centre, ref[0]), km_sub(ref[1], ref[0]));
    km_vec3 away[3];
    for (int k = 0; k < 3; k++)
        away[k] = km_unit_or(km_sub(centre, ref[k]), (km_vec3){0});
    const km_vec3 sum = km_add(km_add(away[0], away[1]), away[2]);
    /* Three neighbours in a plane with their centre leave only the normal. */
    if (how == OPPOSITE && km_norm(sum) < 0.2)
        return km_axes_along(km_cross(away[0], away[1]), away[0]);
    return km_axes_along(sum, away[0]);
}

static void take_step(placer *p, const step *s, const double angles[])
{
    km_vec3 *at = p->structure->positions, local = s->local;
    if (s->method == ANYWHERE) {
        const double z = 0.85 * sin(angles[s->turn]), azimuth = angles[s->turn + 1] + angles[s->turn] / 2;
        const km_vec3 direction = {sqrt(1 - z * z) * cos(azimuth), sqrt(1 - z * z) * sin(azimuth), z};
        at[s->atom] = km_add_scaled(at[s->centre], km_norm(local), direction);
        return;
    }
    if (s->turn != NONE) {
        const double cosine = s->planar ? copysign(1, cos(angles[s->turn])) : cos(angles[s->turn]);
        const double sine = s->planar ? 0 : sin(angles[s->turn]);
        local = (km_vec3){local.x, cosine * local.y - sine * local.z, sine * local.y + cosine * local.z};
    }
    km_vec3 ref[3];
    for (int k = 0; k < 3; k++)
        ref[k] = at[s->ref[k] == NONE ? s->centre : s->ref[k]];
    at[s->atom] = km_add(at[s->centre], km_mat3_apply_transposed(frame_for(s->method, at[s->centre], ref), local));
}

/* Planning */

/* The row that an atom has in the shape of `centre`, which may be in the residue before or after it; or NONE. */
static int row_seen_from(const placer *p, int centre, int atom)
{
    const km_residue_shape *shape = p->origins[centre].shape, *other = p->origins[atom].shape;
    const km_structure *s = p->structure;
    if (s->atoms[atom].residue == s->atoms[centre].residue)
        return p->origins[atom].row;
    if (km_are_bonded(s, centre, atom)) {
        const int row = p->origins[centre].row;
        return row == shape->head ? 1 : row == shape->tail ? shape->next : NONE;
    }
    if (!other)
        return NONE;
    if (p->origins[centre].row == shape->head && other->next >= 0 &&
        p->origins[atom].row == other->rows[other->next].ref[1])
        return 0;
    return p->origins[centre].row == shape->tail && p->origins[atom].row == 3 ? km_find_row(shape, "+CA") : NONE;
}

/* Lists up to three known neighbours of `atom` that the centre's shape has, other than the centre. */
static int known_neighbours(const placer *p, int centre, int atom, int found[3])
{
    int count = 0;
    for (int k = p->structure->first_neighbour[atom]; k < p->structure->first_neighbour[atom + 1] && count < 3; k++) {
        const int neighbour = p->structure->neighbours[k];
        if (neighbour != centre && p->known[neighbour] && row_seen_from(p, centre, neighbour) != NONE)
            found[count++] = neighbour;
    }
    return count;
}

/* Chooses the atom that a torsion is measured from, and says whether the torsion is ours to choose. */
static bool plan_torsion(const placer *p, step *s)
{
    const km_shape_row *rows = p->origins[s->centre].shape->rows;
    int beyond[3];
    for (int k = known_neighbours(p, s->centre, s->ref[0], beyond) - 1; k >= 0; k--)
        if (s->ref[1] == NONE ||
            row_seen_from(p, s->centre, beyond[k]) == rows[row_seen_from(p, s->centre, s->atom)].ref[2])
            s->ref[1] = beyond[k];
    const bool across_link = p->structure->atoms[s->ref[0]].residue != p->structure->atoms[s->centre].residue;
    const km_rows turnable = across_link ? 0 : rows[p->origins[s->centre].row].turnable; /* a peptide stays trans */
    return s->ref[1] == NONE || (turnable & km_row_bit(row_seen_from(p, s->centre, s->ref[0])));
}

/* In a ring an atom may have two known neighbours. One that fixes its place outright keeps its chirality that way. */
static int best_centre(const placer *p, int reached_from, int atom)
{
    int ignored[3];
    if (known_neighbours(p, reached_from, reached_from, ignored) >= BY_BISECTOR)
        return reached_from;
    for (int k = p->structure->first_neighbour[atom]; k < p->structure->first_neighbour[atom + 1]; k++) {
        const int other = p->structure->neighbours[k];
        if (!p->origins[other].missing && p->structure->atoms[other].residue == p->structure->atoms[atom].residue &&
            known_neighbours(p, other, other, ignored) >= BY_BISECTOR)
            return other;
    }
    return reached_from;
}

static void plan_step(placer *p, group *g, int reached_from, int atom)
{
    const km_structure *structure = p->structure;
    const int centre = best_centre(p, reached_from, atom);
    step s = {.atom = atom, .centre = centre, .ref = {NONE, NONE, NONE}, .turn = NONE};
    s.method = (method)known_neighbours(p, centre, centre, s.ref);
    const int n_turns = s.method == ANYWHERE ? 2 : s.method == BY_TORSION && plan_torsion(p, &s);
    if (n_turns > 0) { /* past the limit, angles are shared */
        g->n_turns = g->n_turns + n_turns < MAX_TURNS ? g->n_turns + n_turns : MAX_TURNS;
        s.turn = g->n_turns - n_turns;
        s.planar = s.method == BY_TORSION && structure->atoms[centre].element == KM_OXYGEN &&
                   km_count_bonds(structure, s.ref[0]) == 3;
    }

    const km_shape_row *rows = p->origins[centre].shape->rows;
    const km_vec3 ideal_centre = rows[p->origins[centre].row].ideal;
    const km_vec3 bond = km_sub(rows[row_seen_from(p, centre, atom)].ideal, ideal_centre);
    km_vec3 ref[3];
    for (int k = 0; k < 3; k++)
        ref[k] = s.ref[k] == NONE ? ideal_centre : rows[row_seen_from(p, centre, s.ref[k])].ideal;
    s.local = s.method == OPPOSITE ? (km_vec3){km_norm(bond), 0, 0}
                                   : km_mat3_apply(frame_for(s.method, ideal_centre, ref), bond);

    p->known[atom] = true;
    p->depth[atom] = p->depth[reached_from] + km_norm(bond);
    g->reach = fmax(g->reach, p->depth[atom]);
    g->count++;
    p->steps[p->n_steps++] = s;
}

static void plan_neighbours(placer *p, group *g, int centre, bool hydrogens)
{
    const km_structure *s = p->structure;
    for (int k = s->first_neighbour[centre]; k < s->first_neighbour[centre + 1]; k++)
        if (!p->known[s->neighbours[k]] && (s->atoms[s->neighbours[k]].element == KM_HYDROGEN) == hydrogens)
            plan_step(p, g, centre, s->neighbours[k]);
}

static void plan_groups(placer *p, bool hydrogens)
{
    p->n_steps = p->n_groups = 0;
    for (int anchor = 0; anchor < p->structure->n_atoms; anchor++) {
        if (!p->known[anchor])
            continue;
        group g = {.anchor = anchor, .first = p->n_steps, .strain = INFINITY};
        p->depth[anchor] = 0;
        plan_neighbours(p, &g, anchor, hydrogens);
        for (int k = g.first; k < p->n_steps; k++)
            plan_neighbours(p, &g, p->steps[k].atom, hydrogens);
        if (g.count > 0)
            p->groups[p->n_groups++] = g;
    }
}

/* Scoring */

static bool is_polar(int element) { return element == KM_NITROGEN || element == KM_OXYGEN; }

static bool is_acceptor(const km_structure *s, int atom)
{
    const int element = s->atoms[atom].element;
    return element == KM_OXYGEN || (element == KM_NITROGEN && km_count_bonds(s, atom) < 3);
}

static bool share_a_neighbour(const km_structure *s, int a, int b)
{
    for (int k = s->first_neighbour[a]; k < s->first_neighbour[a + 1]; k++)
        if (km_are_bonded(s, s->neighbours[k], b))
            return true;
    return false;
}

/* The square of an overlap in angstroms. */
static double overlap(double distance, double closest)
{
    return distance < closest ? 100 * (closest - distance) * (closest - distance) : 0;
}

static double hydrogen_contact(const km_structure *s, int other, double distance)
{
    const int element = s->atoms[other].element;
    if (is_acceptor(s, other)) /* only hydrogens on N, O and S turn, so this is a hydrogen bond, best at 0.19 nm */
        return 4 * overlap(distance, 0.17) - 0.3 * fmin(1, fmax(0, (0.27 - distance) / 0.08));
    return overlap(distance, element == KM_HYDROGEN ? 0.21 : km_is_metal(element) ? 0.29 : 0.24);
}

static double heavy_contact(int element, int other, double distance)
{
    if (other == KM_HYDROGEN)
        return overlap(distance, element == KM_OXYGEN ? 0.17 : 0.23);
    if (km_is_metal(other))
        return overlap(distance, element == KM_OXYGEN ? 0.19 : 0.3);
    return overlap(distance, is_polar(element) && is_polar(other) ? 0.27 : 0.32);
}

static const double contact_range = 0.32;

static double contact(const km_structure *s, int atom, int other)
{
    const km_vec3 offset = km_sub(s->positions[atom], s->positions[other]);
    if (km_dot(offset, offset) > contact_range * contact_range)
        return 0;
    const int element = s->atoms[atom].element;
    const double value = element == KM_HYDROGEN ? hydrogen_contact(s, other, km_norm(offset))
                                                : heavy_contact(element, s->atoms[other].element, km_norm(offset));
    return value == 0 || km_are_bonded(s, atom, other) || share_a_neighbour(s, atom, other) ? 0 : value;
}

/* A stretch of missing atoms may have to end at a known one. */
static double closure(const placer *p, const step *s)
{
    const km_structure *structure = p->structure;
    double strain = 0;
    for (int k = structure->first_neighbour[s->atom]; k < structure->first_neighbour[s->atom + 1]; k++) {
        const int other = structure->neighbours[k];
        if (other == s->centre || p->origins[other].missing)
            continue;
        const double length = km_distance(structure->positions[s->atom], structure->positions[other]);
        const double usual =
            km_covalent_radius(structure->atoms[s->atom].element) + km_covalent_radius(structure->atoms[other].element);
        strain += 10 * (overlap(length, usual) + overlap(usual, length));
    }
    return strain;
}

static double build_and_score(placer *p, const group *g, const double angles[])
{
    double strain = 0;
    for (int t = 0; t < g->n_turns; t++) /* staggered is best, and the shape's own rotamer a little better still */
        strain += 0.05 * (1 - cos(3 * angles[t])) + 0.01 * (1 - cos(angles[t]));
    for (const step *s = p->steps + g->first; s < p->steps + g->first + g->count; s++) {
        take_step(p, s, angles);
        strain += closure(p, s);
        for (int k = 0; k < p->n_near; k++)
            strain += contact(p->structure, s->atom, p->near[k]);
        for (const step *earlier = p->steps + g->first; earlier < s; earlier++)
            strain += contact(p->structure, s->atom, earlier->atom);
    }
    return strain;
}

/* Searching */

static void try_angles(placer *p, group *g, const double angles[MAX_TURNS], double best[MAX_TURNS])
{
    const double strain = build_and_score(p, g, angles);
    if (strain < g->strain) {
        g->strain = strain;
        memcpy(best, angles, MAX_TURNS * sizeof *best);
    }
}

/* Tries the staggered rotamers, and then turns one bond at a time from the best. Stops at a strain below `enough`. */
static void search(placer *p, group *g, double enough, double best[MAX_TURNS])
{
    static const double nudges[] = {60, -60, 30, -30, 15, -15};
    int n_rotamers = 1;
    for (int t = 0; t < g->n_turns && t < MAX_ENUMERATED_TURNS; t++)
        n_rotamers *= 3;
    g->strain = INFINITY;
    for (int rotamer = 0; rotamer < n_rotamers && g->strain > enough; rotamer++) {
        double angles[MAX_TURNS] = {0};
        for (int t = 0, digits = rotamer; digits > 0; t++, digits /= 3)
            angles[t] = 2 * KM_PI / 3 * (digits % 3);
        try_angles(p, g, angles, best);
    }
    for (size_t k = 0; k < sizeof nudges / sizeof *nudges; k++)
        for (int t = 0; t < g->n_turns && g->strain > enough; t++) {
            double angles[MAX_TURNS];
            memcpy(angles, best, sizeof angles);
            angles[t] += nudges[k] * KM_PI / 180;
            try_angles(p, g, angles, best);
        }
}

static void settle(placer *p, group *g, bool hydrogens)
{
    const step *steps = p->steps + g->first;
    for (int k = 0; k < g->count; k++)
        km_grid_remove(&p->grid, steps[k].atom);
    p->n_near =
        km_grid_gather(&p->grid, p->structure->positions[g->anchor], g->reach + contact_range, p->near, MAX_NEAR);
    double best[MAX_TURNS] = {0};
    search(p, g, hydrogens ? -INFINITY : tolerable_strain / 2, best);
    for (int k = 0; k < g->count; k++) {
        take_step(p, &steps[k], best);
        km_grid_add(&p->grid, steps[k].atom);
    }
}

static void place(placer *p, bool hydrogens)
{
    plan_groups(p, hydrogens);
    /* Atoms that have no choice claim their room first. */
    const double unturned[MAX_TURNS] = {0};
    for (const group *g = p->groups; g < p->groups + p->n_groups; g++) {
        bool turned = false;
        for (const step *s = p->steps + g->first; s < p->steps + g->first + g->count; s++) {
            take_step(p, s, unturned);
            turned = turned || s->turn != NONE;
            if (!turned)
                km_grid_add(&p->grid, s->atom);
        }
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (group *g = p->groups; g < p->groups + p->n_groups; g++)
            if (g->n_turns > 0 && g->strain > tolerable_strain)
                settle(p, g, hydrogens);
}

bool km_place_missing_atoms(km_structure *structure, const km_atom_origin origins[])
{
    int n_missing = 0;
    for (int i = 0; i < structure->n_atoms; i++)
        n_missing += origins[i].missing;
    if (n_missing == 0)
        return true;
    placer p = {.structure = structure, .origins = origins};
    p.known = KM_NEW(&p.arena, bool, structure->n_atoms);
    p.depth = KM_NEW(&p.arena, double, structure->n_atoms);
    p.steps = KM_NEW(&p.arena, step, n_missing);
    p.groups = KM_NEW(&p.arena, group, n_missing);
    const bool ready = km_grid_start(&p.grid, &p.arena, structure->positions, structure->n_atoms) && !p.arena.failed;
    for (int i = 0; ready && i < structure->n_atoms; i++) {
        p.known[i] = !origins[i].missing;
        if (p.known[i])
            km_grid_add(&p.grid, i);
    }
    if (ready) {
        place(&p, false);
        place(&p, true);
    }
    km_arena_free(&p.arena);
    return ready;
}
