/* One evaluation: the radii, then the energy at those radii, then the chain rule. Each has a near and a far part. */
#include "base/cpu/profile.h"
#include "base/error.h"
#include "base/math/vec3.h"
#include "forces/born_cutoff/work.h"

#include <stdatomic.h>
#include <string.h>

typedef struct pair_pass {
    const km_born_work *work;
    const km_near_list *list;
    km_born_pair_pass *pass;
} pair_pass;

static void run_part(void *context, int k)
{
    const pair_pass *p = context;
    p->pass(p->work, &p->list->parts[k]);
}

static void run_pairs(const km_born_work *work, const km_near_list *list, km_born_pair_pass *pass)
{
    pair_pass p = {work, list, pass};
    km_enter_phase(KM_PHASE_PAIRS);
    km_run_tasks(work->threads, list->n_parts, run_part, &p);
}

static void add_part_energies(const km_near_list *list, km_pair_energies *energies)
{
    for (int k = 0; k < list->n_parts; k++)
        km_add_pair_energies(energies, list->parts[k].energies);
}

typedef struct cluster_pass {
    const km_born_work *work;
    const int *clusters;
    int count;
    void (*kernel)(const km_born_work *work, int cluster, km_pair_energies *energies);
} cluster_pass;

static void run_cluster_part(void *context, int k)
{
    const cluster_pass *p = context;
    const km_span part = km_part_of(p->count, k, p->work->threads);
    km_pair_energies energies = {0};
    for (int c = part.begin; c < part.end; c++)
        p->kernel(p->work, p->clusters[c], &energies);
    p->work->part_energies[k] = energies;
}

static void run_clusters(cluster_pass p, km_pair_energies *energies)
{
    km_enter_phase(KM_PHASE_PAIRS);
    km_run_tasks(p.work->threads, p.work->threads, run_cluster_part, &p);
    for (int k = 0; energies && k < p.work->threads; k++)
        km_add_pair_energies(energies, p.work->part_energies[k]);
}

static void add_whole_forces(const km_born_work *work, int cluster, km_pair_energies *unused)
{
    (void)unused;
    work->atom_kernels->add_forces(work, &work->near, cluster, true);
}

static void add_fast_forces(const km_born_work *work, int cluster, km_pair_energies *unused)
{
    (void)unused;
    work->atom_kernels->add_forces(work, &work->nearest, cluster, false);
}

static void solve(km_born_work *work, km_span channels)
{
    km_channel_values sources = work->sources;
    sources.channels = channels;
    for (int c = 0; work->mode != KM_WHOLE_SUM && km_has_fixed_body(work->model) && c < KM_FAR_CHANNELS; c++)
        sources.of[c] = work->changes[c];
    km_enter_phase(KM_PHASE_MESH);
    km_grids_solve(&work->grids, &sources);
}

static void add_grid_forces(const km_born_work *work)
{
    km_channel_values weights = work->sources;
    weights.channels = (km_span){0, KM_UNSCREENED};
    weights.of[KM_VOLUME] = work->sources.of[KM_DE_DI], weights.of[KM_DE_DI] = work->sources.of[KM_VOLUME];
    km_grids_add_forces(&work->grids, &weights, work->grid_force);
}

static void add_grid_energies(const km_grids *grids, km_pair_energies *energies)
{
    double of[KM_FAR_CHANNELS];
    for (int c = KM_DISPERSION; c < KM_FAR_CHANNELS; c++)
        of[c] = 0.5 * grids->own_energy[c] + grids->fixed_energy[c];
    energies->vdw += of[KM_DISPERSION];
    energies->electrostatic += of[KM_UNSCREENED];
    energies->solvent += grids->fixed_energy[KM_VOLUME] - of[KM_UNSCREENED];
    for (int c = KM_SCREENED; c < KM_UNSCREENED; c++)
        energies->solvent += of[c];
}

typedef struct excluded_search {
    const km_born_work *work;
    const km_vec3 *positions;
    double squared_reach;
    atomic_bool found;
} excluded_search;

