/* Runs the passes of the sum over all pairs. tiles.h describes how the work is cut up. */
#include "forces/all_pairs/tiles.h"

#include "base/error.h"
#include "forces/born/held_dE_dI.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELD_FORCES = 1 << 20,       /* for each thread; more than its share of the last cache would be slower than none */
    PAIRS_PER_THREAD = 16384,    /* with fewer, waking the threads costs more than it saves */
    NEAR_CLUSTERS_PER_ROW = 1024 /* several times what the densest matter has */
};

typedef struct all_pairs_work {
    km_arena arena;
    km_tile_work tiles;
    const km_pair_kernels *pair_kernels;
    const km_born_kernels *born_kernels;
    const km_near_kernels *near_kernels;
    int threads, n_patches;
    km_patch *patches;
    double *atom_energies; /* for each thread's part of the atoms */

    /* The call in progress. */
    const km_vec3 *positions;
    km_vec3 *forces;
    km_held_dE_dI *held;
    double time;
    double slow_weight, scale; /* the second is of the forces being gathered */
    void (*pass)(const km_tile_work *work, km_patch *patch);
} all_pairs_work;

bool km_near_cache_grow(km_patch *patch, int lanes)
{
    km_near_cache *near = &patch->near;
    if (near->n_rows > (size_t)NEAR_CLUSTERS_PER_ROW * (size_t)(patch->rows.end - patch->rows.begin)) {
        near->too_crowded = true;
        return false;
    }
    const size_t capacity = 2 * near->capacity + KM_BLOCK;
    if (!KM_RESERVE(&near->arena, near->tiles, capacity) ||
        !KM_RESERVE(&near->arena, near->slopes, capacity * 2 * (size_t)lanes))
        return false;
    near->capacity = capacity;
    return true;
}

static km_span part_of_atoms(const km_tile_model *model, int k, int parts)
{
    const km_span blocks = km_part_of(model->n_blocks, k, parts);
    return (km_span){blocks.begin * KM_BLOCK, blocks.end * KM_BLOCK};
}

/* The patches on the diagonal are the smallest, and come last to fill the gaps that the others leave. */
static void lay_out_patches(all_pairs_work *work)
{
    const km_tile_work *tiles = &work->tiles;
    const int n_slabs = tiles->n_slabs;
    for (int apart = 1; apart <= n_slabs; apart++)
        for (int a = 0, b = apart % n_slabs; b < n_slabs; a++, b++)
            work->patches[work->n_patches++] = (km_patch){.rows = part_of_atoms(tiles->model, a, n_slabs),
                                                          .columns = part_of_atoms(tiles->model, b, n_slabs),
                                                          .row_sums = tiles->sums[b],
                                                          .column_sums = tiles->sums[a]};
}

static bool hold_forces(all_pairs_work *work)
{
    const km_tile_model *model = work->tiles.model;
    const double per_tile = (double)KM_BLOCK * model->lanes,
                 room = (double)HELD_FORCES * work->threads / work->n_patches;
    for (int k = 0; model->born && k < work->n_patches; k++) {
        km_patch *patch = &work->patches[k];
        const double rows = patch->rows.end - patch->rows.begin, columns = patch->columns.end - patch->columns.begin;
        const double pairs = patch->rows.begin == patch->columns.begin ? rows * (rows + KM_BLOCK) / 2 : rows * columns;
        patch->n_held_tiles = (int64_t)(fmin(pairs, room) / per_tile);
        patch->held_forces = KM_NEW(&work->arena, float, patch->n_held_tiles *KM_BLOCK * model->lanes);
    }
    return !work->arena.failed;
}

static void destroy_work(void *context)
{
    all_pairs_work *work = context;
    if (!work)
        return;
    for (int k = 0; k < work->n_patches; k++)
        km_arena_free(&work->patches[k].near.arena);
    km_arena_free(&work->arena);
    free(work);
}

