/* Any function of r and of the two atoms' kinds, from the tables of its energy and of r dE/dr. The sum's first constant
 * is the number of cells in a row. */
#include "base/cpu/simd_gather.h"
#include "forces/beads/layer_walk.h"
#include "forces/potentials/splines.h"

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    (void)solvent;
    constants[0] = (float)(sum->cutoff * sum->cutoff), constants[1] = (float)sum->constants[0];
}

static void describe_bead(const km_atom_parameters *bead, float numbers[2])
{
    numbers[0] = (float)bead->bead_type, numbers[1] = (float)km_first_row_of(bead->bead_type);
}

KM_INLINE km_ints whole_part(km_floats x) { return __builtin_convertvector(x, km_ints); }

KM_INLINE void read_cells(const float table[], km_ints cell, km_floats c[4])
{
    union {
        km_ints vector;
        uint32_t lane[KM_LANES];
    } places = {4 * cell};
    __asm__("" : "+m"(places)); /* or the compiler takes them from the vector one by one, which is slower */
    km_gather_four(table, places.lane, c);
}

KM_INLINE km_floats cubic(const km_floats c[4], km_floats t)
{
    return km_fma(km_fma(km_fma(c[3], t, c[2]), t, c[1]), t, c[0]);
}

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    (void)r;
    enum { FRACTION_BITS = 23 - KM_CELL_BITS };
    const km_ints above_one = (km_ints)km_max(w * law->constants[0], km_all(1)) - (km_ints)km_all(1);
    const km_floats row = km_max(a[1], b[1]) + km_min(a[0], b[0]);
    km_ints cell = (w > 0) & (whole_part(row * law->constants[1]) + (above_one >> FRACTION_BITS));
    km_floats t = __builtin_convertvector(above_one & ((1 << FRACTION_BITS) - 1), km_floats) / (1 << FRACTION_BITS);
    km_floats slope[4], energy[4];
    read_cells(law->model->slopes, cell, slope);
    for (km_ints split; __builtin_expect(km_any(split = (slope[3] == KM_SPLIT_MARK) & (w > 0)), 0);) {
        const km_floats scaled = t * (float)KM_SPLIT_CELLS;
        const km_ints part = whole_part(scaled);
        cell = (split & (whole_part(km_keep(split, slope[0])) + part)) | (~split & cell);
        t = km_blend(split, scaled - __builtin_convertvector(part, km_floats), t);
        read_cells(law->model->slopes, cell, slope);
    }
    read_cells(law->model->energies, cell, energy);
    return (km_pair_value){w * cubic(slope, t), cubic(energy, t)};
}

KM_DEFINE_POTENTIAL(tabulated, false, 1);
