/* Joins the method to the force field, and keeps what a state must carry for it. */
#include "forces/born_cutoff/born_cutoff.h"

#include "base/error.h"
#include "base/math/box.h"
#include "forces/born/held_dE_dI.h"
#include "forces/born_cutoff/work.h"

#include <stdlib.h>
#include <string.h>

/* With bodies, the memory begins with this. Whatever else the work holds follows from it and the fixed atoms. After it
 * comes the km_held_dE_dI of the loose atoms. */
typedef struct body_memory {
    double known;
    km_mat3 box;
    km_vec3 positions[]; /* of the moving atoms at the reference, and then their anchors */
} body_memory;

typedef struct method_work {
    km_born_work born;
    bool has_stencils, has_reference, has_held_dE_dI;
    double slow_weight;

    /* The call in progress. */
    body_memory *bodies;
    km_held_dE_dI *held;
    double time;
    bool skips_fixed_forces;
} method_work;

static int64_t body_memory_size(const km_born_cutoff_model *m)
{
    return km_has_bodies(m) ? (int64_t)(sizeof(body_memory) / sizeof(double)) + 6 * (int64_t)m->n_moving_atoms : 0;
}

static int64_t memory_size(const void *model)
{
    const km_born_cutoff_model *m = model;
    return body_memory_size(m) + km_held_size(m->n_loose_atoms);
}

static void destroy_work(void *context)
{
    km_born_work *work = context;
    km_near_list_free(&work->near), km_near_list_free(&work->nearest), km_near_list_free(&work->within);
    km_grids_free(&work->grids), km_grids_free(&work->fixed_grids);
    km_arena *arenas[] = {&work->moving_tree.arena, &work->fixed_tree.arena, &work->other_tree.arena,
                          &work->stencil_arena, &work->arena};
    for (size_t k = 0; k < sizeof arenas / sizeof(km_arena *); k++)
        km_arena_free(arenas[k]);
    free(context);
}

static void allocate_slots(km_born_work *work, float **arrays[], size_t count)
{
    for (size_t k = 0; k < count; k++)
        *arrays[k] = KM_NEW(&work->arena, float, work->model->n_clusters * work->model->lanes);
}

static bool list_all(km_born_work *work, km_cluster_set *set)
{
    const km_born_cutoff_model *m = work->model;
    set->clusters = KM_NEW(&work->arena, int, m->n_clusters);
    set->slots = KM_NEW(&work->arena, int, m->molecules->structure.n_atoms);
    for (int c = 0; !work->arena.failed && c < m->n_clusters; c++) {
        set->clusters[set->n_clusters++] = c;
        for (int lane = 0; lane < m->count[c]; lane++)
            set->slots[set->n_slots++] = c * m->lanes + lane;
    }
    return !work->arena.failed;
}

static bool allocate_for_bodies(km_born_work *w)
{
    const km_born_cutoff_model *m = w->model;
    float **arrays[] = {&w->reference_integral, &w->reference_radius, &w->reference_burial, &w->reference_by_log,
                        &w->reference_dE_dI,    &w->integral_offset,  &w->linear_in_radius};
    allocate_slots(w, arrays, sizeof arrays / sizeof *arrays);
    w->reference = KM_NEW(&w->arena, km_vec3, m->molecules->structure.n_atoms);
    w->anchors = KM_NEW(&w->arena, km_vec3, m->n_moving_atoms);
    w->is_active = KM_NEW(&w->arena, uint8_t, m->n_clusters);
    w->is_active_at_reference = KM_NEW(&w->arena, uint8_t, m->n_clusters);
    for (int c = 0; km_has_fixed_body(m) && c < KM_FAR_CHANNELS; c++) {
        allocate_slots(w, (float **[]){&w->changes[c]}, 1);
        if (!w->arena.failed)
            memcpy(w->changes[c], w->sources.of[c], (size_t)m->n_moving * (size_t)m->lanes * sizeof(float));
    }
    return list_all(w, &w->tracked);
}

