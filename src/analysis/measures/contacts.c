/* Pairs of residues that have heavy atoms within a cutoff of each other. */
#include "analysis/measures/pair_counts.h"
#include "base/math/box.h"
#include "molecule/space/grid.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_APART = 3 }; /* along a chain; nearer residues always touch */
static const double longest_cutoff = 3;

typedef struct contacts {
    km_atom_set sides[2];
    bool is_one_sided;
    double cutoff;
    km_grid grid; /* of the second side */
    int *near;
    int *places; /* for each residue, along its chain */
    int *met_by; /* for each residue, the last that was found to touch it */
    km_pair_counts counts;
    km_map reversed;     /* pairs that can be found from both ends, and the last pass in which they were */
    bool *is_on_side[2]; /* for each residue */
    int pass;
    int count_series, native_series;
} contacts;

/* Where the sides share residues, a pair may be met once from each end. */
static bool is_repeated(km_analysis *analysis, contacts *c, int a, int b)
{
    if (c->is_one_sided)
        return b < a;
    if (!c->is_on_side[0][b] || !c->is_on_side[1][a])
        return false;
    const int key[] = {a < b ? a : b, a < b ? b : a}, *last = km_map_find(&c->reversed, key, sizeof key);
    if (last && *last == c->pass)
        return true;
    km_map_put(&c->reversed, &analysis->arena, key, sizeof key, c->pass);
    return false;
}

static void touch(km_analysis *analysis, contacts *c, int atom, km_vec3 at, bool in_reference)
{
    const km_trajectory *t = analysis->trajectory;
    const int a = t->structure.atoms[atom].residue;
    for (int k = km_grid_gather(&c->grid, at, c->cutoff, c->near, c->sides[1].count) - 1; k >= 0; k--) {
        const int b = t->structure.atoms[c->near[k]].residue;
        const bool are_neighbours =
            t->molecule[atom] == t->molecule[c->near[k]] && abs(c->places[a] - c->places[b]) < LEAST_APART;
        if (c->met_by[b] == a || are_neighbours)
            continue;
        c->met_by[b] = a;
        const bool is_swapped = b < a && c->is_on_side[0][b] && c->is_on_side[1][a];
        if (!is_repeated(analysis, c, a, b))
            km_count_pair(analysis, &c->counts, (km_residue_pair){{is_swapped ? b : a, is_swapped ? a : b}, 0},
                          in_reference);
    }
}

/* Atoms that the reference lacks touch nothing there. */
static void find_contacts(km_analysis *analysis, contacts *c, const km_vec3 positions[], const km_mat3 *box,
                          bool in_reference)
{
    c->grid.positions = positions;
    km_grid_reset(&c->grid, box, c->cutoff);
    memset(c->met_by, -1, (size_t)analysis->trajectory->structure.n_residues * sizeof *c->met_by);
    c->counts.found = c->counts.found_native = 0;
    c->pass++;
    for (const int *atom = c->sides[1].atoms; atom < c->sides[1].atoms + c->sides[1].count; atom++)
        if (km_is_finite(positions[*atom]))
            km_grid_add(&c->grid, *atom);
    for (const int *atom = c->sides[0].atoms; atom < c->sides[0].atoms + c->sides[0].count; atom++)
        if (km_is_finite(positions[*atom]))
            touch(analysis, c, *atom, positions[*atom], in_reference);
}

