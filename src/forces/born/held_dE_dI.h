/* The fast forces (fast_forces.h) need each atom's dE/dI, and are conservative only while that is constant. So it is
 * taken from the whole sum just once in each period, and kept in the force's memory. */
#ifndef KM_FORCES_BORN_HELD_DE_DI_H
#define KM_FORCES_BORN_HELD_DE_DI_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define KM_FAST_REACH 0.53F    /* nm */
#define KM_HOLDING_PERIOD 10.0 /* ps */

typedef struct km_held_dE_dI {
    double known, period, dE_dI[];
} km_held_dE_dI;

static inline int64_t km_held_size(int n_atoms) { return (int64_t)(sizeof(km_held_dE_dI) / sizeof(double)) + n_atoms; }

static inline bool km_held_is_due(const km_held_dE_dI *held, double time, double slow_weight)
{
    return held->known == 0 || (slow_weight != 0 && held->period != floor(time / KM_HOLDING_PERIOD));
}

/* Each value must be set next. */
static inline void km_held_renew(km_held_dE_dI *held, double time)
{
    held->known = 1;
    held->period = floor(time / KM_HOLDING_PERIOD);
}

static inline void km_held_set(km_held_dE_dI *held, int k, double dE_dI)
{
    held->dE_dI[k] = dE_dI;
    held->known = isfinite(dE_dI) ? held->known : 0; /* a blow-up must not spoil later calls */
}

#endif
