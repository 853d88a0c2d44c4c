/* Keeps the list of neighbours up to date, and runs the kernel over it. */
#include "forces/cutoff/cutoff.h"

#include "base/error.h"
#include "molecule/elements.h"

#include <stdlib.h>
#include <string.h>

/* How far the list reaches beyond the cutoff. It is pruned, so a long reach costs a step little. */
#define BUFFER_SHARE 0.45
#define LONGEST_BUFFER 0.5 /* nm */
#define SOFT_BUFFER 0.6    /* nm; its runs are hot, and its steps long */

enum { ATOMS_PER_THREAD = 128 };

/* In a box, the pairs within a large rigid group are constant while it is out of reach of its images. Those among the
 * fixed atoms are in any case, until the box changes. */
typedef enum group_status { UNKNOWN, CONSTANT, MEETS_IMAGE } group_status;

/* These follow the anchors in the memory, since their last bits depend on where the groups were at the time. */
typedef struct constants {
    km_pair_energies energies; /* of the groups that are CONSTANT */
    double status[];           /* of each segment */
} constants;

typedef struct cutoff_work {
    km_arena arena;
    km_cutoff_work data;
    const km_cutoff_kernels *kernels;
    int threads;
    bool has_list, is_pruned;
    km_vec3 pruned_shifts[KM_MAX_IMAGES];
    float *longest_moves; /* for each thread */

    /* For a model that keeps its constants. */
    bool *is_group, *chosen; /* for each segment */
    km_mat3 fixed_box;       /* for which the next holds; zeros if for none */
    km_pair_energies of_fixed;

    /* The call in progress. */
    km_configuration now;
    km_vec3 *forces;
    km_cutoff_pass pass;
} cutoff_work;

static void describe_potentials(km_cutoff_model *model, const km_pair_input *input)
{
    const km_forcefield_def *def = input->def;
    const bool is_shifted = def->vdw_modifier == KM_VDW_POTENTIAL_SHIFT;
    model->coulomb_cutoff = (float)def->cutoff;
    model->softening = km_softening_for(def);
    model->vdw = km_vdw_for(def, input->instruction_set);
    model->joins_vdw = def->vdw_cutoff == def->cutoff && (is_shifted || def->vdw_modifier == KM_VDW_PLAIN);
    model->vdw_shift_w = is_shifted ? (float)pow(def->cutoff, -2) : 0;
    for (int i = 0; i < model->structure->n_atoms; i++) {
        const double charge = model->atoms[i].charge = km_charge_in_medium(&input->molecules->parameters.atoms[i], def);
        model->self_energy += model->softening.of_self * charge * charge;
    }
}

/* Smaller groups are masked as excluded pairs are, so they cannot be left out where those have an energy, or where a
 * pair of their atoms may be an image. */
static bool keep_large_groups(km_cutoff_model *model, const km_rigid_sets *rigid, km_arena *arena)
{
    const int n_atoms = model->structure->n_atoms;
    int *group = model->exclusions.group = KM_NEW(arena, int, n_atoms);
    int *size = KM_NEW(arena, int, rigid->n_sets), *first = KM_NEW(arena, int, rigid->n_sets);
    if (arena->failed)
        return false;
    for (int i = 0; i < n_atoms; i++)
        if (rigid->owner[i] >= 0 && size[rigid->owner[i]]++ == 0)
            first[rigid->owner[i]] = i;
    for (int i = 0; i < n_atoms; i++)
        group[i] = rigid->owner[i] >= 0 && size[rigid->owner[i]] >= KM_LARGE_GROUP ? first[rigid->owner[i]] : i;
    return true;
}

static bool plan_clusters(km_cutoff_model *model, const km_pair_input *input, km_arena *arena)
{
    const km_cluster_plan *plan = &model->plan;
    model->exclusions = *input->exclusions;
    const bool only_large = input->box || model->softening.of_excluded;
    if ((only_large && input->rigid->n_sets > 0 && !keep_large_groups(model, input->rigid, arena)) ||
        !km_plan_clusters(&model->exclusions, model->structure->n_atoms,
                          km_instruction_set_lanes(model->instruction_set), arena, &model->plan))
        return false;
    model->keeps_constants = input->box && plan->n_segments > 1;
    for (int s = KM_LOOSE + 1; model->keeps_constants && s < plan->n_segments; s++)
        if (km_is_fixed(input->rigid, plan->atoms[plan->first[s]]))
            model->fixed_segment = s;
    return true;
}

