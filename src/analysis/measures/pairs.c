/* How often each base pair of RNA and DNA is formed. */
#include "analysis/measures/pair_counts.h"
#include "molecule/residues/base_pairs.h"

#include <string.h>

enum { EDGES = 3 };

typedef struct pairs {
    km_pair_counts counts;
    int canonical_series, other_series, native_series;
    bool *is_chosen;      /* each residue */
    km_base_pairs native; /* the reference's */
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

static void count_pairs(km_analysis *analysis, pairs *p, const km_base_pairs *found, bool in_reference)
{
    p->counts.found = p->counts.found_native = 0;
    for (int k = 0; k < found->count; k++) {
        const km_base_pair *pair = &found->list[k];
        km_count_pair(analysis, &p->counts,
                      (km_residue_pair){{pair->residues[0], pair->residues[1]}, kind_of(pair->family)}, in_reference);
    }
}

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    (void)def;
    km_structure s = analysis->trajectory->structure;
    pairs *p = data;
    p->is_chosen = KM_NEW(&analysis->arena, bool, s.n_residues);
    if (!p->is_chosen)
        return km_no_memory(err, "the base pairs");
    bool has_bases = false;
    for (int k = 0; k < analysis->selected.count; k++) {
        const int r = s.atoms[analysis->selected.atoms[k]].residue;
        km_base base;
        has_bases = has_bases || km_find_base(&s, r, &base);
        p->is_chosen[r] = true;
    }
    if (!has_bases)
        return km_fail(err, KM_ERR_INPUT,
                       "pairs: no selected nucleotide has the atoms of its base; for beads, try contacts");
    s.positions = analysis->reference;
    if (!km_find_base_pairs(&s, p->is_chosen, NULL, &analysis->arena, &p->native))
        return km_no_memory(err, "the base pairs");
    count_pairs(analysis, p, &p->native, true);
    p->canonical_series = km_add_series(analysis, "series", "canonical_pairs", "", false);
    p->other_series = km_add_series(analysis, "series", "other_pairs", "", false);
    p->native_series = p->counts.n_native > 0 ? km_add_series(analysis, "series", "native_pairs", "", false) : -1;
    return KM_OK;
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    pairs *p = data;
    km_base_pairs found;
    if (!km_find_base_pairs(&analysis->trajectory->structure, p->is_chosen, &p->native, &scratch, &found))
        return km_no_memory(err, "the base pairs");
    count_pairs(analysis, p, &found, false);
    analysis->values[p->canonical_series] = found.n_canonical;
    analysis->values[p->other_series] = found.count - found.n_canonical;
    if (p->native_series >= 0)
        analysis->values[p->native_series] = (double)p->counts.found_native / p->counts.n_native;
    return analysis->arena.failed ? km_no_memory(err, "the base pairs") : KM_OK;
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
