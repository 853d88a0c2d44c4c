/* For potentials whose parameters are tabled by the pair of bead types. A bead's first number has its type as its last
 * bits. */
#ifndef KM_FORCES_POTENTIALS_TYPE_TABLE_H
#define KM_FORCES_POTENTIALS_TYPE_TABLE_H

#include "forces/beads/layer_walk.h"

static void describe_bead(const km_atom_parameters *bead, float numbers[2])
{
    const int32_t type = 0x3f800000 | bead->bead_type; /* a denormal number could be flushed */
    memcpy(&numbers[0], &type, sizeof type);
    numbers[1] = (float)bead->epsilon;
}

/* row[index] in each lane, for a row of 16 or 32 numbers. Shuffling them in registers is faster than a gather. */
KM_INLINE km_floats km_entries_of(const float row[], int length, km_ints index)
{
#if defined(KM_SIMD_AVX512)
    return length == 16 ? _mm512_permutexvar_ps((__m512i)index, km_load(row))
                        : _mm512_permutex2var_ps(km_load(row), (__m512i)index, km_load(row + 16));
#elif defined(KM_SIMD_AVX2)
    km_floats half[2];
    for (int k = 0; k < length / 16; k++, row += 16)
        half[k] = _mm256_blendv_ps(_mm256_permutevar8x32_ps(km_load(row), (__m256i)index),
                                   _mm256_permutevar8x32_ps(km_load(row + 8), (__m256i)index),
                                   (__m256)((km_bits)index << 28));
    return length == 16 ? half[0] : (km_floats)_mm256_blendv_ps(half[0], half[1], (__m256)((km_bits)index << 27));
#else
    index &= length - 1;
    return (km_floats){row[index[0]], row[index[1]], row[index[2]], row[index[3]]};
#endif
}

KM_INLINE float *km_table_entry(float constants[], size_t table, size_t a, size_t b)
{
    return constants + KM_TABLES_AT + table * KM_TABLE_SIZE + a * KM_MOST_TABLED_BEADS + b;
}

KM_INLINE km_floats km_tabled(const km_law *law, size_t table, km_floats a, km_floats b)
{
    const size_t row =
        KM_TABLES_AT + table * KM_TABLE_SIZE + (size_t)(((km_bits)a)[0] % KM_MOST_TABLED_BEADS) * KM_MOST_TABLED_BEADS;
    return km_entries_of(law->numbers + row, KM_MOST_TABLED_BEADS, (km_ints)b);
}

#endif
