/* Ashbaugh and Hatch's potential, shifted to zero at the cutoff. Its strength is epsilon. */
#include "forces/beads/layer_walk.h"

KM_INLINE km_floats cube(km_floats x) { return x * x * x; }

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    (void)solvent;
    constants[0] = (float)(1 / (sum->cutoff * sum->cutoff));
}

static void describe_bead(const km_atom_parameters *bead, float numbers[2])
{
    numbers[0] = (float)(bead->sigma / 2), numbers[1] = (float)(bead->lambda / 2);
}

KM_INLINE km_pair_value formula(const km_floats constants[], km_floats w, km_floats r, const km_floats a[2],
                                const km_floats b[2])
{
    (void)r;
    const km_floats sigma = a[0] + b[0], sigma2 = sigma * sigma, lambda = a[1] + b[1];
    const km_floats sixth = cube(sigma2 * w), beyond_minimum = 0.5F - sixth;
    const km_floats scale = km_blend((km_ints)beyond_minimum < 0, km_all(1), lambda);
    const km_floats at_cutoff = cube(sigma2 * constants[0]), plain = 4 * sixth * (sixth - 1);
    /* The two branches meet at the minimum, where `plain` is -1. */
    return (km_pair_value){.slope_over_r = (scale * w) * (sixth * beyond_minimum),
                           .energy = scale * (plain + 1) - lambda * km_fma(4 * at_cutoff, at_cutoff - 1, km_all(1))};
}

KM_DEFINE_POTENTIAL(ashbaugh_hatch, false, 48);