static km_status create_model(const km_pair_input *input, km_arena *arena, const void **out, km_error *err)
{
    km_cutoff_model *model = KM_NEW(arena, km_cutoff_model, 1);
    if (!model)
        return km_no_memory(err, "the pairs of atoms");
    const km_forcefield_def *def = input->def;
    const int n_atoms = input->molecules->structure.n_atoms;
    const double kappa = km_debye_kappa(def), longest = fmax(def->cutoff, def->vdw_cutoff);
    *model = (km_cutoff_model){.instruction_set = input->instruction_set,
                               .structure = &input->molecules->structure,
                               .atoms = KM_NEW(arena, km_pair_atom, n_atoms),
                               .solvent = def->solvent,
                               .cutoff = (float)longest,
                               .range = {longest, fmin(BUFFER_SHARE * longest, LONGEST_BUFFER)},
                               .has_mesh = def->nonbonded == KM_NONBONDED_PME,
                               .kappa = (float)kappa,
                               .inverse_dielectric = (float)(1 / def->dielectric),
                               .coulomb_shift = (float)(exp(-kappa * def->cutoff) / (def->dielectric * def->cutoff))};
    if (!model->atoms)
        return km_no_memory(err, "the pairs of atoms");
    for (int i = 0; i < n_atoms; i++)
        model->atoms[i] = km_pair_atom_of(&input->molecules->parameters.atoms[i]);
    if (def->solvent == KM_SOLVENT_VACUUM)
        describe_potentials(model, input);
    if (!plan_clusters(model, input, arena))
        return km_no_memory(err, "the pairs of atoms");
    *out = model;
    if (!km_vdw_table_create(input->molecules, def->solvent != KM_SOLVENT_VACUUM, model->plan.lanes, arena,
                             &model->table))
        return km_no_memory(err, "the pair table");
    return KM_OK;
}

/* In nm. Two that are as near as in a hydrogen bond, or in stacked rings, just touch. */
#define LARGEST_SOFT_RADIUS 0.175F
static float soft_radius(int element)
{
    return element == KM_HYDROGEN   ? 0
           : element == KM_OXYGEN   ? 0.14F
           : element == KM_NITROGEN ? 0.15F
                                    : LARGEST_SOFT_RADIUS;
}

static km_status create_soft_model(const km_pair_input *input, km_arena *arena, const void **out, km_error *err)
{
    km_pair_input plain = *input; /* as a screened solvent, which has no potentials to set up */
    plain.def =
        &(km_forcefield_def){.solvent = KM_SOLVENT_SCREENED, .dielectric = 1, .cutoff = 2 * LARGEST_SOFT_RADIUS};
    KM_TRY(create_model(&plain, arena, out, err));
    km_cutoff_model *model = (km_cutoff_model *)*out;
    model->range.buffer = SOFT_BUFFER;
    model->is_soft = true;
    for (int i = 0; i < model->structure->n_atoms; i++)
        model->atoms[i] = (km_pair_atom){.half_sigma = soft_radius(model->structure->atoms[i].element)};
    return KM_OK;
}

static void destroy_work(void *context)
{
    cutoff_work *work = context;
    if (!work)
        return;
    for (int k = 0; work->data.sums && k < work->data.list.n_parts; k++)
        km_arena_free(&work->data.sums[k].blocks.arena);
    km_pair_list_free(&work->data.list);
    km_arena_free(&work->arena);
    free(work);
}

