/* The errors come from a jackknife: MBAR is solved again without each block of time, which is taken out of all the
 * windows at once. That allows for the memory of each window, and for walkers that pass between them. */
#include "analysis/free_energy/pmf.h"

#include "analysis/free_energy/windows.h"
#include "base/math/constants.h"

#include <math.h>

enum { MOST_BINS = 10000, FEWEST_IN_AN_END_BIN = 3 };

/* An estimate is a row of free energies: one for each bin, and then these. */
enum { LOG_KD, SLOPE_APART, LAST_WINDOW, EXTRAS };

typedef struct estimator {
    const km_pmf_def *def;
    const km_notes *notes;
    km_arena *arena;
    km_pmf *out;
    km_window_statistics *statistics;
    km_window_samples joined;
    int *members;
    km_mbar mbar;
    double start, width; /* of the bins */
    int lowest;          /* the bin of the least PMF */
    double *whole;       /* the estimate from all the samples */
    double *changes;     /* by how much each block's absence changes it */
} estimator;

static double add_logarithms(double a, double b)
{
    return isinf(fmin(a, b)) ? fmax(a, b) : fmax(a, b) + log1p(exp(-fabs(a - b)));
}

/* The integral of the Jacobian. */
static double volume_between(km_jacobian jacobian, double from, double to)
{
    if (jacobian == KM_JACOBIAN_SPHERE)
        return 4 * KM_PI / 3 * (pow(to, 3) - pow(from, 3));
    return jacobian == KM_JACOBIAN_SINE ? cos(from) - cos(fmin(to, KM_PI)) : to - from;
}

/* Bins */

static double edge_of(const estimator *e, int bin) { return e->start + bin * e->width; }

static double volume_of(const estimator *e, int bin)
{
    return volume_between(e->def->jacobian, edge_of(e, bin), edge_of(e, bin + 1));
}

static bool is_out_of_reach(const estimator *e, int bin)
{
    return e->def->reach > 0 && edge_of(e, bin + 1) > e->def->reach * (1 + 1e-9);
}

/* -1 if it lies in none. */
static int bin_of(const estimator *e, double value)
{
    double offset = value - e->start;
    offset -= e->joined.is_periodic ? 2 * KM_PI * floor(offset / (2 * KM_PI)) : 0;
    return offset >= 0 && offset / e->width < e->out->n_bins ? (int)(offset / e->width) : -1;
}

static void count_samples(const estimator *e, const double values[], int64_t count, double histogram[])
{
    for (int64_t i = 0; i < count; i++) {
        const int bin = bin_of(e, values[i]);
        if (bin >= 0)
            histogram[bin]++;
    }
}

/* Returns how many bins cover the samples. A torsion's divide the turn evenly. */
static double lay_out_bins(estimator *e)
{
    const km_window_samples *all = &e->def->samples;
    const double first = all->centres[0], last = all->centres[all->count - 1];
    double spacing = INFINITY, least = INFINITY, most = -INFINITY;
    for (int k = 0; k < all->count; k++) {
        spacing = k > 0 ? fmin(spacing, all->centres[k] - all->centres[k - 1]) : spacing;
        least = fmin(least, e->statistics[k].least);
        most = fmax(most, e->statistics[k].most);
    }
    e->width = e->def->bin > 0 ? e->def->bin : fmax(spacing / 4, 10 * (most - least) / MOST_BINS);
    if (!all->is_periodic) {
        e->start = e->width * floor(least / e->width);
        return floor((most - e->start) / e->width) + 1;
    }
    const double count = fmax(1, round(2 * KM_PI / e->width));
    e->width = 2 * KM_PI / count;
    e->start = most - least >= 2 * KM_PI ? first : e->width * floor(((first + last) / 2 - KM_PI) / e->width);
    return count;
}

