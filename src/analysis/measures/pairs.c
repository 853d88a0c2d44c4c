/* The base pairs of RNA and DNA: the canonical ones as a stem has them, and the others by Leontis and Westhof's
 * families. */
#include "analysis/measures/pair_counts.h"
#include "base/math/vec3.h"
#include "molecule/elements.h"
#include "molecule/residues/bases.h"
#include "molecule/residues/stems.h"
#include "molecule/space/grid.h"

#include <stdlib.h>
#include <string.h>

enum { EDGES = 3, MOST_NEAR = 64 };
static const double farthest_centres = 0.9, longest_hydrogen_bond = 0.35; /* nm */

typedef struct candidate {
    int residues[2];
    km_family family;
    double deviation;
    km_pose X_AB;
} candidate;

typedef struct pairs {
    km_pair_counts counts;
    int n_candidates;
    candidate *candidates;
    km_grid grid; /* of the centres */
    int canonical_series, other_series, native_series;
    int n_canonical; /* last found */

    /* For each residue */
    km_base *bases; /* without a letter, unless it is selected */
    km_pose *poses;
    km_vec3 *centres;
    int *partner;
    bool *is_taken;    /* each of its edges */
    candidate *native; /* for each of its edges, the reference's other pair in which it is first; or zeros */
} pairs;

static const char *const edges = "WHS";
static int edge_of(km_family family, int side) { return (int)(strchr(edges, family.text[1 + side]) - edges); }
static int kind_of(km_family family)
{
    return ((family.text[0] == 't') * EDGES + edge_of(family, 0)) * EDGES + edge_of(family, 1);
}

