/* The reference of the bodies, and the choice of their active clusters. work.h has the method. */
#include "base/error.h"
#include "forces/born_cutoff/work.h"

#include <string.h>

/* The moving clusters must be placed. */
static km_status mark_active(km_born_work *work, uint8_t is_active[], km_error *err)
{
    const float reach = work->model->active_reach;
    KM_TRY(km_near_list_build(&work->near, &work->moving_tree, &work->fixed_tree, KM_BETWEEN_BODIES, reach, err));
    for (int k = 0; k < work->near.n_parts; k++)
        work->pair_kernels->find_approached(work, &work->near.parts[k], reach, is_active, true);
    return KM_OK;
}

static bool solve_fixed_grids(km_born_work *work)
{
    const km_born_cutoff_model *m = work->model;
    const km_site_list sites = {work->all.n_slots - m->n_moving_atoms, work->all.slots + m->n_moving_atoms, m->atom_of,
                                work->reference};
    if (!km_grids_place(&work->fixed_grids, &work->stencils, NULL, sites, KM_FAR_CHANNELS))
        return false;
    km_grids_solve(&work->fixed_grids, &work->sources);
    return true;
}

km_status km_born_take_reference(km_born_work *work, km_error *err)
{
    const km_born_cutoff_model *m = work->model;
    const km_span all = {0, m->n_clusters}, fixed = {m->n_moving, m->n_clusters};
    KM_TRY(km_place_clusters(&work->places, work->reference, fixed, work->threads, err));
    KM_TRY(km_born_place_moving(work, work->reference, err));
    if (!km_tree_build(&work->fixed_tree, &work->places, NULL, fixed, work->threads) ||
        !km_tree_build(&work->other_tree, &work->places, NULL, all, work->threads))
        return km_no_memory(err, "the solvent's near pairs");
    work->reference_energies = (km_pair_energies){0};
    KM_TRY(km_born_evaluate(work, KM_WHOLE_SUM, work->reference, NULL, 0, &work->reference_energies, err));
    if (km_has_fixed_body(m) && !solve_fixed_grids(work))
        return km_no_memory(err, "the solvent's grids");
    const size_t loose = (size_t)m->n_loose * (size_t)m->lanes, slots = (size_t)m->n_clusters * (size_t)m->lanes;
    memcpy(work->fast_dE_dI + loose, work->reference_dE_dI + loose, (slots - loose) * sizeof(float));
    memset(work->is_active_at_reference, 0, (size_t)m->n_clusters);
    return mark_active(work, work->is_active_at_reference, err);
}

/* Lists the active clusters in `tracked`, for their tree. The fixed ones come last, and so can stay there. */
static bool build_active_tree(km_born_work *work)
{
    const km_born_cutoff_model *m = work->model;
    km_cluster_set *set = &work->tracked;
    int first = set->n_clusters = m->n_moving;
    set->n_slots = m->n_moving_atoms;
    for (int c = m->n_moving; c < m->n_clusters; c++)
        if (work->is_active[c]) {
            set->clusters[set->n_clusters++] = c;
            for (int lane = 0; lane < m->count[c]; lane++)
                set->slots[set->n_slots++] = c * m->lanes + lane;
        }
    for (int c = m->n_moving - 1; c >= m->n_loose; c--)
        if (work->is_active[c])
            set->clusters[--first] = c;
    const bool ok = km_tree_build(&work->other_tree, &work->places, set->clusters, (km_span){first, set->n_clusters},
                                  work->threads);
    memcpy(set->clusters, work->all.clusters, (size_t)m->n_moving * sizeof(int));
    return ok;
}

static void swap_anchors(km_born_work *work)
{
    for (int k = 0; k < work->model->n_moving_atoms; k++) {
        km_vec3 *reference = &work->reference[work->model->moving_atoms[k]];
        const km_vec3 anchor = work->anchors[k];
        work->anchors[k] = *reference, *reference = anchor;
    }
}

/* A cluster that was near others at the reference stays active, since its radii change as they leave. */
km_status km_born_choose_active(km_born_work *work, km_error *err)
{
    const km_born_cutoff_model *m = work->model;
    work->mode = KM_HOLDING;
    for (int c = m->n_loose; c < m->n_clusters; c++)
        if (work->is_active[c])
            work->atom_kernels->restore(work, c);
    memcpy(work->is_active, work->is_active_at_reference, (size_t)m->n_clusters);
    swap_anchors(work);
    const km_status placed = km_born_place_moving(work, work->reference, err);
    swap_anchors(work);
    KM_TRY(placed);
    KM_TRY(mark_active(work, work->is_active, err));

    KM_TRY(km_born_place_moving(work, work->reference, err));
    if (!build_active_tree(work))
        return km_no_memory(err, "the solvent's near pairs");
    KM_TRY(km_near_list_build(&work->within, &work->other_tree, NULL, KM_WITHIN_BODIES, m->far.channels.cutoff, err));
    km_pair_energies held = {0};
    KM_TRY(km_born_evaluate(work, KM_CALIBRATING, work->reference, NULL, 0, &held, err));
    work->energy_offset = work->reference_energies;
    km_add_pair_energies(&work->energy_offset, (km_pair_energies){-held.vdw, -held.electrostatic, -held.solvent, 0});
    return KM_OK;
}

bool km_born_is_approached(km_born_work *work)
{
    for (int k = 0; k < work->nearest.n_parts; k++)
        if (work->pair_kernels->find_approached(work, &work->nearest.parts[k], work->model->least_gap, work->is_active,
                                                false))
            return true;
    return false;
}
