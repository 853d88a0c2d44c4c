/* Lennard-Jones and Debye-Huckel electrostatics, both shifted to zero at the cutoff. */
#include "forces/cutoff/cluster_walk.h"
#include "forces/potentials/debye_huckel.h"

KM_INLINE void find_forces(const km_walk *walk, int row, km_meeting *m, km_pair_energies *energies)
{
    const km_cutoff_model *model = walk->work->model;
    const float cutoff = model->cutoff, charge = walk->vectors[KM_CHARGE][row] * model->inverse_dielectric;
    const km_lj_row own = km_lj_row_of(walk, row);
    const km_floats kappa = km_all(model->kappa), shift = km_all(model->coulomb_shift / model->inverse_dielectric);
    km_floats vdw = km_all(0), electrostatic = km_all(0);
    for (int n = 0, count = m->count; n < count; n++) {
        const km_floats *column = m->column[n]->vectors, distance = m->distance[n];
        const km_ints inside = distance < cutoff;
        const km_floats w = km_keep(inside, km_inverse(distance * distance));
        const km_lj lj = km_lj_with(own, column, w);
        const km_screened screened = km_debye_huckel(column[KM_CHARGE] * charge, kappa, shift, w, distance);
        m->force_over_r[n] = km_lj_virial(km_lj_times(lj, w), -screened.slope_over_r);
        if (energies) {
            const km_lj at_cutoff = km_lj_with(own, column, km_all(1 / (cutoff * cutoff)));
            vdw += km_keep(inside, km_lj_energy(lj, -km_lj_energy(at_cutoff, km_all(0))));
            electrostatic += km_keep(inside, screened.energy);
        }
    }
    if (energies) {
        energies->vdw += km_total_as_double(vdw) / 12;
        energies->electrostatic += km_total_as_double(electrostatic);
    }
}

static void sum_row(km_walk *walk, int row, uint64_t columns)
{
    km_meeting m;
    km_meet(walk, row, columns, false, &m);
    if (walk->energies)
        find_forces(walk, row, &m, walk->energies);
    else
        find_forces(walk, row, &m, NULL);
    km_apply_forces(walk, row, &m);
}

static void sum_part(const km_cutoff_work *work, int part) { km_walk_part(work, part, NULL, sum_row); }

const km_cutoff_pass KM_KERNEL(km_screened_pass) = sum_part;
