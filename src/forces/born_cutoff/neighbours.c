#include "forces/born_cutoff/neighbours.h"

#include "base/error.h"
#include "base/math/box.h"
#include "forces/lists/anchors.h"
#include "forces/multilevel/grids.h"

bool km_places_create(const km_born_cutoff_model *model, km_arena *arena, km_cluster_places *out)
{
    *out = (km_cluster_places){.model = model,
                               .origin = KM_NEW(arena, km_vec3, model->n_clusters),
                               .wraps = KM_NEW(arena, km_vec3, model->n_clusters),
                               .bounds = KM_NEW(arena, km_bounds, model->n_clusters)};
    for (int axis = 0; axis < 3; axis++)
        out->offset[axis] = KM_NEW(arena, float, model->n_clusters * model->lanes);
    return !arena->failed;
}

typedef struct placing {
    const km_cluster_places *places;
    const km_vec3 *positions;
    km_span clusters;
    int n_parts;
} placing;

static bool is_in_range(km_vec3 p) { return fabs(p.x) + fabs(p.y) + fabs(p.z) < KM_FARTHEST; }

/* A cluster with an atom out of range gets bounds that are not numbers. */
static void place_cluster(const km_cluster_places *places, const km_vec3 positions[], int c)
{
    const km_born_cutoff_model *m = places->model;
    const int first = c * m->lanes;
    const km_vec3 origin = places->origin[c] = positions[m->atom_of[first]];
    bool in_range = is_in_range(origin);
    km_bounds b = {0};
    for (int lane = 1; lane < m->count[c]; lane++) {
        const km_vec3 d = km_sub(positions[m->atom_of[first + lane]], origin);
        const float offset[3] = {(float)d.x, (float)d.y, (float)d.z};
        in_range &= is_in_range(d);
        for (int axis = 0; axis < 3; axis++) {
            places->offset[axis][first + lane] = offset[axis];
            b.low[axis] = offset[axis] < b.low[axis] ? offset[axis] : b.low[axis];
            b.high[axis] = offset[axis] > b.high[axis] ? offset[axis] : b.high[axis];
        }
    }
    km_vec3 p = origin;
    if (places->box) {
        places->wraps[c] = km_box_edges_in(places->box, origin);
        p = km_sub(origin, km_box_shift(places->box, places->wraps[c]));
    }
    const double at[3] = {in_range ? p.x : NAN, p.y, p.z};
    for (int axis = 0; axis < 3; axis++)
        b.low[axis] = (float)(b.low[axis] + at[axis]), b.high[axis] = (float)(b.high[axis] + at[axis]);
    places->bounds[c] = km_round_outwards(b);
}

static void place_part(void *context, int k)
{
    const placing *p = context;
    const km_span part = km_part_of(p->clusters.end - p->clusters.begin, k, p->n_parts);
    for (int c = part.begin; c < part.end; c++)
        place_cluster(p->places, p->positions, p->clusters.begin + c);
}

km_status km_place_clusters(km_cluster_places *places, const km_vec3 positions[], km_span clusters, int threads,
                            km_error *err)
{
    const km_born_cutoff_model *m = places->model;
    placing p = {places, positions, clusters, threads};
    km_run_tasks(threads, threads, place_part, &p);
    for (int c = clusters.begin; c < clusters.end; c++)
        if (isnan(places->bounds[c].low[0])) {
            const int *atom = m->atom_of + (ptrdiff_t)c * m->lanes;
            for (int left = m->count[c]; left > 1 && is_in_range(positions[*atom]); left--)
                atom++;
            return km_fail_out_of_range(&m->molecules->structure, *atom, err);
        }
    return KM_OK;
}

static km_tree_node join(km_tree_node a, km_tree_node b)
{
    return (km_tree_node){km_bounds_union(a.bounds, b.bounds), a.body == b.body ? a.body : KM_NO_BODY};
}

static void fill_page(km_cluster_tree *tree, const km_cluster_places *places, int p)
{
    const int lanes = places->model->lanes;
    const km_bounds nowhere = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    km_cluster_page *page = &tree->pages[p];
    for (int lane = 0; lane < lanes; lane++) {
        const bool exists = p * lanes + lane < tree->n_clusters;
        const int c = page->cluster[lane] = tree->points[exists ? p * lanes + lane : p * lanes].id;
        const km_tree_node own = {exists ? places->bounds[c] : nowhere, places->model->body[c]};
        page->body[lane] = own.body;
        for (int axis = 0; axis < 3; axis++)
            page->low[axis][lane] = own.bounds.low[axis], page->high[axis][lane] = own.bounds.high[axis];
        tree->leaves[p] = lane == 0 ? own : join(tree->leaves[p], own);
    }
}

typedef struct filling {
    km_cluster_tree *tree;
    const km_cluster_places *places;
    int n_parts;
} filling;

static void fill_pages(void *context, int k)
{
    const filling *f = context;
    const km_span pages = km_part_of(f->tree->n_pages, k, f->n_parts);
    for (int p = pages.begin; p < pages.end; p++)
        fill_page(f->tree, f->places, p);
}

