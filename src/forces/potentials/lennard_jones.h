/* 4 epsilon ((sigma/r)^12 - (sigma/r)^6), for every sum over pairs of atoms and for the insertion trials. */
#ifndef KM_FORCES_POTENTIALS_LENNARD_JONES_H
#define KM_FORCES_POTENTIALS_LENNARD_JONES_H

#include "base/cpu/simd_math.h"

typedef struct km_lj {
    km_floats sixth, attraction; /* (sigma/r)^6, and that times 48 epsilon */
} km_lj;

/* `depth` is 48 epsilon, and `w` is 1 / r^2. */
KM_INLINE km_lj km_lj_at(km_floats sigma, km_floats depth, km_floats w)
{
    const km_floats second = sigma * sigma * w, sixth = second * second * second;
    return (km_lj){sixth, depth * sixth};
}

KM_INLINE km_lj km_lj_times(km_lj lj, km_floats factor) { return (km_lj){lj.sixth, lj.attraction * factor}; }

/* These add to `sum` the virial, -r dE/dr, and 12 times the energy. */
KM_INLINE km_floats km_lj_virial(km_lj lj, km_floats sum) { return km_fma(lj.attraction, lj.sixth - 0.5F, sum); }
KM_INLINE km_floats km_lj_energy(km_lj lj, km_floats sum) { return km_fma(lj.attraction, lj.sixth - 1, sum); }

/* The same for pairs that have coefficients of their own, of which either may be zero. */
typedef struct km_lj_scaled {
    km_floats six_c6, twelve_c12;
} km_lj_scaled;

typedef struct km_vdw_value {
    km_floats force_over_r, energy;
} km_vdw_value;

KM_INLINE km_lj_scaled km_lj_scale(km_floats sigma, km_floats depth)
{
    const km_lj at_one = km_lj_at(sigma, depth, km_all(1));
    return (km_lj_scaled){0.5F * at_one.attraction, at_one.attraction * at_one.sixth};
}

/* The energy, if r^-6 and r^-12 are replaced by these. */
KM_INLINE km_floats km_lj_combine(km_lj_scaled pair, km_floats sixth, km_floats twelfth)
{
    return km_fma(pair.twelve_c12 * (1 / 12.0F), twelfth, pair.six_c6 * (-1 / 6.0F) * sixth);
}

KM_INLINE km_vdw_value km_lj_value(km_lj_scaled pair, km_floats w)
{
    const km_floats fourth = w * w, sixth = fourth * w;
    return (km_vdw_value){km_fma(pair.twelve_c12, sixth, -pair.six_c6) * (fourth * fourth),
                          km_lj_combine(pair, sixth, sixth * sixth)};
}

#endif
