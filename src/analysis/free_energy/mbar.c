/* With N samples x in each window, and u_k the bias of window k, the free energies f minimize the convex function
 *     sum over x of ln sum_k exp(f_k - u_k(x))  -  N sum_k f_k.
 * If p_k(x) is window k's share of the inner sum, its gradient is sum p_k - N, and its Hessian is
 * diag(sum p_k) - sum p_k p_l. Newton's method finds the minimum. */
#include "analysis/free_energy/mbar.h"

#include "base/math/constants.h"
#include "base/math/dense.h"

#include <math.h>
#include <string.h>

#define NEGLIGIBLE (-40.0) /* the logarithm of a share that is lost in rounding */

km_status km_mbar_start(km_mbar *mbar, const km_window_samples *samples, km_arena *arena, km_error *err)
{
    const int n = samples->count;
    const int64_t frames = samples->blocks.frames;
    *mbar = (km_mbar){.samples = samples,
                      .free_energies = KM_NEW(arena, double, n),
                      .log_weights = KM_NEW(arena, double, n *frames),
                      .overlap = KM_NEW(arena, double, n *n),
                      .gradient = KM_NEW(arena, double, n),
                      .step = KM_NEW(arena, double, n),
                      .eigenvalues = KM_NEW(arena, double, n),
                      .shares = KM_NEW(arena, double, n),
                      .near = KM_NEW(arena, int, n)};
    if (arena->failed)
        return km_no_memory(err, "the windows' samples");

    /* The mean force of a window's spring is the slope of its free energy by its centre. */
    double last_force = 0;
    for (int k = 0; k < n; k++) {
        double force = 0;
        for (int64_t f = 0; f < frames; f++)
            force += samples->stiffnesses[k] * (samples->centres[k] - samples->values[k * frames + f]) / (double)frames;
        if (k > 0)
            mbar->free_energies[k] =
                mbar->free_energies[k - 1] + (samples->centres[k] - samples->centres[k - 1]) * (force + last_force) / 2;
        last_force = force;
    }
    return KM_OK;
}

/* Adds a sample's shares to `gradient` and their products to `overlap`. Returns the logarithm of its weight. */
static double add_sample(km_mbar *mbar, double value)
{
    const km_window_samples *s = mbar->samples;
    double *share = mbar->shares, largest = -INFINITY, sum = 0;
    for (int k = 0; k < s->count; k++) {
        double miss = value - s->centres[k];
        miss -= s->is_periodic ? 2 * KM_PI * rint(miss / (2 * KM_PI)) : 0;
        share[k] = mbar->free_energies[k] - s->stiffnesses[k] * miss * miss / 2;
        largest = share[k] > largest ? share[k] : largest;
    }
    int n_near = 0;
    for (int k = 0; k < s->count; k++)
        if (share[k] - largest > NEGLIGIBLE) {
            sum += share[n_near] = exp(share[k] - largest);
            mbar->near[n_near++] = k;
        }
    for (int a = 0; a < n_near; a++)
        share[a] /= sum;
    for (int a = 0; a < n_near; a++) {
        double *row = mbar->overlap + (ptrdiff_t)mbar->near[a] * s->count;
        mbar->gradient[mbar->near[a]] += share[a];
        for (int b = 0; b < n_near; b++)
            row[mbar->near[b]] += share[a] * share[b];
    }
    return -largest - log(sum);
}

/* Returns the function. It, the gradient and the overlap are all over N. */
static double evaluate(km_mbar *mbar, int left_out)
{
    const km_window_samples *s = mbar->samples;
    const int n = s->count;
    const int64_t frames = s->blocks.frames;
    const double kept = (double)(frames - (left_out < 0 ? 0 : km_block_size(s->blocks, left_out)));
    memset(mbar->gradient, 0, (size_t)n * sizeof *mbar->gradient);
    memset(mbar->overlap, 0, (size_t)n * (size_t)n * sizeof *mbar->overlap);
    double function = 0;
    for (int64_t i = 0; i < n * frames; i++) {
        const bool counts = km_block_of(s->blocks, i % frames) != left_out;
        mbar->log_weights[i] = counts ? add_sample(mbar, s->values[i]) : -INFINITY;
        function -= counts ? mbar->log_weights[i] / kept : 0;
    }
    for (int k = 0; k < n * n; k++)
        mbar->overlap[k] /= kept;
    for (int k = 0; k < n; k++) {
        mbar->gradient[k] = mbar->gradient[k] / kept - 1;
        function -= mbar->free_energies[k];
    }
    return function;
}

/* It uses up `overlap`. The Hessian is singular along a shift of all the free energies, and nearly so across a gap. */
static km_status find_step(km_mbar *mbar, km_error *err)
{
    const double least_curvature = 1e-10, longest = 10;
    const int n = mbar->samples->count;
    double *hessian = mbar->overlap, length = longest;
    for (int k = 0; k < n * n; k++)
        hessian[k] = (k / n == k % n ? mbar->gradient[k / n] + 1 : 0) - hessian[k];
    KM_TRY(km_dense_eigen(n, hessian, mbar->eigenvalues, err));
    memset(mbar->step, 0, (size_t)n * sizeof *mbar->step);
    for (int e = 0; e < n; e++) {
        const double *vector = hessian + (ptrdiff_t)e * n;
        const double along = km_dense_dot(n, vector, mbar->gradient) / fmax(mbar->eigenvalues[e], least_curvature);
        for (int k = 0; k < n; k++)
            mbar->step[k] -= along * (vector[k] - vector[0]);
    }
    for (int k = 1; k < n; k++)
        length = fmax(length, fabs(mbar->step[k] - mbar->step[k - 1]));
    for (int k = 0; k < n; k++)
        mbar->step[k] *= longest / length;
    return KM_OK;
}

static double move_by(km_mbar *mbar, double part, int left_out)
{
    for (int k = 0; k < mbar->samples->count; k++)
        mbar->free_energies[k] += part * mbar->step[k];
    return evaluate(mbar, left_out);
}

km_status km_mbar_solve(km_mbar *mbar, int left_out, km_error *err)
{
    enum { MOST_ITERATIONS = 300, MOST_HALVINGS = 30 };
    const double tolerance = 1e-9;
    const int n = mbar->samples->count;
    double function = evaluate(mbar, left_out);
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        if (km_dense_dot(n, mbar->gradient, mbar->gradient) < tolerance * tolerance)
            return KM_OK;
        KM_TRY(find_step(mbar, err));
        /* While the step still leads downhill the function has fallen, even if by less than its rounding. */
        double next = move_by(mbar, 1, left_out);
        for (int k = 1; k <= MOST_HALVINGS && next > function && km_dense_dot(n, mbar->gradient, mbar->step) > 0; k++)
            next = move_by(mbar, -ldexp(1, -k), left_out);
        function = next;
    }
    return km_fail(err, KM_ERR_NUMERIC,
                   "MBAR has not converged, so the windows hardly overlap; add windows, or run them for longer");
}
