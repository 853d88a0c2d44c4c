/* The density along an edge of the box, centred on the slab in each frame, and the two phases' concentrations. */
#include "analysis/analysis.h"
#include "analysis/kinds.h"
#include "analysis/measures/slab.h"
#include "base/math/box.h"
#include "base/math/circular.h"

#include <stdio.h>
#include <strings.h>

enum { MOST_KINDS = 8, LEAST_BINS = 4, MOST_BINS = 10000 };
static const double milligrams_per_millilitre = 1.66053907; /* in 1 Da/nm^3 */
/* In widths of the interface from its middle. There its tails have fallen to 2% and to 6e-6 of the step, which is
 * less than the dilute phase has. */
static const double dense_margin = 2, dilute_margin = 6;
static const double least_contrast = 2;
static const char *const axis_names[] = {"x", "y", "z"};

/* Molecules with the same selected atoms. Kind 0 is the whole selection. */
typedef struct kind {
    char name[sizeof(km_label) + 16];
    double mass; /* of one molecule; 0 for a mixture */
} kind;

typedef struct density {
    int axis, n_bins, n_kinds;
    km_atom_set centred;
    kind kinds[MOST_KINDS + 1];
    const int *kind_of;       /* for each molecule, less one */
    double *sums;             /* of mg/mL over frames: by kind, block and bin */
    double length;            /* summed over frames */
    bool *is_visited;         /* by kind and bin: whether a molecule's centre has been there */
    km_circular_sum *centres; /* of each molecule, along the axis */
} density;

static double *sums_of(const km_analysis *analysis, const density *d, int which, int block)
{
    return d->sums + ((size_t)which * (size_t)analysis->blocks.count + (size_t)block) * (size_t)d->n_bins;
}

static int longest_axis(const km_mat3 *box)
{
    int longest = 2;
    for (int axis = 1; axis >= 0; axis--)
        if (km_box_height(box, axis) > km_box_height(box, longest) * (1 + 1e-6))
            longest = axis;
    return longest;
}

/* All the atoms of the molecules that have a selected one, or else all but water. */
static km_atom_set whole_molecules(km_analysis *analysis, bool are_selected)
{
    const km_trajectory *t = analysis->trajectory;
    const km_structure *s = &t->structure;
    km_atom_set set = {0, KM_NEW(&analysis->arena, int, s->n_atoms)};
    for (int i = 0; set.atoms && i < s->n_atoms; i++)
        if (are_selected ? analysis->is_selected[t->molecule[i]]
                         : s->residues[s->atoms[i].residue].kind != KM_RESIDUE_WATER)
            set.atoms[set.count++] = i;
    return set;
}

/* From 0 to 1, how unevenly the molecules lie along an edge; 0 if chance could do as much. */
static double layering(const km_trajectory *t, km_atom_set set, int axis)
{
    const km_vec3 to_fraction = km_box_reciprocal(t->box).row[axis];
    km_circular_sum sum = {0};
    int molecules = 0;
    for (int first = 0, end = 0; first < set.count; first = end, molecules++) {
        while (end < set.count && t->molecule[set.atoms[end]] == t->molecule[set.atoms[first]])
            end++;
        for (int k = first; k < end; k++)
            km_circular_add(&sum, km_dot(to_fraction, t->structure.positions[set.atoms[k]]), 1.0 / (end - first));
    }
    return km_bunched_weight(sum) > fmax(3 * sqrt(molecules), 0.2 * molecules) ? km_bunched_weight(sum) / molecules : 0;
}

