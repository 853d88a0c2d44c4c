/* Generalized Born within a cutoff, in three passes: the descreening, dE/dB, and the forces. The first two sum one
 * number for each atom, in the place of a force's x.
 *
 * A taper takes both the descreening and the Born radii's part in f to zero at the cutoff. What is left of a pair there
 * is the solvent's screened Coulomb law, and that is shifted to zero, so the energy is continuous. */
#include "forces/born/born_formulas.h"
#include "forces/born/neck.h"
#include "forces/cutoff/born_cutoff.h"
#include "forces/cutoff/cluster_walk.h"

/* A row and a column. `taper` is (1 - (r/cutoff)^8)^2, and its slope is by r, over r. */
typedef struct pair {
    km_ints inside;
    km_floats r, inverse, r2, taper, taper_slope;
} pair;

KM_INLINE pair pair_at(const km_walk *walk, km_floats r)
{
    const float cutoff = walk->work->model->cutoff, per_cutoff2 = 1 / (cutoff * cutoff);
    const km_ints inside = r < cutoff;
    r = km_min(r, km_all(cutoff));
    const km_floats r2 = r * r, x2 = r2 * per_cutoff2, x6 = x2 * x2 * x2, rest = km_keep(inside, 1 - x6 * x2);
    return (pair){inside, r, km_inverse(r), r2, rest * rest, rest * x6 * (-16 * per_cutoff2)};
}

KM_INLINE km_floats of_row(const km_walk *walk, int vector, int row) { return km_all(walk->vectors[vector][row]); }

KM_INLINE km_descreening descreen_far(km_floats w, km_floats c0, km_floats c1, km_floats c2)
{
    return (km_descreening){w * w * km_parabola(w, c0, c1, c2), w * w * w * km_parabola(w, -4 * c0, -6 * c1, -8 * c2)};
}

KM_INLINE void add_descreening(km_descreening *sum, km_descreening part)
{
    *sum = (km_descreening){sum->value + part.value, sum->slope + part.slope};
}

/* Sets what the column does to the row, and then what the row does to the column. */
KM_INLINE void descreen_both(const km_walk *walk, int row, const km_floats column[], const pair *p,
                             km_descreening out[2])
{
    const km_born_model *born = walk->work->model->born;
    const km_floats w = p->inverse * p->inverse;
    const km_ints near = w > born->near_w;
    const km_floats far_w = km_keep(~near, w);
    out[0] = descreen_far(far_w, column[KM_FAR], column[KM_FAR + 1], column[KM_FAR + 2]);
    out[1] =
        descreen_far(far_w, of_row(walk, KM_FAR, row), of_row(walk, KM_FAR + 1, row), of_row(walk, KM_FAR + 2, row));
    if (km_any(near)) {
        add_descreening(&out[0], km_descreen_exactly(near, p->r, p->inverse, of_row(walk, KM_INNER_RADIUS, row),
                                                     column[KM_SCALED_RADIUS]));
        add_descreening(&out[1], km_descreen_exactly(near, p->r, p->inverse, column[KM_INNER_RADIUS],
                                                     of_row(walk, KM_SCALED_RADIUS, row)));
    }
    const km_ints has_neck = p->r <= column[KM_RADIUS] + (walk->vectors[KM_RADIUS][row] + (float)KM_NECK_GAP);
    if (born->n_neck_classes > 0 && km_any(has_neck)) {
        const km_floats *neck = column + KM_NECKS + KM_NECK_VECTORS * (ptrdiff_t)walk->vectors[KM_NECK_CLASS][row];
        add_descreening(&out[0], km_descreen_by_neck(p->r, p->inverse, neck[KM_NECK_ROW_DISTANCE],
                                                     km_keep(has_neck, neck[KM_NECK_ROW_HEIGHT])));
        add_descreening(&out[1], km_descreen_by_neck(p->r, p->inverse, neck[KM_NECK_COLUMN_DISTANCE],
                                                     km_keep(has_neck, neck[KM_NECK_COLUMN_HEIGHT])));
    }
    for (int k = 0; k < 2; k++)
        out[k] = (km_descreening){out[k].value * p->taper, out[k].slope * p->taper + out[k].value * p->taper_slope};
}

static void descreen_row(km_walk *walk, int row, uint64_t columns)
{
    km_meeting m;
    km_meet(walk, row, columns, true, &m);
    km_floats sum = km_all(0);
    for (int n = 0; n < m.count; n++) {
        const pair p = pair_at(walk, m.distance[n]);
        km_descreening both[2];
        descreen_both(walk, row, m.column[n]->vectors, &p, both);
        sum += both[0].value;
        m.column[n]->force.x += both[1].value;
    }
    walk->force[row].x -= sum;
}

/* The solvent's part of a pair's energy, at fixed radii. */
typedef struct solvation {
    km_floats energy, by_log_radius, force_over_r;
} solvation;

