/* charges (exp(-kappa r) / r - shift), for atoms in the screened solvent and for beads. */
#ifndef KM_FORCES_POTENTIALS_DEBYE_HUCKEL_H
#define KM_FORCES_POTENTIALS_DEBYE_HUCKEL_H

#include "base/cpu/simd_math.h"

typedef struct km_screened {
    km_floats slope_over_r, energy;
} km_screened;

/* `w` is 1 / r^2. */
KM_INLINE km_screened km_debye_huckel(km_floats charges, km_floats kappa, km_floats shift, km_floats w, km_floats r)
{
    const km_floats decay = km_exp2(r * (kappa * -KM_LOG2_E));
    return (km_screened){-charges * w * km_fma(r, w, kappa) * decay, charges * km_fma(decay, r * w, -shift)};
}

#endif
