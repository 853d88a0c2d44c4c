/* Makes a kernel of the two functions that a file in forces/vdw defines. */
#ifndef KM_FORCES_CUTOFF_VDW_WALK_H
#define KM_FORCES_CUTOFF_VDW_WALK_H

#include "forces/cutoff/cluster_walk.h"

/* Up to KM_MOST_VDW_CONSTANTS numbers for the formula. */
static void set_constants(double switch_from, double cutoff, float constants[]);
/* `square` is r^2, and `w` its inverse. The value must be finite at any distance from 0.01 nm on. */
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

KM_INLINE km_lj_scaled km_pairs_with(km_lj_row own, const km_floats column[], bool has_type)
{
    if (!has_type)
        return km_lj_scale(column[KM_HALF_SIGMA] + own.half_sigma, column[KM_ROOT_EPSILON] * own.root_epsilon);
    const km_table_entries entries = km_look_up(own, column);
    return (km_lj_scaled){entries.first, entries.second};
}

/* The last two arguments are constants at each call. */
KM_INLINE void km_sum_vdw(km_walk *walk, int row, uint64_t columns, km_lj_row own, bool has_type, bool wants_energies)
{
    const km_vdw *vdw = &walk->work->model->vdw;
    km_floats constants[KM_MOST_VDW_CONSTANTS];
    km_spread_constants(vdw->constants, constants);
    const km_floats limit = km_all(vdw->cutoff * vdw->cutoff);
    const km_floats3 from = km_row_position(walk, row);
    km_floats3 on_row = walk->force[row];
    km_floats energy = km_all(0);
    km_column *all = walk->columns;
#pragma GCC unroll 2
    for (int masked = 0; masked < 2; masked++)
        for (uint64_t left = columns & (masked ? walk->masked : ~walk->masked); left; left &= left - 1) {
            km_column *column = all + (size_t)__builtin_ctzll(left);
            const km_floats square =
                km_max(km_square3(km_from_to(from, column->position)), km_all(KM_LEAST_SQUARED_DISTANCE));
            const km_ints inside = masked ? (square < limit) & km_counted(walk, row, column) : square < limit;
            const km_vdw_value value =
                formula(constants, km_pairs_with(own, column->vectors, has_type), square, km_inverse(square));
            if (wants_energies)
                energy += km_keep(inside, value.energy);
            km_add_pair_force(from, km_keep(inside, value.force_over_r), &on_row, column);
        }
    walk->force[row] = on_row;
    if (wants_energies)
        walk->energies->vdw += km_total_as_double(energy);
}

static inline void km_sum_vdw_row(km_walk *walk, int row, uint64_t columns)
{
    const km_lj_row own = km_lj_row_of(walk, row);
    if (walk->energies)
        km_sum_vdw(walk, row, columns, own, own.table != NULL, true);
    else if (own.table)
        km_sum_vdw(walk, row, columns, own, true, false);
    else
        km_sum_vdw(walk, row, columns, own, false, false);
}

#define KM_DEFINE_VDW(name) \
    const km_vdw_kernel KM_KERNEL(km_##name##_vdw) = {set_constants, km_energy_of_one_pair, km_sum_vdw_row}

#endif
