#include "forces/born_cutoff/far_field.h"

#include <math.h>

double km_born_cutoff_for(double tolerance) { return fmax(1.2, 1.4 * km_born_tightness(tolerance)); }

/* What the Born radii add to the energy of two unit charges, and its derivative by the logarithm of either. */
static void radii_term(const km_far_field *far, double product, double r, double *value, double *slope)
{
    const double decay = exp(-r * r / (4 * product)), f = sqrt(r * r + product * decay);
    const double screened = far->inverse_dielectric * exp(-far->kappa * f);
    *value = (1 - far->inverse_dielectric * exp(-far->kappa * r)) / r - (1 - screened) / f;
    *slope = (1 - screened * (1 + far->kappa * f)) * (product + r * r / 4) * decay / (2 * f * f * f);
}

static double kernel_at(const void *data, int channel, double r)
{
    const km_far_field *far = data;
    const double w = 1 / (r * r);
    if (channel == KM_VOLUME || channel == KM_DE_DI)
        return (1 + 1.2 * far->mean_s2 * w) * w * w;
    if (channel == KM_DISPERSION)
        return -w * w * w;
    if (channel == KM_SCREENED)
        return far->inverse_dielectric * exp(-far->kappa * r) / r;
    if (channel == KM_UNSCREENED)
        return 1 / r;
    const int k = channel - KM_SCREENED - 1;
    double sum = 0;
    for (int m = KM_FIT_PRODUCTS - 1; m >= 0 && r * r < 4 * 40 * far->product[m]; m--) { /* the rest are below e^-40 */
        double value, slope;
        radii_term(far, far->product[m], r, &value, &slope);
        sum += far->of_value[k][m] * value + far->of_slope[k][m] * slope;
    }
    return sum;
}

/* A function of two radii, sampled for the fit: its weighted values, its weighted slopes, and then a penalty on its
 * terms' sizes, which keeps their cancellation within single precision. */
enum { PAIRS = KM_FIT_RADII * KM_FIT_RADII, SAMPLES = 2 * PAIRS + KM_BURIAL_POWERS };

typedef struct fit_function {
    double samples[SAMPLES], terms[KM_BURIAL_POWERS];
} fit_function;

static double dot(const fit_function *a, const fit_function *b)
{
    double sum = 0;
    for (int s = 0; s < SAMPLES; s++)
        sum += a->samples[s] * b->samples[s];
    return sum;
}

static void add_multiple(fit_function *to, double factor, const fit_function *from)
{
    for (int s = 0; s < SAMPLES; s++)
        to->samples[s] += factor * from->samples[s];
    for (int k = 0; k < KM_BURIAL_POWERS; k++)
        to->terms[k] += factor * from->terms[k];
}

/* The fit is a projection on orthogonal polynomials in y y', and so a fixed weighting of the exact values at any r. */
static void fit_burial(km_far_field *far)
{
    const double smallest = 0.12, step = log(1.8 / smallest) / (KM_FIT_RADII - 1);
    const double typical = 0.3, spread = 0.37, slope_weight = 4, penalty = 1e-6;
    double radius[KM_FIT_RADII], burial[KM_FIT_RADII], slope[KM_FIT_RADII], weight[KM_FIT_RADII];
    for (int i = 0; i < KM_FIT_RADII; i++) {
        radius[i] = smallest * exp(i * step);
        slope[i] = 1 / (1 + pow(radius[i] / KM_DEEPEST_RADIUS, KM_LEVELLING_POWER));
        burial[i] = cbrt(radius[i] * pow(slope[i], 1.0 / KM_LEVELLING_POWER));
        weight[i] = exp(-pow(log(radius[i] / typical) / spread, 2) / 4);
    }
    fit_function basis[KM_BURIAL_POWERS] = {0};
    for (int k = 0; k < KM_BURIAL_POWERS; k++) {
        fit_function *f = &basis[k];
        for (int p = 0; p < PAIRS; p++) {
            const int i = p / KM_FIT_RADII, j = p % KM_FIT_RADII;
            f->samples[p] = weight[i] * weight[j] * pow(burial[i] * burial[j], k + 2);
            f->samples[PAIRS + p] = slope_weight * radius[i] * (k + 2) / 3 * slope[i] * f->samples[p];
        }
        f->samples[2 * PAIRS + k] = penalty * sqrt(dot(f, f));
        f->terms[k] = 1;
        for (int earlier = 0; earlier < k; earlier++)
            add_multiple(f, -dot(f, &basis[earlier]) / dot(&basis[earlier], &basis[earlier]), &basis[earlier]);
        const double square = dot(f, f);
        for (int p = 0; p < PAIRS; p++) {
            const int i = p / KM_FIT_RADII, j = p % KM_FIT_RADII;
            far->product[i + j] = radius[i] * radius[j];
            for (int term = 0; term <= k; term++) {
                const double share = weight[i] * weight[j] * f->terms[term] / square;
                far->of_value[term][i + j] += share * f->samples[p];
                far->of_slope[term][i + j] += share * slope_weight * radius[i] * f->samples[PAIRS + p];
            }
        }
    }
}

void km_far_field_create(const km_born_model *born, double cutoff, double tolerance, km_far_field *out)
{
    *out = (km_far_field){.fade_width = 0.15F, .kappa = born->kappa, .inverse_dielectric = born->inverse_dielectric};
    double volume = 0;
    for (int i = 0; i < born->n_slots; i++) {
        volume += pow(fabsf(born->scaled_radius[i]), 3);
        out->mean_s2 += pow(fabsf(born->scaled_radius[i]), 5);
    }
    out->mean_s2 /= volume > 0 ? volume : 1;
    fit_burial(out);

    const double nodes = fmin(fmax(3 * km_born_tightness(tolerance), 3), 4); /* within the cutoff */
    km_channels *channels = &out->channels;
    *channels = (km_channels){
        .count = KM_FAR_CHANNELS, .kernel = kernel_at, .data = out, .cutoff = cutoff, .spacing = cutoff / nodes};
    const double endless = 1000 * cutoff;
    for (int c = 0; c < KM_FAR_CHANNELS; c++) {
        channels->partner[c] = c;
        channels->range[c] = 3 * cutoff;
        const km_softened soft = km_soften(channels, c, cutoff);
        for (int m = 0; m < KM_SOFT_TERMS; m++)
            out->soft[c][m] = (float)soft.terms[m];
        out->at_zero[c] = (float)km_softened_at(&soft, 0);
    }
    channels->partner[KM_VOLUME] = KM_DE_DI;
    channels->range[KM_VOLUME] = channels->range[KM_DE_DI] = 30 * cutoff;
    channels->range[KM_DISPERSION] = 7 * cutoff;
    channels->range[KM_SCREENED] = fmin(endless, 12 * cutoff / fmax(born->kappa, 1e-9));
    channels->range[KM_UNSCREENED] = endless;
    channels->coulomb[KM_SCREENED] = born->kappa > 0 ? 0 : born->inverse_dielectric;
    channels->coulomb[KM_UNSCREENED] = 1;
}

float km_far_volume(const km_far_field *far, const km_born_model *born, int slot)
{
    const double cutoff = far->channels.cutoff, w = 1 / (cutoff * cutoff);
    const double own = w * w * (born->far[0][slot] + w * (born->far[1][slot] + w * born->far[2][slot]));
    return (float)(own / kernel_at(far, KM_VOLUME, cutoff));
}
