#include "molecule/check/clashes.h"

#include "base/math/vec3.h"
#include "molecule/elements.h"
#include "molecule/space/grid.h"

#include <stdlib.h>

enum { MOST_NEAR = 256 };
static const double deepest_contact = 0.04, deepest_hydrogen_bond = 0.06, largest_radius = 0.198; /* nm */

/* MolProbity's (Word et al., J. Mol. Biol. 285, 1711, 1999), with Bondi's for carbon. */
static double radius_of(int element)
{
    static const double radii[KM_N_ELEMENTS] = {
        [KM_NITROGEN] = 0.155, [KM_OXYGEN] = 0.14,    [KM_FLUORINE] = 0.13, [KM_PHOSPHORUS] = 0.18,
        [KM_SULFUR] = 0.18,    [KM_CHLORINE] = 0.177, [34] = 0.19,          [35] = 0.195,
        [53] = 0.198};
    return radii[element] > 0 ? radii[element] : 0.17;
}

static bool can_clash(const km_structure *s, int atom)
{
    const km_atom *a = &s->atoms[atom];
    return a->element != KM_HYDROGEN && km_covalent_radius(a->element) > 0 && !a->is_virtual &&
           s->residues[a->residue].kind != KM_RESIDUE_WATER && km_is_finite(s->positions[atom]);
}

static bool is_polar(const km_atom *atom) { return atom->element == KM_NITROGEN || atom->element == KM_OXYGEN; }

/* In a crystal, two partly occupied sites may take turns. */
static bool may_alternate(const km_atom *a, const km_atom *b)
{
    return a->occupancy > 0 && b->occupancy > 0 && a->occupancy + b->occupancy < 1.005F;
}

static bool are_within_three_bonds(const km_structure *s, int a, int b)
{
    for (int k = s->first_neighbour[a]; k < s->first_neighbour[a + 1]; k++) {
        const int next = s->neighbours[k];
        if (next == b || km_are_bonded(s, next, b) || km_share_a_neighbour(s, next, b))
            return true;
    }
    return false;
}

static int by_overlap(const void *first, const void *second)
{
    const km_clash *a = first, *b = second;
    if (a->overlap > b->overlap || a->overlap < b->overlap)
        return a->overlap > b->overlap ? -1 : 1;
    return a->atoms[0] != b->atoms[0] ? a->atoms[0] - b->atoms[0] : a->atoms[1] - b->atoms[1];
}

bool km_find_clashes(const km_structure *s, km_arena *arena, km_clashes *out)
{
    KM_SCRATCH km_arena scratch = {0};
    km_grid grid;
    *out = (km_clashes){0};
    if (!km_grid_start(&grid, &scratch, s->positions, s->n_atoms))
        return false;
    for (int i = 0; i < s->n_atoms; i++) {
        if (!can_clash(s, i))
            continue;
        const km_atom *a = &s->atoms[i];
        const double reach = radius_of(a->element) + largest_radius - deepest_contact;
        int near[MOST_NEAR];
        for (int k = km_grid_gather(&grid, s->positions[i], reach, near, MOST_NEAR) - 1; k >= 0; k--) {
            const km_atom *b = &s->atoms[near[k]];
            const double overlap =
                radius_of(a->element) + radius_of(b->element) - km_distance(s->positions[i], s->positions[near[k]]);
            if (overlap > (is_polar(a) && is_polar(b) ? deepest_hydrogen_bond : deepest_contact) &&
                !may_alternate(a, b) && !are_within_three_bonds(s, i, near[k]) &&
                KM_RESERVE(arena, out->list, out->count + 1))
                out->list[out->count++] = (km_clash){{near[k], i}, overlap};
        }
        km_grid_add(&grid, i);
        out->n_atoms++;
    }
    if (out->count > 0)
        qsort(out->list, (size_t)out->count, sizeof *out->list, by_overlap);
    return !arena->failed;
}
