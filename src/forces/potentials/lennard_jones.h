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

#endif
