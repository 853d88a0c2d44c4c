#include "forces/beads/layer.h"

#include "base/error.h"

#define WHOLE_EDGE 0x1p32
#define WIDEST 1e5 /* nm in open space, where a fraction is then 5e-5 nm; and edges from the origin in a box */

enum { BEADS_PER_THREAD = 256 };

/* `member_of` takes a bead to its place among the members, from 1. */
static bool restrict_exclusions(km_layer_model *model, int count, const int member_of[], const km_exclusions *all,
                                int first_of_group[], km_arena *arena)
{
    km_exclusions *own = &model->exclusions;
    *own = (km_exclusions){.first = KM_NEW(arena, int, count + 1), .group = KM_NEW(arena, int, count)};
    for (int m = 0, n = 0; !arena->failed && m < count; m++) {
        own->group[m] = m;
        if (!all)
            continue;
        const int bead = model->members[m];
        int *first = &first_of_group[all->group[bead]];
        *first = *first ? *first : m + 1;
        own->group[m] = *first - 1;
        for (int k = all->first[bead]; k < all->first[bead + 1]; k++)
            if (member_of[all->partners[k]] && KM_RESERVE(arena, own->partners, n + 1))
                own->partners[n++] = member_of[all->partners[k]] - 1;
        own->first[m + 1] = n;
    }
    return !arena->failed;
}

bool km_layer_plan(km_layer_model *model, int n_beads, const bool chosen[], const km_exclusions *exclusions,
                   km_arena *arena)
{
    const int lanes = km_instruction_set_lanes(model->instruction_set);
    if (!chosen)
        return km_plan_clusters(exclusions, n_beads, lanes, arena, &model->plan);
    km_arena scratch = {0};
    int *member_of = KM_NEW(&scratch, int, n_beads), *first_of_group = KM_NEW(&scratch, int, n_beads), count = 0;
    bool ok = !scratch.failed;
    for (int i = 0; ok && i < n_beads; i++)
        if (chosen[i] && (ok = KM_RESERVE(arena, model->members, count + 1))) {
            model->members[count] = i;
            member_of[i] = ++count;
        }
    ok = ok && restrict_exclusions(model, count, member_of, exclusions, first_of_group, arena) &&
         km_plan_clusters(&model->exclusions, count, lanes, arena, &model->plan);
    km_arena_free(&scratch);
    return ok;
}

bool km_layer_create(const km_layer_model *model, km_pair_scope scope, int threads, km_layer *out)
{
    const km_cluster_plan *plan = &model->plan;
    const size_t n_lanes = (size_t)plan->n_clusters * (size_t)plan->lanes;
    *out = (km_layer){.model = model,
                      .kernel = KM_KERNEL_FOR(model->instruction_set, km_layer_kernels),
                      .threads = km_threads_for(threads, (size_t)plan->n_atoms, BEADS_PER_THREAD)};
    if (!km_pair_list_create(plan, scope, out->threads, &out->list))
        return false;
    out->parts = KM_NEW(&out->arena, km_layer_part, out->list.n_parts);
    out->member_positions = KM_NEW(&out->arena, km_vec3, model->members ? plan->n_atoms : 0);
    out->parts_of_page = KM_NEW(&out->arena, int, out->threads *(out->list.n_parts + KM_MAX_LANES));
    out->bead = KM_NEW(&out->arena, int, n_lanes);
    out->half_reach = KM_NEW(&out->arena, float, n_lanes);
    out->vectors = KM_NEW(&out->arena, float, (size_t)plan->n_pages *KM_PAGE *KM_BEAD_VECTORS * plan->lanes);
    for (int k = 0; out->parts && k < out->list.n_parts; k++) {
        const km_span clusters = out->list.parts[k].clusters;
        out->parts[k].row_end = KM_NEW(&out->arena, int, (clusters.end - clusters.begin) * plan->lanes);
    }
    return !out->arena.failed;
}

void km_layer_free(km_layer *layer)
{
    for (int k = 0; layer->parts && k < layer->list.n_parts; k++)
        km_arena_free(&layer->parts[k].arena);
    km_pair_list_free(&layer->list);
    km_arena_free(&layer->arena);
}

static void set_box(km_layer *layer, const km_mat3 *box)
{
    const km_mat3 reciprocal = km_box_reciprocal(box);
    layer->to_fractions = km_box_scaled(&reciprocal, WHOLE_EDGE);
    layer->from_fractions = km_box_scaled(box, 1 / WHOLE_EDGE);
}

static km_status enclose(km_layer *layer, km_error *err)
{
    const km_clusters *tree = &layer->list.clusters;
    km_bounds bounds = tree->page_bounds[0];
    for (int page = 1; page < tree->plan->n_pages; page++)
        bounds = km_bounds_union(bounds, tree->page_bounds[page]);
    double extent = 0;
    for (int axis = 0; axis < 3; axis++)
        extent = fmax(extent, bounds.high[axis] - bounds.low[axis]);
    if (extent > WIDEST)
        return km_fail(err, KM_ERR_NUMERIC, "the beads have spread over %.3g nm, and the limit is %g; give a box",
                       extent, WIDEST);
    const km_mat3 unit = km_mat3_identity(), box = km_box_scaled(&unit, 2 * (extent + 2 * layer->list.reach));
    layer->origin = (km_vec3){bounds.low[0], bounds.low[1], bounds.low[2]};
    set_box(layer, &box);
    return KM_OK;
}