static km_status reserve(km_analysis *analysis, contacts *c, km_error *err)
{
    const km_structure *s = &analysis->trajectory->structure;
    c->near = KM_NEW(&analysis->arena, int, c->sides[1].count);
    c->met_by = KM_NEW(&analysis->arena, int, s->n_residues);
    c->places = KM_NEW(&analysis->arena, int, s->n_residues);
    for (int r = 1; c->places && r < s->n_residues; r++)
        c->places[r] = c->places[r - 1] + km_residues_apart(analysis->trajectory, r, LEAST_APART);
    for (int side = 0; side < 2; side++) {
        c->is_on_side[side] = KM_NEW(&analysis->arena, bool, s->n_residues);
        for (int k = 0; c->is_on_side[side] && k < c->sides[side].count; k++)
            c->is_on_side[side][s->atoms[c->sides[side].atoms[k]].residue] = true;
    }
    km_grid_start(&c->grid, &analysis->arena, s->positions, s->n_atoms);
    return analysis->arena.failed ? km_no_memory(err, "the contacts") : KM_OK;
}

static km_status check_box(const km_trajectory *t, double cutoff, km_error *err)
{
    if (t->box && 2 * cutoff > km_box_width(t->box))
        return km_fail(err, KM_ERR_INPUT,
                       "contacts: the cutoff, %g nm, is over half the box's width; give a shorter one", cutoff);
    return KM_OK;
}

/* Beads, or an atom or two of each residue of a chain. */
static bool is_coarse(const km_structure *s, km_atom_set set)
{
    int residues = 0;
    for (int k = 0; k < set.count; k++) {
        const int r = s->atoms[set.atoms[k]].residue;
        residues += km_is_polymer_residue(&s->residues[r]) && (k == 0 || r != s->atoms[set.atoms[k - 1]].residue);
    }
    return set.count <= 2 * residues;
}

static bool suits(const km_analysis *analysis) { return km_is_one_piece(analysis) && analysis->trajectory->topology; }

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    const km_trajectory *t = analysis->trajectory;
    contacts *c = data;
    c->is_one_sided = !def->against;
    c->sides[0] = c->sides[1] = km_heavy_atoms(analysis, analysis->selected);
    if (def->against) {
        KM_TRY(km_choose_atoms(analysis, def->against, "against", &c->sides[1], err));
        c->sides[1] = km_heavy_atoms(analysis, c->sides[1]);
    }
    const bool are_beads =
        t->record.has_own_beads || (is_coarse(&t->structure, c->sides[0]) && is_coarse(&t->structure, c->sides[1]));
    c->cutoff = def->cutoff != 0 ? def->cutoff : are_beads ? 0.8 : 0.45;
    if (!(c->cutoff > 0 && c->cutoff <= longest_cutoff))
        return km_fail(err, KM_ERR_INPUT, "contacts: the cutoff is %g %s; give from 0 to %g %s", c->cutoff,
                       t->length_unit, longest_cutoff, t->length_unit);
    KM_TRY(check_box(t, c->cutoff, err));
    KM_TRY(reserve(analysis, c, err));
    find_contacts(analysis, c, analysis->reference, analysis->reference_has_box ? &analysis->reference_box : NULL,
                  true);
    c->count_series = km_add_series(analysis, "series", "contacts", "", false);
    c->native_series = c->counts.n_native > 0 ? km_add_series(analysis, "series", "native_contacts", "", false) : -1;
    km_note(&analysis->notes, KM_NOTE_INFO, "contacts: residues within %g %s; %s has %d", c->cutoff, t->length_unit,
            def->reference ? def->reference : "the first frame", c->counts.n_native);
    return KM_OK;
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    contacts *c = data;
    const km_trajectory *t = analysis->trajectory;
    KM_TRY(check_box(t, c->cutoff, err));
    find_contacts(analysis, c, t->structure.positions, t->box, false);
    analysis->values[c->count_series] = c->counts.found;
    if (c->native_series >= 0)
        analysis->values[c->native_series] = (double)c->counts.found_native / c->counts.n_native;
    return analysis->arena.failed ? km_no_memory(err, "the contacts") : KM_OK;
}

static km_status finish(km_analysis *analysis, void *data, km_error *err)
{
    return km_tabulate_pairs(analysis, &((contacts *)data)->counts, "contacts", err);
}

const km_measurer km_measure_contacts = {"contacts", sizeof(contacts), suits, start, measure, finish};
