/* What the samples of the windows say before any is weighted. */
#ifndef KM_ANALYSIS_FREE_ENERGY_WINDOWS_H
#define KM_ANALYSIS_FREE_ENERGY_WINDOWS_H

#include "analysis/free_energy/mbar.h"

typedef struct km_window_statistics {
    double mean, spread, least, most;
    double independent; /* the number of samples, over their statistical inefficiency */
} km_window_statistics;

km_window_statistics km_window_statistics_of(const km_window_samples *samples, int window);

/* The largest group of windows that are joined by ranges which overlap. members[k] is the window in its k-th place. */
km_status km_join_windows(const km_window_samples *all, const km_window_statistics statistics[], km_arena *arena,
                          km_window_samples *out, int members[], km_error *err);

#endif
