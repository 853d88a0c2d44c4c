#include "molecule/complete/place.h"

#include "base/math/constants.h"
#include "base/math/frames.h"
#include "base/math/random.h"
#include "molecule/complete/refine.h"
#include "molecule/complete/rings.h"
#include "molecule/elements.h"
#include "molecule/residues/rows.h"
#include "molecule/space/grid.h"

#include <string.h>

enum { MAX_TURNS = 8, MAX_ENUMERATED_TURNS = 4, MAX_NEAR = 2048, SWEEPS = 3, SAMPLES_PER_TURN = 24, NONE = -1 };
/* In the units of `contact`. A bond through a ring brings more than a severe strain with it. */
static const double tolerable_strain = 0.3, severe_strain = 1.5, threading_strain = 1000;

/* Atoms are placed in this order. The core is what given atoms hold in place, such as the rest of a ring; the ends are
 * the parts of side chains and the bases that lie beyond a bond which is free to turn. */
typedef enum stage { CORE, ENDS, HYDROGENS } stage;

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
    km_rings rings; /* if any heavy atom is missing */
    stage stage, *stage_of;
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

/* The row of a hydrogen that the atom lacks, whose place a ligand or a cross-link may have; or NONE. */
static int replaced_hydrogen(const placer *p, int centre)
{
    const km_structure *s = p->structure;
    const km_residue_shape *shape = p->origins[centre].shape;
    km_rows lacking = shape->rows[p->origins[centre].row].bonded & shape->hydrogens;
    for (int k = s->first_neighbour[centre]; k < s->first_neighbour[centre + 1]; k++)
        if (s->atoms[s->neighbours[k]].residue == s->atoms[centre].residue && p->origins[s->neighbours[k]].shape)
            lacking &= ~km_row_bit(p->origins[s->neighbours[k]].row);
    return lacking ? __builtin_ctzll(lacking) : NONE;
}

/* The row that an atom has in the shape of `centre`, which may be in the residue before or after it; or NONE. */
static int row_seen_from(const placer *p, int centre, int atom)
{
    const km_residue_shape *shape = p->origins[centre].shape, *other = p->origins[atom].shape;
    const km_structure *s = p->structure;
    const int row = p->origins[centre].row;
    if (other && s->atoms[atom].residue == s->atoms[centre].residue)
        return p->origins[atom].row;
    if (km_are_bonded(s, centre, atom))
        return row == shape->head ? 1 : row == shape->tail ? shape->next : replaced_hydrogen(p, centre);
    if (row == shape->head && strcmp(s->atoms[atom].name, shape->rows[0].name + 1) == 0)
        return 0;
    const bool follows_head = other ? p->origins[atom].row == 3 : strcmp(s->atoms[atom].name, "CA") == 0;
    return row == shape->tail && follows_head ? km_find_row(shape, "+CA") : NONE;
}

/* Lists up to three known neighbours of `atom` that the centre's shape has, other than the centre. */
static int known_neighbours(const placer *p, int centre, int atom, int found[3])
{
    int count = 0;
    for (int k = p->structure->first_neighbour[atom]; k < p->structure->first_neighbour[atom + 1] && count < 3; k++) {
        const int neighbour = p->structure->neighbours[k];
        if (neighbour != centre && p->known[neighbour] &&
            (!p->origins[centre].shape || row_seen_from(p, centre, neighbour) != NONE))
            found[count++] = neighbour;
    }
    return count;
}

/* Chooses the atom that a torsion is measured from, and says whether the torsion is ours to choose. */
static bool plan_torsion(const placer *p, step *s)
{
    if (!p->origins[s->centre].shape)
        return true;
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
        if (p->origins[other].shape && !p->origins[other].missing &&
            p->structure->atoms[other].residue == p->structure->atoms[atom].residue &&
            known_neighbours(p, other, other, ignored) >= BY_BISECTOR)
            return other;
    }
    return reached_from;
}

static km_vec3 place_in_shape(const placer *p, const step *s)
{
    const km_atom_origin *origin = &p->origins[s->centre];
    const km_vec3 centre = km_ideal_position(origin, origin->row);
    const km_vec3 bond = km_sub(km_ideal_position(origin, row_seen_from(p, s->centre, s->atom)), centre);
    km_vec3 ref[3];
    for (int k = 0; k < 3; k++)
        ref[k] = s->ref[k] == NONE ? centre : km_ideal_position(origin, row_seen_from(p, s->centre, s->ref[k]));
    return s->method == OPPOSITE ? (km_vec3){km_norm(bond), 0, 0}
                                 : km_mat3_apply(frame_for(s->method, centre, ref), bond);
}

