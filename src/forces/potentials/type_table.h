/* For potentials whose parameters are tabled by the pair of bead types. */
#ifndef KM_FORCES_POTENTIALS_TYPE_TABLE_H
#define KM_FORCES_POTENTIALS_TYPE_TABLE_H

#include "base/cpu/simd_gather.h"
#include "forces/beads/layer_walk.h"

/* The bits of the first number are an integer: the place of the bead's type in a row. */
static void describe_bead(const km_atom_parameters *bead, float numbers[2])
{
    const uint32_t place = 4 * (uint32_t)bead->bead_type;
    memcpy(&numbers[0], &place, sizeof place);
    numbers[1] = (float)bead->epsilon;
}

KM_INLINE float *km_table_entry(float constants[], size_t a, size_t b)
{
    return constants + KM_TABLE_AT + 4 * (a * KM_MOST_TABLED_BEADS + b);
}

KM_INLINE void km_look_up(const km_law *law, const km_floats a[2], const km_floats b[2], km_floats out[4])
{
    uint32_t places[KM_LANES];
#pragma GCC unroll 16
    for (int lane = 0; lane < KM_LANES; lane++)
        memcpy(&places[lane], (const float *)b + lane, sizeof *places);
    km_gather_four(law->numbers + KM_TABLE_AT + (size_t)((km_bits)a[0])[0] * KM_MOST_TABLED_BEADS, places, out);
}

#endif