KM_INLINE solvation solvate(const km_walk *walk, int row, const km_column *column, const pair *p)
{
    const km_born_model *born = walk->work->model->born;
    const km_floats product = column->vectors[KM_BORN_RADIUS] * of_row(walk, KM_BORN_RADIUS, row);
    const km_floats ratio = km_divide(0.25F * p->r2, product), decay = km_exp2(-KM_LOG2_E * ratio);
    const km_floats extra = product * decay * p->taper, f = km_root(p->r2 + extra), inverse = km_inverse(f);
    const km_floats screened = born->kappa > 0 ? born->inverse_dielectric * km_exp2(-KM_LOG2_E * born->kappa * f)
                                               : km_all(born->inverse_dielectric);
    const km_floats depth = km_keep(p->inside, column->charge * of_row(walk, KM_CHARGE, row) * inverse);
    const km_floats by_f2 = 0.5F * depth * inverse * inverse * (1 - screened * (1 + born->kappa * f));
    return (solvation){depth * (screened - 1), by_f2 * extra * (1 + ratio),
                       by_f2 * (decay * (0.5F * p->taper - product * p->taper_slope) - 2)};
}

static void weigh_row(km_walk *walk, int row, uint64_t columns)
{
    km_meeting m;
    km_meet(walk, row, columns, true, &m);
    km_floats sum = km_all(0), energy = km_all(0);
    for (int n = 0; n < m.count; n++) {
        const pair p = pair_at(walk, m.distance[n]);
        const solvation s = solvate(walk, row, m.column[n], &p);
        sum += s.by_log_radius;
        energy += s.energy;
        m.column[n]->force.x += s.by_log_radius;
    }
    walk->force[row].x -= sum;
    if (walk->energies)
        walk->energies->solvent += km_total_as_double(energy);
}

static void row_forces(km_walk *walk, int row, uint64_t columns)
{
    const km_cutoff_model *model = walk->work->model;
    km_meeting m;
    km_meet(walk, row, columns, true, &m);
    const km_lj_row own = km_lj_row_of(walk, row);
    km_floats vdw = km_all(0), electrostatic = km_all(0), charges = km_all(0);
    for (int n = 0; n < m.count; n++) {
        const km_column *column = m.column[n];
        const pair p = pair_at(walk, m.distance[n]);
        km_descreening both[2];
        descreen_both(walk, row, column->vectors, &p, both);
        const km_floats chain = of_row(walk, KM_DE_DI, row) * both[0].slope + column->vectors[KM_DE_DI] * both[1].slope;

        const km_ints counted =
            column->neighbour->mask == KM_NO_MASK ? p.inside : p.inside & km_counted(walk, row, column);
        const km_floats w = km_keep(counted, p.inverse * p.inverse);
        const km_floats qq = km_keep(counted, column->charge * of_row(walk, KM_CHARGE, row));
        const km_lj lj = km_lj_with(own, column->vectors, w);
        m.force_over_r[n] = km_fma(qq, p.inverse, km_lj_virial(lj, km_all(0))) * w +
                            solvate(walk, row, column, &p).force_over_r - chain;
        vdw += km_lj_energy(lj, km_all(0));
        electrostatic += qq * p.inverse;
        charges += qq;
    }
    km_apply_forces(walk, row, &m);
    if (!walk->energies)
        return;
    walk->energies->vdw += km_total_as_double(vdw) / 12;
    walk->energies->electrostatic += km_total_as_double(electrostatic) - km_total_as_double(charges) / model->cutoff;
    walk->energies->solvent += km_total_as_double(charges) * (1.0 / model->cutoff - model->coulomb_shift);
}

static void descreen(const km_cutoff_work *work, int part) { km_walk_part(work, part, NULL, descreen_row); }
static void weigh(const km_cutoff_work *work, int part) { km_walk_part(work, part, NULL, weigh_row); }
static void add_forces(const km_cutoff_work *work, int part) { km_walk_part(work, part, NULL, row_forces); }

static void find_radii(const km_cutoff_work *work, int part)
{
    for (int c = work->list.parts[part].clusters.begin; c < work->list.parts[part].clusters.end; c++) {
        km_floats *v = km_vectors_of(work, c);
        const km_born_radii radii = km_radii_from(km_total_of_parts(work, c).x, v[KM_RADIUS], v[KM_INNER_RADIUS],
                                                  v[KM_ALPHA], v[KM_BETA], v[KM_GAMMA]);
        v[KM_BORN_RADIUS] = radii.radius;
        v[KM_DE_DI] = radii.slope;
    }
}

static void find_dE_dI(const km_cutoff_work *work, int part)
{
    const km_born_model *born = work->model->born;
    for (int c = work->list.parts[part].clusters.begin; c < work->list.parts[part].clusters.end; c++) {
        km_floats *v = km_vectors_of(work, c);
        const km_floats inverse = km_inverse(v[KM_BORN_RADIUS]);
        const km_own_solvation own = km_solvation_of(born->kappa * v[KM_BORN_RADIUS], inverse, born->inverse_dielectric,
                                                     v[KM_CHARGE], v[KM_RADIUS], v[KM_SURFACE]);
        v[KM_DE_DI] *= (km_total_of_parts(work, c).x + own.by_log_radius) * inverse;
        work->sums[part].energies.solvent += km_total_as_double(own.energy);
    }
}

const km_born_passes KM_KERNEL(km_born_passes) = {{descreen, find_radii, weigh, find_dE_dI, add_forces}};
