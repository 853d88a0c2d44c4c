/* The potential of mean force along the variable of an umbrella's windows, and the binding constant that follows.
 * docs/free-energy.md has the formulas. Energies are in kT, and NaN stands for what cannot be known. */
#ifndef KM_ANALYSIS_FREE_ENERGY_PMF_H
#define KM_ANALYSIS_FREE_ENERGY_PMF_H

#include "analysis/free_energy/mbar.h"

typedef enum km_jacobian { KM_JACOBIAN_NONE, KM_JACOBIAN_SPHERE, KM_JACOBIAN_SINE } km_jacobian;

typedef struct km_pmf_def {
    km_window_samples samples;
    km_jacobian jacobian;
    double bin;    /* 0 for a quarter of the windows' least spacing */
    int symmetry;  /* 1 for the distance between two partners, 2 if they are alike; or 0 */
    double cutoff; /* within which they are bound; 0 for where the PMF comes within kT of their separation's */
    double reach;  /* beyond which the Jacobian does not hold, so that the PMF is not known; or 0 */
} km_pmf_def;

typedef struct km_binding {
    double log_kd, error; /* of the dissociation constant, in mol/L */
    double cutoff, unbound[2];
} km_binding;

typedef struct km_pmf {
    /* For each bin. `free_energy` is -ln of the probability density, and `pmf` has the Jacobian taken out. The PMF is 0
     * where it is lowest or, if there is a binding constant, where the partners are apart. The two agree at its lowest.
     */
    int n_bins;
    double *value, *pmf, *error, *free_energy, *samples;
    double *histograms; /* a row for each window */

    /* For each window. The overlap is with the next, and `independent` is how many samples its own are worth. */
    double *mean, *spread, *window_free_energy, *overlap, *independent;

    bool has_binding;
    km_binding binding;
} km_pmf;

/* It warns of whatever makes the result doubtful. If the windows fall into groups that do not overlap, the PMF is that
 * of the largest. */
km_status km_pmf_make(const km_pmf_def *def, const km_notes *notes, km_arena *arena, km_pmf *out, km_error *err);

#endif
