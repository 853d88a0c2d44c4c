/* The circular mean of places along a periodic edge, which are given as fractions of it. Starts zeroed. */
#ifndef KM_BASE_MATH_CIRCULAR_H
#define KM_BASE_MATH_CIRCULAR_H

#include "base/math/constants.h"

#include <math.h>

typedef struct km_circular_sum {
    double cosine, sine;
} km_circular_sum;

/* NaN, the place of an absent atom, adds nothing. */
static inline void km_circular_add(km_circular_sum *sum, double fraction, double weight)
{
    if (isnan(fraction))
        return;
    sum->cosine += weight * cos(2 * KM_PI * fraction);
    sum->sine += weight * sin(2 * KM_PI * fraction);
}

/* From -1/2 to 1/2. */
static inline double km_circular_mean(km_circular_sum sum) { return atan2(sum.sine, sum.cosine) / (2 * KM_PI); }
/* All of the weight if the places coincide, and none if they are spread evenly. */
static inline double km_bunched_weight(km_circular_sum sum) { return hypot(sum.cosine, sum.sine); }

#endif
