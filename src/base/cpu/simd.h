/* A vector of floats, as wide as the instruction set that the including *_kernel.c file is being built for
 * (cmake/kernels.cmake). C's operators work on it, with scalars too. A comparison gives a mask: km_ints with all bits
 * set in the lanes where it holds.
 *
 * Each instruction set supplies:
 *     km_fma(a, b, c)    a b + c
 *     km_min, km_max     of numbers that are not NaN
 *     km_root(a)         the square root of a positive number, within 2 ulp
 *     km_divide(a, b)    within 2 ulp
 *     km_multiply_high(a, b)   the upper halves of the 64-bit products of unsigned lanes with one number
 *     km_any(mask)       whether some lane is set
 *     km_bits_of_mask(mask)   an integer whose bit k is set if lane k is
 *     km_total(a)        the sum of the lanes, in a fixed order */
#ifndef KM_BASE_SIMD_H
#define KM_BASE_SIMD_H

#include "base/math/vec3.h"

#include <string.h>

#if defined(KM_SIMD_AVX512)
#define KM_LANES 16
#define KM_KERNEL(name) name##_avx512
#elif defined(KM_SIMD_AVX2)
#define KM_LANES 8
#define KM_KERNEL(name) name##_avx2
#elif defined(KM_SIMD_NEON)
#define KM_LANES 4
#define KM_KERNEL(name) name##_neon
#else
#define KM_LANES 4
#define KM_KERNEL(name) name##_plain
#endif

typedef float km_floats __attribute__((vector_size(4 * KM_LANES)));
typedef int32_t km_ints __attribute__((vector_size(4 * KM_LANES)));
typedef uint32_t km_bits __attribute__((vector_size(4 * KM_LANES)));

KM_INLINE km_floats km_all(float a) { return a - (km_floats){0}; }
KM_INLINE km_floats km_keep(km_ints mask, km_floats a) { return (km_floats)(mask & (km_ints)a); }

KM_INLINE km_floats km_blend(km_ints mask, km_floats if_set, km_floats if_clear)
{
    return (km_floats)((mask & (km_ints)if_set) | (~mask & (km_ints)if_clear));
}

#if defined(KM_SIMD_AVX512)
#include <immintrin.h>

KM_INLINE km_floats km_fma(km_floats a, km_floats b, km_floats c) { return _mm512_fmadd_ps(a, b, c); }
KM_INLINE km_floats km_min(km_floats a, km_floats b) { return _mm512_min_ps(a, b); }
KM_INLINE km_floats km_max(km_floats a, km_floats b) { return _mm512_max_ps(a, b); }
KM_INLINE int32_t km_bits_of_mask(km_ints mask) { return _mm512_movepi32_mask((__m512i)mask); }
KM_INLINE bool km_any(km_ints mask) { return _mm512_movepi32_mask((__m512i)mask) != 0; }
KM_INLINE float km_total(km_floats a) { return _mm512_reduce_add_ps(a); }

KM_INLINE km_bits km_multiply_high(km_bits a, uint32_t b)
{
    const __m512i factor = _mm512_set1_epi64(b), even = _mm512_mul_epu32((__m512i)a, factor);
    const __m512i odd = _mm512_mul_epu32(_mm512_srli_epi64((__m512i)a, 32), factor);
    return (km_bits)_mm512_mask_blend_epi32(0xaaaa, _mm512_srli_epi64(even, 32), odd);
}

/* The divider is narrower than these vectors, so refine the 14-bit estimates by one Newton step instead. */
KM_INLINE km_floats km_root(km_floats a)
{
    const km_floats inverse = _mm512_rsqrt14_ps(a), root = a * inverse;
    return km_fma(km_fma(-root, root, a), 0.5F * inverse, root);
}

KM_INLINE km_floats km_divide(km_floats a, km_floats b)
{
    const km_floats inverse = _mm512_rcp14_ps(b), quotient = a * inverse;
    return km_fma(km_fma(-quotient, b, a), inverse, quotient);
}

#elif defined(KM_SIMD_AVX2)
#include <immintrin.h>

KM_INLINE km_floats km_fma(km_floats a, km_floats b, km_floats c) { return _mm256_fmadd_ps(a, b, c); }
KM_INLINE km_floats km_min(km_floats a, km_floats b) { return _mm256_min_ps(a, b); }
KM_INLINE km_floats km_max(km_floats a, km_floats b) { return _mm256_max_ps(a, b); }
KM_INLINE km_floats km_root(km_floats a) { return _mm256_sqrt_ps(a); }
KM_INLINE km_floats km_divide(km_floats a, km_floats b) { return a / b; }
KM_INLINE int32_t km_bits_of_mask(km_ints mask) { return _mm256_movemask_ps((__m256)mask); }
KM_INLINE bool km_any(km_ints mask) { return _mm256_movemask_ps((__m256)mask) != 0; }

KM_INLINE km_bits km_multiply_high(km_bits a, uint32_t b)
{
    const __m256i factor = _mm256_set1_epi64x(b), even = _mm256_mul_epu32((__m256i)a, factor);
    const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64((__m256i)a, 32), factor);
    return (km_bits)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa);
}

KM_INLINE float km_total(km_floats a)
{
    const __m128 four = _mm256_castps256_ps128(a) + _mm256_extractf128_ps(a, 1);
    const __m128 two = four + _mm_movehl_ps(four, four);
    return two[0] + two[1];
}

