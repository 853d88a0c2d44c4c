/* Coulomb's law less a polynomial: the reaction field, or the direct part of the Ewald sum. A row's Lennard-Jones is
 * summed along with that if it is of the simplest kind, and otherwise by its own kernel. */
#include "forces/cutoff/cluster_walk.h"

/* nm^2. A pair that is said to be this far apart has neither Lennard-Jones nor Coulomb's own 1/r. */
#define APART 1e30F

/* One row's pairs, by column. */
typedef struct meeting {
    uint64_t inside;       /* the columns that have some pair within the cutoff */
    km_floats t[KM_BATCH]; /* r^2 less half the cutoff's square */
    km_floats w[KM_BATCH]; /* 1/r^2 */
} meeting;

KM_INLINE void measure(const km_walk *walk, int row, uint64_t columns, bool masked, meeting *m)
{
    const km_cutoff_model *model = walk->work->model;
    const km_floats3 from = km_row_position(walk, row);
    const float middle = model->coulomb_cutoff * model->coulomb_cutoff / 2;
    const km_column *all = walk->columns;
    uint64_t inside = m->inside;
    for (; columns; columns &= columns - 1) {
        const size_t k = (size_t)__builtin_ctzll(columns);
        const km_column *column = all + k;
        const km_floats r2 = km_square3(km_from_to(from, column->position));
        km_floats t = r2 - middle, bare = km_max(r2, km_all(KM_LEAST_SQUARED_DISTANCE));
        if (masked) {
            const km_ints counted = km_counted(walk, row, column);
            bare = km_blend(counted, bare, km_all(APART));
            t = km_blend(model->softening.of_excluded ? km_distinct(walk, row, column) : counted, t, km_all(middle));
        }
        m->t[k] = t;
        m->w[k] = km_inverse(bare);
        inside |= (uint64_t)km_any(t < middle) << k;
    }
    m->inside = inside;
}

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
} terms;

/* The last three arguments are constants at each call. Most rows are water's hydrogens, which have no Lennard-Jones. */
KM_INLINE void interact(km_walk *walk, int row, km_lj_row own, const meeting *m, const terms *softening, int n_terms,
                        bool has_vdw, bool wants_energies)
{
    const km_cutoff_model *model = walk->work->model;
    const float middle = model->coulomb_cutoff * model->coulomb_cutoff / 2;
    own.table = NULL;
    const float charge = walk->vectors[KM_CHARGE][row];
    const km_floats3 from = km_row_position(walk, row);
    km_floats3 on_row = walk->force[row];
    km_floats vdw = km_all(0), electrostatic = km_all(0);
    km_column *all = walk->columns;
    for (uint64_t left = m->inside; left; left &= left - 1) {
        const size_t n = (size_t)__builtin_ctzll(left);
        km_column *column = all + n;
        const km_floats t = m->t[n], w = m->w[n], inverse = km_root(w);
        const km_ints inside = t < middle;
        const km_floats qq = column->charge * charge;
        km_floats force_over_r = qq * km_fma(inverse, w, -polynomial(softening->force_over_r, n_terms, t));
        const km_ints counted = inside & (w > 2 / APART);
        if (wants_energies)
            electrostatic += km_keep(inside, qq * (km_keep(counted, inverse - model->softening.shift) -
                                                   polynomial(softening->energy, n_terms + 1, t)));
        if (has_vdw) {
            const km_lj lj = km_lj_with(own, column->vectors, w);
            force_over_r = km_lj_virial(km_lj_times(lj, w), force_over_r);
            if (wants_energies) {
                const km_lj at_cutoff = km_lj_with(own, column->vectors, km_all(model->vdw_shift_w));
                vdw += km_keep(counted, km_lj_energy(lj, -km_lj_energy(at_cutoff, km_all(0))));
            }
        }
        km_add_pair_force(from, km_keep(inside, force_over_r), &on_row, column);
    }
    walk->force[row] = on_row;
    if (wants_energies) {
        walk->energies->vdw += has_vdw ? km_total_as_double(vdw) / 12 : 0;
        walk->energies->electrostatic += km_total_as_double(electrostatic);
    }
}

KM_INLINE void sum_row(km_walk *walk, int row, uint64_t columns, int n_terms)
{
    const km_cutoff_model *model = walk->work->model;
    const km_lj_row own = km_lj_row_of(walk, row);
    const bool is_charged = walk->vectors[KM_CHARGE][row] != 0;
    const bool has_vdw = !own.is_inert && is_charged && model->joins_vdw && !own.table;
    if (!own.is_inert && !has_vdw)
        model->vdw.kernel->sum_row(walk, row, columns);
    if (!is_charged)
        return;
    meeting m;
    m.inside = 0;
    measure(walk, row, columns & walk->masked, true, &m);
    measure(walk, row, columns & ~walk->masked, false, &m);
    if (walk->energies && has_vdw)
        interact(walk, row, own, &m, walk->constants, n_terms, true, true);
    else if (walk->energies)
        interact(walk, row, own, &m, walk->constants, n_terms, false, true);
    else if (has_vdw)
        interact(walk, row, own, &m, walk->constants, n_terms, true, false);
    else
        interact(walk, row, own, &m, walk->constants, n_terms, false, false);
}

static void sum_field_row(km_walk *walk, int row, uint64_t columns) { sum_row(walk, row, columns, KM_FIELD_TERMS); }
static void sum_coarse_row(km_walk *walk, int row, uint64_t columns) { sum_row(walk, row, columns, KM_COARSE_TERMS); }
static void sum_medium_row(km_walk *walk, int row, uint64_t columns) { sum_row(walk, row, columns, KM_MEDIUM_TERMS); }
static void sum_fine_row(km_walk *walk, int row, uint64_t columns) { sum_row(walk, row, columns, KM_FINE_TERMS); }

static void sum_part(const km_cutoff_work *work, int part)
{
    const km_softening *softening = &work->model->softening;
    terms broadcast;
    for (int k = 0; k < KM_FINE_TERMS; k++)
        broadcast.force_over_r[k] = km_all(softening->force_over_r[k]);
    for (int k = 0; k <= KM_FINE_TERMS; k++)
        broadcast.energy[k] = km_all(softening->energy[k]);
    km_walk_part(work, part, &broadcast,
                 softening->n_terms == KM_FIELD_TERMS    ? sum_field_row
                 : softening->n_terms == KM_COARSE_TERMS ? sum_coarse_row
                 : softening->n_terms == KM_MEDIUM_TERMS ? sum_medium_row
                                                         : sum_fine_row);
}

const km_cutoff_pass KM_KERNEL(km_coulomb_pass) = sum_part;