/* Ions, or everything together, show no layers of their own; then those of the solutes count. */
static km_status choose_axis(km_analysis *analysis, const char *name, density *d, km_error *err)
{
    const km_trajectory *t = analysis->trajectory;
    d->axis = name ? 0 : longest_axis(t->box);
    while (name && d->axis < 3 && strcasecmp(name, axis_names[d->axis]) != 0)
        d->axis++;
    if (d->axis == 3)
        return km_fail(err, KM_ERR_INPUT, "density: the axis is '%.40s'; give x, y or z", name);
    const km_atom_set sets[] = {whole_molecules(analysis, true), whole_molecules(analysis, false)};
    d->centred = sets[0];
    double most = 0;
    for (int k = 0; k < 2 && most == 0; k++) {
        most = 2 * layering(t, sets[k], d->axis); /* a droplet is no reason to leave the longest edge */
        for (int axis = 0; axis < 3 && !name; axis++) {
            const double own = layering(t, sets[k], axis);
            d->axis = own > most ? axis : d->axis;
            most = fmax(most, own);
        }
        d->centred = most > 0 ? sets[k] : d->centred;
    }
    if (!name)
        km_note(&analysis->notes, KM_NOTE_INFO, "density: along %s, %s", axis_names[d->axis],
                most > 0 ? "across the layers" : "the longest edge; --axis chooses another");
    return KM_OK;
}

static void tell_kinds(km_analysis *analysis, density *d)
{
    const km_molecule_kinds found = km_find_kinds(analysis->trajectory, analysis->selected, &analysis->arena);
    d->kind_of = found.of_molecule;
    d->n_kinds = found.count > 1 && found.count <= MOST_KINDS ? found.count + 1 : 1;
    if (found.count == 1)
        d->kinds[0].mass = found.kinds[0].mass;
    for (int k = 1; k < d->n_kinds; k++) {
        snprintf(d->kinds[k].name, sizeof d->kinds[k].name, "[%s]", found.kinds[k - 1].name.text);
        d->kinds[k].mass = found.kinds[k - 1].mass;
    }
}

/* Frames */

static bool suits(const km_analysis *analysis)
{
    const km_mat3 *box = analysis->trajectory->box;
    return km_is_bulk(analysis) && km_box_height(box, longest_axis(box)) >= 2 * km_box_width(box);
}

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    const km_trajectory *t = analysis->trajectory;
    if (!t->box)
        return km_fail(err, KM_ERR_INPUT, "density: %s has no periodic box", t->path);
    density *d = data;
    KM_TRY(choose_axis(analysis, def->axis, d, err));
    const double bin = def->bin != 0 ? def->bin : t->is_coarse ? 0.5 : 0.1, length = km_box_height(t->box, d->axis);
    if (!(length / bin >= LEAST_BINS && length / bin <= MOST_BINS))
        return km_fail(err, KM_ERR_INPUT, "density: the bin is %g nm; give from %g to %g nm", bin, length / MOST_BINS,
                       length / LEAST_BINS);
    d->n_bins = (int)round(length / bin);
    if (t->lacks_masses)
        km_note(&analysis->notes, KM_NOTE_WARNING,
                "density: the beads' masses are not known, so mg/mL is left empty, and `number_density` counts them");
    tell_kinds(analysis, d);
    d->sums = KM_NEW(&analysis->arena, double, (size_t)d->n_kinds *(size_t)analysis->blocks.count *(size_t)d->n_bins);
    d->is_visited = KM_NEW(&analysis->arena, bool, d->n_kinds * d->n_bins);
    d->centres = KM_NEW(&analysis->arena, km_circular_sum, t->n_molecules);
    return KM_OK;
}

static int bin_of(const density *d, double place)
{
    return (int)fmin((place - floor(place)) * d->n_bins, d->n_bins - 1);
}

/* Leaves the centres zeroed. */
static void mark_visits(const km_analysis *analysis, density *d)
{
    for (int m = 0; m < analysis->trajectory->n_molecules; m++) {
        if (km_bunched_weight(d->centres[m]) > 0) {
            const int bin = bin_of(d, km_circular_mean(d->centres[m]));
            d->is_visited[bin] = d->is_visited[(d->n_kinds > 1 ? d->kind_of[m] + 1 : 0) * d->n_bins + bin] = true;
        }
        d->centres[m] = (km_circular_sum){0};
    }
}

/* The centre is the circular mean of the mass along the edge, to which an even dilute phase adds nothing. It is that
 * of whole molecules, since a bilayer's head groups alone may be nearer each other across the water. */
