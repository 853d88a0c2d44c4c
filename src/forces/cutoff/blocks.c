#include "forces/cutoff/blocks.h"

#include <string.h>

enum { MOST_COLUMNS = 2048 }; /* about as much as a second-level cache */
#define LONGEST_SIDE 8.0F     /* nm; a float resolves 2.4e-7 nm at half of that */

typedef struct builder {
    km_blocks *out;
    const km_clusters *tree;
    const km_list_part *part;
    km_bounds bounds; /* of the last block's rows */
} builder;

static bool fits(km_bounds b)
{
    return b.high[0] - b.low[0] <= LONGEST_SIDE && b.high[1] - b.low[1] <= LONGEST_SIDE &&
           b.high[2] - b.low[2] <= LONGEST_SIDE;
}

static const float *place_of(const builder *b, int cluster, int lane)
{
    return b->tree->points[b->tree->clusters[cluster].first + lane].at;
}

static km_bounds bounds_of_row(const builder *b, int cluster, int lane)
{
    const float *at = place_of(b, cluster, lane);
    return (km_bounds){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}};
}

static bool start_block(builder *b, int cluster, int lane)
{
    km_blocks *out = b->out;
    if (!KM_RESERVE(&out->arena, out->blocks, out->n_blocks + 1))
        return false;
    out->blocks[out->n_blocks++] = (km_block){
        .rows = {out->n_rows, out->n_rows}, .sources = {out->n_sources, out->n_sources}, .cluster = cluster, lane};
    b->bounds = bounds_of_row(b, cluster, lane);
    return true;
}

/* In the last block, which gains it if it is new there. */
static inline int column_of(const builder *b, int first_source, int cluster, int image)
{
    km_blocks *out = b->out;
    int *last = &out->last_source[b->part->page_number[(unsigned)cluster / KM_PAGE] * KM_PAGE + cluster % KM_PAGE];
    int source = *last;
    while (source >= first_source && out->sources[source].image != image)
        source = out->sources[source].previous;
    if (source < first_source) {
        source = out->n_sources++;
        out->sources[source] = (km_column_source){cluster, image, *last};
        *last = source;
    }
    return source - first_source + 1;
}

static bool add_batch(const builder *b, int cluster, unsigned lanes, const km_neighbour neighbours[], int count)
{
    km_blocks *out = b->out;
    const km_block *block = &out->blocks[out->n_blocks - 1];
    const int width = b->tree->plan->lanes, padded = count + width;
    if (out->n_candidates > INT32_MAX - padded)
        out->arena.failed = true;
    if (out->arena.failed || !KM_RESERVE(&out->arena, out->rows, out->n_rows + 1) ||
        !KM_RESERVE(&out->arena, out->sources, (size_t)out->n_sources + (size_t)count + 1) ||
        !KM_RESERVE(&out->arena, out->candidates, out->n_candidates + padded) ||
        !KM_RESERVE(&out->arena, out->masked, out->n_masked + count))
        return false;

    km_rows *rows = &out->rows[out->n_rows++];
    *rows = (km_rows){cluster, column_of(b, block->sources.begin, cluster, 0), lanes, .first_masked = out->n_masked,
                      .first_candidate = out->n_candidates};
    uint32_t *candidates = out->candidates + rows->first_candidate;
    int n_candidates = 0;
    for (int k = 0; k < count; k++) {
        const int column = column_of(b, block->sources.begin, neighbours[k].cluster, neighbours[k].image);
        if (neighbours[k].mask == KM_NO_MASK)
            candidates[n_candidates++] = (uint32_t)column * KM_BOUNDS_FLOATS;
        else
            out->masked[out->n_masked++] =
                (km_masked_column){column, neighbours[k].mask, neighbours[k].cluster == cluster};
    }
    rows->n_masked = count - n_candidates;
    while (n_candidates & (width - 1))
        candidates[n_candidates++] = 0;
    out->n_candidates += rows->n_candidates = n_candidates;
    return true;
}