static bool allocate(all_pairs_work *work)
{
    km_arena *arena = &work->arena;
    km_tile_work *tiles = &work->tiles;
    const int n_padded = tiles->model->n_blocks * KM_BLOCK;
    float **arrays[] = {&tiles->high[0],    &tiles->high[1], &tiles->high[2],     &tiles->low[0],
                        &tiles->low[1],     &tiles->low[2],  &tiles->born_radius, &tiles->inverse_born_radius,
                        &tiles->born_slope, &tiles->dE_dI,   &tiles->held_dE_dI};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        *arrays[k] = KM_NEW(arena, float, n_padded);
    work->patches = KM_NEW(arena, km_patch, tiles->n_slabs * (tiles->n_slabs + 1) / 2);
    tiles->spheres = KM_NEW(arena, km_near_sphere, n_padded / tiles->model->lanes);
    work->atom_energies = KM_NEW(arena, double, work->threads);
    tiles->sums = KM_NEW(arena, km_tile_sums, tiles->n_slabs);
    for (int s = 0; tiles->sums && s < tiles->n_slabs; s++) {
        for (int axis = 0; axis < 3; axis++)
            tiles->sums[s].force[axis] = KM_NEW(arena, float, n_padded);
        tiles->sums[s].scalar = KM_NEW(arena, float, n_padded);
    }
    return !arena->failed;
}

static void *create_work(const void *context, int *threads)
{
    const km_tile_model *model = context;
    all_pairs_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    const double n_pairs = 0.5 * model->n_atoms * model->n_atoms;
    work->threads = *threads = (int)fmax(1, fmin(*threads, n_pairs / PAIRS_PER_THREAD));
    work->pair_kernels = KM_KERNEL_FOR(model->instruction_set, km_pair_kernels);
    work->born_kernels = KM_KERNEL_FOR(model->instruction_set, km_born_kernels);
    work->near_kernels = KM_KERNEL_FOR(model->instruction_set, km_near_kernels);
    work->slow_weight = 1;
    /* About eight patches for each thread. */
    const int n_slabs = work->threads == 1 ? 1 : (int)fmin(ceil(4 * sqrt(work->threads)), model->n_blocks);
    work->tiles = (km_tile_work){.model = model, .n_slabs = n_slabs};
    if (!allocate(work)) {
        destroy_work(work);
        return NULL;
    }
    lay_out_patches(work);
    if (hold_forces(work))
        return work;
    destroy_work(work);
    return NULL;
}

static void split_positions(void *context, int k)
{
    const all_pairs_work *work = context;
    const km_tile_work *tiles = &work->tiles;
    const km_span atoms = part_of_atoms(tiles->model, k, work->threads);
    const int last = tiles->model->n_atoms - 1;
    for (int i = atoms.begin; i < atoms.end; i++) {
        const km_vec3 p = work->positions[i < last ? i : last];
        const double coordinates[3] = {p.x, p.y, p.z};
        for (int axis = 0; axis < 3; axis++) {
            const float high = (float)coordinates[axis];
            tiles->high[axis][i] = high;
            tiles->low[axis][i] = (float)(coordinates[axis] - high);
        }
    }
}

static void run_patch(void *context, int k)
{
    const all_pairs_work *work = context;
    work->pass(&work->tiles, &work->patches[k]);
}

static void run_pass(all_pairs_work *work, void (*pass)(const km_tile_work *, km_patch *))
{
    work->pass = pass;
    km_run_tasks(work->threads, work->n_patches, run_patch, work);
}

static void find_radii(void *context, int k)
{
    const all_pairs_work *work = context;
    work->born_kernels->find_radii(&work->tiles, part_of_atoms(work->tiles.model, k, work->threads));
}

static void find_dE_dI(void *context, int k)
{
    const all_pairs_work *work = context;
    work->atom_energies[k] =
        work->born_kernels->find_dE_dI(&work->tiles, part_of_atoms(work->tiles.model, k, work->threads));
}

static void gather_part(void *context, int k)
{
    const all_pairs_work *work = context;
    const km_span atoms = km_part_of(work->tiles.model->n_atoms, k, work->threads);
    for (int s = 0; s < work->tiles.n_slabs; s++) {
        float *const *force = work->tiles.sums[s].force;
        for (int i = atoms.begin; i < atoms.end; i++) {
            work->forces[i].x += work->scale * force[0][i];
            work->forces[i].y += work->scale * force[1][i];
            work->forces[i].z += work->scale * force[2][i];
        }
    }
}

static void gather_forces(all_pairs_work *work, double scale)
{
    work->scale = scale;
    km_run_tasks(work->threads, work->threads, gather_part, work);
}

