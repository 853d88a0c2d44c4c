/* Which atoms an analysis is about, and in which of their periodic images. */
#include "analysis/analysis.h"
#include "base/math/box.h"
#include "molecule/elements.h"
#include "molecule/residue.h"

enum { MOST_IN_A_COMPLEX = 8, MOST_GATHERED = 64, SAMPLES = 100 };

/* Sets */

static km_status select_atoms(km_analysis *analysis, const char *selection, km_atom_set *out, km_error *err)
{
    return km_list_selected(&analysis->trajectory->structure, selection, &analysis->arena, out, err);
}

km_status km_choose_atoms(km_analysis *analysis, const char *selection, const char *what, km_atom_set *out,
                          km_error *err)
{
    km_status status = select_atoms(analysis, selection, out, err);
    if (status == KM_OK && out->count == 0)
        status = km_fail(err, KM_ERR_INPUT, "\"%.200s\" chooses no atom of %s", selection, analysis->trajectory->path);
    if (status == KM_OK)
        status = km_note_unmatched(&analysis->trajectory->structure, selection, &analysis->notes, err);
    if (status != KM_OK)
        km_error_prefix(err, "%s: ", what);
    return status;
}

km_atom_set km_heavy_atoms(km_analysis *analysis, km_atom_set set)
{
    km_atom_set heavy = {0, KM_NEW(&analysis->arena, int, set.count)};
    for (int k = 0; heavy.atoms && k < set.count; k++)
        if (analysis->trajectory->structure.atoms[set.atoms[k]].element != KM_HYDROGEN)
            heavy.atoms[heavy.count++] = set.atoms[k];
    return heavy.count > 0 ? heavy : set;
}

km_vec3 km_centre_of_mass(const km_analysis *analysis, km_atom_set set)
{
    const km_trajectory *t = analysis->trajectory;
    km_vec3 weighted = {0}, plain = {0};
    double mass = 0;
    for (int k = 0; k < set.count; k++) {
        weighted = km_add_scaled(weighted, t->masses[set.atoms[k]], t->structure.positions[set.atoms[k]]);
        plain = km_add(plain, t->structure.positions[set.atoms[k]]);
        mass += t->masses[set.atoms[k]];
    }
    return mass > 0 ? km_scale(1 / mass, weighted) : km_scale(1.0 / set.count, plain);
}

/* The subject */

static km_status choose_defaults(km_analysis *analysis, km_error *err)
{
    const char *const widening[] = {"protein or nucleic", "not water", "all"};
    for (size_t k = 0; k < sizeof widening / sizeof *widening && analysis->selected.count == 0; k++)
        KM_TRY(select_atoms(analysis, widening[k], &analysis->selected, err));
    KM_TRY(select_atoms(analysis, "backbone", &analysis->compared, err));
    if (analysis->compared.count == 0)
        analysis->compared = km_heavy_atoms(analysis, analysis->selected);
    return KM_OK;
}

km_status km_choose_subject(km_analysis *analysis, const km_analysis_def *def, km_error *err)
{
    const km_trajectory *t = analysis->trajectory;
    bool *seen = analysis->is_selected = KM_NEW(&analysis->arena, bool, t->n_molecules);
    if (!seen || !km_mark_stems(analysis->trajectory))
        return km_no_memory(err, "a selection");
    if (def->select) {
        KM_TRY(km_choose_atoms(analysis, def->select, "select", &analysis->selected, err));
        analysis->compared = analysis->selected;
    } else {
        KM_TRY(choose_defaults(analysis, err));
    }
    analysis->fitted = analysis->compared;
    if (def->fit)
        KM_TRY(km_choose_atoms(analysis, def->fit, "fit", &analysis->fitted, err));
    for (int k = 0; k < analysis->selected.count; k++) {
        analysis->n_molecules += !seen[t->molecule[analysis->selected.atoms[k]]];
        seen[t->molecule[analysis->selected.atoms[k]]] = true;
    }
    return KM_OK;
}

bool km_is_bulk(const km_analysis *analysis)
{
    const km_trajectory *t = analysis->trajectory;
    return t->box && analysis->n_molecules > (t->is_coarse ? MOST_IN_A_COMPLEX : MOST_GATHERED);
}

/* Of an open system, only the polymers can be expected to stay. */
bool km_is_one_piece(const km_analysis *analysis)
{
    const km_trajectory *t = analysis->trajectory;
    for (int k = 0; t->record.is_open && k < analysis->fitted.count; k++)
        if (!km_is_polymer_residue(&t->structure.residues[t->structure.atoms[analysis->fitted.atoms[k]].residue]))
            return false;
    return t->record.has_atoms && !km_is_bulk(analysis);
}

/* Images */

typedef struct sample {
    int molecule, n_atoms, seen, count;
    km_vec3 points[SAMPLES];
} sample;

static sample *sample_of(sample samples[], int *n_samples, int molecule)
{
    for (int k = 0; k < *n_samples; k++)
        if (samples[k].molecule == molecule)
            return &samples[k];
    if (*n_samples == MOST_GATHERED)
        return NULL;
    samples[*n_samples].molecule = molecule;
    return &samples[(*n_samples)++];
}

