/* What is done for each cluster between the passes over pairs. work.h says how those of bodies differ. */
#include "forces/born/born_formulas.h"
#include "forces/born_cutoff/work.h"

typedef enum role { LOOSE, ACTIVE, PASSIVE } role;

KM_INLINE role role_of(const km_born_work *work, int cluster)
{
    if (work->mode == KM_WHOLE_SUM || cluster < work->model->n_loose)
        return LOOSE;
    return work->is_active[cluster] ? ACTIVE : PASSIVE;
}

KM_INLINE km_floats sum_over_parts(const km_near_list *list, int cluster, int vector)
{
    km_floats sum = km_all(0);
    for (const km_near_part *part = list->parts; part < list->parts + list->n_parts; part++)
        if (part->sums_of[cluster])
            sum += ((const km_floats *)part->sums)[(ptrdiff_t)(part->sums_of[cluster] - 1) * KM_SUM_VECTORS + vector];
    return sum;
}

KM_INLINE void set_radii(const km_born_work *work, int cluster, km_floats integral)
{
    const km_born_cutoff_model *m = work->model;
    const km_born_model *born = m->born;
    const ptrdiff_t i = (ptrdiff_t)cluster * KM_LANES;
    const km_born_radii radii =
        km_radii_from(integral, km_load(born->radius + i), km_load(born->inner_radius + i), km_load(born->alpha + i),
                      km_load(born->beta + i), km_load(born->gamma + i));
    km_store(work->born_radius + i, radii.radius);
    km_store(work->inverse_born_radius + i, radii.inverse);
    km_store(work->born_slope + i, radii.slope);
    const km_floats ratio = km_exp2(KM_LEVELLING_POWER * KM_LOG2_E * km_log(radii.radius * (1 / KM_DEEPEST_RADIUS)));
    const km_floats burial =
        km_exp2(KM_LOG2_E / 3 * (km_log(radii.radius) - km_log(1 + ratio) / (float)KM_LEVELLING_POWER));
    const km_floats slope = (1.0F / 3) / (1 + ratio);
    km_store(work->burial + i, burial);
    km_store(work->burial_slope + i, slope);
    const bool has_fixed = km_has_fixed_body(m);
    const km_floats at_reference =
        has_fixed && work->mode != KM_WHOLE_SUM ? km_load(work->reference_burial + i) : burial;
    km_floats source = km_load(m->charge + i) * burial;
    km_floats in_fixed_grids = cluster >= m->n_moving ? km_load(m->charge + i) * at_reference : km_all(0);
    for (int k = 0; k < KM_BURIAL_POWERS; k++) {
        source *= burial, in_fixed_grids *= at_reference;
        km_store(work->buried_charge[k] + i, source);
        km_store(work->buried_slope[k] + i, (float)(k + 2) * slope * source);
        if (has_fixed)
            km_store(work->changes[KM_SCREENED + 1 + k] + i, source - in_fixed_grids);
    }
}

KM_INLINE void set_dE_dI(const km_born_work *work, int cluster, km_floats dE_dI)
{
    const ptrdiff_t i = (ptrdiff_t)cluster * KM_LANES;
    km_store(work->dE_dI + i, dE_dI);
    if (km_has_fixed_body(work->model))
        km_store(work->changes[KM_DE_DI] + i,
                 cluster < work->model->n_moving ? dE_dI : dE_dI - km_load(work->reference_dE_dI + i));
}

static void restore(const km_born_work *work, int cluster)
{
    set_radii(work, cluster, km_load(work->reference_integral + (ptrdiff_t)cluster * KM_LANES));
    set_dE_dI(work, cluster, km_load(work->reference_dE_dI + (ptrdiff_t)cluster * KM_LANES));
}

static void find_radii(const km_born_work *work, int cluster, km_pair_energies *energies)
{
    const km_born_cutoff_model *m = work->model;
    const ptrdiff_t i = (ptrdiff_t)cluster * KM_LANES;
    const role r = role_of(work, cluster);
    const km_floats from_grids = km_load(work->from_grids + i);
    km_floats integral = sum_over_parts(&work->near, cluster, KM_SUM_SCALAR) + from_grids -
                         m->far.at_zero[KM_VOLUME] * km_load(m->volume + i);
    if (r != LOOSE) {
        if (work->mode == KM_CALIBRATING)
            km_store(work->integral_offset + i, -integral);
        const km_floats change = integral + km_load(work->integral_offset + i);
        const km_floats dE_dI = km_load(work->reference_dE_dI + i);
        if (r == PASSIVE) {
            energies->solvent += work->wants_energies ? km_total_as_double(dE_dI * change) : 0;
            return;
        }
        /* The fixed grids already answer to the volumes with this cluster's reference dE/dI. */
        if (cluster >= m->n_moving)
            energies->solvent -= km_total_as_double(dE_dI * from_grids);
        integral = km_load(work->reference_integral + i) + change;
    }
    set_radii(work, cluster, integral);
    if (work->mode == KM_WHOLE_SUM && km_has_bodies(m)) {
        km_store(work->reference_integral + i, integral);
        km_store(work->reference_radius + i, km_load(work->born_radius + i));
        km_store(work->reference_burial + i, km_load(work->burial + i));
    }
}

