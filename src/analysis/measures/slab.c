#include "analysis/measures/slab.h"

#include "studies/statistics.h"

#include <math.h>

double km_bin_distance(int bin, int n_bins) { return fabs(bin + 0.5 - n_bins / 2.0); }

/* Given the two lengths, the two levels are a straight line's. Returns the sum of squares that it explains. */
static double fit_levels(const double profile[], int n_bins, km_slab *slab)
{
    km_series line = {0};
    for (int b = 0; b < n_bins; b++)
        km_series_add(&line, 1, (1 - tanh((km_bin_distance(b, n_bins) - slab->half_thickness) / slab->width)) / 2,
                      profile[b]);
    const double slope = km_series_slope(&line);
    slab->dilute = line.mean - slope * line.mean_time;
    slab->dense = slab->dilute + slope;
    return slope > 0 ? slope * line.time_value : 0;
}

/* Searches ever finer grids of the thickness and of the width's logarithm, each about the best point of the last. */
km_slab km_fit_slab(const double profile[], int n_bins)
{
    enum { ROUNDS = 12, REACH = 8 };
    const double narrowest = 0.1, half = n_bins / 2.0;
    km_slab best = {.half_thickness = half / 2, .width = sqrt(narrowest * half)};
    double most = fit_levels(profile, n_bins, &best), step = half / 2 / REACH,
           log_step = log(half / best.width) / REACH;
    for (int round = 0; round < ROUNDS; round++, step /= 2, log_step /= 2) {
        const km_slab middle = best;
        for (int i = -REACH; i <= REACH; i++)
            for (int j = -REACH; j <= REACH; j++) {
                km_slab trial = {.half_thickness = fmin(fmax(middle.half_thickness + i * step, 0), half),
                                 .width = fmin(fmax(middle.width * exp(j * log_step), narrowest), half)};
                const double explained = fit_levels(profile, n_bins, &trial);
                if (explained > most) {
                    most = explained;
                    best = trial;
                }
            }
    }
    return best;
}

double km_distance_of_peaks(const double profile[], int n_bins)
{
    double peaks[2] = {0}, places[2] = {0}, weights[2] = {0}, mean = 0;
    for (int b = 0; b < n_bins; b++) {
        peaks[2 * b >= n_bins] = fmax(peaks[2 * b >= n_bins], profile[b]);
        mean += profile[b] / n_bins;
    }
    for (int b = 0; b < n_bins; b++) {
        const int side = 2 * b >= n_bins;
        const double above = fmax(0, profile[b] - peaks[side] / 2);
        places[side] += above * km_bin_distance(b, n_bins);
        weights[side] += above;
    }
    const double lower = fmin(peaks[0], peaks[1]);
    if (!(lower > 2 * mean))
        return 0;
    const double apart = places[0] / weights[0] + places[1] / weights[1];
    for (int b = 0; b < n_bins; b++)
        if (km_bin_distance(b, n_bins) <= fmax(0.5, apart / 8) && profile[b] > lower / 3)
            return 0;
    return apart;
}
