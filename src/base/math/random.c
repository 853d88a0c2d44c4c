#include "base/math/random.h"

#include "base/math/constants.h"
#include "base/math/rotation.h"

void km_philox(const uint32_t counter[4], const uint32_t key[2], uint32_t out[4])
{
    uint32_t c0 = counter[0], c1 = counter[1], c2 = counter[2], c3 = counter[3], k0 = key[0], k1 = key[1];
    for (int round = 0; round < KM_PHILOX_ROUNDS; round++) {
        const uint64_t p0 = (uint64_t)KM_PHILOX_FACTOR_0 * c0, p1 = (uint64_t)KM_PHILOX_FACTOR_1 * c2;
        c0 = (uint32_t)(p1 >> 32) ^ c1 ^ k0;
        c1 = (uint32_t)p1;
        c2 = (uint32_t)(p0 >> 32) ^ c3 ^ k1;
        c3 = (uint32_t)p0;
        k0 += KM_PHILOX_BUMP_0;
        k1 += KM_PHILOX_BUMP_1;
    }
    out[0] = c0, out[1] = c1, out[2] = c2, out[3] = c3;
}

static void block_of(uint64_t seed, uint64_t draw, uint64_t block, uint32_t bits[4])
{
    const uint32_t counter[] = {(uint32_t)block, (uint32_t)(block >> 32), (uint32_t)draw, (uint32_t)(draw >> 32)};
    km_philox(counter, (const uint32_t[]){(uint32_t)seed, (uint32_t)(seed >> 32)}, bits);
}

double km_random_uniform(km_random *random)
{
    uint32_t bits[4];
    block_of(random->seed, random->draw, random->place++, bits);
    return ((double)((uint64_t)bits[0] << 20 | bits[1] >> 12) + 0.5) * 0x1p-52;
}

double km_random_normal(km_random *random)
{
    const double radius = sqrt(-2 * log(km_random_uniform(random)));
    return radius * cos(2 * KM_PI * km_random_uniform(random));
}

km_vec3 km_random_vector(km_random *random)
{
    const double x = km_random_normal(random), y = km_random_normal(random);
    return (km_vec3){x, y, km_random_normal(random)};
}

km_quat km_random_rotation(km_random *random)
{
    const km_vec3 v = km_random_vector(random);
    return km_quat_normalize((km_quat){km_random_normal(random), v.x, v.y, v.z});
}
