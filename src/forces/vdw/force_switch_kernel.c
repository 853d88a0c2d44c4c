/* GROMACS's force switch. At s beyond the switch, the force of each power r^-n gains n (a s^2 + b s^3), so that it ends
 * with its slope at the cutoff. Its energy is then r^-n - n (a s^3 / 3 + b s^4 / 4) - shift. */
#include "forces/cutoff/vdw_walk.h"

static void set_constants(double switch_from, double cutoff, float constants[])
{
    const double width = cutoff - switch_from;
    constants[0] = (float)switch_from;
    for (int n = 6; n <= 12; n += 6) {
        const double a = -((n + 4) * cutoff - (n + 1) * switch_from) / (pow(cutoff, n + 2) * pow(width, 2));
        const double b = ((n + 3) * cutoff - (n + 1) * switch_from) / (pow(cutoff, n + 2) * pow(width, 3));
        *++constants = (float)a;
        *++constants = (float)b;
        *++constants = (float)(pow(cutoff, -n) - n * (a * pow(width, 3) / 3 + b * pow(width, 4) / 4));
    }
}

KM_INLINE km_vdw_value formula(const km_floats constants[], km_lj_scaled pair, km_floats square, km_floats w)
{
    const km_floats *six = constants + 1, *twelve = constants + 4;
    const km_floats r = km_root(square), s = km_max(r - constants[0], km_all(0)), s2 = s * s;
    const km_floats a = km_fma(pair.twelve_c12, twelve[0], -pair.six_c6 * six[0]);
    const km_floats b = km_fma(pair.twelve_c12, twelve[1], -pair.six_c6 * six[1]);
    const km_vdw_value lj = km_lj_value(pair, w);
    return (km_vdw_value){km_fma(km_fma(b, s, a) * s2, r * w, lj.force_over_r),
                          lj.energy - km_fma(b * 0.25F, s, a * (1 / 3.0F)) * (s2 * s) -
                              km_lj_combine(pair, six[2], twelve[2])};
}

KM_DEFINE_VDW(force_switch);