static km_family family_of(int kind)
{
    return (km_family){{kind < EDGES * EDGES ? 'c' : 't', edges[kind / EDGES % EDGES], edges[kind % EDGES]}};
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

/* A native pair that is bent keeps its family while it is as near to the reference's pose as a pair is to an ideal. */
static void compare_with_native(const pairs *p, candidate *found)
{
    const int a = found->residues[0], b = found->residues[1];
    for (const candidate *native = p->native + EDGES * a; native < p->native + EDGES * (a + 1); native++) {
        if (native->residues[1] != b)
            continue;
        const double deviation = km_pair_deviation(native->X_AB, found->X_AB, p->bases[a].letter, p->bases[b].letter);
        if (deviation < found->deviation) {
            found->deviation = deviation;
            found->family = native->family;
        }
    }
}

static void consider(km_analysis *analysis, pairs *p, const km_structure *s, int a, int b)
{
    const char letters[] = {p->bases[a].letter, p->bases[b].letter};
    candidate found = {.residues = {a, b}, .X_AB = km_pose_multiply(km_pose_inverse(p->poses[a]), p->poses[b])};
    found.family = km_nearest_family(found.X_AB, letters[0], letters[1], &found.deviation);
    compare_with_native(p, &found);
    const bool is_frayed = strcmp(found.family.text, "cWW") == 0 && km_is_canonical(letters[0], letters[1]);
    if (found.deviation < KM_PAIR_DEVIATION && !is_frayed && are_bonded(s, &s->residues[a], &s->residues[b]) &&
        KM_RESERVE(&analysis->arena, p->candidates, p->n_candidates + 1))
        p->candidates[p->n_candidates++] = found;
}

/* Each base meets those before it. One that the reference lacks has no pose. */
static void list_candidates(km_analysis *analysis, pairs *p, const km_structure *s)
{
    p->n_candidates = 0;
    for (int r = 0; r < s->n_residues; r++) {
        if (!p->bases[r].letter)
            continue;
        p->poses[r] = km_base_pose(&p->bases[r], s->positions);
        p->centres[r] = km_pose_apply(p->poses[r], km_base_form_of(p->bases[r].letter)->centre);
        if (!km_is_finite(p->centres[r]))
            continue;
        int near[MOST_NEAR];
        for (int k = km_grid_gather(&p->grid, p->centres[r], farthest_centres, near, MOST_NEAR) - 1; k >= 0; k--)
            if (p->partner[r] != near[k])
                consider(analysis, p, s, near[k], r);
        km_grid_add(&p->grid, r);
    }
    for (int r = s->n_residues - 1; r >= 0; r--)
        km_grid_remove(&p->grid, r);
}

static int by_deviation(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    return (a->deviation > b->deviation) - (a->deviation < b->deviation);
}

/* An edge has one partner at most. */
static void take(km_analysis *analysis, pairs *p, candidate pair, bool in_reference)
{
    bool *first = &p->is_taken[EDGES * pair.residues[0] + edge_of(pair.family, 0)];
    bool *second = &p->is_taken[EDGES * pair.residues[1] + edge_of(pair.family, 1)];
    if (*first || *second)
        return;
    *first = *second = true;
    if (in_reference && p->partner[pair.residues[0]] != pair.residues[1])
        p->native[first - p->is_taken] = pair;
    km_count_pair(analysis, &p->counts, (km_residue_pair){{pair.residues[0], pair.residues[1]}, kind_of(pair.family)},
                  in_reference);
}

static km_status find_pairs(km_analysis *analysis, pairs *p, km_vec3 positions[], bool in_reference, km_error *err)
{
    km_structure s = analysis->trajectory->structure;
    s.positions = positions;
    for (int r = 0; r < s.n_residues; r++) {
        const bool is_there = p->bases[r].letter && km_is_finite(positions[p->bases[r].atom[0]]);
        p->partner[r] = is_there ? KM_PAIRING_UNKNOWN : KM_UNPAIRED;
    }
    if (!km_find_canonical_pairs(&s, p->partner))
        return km_no_memory(err, "the base pairs");
    memset(p->is_taken, 0, EDGES * (size_t)s.n_residues * sizeof *p->is_taken);
    p->counts.found = p->counts.found_native = 0;
    for (int r = 0; r < s.n_residues; r++)
        if (p->partner[r] > r)
            take(analysis, p, (candidate){.residues = {r, p->partner[r]}, .family = {"cWW"}}, in_reference);
    p->n_canonical = p->counts.found;

    list_candidates(analysis, p, &s);
    if (p->n_candidates > 0)
        qsort(p->candidates, (size_t)p->n_candidates, sizeof *p->candidates, by_deviation);
    for (int k = 0; k < p->n_candidates; k++)
        take(analysis, p, p->candidates[k], in_reference);
    return analysis->arena.failed ? km_no_memory(err, "the base pairs") : KM_OK;
}

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    (void)def;
    const km_structure *s = &analysis->trajectory->structure;
    km_arena *arena = &analysis->arena;
    pairs *p = data;
    *p = (pairs){.bases = KM_NEW(arena, km_base, s->n_residues),
                 .poses = KM_NEW(arena, km_pose, s->n_residues),
                 .centres = KM_NEW(arena, km_vec3, s->n_residues),
                 .partner = KM_NEW(arena, int, s->n_residues),
                 .is_taken = KM_NEW(arena, bool, EDGES * s->n_residues),
                 .native = KM_NEW(arena, candidate, EDGES * s->n_residues)};
    if (arena->failed || !km_grid_start(&p->grid, arena, p->centres, s->n_residues))
        return km_no_memory(err, "the base pairs");
    bool has_bases = false;
    for (int k = 0, last = -1; k < analysis->selected.count; k++) {
        const int r = s->atoms[analysis->selected.atoms[k]].residue;
        km_base base;
        if (r != last && km_find_base(s, r, &base)) {
            p->bases[r] = base;
            has_bases = true;
        }
        last = r;
    }
    if (!has_bases)
        return km_fail(err, KM_ERR_INPUT,
                       "pairs: no selected nucleotide has the atoms of its base; for beads, try contacts");
    KM_TRY(find_pairs(analysis, p, analysis->reference, true, err));
    p->canonical_series = km_add_series(analysis, "series", "canonical_pairs", "", false);
    p->other_series = km_add_series(analysis, "series", "other_pairs", "", false);
    p->native_series = p->counts.n_native > 0 ? km_add_series(analysis, "series", "native_pairs", "", false) : -1;
    return KM_OK;
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    pairs *p = data;
    KM_TRY(find_pairs(analysis, p, analysis->trajectory->structure.positions, false, err));
    analysis->values[p->canonical_series] = p->n_canonical;
    analysis->values[p->other_series] = p->counts.found - p->n_canonical;
    if (p->native_series >= 0)
        analysis->values[p->native_series] = (double)p->counts.found_native / p->counts.n_native;
    return KM_OK;
}

static km_status finish(km_analysis *analysis, void *data, km_error *err)
{
    km_pair_counts *counts = &((pairs *)data)->counts;
    KM_TRY(km_tabulate_pairs(analysis, counts, "pairs", err));
    const char **families = km_add_texts(analysis, "family");
    for (int row = 0; families && row < counts->count; row++)
        families[row] = km_arena_string(&analysis->arena, family_of(counts->pairs[row].pair.kind).text);
    return KM_OK;
}

const km_measurer km_measure_pairs = {"pairs", sizeof(pairs), km_is_one_piece, start, measure, finish};
