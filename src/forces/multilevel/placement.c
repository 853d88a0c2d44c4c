/* Sorts sites into tiles, and makes the blocks that they touch on every level. */
#include "base/math/vec3.h"
#include "forces/multilevel/grids.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { TILES = -1 }; /* in place of a level, in the map's keys */

static const km_node_range no_nodes = {{INT_MAX, INT_MAX, INT_MAX}, {INT_MIN, INT_MIN, INT_MIN}};

static inline void widen(km_node_range *range, int axis, int low, int high)
{
    range->low[axis] = low < range->low[axis] ? low : range->low[axis];
    range->high[axis] = high > range->high[axis] ? high : range->high[axis];
}

static inline int floor_divide(int a, int b) { return a >= 0 ? a / b : -((b - 1 - a) / b); }

static inline void make_key(const km_stencils *s, int level, const int at[3], int key[4])
{
    key[3] = level;
    for (int axis = 0; axis < 3; axis++) {
        const int period = s->period[level][axis];
        key[axis] = s->is_periodic ? at[axis] - period * floor_divide(at[axis], period) : at[axis];
    }
}

static int find_block(const km_grids *grids, int level, const int at[3])
{
    int key[4];
    make_key(grids->stencils, level, at, key);
    const int *found = km_map_find(&grids->map, key, sizeof key);
    return found ? *found : KM_NO_BLOCK;
}

/* Returns KM_NO_BLOCK if memory runs out. */
static int make_block(km_grids *grids, int level, const int at[3])
{
    const int found = find_block(grids, level, at);
    if (found != KM_NO_BLOCK)
        return found;
    int key[4];
    make_key(grids->stencils, level, at, key);
    if (!KM_RESERVE(&grids->arena, grids->blocks, grids->n_blocks + 1) ||
        !km_map_put(&grids->map, &grids->map_arena, key, sizeof key, grids->n_blocks))
        return KM_NO_BLOCK;
    grids->blocks[grids->n_blocks] =
        (km_grid_block){.level = level,
                        .at = {key[0], key[1], key[2]},
                        .used = no_nodes,
                        .in_fixed = grids->fixed ? find_block(grids->fixed, level, at) : KM_NO_BLOCK};
    return grids->n_blocks++;
}

/* Makes the blocks that hold some nodes, which lie within 8 of `origin`, a multiple of 4. An entry of `blocks` is for 4
 * nodes along each axis. */
static void touch_nodes(km_grids *grids, int level, const int origin[3], km_node_range nodes, int blocks[2][2][2])
{
    for (int corner = 0; corner < 8; corner++) {
        int at[3], *block = &blocks[corner >> 2][corner >> 1 & 1][corner & 1];
        km_node_range part;
        bool is_touched = true;
        for (int axis = 0; axis < 3; axis++) {
            const int first = 4 * (corner >> (2 - axis) & 1), size = km_block_nodes[axis];
            at[axis] = floor_divide(origin[axis] + first, size);
            const int shift = origin[axis] - at[axis] * size;
            part.low[axis] = shift + (nodes.low[axis] > first ? nodes.low[axis] : first);
            part.high[axis] = shift + (nodes.high[axis] < first + 3 ? nodes.high[axis] : first + 3);
            is_touched &= part.low[axis] <= part.high[axis];
        }
        *block = is_touched ? make_block(grids, level, at) : KM_NO_BLOCK;
        for (int axis = 0; *block != KM_NO_BLOCK && axis < 3; axis++)
            widen(&grids->blocks[*block].used, axis, part.low[axis], part.high[axis]);
    }
}

/* Returns -1 if memory runs out. */
static int make_tile(km_grids *grids, const int key[4])
{
    const int *found = km_map_find(&grids->map, key, 4 * sizeof *key);
    if (found)
        return *found;
    if (!KM_RESERVE(&grids->arena, grids->tiles, grids->n_tiles + 1) ||
        !km_map_put(&grids->map, &grids->map_arena, key, 4 * sizeof *key, grids->n_tiles))
        return -1;
    grids->tiles[grids->n_tiles] = (km_grid_tile){.at = {key[0], key[1], key[2]}};
    return grids->n_tiles++;
}

typedef struct locating {
    const km_grids *grids;
    km_site_list list;
} locating;

