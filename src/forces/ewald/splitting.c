#include "forces/ewald/splitting.h"

#include "base/math/constants.h"

#include <math.h>

/* Up to these values of alpha times the cutoff, a shorter polynomial's error is lost among the others. */
#define COARSE_SPLIT 2.8
#define MEDIUM_SPLIT 3.2

double km_ewald_alpha(const km_forcefield_def *def)
{
    if (def->ewald_rtol == 0)
        return sqrt(-log(2 * def->tolerance)) / def->cutoff;
    double split = 0;
    for (int bit = 2; bit > -50; bit--)
        split += erfc(split + ldexp(1, bit)) > def->ewald_rtol ? ldexp(1, bit) : 0;
    return split / def->cutoff;
}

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
        const double alpha = km_ewald_alpha(def), split = alpha * cutoff;
        out.n_terms = split <= COARSE_SPLIT ? KM_COARSE_TERMS : split <= MEDIUM_SPLIT ? KM_MEDIUM_TERMS : KM_FINE_TERMS;
        out.energy[0] = (float)(erf(alpha * sqrt(middle)) / sqrt(middle));
        out.shift = def->coulomb_modifier == KM_COULOMB_SHIFTED ? (float)(erfc(split) / cutoff) : 0;
        out.of_excluded = true; /* the mesh knows no bonds, and this takes its part back */
        fit_force_over_r(alpha, middle, out.n_terms, force_over_r);
    } else {
        const double ratio = fmin(def->epsilon_r / def->epsilon_rf, 1e30); /* finite even if they are not */
        const double k = (1 - ratio) / ((2 + ratio) * pow(cutoff, 3));
        const double constant = def->coulomb_modifier == KM_COULOMB_UNSHIFTED ? 0 : 1 / cutoff + k * cutoff * cutoff;
        out.energy[0] = (float)(constant - k * middle);
        out.of_excluded = def->as_gromacs;
        out.of_self = def->as_gromacs ? -constant / 2 : 0;
        force_over_r[0] = 2 * k;
    }
    /* The energy is the integral of the fitted force, so the fit's error costs no drift. */
    for (int p = 0; p < out.n_terms; p++) {
        out.force_over_r[p] = (float)force_over_r[p];
        out.energy[p + 1] = (float)(-force_over_r[p] / (2 * (p + 1)));
    }
    return out;
}
