/* What the grids take of generalized Born, and the settings that a tolerance gives.
 *
 * Far apart, every term is a product of two atoms' sources and a kernel of their distance:
 *     the descreening        v' (1 + 1.2 s^2/r^2) / r^4, with one mean s for all atoms
 *     Lennard-Jones          -c c' / r^6
 *     Coulomb and solvent    q q' (exp(-kappa r) / (dielectric r) + the sum over k of (y y')^(k + 2) K_k(r)).
 * The sum over k is what the Born radii add, which depends only on their product B B'. y is an atom's burial: the cube
 * root of its radius, levelling off where no real molecule has radii. Each K_k(r) is a least-squares fit. The forces
 * need its derivative by the radii to about a thousandth, and each further power halves the error. */
#ifndef KM_FORCES_BORN_CUTOFF_FAR_FIELD_H
#define KM_FORCES_BORN_CUTOFF_FAR_FIELD_H

#include "forces/born/born_model.h"
#include "forces/multilevel/stencils.h"

#include <math.h>

enum { KM_BURIAL_POWERS = 8 };

enum {
    KM_VOLUME, /* descreens */
    KM_DE_DI,  /* carries the chain rule back to the volumes */
    KM_DISPERSION,
    KM_SCREENED, /* the charge. After it come its products with the powers of the burial */
    KM_UNSCREENED = KM_SCREENED + KM_BURIAL_POWERS + 1, /* only divides the energy between Coulomb and the solvent */
    KM_FAR_CHANNELS
};

/* Of the radii over which the fit is made, which are evenly spaced in their logarithm. */
enum { KM_FIT_RADII = 20, KM_FIT_PRODUCTS = 2 * KM_FIT_RADII - 1 };

/* y^3 = B / (1 + (B / KM_DEEPEST_RADIUS)^KM_LEVELLING_POWER)^(1 / KM_LEVELLING_POWER) */
#define KM_DEEPEST_RADIUS 2.2F /* nm */
enum { KM_LEVELLING_POWER = 16 };

typedef struct km_far_field {
    km_channels channels;
    float fade_width; /* the near sum fades out over this last share of (r / cutoff)^2 */
    float soft[KM_FAR_CHANNELS][KM_SOFT_TERMS], at_zero[KM_FAR_CHANNELS];

    double kappa, inverse_dielectric, mean_s2;
    /* K_k is a sum over the products B B', of the exact term and of its derivative by ln B. */
    double product[KM_FIT_PRODUCTS], of_value[KM_BURIAL_POWERS][KM_FIT_PRODUCTS],
        of_slope[KM_BURIAL_POWERS][KM_FIT_PRODUCTS];
} km_far_field;

/* The factor on every distance of the method, which is 1 at the default tolerance. */
static inline double km_born_tightness(double tolerance) { return pow(5e-4 / tolerance, 0.25); }
/* The cutoff that holds the forces to a tolerance. One below 1.2 nm would save no time. */
double km_born_cutoff_for(double tolerance);

/* `out` must not move afterwards. */
void km_far_field_create(const km_born_model *born, double cutoff, double tolerance, km_far_field *out);

/* The source v of the atom in a slot, with which the kernel meets its own descreening at the cutoff. */
float km_far_volume(const km_far_field *far, const km_born_model *born, int slot);

#endif
