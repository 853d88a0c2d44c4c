/* Chooses the angles of the bonds that can turn, so that the atoms that are built on them have room. */
#include "base/math/constants.h"
#include "base/math/random.h"
#include "base/math/vec3.h"
#include "molecule/complete/placer.h"
#include "molecule/complete/refine.h"
#include "molecule/elements.h"
#include "molecule/residues/rows.h"

#include <string.h>

enum { MAX_ENUMERATED_TURNS = 4, SWEEPS = 3, SAMPLES_PER_TURN = 24 };
/* In the units of `contact`. A bond through a ring brings more than a severe strain with it. */
static const double tolerable_strain = 0.3, severe_strain = 1.5, threading_strain = 1000;

/* Scoring */

static bool is_polar(int element) { return element == KM_NITROGEN || element == KM_OXYGEN; }

static bool is_acceptor(const km_structure *s, int atom)
{
    const int element = s->atoms[atom].element;
    return element == KM_OXYGEN || (element == KM_NITROGEN && km_count_bonds(s, atom) < 3);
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
    return value == 0 || km_are_bonded(s, atom, other) || km_share_a_neighbour(s, atom, other) ? 0 : value;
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
        km_take_step(p, s, angles);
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
        km_take_step(p, &steps[k], best);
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
    km_plan_groups(p);
    /* Atoms that have no choice claim their room first. */
    const double unturned[MAX_TURNS] = {0};
    for (const group *g = p->groups; g < p->groups + p->n_groups; g++) {
        bool turned = false;
        for (const step *s = p->steps + g->first; s < p->steps + g->first + g->count; s++) {
            km_take_step(p, s, unturned);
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
    p->known = KM_NEW(p->arena, bool, s->n_atoms);
    p->stage_of = KM_NEW(p->arena, stage, s->n_atoms);
    p->depth = KM_NEW(p->arena, double, s->n_atoms);
    p->steps = KM_NEW(p->arena, step, n_missing);
    p->groups = KM_NEW(p->arena, group, n_missing);
    if (!km_grid_start(&p->grid, p->arena, s->positions, s->n_atoms) || p->arena->failed)
        return false;
    for (int i = 0; i < s->n_atoms; i++) {
        p->known[i] = !p->origins[i].missing;
        if (p->known[i])
            km_grid_add(&p->grid, i);
    }
    bool lacks_heavy_atoms = false;
    for (int r = 0; r < s->n_residues; r++)
        lacks_heavy_atoms |= choose_stages(p, &s->residues[r]);
    return !lacks_heavy_atoms || km_find_rings(s, p->arena, &p->rings);
}

bool km_place_missing_atoms(km_structure *structure, const km_atom_origin origins[])
{
    int n_missing = 0;
    for (int i = 0; i < structure->n_atoms; i++)
        n_missing += origins[i].missing;
    if (n_missing == 0)
        return true;
    KM_SCRATCH km_arena scratch = {0};
    placer p = {.structure = structure, .origins = origins, .arena = &scratch};
    const bool ready = prepare(&p, n_missing);
    for (p.stage = CORE; ready && p.stage <= HYDROGENS; p.stage++)
        place(&p);
    return ready;
}
