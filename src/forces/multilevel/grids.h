/* The grids of multilevel summation (see stencils.h), with cubic B-splines. Only the blocks of nodes that some site
 * touches exist, so empty space costs nothing. No bit depends on the number of threads.
 *
 * A site in cell c along an axis touches the nodes c to c + 3. A tile is 4 cells each way. */
#ifndef KM_FORCES_MULTILEVEL_GRIDS_H
#define KM_FORCES_MULTILEVEL_GRIDS_H

#include "base/cpu/instruction_set.h"
#include "base/cpu/parallel.h"
#include "base/map.h"
#include "forces/multilevel/stencils.h"

enum {
    KM_BLOCK_SIZE = 4 * 4 * 8, /* nodes, indexed by x, y and z */
    KM_TILE_SIZE = 7 * 7 * 8,
    KM_NO_BLOCK = -1
};

/* Both ends are included. */
typedef struct km_node_range {
    int low[3], high[3];
} km_node_range;

typedef struct km_grid_site {
    float offset[3]; /* within its cell */
    uint8_t cell[3]; /* within its tile */
    int id;
} km_grid_site;

typedef struct km_grid_tile {
    int at[3];
    km_node_range cells;
    km_span sites;
    int blocks[2][2][2]; /* that hold each half of its nodes along each axis */
} km_grid_tile;

typedef struct km_grid_block {
    int level, at[3];
    km_node_range used;
    int in_fixed; /* the same block of the fixed sites' grids */
    double own_energy[KM_MOST_CHANNELS], fixed_energy[KM_MOST_CHANNELS];
} km_grid_block;

/* Joins a block to those of the next level that it overlaps. */
typedef struct km_grid_link {
    int block, parity[3], coarse[2][2][2];
    bool is_image; /* a further copy, where the next level holds two periods of this one */
} km_grid_link;

typedef struct km_grids {
    km_arena arena, map_arena;
    const struct km_grid_kernels *kernels;
    const km_stencils *stencils;
    const struct km_grids *fixed;
    int threads, n_levels, n_tiles, n_blocks, n_links;
    int n_touched; /* the blocks after these have a potential and no sources */
    int first_block[KM_MOST_LEVELS + 1], first_link[KM_MOST_LEVELS + 1];
    km_map map;
    km_grid_site *sites, *unsorted;
    int (*tile_keys)[4], *tile_of; /* of the unsorted sites */
    km_grid_tile *tiles;
    km_grid_block *blocks;
    km_grid_link *links;
    int *neighbours;             /* for each block, those within the stencil's reach */
    float *sources, *potentials; /* indexed by block, channel and node */
    float *tile_sources;         /* indexed by tile, channel from the first being spread, and node */
    float *windows;              /* for each part of the convolutions */
    bool is_fixed;

    /* After km_grids_solve, for each channel: the sum of its sources, and the sums of their products with their own
     * potential and with the potential of the fixed sites' partner channel. */
    double total[KM_MOST_CHANNELS], own_energy[KM_MOST_CHANNELS], fixed_energy[KM_MOST_CHANNELS];
} km_grids;

/* Site `id` is at positions[atom_of[id]]. The arrays of sources, weights and results below are indexed by id. */
typedef struct km_site_list {
    int count;
    const int *ids, *atom_of;
    const km_vec3 *positions; /* each coordinate below KM_FARTHEST */
} km_site_list;

#define KM_FARTHEST 1e8 /* nm */

/* For some consecutive channels, an array each. */
typedef struct km_channel_values {
    km_span channels;
    const float *of[KM_MOST_CHANNELS]; /* indexed by channel */
} km_channel_values;

/* The grids of sites that never move are solved once, and then add their potential to those that name them as `fixed`.
 * They cannot be read themselves. */
void km_grids_start(km_grids *grids, km_instruction_set set, int threads, bool is_fixed);
void km_grids_free(km_grids *grids);

/* Makes the blocks that the channels below n_channels need. `fixed` may be NULL. Returns false if memory runs out. */
bool km_grids_place(km_grids *grids, const km_stencils *stencils, const km_grids *fixed, km_site_list sites,
                    int n_channels);
void km_grids_solve(km_grids *grids, const km_channel_values *sources);
/* Sets each site's sum of weights times potentials. */
void km_grids_read(const km_grids *grids, const km_channel_values *weights, float out[]);
/* Subtracts the gradient of that sum from forces[axis][id]. */
void km_grids_add_forces(const km_grids *grids, const km_channel_values *weights, float *const forces[3]);

/* What the kernels work on. */

static inline size_t km_nodes_of(int block, int channel)
{
    return ((size_t)block * KM_MOST_CHANNELS + (size_t)channel) * KM_BLOCK_SIZE;
}

static inline int km_window_blocks(const km_stencils *s)
{
    return (2 * s->block_reach[0] + 1) * (2 * s->block_reach[1] + 1) * (2 * s->block_reach[2] + 1);
}

typedef struct km_grid_kernels {
    void (*spread)(const km_grids *grids, const km_channel_values *sources, int tile);
    /* Sets a channel's sources on every level, from the tiles. */
    void (*restrict_sources)(const km_grids *grids, km_span channels, int channel);
    /* Sets the potential that a block gets from its own level, and its energies. */
    void (*convolve)(const km_grids *grids, int block, int channel, float window[]);
    /* Adds each level's potential to the next finer one's. */
    void (*prolong_potential)(const km_grids *grids, int channel);
    void (*read)(const km_grids *grids, const km_channel_values *weights, int tile, float out[]);
    void (*add_forces)(const km_grids *grids, const km_channel_values *weights, int tile, float *const forces[3]);
} km_grid_kernels;

KM_DECLARE_KERNEL(km_grid_kernels, km_grid_kernels);

#endif
