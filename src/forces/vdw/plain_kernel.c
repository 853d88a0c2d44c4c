/* Lennard-Jones as it is, up to the cutoff. */
#include "forces/cutoff/vdw_walk.h"

static void set_constants(double switch_from, double cutoff, float constants[])
{
    (void)switch_from, (void)cutoff, constants[0] = 0;
}

KM_INLINE km_vdw_value formula(const km_floats constants[], km_lj_scaled pair, km_floats square, km_floats w)
{
    (void)constants, (void)square;
    return km_lj_value(pair, w);
}

KM_DEFINE_VDW(plain);
