/* Ashbaugh and Hatch's potential, shifted to zero at the cutoff. Its strength is epsilon. */
#include "forces/potentials/ashbaugh_hatch.h"

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    (void)solvent;
    constants[0] = (float)(1 / (sum->cutoff * sum->cutoff));
}

static void describe_bead(const km_atom_parameters *bead, float numbers[2])
{
    numbers[0] = (float)(bead->sigma / 2), numbers[1] = (float)(bead->lambda / 2);
}

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    (void)r;
    return km_ashbaugh_hatch(a[0] + b[0], a[1] + b[1], w, law->constants[0]);
}

KM_DEFINE_POTENTIAL(ashbaugh_hatch, false, 48);
