#include "forces/ewald/splitting.h"

#include "base/math/constants.h"

#include <math.h>

#define REACTION_DIELECTRIC 78.3
#define COARSE_TOLERANCE 2e-4 /* from here up, the shorter polynomial's error is lost among the others */

double km_ewald_alpha(const km_forcefield_def *def) { return sqrt(-log(2 * def->tolerance)) / def->cutoff; }

static double smooth_force_over_r(double alpha, double r)
{
    return (erf(alpha * r) / r - 2 * alpha / sqrt(KM_PI) * exp(-alpha * alpha * r * r)) / (r * r);
}

/* Newton's interpolation at Chebyshev's nodes, expanded in powers of t. */
static void fit_force_over_r(double alpha, double middle, int n, double power[])
{
    double node[KM_FINE_TERMS], difference[KM_FINE_TERMS];
    for (int k = 0; k < n; k++) {
        node[k] = middle * cos(KM_PI * (k + 0.5) / n);
        difference[k] = smooth_force_over_r(alpha, sqrt(middle + node[k]));
    }
    for (int order = 1; order < n; order++)
        for (int k = n - 1; k >= order; k--)
            difference[k] = (difference[k] - difference[k - 1]) / (node[k] - node[k - order]);
    for (int k = n - 1; k >= 0; k--)
        for (int p = n - 1; p >= 0; p--)
            power[p] = (p > 0 ? power[p - 1] : difference[k]) - node[k] * power[p];
}

km_softening km_softening_for(const km_forcefield_def *def)
{
    const double cutoff = def->cutoff, middle = cutoff * cutoff / 2;
    double force_over_r[KM_FINE_TERMS] = {0};
    km_softening out = {.n_terms = KM_FIELD_TERMS};
    if (def->nonbonded == KM_NONBONDED_PME) {
        const double alpha = km_ewald_alpha(def);
        out.n_terms = def->tolerance >= COARSE_TOLERANCE ? KM_COARSE_TERMS : KM_FINE_TERMS;
        out.energy[0] = (float)(erf(alpha * sqrt(middle)) / sqrt(middle));
        fit_force_over_r(alpha, middle, out.n_terms, force_over_r);
    } else {
        const double k = (REACTION_DIELECTRIC - 1) / ((2 * REACTION_DIELECTRIC + 1) * pow(cutoff, 3));
        out.energy[0] = (float)(1 / cutoff + k * middle);
        force_over_r[0] = 2 * k;
    }
    /* The energy is the integral of the fitted force, so the fit's error costs no drift. */
    for (int p = 0; p < out.n_terms; p++) {
        out.force_over_r[p] = (float)force_over_r[p];
        out.energy[p + 1] = (float)(-force_over_r[p] / (2 * (p + 1)));
    }
    return out;
}
