/* Reading a table of floats at an index for each lane. */
#ifndef KM_BASE_SIMD_TABLES_H
#define KM_BASE_SIMD_TABLES_H

#include "base/cpu/simd.h"

KM_INLINE km_floats km_gather(const float table[], km_ints index)
{
#if defined(KM_SIMD_AVX512)
    return _mm512_i32gather_ps((__m512i)index, table, 4);
#elif defined(KM_SIMD_AVX2)
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
#else
    return (km_floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

/* The same, and faster, if every index is below KM_LANES. The table must be that long. */
KM_INLINE km_floats km_gather_front(const float table[], km_ints index)
{
#if defined(KM_SIMD_AVX512)
    return _mm512_permutexvar_ps((__m512i)index, km_load(table));
#elif defined(KM_SIMD_AVX2)
    return _mm256_permutevar8x32_ps(km_load(table), (__m256i)index);
#else
    return km_gather(table, index);
#endif
}

#endif
