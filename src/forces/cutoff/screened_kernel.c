/* Lennard-Jones and Debye-Huckel electrostatics, both shifted to zero at the cutoff. */
#include "forces/cutoff/cluster_walk.h"
#include "forces/potentials/debye_huckel.h"

typedef struct row_sum {
    km_lj_row lj;
    km_floats charge, kappa, shift, limit, vdw, electrostatic;
    bool wants_energies; /* a constant at each call */
} row_sum;

/* The table, if there is one, was made `as_sigma`. */
KM_INLINE km_lj lj_with(const km_lj_row *row, const km_column *column, km_floats w)
{
    if (!row->table)
        return km_lj_by_mixing(row, column, w);
    const km_table_entries entries = km_look_up(row, column);
    return km_lj_at(entries.first, entries.second, w);
}

KM_INLINE km_floats formula(void *context, const km_column *column, km_meeting pairs)
{
    row_sum *row = context;
    const km_floats square = km_max(pairs.square, km_all(KM_LEAST_SQUARED_DISTANCE));
    const km_ints inside = square < row->limit;
    const km_floats w = km_keep(inside, pairs.w);
    const km_lj lj = lj_with(&row->lj, column, w);
    const km_screened screened =
        km_debye_huckel(column->charge * row->charge, row->kappa, row->shift, w, km_root(square));
    if (row->wants_energies) {
        const km_lj at_cutoff = lj_with(&row->lj, column, km_inverse(row->limit));
        row->vdw += km_keep(inside, km_lj_energy(lj, -km_lj_energy(at_cutoff, km_all(0))));
        row->electrostatic += km_keep(inside, screened.energy);
    }
    return km_lj_virial(km_lj_times(lj, w), -screened.slope_over_r);
}

KM_INLINE void sum_lanes(km_walk *walk, bool wants_energies)
{
    const km_cutoff_model *model = walk->model;
    for (unsigned lanes = walk->lanes; lanes; lanes &= lanes - 1) {
        const int row = __builtin_ctz(lanes);
        row_sum sum = {.lj = km_lj_row_of(walk, row),
                       .charge = km_all(walk->own->charge[row] * model->inverse_dielectric),
                       .kappa = km_all(model->kappa),
                       .shift = km_all(model->coulomb_shift / model->inverse_dielectric),
                       .limit = km_all(model->cutoff * model->cutoff),
                       .wants_energies = wants_energies};
        km_sum_row(walk, row, formula, &sum);
        if (wants_energies) {
            walk->vdw += sum.vdw / 12;
            walk->electrostatic += sum.electrostatic;
        }
    }
}

static void sum_rows(km_walk *walk, const void *constants)
{
    (void)constants;
    if (walk->wants_energies)
        sum_lanes(walk, true);
    else
        sum_lanes(walk, false);
}

static void sum_part(const km_cutoff_work *work, int part) { KM_KERNEL(km_walk_part)(work, part, sum_rows, NULL); }

const km_cutoff_pass KM_KERNEL(km_screened_pass) = sum_part;
