#include "studies/stereo_barriers.h"

#include "base/math/box.h"
#include "molecule/elements.h"

#define HEIGHT 100.0        /* kJ/mol, at half of the onset */
#define ONSET 0.4           /* of a sound product; for a peptide, a twist of 66 degrees */
#define TOO_FLAT 0.05       /* likewise */
#define PEPTIDE_SIZE 3.0e-4 /* nm^4 */

typedef struct search {
    const km_structure *structure;
    const int *particle; /* of each atom; -1 for one in a body */
    km_arena *arena;
    km_stereo_barriers found;
} search;

static int element_of(const search *in, int atom) { return in->structure->atoms[atom].element; }

static bool add_barrier(search *in, bool is_peptide, const int atoms[4], double size, int leader)
{
    km_stereo_barrier barrier = {.is_peptide = is_peptide, .size = size, .leader = leader};
    for (int k = 0; k < 4; k++) {
        barrier.particle[k] = in->particle[atoms[k]];
        if (barrier.particle[k] < 0)
            return false;
    }
    if (!KM_RESERVE(in->arena, in->found.items, in->found.count + 1))
        return false;
    in->found.items[in->found.count++] = barrier;
    return true;
}

/* The four faces of a tetrahedron, of which the first has no hydrogen, have volumes of one sign. */
static void add_centre(search *in, int centre)
{
    static const int faces[4][3] = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}};
    const km_structure *s = in->structure;
    int around[4], heavy = 0, light = 4;
    for (int k = s->first_neighbour[centre]; k < s->first_neighbour[centre + 1]; k++)
        around[element_of(in, s->neighbours[k]) == KM_HYDROGEN ? --light : heavy++] = s->neighbours[k];
    const int leader = in->found.count;
    for (int f = 0; f < 4 && heavy >= 3; f++) {
        const int atoms[4] = {centre, around[faces[f][0]], around[faces[f][1]], around[faces[f][2]]};
        const double size = 0.77 * 0.15 * 0.15 * (f > 0 && heavy == 3 ? 0.11 : 0.15);
        if (!add_barrier(in, false, atoms, size, leader))
            return;
    }
}

/* The first neighbour of this element, but for one; or -1. */
static int neighbour_of(const search *in, int atom, int element, int but)
{
    const km_structure *s = in->structure;
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
        if (s->neighbours[k] != but && element_of(in, s->neighbours[k]) == element)
            return s->neighbours[k];
    return -1;
}

static void add_peptide(search *in, int carbon)
{
    const int nitrogen = neighbour_of(in, carbon, KM_NITROGEN, -1);
    if (nitrogen < 0 || neighbour_of(in, carbon, KM_OXYGEN, -1) < 0)
        return;
    const int atoms[4] = {neighbour_of(in, carbon, KM_CARBON, -1), carbon, nitrogen,
                          neighbour_of(in, nitrogen, KM_CARBON, carbon)};
    if (atoms[0] >= 0 && atoms[3] >= 0)
        add_barrier(in, true, atoms, PEPTIDE_SIZE, in->found.count);
}

km_stereo_barriers km_stereo_barriers_find(const km_system *system, km_arena *arena)
{
    int *particle = KM_NEW(arena, int, system->n_atoms);
    if (!particle || !system->molecules || system->molecules->is_coarse)
        return (km_stereo_barriers){0};
    search in = {&system->molecules->structure, particle, arena, {0}};
    for (int i = 0; i < system->n_atoms; i++)
        particle[i] = -1;
    for (int p = 0; p < system->cut.n_free; p++)
        particle[system->cut.free_atoms[p]] = p;
    for (int i = 0; i < system->n_atoms; i++) {
        if (element_of(&in, i) == KM_CARBON && km_count_bonds(in.structure, i) == 4)
            add_centre(&in, i);
        if (element_of(&in, i) == KM_CARBON && km_count_bonds(in.structure, i) == 3)
            add_peptide(&in, i);
    }
    in.found.onsets = KM_NEW(arena, double, in.found.count);
    return in.found;
}

/* Bond k of a barrier ends at its particle k + 1. */
static int start_of_bond(const km_stereo_barrier *barrier, int k)
{
    return barrier->particle[barrier->is_peptide ? k : 0];
}

/* The triple product of a centre's bonds, or the dot product of the normals on both sides of a peptide bond; with its
 * derivatives by the three bonds. */
static double product_of(const km_stereo_barrier *barrier, const km_state *state, km_vec3 by_bond[3])
{
    const km_vec3 *x = KM_PARTICLES_OF_Q(state->kin.tree, state->kin.q);
    km_vec3 b[3];
    for (int k = 0; k < 3; k++)
        b[k] = km_nearest_image(km_state_box(state), km_sub(x[barrier->particle[k + 1]], x[start_of_bond(barrier, k)]));
    const km_vec3 first = km_cross(b[0], b[1]), second = km_cross(b[1], b[2]);
    if (barrier->is_peptide) {
        by_bond[0] = km_cross(b[1], second);
        by_bond[1] = km_add(km_cross(second, b[0]), km_cross(b[2], first));
        by_bond[2] = km_cross(first, b[1]);
        return km_dot(first, second);
    }
    by_bond[0] = second;
    by_bond[1] = km_cross(b[2], b[0]);
    by_bond[2] = first;
    return km_dot(first, b[2]);
}

void km_stereo_barriers_raise(km_stereo_barriers *barriers, const km_state *state)
{
    for (int k = 0; k < barriers->count; k++) {
        const km_stereo_barrier *barrier = &barriers->items[k];
        km_vec3 unused[3];
        const double product = product_of(barrier, state, unused);
        const bool is_clear = fabs(product) > TOO_FLAT * barrier->size &&
                              (barrier->leader == k || product * barriers->onsets[barrier->leader] > 0);
        barriers->onsets[k] = is_clear ? copysign(fmin(ONSET * barrier->size, fabs(product)), product) : 0;
    }
}

void km_stereo_barriers_lower(km_stereo_barriers *barriers)
{
    for (int k = 0; k < barriers->count; k++)
        barriers->onsets[k] = 0;
}

double km_stereo_barriers_add(const km_stereo_barriers *barriers, const km_state *state, km_vec3 per_mass[])
{
    const double *inverse_mass = state->kin.tree->particle_inverse_mass;
    double energy = 0;
    for (int k = 0; k < barriers->count; k++) {
        const km_stereo_barrier *barrier = &barriers->items[k];
        const double onset = barriers->onsets[k];
        km_vec3 by_bond[3];
        const double share = onset != 0 ? product_of(barrier, state, by_bond) / onset : 1;
        if (share <= 0)
            return INFINITY;
        if (!(share < 1))
            continue;
        const double excess = 1 / share - 1, dE_dproduct = -2 * HEIGHT * excess / (share * share * onset);
        energy += HEIGHT * excess * excess;
        for (int bond = 0; bond < 3; bond++) {
            const int start = start_of_bond(barrier, bond), end = barrier->particle[bond + 1];
            per_mass[end] = km_add_scaled(per_mass[end], dE_dproduct * inverse_mass[end], by_bond[bond]);
            per_mass[start] = km_add_scaled(per_mass[start], -dE_dproduct * inverse_mass[start], by_bond[bond]);
        }
    }
    return energy;
}