static void search_excluded(void *context, int part)
{
    excluded_search *s = context;
    const km_born_cutoff_model *m = s->work->model;
    const km_span pairs = km_part_of(m->n_excluded, part, s->work->threads);
    for (int k = pairs.begin; k < pairs.end; k++) {
        const km_vec3 d = km_sub(s->positions[m->excluded[k][1]], s->positions[m->excluded[k][0]]);
        if (km_dot(d, d) > s->squared_reach)
            s->found = true;
    }
}

/* The grids know no exclusions, and the near sum undoes them only as far as it has not faded. */
static void undo_excluded(const km_born_work *work, const km_vec3 positions[], km_pair_energies *energies)
{
    const km_born_cutoff_model *m = work->model;
    const double width = m->far.fade_width * pow(m->far.channels.cutoff, 2), start = width / m->far.fade_width - width;
    excluded_search search = {work, positions, start, false};
    km_run_tasks(work->threads, work->threads, search_excluded, &search);
    for (int k = 0; search.found && k < m->n_excluded; k++) {
        const int i = m->excluded[k][0], j = m->excluded[k][1];
        const km_vec3 d = km_sub(positions[j], positions[i]);
        const double r2 = km_dot(d, d);
        if (r2 <= start)
            continue;
        const double x = fmin((r2 - start) / width, 1), share = x * x * (3 - 2 * x);
        const double coulomb = m->charge[m->slot_of[i]] * m->charge[m->slot_of[j]] / sqrt(r2);
        const double tail = -m->dispersion[m->slot_of[i]] * m->dispersion[m->slot_of[j]] / (r2 * r2 * r2);
        energies->electrostatic -= share * coulomb, energies->vdw -= share * tail;
        const double force_over_r = 12 * x * (1 - x) / width * (coulomb + tail) - share * (coulomb + 6 * tail) / r2;
        if (work->forces) {
            work->forces[j] = km_add_scaled(work->forces[j], work->scale * force_over_r, d);
            work->forces[i] = km_add_scaled(work->forces[i], -work->scale * force_over_r, d);
        }
    }
}

static km_site_list sites_of(const km_born_work *work, const km_cluster_set *set, const km_vec3 positions[])
{
    return (km_site_list){set->n_slots, set->slots, work->model->atom_of, positions};
}