/* The grids count each atom's pair with itself. */
KM_INLINE void take_own_far_terms(const km_born_work *work, ptrdiff_t i, km_own_solvation *own,
                                  km_pair_energies *energies)
{
    const km_born_cutoff_model *m = work->model;
    const float *at_zero = m->far.at_zero;
    for (int k = 0; k < KM_BURIAL_POWERS; k++) {
        const km_floats source = km_load(work->buried_charge[k] + i), potential = at_zero[KM_SCREENED + 1 + k] * source;
        own->energy -= 0.5F * source * potential;
        own->by_log_radius -= km_load(work->buried_slope[k] + i) * potential;
    }
    if (!work->wants_energies)
        return;
    const km_floats charge = km_load(m->charge + i), dispersion = km_load(m->dispersion + i);
    const double squares = 0.5 * km_total_as_double(charge * charge);
    energies->vdw -= 0.5 * at_zero[KM_DISPERSION] * km_total_as_double(dispersion * dispersion);
    energies->electrostatic -= at_zero[KM_UNSCREENED] * squares;
    energies->solvent += (at_zero[KM_UNSCREENED] - at_zero[KM_SCREENED]) * squares;
}

static void find_dE_dI(const km_born_work *work, int cluster, km_pair_energies *energies)
{
    const km_born_model *born = work->model->born;
    const ptrdiff_t i = (ptrdiff_t)cluster * KM_LANES;
    const role r = role_of(work, cluster);
    if (r == PASSIVE)
        return;
    const km_floats radius = km_load(work->born_radius + i), inverse = km_load(work->inverse_born_radius + i);
    km_own_solvation own =
        km_solvation_of(born->kappa * radius, inverse, born->inverse_dielectric, km_load(work->model->charge + i),
                        km_load(born->radius + i), km_load(born->surface + i));
    take_own_far_terms(work, i, &own, energies);
    km_floats by_log =
        0.5F * sum_over_parts(&work->near, cluster, KM_SUM_SCALAR) + km_load(work->from_grids + i) + own.by_log_radius;
    if (r == ACTIVE) {
        by_log += 0.5F * sum_over_parts(&work->within, cluster, KM_SUM_SCALAR);
        if (work->mode == KM_CALIBRATING)
            km_store(work->linear_in_radius + i, (km_load(work->reference_by_log + i) - by_log) * inverse);
        const km_floats slope = km_load(work->linear_in_radius + i);
        by_log += slope * radius;
        own.energy += slope * (radius - km_load(work->reference_radius + i));
    }
    const km_floats dE_dI = by_log * inverse * km_load(work->born_slope + i);
    if (work->mode == KM_WHOLE_SUM && km_has_bodies(work->model)) {
        km_store(work->reference_by_log + i, by_log);
        km_store(work->reference_dE_dI + i, dE_dI);
    }
    set_dE_dI(work, cluster, dE_dI);
    if (work->wants_energies)
        energies->solvent += km_total_as_double(own.energy);
}

static void add_forces(const km_born_work *work, const km_near_list *list, int cluster, bool adds_grids)
{
    const ptrdiff_t i = (ptrdiff_t)cluster * KM_LANES;
    km_floats force[3];
    for (int axis = 0; axis < 3; axis++) {
        force[axis] = sum_over_parts(list, cluster, axis);
        if (adds_grids) {
            force[axis] += km_load(work->grid_force[axis] + i);
            km_store(work->grid_force[axis] + i, km_all(0));
        }
    }
    if (!km_any((force[0] != 0) | (force[1] != 0) | (force[2] != 0)))
        return;
    for (int lane = 0; lane < work->model->count[cluster]; lane++) {
        km_vec3 *to = &work->forces[work->model->atom_of[i + lane]];
        *to = km_add(*to, km_scale(work->scale, (km_vec3){force[0][lane], force[1][lane], force[2][lane]}));
    }
}

static double passive_energy(const km_born_work *work, const km_near_part *part)
{
    double energy = 0;
    for (ptrdiff_t t = 0; t < part->n_touched; t++) {
        const int cluster = part->touched[t];
        if (cluster >= work->model->n_moving && !work->is_active[cluster])
            energy += km_total_as_double(((const km_floats *)part->sums)[t * KM_SUM_VECTORS + KM_SUM_SCALAR] *
                                         km_load(work->reference_dE_dI + (ptrdiff_t)cluster * KM_LANES));
    }
    return energy;
}

const km_born_atom_kernels KM_KERNEL(km_born_atom_kernels) = {find_radii, find_dE_dI, restore, add_forces,
                                                              passive_energy};
