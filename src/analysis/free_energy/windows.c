#include "analysis/free_energy/windows.h"

#include "base/disjoint_sets.h"
#include "base/math/constants.h"

#include <math.h>
#include <string.h>

/* One, plus twice the autocorrelation summed up to its first zero. The lags grow ever further apart (Chodera, Swope,
 * Pitera, Seok and Dill, J. Chem. Theory Comput. 3, 26, 2007). */
static double statistical_inefficiency(const double x[], int64_t n, double mean, double variance)
{
    double inefficiency = 1;
    for (int64_t lag = 1, stride = 1; lag < n; lag += stride++) {
        double sum = 0;
        for (int64_t f = lag; f < n; f++)
            sum += (x[f] - mean) * (x[f - lag] - mean);
        if (!(sum > 0))
            break;
        inefficiency += 2 * (double)stride * sum / ((double)n * variance);
    }
    return inefficiency;
}

km_window_statistics km_window_statistics_of(const km_window_samples *samples, int window)
{
    const int64_t n = samples->blocks.frames;
    const double *x = samples->values + window * n;
    km_window_statistics found = {.least = INFINITY, .most = -INFINITY};
    double variance = 0;
    for (int64_t f = 0; f < n; f++) {
        found.mean += x[f] / (double)n;
        found.least = fmin(found.least, x[f]);
        found.most = fmax(found.most, x[f]);
    }
    for (int64_t f = 0; f < n; f++)
        variance += pow(x[f] - found.mean, 2) / (double)n;
    found.spread = sqrt(variance);
    found.independent = (double)n / statistical_inefficiency(x, n, found.mean, variance);
    return found;
}

static bool ranges_meet(const km_window_statistics *a, const km_window_statistics *b, bool is_periodic)
{
    const double apart = (a->least + a->most - b->least - b->most) / 2;
    return fabs(is_periodic ? remainder(apart, 2 * KM_PI) : apart) <= (a->most - a->least + b->most - b->least) / 2;
}

km_status km_join_windows(const km_window_samples *all, const km_window_statistics statistics[], km_arena *arena,
                          km_window_samples *out, int members[], km_error *err)
{
    const int n = all->count;
    const int64_t frames = all->blocks.frames;
    int *set = KM_NEW(arena, int, n), *size = KM_NEW(arena, int, n), largest = 0;
    double *centres = KM_NEW(arena, double, n), *stiffnesses = KM_NEW(arena, double, n);
    double *values = KM_NEW(arena, double, n *frames);
    if (arena->failed)
        return km_no_memory(err, "the windows' samples");
    for (int k = 0; k < n; k++) {
        set[k] = k;
        for (int other = 0; other < k; other++)
            if (ranges_meet(&statistics[k], &statistics[other], all->is_periodic))
                km_unite(set, k, other);
    }
    for (int k = 0; k < n; k++)
        if (++size[km_find_leader(set, k)] > size[largest])
            largest = km_find_leader(set, k);
    *out = (km_window_samples){0, all->blocks, all->is_periodic, centres, stiffnesses, values};
    for (int k = 0; k < n; k++) {
        if (km_find_leader(set, k) != largest)
            continue;
        centres[out->count] = all->centres[k];
        stiffnesses[out->count] = all->stiffnesses[k];
        memcpy(values + out->count * frames, all->values + k * frames, (size_t)frames * sizeof *values);
        members[out->count++] = k;
    }
    return KM_OK;
}
