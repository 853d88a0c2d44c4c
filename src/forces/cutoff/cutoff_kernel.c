/* From the atoms to the clusters' vectors, and back. */
#include "base/cpu/simd_doubles.h"
#include "forces/cutoff/cluster_walk.h"

KM_INLINE const int *atoms_of(const km_cutoff_work *work, int cluster)
{
    return work->atoms + (size_t)cluster * KM_LANES;
}

/* Clusters take their atoms from all over an array, which the processor cannot foresee. */
KM_INLINE void fetch_ahead(const km_cutoff_work *work, int cluster, int end, const km_vec3 of_atom[])
{
    enum { AHEAD = 4 };
    const int *soon = atoms_of(work, cluster + AHEAD < end ? cluster + AHEAD : cluster);
#pragma GCC unroll 16
    for (int lane = 0; lane < KM_LANES; lane++) {
        __builtin_prefetch(&of_atom[soon[lane]].x);
        __builtin_prefetch(&of_atom[soon[lane]].z);
    }
}

static float place(const km_cutoff_work *work, const km_configuration *now, km_span clusters)
{
    const km_mat3 box = now->box ? *now->box : (km_mat3){0};
    float longest = 0;
    for (int c = clusters.begin; c < clusters.end; c++) {
        if (!work->list.uses_page[c / KM_PAGE])
            continue;
        fetch_ahead(work, c, clusters.end, now->positions);
        km_doubles3 p[2];
        for (int half = 0; half < 2; half++) {
            p[half] = km_gather_vec3(now->positions, atoms_of(work, c) + (ptrdiff_t)half * KM_WIDTH);
            if (!work->is_wrapped[c])
                continue;
            const km_doubles *wraps = (const km_doubles *)work->wraps + 6 * (size_t)c + half;
            p[half].x -= wraps[0] * box.row[0].x + wraps[2] * box.row[1].x + wraps[4] * box.row[2].x;
            p[half].y -= wraps[2] * box.row[1].y + wraps[4] * box.row[2].y;
            p[half].z -= wraps[4] * box.row[2].z;
        }
        km_floats *vectors = km_vectors_of(work, c);
        km_split_doubles(p[0].x, p[1].x, &vectors[KM_HIGH], &vectors[KM_LOW]);
        km_split_doubles(p[0].y, p[1].y, &vectors[KM_HIGH + 1], &vectors[KM_LOW + 1]);
        km_split_doubles(p[0].z, p[1].z, &vectors[KM_HIGH + 2], &vectors[KM_LOW + 2]);

        const km_floats3 at = km_triple(vectors + KM_HIGH);
        const km_floats rounding = 2 * FLT_EPSILON * (km_abs(at.x) + km_abs(at.y) + km_abs(at.z));
        km_floats *marks = km_marks_of(work, c);
        marks[KM_MOVE] = km_root(km_square3(km_from_to(km_triple(marks + KM_MARK), at)) + FLT_MIN) + rounding;
        work->moves[c] = km_greatest(marks[KM_MOVE]);
        longest = work->moves[c] > longest ? work->moves[c] : longest;
    }
    return longest;
}

static void mark(const km_cutoff_work *work, km_span clusters)
{
    for (int c = clusters.begin; c < clusters.end; c++) {
        if (!work->list.uses_page[c / KM_PAGE])
            continue;
        memcpy(km_marks_of(work, c) + KM_MARK, km_vectors_of(work, c) + KM_HIGH, sizeof(km_floats3));
        km_marks_of(work, c)[KM_MOVE] = km_all(0);
        work->moves[c] = 0;
    }
}

/* What all the parts have added to a page's clusters, in a fixed order. Returns how many those are. */
KM_INLINE int total_of_parts(const km_cutoff_work *work, int page, km_floats3 sums[KM_PAGE])
{
    const km_pair_list *list = &work->list;
    const int first = page * KM_PAGE, left = list->clusters.plan->n_clusters - first;
    if (!list->uses_page[page])
        return 0;
    for (int k = 0; k < KM_PAGE; k++)
        sums[k] = km_zero3();
    for (int part = 0; part < list->n_parts && list->parts[part].clusters.begin < first + KM_PAGE; part++)
        for (int k = 0; list->parts[part].page_number[page] != KM_NO_PAGE && k < KM_PAGE; k++)
            km_add3(&sums[k], km_sums_of(work, part, first)[k]);
    return left < KM_PAGE ? left : KM_PAGE;
}

static void gather(const km_cutoff_work *work, km_span pages, km_vec3 forces[])
{
    const km_clusters *tree = &work->list.clusters;
    for (int page = pages.begin; page < pages.end; page++) {
        km_floats3 sums[KM_PAGE];
        for (int k = 0, count = total_of_parts(work, page, sums); k < count; k++) {
            const int c = page * KM_PAGE + k, *atoms = atoms_of(work, c);
            fetch_ahead(work, c, tree->plan->n_clusters, forces);
            for (int lane = 0; lane < tree->clusters[c].count; lane++)
                forces[atoms[lane]] =
                    km_add(forces[atoms[lane]], (km_vec3){sums[k].x[lane], sums[k].y[lane], sums[k].z[lane]});
        }
    }
}

static void add_virial(const km_cutoff_work *work, km_mat3 *virial)
{
    const km_clusters *tree = &work->list.clusters;
    for (int page = 0; page < tree->plan->n_pages; page++) {
        km_floats3 f[KM_PAGE];
        for (int k = 0, count = total_of_parts(work, page, f); k < count; k++)
            for (int lane = 0, c = page * KM_PAGE + k; lane < tree->clusters[c].count; lane++)
                km_add_outer(virial, 1, km_exact_position(km_vectors_of(work, c), lane),
                             (km_vec3){f[k].x[lane], f[k].y[lane], f[k].z[lane]});
    }
    for (int k = 0; k < work->list.n_parts; k++)
        km_add_matrix(virial, 1, work->sums[k].virial_of_shifts);
}

const km_cutoff_kernels KM_KERNEL(km_cutoff_kernels) = {place, mark, gather, add_virial};