static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    (void)err;
    density *d = data;
    const km_trajectory *t = analysis->trajectory;
    const km_vec3 to_fraction = km_box_reciprocal(t->box).row[d->axis], *positions = t->structure.positions;
    const int *atoms = analysis->selected.atoms, block = km_block_of(analysis->blocks, analysis->done);
    km_circular_sum sum = {0};
    for (int k = 0; k < d->centred.count; k++)
        km_circular_add(&sum, km_dot(to_fraction, positions[d->centred.atoms[k]]), t->masses[d->centred.atoms[k]]);
    const double centre = km_circular_mean(sum);
    const double per_mass = milligrams_per_millilitre * d->n_bins / km_box_volume(t->box);
    for (int k = 0; k < analysis->selected.count; k++) {
        const double place = km_dot(to_fraction, positions[atoms[k]]) - centre + 0.5;
        if (isnan(place))
            continue;
        const int bin = bin_of(d, place);
        km_circular_add(&d->centres[t->molecule[atoms[k]]], place, t->masses[atoms[k]]);
        sums_of(analysis, d, 0, block)[bin] += per_mass * t->masses[atoms[k]];
        if (d->n_kinds > 1 && t->masses[atoms[k]] > 0)
            sums_of(analysis, d, d->kind_of[t->molecule[atoms[k]]] + 1, block)[bin] += per_mass * t->masses[atoms[k]];
    }
    mark_visits(analysis, d);
    d->length += km_box_height(t->box, d->axis);
    return KM_OK;
}

/* Results */

/* Of the bins from `first` to `last` whose distance from the middle lies in a range. */
static km_mean average_bins(const km_analysis *analysis, const density *d, int which, int first, int last,
                            const double range[2], double sums[])
{
    for (int block = 0; block < analysis->blocks.count; block++) {
        double sum = 0, count = 0;
        for (int b = first; b <= last; b++)
            if (km_bin_distance(b, d->n_bins) >= range[0] && km_bin_distance(b, d->n_bins) <= range[1]) {
                sum += sums_of(analysis, d, which, block)[b];
                count++;
            }
        sums[2 * block] = sum / count;
    }
    km_mean mean = {.unit = "mg/mL"};
    km_average_conclude(&(km_average){.sums = sums}, analysis->blocks, &mean);
    mean.spread = NAN; /* only the blocks are kept */
    mean.drifts = km_blocks_trend(&(km_average){.sums = sums}, analysis->blocks);
    return mean;
}

/* The ends of chains that reach out of the slab are no sample of the dilute phase. */
static bool is_sampled(const density *d, int which, const double range[2], double mean)
{
    if (isfinite(range[1]))
        return mean > 0;
    for (int b = 0; b < d->n_bins; b++)
        if (km_bin_distance(b, d->n_bins) >= range[0] && d->is_visited[which * d->n_bins + b])
            return true;
    return false;
}

static void note_unsampled(const km_analysis *analysis, const density *d, const char *name, const double range[2])
{
    int n_bins = 0;
    for (int b = 0; b < d->n_bins; b++)
        n_bins += km_bin_distance(b, d->n_bins) >= range[0] && km_bin_distance(b, d->n_bins) <= range[1];
    const double volume = km_box_volume(analysis->trajectory->box) * n_bins / d->n_bins;
    km_note(&analysis->notes, KM_NOTE_WARNING,
            "density: %s is not known, since no molecule of it was seen there; one would make %.2g mM, so run longer",
            name, 1000 * milligrams_per_millilitre / volume);
}

static void add_phase(km_analysis *analysis, const density *d, const char *phase, const double range[2], double sums[])
{
    for (int which = 0; which < d->n_kinds; which++) {
        const kind *k = &d->kinds[which];
        char name[sizeof k->name + 32];
        km_mean mean = average_bins(analysis, d, which, 0, d->n_bins - 1, range, sums);
        mean.name = name;
        snprintf(name, sizeof name, "%s%s", phase, k->name);
        if (!is_sampled(d, which, range, mean.mean)) {
            note_unsampled(analysis, d, name, range);
            mean.mean = mean.error = NAN;
            mean.drifts = false;
        }
        km_add_mean(analysis, analysis->trajectory->lacks_masses
                                  ? (km_mean){name, mean.unit, "", NAN, NAN, NAN, false, false}
                                  : mean);
        if (k->mass == 0)
            continue;
        snprintf(name, sizeof name, "%s_molarity%s", phase, k->name);
        km_add_mean(analysis, (km_mean){name, "mM", "", 1000 * mean.mean / k->mass, 1000 * mean.error / k->mass, NAN,
                                        false, mean.drifts});
    }
}