/* Takes evenly spaced atoms of each molecule that is fitted or selected. Returns the number of molecules. */
static int take_samples(const km_analysis *analysis, const km_vec3 positions[], sample samples[])
{
    const km_trajectory *t = analysis->trajectory;
    const km_atom_set sets[] = {analysis->fitted, analysis->selected};
    int n_samples = 0;
    for (int pass = 0; pass < 4; pass++)
        for (int k = 0; k < sets[pass % 2].count; k++) {
            const int atom = sets[pass % 2].atoms[k];
            sample *into = km_is_finite(positions[atom]) ? sample_of(samples, &n_samples, t->molecule[atom]) : NULL;
            if (into && pass < 2)
                into->n_atoms++;
            else if (into && (int64_t)into->seen++ * SAMPLES >= (int64_t)into->count * into->n_atoms)
                into->points[into->count++] = positions[atom];
        }
    return n_samples;
}

/* How near a molecule comes to one that has been placed, and in which image. */
typedef struct approach {
    double distance;
    km_vec3 edges;
} approach;

static void come_nearer(const km_mat3 *box, const sample *placed, km_vec3 shift, const sample *loose, approach *best)
{
    for (int i = 0; i < placed->count; i++)
        for (int j = 0; j < loose->count; j++) {
            const km_vec3 separation = km_sub(km_add(placed->points[i], shift), loose->points[j]);
            const km_vec3 edges = km_box_edges_in(box, separation);
            const double distance = km_distance(separation, km_box_shift(box, edges));
            if (distance < best->distance)
                *best = (approach){distance, edges};
        }
}

/* Grows the complex by whichever molecule comes nearest to it. Returns how many are not where the file has them. */
static int gather(const km_mat3 *box, const sample samples[], int n_samples, km_vec3 images[])
{
    approach nearest[MOST_GATHERED];
    bool is_placed[MOST_GATHERED] = {false};
    for (int k = 0; k < MOST_GATHERED; k++)
        nearest[k] = (approach){.distance = INFINITY};
    int moved = 0;
    for (int last = 0, next; last >= 0; last = next) {
        is_placed[last] = true;
        images[samples[last].molecule] = nearest[last].edges;
        moved += km_norm(nearest[last].edges) > 0;
        next = -1;
        for (int k = 0; k < n_samples; k++) {
            if (is_placed[k])
                continue;
            come_nearer(box, &samples[last], km_box_shift(box, nearest[last].edges), &samples[k], &nearest[k]);
            if (next < 0 || nearest[k].distance < nearest[next].distance)
                next = k;
        }
    }
    return moved;
}

/* *out stays NULL if the molecules are not to be moved. `whose` is for the note. */
static km_status find_images(km_analysis *analysis, const km_mat3 *box, const km_vec3 positions[], const char *whose,
                             km_vec3 **out, km_error *err)
{
    if (!box || km_is_bulk(analysis))
        return KM_OK;
    sample *samples = KM_NEW(&analysis->arena, sample, MOST_GATHERED);
    *out = KM_NEW(&analysis->arena, km_vec3, analysis->trajectory->n_molecules);
    if (!samples || !*out)
        return km_no_memory(err, "the molecules");
    const int moved = gather(box, samples, take_samples(analysis, positions, samples), *out);
    if (moved > 0)
        km_note(&analysis->notes, KM_NOTE_INFO, "took %d of the %smolecules in the periodic image nearest the others",
                moved, whose);
    return KM_OK;
}

km_status km_choose_images(km_analysis *analysis, km_error *err)
{
    const km_trajectory *t = analysis->trajectory;
    return find_images(analysis, t->box, t->structure.positions, "", &analysis->images, err);
}

km_status km_renew_images(km_analysis *analysis, km_error *err)
{
    const km_trajectory *t = analysis->trajectory;
    KM_SCRATCH km_arena scratch = {0};
    sample *samples = KM_NEW(&scratch, sample, MOST_GATHERED);
    if (!samples)
        return km_no_memory(err, "the molecules");
    gather(t->box, samples, take_samples(analysis, t->structure.positions, samples), analysis->images);
    return KM_OK;
}

km_status km_count_separated(km_analysis *analysis, int *out, km_error *err)
{
    const km_trajectory *t = analysis->trajectory;
    *out = 0;
    if (!analysis->images)
        return KM_OK;
    sample *samples = KM_NEW(&analysis->arena, sample, MOST_GATHERED);
    km_vec3 *images = KM_NEW(&analysis->arena, km_vec3, t->n_molecules);
    if (!samples || !images)
        return km_no_memory(err, "the molecules");
    *out = gather(t->box, samples, take_samples(analysis, t->structure.positions, samples), images);
    return KM_OK;
}

km_status km_gather_reference(km_analysis *analysis, km_error *err)
{
    km_vec3 *images = NULL;
    KM_TRY(find_images(analysis, &analysis->reference_box, analysis->reference, "reference's ", &images, err));
    km_move_to_images(analysis->trajectory, &analysis->reference_box, images, analysis->reference);
    return KM_OK;
}

void km_move_to_images(const km_trajectory *trajectory, const km_mat3 *box, const km_vec3 images[], km_vec3 positions[])
{
    for (int i = 0; images && i < trajectory->structure.n_atoms; i++)
        positions[i] = km_add(positions[i], km_box_shift(box, images[trajectory->molecule[i]]));
}
