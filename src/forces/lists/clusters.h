/* Atoms sorted into compact clusters, each as large as a vector (Pall and Hess, Comput. Phys. Commun. 184, 2641,
 * 2013), and a tree of boxes in which to find them.
 *
 * A large rigid group has clusters of its own, so that the pairs within it can be dropped a cluster at a time. All
 * other atoms are loose, and are clustered together. */
#ifndef KM_FORCES_LISTS_CLUSTERS_H
#define KM_FORCES_LISTS_CLUSTERS_H

#include "base/cpu/instruction_set.h"
#include "forces/lists/spatial_sort.h"
#include "forces/pairs/exclusions.h"

#include <float.h>
#include <math.h>

enum {
    KM_MAX_CLUSTERS = 1 << 24, /* the list packs a cluster's number beside its image's */
    KM_PAGE = 8,               /* consecutive clusters: a leaf of the tree */
    KM_LARGE_GROUP = 48,       /* a smaller one would leave too many lanes of its own clusters empty */
    KM_SEVERAL = -1,           /* segments */
    KM_LOOSE = 0               /* the segment of the loose atoms */
};

/* What does not depend on the positions. A segment is a large group, or the loose atoms. */
typedef struct km_cluster_plan {
    int n_atoms, lanes, n_segments, n_clusters, n_pages;
    int *first, *atoms; /* segment s is atoms[first[s]] up to first[s + 1] */
    int *next_fellow;   /* leads from a loose atom round its group and back */
    bool has_fellows;
    const km_exclusions *exclusions;
} km_cluster_plan;

/* The functions that allocate return false if memory runs out. */
bool km_plan_clusters(const km_exclusions *exclusions, int n_atoms, int lanes, km_arena *arena, km_cluster_plan *out);

/* Rounded outwards. */
typedef struct km_bounds {
    float low[3], high[3];
} km_bounds;

typedef struct km_cluster {
    int segment;
    int first, count; /* its atoms are points[first].id and on */
    km_bounds bounds;
} km_cluster;

/* The bounds of a page's clusters, side by side. */
typedef struct km_page {
    float low[3][KM_PAGE], high[3][KM_PAGE];
} km_page;

typedef struct km_clusters {
    const km_cluster_plan *plan;
    km_sort_point *points;
    km_cluster *clusters; /* in the order of the tree */
    int *slot;            /* for each atom, its cluster times KM_MAX_LANES, plus its lane */
    km_vec3 *wraps;       /* for each atom, the numbers of the box's edges that were taken from its position */
    km_page *pages;
    km_bounds *page_bounds;
    km_bounds *node_bounds;             /* of the span of pages that splits at each index */
    int *page_segments, *node_segments; /* the one that all their clusters are of, or KM_SEVERAL */

    km_cluster *unsorted;
    km_sort_point *centres;
} km_clusters;

bool km_clusters_create(const km_cluster_plan *plan, km_arena *arena, km_clusters *out);

/* The positions must be finite. With a box, the atoms' images in its central brick are sorted. The result depends on
 * nothing else. */
void km_clusters_sort(km_clusters *clusters, const km_vec3 positions[], const km_mat3 *box, int threads);

/* Widens bounds that were taken from rounded positions. */
static inline km_bounds km_round_outwards(km_bounds bounds)
{
    for (int axis = 0; axis < 3; axis++) {
        bounds.low[axis] -= 2 * FLT_EPSILON * fabsf(bounds.low[axis]);
        bounds.high[axis] += 2 * FLT_EPSILON * fabsf(bounds.high[axis]);
    }
    return bounds;
}

static inline km_bounds km_bounds_union(km_bounds a, km_bounds b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
        a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
    }
    return a;
}

#endif
