#include "forces/lists/clusters.h"

#include "base/math/box.h"

/* Links the small groups into rings, and gives each atom's segment. `sizes` starts as zeros. */
static void find_segments(km_cluster_plan *plan, int sizes[], int segment[])
{
    const int *group = plan->exclusions->group;
    for (int i = 0; i < plan->n_atoms; i++)
        sizes[group[i]]++;
    for (int i = 0; i < plan->n_atoms; i++) {
        plan->next_fellow[i] = i;
        if (sizes[group[i]] >= KM_LARGE_GROUP) {
            segment[i] = group[i] == i ? plan->n_segments++ : segment[group[i]];
        } else {
            segment[i] = KM_LOOSE;
            plan->has_fellows |= group[i] != i;
            plan->next_fellow[i] = plan->next_fellow[group[i]];
            plan->next_fellow[group[i]] = i;
        }
    }
}

static void list_segments(km_cluster_plan *plan, const int segment[])
{
    for (int i = 0; i < plan->n_atoms; i++)
        plan->first[segment[i] + 2]++;
    for (int s = 0; s < plan->n_segments; s++) {
        plan->n_clusters += (plan->first[s + 2] + plan->lanes - 1) / plan->lanes;
        plan->first[s + 2] += plan->first[s + 1];
    }
    for (int i = 0; i < plan->n_atoms; i++)
        plan->atoms[plan->first[segment[i] + 1]++] = i;
    plan->n_pages = (plan->n_clusters + KM_PAGE - 1) / KM_PAGE;
}

bool km_plan_clusters(const km_exclusions *exclusions, int n_atoms, int lanes, km_arena *arena, km_cluster_plan *out)
{
    *out = (km_cluster_plan){.n_atoms = n_atoms,
                             .lanes = lanes,
                             .n_segments = 1,
                             .first = KM_NEW(arena, int, n_atoms / KM_LARGE_GROUP + 3),
                             .atoms = KM_NEW(arena, int, n_atoms),
                             .next_fellow = KM_NEW(arena, int, n_atoms),
                             .exclusions = exclusions};
    km_arena scratch = {0};
    int *sizes = KM_NEW(&scratch, int, n_atoms), *segment = KM_NEW(&scratch, int, n_atoms);
    const bool ok =
        !arena->failed && !scratch.failed && n_atoms / lanes + n_atoms / KM_LARGE_GROUP < KM_MAX_CLUSTERS - 1;
    if (ok) {
        find_segments(out, sizes, segment);
        list_segments(out, segment);
    }
    km_arena_free(&scratch);
    return ok;
}

bool km_clusters_create(const km_cluster_plan *plan, km_arena *arena, km_clusters *out)
{
    *out = (km_clusters){.plan = plan,
                         .points = KM_NEW(arena, km_sort_point, plan->n_atoms),
                         .clusters = KM_NEW(arena, km_cluster, plan->n_clusters),
                         .slot = KM_NEW(arena, int, plan->n_atoms),
                         .wraps = KM_NEW(arena, km_vec3, plan->n_atoms),
                         .pages = KM_NEW(arena, km_page, plan->n_pages),
                         .page_bounds = KM_NEW(arena, km_bounds, plan->n_pages),
                         .node_bounds = KM_NEW(arena, km_bounds, plan->n_pages),
                         .page_segments = KM_NEW(arena, int, plan->n_pages),
                         .node_segments = KM_NEW(arena, int, plan->n_pages),
                         .unsorted = KM_NEW(arena, km_cluster, plan->n_clusters),
                         .centres = KM_NEW(arena, km_sort_point, plan->n_clusters)};
    if (arena->failed)
        return false;
    km_cluster *next = out->unsorted;
    for (int s = 0; s < plan->n_segments; s++)
        for (int first = plan->first[s]; first < plan->first[s + 1]; first += plan->lanes) {
            const int left = plan->first[s + 1] - first;
            *next++ = (km_cluster){.segment = s, .first = first, .count = left < plan->lanes ? left : plan->lanes};
        }
    return true;
}

typedef struct sorting {
    km_clusters *clusters;
    const km_vec3 *positions;
    const km_mat3 *box;
    int threads;
} sorting;

static void place_points(void *context, int k)
{
    const sorting *s = context;
    const km_cluster_plan *plan = s->clusters->plan;
    const km_span part = km_part_of(plan->n_atoms, k, s->threads);
    for (int i = part.begin; i < part.end; i++) {
        km_vec3 p = s->positions[plan->atoms[i]];
        if (s->box) {
            s->clusters->wraps[plan->atoms[i]] = km_box_edges_in(s->box, p);
            p = km_sub(p, km_box_shift(s->box, s->clusters->wraps[plan->atoms[i]]));
        }
        s->clusters->points[i] = (km_sort_point){{(float)p.x, (float)p.y, (float)p.z}, plan->atoms[i]};
    }
}

