/* Lennard-Jones and Debye-Huckel electrostatics, both shifted to zero at the cutoff. */
#include "forces/cutoff/cluster_walk.h"

KM_INLINE void find_pushes(const km_walk *walk, int row, km_meeting *m, km_pair_energies *energies)
{
    const km_cutoff_model *model = walk->work->model;
    const float cutoff = model->cutoff, kappa = model->kappa, half_sigma = walk->vectors[KM_HALF_SIGMA][row];
    const float charge = walk->vectors[KM_CHARGE][row], root_epsilon = walk->vectors[KM_ROOT_EPSILON][row];
    const float screened_charge = charge * model->inverse_dielectric, shift = charge * model->coulomb_shift;
    km_floats vdw = km_all(0), electrostatic = km_all(0);
    for (int n = 0, count = m->count; n < count; n++) {
        const km_floats *column = m->column[n]->vectors, distance = m->distance[n];
        const km_ints inside = distance < cutoff;
        const km_floats inverse = km_keep(inside, km_inverse(distance)), w = inverse * inverse;
        const km_floats sigma = column[KM_HALF_SIGMA] + half_sigma, sigma2 = sigma * sigma;
        const km_floats s2 = sigma2 * w, s6 = s2 * s2 * s2, depth = column[KM_ROOT_EPSILON] * root_epsilon;
        const km_floats qq = column[KM_CHARGE] * screened_charge * km_exp2(distance * (-KM_LOG2_E * kappa));
        m->push[n] = km_fma(qq, inverse + kappa, depth * s6 * (s6 - 0.5F)) * w;
        if (energies) {
            const km_floats c2 = sigma2 * (1 / (cutoff * cutoff)), c6 = c2 * c2 * c2;
            vdw += km_keep(inside, depth * (s6 * (s6 - 1) - c6 * (c6 - 1)));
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
