/* What all the potentials share: placing the beads, pruning the rows, and gathering the forces. */
#include "forces/beads/layer_geometry.h"

/* Adding 1.5 * 2^52 rounds to an integer and leaves it in the low bits, of which 32 are kept. */
KM_INLINE void store_fraction(float *to, double fraction)
{
    const double rounded = fraction + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    const uint32_t low = (uint32_t)bits;
    memcpy(to, &low, sizeof low);
}

static void place(void *context, int thread)
{
    const km_layer *layer = context;
    const km_span clusters = km_part_of(layer->model->plan.n_clusters, thread, layer->threads);
    const km_vec3 a = layer->to_fractions.row[0], b = layer->to_fractions.row[1], origin = layer->origin;
    const double c = layer->to_fractions.row[2].z;
    const km_vec3 *positions = layer->positions;
    for (size_t cluster = (size_t)clusters.begin; cluster < (size_t)clusters.end; cluster++) {
        const int *bead = layer->bead + cluster * KM_LANES;
        float fractions[3][KM_LANES];
        for (size_t lane = 0; lane < KM_LANES; lane++) {
            const km_vec3 p = km_sub(positions[bead[lane]], origin);
            store_fraction(&fractions[0][lane], km_dot(a, p));
            store_fraction(&fractions[1][lane], b.y * p.y + b.z * p.z);
            store_fraction(&fractions[2][lane], c * p.z);
        }
        memcpy(layer->vectors + cluster * CLUSTER_FLOATS, fractions, sizeof fractions);
    }
}

typedef struct candidate {
    const float *vectors, *half_reach;
    uint32_t copy;
    uint16_t counted[KM_LANES]; /* for each of the rows */
} candidate;

/* The neighbours of a cluster, each once whatever its images. Returns how many, or -1 if memory runs out. */
static int list_candidates(const km_layer *layer, int k, int cluster, km_arena *arena, candidate **candidates)
{
    const km_list_part *list = &layer->list.parts[k];
    const int *first = list->first + (cluster - list->clusters.begin);
    if (!KM_RESERVE(arena, *candidates, first[1] - first[0] + 1))
        return -1;
    int count = 0;
    for (const km_neighbour *n = list->neighbours + first[0]; n < list->neighbours + first[1]; n++) {
        if (count > 0 && n[-1].cluster == n->cluster)
            continue;
        candidate *added = &(*candidates)[count++];
        const uint16_t filled = (uint16_t)((1U << layer->list.clusters.clusters[n->cluster].count) - 1);
        added->vectors = layer->vectors + (size_t)n->cluster * CLUSTER_FLOATS;
        added->half_reach = layer->half_reach + (size_t)n->cluster * KM_LANES;
        added->copy = (uint32_t)copy_of(list, n->cluster);
        for (int row = 0; row < KM_LANES; row++)
            added->counted[row] = filled;
        for (int row = 0; n->mask != KM_NO_MASK && row < KM_LANES; row++)
            added->counted[row] &= list->masks[n->mask].counted[row];
    }
    return count;
}

KM_INLINE void prune_part(const km_layer *layer, int k, bool skew, bool reach_varies, km_arena *scratch)
{
    km_layer_part *part = &layer->parts[k];
    const km_span clusters = layer->list.parts[k].clusters;
    const metric m = metric_of(layer);
    /* In a skew box, the image that fractions wrap to is sure to be the nearest only within the cutoff. */
    const float margin = skew && !layer->wraps_within_reach ? INFINITY : 0;
    const float *vectors = layer->vectors;
    candidate *candidates = NULL;
    int *row_end = part->row_end, size = 0;
    for (int c = clusters.begin; c < clusters.end; c++) {
        const int count = list_candidates(layer, k, c, scratch, &candidates);
        if (count < 0 || size > INT32_MAX / 2 ||
            !KM_RESERVE(&part->arena, part->entries, size + count * KM_LANES + AHEAD)) {
            part->arena.failed = true;
            return;
        }
        km_row_entry *entries = part->entries;
        for (int row = 0; row < KM_LANES; row++) {
            const row_bead own = bead_of(vectors + (size_t)c * CLUSTER_FLOATS, row);
            const km_floats own_reach = km_all(layer->half_reach[c * KM_LANES + row] + margin);
            const candidate *end = row < layer->list.clusters.clusters[c].count ? candidates + count : candidates;
            for (const candidate *other = candidates; other < end; other++) {
                const km_floats3 d = separation(&m, skew, &own, other->vectors);
                const km_floats reach = own_reach + (reach_varies ? km_load(other->half_reach) : own_reach);
                const int32_t lanes = km_bits_of_mask(km_square3(d) <= reach * reach) & other->counted[row];
                entries[size] = (km_row_entry){other->copy, (uint16_t)lanes, (uint16_t)row};
                size += lanes != 0;
            }
            *row_end++ = size;
        }
        memset(entries + size, 0, AHEAD * sizeof *entries); /* these are measured, and never used */
    }
}

static void prune(void *context, int k)
{
    const km_layer *layer = context;
    km_arena scratch = {0};
    if (is_skew(layer))
        prune_part(layer, k, true, true, &scratch);
    else if (layer->model->range_in_sigmas > 0)
        prune_part(layer, k, false, true, &scratch);
    else
        prune_part(layer, k, false, false, &scratch);
    km_arena_free(&scratch);
}

static void gather_cluster(const km_layer *layer, int c, const int parts[], int n_parts, double factor)
{
    km_floats3 total = km_zero3();
    for (const int *k = parts; k < parts + n_parts; k++) {
        const float *copy = layer->parts[*k].copies + copy_of(&layer->list.parts[*k], c);
        total.x += vector_of(copy, KM_BEAD_FORCE);
        total.y += vector_of(copy, KM_BEAD_FORCE + 1);
        total.z += vector_of(copy, KM_BEAD_FORCE + 2);
    }
    km_vec3 *forces = layer->forces;
    const int *beads = layer->bead + (size_t)c * KM_LANES, count = layer->list.clusters.clusters[c].count;
    for (int lane = 0; lane < count; lane++)
        forces[beads[lane]] =
            km_add_scaled(forces[beads[lane]], factor, (km_vec3){total.x[lane], total.y[lane], total.z[lane]});
}

static void gather(void *context, int thread)
{
    const km_layer *layer = context;
    const km_cluster_plan *plan = &layer->model->plan;
    const km_span pages = km_part_of(plan->n_pages, thread, layer->threads);
    const double factor = layer->weight * layer->model->strength * layer->model->potential->force_factor;
    int *parts = layer->parts_of_page + (size_t)thread * (size_t)(layer->list.n_parts + KM_MAX_LANES);
    for (int page = pages.begin; page < pages.end; page++) {
        int n_parts = 0;
        for (int k = 0; k < layer->list.n_parts; k++)
            if (layer->list.parts[k].page_number[page] != KM_NO_PAGE)
                parts[n_parts++] = k;
        for (int c = page * KM_PAGE; n_parts > 0 && c < (page + 1) * KM_PAGE && c < plan->n_clusters; c++)
            gather_cluster(layer, c, parts, n_parts, factor);
    }
}

const km_layer_kernel KM_KERNEL(km_layer_kernels) = {place, prune, gather};
