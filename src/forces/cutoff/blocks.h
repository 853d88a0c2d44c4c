/* A part of the pair list, laid out for the kernels. Consecutive clusters form a block, which works on copies of the
 * images that it meets: its columns. They lie about an origin within the block, so floats resolve them well wherever
 * the block is, they stay in the cache, and no inner loop knows of the box. */
#ifndef KM_FORCES_CUTOFF_BLOCKS_H
#define KM_FORCES_CUTOFF_BLOCKS_H

#include "forces/lists/pair_list.h"

/* A column has this many vectors, and its bounds this many floats. A block's column 0 is near nothing. */
enum { KM_COLUMN_VECTORS = 10, KM_BOUNDS_FLOATS = 8 };
enum { KM_MOST_MEETINGS = 2048 }; /* of a row with a column, in one km_rows */

typedef struct km_column_source {
    int cluster, image;
    int previous; /* the part's last column before it of the same cluster, or -1 */
} km_column_source;

typedef struct km_masked_column {
    int column, mask;
    bool is_own; /* an image of the rows' cluster */
} km_masked_column;

/* A cluster's atoms, or those that lie in one block if it is spread out, and columns that they may meet. */
typedef struct km_rows {
    int cluster, column;
    unsigned lanes;
    int first_masked, n_masked;
    int first_candidate, n_candidates; /* those without a mask, padded to a whole number of vectors */
    int first_near, n_near;            /* the candidates that the last pruning kept */
} km_rows;

typedef struct km_block {
    km_span rows, sources; /* the sources are those of its columns from 1 on */
    int cluster, lane;     /* of the atom that the origin follows */
    km_vec3 to_origin;
} km_block;

typedef struct km_blocks {
    km_arena arena;
    int n_blocks, n_rows, n_sources, n_candidates, n_masked;
    km_block *blocks;
    km_rows *rows;
    km_column_source *sources;
    uint32_t *candidates; /* columns, times KM_BOUNDS_FLOATS */
    km_masked_column *masked;
    int *last_source; /* of each cluster, by the part's page numbers */

    /* What a pruning leaves: the candidates that it kept, as columns, and how far beyond the cutoff
     * each lay from each row. */
    int32_t *near;
    uint8_t *gaps;

    /* Room for one block's columns, their bounds, and how far they have moved since that pruning. */
    float *columns, *bounds, *moves;
} km_blocks;

/* A failure shows in the arena. */
void km_blocks_build(km_blocks *blocks, const km_pair_list *list, const km_list_part *part);

#endif
