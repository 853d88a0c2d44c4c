/* The energy and the slope are fitted apart, so a jump in the first puts no spike in the second. */
#include "forces/custom/tabulate.h"

#include "forces/pairs/method.h"
#include "forces/potentials/splines.h"

#include <math.h>

enum {
    NODES = 4,
    SAMPLES = KM_BATCH / KM_SPLIT_CELLS,
    MOST_SPLITS = 5,
    MOST_CELLS = 1 << 22,
    MOST_ADDED_TO_ROW = 1 << 16
};

#define LARGEST 1e28 /* kJ/mol, which keeps the worst clash within the range of a float */
#define UNREACHABLE 1e6

/* A cubic goes through Chebyshev's four nodes, and is checked at the rest. */
static const double samples[SAMPLES] = {0.0380602337, 0.3086582838, 0.6913417162, 0.9619397663,
                                        1e-6,         0.17,         0.5,          1 - 1e-6};

typedef struct tabulator {
    const km_pair_formula *formula;
    km_column columns[KM_MOST_VARIABLES];
    km_batch_values *scratch;
    double r[KM_BATCH], shift;
    int n_cells, most_cells;
    km_pair_splines *out;
} tabulator;

int km_cells_in_row(double cutoff)
{
    return (ilogb(1.001 * cutoff * cutoff / KM_LEAST_SQUARED_DISTANCE) + 1) * KM_CELLS_PER_OCTAVE;
}

static double bounded(double x) { return x > LARGEST ? LARGEST : x < -LARGEST ? -LARGEST : x; }

/* Returns its largest miss, over the tolerance. */
static double fit_cubic(const double y[SAMPLES], double tolerance, float out[NODES])
{
    double c[NODES] = {y[0], y[1], y[2], y[3]}, miss = 0, size = 0;
    for (int order = 1; order < NODES; order++) /* Newton's divided differences, */
        for (int k = NODES - 1; k >= order; k--)
            c[k] = (c[k] - c[k - 1]) / (samples[k] - samples[k - order]);
    for (int node = NODES - 2; node >= 0; node--) /* and from those the coefficients of the powers */
        for (int k = node; k < NODES - 1; k++)
            c[k] -= samples[node] * c[k + 1];
    for (int k = NODES; k < SAMPLES; k++) {
        const double t = samples[k], own = fabs(c[0] + t * (c[1] + t * (c[2] + t * c[3])) - y[k]);
        miss = own > miss ? own : miss;
        size = fabs(y[k]) > size ? fabs(y[k]) : size;
    }
    for (int k = 0; k < NODES; k++)
        out[k] = (float)c[k];
    return miss / (tolerance * size + 1e-6);
}

static km_status add_cells(tabulator *t, int count, km_error *err)
{
    t->n_cells += count;
    if (t->n_cells > t->most_cells)
        return km_fail(err, KM_ERR_INPUT,
                       "the energy varies too fast for a table; smooth it, or give fewer kinds of atom");
    if (!KM_RESERVE(&t->out->arena, t->out->slopes, NODES * t->n_cells) ||
        !KM_RESERVE(&t->out->arena, t->out->energies, NODES * t->n_cells))
        return km_no_memory(err, "the tables of a custom potential");
    return KM_OK;
}

/* KM_SPLIT_CELLS cells, from `first` on, of which that one starts at `u`. */
static km_status fill_cells(tabulator *t, int first, double u, double width, int splits, km_error *err)
{
    double energy[KM_BATCH], slope[KM_BATCH];
    for (int k = 0, cell = 0; cell < KM_SPLIT_CELLS; cell++)
        for (int s = 0; s < SAMPLES; s++)
            t->r[k++] = t->formula->cutoff / sqrt(u + width * (cell + samples[s]));
    km_expression_slopes(&t->formula->energy, t->columns, KM_BATCH, t->scratch);
    for (int k = 0; k < KM_BATCH; k++) {
        energy[k] = bounded(t->scratch->value[k] - t->shift), slope[k] = bounded(t->r[k] * t->scratch->slope[k]);
        if (isnan(energy[k] + slope[k]))
            return km_fail(err, KM_ERR_INPUT,
                           "the energy or its slope is not a number at r = %.4g nm; make it one at every distance up "
                           "to the cutoff, with max or select",
                           t->r[k]);
    }
    for (size_t cell = 0; cell < KM_SPLIT_CELLS; cell++) {
        const size_t place = NODES * ((size_t)first + cell);
        const double *own = energy + cell * SAMPLES;
        const double tolerance = own[0] > UNREACHABLE && own[NODES - 1] > UNREACHABLE ? 1e-2 : 1e-5;
        const double miss = fit_cubic(own, tolerance, t->out->energies + place);
        if ((fit_cubic(slope + cell * SAMPLES, tolerance, t->out->slopes + place) <= 1 && miss <= 1) ||
            splits == MOST_SPLITS)
            continue;
        const int parts = t->n_cells;
        t->out->slopes[place] = (float)parts, t->out->slopes[place + NODES - 1] = KM_SPLIT_MARK;
        KM_TRY(add_cells(t, KM_SPLIT_CELLS, err));
        KM_TRY(fill_cells(t, parts, u + width * (double)cell, width / KM_SPLIT_CELLS, splits + 1, err));
    }
    return KM_OK;
}