/* A cap on a residue that has no shape. Its bond is a peptide's, so the centre is planar. */
static km_vec3 place_on_ligand(const placer *p, const step *s)
{
    const km_atom_origin *origin = &p->origins[s->atom];
    const int row = row_seen_from(p, s->atom, s->centre);
    const double length =
        km_distance(km_ideal_position(origin, origin->row),
                    km_ideal_position(origin, row == NONE ? origin->shape->rows[origin->row].ref[0] : row));
    return km_scale(length, s->method == BY_TORSION ? (km_vec3){0.5, sqrt(0.75), 0} : (km_vec3){1, 0, 0});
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

    s.local = p->origins[centre].shape ? place_in_shape(p, &s) : place_on_ligand(p, &s);
    p->known[atom] = true;
    p->depth[atom] = p->depth[reached_from] + km_norm(s.local);
    g->reach = fmax(g->reach, p->depth[atom]);
    g->count++;
    p->steps[p->n_steps++] = s;
}

static void plan_neighbours(placer *p, group *g, int centre)
{
    const km_structure *s = p->structure;
    for (int k = s->first_neighbour[centre]; k < s->first_neighbour[centre + 1]; k++)
        if (!p->known[s->neighbours[k]] && p->stage_of[s->neighbours[k]] == p->stage)
            plan_step(p, g, centre, s->neighbours[k]);
}

static void plan_groups(placer *p)
{
    p->n_steps = p->n_groups = 0;
    for (int anchor = 0; anchor < p->structure->n_atoms; anchor++) {
        if (!p->known[anchor])
            continue;
        group g = {.anchor = anchor, .first = p->n_steps, .strain = INFINITY};
        p->depth[anchor] = 0;
        plan_neighbours(p, &g, anchor);
        for (int k = g.first; k < p->n_steps; k++)
            plan_neighbours(p, &g, p->steps[k].atom);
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

static bool is_in_place(const placer *p, const group *g, int atom)
{
    for (const step *s = p->steps + g->first; s < p->steps + g->first + g->count; s++)
        if (s->atom == atom)
            return true;
    return p->grid.cell[atom];
}

/* Whether a bond of one atom passes through a ring that starts at another. */
static bool threads(const placer *p, const group *g, int atom, int ring_start)
{
    const km_structure *s = p->structure;
    for (int r = p->rings.first[ring_start]; r < p->rings.first[ring_start + 1]; r++) {
        const km_ring *ring = &p->rings.rings[r];
        bool is_whole = km_can_thread(s, atom);
        for (int k = 0; k < ring->size; k++)
            is_whole = is_whole && is_in_place(p, g, ring->atoms[k]);
        for (int k = s->first_neighbour[atom]; is_whole && k < s->first_neighbour[atom + 1]; k++)
            if (km_can_thread(s, s->neighbours[k]) && is_in_place(p, g, s->neighbours[k]) &&
                km_threads_ring(ring, s->positions, atom, s->neighbours[k]))
                return true;
    }
    return false;
}

/* A ring may start at a given atom beside the group, such as a base's glycosidic nitrogen. */
static bool is_threaded(const placer *p, const group *g)
{
    for (const int *other = p->near; other < p->near + p->n_near; other++) {
        if (threads(p, g, *other, g->anchor))
            return true;
        for (const step *s = p->steps + g->first; s < p->steps + g->first + g->count; s++)
            if (threads(p, g, s->atom, *other) || threads(p, g, *other, s->atom))
                return true;
    }
    return false;
}

/* Heavy atoms only add strain, so their sum stops once it has passed the group's best. */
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
        if (p->stage != HYDROGENS && strain > g->strain)
            return strain;
    }
    return p->stage != HYDROGENS && strain > severe_strain && is_threaded(p, g) ? strain + threading_strain : strain;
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

/* Turns one bond at a time from the best. */
static void nudge(placer *p, group *g, double enough, double best[MAX_TURNS])
{
    static const double nudges[] = {60, -60, 30, -30, 15, -15};
    for (size_t k = 0; k < sizeof nudges / sizeof *nudges; k++)
        for (int t = 0; t < g->n_turns && g->strain > enough; t++) {
            double angles[MAX_TURNS];
            memcpy(angles, best, sizeof angles);
            angles[t] += nudges[k] * KM_PI / 180;
            try_angles(p, g, angles, best);
        }
}

/* Tries the staggered rotamers, and then any angles if those leave no room. Stops at a strain below `enough`. */
static void search(placer *p, group *g, double enough, double best[MAX_TURNS])
{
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
    nudge(p, g, enough, best);
    if (p->stage == HYDROGENS || g->strain < severe_strain)
        return;
    km_random random = {0};
    for (int sample = 0; sample < SAMPLES_PER_TURN * (g->n_turns > 1 ? SAMPLES_PER_TURN : 2); sample++) {
        double angles[MAX_TURNS] = {0};
        for (int t = 0; t < g->n_turns; t++)
            angles[t] = 2 * KM_PI * km_random_uniform(&random);
        try_angles(p, g, angles, best);
    }
    nudge(p, g, enough, best);
}

static void turn_group(placer *p, group *g)
{
    const step *steps = p->steps + g->first;
    for (int k = 0; k < g->count; k++)
        km_grid_remove(&p->grid, steps[k].atom);
    p->n_near =
        km_grid_gather(&p->grid, p->structure->positions[g->anchor], g->reach + contact_range, p->near, MAX_NEAR);
    double best[MAX_TURNS] = {0};
    search(p, g, p->stage == HYDROGENS ? -INFINITY : tolerable_strain / 2, best);
    for (int k = 0; k < g->count; k++) {
        take_step(p, &steps[k], best);
        km_grid_add(&p->grid, steps[k].atom);
    }
}

static void refine(placer *p)
{
    const km_structure *s = p->structure;
    for (int k = 0; k < p->n_steps; k++)
        km_grid_remove(&p->grid, p->steps[k].atom);
    for (int r = 0; r < s->n_residues; r++) {
        bool has_built_atoms = false;
        for (int i = s->residues[r].first_atom; i < s->residues[r].first_atom + s->residues[r].n_atoms; i++)
            has_built_atoms = has_built_atoms || (p->origins[i].missing && p->known[i]);
        if (has_built_atoms)
            km_refine_residue(p->structure, p->origins, p->known, r);
    }
    for (int k = 0; k < p->n_steps; k++)
        km_grid_add(&p->grid, p->steps[k].atom);
}

static void place(placer *p)
{
    plan_groups(p);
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
                turn_group(p, g);
    if (p->stage == CORE)
        refine(p);
}

/* The rows beyond the first chi that no given heavy atom lies beyond. */
static km_rows free_end(const km_residue_shape *shape, km_rows given)
{
    for (int row = 0; row < shape->n_rows; row++)
        if (strncmp(shape->rows[row].turn, "chi", 3) == 0 && !(km_rows_turning_with(shape, row) & given))
            return km_rows_turning_with(shape, row);
    return 0;
}

/* Returns whether a heavy atom is missing. */
static bool choose_stages(placer *p, const km_residue *r)
{
    const km_residue_shape *shape = NULL; /* if one is */
    km_rows given = 0;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const km_atom_origin *origin = &p->origins[i];
        p->stage_of[i] = p->structure->atoms[i].element == KM_HYDROGEN ? HYDROGENS : CORE;
        if (p->stage_of[i] == CORE && origin->missing)
            shape = origin->shape;
        else if (p->stage_of[i] == CORE && origin->shape)
            given |= km_row_bit(origin->row);
    }
    const km_rows end = shape ? free_end(shape, given) : 0;
    for (int i = r->first_atom; end && i < r->first_atom + r->n_atoms; i++)
        if (p->stage_of[i] == CORE && p->origins[i].missing && (end & km_row_bit(p->origins[i].row)))
            p->stage_of[i] = ENDS;
    return shape != NULL;
}