static cutoff_work *create_for_scope(const km_cutoff_model *model, km_pair_scope scope, int threads)
{
    const km_cluster_plan *plan = &model->plan;
    cutoff_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    work->kernels = KM_KERNEL_FOR(model->instruction_set, km_cutoff_kernels);
    work->threads = threads;
    work->data.model = model;
    const size_t n_lanes = (size_t)plan->n_clusters * (size_t)plan->lanes;
    work->data.vectors = KM_NEW(&work->arena, float, KM_CLUSTER_VECTORS *n_lanes);
    work->data.atoms = KM_NEW(&work->arena, int, n_lanes);
    work->data.wraps = KM_NEW(&work->arena, double, 3 * n_lanes);
    work->data.is_wrapped = KM_NEW(&work->arena, bool, plan->n_clusters);
    work->data.marks = KM_NEW(&work->arena, float, KM_MARK_VECTORS *n_lanes);
    work->data.moves = KM_NEW(&work->arena, float, plan->n_clusters);
    work->longest_moves = KM_NEW(&work->arena, float, threads);
    const bool has_room = km_pair_list_create(plan, scope, threads, &work->data.list);
    work->data.sums = KM_NEW(&work->arena, km_cutoff_sums, work->data.list.n_parts);
    work->is_group = KM_NEW(&work->arena, bool, plan->n_segments);
    work->chosen = KM_NEW(&work->arena, bool, plan->n_segments);
    work->data.list.is_group = model->keeps_constants ? work->is_group : NULL;
    if (has_room && !work->arena.failed)
        return work;
    destroy_work(work);
    return NULL;
}

static void *create_work(const void *context, int *threads)
{
    const km_cutoff_model *model = context;
    *threads = km_threads_for(*threads, (size_t)model->plan.n_atoms, ATOMS_PER_THREAD);
    return create_for_scope(model, KM_ACROSS_GROUPS, *threads);
}

static km_span part_of_clusters(const cutoff_work *work, int k)
{
    return km_part_of(work->data.model->plan.n_clusters, k, work->threads);
}

static void load_cluster(const km_cutoff_work *work, int cluster, bool has_box)
{
    const km_cutoff_model *model = work->model;
    const km_clusters *tree = &work->list.clusters;
    const km_cluster *own = &tree->clusters[cluster];
    const size_t lanes = (size_t)model->plan.lanes, first = (size_t)cluster * lanes;
    float *vectors = work->vectors + first * KM_CLUSTER_VECTORS;
    double *wraps = work->wraps + 3 * first;
    int32_t classes[KM_MAX_LANES];
    bool is_wrapped = false;
    for (size_t lane = 0; lane < lanes; lane++) {
        const bool is_spare = lane >= (size_t)own->count;
        const int id = work->atoms[first + lane] = tree->points[own->first + (is_spare ? 0 : (int)lane)].id;
        const km_pair_atom atom = is_spare ? (km_pair_atom){0} : model->atoms[id];
        vectors[KM_CHARGE * lanes + lane] = atom.charge;
        vectors[KM_HALF_SIGMA * lanes + lane] = atom.half_sigma;
        vectors[KM_ROOT_EPSILON * lanes + lane] = atom.root_epsilon;
        classes[lane] = is_spare || !model->table.class_of ? model->table.spare_class : model->table.class_of[id];
        const km_vec3 edges = has_box ? tree->wraps[id] : (km_vec3){0};
        wraps[lane] = edges.x, wraps[lanes + lane] = edges.y, wraps[2 * lanes + lane] = edges.z;
        is_wrapped |= km_dot(edges, edges) > 0;
    }
    if (model->table.n_classes > 0)
        km_encode_classes(&model->table, (int)lanes, classes);
    memcpy(vectors + KM_CLASS * lanes, classes, lanes * sizeof *classes);
    work->is_wrapped[cluster] = is_wrapped;
}

/* A failure shows in the arena of its blocks. */
static void lay_out_part(void *context, int k)
{
    const cutoff_work *work = context;
    const km_list_part *part = &work->data.list.parts[k];
    km_cutoff_sums *sums = &work->data.sums[k];
    for (int c = part->clusters.begin; c < part->clusters.end; c++)
        load_cluster(&work->data, c, work->now.box != NULL);
    const size_t per_page = (size_t)KM_PAGE * 3 * (size_t)work->data.model->plan.lanes;
    if (KM_RESERVE(&sums->blocks.arena, sums->forces, per_page * (size_t)part->n_pages + 1))
        km_blocks_build(&sums->blocks, &work->data.list, part);
}