static bool add_rows(const builder *b, int cluster, unsigned lanes)
{
    const int *first = b->part->first + (cluster - b->part->clusters.begin);
    const int most = KM_MOST_MEETINGS / b->tree->plan->lanes;
    for (int k = first[0]; k < first[1]; k += most)
        if (!add_batch(b, cluster, lanes, b->part->neighbours + k, first[1] - k < most ? first[1] - k : most))
            return false;

    km_blocks *out = b->out;
    km_block *block = &out->blocks[out->n_blocks - 1];
    const float *from = place_of(b, block->cluster, block->lane), *low = b->bounds.low, *high = b->bounds.high;
    block->to_origin = (km_vec3){((double)low[0] + high[0]) / 2 - from[0], ((double)low[1] + high[1]) / 2 - from[1],
                                 ((double)low[2] + high[2]) / 2 - from[2]};
    block->rows.end = out->n_rows;
    block->sources.end = out->n_sources;
    return true;
}

static bool add_cluster(builder *b, int cluster)
{
    const km_blocks *out = b->out;
    const km_cluster *own = &b->tree->clusters[cluster];
    unsigned waiting = (1U << own->count) - 1;
    if (out->n_blocks > 0 && out->n_sources - out->blocks[out->n_blocks - 1].sources.begin < MOST_COLUMNS &&
        fits(km_bounds_union(b->bounds, own->bounds))) {
        b->bounds = km_bounds_union(b->bounds, own->bounds);
        return add_rows(b, cluster, waiting);
    }
    while (waiting) {
        if (!start_block(b, cluster, __builtin_ctz(waiting)))
            return false;
        unsigned lanes = 0;
        for (int lane = 0; lane < own->count; lane++) {
            const km_bounds wider = km_bounds_union(b->bounds, bounds_of_row(b, cluster, lane));
            if (waiting >> lane & 1 && fits(wider))
                b->bounds = wider, lanes |= 1U << lane;
        }
        if (!add_rows(b, cluster, lanes))
            return false;
        waiting &= ~lanes;
    }
    return true;
}

void km_blocks_build(km_blocks *blocks, const km_pair_list *list, const km_list_part *part)
{
    const size_t n_clusters = (size_t)part->n_pages * KM_PAGE, lanes = (size_t)list->clusters.plan->lanes;
    blocks->n_blocks = blocks->n_rows = blocks->n_sources = blocks->n_candidates = blocks->n_masked = 0;
    if (!KM_RESERVE(&blocks->arena, blocks->last_source, n_clusters + 1))
        return;
    memset(blocks->last_source, 0xff, n_clusters * sizeof *blocks->last_source);
    builder b = {.out = blocks, .tree = &list->clusters, .part = part};
    for (int k = 0; k < part->clusters.end - part->clusters.begin; k++)
        if (part->first[k] < part->first[k + 1] && !add_cluster(&b, part->clusters.begin + k))
            return;

    size_t most = 0;
    for (const km_block *block = blocks->blocks; block < blocks->blocks + blocks->n_blocks; block++)
        if ((size_t)(block->sources.end - block->sources.begin) > most)
            most = (size_t)(block->sources.end - block->sources.begin);
    km_arena *arena = &blocks->arena;
    const size_t n_columns = most + 1, n_near = (size_t)blocks->n_candidates + 1;
    arena->failed |= n_columns * KM_COLUMN_VECTORS * lanes * sizeof(float) > INT32_MAX;
    if (!arena->failed && KM_RESERVE(arena, blocks->columns, n_columns * KM_COLUMN_VECTORS * lanes) &&
        KM_RESERVE(arena, blocks->bounds, n_columns * KM_BOUNDS_FLOATS) &&
        KM_RESERVE(arena, blocks->moves, n_columns) && KM_RESERVE(arena, blocks->near, n_near))
        KM_RESERVE(arena, blocks->gaps, n_near * lanes);
}