static km_tree_node bound_pages(km_cluster_tree *tree, km_span pages) /* NOLINT(misc-no-recursion): it halves them */
{
    if (pages.end - pages.begin == 1)
        return tree->leaves[pages.begin];
    const int middle = km_split_of(pages);
    return tree->nodes[middle] =
               join(bound_pages(tree, (km_span){pages.begin, middle}), bound_pages(tree, (km_span){middle, pages.end}));
}

bool km_tree_build(km_cluster_tree *tree, const km_cluster_places *places, const int which[], km_span span, int threads)
{
    const int lanes = places->model->lanes, n = span.end - span.begin, n_pages = (n + lanes - 1) / lanes;
    tree->n_clusters = tree->n_pages = 0;
    if (n == 0)
        return true;
    if (!KM_RESERVE(&tree->arena, tree->points, n) || !KM_RESERVE(&tree->arena, tree->pages, n_pages) ||
        !KM_RESERVE(&tree->arena, tree->leaves, n_pages) || !KM_RESERVE(&tree->arena, tree->nodes, n_pages))
        return false;
    tree->n_clusters = n, tree->n_pages = n_pages;
    for (int k = 0; k < n; k++) {
        const int c = tree->points[k].id = which ? which[span.begin + k] : span.begin + k;
        for (int axis = 0; axis < 3; axis++)
            tree->points[k].at[axis] = places->bounds[c].low[axis] + places->bounds[c].high[axis];
    }
    threads = km_threads_for(threads, (size_t)n, 500);
    km_sort_spatially(tree->points, n, lanes, threads);
    km_run_tasks(threads, threads, fill_pages, &(filling){tree, places, threads});
    bound_pages(tree, (km_span){0, n_pages});
    return true;
}

bool km_near_list_create(const km_cluster_places *places, int threads, km_near_list *out)
{
    *out = (km_near_list){.threads = threads, .places = places};
    const int n_parts = threads > 1 ? 4 * threads : 1;
    out->parts = KM_NEW(&out->arena, km_near_part, n_parts);
    out->n_parts = out->parts ? n_parts : 0;
    for (int k = 0; k < out->n_parts; k++)
        out->parts[k].sums_of = KM_NEW(&out->arena, int, places->model->n_clusters);
    return !out->arena.failed;
}

void km_near_list_free(km_near_list *list)
{
    for (int k = 0; k < list->n_parts; k++) {
        km_arena_free(&list->parts[k].arena);
        km_arena_free(&list->parts[k].item_arena);
    }
    km_arena_free(&list->arena);
}

/* Room for the most items that there can be. Memory that is never written to costs nothing, so it is not copied. */
static void reserve_items(km_near_part *part, size_t lanes)
{
    const size_t needed = 2 * lanes * ((size_t)part->n_neighbours + (size_t)part->n_rows) + 1;
    if (needed <= part->item_capacity)
        return;
    km_arena_free(&part->item_arena);
    part->items = KM_NEW(&part->item_arena, uint16_t, needed + needed / 8);
    part->item_capacity = part->items ? needed + needed / 8 : 0;
}

static void search_part(void *context, int k)
{
    const km_near_list *list = context;
    km_near_part *part = &list->parts[k];
    for (int t = 0; t < part->n_touched; t++)
        part->sums_of[part->touched[t]] = 0;
    part->n_rows = part->n_neighbours = part->most_neighbours = part->n_touched = 0;
    part->arena.failed = part->too_crowded = false;
    const km_born_cutoff_model *model = list->places->model;
    (*KM_KERNEL_FOR(model->instruction_set, km_search_pages))(list, part,
                                                              km_part_of(list->tree->n_pages, k, list->n_parts));
    const size_t lanes = (size_t)model->lanes;
    (void)(KM_RESERVE(&part->arena, part->column_of, part->n_touched + 1) &&
           KM_RESERVE(&part->arena, part->sums, (size_t)(part->n_touched + 1) * KM_SUM_VECTORS * lanes) &&
           KM_RESERVE(&part->arena, part->columns, (size_t)(part->most_neighbours + 1) * KM_COLUMN_VECTORS * lanes));
    reserve_items(part, lanes);
}

km_status km_near_list_build(km_near_list *list, const km_cluster_tree *tree, const km_cluster_tree *others,
                             km_body_scope scope, double reach, km_error *err)
{
    list->tree = tree, list->others = others && others->n_pages > 0 ? others : NULL;
    list->scope = scope, list->reach = (float)reach;
    km_run_tasks(list->threads, list->n_parts, search_part, list);
    for (int k = 0; k < list->n_parts; k++) {
        if (list->parts[k].too_crowded)
            return km_fail(err, KM_ERR_NUMERIC,
                           "thousands of atoms lie on top of each other; check that the coordinates are complete");
        if (list->parts[k].arena.failed || !list->parts[k].items)
            return km_no_memory(err, "the solvent's near pairs");
    }
    return KM_OK;
}