static km_status build_list(cutoff_work *work, const km_vec3 positions[], const km_mat3 *box, double reach,
                            km_error *err)
{
    km_cutoff_work *data = &work->data;
    work->is_pruned = false;
    KM_TRY(km_pair_list_build(&data->list, positions, box, reach, err));
    km_run_tasks(work->threads, data->list.n_parts, lay_out_part, work);
    for (int k = 0; k < data->list.n_parts; k++)
        if (data->sums[k].blocks.arena.failed)
            return km_no_memory(err, "the list of neighbours");
    return KM_OK;
}

/* The kernel takes the mesh's part back from bonded pairs, and it meets only those within the cutoff. */
static km_status check_bonded_pairs(const km_cutoff_model *model, const km_vec3 positions[], km_error *err)
{
    const km_exclusions *bonded = model->plan.exclusions;
    for (int i = 0; i < model->plan.n_atoms; i++)
        for (int k = bonded->first[i]; k < bonded->first[i + 1]; k++) {
            const km_vec3 d = km_sub(positions[i], positions[bonded->partners[k]]);
            if (km_dot(d, d) >= model->coulomb_cutoff * model->coulomb_cutoff)
                return km_fail(err, KM_ERR_NUMERIC,
                               "%s and %s are excluded from each other, as bonded atoms are, but %.3g nm apart, which "
                               "is beyond pme's "
                               "cutoff; repair the structure, or minimize it without pme first",
                               km_atom_label(model->structure, i).text,
                               km_atom_label(model->structure, bonded->partners[k]).text, km_norm(d));
        }
    return KM_OK;
}

static int64_t memory_size(const void *context)
{
    const km_cutoff_model *model = context;
    return km_anchors_size(model->plan.n_atoms) +
           (model->keeps_constants ? (int64_t)(sizeof(constants) / sizeof(double)) + model->plan.n_segments : 0);
}

static void find_shifts(cutoff_work *work)
{
    for (int k = 1; work->now.box && k < work->data.list.n_images; k++)
        work->data.shifts[k] = km_box_shift(work->now.box, work->data.list.images[k]);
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
    work->longest_moves[k] = work->kernels->place(&work->data, &work->now, part_of_clusters(work, k));
}

static void mark(void *context, int k)
{
    const cutoff_work *work = context;
    work->kernels->mark(&work->data, part_of_clusters(work, k));
}

/* The list is pruned again once a column that was dropped could have come within the cutoff. */
static void place_clusters(cutoff_work *work)
{
    km_cutoff_work *data = &work->data;
    km_run_tasks(work->threads, work->threads, place, work);
    float of_atoms = 0, of_shifts = 0;
    for (int k = 0; k < work->threads; k++)
        of_atoms = fmaxf(of_atoms, work->longest_moves[k]);
    for (int k = 1; k < data->list.n_images; k++) {
        data->shift_moves[k] = (float)km_distance(data->shifts[k], work->pruned_shifts[k]);
        of_shifts = fmaxf(of_shifts, data->shift_moves[k]);
    }
    data->prunes = !work->is_pruned || 2 * of_atoms + of_shifts > KM_PRUNING_BUFFER;
    if (!data->prunes)
        return;
    km_run_tasks(work->threads, work->threads, mark, work);
    memcpy(work->pruned_shifts, data->shifts, sizeof data->shifts);
    memset(data->shift_moves, 0, sizeof data->shift_moves);
    work->is_pruned = true;
}

static void sum_part(void *context, int k)
{
    const cutoff_work *work = context;
    work->data.sums[k].energies = (km_pair_energies){0};
    work->data.sums[k].virial_of_shifts = (km_mat3){0};
    work->pass(&work->data, k);
}

static void run_pass(cutoff_work *work, km_cutoff_pass pass)
{
    work->pass = pass;
    km_run_tasks(work->threads, work->data.list.n_parts, sum_part, work);
}

