/* Ashbaugh and Hatch's potential with its two variations. With a range in sigmas it is not shifted, as in HPS. Between
 * a crowder and another bead its lambda is the sum's first constant. Its strength is epsilon. */
#include "forces/potentials/ashbaugh_hatch.h"

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    (void)solvent;
    const double range = sum->range_in_sigmas;
    constants[0] = range > 0 ? 0 : (float)(1 / (sum->cutoff * sum->cutoff));
    constants[1] = range > 0 ? (float)(1 / (range * range)) : 0;
    constants[2] = (float)sum->constants[0];
}

/* A crowder has the sign bit of its sigma set. */
static void describe_bead(const km_atom_parameters *bead, float numbers[2])
{
    numbers[0] = (float)(bead->sigma / (bead->is_crowder ? -2 : 2)), numbers[1] = (float)(bead->lambda / 2);
}

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    (void)r;
    const km_floats sigma = km_abs(a[0]) + km_abs(b[0]);
    const km_floats lambda = km_blend(((km_ints)a[0] ^ (km_ints)b[0]) < 0, law->constants[2], a[1] + b[1]);
    const km_ints in_range = sigma * sigma * w > law->constants[1];
    const km_pair_value pair = km_ashbaugh_hatch(sigma, lambda, w, law->constants[0]);
    return (km_pair_value){km_keep(in_range, pair.slope_over_r), km_keep(in_range, pair.energy)};
}

KM_DEFINE_POTENTIAL(hydropathy, false, 48);