static bool prepare(placer *p, int n_missing)
{
    const km_structure *s = p->structure;
    p->known = KM_NEW(&p->arena, bool, s->n_atoms);
    p->stage_of = KM_NEW(&p->arena, stage, s->n_atoms);
    p->depth = KM_NEW(&p->arena, double, s->n_atoms);
    p->steps = KM_NEW(&p->arena, step, n_missing);
    p->groups = KM_NEW(&p->arena, group, n_missing);
    if (!km_grid_start(&p->grid, &p->arena, s->positions, s->n_atoms) || p->arena.failed)
        return false;
    for (int i = 0; i < s->n_atoms; i++) {
        p->known[i] = !p->origins[i].missing;
        if (p->known[i])
            km_grid_add(&p->grid, i);
    }
    bool lacks_heavy_atoms = false;
    for (int r = 0; r < s->n_residues; r++)
        lacks_heavy_atoms |= choose_stages(p, &s->residues[r]);
    return !lacks_heavy_atoms || km_find_rings(s, &p->arena, &p->rings);
}

bool km_place_missing_atoms(km_structure *structure, const km_atom_origin origins[])
{
    int n_missing = 0;
    for (int i = 0; i < structure->n_atoms; i++)
        n_missing += origins[i].missing;
    if (n_missing == 0)
        return true;
    placer p = {.structure = structure, .origins = origins};
    const bool ready = prepare(&p, n_missing);
    for (p.stage = CORE; ready && p.stage <= HYDROGENS; p.stage++)
        place(&p);
    km_arena_free(&p.arena);
    return ready;
}
