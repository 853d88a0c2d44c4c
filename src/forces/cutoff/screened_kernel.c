/* Lennard-Jones and Debye-Huckel electrostatics, both shifted to zero at the cutoff. */
#include "forces/cutoff/cluster_walk.h"

KM_INLINE void find_pushes(const km_walk *walk, int row, km_meeting *m, km_pair_energies *energies)
{
    const km_cutoff_model *model = walk->work->model;
    const float cutoff = model->cutoff, kappa = model->kappa, charge = walk->vectors[KM_CHARGE][row];
    const km_lj_row own = km_lj_row_of(walk, row);
    const float screened_charge = charge * model->inverse_dielectric, shift = charge * model->coulomb_shift;
    km_floats vdw = km_all(0), electrostatic = km_all(0);
    for (int n = 0, count = m->count; n < count; n++) {
        const km_floats *column = m->column[n]->vectors, distance = m->distance[n];
        const km_ints inside = distance < cutoff;
        const km_floats inverse = km_keep(inside, km_inverse(distance)), w = inverse * inverse;
        const km_lj lj = km_lj_with(own, column, w);
        const km_floats qq = column[KM_CHARGE] * screened_charge * km_exp2(distance * (-KM_LOG2_E * kappa));
        m->push[n] = km_fma(qq, inverse + kappa, km_lj_virial(lj, km_all(0))) * w;
        if (energies) {
            const km_lj at_cutoff = km_lj_with(own, column, km_all(1 / (cutoff * cutoff)));
            vdw += km_keep(inside, km_lj_energy(lj, -km_lj_energy(at_cutoff, km_all(0))));
            electrostatic += km_keep(inside, qq * inverse - column[KM_CHARGE] * shift);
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
        find_pushes(walk, row, &m, walk->energies);
    else
        find_pushes(walk, row, &m, NULL);
    km_apply_pushes(walk, row, &m);
}

static void sum_part(const km_cutoff_work *work, int part) { km_walk_part(work, part, NULL, sum_row); }

const km_cutoff_pass KM_KERNEL(km_screened_pass) = sum_part;
