/* Random numbers from Philox4x32-10 (Salmon, Moraes, Dror and Shaw, SC 2011). Each number is a function of a seed, a
 * draw and a place in that draw, so it does not depend on which thread asks or on what was asked before. */
#ifndef KM_BASE_RANDOM_H
#define KM_BASE_RANDOM_H

#include "base/math/vec3.h"

#include <stdint.h>

#define KM_PHILOX_ROUNDS 10
#define KM_PHILOX_FACTOR_0 0xD2511F53U
#define KM_PHILOX_FACTOR_1 0xCD9E8D57U
#define KM_PHILOX_BUMP_0 0x9E3779B9U
#define KM_PHILOX_BUMP_1 0xBB67AE85U

void km_philox(const uint32_t counter[4], const uint32_t key[2], uint32_t out[4]);

/* A sequence, for code that wants one number after another. Set `seed` and `draw`, and zero the rest. */
typedef struct km_random {
    uint64_t seed, draw, place;
} km_random;

double km_random_uniform(km_random *random); /* in (0, 1) */
double km_random_normal(km_random *random);
km_vec3 km_random_vector(km_random *random); /* three normals */
km_quat km_random_rotation(km_random *random);

#endif
