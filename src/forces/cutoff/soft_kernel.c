/* A repulsion that is a spring in the overlap of two spheres, and so is finite even where their centres meet. */
#include "forces/cutoff/cluster_walk.h"

#define STIFFNESS 2000.0F /* kJ/mol/nm^2 */

typedef struct row_sum {
    km_floats radius, squares;
} row_sum;

KM_INLINE km_floats formula(void *context, const km_column *column, km_meeting pairs)
{
    row_sum *row = context;
    const km_floats other = column->half_sigma,
                    distance = km_root(km_max(pairs.square, km_all(KM_LEAST_SQUARED_DISTANCE)));
    const km_floats overlap = km_keep(other > 0, km_max(other + row->radius - distance, km_all(0)));
    row->squares += overlap * overlap;
    return km_divide(overlap * STIFFNESS, distance);
}

static void sum_rows(km_walk *walk, const void *constants)
{
    (void)constants;
    for (unsigned lanes = walk->lanes & (unsigned)km_bits_of_mask(walk->own->half_sigma > 0); lanes;
         lanes &= lanes - 1) {
        const int row = __builtin_ctz(lanes);
        row_sum sum = {.radius = km_all(walk->own->half_sigma[row])};
        km_sum_row(walk, row, formula, &sum);
        walk->vdw += STIFFNESS / 2 * sum.squares;
    }
}

static void sum_part(const km_cutoff_work *work, int part) { KM_KERNEL(km_walk_part)(work, part, sum_rows, NULL); }

const km_cutoff_pass KM_KERNEL(km_soft_pass) = sum_part;