static void choose_kinds(tabulator *t, int first, int second)
{
    const km_pair_formula *f = t->formula;
    for (int k = 0; k < 2 * f->n_own; k++)
        t->columns[1 + f->n_uniform + k] = (km_column){&f->own[(k % 2 ? second : first) * f->n_own + k / 2], true};
}

/* Leaves the kinds chosen in this order, and the energy at the cutoff in the scratch's first place. */
static km_status check_symmetry(tabulator *t, int first, int second, km_error *err)
{
    for (int k = 0; k < KM_BATCH; k++)
        t->r[k] = t->formula->cutoff * (KM_BATCH - k) / KM_BATCH;
    choose_kinds(t, second, first);
    km_expression_slopes(&t->formula->energy, t->columns, KM_BATCH, t->scratch);
    const km_batch_values swapped = *t->scratch;
    choose_kinds(t, first, second);
    km_expression_slopes(&t->formula->energy, t->columns, KM_BATCH, t->scratch);
    for (int k = 0; k < KM_BATCH && !t->formula->first_against; k++)
        if (fabs(swapped.value[k] - t->scratch->value[k]) > 1e-8 * (1 + fabs(swapped.value[k])))
            return km_fail(err, KM_ERR_INPUT,
                           "the energy changes if atoms 1 and 2 change places; make it symmetric, or say which atoms "
                           "are the second with `against`");
    return KM_OK;
}

static km_status fill_row(tabulator *t, int first, int second, km_error *err)
{
    KM_TRY(check_symmetry(t, first, second, err));
    t->shift = t->formula->is_shifted ? t->scratch->value[0] : 0;
    if (!isfinite(t->shift))
        return km_fail(err, KM_ERR_INPUT, "the energy is not finite at the cutoff, so it cannot be shifted");
    t->most_cells = t->n_cells < MOST_CELLS - MOST_ADDED_TO_ROW ? t->n_cells + MOST_ADDED_TO_ROW : MOST_CELLS;
    const int count = km_cells_in_row(t->formula->cutoff), start = count * (km_first_row_of(second) + first);
    for (int cell = 0; cell < count; cell += KM_SPLIT_CELLS) {
        const double width = ldexp(1.0 / KM_CELLS_PER_OCTAVE, cell / KM_CELLS_PER_OCTAVE);
        KM_TRY(fill_cells(t, start + cell, width * (KM_CELLS_PER_OCTAVE + cell % KM_CELLS_PER_OCTAVE), width, 0, err));
    }
    return KM_OK;
}

km_status km_tabulate_formula(const km_pair_formula *formula, const double uniform[], km_pair_splines *out,
                              km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    tabulator t = {.formula = formula, .most_cells = MOST_CELLS, .out = out};
    t.scratch = KM_NEW(&scratch, km_batch_values, km_expression_scratch(&formula->energy));
    if (!t.scratch)
        return km_no_memory(err, "the tables of a custom potential");
    t.columns[0] = (km_column){t.r, false};
    for (int k = 0; k < formula->n_uniform; k++)
        t.columns[1 + k] = (km_column){&uniform[k], true};
    KM_TRY(add_cells(&t, km_cells_in_row(formula->cutoff) * km_first_row_of(formula->n_kinds), err));
    for (int second = formula->first_against; second < formula->n_kinds; second++)
        for (int first = 0; first < (formula->first_against ? formula->first_against : second + 1); first++)
            KM_TRY(fill_row(&t, first, second, err));
    return KM_OK;
}
