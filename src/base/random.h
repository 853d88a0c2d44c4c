/* Random numbers from Philox4x32-10 (Salmon, Moraes, Dror and Shaw, SC 2011). Each number is a function of a seed, a
 * draw and a place in that draw, so it does not depend on which thread asks or on what was asked before. */
#ifndef KM_BASE_RANDOM_H
#define KM_BASE_RANDOM_H

#include "base/vec3.h"

#include <stddef.h>

void km_philox(const uint32_t counter[4], const uint32_t key[2], uint32_t out[4]);

/* Standard normal numbers for the places first to first + count - 1 of a draw. */
void km_random_normals(uint64_t seed, uint64_t draw, size_t first, size_t count, float out[]);

/* A sequence, for code that wants one number after another. Set `seed` and `draw`, and zero the rest. */
typedef struct km_random {
    uint64_t seed, draw, place;
} km_random;

double km_random_uniform(km_random *random); /* in (0, 1) */
double km_random_normal(km_random *random);
km_vec3 km_random_vector(km_random *random); /* three normals */
km_quat km_random_rotation(km_random *random);

#endif