static void load_parameters(void *context, int k)
{
    const km_layer *layer = context;
    const km_layer_model *model = layer->model;
    const km_clusters *tree = &layer->list.clusters;
    const size_t lanes = (size_t)model->plan.lanes;
    const km_span clusters = km_part_of(model->plan.n_clusters, k, layer->threads);
    for (size_t c = (size_t)clusters.begin; c < (size_t)clusters.end; c++)
        for (int lane = 0; lane < model->plan.lanes; lane++) {
            const int member = tree->points[tree->clusters[c].first + (lane < tree->clusters[c].count ? lane : 0)].id;
            const int bead = layer->bead[c * lanes + (size_t)lane] = model->members ? model->members[member] : member;
            float *vectors = layer->vectors + c * KM_BEAD_VECTORS * lanes + lane, numbers[2] = {0};
            if (model->potential)
                model->potential->describe_bead(&model->parameters[bead], numbers);
            vectors[KM_BEAD_FIRST * lanes] = numbers[0];
            vectors[KM_BEAD_SECOND * lanes] = numbers[1];
            const double own = model->range_in_sigmas * (model->parameters[bead].sigma + model->excess_sigma);
            layer->half_reach[c * lanes + (size_t)lane] =
                (float)(own > 0 ? own + layer->buffer : layer->list.reach) / 2;
        }
}

static km_status check_wraps(const km_layer *layer, km_error *err)
{
    const km_vec3 *wraps = layer->list.clusters.wraps;
    for (int m = 0; m < layer->model->plan.n_atoms; m++)
        if (km_dot(wraps[m], wraps[m]) > WIDEST * WIDEST)
            return km_fail(err, KM_ERR_NUMERIC, "a bead has moved more than %g boxes from the origin", WIDEST);
    return KM_OK;
}

/* A failure shows in the part's arena. */
static void build_part(void *context, int k)
{
    km_layer *layer = context;
    const km_cluster_plan *plan = &layer->model->plan;
    km_layer_part *part = &layer->parts[k];
    const km_list_part *list = &layer->list.parts[k];
    const size_t n_floats = (size_t)list->n_pages * KM_PAGE * KM_COPY_VECTORS * (size_t)plan->lanes;
    layer->kernel->prune(layer, k);
    if (!KM_RESERVE(&part->arena, part->copies, n_floats + 1) ||
        !KM_RESERVE(&part->arena, part->pages, list->n_pages + 1))
        return;
    for (int page = 0; page < plan->n_pages; page++)
        if (list->page_number[page] != KM_NO_PAGE)
            part->pages[list->page_number[page]] = page;
}

km_status km_layer_build(km_layer *layer, const km_vec3 positions[], const km_mat3 *box, double buffer, km_error *err)
{
    const km_layer_model *model = layer->model;
    if (model->plan.n_atoms == 0)
        return KM_OK;
    for (int m = 0; model->members && m < model->plan.n_atoms; m++)
        layer->member_positions[m] = positions[model->members[m]];
    const double reach = fmin(model->cutoff + buffer, box ? km_box_width(box) : INFINITY);
    KM_TRY(km_pair_list_build(&layer->list, model->members ? layer->member_positions : positions, box, reach, err));
    KM_TRY(box ? check_wraps(layer, err) : enclose(layer, err));
    if (box)
        set_box(layer, box);
    layer->buffer = buffer;
    layer->wraps_within_reach = !box || 2 * reach < km_box_thickness(box);
    layer->positions = positions;
    km_run_tasks(layer->threads, layer->threads, load_parameters, layer);
    km_run_tasks(layer->threads, layer->threads, layer->kernel->place, layer);
    km_run_tasks(layer->threads, layer->list.n_parts, build_part, layer);
    for (int k = 0; k < layer->list.n_parts; k++)
        if (layer->parts[k].arena.failed)
            return km_no_memory(err, "the list of neighbours");
    return KM_OK;
}

void km_layer_add(km_layer *layer, const km_vec3 positions[], const km_mat3 *box, double weight, km_vec3 forces[],
                  double *energy)
{
    if (layer->model->plan.n_atoms == 0)
        return;
    if (box)
        set_box(layer, box);
    layer->positions = positions;
    layer->forces = forces;
    layer->weight = weight;
    layer->wants_energy = energy != NULL;
    km_run_tasks(layer->threads, layer->threads, layer->kernel->place, layer);
    km_run_tasks(layer->threads, layer->list.n_parts, layer->model->potential->sum, layer);
    if (forces)
        km_run_tasks(layer->threads, layer->threads, layer->kernel->gather, layer);
    for (int k = 0; energy && k < layer->list.n_parts; k++)
        *energy += layer->parts[k].energy;
}