static void sort_segment(const km_clusters *clusters, int segment, int threads)
{
    const int *first = clusters->plan->first + segment;
    km_sort_spatially(clusters->points + first[0], first[1] - first[0], clusters->plan->lanes, threads);
}

static void sort_large_group(void *context, int k) { sort_segment(((const sorting *)context)->clusters, k + 1, 1); }

static km_bounds bounds_of_point(const km_sort_point *point)
{
    return (km_bounds){{point->at[0], point->at[1], point->at[2]}, {point->at[0], point->at[1], point->at[2]}};
}

static void bound_clusters(void *context, int k)
{
    const sorting *s = context;
    const km_span part = km_part_of(s->clusters->plan->n_clusters, k, s->threads);
    for (int c = part.begin; c < part.end; c++) {
        km_cluster *cluster = &s->clusters->unsorted[c];
        const km_sort_point *points = s->clusters->points + cluster->first;
        km_bounds bounds = bounds_of_point(points);
        for (int lane = 1; lane < cluster->count; lane++)
            bounds = km_bounds_union(bounds, bounds_of_point(points + lane));
        cluster->bounds = km_round_outwards(bounds);
        s->clusters->centres[c].id = c;
        for (int axis = 0; axis < 3; axis++)
            s->clusters->centres[c].at[axis] = (bounds.low[axis] + bounds.high[axis]) / 2;
    }
}

static void fill_pages(void *context, int k)
{
    const sorting *s = context;
    km_clusters *clusters = s->clusters;
    const km_span pages = km_part_of(clusters->plan->n_pages, k, s->threads);
    for (int c = pages.begin * KM_PAGE; c < pages.end * KM_PAGE && c < clusters->plan->n_clusters; c++) {
        const km_cluster cluster = clusters->clusters[c] = clusters->unsorted[clusters->centres[c].id];
        km_bounds *page = &clusters->page_bounds[c / KM_PAGE];
        *page = c % KM_PAGE ? km_bounds_union(*page, cluster.bounds) : cluster.bounds;
        int *segment = &clusters->page_segments[c / KM_PAGE];
        *segment = c % KM_PAGE == 0 || *segment == cluster.segment ? cluster.segment : KM_SEVERAL;
        for (int axis = 0; axis < 3; axis++) {
            clusters->pages[c / KM_PAGE].low[axis][c % KM_PAGE] = cluster.bounds.low[axis];
            clusters->pages[c / KM_PAGE].high[axis][c % KM_PAGE] = cluster.bounds.high[axis];
        }
        for (int lane = 0; lane < cluster.count; lane++)
            clusters->slot[clusters->points[cluster.first + lane].id] = c * KM_MAX_LANES + lane;
    }
}

static void bound_nodes(km_clusters *clusters)
{
    km_span stack[KM_TREE_STACK] = {{0, clusters->plan->n_pages}};
    for (int size = 1; size > 0;) {
        const km_span pages = stack[--size];
        if (pages.end - pages.begin < 2)
            continue;
        const int middle = km_split_of(pages);
        km_bounds bounds = clusters->page_bounds[pages.begin];
        int segment = clusters->page_segments[pages.begin];
        for (int page = pages.begin + 1; page < pages.end; page++) {
            bounds = km_bounds_union(bounds, clusters->page_bounds[page]);
            segment = clusters->page_segments[page] == segment ? segment : KM_SEVERAL;
        }
        clusters->node_segments[middle] = segment;
        clusters->node_bounds[middle] = bounds;
        stack[size++] = (km_span){middle, pages.end};
        stack[size++] = (km_span){pages.begin, middle};
    }
}

void km_clusters_sort(km_clusters *clusters, const km_vec3 positions[], const km_mat3 *box, int threads)
{
    sorting s = {clusters, positions, box, threads};
    km_run_tasks(threads, threads, place_points, &s);
    sort_segment(clusters, KM_LOOSE, threads);
    km_run_tasks(threads, clusters->plan->n_segments - 1, sort_large_group, &s);
    km_run_tasks(threads, threads, bound_clusters, &s);
    km_sort_spatially(clusters->centres, clusters->plan->n_clusters, KM_PAGE, threads);
    km_run_tasks(threads, threads, fill_pages, &s);
    bound_nodes(clusters);
}