static void add_phases(km_analysis *analysis, const density *d, const double profile[], double bin, double sums[])
{
    const double apart = km_distance_of_peaks(profile, d->n_bins);
    if (apart > 0) {
        km_add_mean(analysis, (km_mean){"peak_distance", "nm", "", apart * bin, NAN, NAN, false, false});
        km_note(&analysis->notes, KM_NOTE_WARNING,
                "density: the profile has two peaks, %.3g nm apart, so no slab is fitted to it", apart * bin);
        return;
    }
    const km_slab slab = km_fit_slab(profile, d->n_bins);
    if (!(slab.dense > least_contrast * slab.dilute)) {
        km_note(&analysis->notes, KM_NOTE_WARNING,
                "density: the profile shows no slab, so there are no two phases to measure");
        return;
    }
    const double dense[] = {0, slab.half_thickness - dense_margin * slab.width};
    const double dilute[] = {slab.half_thickness + dilute_margin * slab.width, INFINITY};
    km_add_mean(analysis, (km_mean){"slab_thickness", "nm", "", 2 * slab.half_thickness * bin, NAN, NAN, false, false});
    km_add_mean(analysis, (km_mean){"interface_width", "nm", "", slab.width * bin, NAN, NAN, false, false});
    if (dense[1] >= km_bin_distance(d->n_bins / 2, d->n_bins))
        add_phase(analysis, d, "dense", dense, sums);
    else
        km_note(&analysis->notes, KM_NOTE_WARNING,
                "density: the slab is all interface, so it has no dense phase to measure; use more molecules");
    if (dilute[0] <= km_bin_distance(0, d->n_bins))
        add_phase(analysis, d, "dilute", dilute, sums);
    else
        km_note(&analysis->notes, KM_NOTE_WARNING,
                "density: the slab's interfaces leave no dilute phase to measure; use a longer box");
}

static km_status finish(km_analysis *analysis, void *data, km_error *err)
{
    const density *d = data;
    const double bin = d->length / (double)analysis->done / d->n_bins, everywhere[] = {0, INFINITY};
    const bool lacks_masses = analysis->trajectory->lacks_masses;
    double *whole = KM_NEW(&analysis->arena, double, d->n_bins);
    double *sums = KM_NEW(&analysis->arena, double, 2 * analysis->blocks.count);
    km_add_table(analysis, "density", d->n_bins);
    double *places = km_add_numbers(analysis, axis_names[d->axis], "nm");
    for (int which = 0; which < d->n_kinds; which++) {
        char name[sizeof d->kinds->name + 16];
        snprintf(name, sizeof name, "density%s", d->kinds[which].name);
        double *means = km_add_numbers(analysis, name, "mg/mL");
        snprintf(name, sizeof name, "error%s", d->kinds[which].name);
        double *errors = km_add_numbers(analysis, name, "mg/mL");
        if (analysis->arena.failed)
            return km_no_memory(err, "the density");
        for (int b = 0; b < d->n_bins; b++) {
            const km_mean mean = average_bins(analysis, d, which, b, b, everywhere, sums);
            places[b] = (b + 0.5 - d->n_bins / 2.0) * bin;
            means[b] = lacks_masses ? NAN : mean.mean;
            errors[b] = lacks_masses ? NAN : mean.error;
            whole[b] = which == 0 ? mean.mean : whole[b];
        }
    }
    double *counts = lacks_masses ? km_add_numbers(analysis, "number_density", "1/nm^3") : NULL;
    for (int b = 0; counts && b < d->n_bins; b++)
        counts[b] = whole[b] / milligrams_per_millilitre;
    add_phases(analysis, d, whole, bin, sums);
    return KM_OK;
}

const km_measurer km_measure_density = {"density", sizeof(density), suits, start, measure, finish};