static void locate_sites(void *context, int part)
{
    const km_grids *grids = ((const locating *)context)->grids;
    const km_site_list list = ((const locating *)context)->list;
    const km_stencils *s = grids->stencils;
    const km_span span = km_part_of(list.count, part, grids->threads);
    for (int k = span.begin; k < span.end; k++) {
        const km_vec3 p = km_mat3_apply(s->to_grid, list.positions[list.atom_of[list.ids[k]]]);
        double place[3] = {p.x, p.y, p.z};
        km_grid_site *site = &grids->unsorted[k];
        int *key = grids->tile_keys[k];
        site->id = list.ids[k];
        for (int axis = 0; axis < 3; axis++) {
            if (s->is_periodic) {
                const double period = s->period[0][axis] * km_block_nodes[axis];
                place[axis] -= period * floor(place[axis] / period);
            }
            const int cell = (int)place[axis] - (place[axis] < (int)place[axis]);
            site->offset[axis] = (float)(place[axis] - cell);
            site->cell[axis] = (uint8_t)(cell & 3);
            key[axis] = (cell - (cell & 3)) / 4;
        }
        key[3] = TILES;
    }
}

/* Neighbouring sites share tiles, so the last tile with each parity of its place is tried before the map. */
static bool find_tiles(km_grids *grids, km_site_list list)
{
    km_run_tasks(grids->threads, grids->threads, locate_sites, &(locating){grids, list});
    int recent[8] = {-1, -1, -1, -1, -1, -1, -1, -1};
    for (int k = 0; k < list.count; k++) {
        const int *key = grids->tile_keys[k];
        int *tile = &recent[(key[0] & 1) | (key[1] & 1) << 1 | (key[2] & 1) << 2];
        if (*tile < 0 || memcmp(grids->tiles[*tile].at, key, 3 * sizeof *key) != 0)
            *tile = make_tile(grids, key);
        if (*tile < 0)
            return false;
        grids->tile_of[k] = *tile;
        grids->tiles[*tile].sites.end++;
    }
    return true;
}

static void bound_tile(void *context, int t)
{
    const km_grids *grids = context;
    km_node_range cells = no_nodes;
    for (int k = grids->tiles[t].sites.begin; k < grids->tiles[t].sites.end; k++)
        for (int axis = 0; axis < 3; axis++)
            widen(&cells, axis, grids->sites[k].cell[axis], grids->sites[k].cell[axis]);
    grids->tiles[t].cells = cells;
}

static void sort_sites(km_grids *grids, int count)
{
    for (int t = 0, first = 0; t < grids->n_tiles; t++) {
        const int size = grids->tiles[t].sites.end;
        grids->tiles[t].sites = (km_span){first, first};
        first += size;
    }
    for (int k = 0; k < count; k++)
        grids->sites[grids->tiles[grids->tile_of[k]].sites.end++] = grids->unsorted[k];
    km_run_tasks(grids->threads, grids->n_tiles, bound_tile, grids);
    for (int t = 0; t < grids->n_tiles; t++) {
        km_grid_tile *tile = &grids->tiles[t];
        km_node_range nodes = tile->cells;
        int origin[3];
        for (int axis = 0; axis < 3; axis++)
            origin[axis] = 4 * tile->at[axis], nodes.high[axis] += 3;
        touch_nodes(grids, 0, origin, nodes, tile->blocks);
    }
}

/* Fine node j has a share in the coarse nodes from (j - 1)/2 up to (j + 3)/2. The bits of `image` say along which axes
 * the block is taken one period on. */
static void link_block(km_grids *grids, int b, int image)
{
    const km_grid_block block = grids->blocks[b];
    km_grid_link link = {.block = b, .is_image = image != 0};
    km_node_range nodes;
    int origin[3];
    for (int axis = 0; axis < 3; axis++) {
        const int period = grids->stencils->period[block.level][axis];
        if (image >> axis & 1 && period % 2 == 0)
            return;
        const int at = block.at[axis] + (image >> axis & 1) * period;
        link.parity[axis] = at & 1;
        const int first = axis == 2 ? 0 : 4 * link.parity[axis]; /* the block's first node, from twice the origin */
        origin[axis] = (at * km_block_nodes[axis] - first) / 2;
        nodes.low[axis] = (first + block.used.low[axis]) / 2;
        nodes.high[axis] = (first + block.used.high[axis] + 3) / 2;
    }
    touch_nodes(grids, block.level + 1, origin, nodes, link.coarse);
    if (KM_RESERVE(&grids->arena, grids->links, grids->n_links + 1))
        grids->links[grids->n_links++] = link;
}

