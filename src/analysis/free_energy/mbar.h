/* The multistate Bennett acceptance ratio (MBAR: Shirts and Chodera, J. Chem. Phys. 129, 124105, 2008), for harmonic
 * windows along one variable. Energies are in kT. */
#ifndef KM_ANALYSIS_FREE_ENERGY_MBAR_H
#define KM_ANALYSIS_FREE_ENERGY_MBAR_H

#include "analysis/average.h"
#include "base/arena.h"
#include "base/error.h"

/* The values of the variable in each window, at the same times. */
typedef struct km_window_samples {
    int count;
    km_blocks blocks;
    bool is_periodic; /* by 2 pi; each value is then within pi of its window's centre */
    const double *centres, *stiffnesses;
    const double *values; /* a row of blocks.frames for each window */
} km_window_samples;

typedef struct km_mbar {
    const km_window_samples *samples;
    double *free_energies; /* of each window, from the first */
    double *log_weights;   /* of each sample in the unbiased ensemble, but for a constant */
    /* count by count: the chance that a sample of one window would be taken for one of another. Its rows sum to 1. */
    double *overlap;

    double *gradient, *step, *eigenvalues, *shares;
    int *near; /* the windows that have a share in one sample */
} km_mbar;

/* Borrows the samples, and makes a first guess. */
km_status km_mbar_start(km_mbar *mbar, const km_window_samples *samples, km_arena *arena, km_error *err);
/* Goes on from the free energies that it has. The samples of block `left_out`, unless that is -1, get no weight. */
km_status km_mbar_solve(km_mbar *mbar, int left_out, km_error *err);

#endif
