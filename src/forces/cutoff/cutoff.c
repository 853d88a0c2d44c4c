/* Keeps the list of neighbours up to date, and runs the kernel over it. */
#include "forces/cutoff/cutoff.h"

#include "base/error.h"
#include "base/vec3.h"

#include <stdlib.h>

/* nm. The list reaches this far beyond the cutoff, and so holds until some atom has moved half as far. */
#define BUFFER 0.3
/* nm. No sound run gets there, and squares of it still fit a float. */
#define FARTHEST 1e12

enum { ATOMS_PER_THREAD = 128 };

typedef struct cutoff_work {
    km_arena arena;
    km_cutoff_work data;
    const km_cutoff_kernels *kernels;
    int threads;
    bool has_list;
    km_vec3 *anchors;  /* the positions that the list was built from */
    bool *has_strayed; /* for each thread's part of the atoms */

    /* The call in progress. */
    const km_vec3 *positions;
    km_vec3 *forces;
} cutoff_work;

static km_status create_model(const km_pair_input *input, km_arena *arena, const void **out, km_error *err)
{
    km_cutoff_model *model = KM_NEW(arena, km_cutoff_model, 1);
    if (!model)
        return km_no_memory(err, "the pairs of atoms");
    const km_forcefield_def *def = input->def;
    const int n_atoms = input->molecules->structure.n_atoms;
    const double kappa = km_debye_kappa(def);
    *model = (km_cutoff_model){.instruction_set = input->instruction_set,
                               .structure = &input->molecules->structure,
                               .atoms = KM_NEW(arena, km_pair_atom, n_atoms),
                               .cutoff = (float)def->cutoff,
                               .kappa = (float)kappa,
                               .inverse_dielectric = (float)(1 / def->dielectric),
                               .coulomb_shift = (float)(exp(-kappa * def->cutoff) / (def->dielectric * def->cutoff))};
    if (!km_plan_clusters(input->exclusions, n_atoms, km_instruction_set_lanes(input->instruction_set), arena,
                          &model->plan))
        return km_no_memory(err, "the pairs of atoms");
    for (int i = 0; i < n_atoms; i++)
        model->atoms[i] = km_pair_atom_of(&input->molecules->parameters.atoms[i]);
    *out = model;
    return KM_OK;
}

static void destroy_work(void *context)
{
    cutoff_work *work = context;
    if (!work)
        return;
    km_pair_list_free(&work->data.list);
    km_arena_free(&work->arena);
    free(work);
}

static cutoff_work *create_for_scope(const km_cutoff_model *model, km_pair_scope scope, double reach, int threads)
{
    const km_cluster_plan *plan = &model->plan;
    cutoff_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    work->kernels = KM_KERNEL_FOR(model->instruction_set, km_cutoff_kernels);
    work->threads = threads;
    work->anchors = KM_NEW(&work->arena, km_vec3, plan->n_atoms);
    work->has_strayed = KM_NEW(&work->arena, bool, threads);
    work->data.model = model;
    work->data.vectors = KM_NEW(&work->arena, float, (size_t)plan->n_clusters *KM_CLUSTER_VECTORS * plan->lanes);
    work->data.bounds = KM_NEW(&work->arena, km_bounds, plan->n_clusters);
    const bool has_room = km_pair_list_create(plan, scope, reach, threads, &work->data.list);
    work->data.sums = KM_NEW(&work->arena, km_cutoff_sums, work->data.list.n_parts);
    if (has_room && !work->arena.failed)
        return work;
    destroy_work(work);
    return NULL;
}

static void *create_work(const void *context, int *threads)
{
    const km_cutoff_model *model = context;
    *threads = (int)fmax(1, fmin(*threads, (double)model->plan.n_atoms / ATOMS_PER_THREAD));
    return create_for_scope(model, KM_ACROSS_GROUPS, model->cutoff + BUFFER, *threads);
}

static km_span part_of_clusters(const cutoff_work *work, int k)
{
    return km_part_of(work->data.model->plan.n_clusters, k, work->threads);
}

static void load_parameters(void *context, int k)
{
    const cutoff_work *work = context;
    const km_clusters *tree = &work->data.list.clusters;
    const size_t lanes = (size_t)tree->plan->lanes;
    const km_span part = part_of_clusters(work, k);
    for (int c = part.begin; c < part.end; c++)
        for (int lane = 0; lane < tree->plan->lanes; lane++) {
            km_pair_atom atom = {0};
            if (lane < tree->clusters[c].count)
                atom = work->data.model->atoms[tree->points[tree->clusters[c].first + lane].id];
            float *vectors = work->data.vectors + (size_t)c * KM_CLUSTER_VECTORS * lanes + lane;
            vectors[KM_CHARGE * lanes] = atom.charge;
            vectors[KM_HALF_SIGMA * lanes] = atom.half_sigma;
            vectors[KM_ROOT_EPSILON * lanes] = atom.root_epsilon;
        }
}