#elif defined(KM_SIMD_NEON)
#include <arm_neon.h>

KM_INLINE km_floats km_fma(km_floats a, km_floats b, km_floats c) { return vfmaq_f32(c, a, b); }
KM_INLINE km_floats km_min(km_floats a, km_floats b) { return vminq_f32(a, b); }
KM_INLINE km_floats km_max(km_floats a, km_floats b) { return vmaxq_f32(a, b); }
KM_INLINE km_floats km_root(km_floats a) { return vsqrtq_f32(a); }
KM_INLINE km_floats km_divide(km_floats a, km_floats b) { return a / b; }
KM_INLINE int32_t km_bits_of_mask(km_ints mask) { return vaddvq_s32(mask & (km_ints){1, 2, 4, 8}); }
KM_INLINE bool km_any(km_ints mask) { return vmaxvq_u32((uint32x4_t)mask) != 0; }
KM_INLINE float km_total(km_floats a) { return vaddvq_f32(a); }

KM_INLINE km_bits km_multiply_high(km_bits a, uint32_t b)
{
    return vuzp2q_u32((uint32x4_t)vmull_n_u32(vget_low_u32(a), b), (uint32x4_t)vmull_high_n_u32(a, b));
}

#else

KM_INLINE km_floats km_fma(km_floats a, km_floats b, km_floats c) { return a * b + c; }
#if defined(__SSE2__) /* which every x86-64 has */
KM_INLINE km_floats km_min(km_floats a, km_floats b) { return __builtin_ia32_minps(a, b); }
KM_INLINE km_floats km_max(km_floats a, km_floats b) { return __builtin_ia32_maxps(a, b); }
KM_INLINE int32_t km_bits_of_mask(km_ints mask) { return __builtin_ia32_movmskps((km_floats)mask); }
#else
KM_INLINE km_floats km_min(km_floats a, km_floats b) { return km_blend(a < b, a, b); }
KM_INLINE km_floats km_max(km_floats a, km_floats b) { return km_blend(a > b, a, b); }
KM_INLINE int32_t km_bits_of_mask(km_ints mask)
{
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}
#endif
KM_INLINE km_floats km_root(km_floats a) { return (km_floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
KM_INLINE km_floats km_divide(km_floats a, km_floats b) { return a / b; }
KM_INLINE bool km_any(km_ints mask) { return (mask[0] | mask[1] | mask[2] | mask[3]) != 0; }
KM_INLINE float km_total(km_floats a) { return (a[0] + a[2]) + (a[1] + a[3]); }

KM_INLINE km_bits km_multiply_high(km_bits a, uint32_t b)
{
    for (int lane = 0; lane < KM_LANES; lane++)
        a[lane] = (uint32_t)((uint64_t)a[lane] * b >> 32);
    return a;
}

#endif

KM_INLINE km_floats km_load(const float *from)
{
    km_floats a;
    memcpy(&a, from, sizeof a);
    return a;
}

KM_INLINE km_ints km_load_ints(const int32_t *from)
{
    km_ints a;
    memcpy(&a, from, sizeof a);
    return a;
}

KM_INLINE void km_store(float *to, km_floats a) { memcpy(to, &a, sizeof a); }
KM_INLINE void km_add_to(float *to, km_floats a) { km_store(to, km_load(to) + a); }

/* 0, 1, 2 and so on. */
KM_INLINE km_ints km_lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return km_load_ints(numbers);
}

/* The mask whose lane k is set if bit k is. */
KM_INLINE km_ints km_mask_of_bits(int32_t bits)
{
    const km_ints bit = 1 << km_lane_numbers();
    return (bit & bits) == bit;
}

/* Lane k of the result is the sum of the lanes of vector k. */
KM_INLINE km_floats km_totals(const km_floats a[KM_LANES])
{
#if defined(KM_SIMD_AVX2)
    const __m256 low = _mm256_hadd_ps(_mm256_hadd_ps(a[0], a[1]), _mm256_hadd_ps(a[2], a[3]));
    const __m256 high = _mm256_hadd_ps(_mm256_hadd_ps(a[4], a[5]), _mm256_hadd_ps(a[6], a[7]));
    return _mm256_blend_ps(low, high, 0xf0) + _mm256_permute2f128_ps(low, high, 0x21);
#else
    km_floats totals = {0};
    for (int k = 0; k < KM_LANES; k++)
        totals[k] = km_total(a[k]);
    return totals;
#endif
}

/* The least of the lanes, which are not NaN. */
KM_INLINE float km_least(km_floats a)
{
#if defined(KM_SIMD_AVX512)
    return _mm512_reduce_min_ps(a);
#elif defined(KM_SIMD_AVX2)
    const __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    const __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_min_ss(two, _mm_movehdup_ps(two))[0];
#else
    const km_floats two = km_min(a, (km_floats){a[2], a[3], a[0], a[1]});
    return two[0] < two[1] ? two[0] : two[1];
#endif
}

KM_INLINE float km_greatest(km_floats a) { return -km_least(-a); }

KM_INLINE double km_total_as_double(km_floats a)
{
    double total = 0;
    for (int lane = 0; lane < KM_LANES; lane++)
        total += a[lane];
    return total;
}

KM_INLINE km_floats km_abs(km_floats a) { return (km_floats)((km_ints)a & INT32_MAX); }
KM_INLINE km_floats km_inverse(km_floats a) { return km_divide(km_all(1), a); }

#endif
