#include "molecule/residues/base_pairs.h"

#include "base/math/vec3.h"
#include "molecule/elements.h"
#include "molecule/residues/stems.h"
#include "molecule/space/grid.h"

#include <stdlib.h>
#include <string.h>

enum { EDGES = 3, MOST_NEAR = 64 };
static const double farthest_centres = 0.9, longest_hydrogen_bond = 0.35; /* nm */

typedef struct search {
    const km_structure *structure;
    km_arena *arena;
    km_base_pairs *pairs;        /* its list holds the candidates, until they are sifted */
    const km_base_pair **native; /* for each edge of each residue, the other pair in which it is first; or NULL */
} search;

static int edge_of(const km_base_pair *pair, int side)
{
    const char edge = pair->family.text[1 + side];
    return EDGES * pair->residues[side] + (edge == 'W' ? 0 : edge == 'H' ? 1 : 2);
}

/* A base's nitrogens and oxygens, and the sugar's hydroxyl, which is part of the sugar edge. */
static bool may_bond(const km_atom *atom)
{
    return (atom->element == KM_NITROGEN || atom->element == KM_OXYGEN) &&
           (!strpbrk(atom->name, "'P") || strcmp(atom->name, "O2'") == 0);
}

static bool are_bonded(const km_structure *s, const km_residue *a, const km_residue *b)
{
    for (int i = a->first_atom; i < a->first_atom + a->n_atoms; i++)
        for (int j = b->first_atom; may_bond(&s->atoms[i]) && j < b->first_atom + b->n_atoms; j++)
            if (km_distance(s->positions[i], s->positions[j]) < longest_hydrogen_bond && may_bond(&s->atoms[j]))
                return true;
    return false;
}

static void compare_with_native(const search *in, km_base_pair *found)
{
    const int a = found->residues[0], b = found->residues[1];
    for (int edge = EDGES * a; edge < EDGES * (a + 1); edge++) {
        const km_base_pair *native = in->native[edge];
        if (!native || native->residues[1] != b)
            continue;
        const double deviation =
            km_pair_deviation(native->X_AB, found->X_AB, in->pairs->bases[a].letter, in->pairs->bases[b].letter);
        if (deviation < found->deviation) {
            found->deviation = deviation;
            found->family = native->family;
        }
    }
}

static void add_pair(const search *to, km_base_pair pair)
{
    if (KM_RESERVE(to->arena, to->pairs->list, to->pairs->count + 1))
        to->pairs->list[to->pairs->count++] = pair;
}

static void consider(const search *in, int a, int b)
{
    const km_base_pairs *p = in->pairs;
    const km_structure *s = in->structure;
    const char letters[] = {p->bases[a].letter, p->bases[b].letter};
    km_base_pair found = {.residues = {a, b}, .X_AB = km_pose_multiply(km_pose_inverse(p->poses[a]), p->poses[b])};
    found.family = km_nearest_family(found.X_AB, letters[0], letters[1], &found.deviation);
    compare_with_native(in, &found);
    const bool is_frayed = strcmp(found.family.text, "cWW") == 0 && km_is_canonical(letters[0], letters[1]);
    if (found.deviation < KM_PAIR_DEVIATION && !is_frayed && are_bonded(s, &s->residues[a], &s->residues[b]))
        add_pair(in, found);
}

km_vec3 km_base_centre(const km_base_pairs *pairs, int residue)
{
    return km_pose_apply(pairs->poses[residue], km_base_form_of(pairs->bases[residue].letter)->centre);
}

/* Each base meets those before it. */
static bool list_candidates(const search *in, km_arena *scratch)
{
    const int n_residues = in->structure->n_residues;
    km_vec3 *centres = KM_NEW(scratch, km_vec3, n_residues);
    km_grid grid;
    if (!centres || !km_grid_start(&grid, scratch, centres, n_residues))
        return false;
    for (int r = 0; r < n_residues; r++) {
        if (!in->pairs->bases[r].letter)
            continue;
        centres[r] = km_base_centre(in->pairs, r);
        int near[MOST_NEAR];
        for (int k = km_grid_gather(&grid, centres[r], farthest_centres, near, MOST_NEAR) - 1; k >= 0; k--)
            if (in->pairs->partner[r] != near[k])
                consider(in, near[k], r);
        km_grid_add(&grid, r);
    }
    return !in->arena->failed;
}

static int by_deviation(const void *first, const void *second)
{
    const km_base_pair *a = first, *b = second;
    return (a->deviation > b->deviation) - (a->deviation < b->deviation);
}

static void sift(km_base_pairs *p, bool is_taken[])
{
    const int n_candidates = p->count;
    if (n_candidates > p->n_canonical)
        qsort(p->list + p->n_canonical, (size_t)(n_candidates - p->n_canonical), sizeof *p->list, by_deviation);
    p->count = 0;
    for (int k = 0; k < n_candidates; k++) {
        const int first = edge_of(&p->list[k], 0), second = edge_of(&p->list[k], 1);
        if (is_taken[first] || is_taken[second])
            continue;
        is_taken[first] = is_taken[second] = true;
        p->list[p->count++] = p->list[k];
    }
}

static void place_bases(const km_structure *s, const bool is_chosen[], km_base_pairs *p)
{
    for (int r = 0; r < s->n_residues; r++) {
        km_base base;
        p->partner[r] = KM_UNPAIRED;
        if ((is_chosen && !is_chosen[r]) || !km_find_base(s, r, &base))
            continue;
        p->poses[r] = km_base_pose(&base, s->positions);
        if (km_is_finite(p->poses[r].p)) {
            p->bases[r] = base;
            p->partner[r] = KM_PAIRING_UNKNOWN;
        }
    }
}

bool km_find_base_pairs(const km_structure *s, const bool is_chosen[], const km_base_pairs *native, km_arena *arena,
                        km_base_pairs *out)
{
    KM_SCRATCH km_arena scratch = {0};
    *out = (km_base_pairs){.bases = KM_NEW(arena, km_base, s->n_residues),
                           .poses = KM_NEW(arena, km_pose, s->n_residues),
                           .partner = KM_NEW(arena, int, s->n_residues)};
    const search in = {s, arena, out, KM_NEW(&scratch, const km_base_pair *, EDGES * s->n_residues)};
    bool *is_taken = KM_NEW(&scratch, bool, EDGES * s->n_residues);
    if (arena->failed || scratch.failed)
        return false;
    for (int k = native ? native->n_canonical : 0; native && k < native->count; k++)
        in.native[edge_of(&native->list[k], 0)] = &native->list[k];
    place_bases(s, is_chosen, out);
    if (!km_find_canonical_pairs(s, out->partner))
        return false;
    for (int r = 0; r < s->n_residues; r++)
        if (out->partner[r] > r)
            add_pair(&in, (km_base_pair){.residues = {r, out->partner[r]}, .family = {"cWW"}, .is_canonical = true});
        else if (out->partner[r] < 0)
            out->partner[r] = KM_UNPAIRED;
    out->n_canonical = out->count;
    if (!list_candidates(&in, &scratch))
        return false;
    sift(out, is_taken);
    return true;
}