static bool allocate(km_born_work *w)
{
    const km_born_cutoff_model *m = w->model;
    float **arrays[] = {&w->born_radius,  &w->inverse_born_radius, &w->born_slope, &w->burial,        &w->burial_slope,
                        &w->dE_dI,        &w->fast_dE_dI,          &w->from_grids, &w->grid_force[0], &w->grid_force[1],
                        &w->grid_force[2]};
    allocate_slots(w, arrays, sizeof arrays / sizeof *arrays);
    w->sources = (km_channel_values){.channels = {0, KM_FAR_CHANNELS},
                                     .of = {[KM_VOLUME] = m->volume,
                                            [KM_DE_DI] = w->dE_dI,
                                            [KM_DISPERSION] = m->dispersion,
                                            [KM_SCREENED] = m->charge,
                                            [KM_UNSCREENED] = m->charge}};
    for (int k = 0; k < KM_BURIAL_POWERS; k++) {
        allocate_slots(w, (float **[]){&w->buried_charge[k], &w->buried_slope[k]}, 2);
        w->sources.of[KM_SCREENED + 1 + k] = w->buried_charge[k];
    }
    w->part_energies = KM_NEW(&w->arena, km_pair_energies, w->threads);
    return list_all(w, &w->all) && km_places_create(m, &w->arena, &w->places) &&
           km_near_list_create(&w->places, w->threads, &w->near) &&
           km_near_list_create(&w->places, w->threads, &w->nearest) &&
           (!km_has_bodies(m) || (km_near_list_create(&w->places, w->threads, &w->within) && allocate_for_bodies(w)));
}

static void *create_work(const void *model, int *threads)
{
    enum { ATOMS_PER_THREAD = 128 };
    const km_born_cutoff_model *m = model;
    method_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    *threads = km_threads_for(*threads, (size_t)m->n_moving_atoms, ATOMS_PER_THREAD);
    work->slow_weight = 1;
    work->born = (km_born_work){.model = m,
                                .pair_kernels = KM_KERNEL_FOR(m->instruction_set, km_born_pair_kernels),
                                .atom_kernels = KM_KERNEL_FOR(m->instruction_set, km_born_atom_kernels),
                                .threads = *threads};
    km_grids_start(&work->born.grids, m->instruction_set, *threads, false);
    km_grids_start(&work->born.fixed_grids, m->instruction_set, *threads, true);
    if (allocate(&work->born))
        return work;
    destroy_work(work);
    return NULL;
}

static km_status follow_box(method_work *work, const km_mat3 *box, km_error *err)
{
    km_born_work *born = &work->born;
    if (work->has_stencils && !(box && km_boxes_differ(box, &born->stencils.box)))
        return KM_OK;
    work->has_stencils = work->has_reference = false;
    km_arena_free(&born->stencil_arena);
    KM_TRY(km_stencils_create(&born->model->far.channels, box, &born->stencil_arena, &born->stencils, err));
    born->places.box = box ? &born->stencils.box : NULL;
    work->has_stencils = true;
    return KM_OK;
}

/* Returns whether that changed it. */
static bool assign(km_vec3 *to, km_vec3 from)
{
    const bool differs = to->x != from.x || to->y != from.y || to->z != from.z;
    *to = from;
    return differs;
}

/* Brings the work into line with the memory, and repeats only what has changed. */
static km_status follow_memory(method_work *work, const km_vec3 positions[], km_error *err)
{
    km_born_work *born = &work->born;
    const km_born_cutoff_model *m = born->model;
    body_memory *memory = work->bodies;
    const int n = m->n_moving_atoms;
    if (memory->known == 0 || km_boxes_differ(&memory->box, &born->stencils.box)) {
        memory->box = born->stencils.box;
        for (int k = 0; k < n; k++)
            memory->positions[k] = memory->positions[n + k] = positions[m->moving_atoms[k]];
    }
    for (int i = 0, k = 0; i < m->molecules->structure.n_atoms; i++) {
        const bool moves = k < n && m->moving_atoms[k] == i;
        work->has_reference &= !assign(&born->reference[i], moves ? memory->positions[k++] : positions[i]);
    }
    born->is_calibrated &= work->has_reference;
    for (int k = 0; k < n; k++)
        born->is_calibrated &= !assign(&born->anchors[k], memory->positions[n + k]);
    if (!work->has_reference)
        KM_TRY(km_born_take_reference(born, err));
    work->has_reference = true;
    if (!born->is_calibrated)
        KM_TRY(km_born_choose_active(born, err));
    born->is_calibrated = true;
    /* Positions that have blown up must not spoil later calls. */
    memory->known = born->is_calibrated = isfinite(born->energy_offset.solvent);
    return KM_OK;
}

static km_status prepare(void *context, const km_configuration *now, bool is_fresh, km_error *err)
{
    method_work *work = context;
    const km_born_cutoff_model *m = work->born.model;
    work->bodies = (body_memory *)now->memory;
    work->held = (km_held_dE_dI *)(now->memory + body_memory_size(m));
    work->time = now->time, work->skips_fixed_forces = now->skips_fixed_forces;
    work->has_held_dE_dI &= !is_fresh;
    KM_TRY(follow_box(work, now->box, err));
    if (km_has_bodies(m) && (is_fresh || !work->has_reference || !work->born.is_calibrated))
        return follow_memory(work, now->positions, err);
    return KM_OK;
}

