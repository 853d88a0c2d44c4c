/* Normal numbers, a vector of Philox blocks at a time. */
#include "base/cpu/normals.h"
#include "base/cpu/simd_math.h"
#include "base/math/constants.h"

enum { GROUP = 4 * KM_MAX_LANES, VECTORS = KM_MAX_LANES / KM_LANES };

/* Box and Muller. The angle covers half a turn, and its spare bit chooses which half. */
KM_INLINE void store_normals(km_bits for_radius, km_bits for_angle, float *first, float *second)
{
    const km_floats uniform = (__builtin_convertvector((km_ints)(for_radius >> 1), km_floats) + 0.5F) * 0x1p-31F;
    const km_floats radius = km_root(km_max(-2 * km_log(uniform), km_all(1e-30F)));
    const km_floats x = __builtin_convertvector((km_ints)(for_angle | 1), km_floats) * (float)(KM_PI * 0x1p-32);
    const km_floats x2 = x * x;
    km_floats sine = km_all(-1.0F / 39916800), cosine = km_all(-1.0F / 3628800);
    static const float sine_series[] = {1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1};
    static const float cosine_series[] = {1.0F / 40320, -1.0F / 720, 1.0F / 24, -1.0F / 2, 1};
    for (int k = 0; k < 5; k++) {
        sine = km_fma(sine, x2, km_all(sine_series[k]));
        cosine = km_fma(cosine, x2, km_all(cosine_series[k]));
    }
    km_store(first, (km_floats)((km_bits)(radius * cosine) ^ (for_angle << 31)));
    km_store(second, radius * x * sine);
}

/* Word k of block b becomes number k * KM_MAX_LANES + b of its group, however wide the vectors are. */
KM_INLINE void fill_group(uint64_t seed, uint64_t draw, uint64_t group, float out[GROUP])
{
    const uint64_t block = group * KM_MAX_LANES;
    const km_bits zero = {0};
    km_bits c0[VECTORS], c1[VECTORS], c2[VECTORS], c3[VECTORS];
    for (uint32_t v = 0; v < VECTORS; v++) {
        c0[v] = (km_bits)km_lane_numbers() + ((uint32_t)block + v * KM_LANES);
        c1[v] = zero + (uint32_t)(block >> 32);
        c2[v] = zero + (uint32_t)draw;
        c3[v] = zero + (uint32_t)(draw >> 32);
    }
    uint32_t k0 = (uint32_t)seed, k1 = (uint32_t)(seed >> 32);
    for (int round = 0; round < KM_PHILOX_ROUNDS; round++, k0 += KM_PHILOX_BUMP_0, k1 += KM_PHILOX_BUMP_1)
        for (int v = 0; v < VECTORS; v++) {
            const km_bits a = c0[v], b = c2[v];
            c0[v] = km_multiply_high(b, KM_PHILOX_FACTOR_1) ^ (c1[v] ^ k0);
            c1[v] = b * KM_PHILOX_FACTOR_1;
            c2[v] = km_multiply_high(a, KM_PHILOX_FACTOR_0) ^ (c3[v] ^ k1);
            c3[v] = a * KM_PHILOX_FACTOR_0;
        }
    for (size_t v = 0; v < VECTORS; v++) {
        float *to = out + v * KM_LANES;
        store_normals(c0[v], c1[v], to, to + KM_MAX_LANES);
        store_normals(c2[v], c3[v], to + GROUP / 2, to + GROUP / 2 + KM_MAX_LANES);
    }
}

static void normals(uint64_t seed, uint64_t draw, size_t first, size_t count, float out[])
{
    for (size_t done = 0; done < count;) {
        const size_t skipped = (first + done) % GROUP;
        const size_t taken = count - done < GROUP - skipped ? count - done : GROUP - skipped;
        float group[GROUP];
        fill_group(seed, draw, (first + done) / GROUP, taken == GROUP ? out + done : group);
        if (taken < GROUP)
            memcpy(out + done, group + skipped, taken * sizeof *out);
        done += taken;
    }
}

const km_random_kernel KM_KERNEL(km_random_kernels) = {normals};
