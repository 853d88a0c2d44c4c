/* Coulomb's law less a polynomial: the reaction field, or the direct part of the Ewald sum. A row's Lennard-Jones is
 * summed along with that if it is of the simplest kind, and otherwise by its own kernel. */
#include "forces/cutoff/cluster_walk.h"

/* In two chains, for the even and the odd powers, to shorten the wait. */
KM_INLINE km_floats polynomial(const km_floats terms[], int count, km_floats t)
{
    if (count == 1)
        return terms[0];
    const km_floats t2 = t * t;
    km_floats chain[2] = {terms[count - 1], terms[count - 2]};
#pragma GCC unroll 16
    for (int k = 2; k < count; k++)
        chain[k % 2] = km_fma(chain[k % 2], t2, terms[count - 1 - k]);
    return km_fma(chain[count % 2], t, chain[1 - count % 2]);
}

typedef struct terms {
    km_floats force_over_r[KM_FINE_TERMS], energy[KM_FINE_TERMS + 1];
    km_floats middle; /* half the cutoff's square */
    km_floats shift, vdw_shift_w;
} terms;

typedef struct row_sum {
    const terms *terms;
    km_lj_row lj;
    km_floats charge, vdw, electrostatic;
    /* Constants at each call. Most rows are water's hydrogens, which have no Lennard-Jones. */
    int n_terms;
    bool has_vdw, wants_energies;
} row_sum;

KM_INLINE km_floats formula(void *context, const km_column *column, km_meeting pairs)
{
    row_sum *row = context;
    const terms *given = row->terms;
    const km_floats t = pairs.square - given->middle, qq = column->charge * row->charge;
    const km_floats w = pairs.w, inverse = km_root(w);
    const km_ints inside = t < given->middle, counted = inside & (w > 0);
    km_floats force_over_r = qq * km_fma(inverse, w, -polynomial(given->force_over_r, row->n_terms, t));
    if (row->wants_energies)
        row->electrostatic += km_keep(
            inside, qq * (km_keep(counted, inverse - given->shift) - polynomial(given->energy, row->n_terms + 1, t)));
    if (row->has_vdw) {
        const km_lj lj = km_lj_by_mixing(&row->lj, column, w);
        force_over_r = km_lj_virial(km_lj_times(lj, w), force_over_r);
        if (row->wants_energies) {
            const km_lj at_cutoff = km_lj_by_mixing(&row->lj, column, given->vdw_shift_w);
            row->vdw += km_keep(counted, km_lj_energy(lj, -km_lj_energy(at_cutoff, km_all(0))));
        }
    }
    return km_keep(inside, force_over_r);
}

/* The last three arguments are constants at each call. */
KM_INLINE void sum_lanes(km_walk *walk, unsigned lanes, const terms *given, int n_terms, bool has_vdw,
                         bool wants_energies)
{
    for (; lanes; lanes &= lanes - 1) {
        const int row = __builtin_ctz(lanes);
        row_sum sum = {.terms = given,
                       .lj = {.half_sigma = walk->own->half_sigma[row], .root_epsilon = walk->own->root_epsilon[row]},
                       .charge = km_all(walk->own->charge[row]),
                       .n_terms = n_terms,
                       .has_vdw = has_vdw,
                       .wants_energies = wants_energies};
        km_sum_row(walk, row, formula, &sum);
        if (wants_energies) {
            walk->vdw += sum.vdw / 12;
            walk->electrostatic += sum.electrostatic;
        }
    }
}

KM_INLINE void sum_rows(km_walk *walk, const terms *given, int n_terms)
{
    const km_cutoff_model *model = walk->model;
    const unsigned charged = walk->lanes & (unsigned)km_bits_of_mask(walk->own->charge != 0);
    unsigned mixing = walk->lanes & (unsigned)km_bits_of_mask(walk->own->root_epsilon != 0), typed = 0;
    for (int row = 0; model->table.n_classes > 0 && row < KM_LANES; row++)
        typed |= (unsigned)(km_lj_row_of(walk, row).table != NULL) << row;
    const unsigned joined = model->joins_vdw ? mixing & charged & ~typed : 0;
    const unsigned apart = ((typed & walk->lanes) | mixing) & ~joined;
    if (apart)
        model->vdw.kernel->sum_rows(walk, apart);
    if (walk->wants_energies) {
        sum_lanes(walk, joined, given, n_terms, true, true);
        sum_lanes(walk, charged & ~joined, given, n_terms, false, true);
    } else {
        sum_lanes(walk, joined, given, n_terms, true, false);
        sum_lanes(walk, charged & ~joined, given, n_terms, false, false);
    }
}

static void sum_field_rows(km_walk *walk, const void *given) { sum_rows(walk, given, KM_FIELD_TERMS); }
static void sum_coarse_rows(km_walk *walk, const void *given) { sum_rows(walk, given, KM_COARSE_TERMS); }
static void sum_medium_rows(km_walk *walk, const void *given) { sum_rows(walk, given, KM_MEDIUM_TERMS); }
static void sum_fine_rows(km_walk *walk, const void *given) { sum_rows(walk, given, KM_FINE_TERMS); }

static void sum_part(const km_cutoff_work *work, int part)
{
    const km_cutoff_model *model = work->model;
    const km_softening *softening = &model->softening;
    terms broadcast = {.middle = km_all(model->coulomb_cutoff * model->coulomb_cutoff / 2),
                       .shift = km_all(softening->shift),
                       .vdw_shift_w = km_all(model->vdw_shift_w)};
    for (int k = 0; k < KM_FINE_TERMS; k++)
        broadcast.force_over_r[k] = km_all(softening->force_over_r[k]);
    for (int k = 0; k <= KM_FINE_TERMS; k++)
        broadcast.energy[k] = km_all(softening->energy[k]);
    const km_rows_sum sum = softening->n_terms == KM_FIELD_TERMS    ? sum_field_rows
                            : softening->n_terms == KM_COARSE_TERMS ? sum_coarse_rows
                            : softening->n_terms == KM_MEDIUM_TERMS ? sum_medium_rows
                                                                    : sum_fine_rows;
    KM_KERNEL(km_walk_part)(work, part, sum, &broadcast);
}

const km_cutoff_pass KM_KERNEL(km_coulomb_pass) = sum_part;