static void gather(void *context, int k)
{
    const cutoff_work *work = context;
    work->kernels->gather(&work->data, km_part_of(work->data.model->plan.n_pages, k, work->threads), work->forces);
}

/* Each of the sums may be NULL. */
typedef struct wanted_sums {
    km_vec3 *forces;
    km_pair_energies *energies;
    km_mat3 *virial;
} wanted_sums;

static void sum_list(cutoff_work *work, wanted_sums wanted)
{
    work->forces = wanted.forces;
    work->data.wants_energies = wanted.energies != NULL;
    work->data.wants_virial = wanted.virial != NULL;
    if (is_empty(&work->data.list))
        return;

    place_clusters(work);
    const km_cutoff_model *model = work->data.model;
    if (model->is_soft)
        run_pass(work, *KM_KERNEL_FOR(model->instruction_set, km_soft_pass));
    else if (model->solvent == KM_SOLVENT_SCREENED)
        run_pass(work, *KM_KERNEL_FOR(model->instruction_set, km_screened_pass));
    else
        run_pass(work, *KM_KERNEL_FOR(model->instruction_set, km_coulomb_pass));
    if (wanted.forces)
        km_run_tasks(work->threads, work->threads, gather, work);
    if (wanted.virial)
        work->kernels->add_virial(&work->data, wanted.virial);
    for (int k = 0; wanted.energies && k < work->data.list.n_parts; k++)
        km_add_pair_energies(wanted.energies, work->data.sums[k].energies);
}

/* The pairs within the groups or, if the model keeps its constants, within the `chosen` ones. It makes a list of its
 * own, which is not worth keeping. */
static km_status sum_within(const cutoff_work *work, const km_vec3 positions[], const km_mat3 *box, wanted_sums wanted,
                            km_error *err)
{
    const km_cutoff_model *model = work->data.model;
    cutoff_work *within = create_for_scope(model, KM_WITHIN_GROUPS, work->threads);
    if (!within)
        return km_no_memory(err, "the list of neighbours");
    memcpy(within->is_group, work->chosen, (size_t)model->plan.n_segments * sizeof *work->chosen);
    within->now = (km_configuration){.positions = positions, .box = box};
    const km_status status = build_list(within, positions, box, model->cutoff, err);
    if (status == KM_OK) {
        find_shifts(within);
        sum_list(within, wanted);
    }
    destroy_work(within);
    return status;
}

static constants *constants_of(const cutoff_work *work)
{
    return (constants *)(work->now.memory + km_anchors_size(work->data.model->plan.n_atoms));
}

/* No image lies nearer than a side of the brick along all three axes. */
static group_status status_of(const km_cluster_plan *plan, int segment, const km_anchors *anchors)
{
    km_vec3 low = anchors->positions[plan->atoms[plan->first[segment]]], high = low;
    for (int k = plan->first[segment]; k < plan->first[segment + 1]; k++) {
        const km_vec3 p = anchors->positions[plan->atoms[k]];
        low = (km_vec3){p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y, p.z < low.z ? p.z : low.z};
        high = (km_vec3){p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y, p.z > high.z ? p.z : high.z};
    }
    const km_vec3 *edge = anchors->box.row;
    const km_vec3 gap = km_sub((km_vec3){edge[0].x, edge[1].y, edge[2].z}, km_sub(high, low));
    return fmin(gap.x, fmin(gap.y, gap.z)) > anchors->reach ? CONSTANT : MEETS_IMAGE;
}

/* Decides which groups the next list leaves out. */
static km_status choose_groups(cutoff_work *work, const km_anchors *anchors, km_error *err)
{
    const km_cutoff_model *model = work->data.model;
    constants *kept = constants_of(work);
    bool is_known = true;
    for (int s = KM_LOOSE + 1; s < model->plan.n_segments; s++) {
        const group_status status = status_of(&model->plan, s, anchors);
        is_known &= kept->status[s] == status;
        work->chosen[s] = status == CONSTANT;
        work->is_group[s] = status == CONSTANT || s == model->fixed_segment;
    }
    if (is_known)
        return KM_OK;
    km_pair_energies energies = {0};
    KM_TRY(sum_within(work, anchors->positions, &anchors->box, (wanted_sums){.energies = &energies}, err));
    kept->energies = energies;
    for (int s = KM_LOOSE + 1; s < model->plan.n_segments; s++)
        kept->status[s] = work->chosen[s] ? CONSTANT : MEETS_IMAGE;
    return KM_OK;
}

