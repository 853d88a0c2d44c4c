/* Lennard-Jones, less its value at the cutoff. */
#include "forces/cutoff/vdw_walk.h"

static void set_constants(double switch_from, double cutoff, float constants[])
{
    (void)switch_from;
    constants[0] = (float)pow(cutoff, -6), constants[1] = (float)pow(cutoff, -12);
}

KM_INLINE km_vdw_value formula(const km_floats constants[], km_lj_scaled pair, km_floats square, km_floats w)
{
    (void)square;
    const km_vdw_value lj = km_lj_value(pair, w);
    return (km_vdw_value){lj.force_over_r, lj.energy - km_lj_combine(pair, constants[0], constants[1])};
}

KM_DEFINE_VDW(potential_shift);