static km_status make_bins(estimator *e, km_error *err)
{
    km_pmf *out = e->out;
    const km_window_samples *all = &e->def->samples;
    const int64_t frames = all->blocks.frames;
    const double count = lay_out_bins(e);
    if (!(count <= MOST_BINS))
        return km_fail(err, KM_ERR_INPUT, "--bin: that makes %.0f bins, and the limit is %d; give a wider one", count,
                       MOST_BINS);
    out->n_bins = (int)count;
    out->samples = KM_NEW(e->arena, double, out->n_bins);
    if (!out->samples)
        return km_no_memory(err, "the PMF");
    count_samples(e, e->joined.values, e->joined.count * frames, out->samples);
    double enough = 0;
    for (int bin = 0; bin < out->n_bins; bin++)
        enough = fmax(enough, fmin(out->samples[bin], FEWEST_IN_AN_END_BIN));
    for (; out->samples[0] < enough; out->samples++, out->n_bins--)
        e->start += e->width;
    while (out->samples[out->n_bins - 1] < enough)
        out->n_bins--;

    double **const columns[] = {&out->value, &out->pmf, &out->error, &out->free_energy};
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
        *columns[k] = KM_NEW(e->arena, double, out->n_bins);
    out->histograms = KM_NEW(e->arena, double, all->count * out->n_bins);
    e->whole = KM_NEW(e->arena, double, out->n_bins + EXTRAS);
    e->changes = KM_NEW(e->arena, double, (out->n_bins + EXTRAS) * all->blocks.count);
    if (e->arena->failed)
        return km_no_memory(err, "the PMF");
    for (int k = 0; k < all->count; k++)
        count_samples(e, all->values + k * frames, frames, out->histograms + (ptrdiff_t)k * out->n_bins);
    return KM_OK;
}

/* Estimates, from the weights as they stand */

static double log_weight_between(const estimator *e, double from, double to)
{
    double sum = -INFINITY;
    for (int64_t i = 0; i < e->joined.count * e->joined.blocks.frames; i++)
        if (e->joined.values[i] >= from && e->joined.values[i] < to)
            sum = add_logarithms(sum, e->mbar.log_weights[i]);
    return sum;
}

static double pmf_between(const estimator *e, double from, double to)
{
    return log(volume_between(e->def->jacobian, from, to)) - log_weight_between(e, from, to);
}

/* The PMF, but for a constant. */
static void estimate_bins(const estimator *e, double row[])
{
    for (int bin = 0; bin < e->out->n_bins; bin++)
        row[bin] = -INFINITY;
    for (int64_t i = 0; i < e->joined.count * e->joined.blocks.frames; i++) {
        const int bin = bin_of(e, e->joined.values[i]);
        if (bin >= 0)
            row[bin] = add_logarithms(row[bin], e->mbar.log_weights[i]);
    }
    for (int bin = 0; bin < e->out->n_bins; bin++)
        row[bin] = is_out_of_reach(e, bin) ? INFINITY : log(volume_of(e, bin)) - row[bin];
}

/* The association constant is the weight of the bound states, over that of a unit of volume far apart. Two like
 * molecules make half as many pairs. */
static void estimate(const estimator *e, double row[])
{
    const km_binding *binding = &e->out->binding;
    double *extras = row + e->out->n_bins;
    estimate_bins(e, row);
    double zero = row[e->lowest];
    extras[LAST_WINDOW] = e->mbar.free_energies[e->joined.count - 1];
    if (e->out->has_binding) {
        const double *far = binding->unbound, middle = (far[0] + far[1]) / 2;
        zero = pmf_between(e, far[0], far[1]);
        extras[LOG_KD] =
            log(e->def->symmetry / KM_PER_NM3_IN_A_MOLAR) - log_weight_between(e, 0, binding->cutoff) - zero;
        extras[SLOPE_APART] = pmf_between(e, middle, far[1]) - pmf_between(e, far[0], middle);
    }
    for (int bin = 0; bin < e->out->n_bins; bin++)
        row[bin] -= zero;
}

/* A bin with few samples may be lowest by chance. */
static int find_lowest(const estimator *e)
{
    const km_pmf *out = e->out;
    int lowest = 0;
    for (int bin = 1; bin < out->n_bins; bin++)
        if (e->whole[bin] + 2 / sqrt(out->samples[bin]) < e->whole[lowest] + 2 / sqrt(out->samples[lowest]))
            lowest = bin;
    return lowest;
}

