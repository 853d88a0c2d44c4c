/* How a layer's kernels find the separations of one bead from a cluster. */
#ifndef KM_FORCES_BEADS_LAYER_GEOMETRY_H
#define KM_FORCES_BEADS_LAYER_GEOMETRY_H

#include "base/cpu/simd_math.h"
#include "forces/beads/layer.h"

#define CLUSTER_FLOATS ((size_t)KM_BEAD_VECTORS * KM_LANES)
#define COPY_FLOATS ((size_t)KM_COPY_VECTORS * KM_LANES)

/* A pair's force is one long chain of operations, of which a processor can overlap too few. So distances are found this
 * many entries ahead of their use, and wait in a ring. */
enum { AHEAD = 4 };

KM_INLINE km_floats vector_of(const float cluster[], size_t which) { return km_load(cluster + which * KM_LANES); }

/* The same in every lane. The bits of a fraction are only copied, never taken for a float. */
KM_INLINE km_bits lane_of(const float cluster[], size_t which, int lane)
{
    uint32_t bits;
    memcpy(&bits, cluster + which * KM_LANES + lane, sizeof bits);
    return (km_bits){0} + bits;
}

/* The edges of the box, for each unit of a fraction. */
typedef struct metric {
    km_floats ax, bx, by, cx, cy, cz;
} metric;

KM_INLINE metric metric_of(const km_layer *layer)
{
    const km_vec3 *edge = layer->from_fractions.row;
    return (metric){km_all((float)edge[0].x), km_all((float)edge[1].x), km_all((float)edge[1].y),
                    km_all((float)edge[2].x), km_all((float)edge[2].y), km_all((float)edge[2].z)};
}

static inline bool is_skew(const km_layer *layer)
{
    const km_vec3 *edge = layer->from_fractions.row;
    return edge[1].x != 0 || edge[2].x != 0 || edge[2].y != 0;
}

typedef struct row_bead {
    km_bits x, y, z;
    km_floats first, second;
} row_bead;

KM_INLINE row_bead bead_of(const float cluster[], int lane)
{
    return (row_bead){lane_of(cluster, KM_BEAD_X, lane), lane_of(cluster, KM_BEAD_Y, lane),
                      lane_of(cluster, KM_BEAD_Z, lane), (km_floats)lane_of(cluster, KM_BEAD_FIRST, lane),
                      (km_floats)lane_of(cluster, KM_BEAD_SECOND, lane)};
}

KM_INLINE km_floats difference(km_bits own, const float cluster[], size_t which)
{
    return __builtin_convertvector((km_ints)(own - (km_bits)vector_of(cluster, which)), km_floats);
}

/* From each bead of the cluster to this one, which is the way that an attraction pulls them. */
KM_INLINE km_floats3 separation(const metric *m, bool skew, const row_bead *own, const float cluster[])
{
    const km_floats a = difference(own->x, cluster, KM_BEAD_X), b = difference(own->y, cluster, KM_BEAD_Y);
    const km_floats c = difference(own->z, cluster, KM_BEAD_Z);
    if (skew)
        return (km_floats3){km_fma(c, m->cx, km_fma(b, m->bx, a * m->ax)), km_fma(c, m->cy, b * m->by), c * m->cz};
    return (km_floats3){a * m->ax, b * m->by, c * m->cz};
}

KM_INLINE size_t copy_of(const km_list_part *list, int cluster)
{
    return ((size_t)list->page_number[(size_t)cluster / KM_PAGE] * KM_PAGE + (size_t)cluster % KM_PAGE) * COPY_FLOATS;
}

#endif
