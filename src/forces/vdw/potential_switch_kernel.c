/* Lennard-Jones times 1 - 10 x^3 + 15 x^4 - 6 x^5, where x runs from 0 at the switch to 1 at the cutoff. */
#include "forces/cutoff/vdw_walk.h"

static void set_constants(double switch_from, double cutoff, float constants[])
{
    constants[0] = (float)switch_from, constants[1] = (float)(1 / (cutoff - switch_from));
}

KM_INLINE km_vdw_value formula(const km_floats constants[], km_lj_scaled pair, km_floats square, km_floats w)
{
    const km_floats r = km_root(square);
    const km_floats x = km_min(km_max(r - constants[0], km_all(0)) * constants[1], km_all(1)), y = 1 - x;
    const km_floats factor = y * y * y * km_fma(km_fma(km_all(6), x, km_all(3)), x, km_all(1));
    const km_floats fall = 30 * constants[1] * (x * y) * (x * y);
    const km_vdw_value lj = km_lj_value(pair, w);
    return (km_vdw_value){km_fma(lj.energy * fall, r * w, lj.force_over_r * factor), lj.energy * factor};
}

KM_DEFINE_VDW(potential_switch);
