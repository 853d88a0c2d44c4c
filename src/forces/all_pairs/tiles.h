/* The data of the sum over all pairs.
 *
 * Atoms keep their order. A block is KM_BLOCK consecutive atoms, and a cluster as many as a vector has lanes. The
 * kernels take a block's atoms one at a time as rows, against a cluster's atoms all at once as columns: that is a tile.
 * Only pairs whose column comes after their row count.
 *
 * For threads, the blocks are cut into slabs, and a patch is all tiles between two slabs. A patch has its own place for
 * what it adds to each of its atoms, so patches can run in any order, and those places are then summed in a fixed one.
 * The number of slabs, and with it this memory, grows as the root of the number of threads. */
#ifndef KM_FORCES_ALL_PAIRS_TILES_H
#define KM_FORCES_ALL_PAIRS_TILES_H

#include "base/cpu/parallel.h"
#include "forces/born/born_model.h"
#include "forces/pairs/method.h"

enum { KM_BLOCK = 32 };

/* A tile that holds bonded pairs. */
typedef struct km_bonded_tile {
    int column;                /* the cluster's first atom */
    uint16_t bonded[KM_BLOCK]; /* for each row, a bit for each lane */
} km_bonded_tile;

/* The lowest and the highest group of some atoms. */
typedef struct km_group_range {
    int lowest, highest;
} km_group_range;

/* Arrays over atoms are padded to whole blocks, with atoms that do nothing. */
typedef struct km_tile_model {
    km_instruction_set instruction_set;
    int n_atoms, n_blocks, lanes;
    float *charge, *half_sigma, *root_epsilon;
    /* NULL without a pair table. For an atom of a type in it, all the atoms' half_sigma as it sees them as a row, and
     * then their root_epsilon; NULL for any other. */
    const float **seen_by;
    int32_t *group;
    km_group_range *block_groups, *cluster_groups;
    /* Block b's are bonded_tiles[first_bonded_tile[b]] up to first_bonded_tile[b + 1], by rising column. */
    int *first_bonded_tile;
    km_bonded_tile *bonded_tiles;
    const km_born_model *born; /* NULL in vacuum */
} km_tile_model;

km_status km_tile_model_create(const km_pair_input *input, km_arena *arena, const void **out, km_error *err);

/* What the patches add to each atom. `scalar` is first the descreening integral, and then 2 B dE/dB. */
typedef struct km_tile_sums {
    float *force[3], *scalar;
} km_tile_sums;

/* The slopes of the descreening between near atoms are costly, so the pass that finds the Born radii saves them for
 * the chain rule. Each row that is near its tile's cluster has two vectors. */
typedef struct km_near_tile {
    int64_t number; /* counts the tiles of the patch in the order in which they are visited */
    uint32_t rows;  /* a bit for each */
} km_near_tile;

typedef struct km_near_cache {
    km_arena arena;
    km_near_tile *tiles;
    float *slopes;
    size_t n_tiles, n_rows, capacity; /* of rows, and so of tiles */
    bool too_crowded;
} km_near_cache;

typedef struct km_patch {
    _Alignas(64) km_span rows; /* aligned, so that threads do not share a cache line */
    km_span columns;           /* both are atoms, in whole blocks */
    km_tile_sums row_sums, column_sums;
    km_near_cache near;
    /* In solvent, the first tiles leave their forces over r here, a vector for each row, for the chain rule to apply
     * along with its own. */
    float *held_forces;
    int64_t n_held_tiles;
    km_pair_energies energies;
} km_patch;

/* Makes room for one more tile. Returns false if there is none to be had. */
bool km_near_cache_grow(km_patch *patch, int lanes);

/* Holds every place that is within the fast forces' reach of a cluster's atoms. */
typedef struct km_near_sphere {
    float centre[3], squared_radius;
} km_near_sphere;

typedef struct km_tile_work {
    const km_tile_model *model;
    bool wants_energies;
    /* A position is high + low, so that its difference from any origin nearby is exact to a float's precision. */
    float *high[3], *low[3];
    float *born_radius, *inverse_born_radius;
    float *born_slope; /* dB/dI, where I is the descreening integral */
    float *dE_dI;
    km_near_sphere *spheres;
    float *held_dE_dI; /* dE/dI as it was lately, for the fast part */
    int n_slabs;
    km_tile_sums *sums; /* sums[s] is what atoms get from their pairs with slab s */
} km_tile_work;

typedef struct km_pair_kernels {
    /* Sets the forces of Lennard-Jones, Coulomb and generalized Born at fixed radii, and 2 B dE/dB. */
    void (*add_pairs)(const km_tile_work *work, km_patch *patch);
    /* Sets the energies of the pairs within groups. */
    void (*sum_groups)(const km_tile_work *work, km_patch *patch);
} km_pair_kernels;

/* In the order of their use. add_pairs comes after find_radii. */
typedef struct km_born_kernels {
    void (*descreen)(const km_tile_work *work, km_patch *patch);
    void (*find_radii)(const km_tile_work *work, km_span atoms);
    double (*find_dE_dI)(const km_tile_work *work, km_span atoms); /* returns the atoms' own energy */
    void (*add_chain_forces)(const km_tile_work *work, km_patch *patch);
} km_born_kernels;

typedef struct km_near_kernels {
    void (*bound_clusters)(const km_tile_work *work, km_span atoms);
    /* Sets the fast part of the forces. */
    void (*add_near_pairs)(const km_tile_work *work, km_patch *patch);
} km_near_kernels;

KM_DECLARE_KERNEL(km_near_kernels, km_near_kernels);
KM_DECLARE_KERNEL(km_pair_kernels, km_pair_kernels);
KM_DECLARE_KERNEL(km_born_kernels, km_born_kernels);

#endif