static void window_block(const km_grids *grids, int b, int k, int at[3])
{
    for (int axis = 2; axis >= 0; axis--) {
        const int reach = grids->stencils->block_reach[axis];
        at[axis] = grids->blocks[b].at[axis] + k % (2 * reach + 1) - reach;
        k /= 2 * reach + 1;
    }
}

static void find_neighbours(void *context, int b)
{
    const km_grids *grids = context;
    const km_stencils *s = grids->stencils;
    const km_grid_block *block = &grids->blocks[b];
    const int n = km_window_blocks(s), first = grids->first_block[block->level];
    const int end = grids->first_block[block->level + 1];
    int *neighbours = grids->neighbours + (size_t)b * (size_t)n;
    if (s->is_periodic || end - first > 4 * n) {
        for (int k = 0, at[3]; k < n; k++) {
            window_block(grids, b, k, at);
            const int found = find_block(grids, block->level, at);
            neighbours[k] = found < grids->n_touched ? found : KM_NO_BLOCK;
        }
        return;
    }
    /* Among few blocks it is quicker to look at each. */
    for (int k = 0; k < n; k++)
        neighbours[k] = KM_NO_BLOCK;
    for (int other = first; other < end; other++) {
        int k = 0, axis = 0;
        for (; axis < 3; axis++) {
            const int reach = s->block_reach[axis], apart = grids->blocks[other].at[axis] - block->at[axis];
            if (apart < -reach || apart > reach)
                break;
            k = k * (2 * reach + 1) + apart + reach;
        }
        if (axis == 3)
            neighbours[k] = other;
    }
}

static bool has_failed(const km_grids *grids) { return grids->arena.failed || grids->map_arena.failed; }

static void make_blocks(km_grids *grids)
{
    const int n_images = grids->stencils->is_periodic ? 8 : 1;
    for (int level = 0; level < grids->n_levels; level++) {
        const int end = grids->first_block[level + 1] = grids->n_blocks;
        for (int b = grids->first_block[level]; level + 1 < grids->n_levels && b < end; b++)
            for (int image = 0; image < n_images; image++)
                link_block(grids, b, image);
        grids->first_link[level + 1] = grids->n_links;
    }
    grids->n_touched = grids->n_blocks;
    for (int b = 0; grids->is_fixed && b < grids->n_touched; b++)
        for (int k = 0, at[3]; k < km_window_blocks(grids->stencils); k++) {
            window_block(grids, b, k, at);
            make_block(grids, grids->blocks[b].level, at);
        }
}

bool km_grids_place(km_grids *grids, const km_stencils *stencils, const km_grids *fixed, km_site_list sites,
                    int n_channels)
{
    km_arena *arena = &grids->arena;
    km_arena_free(&grids->map_arena);
    arena->failed = false;
    grids->map = (km_map){0};
    grids->stencils = stencils, grids->fixed = fixed;
    grids->n_levels = grids->n_tiles = grids->n_blocks = grids->n_links = 0;
    for (int c = 0; c < n_channels; c++)
        grids->n_levels = stencils->n_levels[c] > grids->n_levels ? stencils->n_levels[c] : grids->n_levels;
    if (!KM_RESERVE(arena, grids->sites, sites.count + 1) || !KM_RESERVE(arena, grids->unsorted, sites.count + 1) ||
        !KM_RESERVE(arena, grids->tile_keys, sites.count + 1) || !KM_RESERVE(arena, grids->tile_of, sites.count + 1) ||
        !find_tiles(grids, sites))
        return false;
    sort_sites(grids, sites.count);
    make_blocks(grids);
    const size_t window = (size_t)km_window_blocks(stencils);
    if (has_failed(grids) || !KM_RESERVE(arena, grids->neighbours, window * (size_t)grids->n_blocks + 1) ||
        !KM_RESERVE(arena, grids->sources, km_nodes_of(grids->n_touched, 1)) ||
        !KM_RESERVE(arena, grids->potentials, km_nodes_of(grids->n_blocks, 1)) ||
        !KM_RESERVE(arena, grids->tile_sources, (size_t)grids->n_tiles * KM_MOST_CHANNELS * KM_TILE_SIZE + 1) ||
        !KM_RESERVE(arena, grids->windows, window * KM_BLOCK_SIZE * (size_t)grids->threads))
        return false;
    km_run_tasks(grids->threads, grids->n_blocks, find_neighbours, grids);
    return true;
}