static km_status check_near_caches(all_pairs_work *work, km_error *err)
{
    for (int k = 0; k < work->n_patches; k++) {
        km_near_cache *near = &work->patches[k].near;
        if (near->too_crowded)
            return km_fail(err, KM_ERR_NUMERIC,
                           "thousands of atoms lie on top of each other; check that the coordinates are complete");
        if (near->arena.failed) {
            km_arena_free(&near->arena);
            *near = (km_near_cache){0};
            return km_no_memory(err, "the solvent's near pairs");
        }
    }
    return KM_OK;
}

static void add_patch_energies(const all_pairs_work *work, km_pair_energies *energies)
{
    for (int k = 0; k < work->n_patches; k++)
        km_add_pair_energies(energies, work->patches[k].energies);
}

static km_status add_whole_sum(all_pairs_work *work, km_pair_energies *energies, km_error *err)
{
    const int threads = work->threads;
    const bool solvated = work->tiles.model->born != NULL;
    work->tiles.wants_energies = energies != NULL;
    if (solvated) {
        run_pass(work, work->born_kernels->descreen);
        KM_TRY(check_near_caches(work, err));
        km_run_tasks(threads, threads, find_radii, work);
    }
    run_pass(work, work->pair_kernels->add_pairs);
    if (solvated) {
        km_run_tasks(threads, threads, find_dE_dI, work);
        run_pass(work, work->born_kernels->add_chain_forces);
    }
    gather_forces(work, work->slow_weight);

    if (energies) {
        add_patch_energies(work, energies);
        for (int k = 0; k < threads; k++)
            energies->solvent += work->atom_energies[k];
    }
    return KM_OK;
}

static void prepare_near_part(void *context, int k)
{
    const all_pairs_work *work = context;
    const km_span atoms = part_of_atoms(work->tiles.model, k, work->threads);
    work->near_kernels->bound_clusters(&work->tiles, atoms);
    for (int i = atoms.begin; i < atoms.end && i < work->tiles.model->n_atoms; i++)
        work->tiles.held_dE_dI[i] = (float)work->held->dE_dI[i];
}

/* fast + weight slow = weight whole + (1 - weight) fast */
static km_status add_split_sum(all_pairs_work *work, km_pair_energies *energies, km_error *err)
{
    const bool renews = km_held_is_due(work->held, work->time, work->slow_weight);
    if (work->slow_weight != 0 || energies || renews)
        KM_TRY(add_whole_sum(work, energies, err));
    if (renews)
        km_held_renew(work->held, work->time);
    for (int i = 0; renews && i < work->tiles.model->n_atoms; i++)
        km_held_set(work->held, i, work->tiles.dE_dI[i]);
    km_run_tasks(work->threads, work->threads, prepare_near_part, work);
    run_pass(work, work->near_kernels->add_near_pairs);
    gather_forces(work, 1 - work->slow_weight);
    return KM_OK;
}

static km_status add_moving(void *context, const km_vec3 positions[], km_vec3 forces[], km_pair_energies *energies,
                            km_error *err)
{
    all_pairs_work *work = context;
    work->positions = positions;
    work->forces = forces;
    km_run_tasks(work->threads, work->threads, split_positions, work);
    return work->slow_weight == 1 ? add_whole_sum(work, energies, err) : add_split_sum(work, energies, err);
}

static int64_t memory_size(const void *context)
{
    const km_tile_model *model = context;
    return model->born ? km_held_size(model->n_atoms) : 0;
}

static km_status prepare(void *context, const km_configuration *now, bool is_fresh, km_error *err)
{
    (void)is_fresh, (void)err;
    all_pairs_work *work = context;
    work->held = (km_held_dE_dI *)now->memory;
    work->time = now->time;
    return KM_OK;
}

static void weigh_slow_part(void *context, double weight) { ((all_pairs_work *)context)->slow_weight = weight; }

static km_status add_constant(void *context, const km_vec3 positions[], km_pair_energies *energies, km_error *err)
{
    (void)err;
    all_pairs_work *work = context;
    work->positions = positions;
    km_run_tasks(work->threads, work->threads, split_positions, work);
    run_pass(work, work->pair_kernels->sum_groups);
    add_patch_energies(work, energies);
    return KM_OK;
}

const km_pair_method km_all_pairs = {.create_model = km_tile_model_create,
                                     .create_work = create_work,
                                     .destroy_work = destroy_work,
                                     .add_moving = add_moving,
                                     .add_constant = add_constant,
                                     .memory_size = memory_size,
                                     .prepare = prepare,
                                     .weigh_slow_part = weigh_slow_part};