km_status km_born_evaluate(km_born_work *work, km_born_mode mode, const km_vec3 positions[], km_vec3 forces[],
                           double scale, km_pair_energies *energies, km_error *err)
{
    const km_born_cutoff_model *m = work->model;
    const bool holds = mode != KM_WHOLE_SUM, holds_fixed = holds && km_has_fixed_body(m);
    const km_cluster_set *set = holds ? &work->tracked : &work->all;
    const int n_channels = energies ? KM_FAR_CHANNELS : KM_UNSCREENED;
    work->mode = mode, work->wants_energies = energies != NULL, work->forces = forces, work->scale = scale;
    km_enter_phase(KM_PHASE_NEIGHBOURS);
    KM_TRY(km_near_list_build(&work->near, holds || !km_has_bodies(m) ? &work->moving_tree : &work->other_tree,
                              holds ? &work->fixed_tree : NULL, holds ? KM_BETWEEN_BODIES : KM_ANY_BODIES,
                              m->far.channels.cutoff, err));
    km_enter_phase(KM_PHASE_MESH);
    if (!km_grids_place(&work->grids, &work->stencils, holds_fixed ? &work->fixed_grids : NULL,
                        sites_of(work, set, positions), n_channels))
        return km_no_memory(err, "the solvent's grids");

    km_pair_energies sum = {0};
    solve(work, (km_span){KM_VOLUME, KM_VOLUME + 1});
    km_grids_read(&work->grids, &(km_channel_values){.channels = {KM_VOLUME, KM_VOLUME + 1}}, work->from_grids);
    run_pairs(work, &work->near, work->pair_kernels->descreen);
    run_clusters((cluster_pass){work, set->clusters, set->n_clusters, work->atom_kernels->find_radii}, &sum);
    for (int k = 0; energies && holds_fixed && k < work->near.n_parts; k++)
        sum.solvent += work->atom_kernels->passive_energy(work, &work->near.parts[k]);

    solve(work, (km_span){KM_DISPERSION, n_channels});
    km_channel_values slopes = {.channels = {KM_SCREENED + 1, KM_UNSCREENED}};
    for (int k = 0; k < KM_BURIAL_POWERS; k++)
        slopes.of[KM_SCREENED + 1 + k] = work->buried_slope[k];
    km_grids_read(&work->grids, &slopes, work->from_grids);
    run_pairs(work, &work->near, work->pair_kernels->add_pairs);
    if (holds)
        run_pairs(work, &work->within, work->pair_kernels->add_radii_terms);
    run_clusters((cluster_pass){work, set->clusters, set->n_clusters, work->atom_kernels->find_dE_dI}, &sum);
    undo_excluded(work, positions, &sum);

    if (energies) {
        add_part_energies(&work->near, &sum);
        if (holds)
            add_part_energies(&work->within, &sum);
        add_grid_energies(&work->grids, &sum);
        km_add_pair_energies(energies, sum);
    }
    if (forces) {
        solve(work, (km_span){KM_DE_DI, KM_DE_DI + 1});
        add_grid_forces(work);
        run_pairs(work, &work->near, work->pair_kernels->add_chain_forces);
        run_clusters((cluster_pass){work, set->clusters, m->n_moving, add_whole_forces}, NULL);
    }
    return KM_OK;
}

/* The moving atoms' sources are solved again, on grids that cover the whole of the fixed body. Its forces on itself
 * would cancel. */
km_status km_born_add_fixed_forces(km_born_work *work, const km_vec3 positions[], km_error *err)
{
    const km_born_cutoff_model *m = work->model;
    const size_t moving = (size_t)m->n_moving * (size_t)m->lanes, all = (size_t)m->n_clusters * (size_t)m->lanes;
    if (!km_grids_place(&work->grids, &work->stencils, NULL, sites_of(work, &work->all, positions), KM_UNSCREENED))
        return km_no_memory(err, "the solvent's grids");
    for (int axis = 0; axis < 3; axis++)
        memset(work->grid_force[axis] + moving, 0, (all - moving) * sizeof(float));
    for (int c = 0; c < KM_UNSCREENED; c++)
        memset(work->changes[c] + moving, 0, (all - moving) * sizeof(float));
    solve(work, (km_span){0, KM_UNSCREENED});
    add_grid_forces(work);
    for (int axis = 0; axis < 3; axis++)
        memset(work->grid_force[axis], 0, moving * sizeof(float));
    run_clusters((cluster_pass){work, work->all.clusters + m->n_moving, m->n_clusters - m->n_moving, add_whole_forces},
                 NULL);
    return KM_OK;
}

void km_born_add_fast_forces(km_born_work *work, km_vec3 forces[], double scale, bool on_fixed)
{
    const km_born_cutoff_model *m = work->model;
    work->forces = forces, work->scale = scale;
    run_pairs(work, &work->nearest, work->pair_kernels->add_fast_forces);
    run_clusters((cluster_pass){work, work->all.clusters, on_fixed ? m->n_clusters : m->n_moving, add_fast_forces},
                 NULL);
}

km_status km_born_place_moving(km_born_work *work, const km_vec3 positions[], km_error *err)
{
    const km_span moving = {0, work->model->n_moving};
    km_enter_phase(KM_PHASE_NEIGHBOURS);
    KM_TRY(km_place_clusters(&work->places, positions, moving, work->threads, err));
    return km_tree_build(&work->moving_tree, &work->places, NULL, moving, work->threads)
               ? KM_OK
               : km_no_memory(err, "the solvent's near pairs");
}
