/* A repulsion that is a spring in the overlap of two spheres, and so is finite even where their centres meet. */
#include "forces/cutoff/cluster_walk.h"

#define STIFFNESS 2000.0F /* kJ/mol/nm^2 */

static void sum_row(km_walk *walk, int row, uint64_t columns)
{
    const float radius = walk->vectors[KM_HALF_SIGMA][row];
    if (radius <= 0)
        return;
    km_meeting m;
    km_meet(walk, row, columns, false, &m);
    km_floats squares = km_all(0);
    for (int n = 0; n < m.count; n++) {
        const km_floats other = m.column[n]->vectors[KM_HALF_SIGMA];
        const km_floats overlap = km_keep(other > 0, km_max(other + radius - m.distance[n], km_all(0)));
        m.force_over_r[n] = km_divide(overlap * STIFFNESS, m.distance[n]);
        squares += overlap * overlap;
    }
    if (walk->energies)
        walk->energies->vdw += STIFFNESS / 2 * km_total_as_double(squares);
    km_apply_forces(walk, row, &m);
}

static void sum_part(const km_cutoff_work *work, int part) { km_walk_part(work, part, NULL, sum_row); }

const km_cutoff_pass KM_KERNEL(km_soft_pass) = sum_part;