/* The partners count as apart over the last fifth of the windows' range. */
static bool find_bound_states(const estimator *e, km_binding *binding)
{
    const km_window_samples *all = &e->def->samples;
    const double last = all->centres[all->count - 1], from = last - (last - all->centres[0]) / 5;
    *binding = (km_binding){.cutoff = e->def->cutoff, .unbound = {from, last}};
    if (isinf(pmf_between(e, from, (from + last) / 2) + pmf_between(e, (from + last) / 2, last))) {
        km_note(e->notes, KM_NOTE_WARNING,
                "there is no Kd, as the partners did not come apart as far as %g nm; raise the `stiffness`", last);
        return false;
    }
    const double apart = pmf_between(e, from, last);
    int beyond = e->lowest;
    while (beyond < e->out->n_bins && !(e->whole[beyond] > apart - 1 && isfinite(e->whole[beyond])))
        beyond++;
    if (binding->cutoff == 0 && beyond == e->lowest) {
        km_note(e->notes, KM_NOTE_WARNING,
                "there is no Kd, as the PMF has no well as deep as kT; to count some range as bound, give --cutoff");
        return false;
    }
    binding->cutoff = binding->cutoff > 0 ? binding->cutoff : edge_of(e, beyond);
    if (binding->cutoff <= from && isfinite(log_weight_between(e, 0, binding->cutoff)))
        return true;
    km_note(
        e->notes, KM_NOTE_WARNING,
        "there is no Kd, as the windows must sample both within the bound states' %.3g nm and, in the last fifth of "
        "their range, beyond it; widen the range, or change --cutoff",
        binding->cutoff);
    return false;
}

/* Errors */

static double change_of(const estimator *e, int block, int place)
{
    return e->changes[(ptrdiff_t)block * (e->out->n_bins + EXTRAS) + place];
}

static km_status leave_out_blocks(estimator *e, km_error *err)
{
    const int length = e->out->n_bins + EXTRAS;
    for (int block = 0; block < e->joined.blocks.count; block++) {
        double *row = e->changes + (ptrdiff_t)block * length;
        KM_TRY(km_mbar_solve(&e->mbar, block, err));
        estimate(e, row);
        for (int place = 0; place < length; place++) /* to lose all of a weight is a relative change of 1 */
            row[place] = isfinite(row[place]) ? row[place] - e->whole[place] : 1;
    }
    return KM_OK;
}

typedef struct scatter {
    double mean, squares;
} scatter;

static scatter scatter_of(const estimator *e, int place, int first, int end)
{
    scatter found = {0};
    for (int block = first; block < end; block++)
        found.mean += change_of(e, block, place) / (end - first);
    for (int block = first; block < end; block++)
        found.squares += pow(change_of(e, block, place) - found.mean, 2);
    return found;
}

static double error_of(const estimator *e, int place)
{
    const int n = e->joined.blocks.count;
    return isfinite(e->whole[place]) ? sqrt(scatter_of(e, place, 0, n).squares * (n - 1) / n) : NAN;
}

/* Warnings */

/* Student's test between the halves of the run. A block's own estimate is off by n - 1 times its absence's. */
static void warn_of_drift(const estimator *e)
{
    const int n = e->joined.blocks.count, half = n / 2;
    const int place = e->out->n_bins + (e->out->has_binding ? LOG_KD : LAST_WINDOW);
    const scatter early = scatter_of(e, place, 0, half), late = scatter_of(e, place, half, n);
    const double change = fabs(late.mean - early.mean);
    if (half >= 3 && change > 4 * sqrt((early.squares + late.squares) / (n - 2) * (1.0 / half + 1.0 / (n - half))))
        km_note(
            e->notes, KM_NOTE_WARNING,
            "the free energy drifts by %.2g kT between the halves of the run, so its error is too small; run longer, "
            "or pass --from",
            change * (n - 1));
}

static void warn_of_windows(const estimator *e)
{
    const double least_overlap = 0.03; /* Klimovich, Shirts and Mobley, J. Comput.-Aided Mol. Des. 29, 397 (2015) */
    const km_pmf *out = e->out;
    const int n = e->def->samples.count;
    int slowest = 0, loneliest = 0;
    for (int k = 1; k < n; k++) {
        slowest = out->independent[k] < out->independent[slowest] ? k : slowest;
        loneliest = k + 1 < n && out->overlap[k] < out->overlap[loneliest] ? k : loneliest;
    }
    if (e->joined.count < n)
        km_note(e->notes, KM_NOTE_WARNING,
                "the windows' samples leave a gap, so the PMF is only that of %d of the %d, from window %d to %d; add "
                "windows, raise the `stiffness` if some are far from their centres, or run longer",
                e->joined.count, n, e->members[0], e->members[e->joined.count - 1]);
    else if (out->overlap[loneliest] < least_overlap)
        km_note(e->notes, KM_NOTE_WARNING, "windows %d and %d overlap by only %.2g; add one between them", loneliest,
                loneliest + 1, out->overlap[loneliest]);
    if (out->independent[slowest] < 2 * e->joined.blocks.count)
        km_note(e->notes, KM_NOTE_WARNING,
                "window %d has only about %.0f independent samples for %d blocks, so the errors are too small; run "
                "longer",
                slowest, out->independent[slowest], e->joined.blocks.count);
}

