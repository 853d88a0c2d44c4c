/* Makes a kernel of the two functions that a file in forces/vdw defines. */
#ifndef KM_FORCES_CUTOFF_VDW_WALK_H
#define KM_FORCES_CUTOFF_VDW_WALK_H

#include "forces/cutoff/cluster_walk.h"

/* Up to KM_MOST_VDW_CONSTANTS numbers for the formula. */
static void set_constants(double switch_from, double cutoff, float constants[]);
/* `square` is r^2, and `w` its inverse. The value must be finite at any distance from 0.01 nm on, and
 * the force must be zero where `w` is. */
KM_INLINE km_vdw_value formula(const km_floats constants[], km_lj_scaled pair, km_floats square, km_floats w);

KM_INLINE void km_spread_constants(const float constants[], km_floats out[KM_MOST_VDW_CONSTANTS])
{
#pragma GCC unroll 16
    for (int k = 0; k < KM_MOST_VDW_CONSTANTS; k++)
        out[k] = km_all(constants[k]);
}

static inline float km_energy_of_one_pair(const float constants[], float c6, float c12, float square)
{
    km_floats spread[KM_MOST_VDW_CONSTANTS];
    km_spread_constants(constants, spread);
    return formula(spread, (km_lj_scaled){km_all(6 * c6), km_all(12 * c12)}, km_all(square), km_all(1 / square))
        .energy[0];
}

typedef struct km_vdw_row {
    km_floats constants[KM_MOST_VDW_CONSTANTS], limit, energy;
    km_lj_row own;
    bool has_type, wants_energies; /* constants at each call */
} km_vdw_row;

KM_INLINE km_lj_scaled km_pairs_with(const km_vdw_row *row, const km_column *column)
{
    if (!row->has_type)
        return km_lj_scale(column->half_sigma + row->own.half_sigma, column->root_epsilon * row->own.root_epsilon);
    const km_table_entries entries = km_look_up(&row->own, column);
    return (km_lj_scaled){entries.first, entries.second};
}

KM_INLINE km_floats km_vdw_of_pairs(void *context, const km_column *column, km_meeting pairs)
{
    km_vdw_row *row = context;
    const km_floats square = km_max(pairs.square, km_all(KM_LEAST_SQUARED_DISTANCE)), w = pairs.w;
    const km_ints inside = pairs.square < row->limit;
    const km_vdw_value value = formula(row->constants, km_pairs_with(row, column), square, w);
    if (row->wants_energies)
        row->energy += km_keep(inside & (w > 0), value.energy);
    return km_keep(inside, value.force_over_r);
}

KM_INLINE void km_sum_vdw_lanes(km_walk *walk, unsigned lanes, bool wants_energies)
{
    const km_vdw *vdw = &walk->model->vdw;
    km_vdw_row sum = {.limit = km_all(vdw->cutoff * vdw->cutoff), .wants_energies = wants_energies};
    km_spread_constants(vdw->constants, sum.constants);
    for (; lanes; lanes &= lanes - 1) {
        const int row = __builtin_ctz(lanes);
        sum.own = km_lj_row_of(walk, row);
        if (sum.own.is_inert)
            continue;
        if (sum.own.table) {
            sum.has_type = true;
            km_sum_row(walk, row, km_vdw_of_pairs, &sum);
        } else {
            sum.has_type = false;
            km_sum_row(walk, row, km_vdw_of_pairs, &sum);
        }
    }
    walk->vdw += sum.energy;
}

static inline void km_sum_vdw_rows(km_walk *walk, unsigned lanes)
{
    if (walk->wants_energies)
        km_sum_vdw_lanes(walk, lanes, true);
    else
        km_sum_vdw_lanes(walk, lanes, false);
}

#define KM_DEFINE_VDW(name) \
    const km_vdw_kernel KM_KERNEL(km_##name##_vdw) = {set_constants, km_energy_of_one_pair, km_sum_vdw_rows}

#endif
