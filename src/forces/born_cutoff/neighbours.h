/* Finds the clusters near each cluster, from where they are now. That costs so little beside generalized Born that it
 * is done at every step, with no buffer. */
#ifndef KM_FORCES_BORN_CUTOFF_NEIGHBOURS_H
#define KM_FORCES_BORN_CUTOFF_NEIGHBOURS_H

#include "forces/born_cutoff/model.h"
#include "forces/lists/clusters.h"

/* Where the clusters are. An atom is at its cluster's origin plus its offset. */
typedef struct km_cluster_places {
    const km_born_cutoff_model *model;
    const km_mat3 *box; /* or NULL */
    km_vec3 *origin;
    km_vec3 *wraps;    /* the numbers of the box's edges that take the origin out of the central brick */
    km_bounds *bounds; /* of its image in that brick */
    float *offset[3];
} km_cluster_places;

/* As many consecutive clusters of a tree as a vector has lanes. */
typedef struct km_cluster_page {
    _Alignas(64) float low[3][KM_MAX_LANES];
    float high[3][KM_MAX_LANES];
    int32_t cluster[KM_MAX_LANES], body[KM_MAX_LANES];
} km_cluster_page;

typedef struct km_tree_node {
    km_bounds bounds;
    int body; /* of all its clusters, or KM_NO_BODY */
} km_tree_node;

/* A k-d tree (see spatial_sort.h) whose leaves are pages. */
typedef struct km_cluster_tree {
    km_arena arena;
    int n_clusters, n_pages;
    km_sort_point *points;
    km_cluster_page *pages;
    km_tree_node *leaves, *nodes; /* the second are of the span of pages that splits at each index */
} km_cluster_tree;

static inline const km_tree_node *km_node_of(const km_cluster_tree *tree, km_span pages)
{
    return pages.end - pages.begin == 1 ? &tree->leaves[pages.begin] : &tree->nodes[km_split_of(pages)];
}

typedef enum km_body_scope { KM_ANY_BODIES, KM_BETWEEN_BODIES, KM_WITHIN_BODIES } km_body_scope;

typedef struct km_near_cluster {
    int cluster;
    int sums;  /* where the part adds up what it gets */
    int image; /* 0 if it is where its atoms are; otherwise see km_pack_image */
} km_near_cluster;

/* The numbers of edges by which a neighbour's image in the brick is moved. */
enum { KM_FARTHEST_IMAGE = 500 };
static inline int km_pack_image(const int edges[3])
{
    return (edges[0] + 512) << 20 | (edges[1] + 512) << 10 | (edges[2] + 512);
}

static inline km_vec3 km_unpack_image(int image)
{
    return (km_vec3){(image >> 20) - 512, (image >> 10 & 1023) - 512, (image & 1023) - 512};
}

typedef struct km_row_cluster {
    int cluster, sums;
    km_span neighbours;
} km_row_cluster;

/* The vectors that a part adds up for each cluster. The scalar is first the descreening, and then 2 B dE/dB. */
enum { KM_SUM_SCALAR = 3, KM_SUM_VECTORS };

/* The rows that one task takes, with all that its kernels write. */
typedef struct km_near_part {
    _Alignas(64) km_arena arena; /* aligned, so that threads do not share a cache line */
    km_arena item_arena;
    int n_rows, n_neighbours, most_neighbours, n_touched;
    km_row_cluster *rows;
    km_near_cluster *neighbours;
    int *sums_of; /* for each cluster, 1 more than its index in `touched`; or 0 */
    int *touched, *column_of;
    bool too_crowded;
    struct km_near_page *pages;

    float *sums, *columns;
    /* For each atom of each row in turn, the neighbours that have an atom within the cutoff, and then those that are
     * close enough for the exact descreening. Each run begins with its length. */
    uint16_t *items;
    size_t item_capacity;
    km_pair_energies energies;
} km_near_part;

/* The vectors of `columns` for each neighbour, with those of the kernels' intermediate results. */
enum { KM_COLUMN_VECTORS = 14 };

typedef struct km_near_list {
    km_arena arena;
    int threads, n_parts;
    km_near_part *parts;

    /* Each pair of the tree's clusters is listed once, and so is each of them with each of `others`. */
    const km_cluster_places *places;
    const km_cluster_tree *tree, *others;
    km_body_scope scope;
    float reach;
} km_near_list;

/* Those that return a bool return false if memory runs out. */
bool km_places_create(const km_born_cutoff_model *model, km_arena *arena, km_cluster_places *out);
/* Fails if a position is not finite, or is beyond KM_FARTHEST. */
km_status km_place_clusters(km_cluster_places *places, const km_vec3 positions[], km_span clusters, int threads,
                            km_error *err);
/* The clusters are which[k] for k in the span, or with no `which` the span itself. */
bool km_tree_build(km_cluster_tree *tree, const km_cluster_places *places, const int which[], km_span span,
                   int threads);

bool km_near_list_create(const km_cluster_places *places, int threads, km_near_list *out);
void km_near_list_free(km_near_list *list);
/* `others` may be NULL. */
km_status km_near_list_build(km_near_list *list, const km_cluster_tree *tree, const km_cluster_tree *others,
                             km_body_scope scope, double reach, km_error *err);

typedef void (*km_near_search)(const km_near_list *list, km_near_part *part, km_span pages);
KM_DECLARE_KERNEL(km_near_search, km_search_pages);

#endif
