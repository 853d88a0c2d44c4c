/* Four numbers from a table for each lane of a vector. */
#ifndef KM_BASE_SIMD_GATHER_H
#define KM_BASE_SIMD_GATHER_H

#include "base/cpu/simd.h"

/* Lane k of out[n] becomes table[first[k] + n]. The indices are read from memory one by one, and the rows transposed,
 * which is faster than a processor's gather. */
KM_INLINE void km_gather_four(const float table[], const uint32_t first[KM_LANES], km_floats out[4])
{
#if defined(KM_SIMD_AVX512)
    __m512 row[4];
    for (int k = 0; k < 4; k++) {
        row[k] = _mm512_castps128_ps512(_mm_loadu_ps(table + first[k]));
        row[k] = _mm512_insertf32x4(row[k], _mm_loadu_ps(table + first[k + 4]), 1);
        row[k] = _mm512_insertf32x4(row[k], _mm_loadu_ps(table + first[k + 8]), 2);
        row[k] = _mm512_insertf32x4(row[k], _mm_loadu_ps(table + first[k + 12]), 3);
    }
    const __m512 low[] = {_mm512_unpacklo_ps(row[0], row[1]), _mm512_unpacklo_ps(row[2], row[3])};
    const __m512 high[] = {_mm512_unpackhi_ps(row[0], row[1]), _mm512_unpackhi_ps(row[2], row[3])};
    out[0] = _mm512_shuffle_ps(low[0], low[1], 0x44), out[1] = _mm512_shuffle_ps(low[0], low[1], 0xee);
    out[2] = _mm512_shuffle_ps(high[0], high[1], 0x44), out[3] = _mm512_shuffle_ps(high[0], high[1], 0xee);
#elif defined(KM_SIMD_AVX2)
    __m256 row[4];
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        row[k] = _mm256_loadu2_m128(table + first[k + 4], table + first[k]);
    const __m256 low[] = {_mm256_unpacklo_ps(row[0], row[1]), _mm256_unpacklo_ps(row[2], row[3])};
    const __m256 high[] = {_mm256_unpackhi_ps(row[0], row[1]), _mm256_unpackhi_ps(row[2], row[3])};
    out[0] = _mm256_shuffle_ps(low[0], low[1], 0x44), out[1] = _mm256_shuffle_ps(low[0], low[1], 0xee);
    out[2] = _mm256_shuffle_ps(high[0], high[1], 0x44), out[3] = _mm256_shuffle_ps(high[0], high[1], 0xee);
#else
    for (uint32_t n = 0; n < 4; n++)
        out[n] = (km_floats){table[first[0] + n], table[first[1] + n], table[first[2] + n], table[first[3] + n]};
#endif
}

#endif