static km_status prepare(void *context, const km_configuration *now, bool is_fresh, km_error *err)
{
    cutoff_work *work = context;
    const km_cutoff_model *model = work->data.model;
    km_anchors *anchors = (km_anchors *)now->memory;
    bool moved;
    work->now = *now;
    if (is_fresh)
        work->fixed_box = (km_mat3){0};
    KM_TRY(km_anchors_follow(anchors, model->structure, now->positions, now->box, model->range, work->threads, &moved,
                             err));
    if (moved || is_fresh || !work->has_list) {
        work->has_list = false;
        if (model->has_mesh)
            KM_TRY(check_bonded_pairs(model, now->positions, err));
        if (model->keeps_constants)
            KM_TRY(choose_groups(work, anchors, err));
        KM_TRY(build_list(work, anchors->positions, now->box ? &anchors->box : NULL, anchors->reach, err));
        work->has_list = true;
    }
    find_shifts(work);
    return KM_OK;
}

static bool fixed_atoms_meet_images(const cutoff_work *work)
{
    const int segment = work->data.model->fixed_segment;
    return segment != KM_LOOSE && constants_of(work)->status[segment] == MEETS_IMAGE;
}

static km_status sum_among_fixed(cutoff_work *work, wanted_sums wanted, km_error *err)
{
    for (int s = 0; s < work->data.model->plan.n_segments; s++)
        work->chosen[s] = s == work->data.model->fixed_segment;
    return sum_within(work, work->now.positions, work->now.box, wanted, err);
}

static km_status add_moving(void *context, const km_vec3 positions[], km_vec3 forces[], km_pair_energies *energies,
                            km_error *err)
{
    cutoff_work *work = context;
    work->now.positions = positions;
    sum_list(work, (wanted_sums){forces, energies, NULL});
    if (!energies)
        return KM_OK;
    energies->electrostatic += work->data.model->self_energy;
    if (work->data.model->keeps_constants)
        km_add_pair_energies(energies, constants_of(work)->energies);
    if (!fixed_atoms_meet_images(work))
        return KM_OK;
    if (km_boxes_differ(work->now.box, &work->fixed_box)) {
        km_pair_energies of_fixed = {0};
        KM_TRY(sum_among_fixed(work, (wanted_sums){.energies = &of_fixed}, err));
        work->of_fixed = of_fixed;
        work->fixed_box = *work->now.box;
    }
    km_add_pair_energies(energies, work->of_fixed);
    return KM_OK;
}

static km_status add_virial(void *context, const km_vec3 positions[], km_vec3 forces[], km_mat3 *virial, km_error *err)
{
    cutoff_work *work = context;
    const wanted_sums wanted = {forces, NULL, virial};
    work->now.positions = positions;
    sum_list(work, wanted);
    return fixed_atoms_meet_images(work) ? sum_among_fixed(work, wanted, err) : KM_OK;
}

static km_status add_constant(void *work, const km_vec3 positions[], km_pair_energies *energies, km_error *err)
{
    return sum_within(work, positions, NULL, (wanted_sums){.energies = energies}, err);
}

const km_pair_method km_cutoff_pairs = {.create_model = create_model,
                                        .create_work = create_work,
                                        .destroy_work = destroy_work,
                                        .add_moving = add_moving,
                                        .add_constant = add_constant,
                                        .memory_size = memory_size,
                                        .prepare = prepare,
                                        .add_virial = add_virial};

const km_pair_method km_soft_pairs = {.create_model = create_soft_model,
                                      .create_work = create_work,
                                      .destroy_work = destroy_work,
                                      .add_moving = add_moving,
                                      .add_constant = add_constant,
                                      .memory_size = memory_size,
                                      .prepare = prepare};