/* Places the clusters, and lists the nearest pairs if anything needs them. */
static km_status place(method_work *work, const km_vec3 positions[], km_error *err)
{
    km_born_work *born = &work->born;
    KM_TRY(km_born_place_moving(born, positions, err));
    if (!km_has_bodies(born->model) && work->slow_weight == 1)
        return KM_OK;
    return km_near_list_build(&born->nearest, &born->moving_tree, &born->fixed_tree, KM_BETWEEN_BODIES,
                              fmaxf(KM_FAST_REACH, km_has_bodies(born->model) ? born->model->least_gap : 0), err);
}

static km_status move_anchors(method_work *work, const km_vec3 positions[], km_error *err)
{
    km_born_work *born = &work->born;
    const km_born_cutoff_model *m = born->model;
    for (int k = 0; k < m->n_moving_atoms; k++)
        born->anchors[k] = work->bodies->positions[m->n_moving_atoms + k] = positions[m->moving_atoms[k]];
    born->is_calibrated = false;
    KM_TRY(km_born_choose_active(born, err));
    born->is_calibrated = true;
    return place(work, positions, err);
}

static km_status add_whole_sum(method_work *work, const km_vec3 positions[], km_vec3 forces[],
                               km_pair_energies *energies, km_error *err)
{
    km_born_work *born = &work->born;
    const bool holds = km_has_bodies(born->model), has_forces = work->slow_weight != 0;
    KM_TRY(km_born_evaluate(born, holds ? KM_HOLDING : KM_WHOLE_SUM, positions, has_forces ? forces : NULL,
                            work->slow_weight, energies, err));
    if (energies && holds)
        km_add_pair_energies(energies, born->energy_offset);
    if (has_forces && km_has_fixed_body(born->model) && !work->skips_fixed_forces)
        return km_born_add_fixed_forces(born, positions, err);
    return KM_OK;
}

/* fast + weight slow = weight whole + (1 - weight) fast */
static km_status add_moving(void *context, const km_vec3 positions[], km_vec3 forces[], km_pair_energies *energies,
                            km_error *err)
{
    method_work *work = context;
    km_born_work *born = &work->born;
    const km_born_cutoff_model *m = born->model;
    KM_TRY(place(work, positions, err));
    if (km_has_bodies(m) && km_born_is_approached(born))
        KM_TRY(move_anchors(work, positions, err));
    if (work->slow_weight == 1)
        return add_whole_sum(work, positions, forces, energies, err);

    const bool renews = km_held_is_due(work->held, work->time, work->slow_weight);
    if (work->slow_weight != 0 || energies || renews)
        KM_TRY(add_whole_sum(work, positions, forces, energies, err));
    if (renews)
        km_held_renew(work->held, work->time);
    for (int k = 0; (renews || !work->has_held_dE_dI) && k < m->n_loose_atoms; k++) {
        const int slot = m->slot_of[m->loose_atoms[k]];
        if (renews)
            km_held_set(work->held, k, born->dE_dI[slot]);
        born->fast_dE_dI[slot] = (float)work->held->dE_dI[k];
    }
    work->has_held_dE_dI = true;
    km_born_add_fast_forces(born, forces, 1 - work->slow_weight, !work->skips_fixed_forces);
    return KM_OK;
}

static void weigh_slow_part(void *context, double weight) { ((method_work *)context)->slow_weight = weight; }

const km_pair_method km_born_cutoff_pairs = {.create_model = km_born_cutoff_model_create,
                                             .create_work = create_work,
                                             .destroy_work = destroy_work,
                                             .add_moving = add_moving,
                                             .memory_size = memory_size,
                                             .prepare = prepare,
                                             .weigh_slow_part = weigh_slow_part};

/* In units of the time that one pair takes in the sum over all pairs, as measured with AVX2. The exact sum is kept
 * unless a fifth of the time would be saved. */
bool km_born_cutoff_is_faster(const km_molecules *molecules, const km_rigid_sets *rigid, double cutoff)
{
    const int n_atoms = molecules->structure.n_atoms;
    const double start = 4e5, on_grids = 350, per_loose_atom = on_grids + 370 * pow(cutoff, 3);
    double loose = n_atoms, cost = start;
    for (int s = 0; s < rigid->n_sets; s++) {
        const int size = rigid->first[s + 1] - rigid->first[s];
        if (size >= KM_SMALLEST_BODY) {
            loose -= size;
            /* Some layers of its atoms are active. */
            const double active = fmin(size, 10 * pow(size, 2.0 / 3));
            cost += s == 0 && rigid->has_fixed ? per_loose_atom * fmin(active, 4.0 * (n_atoms - size)) / 2
                                               : on_grids * size + per_loose_atom * active / 2;
        }
    }
    return cost + per_loose_atom * fmax(loose, 0) < 0.8 * n_atoms * n_atoms / 2;
}
