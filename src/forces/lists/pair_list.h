/* For each cluster, the clusters from itself on that lie within reach, and which of their pairs of atoms count. The
 * list is cut into parts for threads. It knows nothing of the forces that use it. */
#ifndef KM_FORCES_LISTS_PAIR_LIST_H
#define KM_FORCES_LISTS_PAIR_LIST_H

#include "base/math/box.h"
#include "forces/lists/clusters.h"

/* Bonded pairs are in neither. */
typedef enum km_pair_scope { KM_ACROSS_GROUPS, KM_WITHIN_GROUPS } km_pair_scope;

enum { KM_NO_MASK = -1, KM_NO_PAGE = -1 };

typedef struct km_neighbour {
    int cluster : 25;
    int image : 7; /* an index into the list's images */
    int mask;      /* an index into the part's masks, or KM_NO_MASK if all pairs count */
} km_neighbour;

/* For each atom of a cluster, a bit for each atom of its neighbour with which it counts. */
typedef struct km_pair_mask {
    uint16_t counted[KM_MAX_LANES];
} km_pair_mask;

typedef struct km_list_part {
    _Alignas(64) km_arena arena; /* aligned, so that threads do not share a cache line */
    km_span clusters;
    /* The neighbours of cluster clusters.begin + k are neighbours[first[k]] up to first[k + 1], in rising order.
     * Several images of a cluster may be among them, and share a mask. */
    int *first;
    km_neighbour *neighbours;
    km_pair_mask *masks;
    int n_neighbours, n_masks;
    /* The pages that it touches are numbered, so that its sums take room only for those; the rest are KM_NO_PAGE. */
    int *page_number, n_pages;
    bool too_crowded;
} km_list_part;

typedef struct km_pair_list {
    km_arena arena;
    km_clusters clusters;
    km_pair_scope scope;
    const bool *is_group; /* for each segment but the loose one, whether it counts as a group; NULL if all do */
    float reach;
    int n_images;
    km_vec3 images[KM_MAX_IMAGES]; /* the numbers of the box's edges by which a neighbour is moved */
    km_vec3 shifts[KM_MAX_IMAGES]; /* the same as vectors, when the list was built */
    int threads, n_parts;
    km_list_part *parts;
    bool *uses_page; /* whether any part touches it, which none does deep within a large group */
} km_pair_list;

/* Returns false if memory runs out. The list must be freed either way. */
bool km_pair_list_create(const km_cluster_plan *plan, km_pair_scope scope, int threads, km_pair_list *out);
void km_pair_list_free(km_pair_list *list);

/* The positions must be finite, and the box (or NULL) at least as wide as the reach. The result depends on nothing
 * else. */
km_status km_pair_list_build(km_pair_list *list, const km_vec3 positions[], const km_mat3 *box, double reach,
                             km_error *err);

#endif
