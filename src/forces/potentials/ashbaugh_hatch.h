/* Ashbaugh and Hatch's potential for an epsilon of 1. Its slope lacks a factor of 48. */
#ifndef KM_FORCES_POTENTIALS_ASHBAUGH_HATCH_H
#define KM_FORCES_POTENTIALS_ASHBAUGH_HATCH_H

#include "forces/beads/layer_walk.h"

KM_INLINE km_floats km_cube(km_floats x) { return x * x * x; }

/* `w` is 1 / r^2. The energy is zero where that is `w_of_zero`, which is 0 for no shift. */
KM_INLINE km_pair_value km_ashbaugh_hatch(km_floats sigma, km_floats lambda, km_floats w, km_floats w_of_zero)
{
    const km_floats sigma2 = sigma * sigma, sixth = km_cube(sigma2 * w), beyond_minimum = 0.5F - sixth;
    const km_floats scale = km_blend((km_ints)beyond_minimum < 0, km_all(1), lambda);
    const km_floats at_cutoff = km_cube(sigma2 * w_of_zero), plain = 4 * sixth * (sixth - 1);
    /* The two branches meet at the minimum, where `plain` is -1. */
    return (km_pair_value){.slope_over_r = (scale * w) * (sixth * beyond_minimum),
                           .energy = scale * (plain + 1) - lambda * km_fma(4 * at_cutoff, at_cutoff - 1, km_all(1))};
}

#endif