static km_status anchor(void *context, const km_vec3 positions[], km_error *err)
{
    cutoff_work *work = context;
    km_cutoff_work *data = &work->data;
    const km_structure *structure = data->model->structure;
    work->has_list = false;
    if (!positions)
        return KM_OK;
    for (int i = 0; i < structure->n_atoms; i++) {
        if (!(km_dot(positions[i], positions[i]) < FARTHEST * FARTHEST))
            return km_fail(err, KM_ERR_NUMERIC, "%s has flown out of range; minimize first, or take a shorter step",
                           km_atom_label(structure, i).text);
        work->anchors[i] = positions[i];
    }
    KM_TRY(km_pair_list_build(&data->list, positions, err));
    const size_t per_page = (size_t)KM_PAGE * 3 * (size_t)data->model->plan.lanes;
    for (int k = 0; k < data->list.n_parts; k++)
        if (!KM_RESERVE(&work->arena, data->sums[k].forces, per_page * (size_t)data->list.parts[k].n_pages + 1))
            return km_no_memory(err, "the list of neighbours");
    km_run_tasks(work->threads, work->threads, load_parameters, work);
    work->has_list = true;
    return KM_OK;
}

static const km_vec3 *anchors(const void *context)
{
    const cutoff_work *work = context;
    return work->has_list ? work->anchors : NULL;
}

static void check_strays(void *context, int k)
{
    const cutoff_work *work = context;
    const km_span atoms = km_part_of(work->data.model->plan.n_atoms, k, work->threads);
    bool stayed = true;
    for (int i = atoms.begin; i < atoms.end; i++) {
        const km_vec3 move = km_sub(work->positions[i], work->anchors[i]);
        stayed &= km_dot(move, move) <= BUFFER * BUFFER / 4;
    }
    work->has_strayed[k] = !stayed;
}

static bool list_holds(cutoff_work *work)
{
    if (!work->has_list)
        return false;
    km_run_tasks(work->threads, work->threads, check_strays, work);
    for (int k = 0; k < work->threads; k++)
        if (work->has_strayed[k])
            return false;
    return true;
}

static bool is_empty(const km_pair_list *list)
{
    for (int k = 0; k < list->n_parts; k++)
        if (list->parts[k].n_neighbours > 0)
            return false;
    return true;
}

static void place(void *context, int k)
{
    const cutoff_work *work = context;
    work->kernels->place(&work->data, work->positions, part_of_clusters(work, k));
}

static void sum_part(void *context, int k)
{
    const cutoff_work *work = context;
    work->kernels->sum_part(&work->data, k);
}

static void gather(void *context, int k)
{
    const cutoff_work *work = context;
    work->kernels->gather(&work->data, part_of_clusters(work, k), work->forces);
}

/* `forces` may be NULL too. */
static km_status add_moving(void *context, const km_vec3 positions[], km_vec3 forces[], km_pair_energies *energies,
                            km_error *err)
{
    cutoff_work *work = context;
    work->positions = positions;
    work->forces = forces;
    work->data.wants_energies = energies != NULL;
    if (!list_holds(work))
        KM_TRY(anchor(work, positions, err));
    if (is_empty(&work->data.list))
        return KM_OK;

    km_run_tasks(work->threads, work->threads, place, work);
    km_run_tasks(work->threads, work->data.list.n_parts, sum_part, work);
    if (forces)
        km_run_tasks(work->threads, work->threads, gather, work);
    for (int k = 0; energies && k < work->data.list.n_parts; k++)
        km_add_pair_energies(energies, work->data.sums[k].energies);
    return KM_OK;
}

/* With a list of its own, which is not worth keeping. */
static km_status add_constant(void *context, const km_vec3 positions[], km_pair_energies *energies, km_error *err)
{
    const cutoff_work *work = context;
    cutoff_work *within = create_for_scope(work->data.model, KM_WITHIN_GROUPS, work->data.model->cutoff, work->threads);
    if (!within)
        return km_no_memory(err, "the list of neighbours");
    const km_status status = add_moving(within, positions, NULL, energies, err);
    destroy_work(within);
    return status;
}

const km_pair_method km_cutoff_pairs = {.create_model = create_model,
                                        .create_work = create_work,
                                        .destroy_work = destroy_work,
                                        .add_moving = add_moving,
                                        .add_constant = add_constant,
                                        .anchors = anchors,
                                        .anchor = anchor};
