/* From the atoms to the clusters' vectors, and back. */
#include "forces/cutoff/cluster_walk.h"

/* Clusters take their atoms from all over an array, which the processor cannot foresee. */
KM_INLINE void fetch_ahead(const km_clusters *tree, int cluster, const km_vec3 of_atom[])
{
    enum { AHEAD = 3 };
    if (cluster + 2 * AHEAD >= tree->plan->n_clusters)
        return;
    const km_cluster *soon = &tree->clusters[cluster + AHEAD], *later = soon + AHEAD;
    for (int lane = 0; lane < later->count; lane += 3)
        __builtin_prefetch(&tree->points[later->first + lane]);
    for (int lane = 0; lane < soon->count; lane++)
        __builtin_prefetch(&of_atom[tree->points[soon->first + lane].id].y);
}

static void place(const km_cutoff_work *work, const km_configuration *now, km_span clusters)
{
    const km_clusters *tree = &work->list.clusters;
    for (int c = clusters.begin; c < clusters.end; c++) {
        if (!work->list.uses_page[c / KM_PAGE])
            continue;
        fetch_ahead(tree, c, now->positions);
        if (now->box)
            fetch_ahead(tree, c, tree->wraps);
        const km_cluster *cluster = &tree->clusters[c];
        km_floats *vectors = km_vectors_of(work, c);
        km_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
        for (int lane = 0; lane < KM_LANES; lane++) {
            const int atom = tree->points[cluster->first + (lane < cluster->count ? lane : 0)].id;
            const km_vec3 p = now->box ? km_sub(now->positions[atom], km_box_shift(now->box, tree->wraps[atom]))
                                       : now->positions[atom];
            const double exact[3] = {p.x, p.y, p.z};
            const float x = (float)p.x, y = (float)p.y, z = (float)p.z;
            const km_bounds point = {{x, y, z}, {x, y, z}};
            for (int axis = 0; axis < 3; axis++) {
                vectors[KM_HIGH + axis][lane] = point.low[axis];
                vectors[KM_LOW + axis][lane] = (float)(exact[axis] - point.low[axis]);
            }
            bounds = km_bounds_union(bounds, point);
        }
        work->bounds[c] = km_round_outwards(bounds);
    }
}

static void gather(const km_cutoff_work *work, km_span clusters, km_vec3 forces[])
{
    const km_clusters *tree = &work->list.clusters;
    for (int c = clusters.begin; c < clusters.end; c++) {
        if (!work->list.uses_page[c / KM_PAGE])
            continue;
        fetch_ahead(tree, c, forces);
        const km_floats3 sum = km_total_of_parts(work, c);
        for (int lane = 0; lane < tree->clusters[c].count; lane++) {
            km_vec3 *force = &forces[tree->points[tree->clusters[c].first + lane].id];
            *force = km_add(*force, (km_vec3){sum.x[lane], sum.y[lane], sum.z[lane]});
        }
    }
}

static void add_virial(const km_cutoff_work *work, km_mat3 *virial)
{
    const km_clusters *tree = &work->list.clusters;
    for (int c = 0; c < tree->plan->n_clusters; c++) {
        const km_floats3 f = km_total_of_parts(work, c);
        const km_floats *v = km_vectors_of(work, c);
        for (int lane = 0; work->list.uses_page[c / KM_PAGE] && lane < tree->clusters[c].count; lane++)
            km_add_outer(virial, 1, km_exact_position(v, lane), (km_vec3){f.x[lane], f.y[lane], f.z[lane]});
    }
    for (int k = 0; k < work->list.n_parts; k++)
        km_add_matrix(virial, 1, work->sums[k].virial_of_shifts);
}

const km_cutoff_kernels KM_KERNEL(km_cutoff_kernels) = {place, gather, add_virial};