static void warn_of_ends(const estimator *e)
{
    const km_pmf *out = e->out;
    const int slope = out->n_bins + SLOPE_APART;
    if (fabs(e->whole[slope]) > fmax(0.03, 3 * error_of(e, slope)))
        km_note(
            e->notes, KM_NOTE_WARNING,
            "the PMF still changes by %.2g kT between %.3g and %.3g nm, where the Kd takes the partners to be apart; "
            "add windows further out",
            2 * e->whole[slope], out->binding.unbound[0], out->binding.unbound[1]);
    const double first = e->joined.centres[0];
    const double inside = exp(log_weight_between(e, 0, first) - log_weight_between(e, 0, out->binding.cutoff));
    if (inside > 0.1)
        km_note(
            e->notes, KM_NOTE_WARNING,
            "%.0f%% of the bound states lie inside the first window's centre, %.3g nm, so the Kd may lack more; add "
            "windows further in",
            100 * fmin(1, inside), first);
}

/* The whole */

static km_status describe_windows(estimator *e, km_error *err)
{
    const km_window_samples *all = &e->def->samples;
    km_pmf *out = e->out;
    double **const columns[] = {&out->mean, &out->spread, &out->window_free_energy, &out->overlap, &out->independent};
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
        *columns[k] = KM_NEW(e->arena, double, all->count);
    e->statistics = KM_NEW(e->arena, km_window_statistics, all->count);
    e->members = KM_NEW(e->arena, int, all->count);
    if (e->arena->failed)
        return km_no_memory(err, "the PMF");
    for (int k = 0; k < all->count; k++) {
        e->statistics[k] = km_window_statistics_of(all, k);
        out->mean[k] = e->statistics[k].mean;
        out->spread[k] = e->statistics[k].spread;
        out->independent[k] = e->statistics[k].independent;
        out->window_free_energy[k] = out->overlap[k] = NAN;
    }
    return km_join_windows(all, e->statistics, e->arena, &e->joined, e->members, err);
}

static void keep_solution(const estimator *e)
{
    const int n = e->joined.count;
    for (int k = 0; k < n; k++) {
        e->out->window_free_energy[e->members[k]] = e->mbar.free_energies[k];
        if (k + 1 < n && e->members[k + 1] == e->members[k] + 1)
            e->out->overlap[e->members[k]] = e->mbar.overlap[k * n + k + 1];
    }
}

static void keep_profile(const estimator *e)
{
    km_pmf *out = e->out;
    for (int bin = 0; bin < out->n_bins; bin++) {
        out->value[bin] = edge_of(e, bin) + e->width / 2;
        out->pmf[bin] = isfinite(e->whole[bin]) ? e->whole[bin] : NAN;
        out->error[bin] = error_of(e, bin);
        out->free_energy[bin] = out->pmf[bin] - log(volume_of(e, bin) / volume_of(e, e->lowest));
    }
    out->binding.log_kd = e->whole[out->n_bins + LOG_KD];
    out->binding.error = error_of(e, out->n_bins + LOG_KD);
}

km_status km_pmf_make(const km_pmf_def *def, const km_notes *notes, km_arena *arena, km_pmf *out, km_error *err)
{
    *out = (km_pmf){0};
    estimator e = {.def = def, .notes = notes, .arena = arena, .out = out};
    KM_TRY(describe_windows(&e, err));
    KM_TRY(make_bins(&e, err));
    KM_TRY(km_mbar_start(&e.mbar, &e.joined, arena, err));
    KM_TRY(km_mbar_solve(&e.mbar, -1, err));
    keep_solution(&e);
    warn_of_windows(&e);
    estimate_bins(&e, e.whole);
    e.lowest = find_lowest(&e);
    out->has_binding =
        def->symmetry > 0 && e.joined.count == def->samples.count && find_bound_states(&e, &out->binding);
    estimate(&e, e.whole);
    KM_TRY(leave_out_blocks(&e, err));
    keep_profile(&e);
    warn_of_drift(&e);
    if (!out->has_binding)
        return KM_OK;
    KM_TRY(km_mbar_solve(&e.mbar, -1, err));
    warn_of_ends(&e);
    return KM_OK;
}
