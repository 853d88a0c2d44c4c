/* Reading a table of floats at an index for each lane, and writing some lanes to a list. */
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

/* The same, and faster, for a table of KM_LANES floats. The indices count modulo that. */
KM_INLINE km_floats km_gather_front(const float table[], km_ints index)
{
#if defined(KM_SIMD_AVX512)
    return _mm512_permutexvar_ps((__m512i)index, km_load(table));
#elif defined(KM_SIMD_AVX2)
    return _mm256_permutevar8x32_ps(km_load(table), (__m256i)index);
#else
    return km_gather(table, index & (KM_LANES - 1));
#endif
}

typedef uint8_t km_bytes __attribute__((vector_size(KM_LANES)));

KM_INLINE km_floats km_load_bytes(const uint8_t from[KM_LANES])
{
#if defined(KM_SIMD_AVX512)
    return _mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from)));
#elif defined(KM_SIMD_AVX2)
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from)));
#else
    return (km_floats){from[0], from[1], from[2], from[3]};
#endif
}

/* Rounds down numbers from 0 to 255. */
KM_INLINE void km_store_bytes(uint8_t to[KM_LANES], km_floats a)
{
    const km_ints whole = __builtin_convertvector(a, km_ints);
#if defined(KM_SIMD_AVX2)
    const __m128i halves =
        _mm_packs_epi32(_mm256_castsi256_si128((__m256i)whole), _mm256_extracti128_si256((__m256i)whole, 1));
    _mm_storel_epi64((__m128i *)to, _mm_packus_epi16(halves, halves));
#else
    const km_bytes bytes = __builtin_convertvector(whole, km_bytes);
    memcpy(to, &bytes, sizeof bytes);
#endif
}

/* For each byte, the places of its set bits in rising order, a byte each. */
extern const uint64_t km_places_of_bits[256];

/* Writes the lanes whose bits are set, in order, and returns how many they are. There must be room for all lanes. */
KM_INLINE int km_compress(int32_t to[], km_ints values, int32_t bits)
{
#if defined(KM_SIMD_AVX512)
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)values));
    return __builtin_popcount((unsigned)bits);
#elif defined(KM_SIMD_AVX2)
    const __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&km_places_of_bits[(unsigned)bits]));
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32((__m256i)values, places));
    return __builtin_popcount((unsigned)bits);
#else
    int count = 0;
    for (int lane = 0; lane < KM_LANES; lane++) {
        to[count] = values[lane];
        count += bits >> lane & 1;
    }
    return count;
#endif
}

#endif
