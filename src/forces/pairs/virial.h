/* Sums of a position times a force. */
#ifndef KM_FORCES_PAIRS_VIRIAL_H
#define KM_FORCES_PAIRS_VIRIAL_H

#include "base/math/vec3.h"

/* sum += scale a b^T */
KM_INLINE void km_add_outer(km_mat3 *sum, double scale, km_vec3 a, km_vec3 b)
{
    sum->row[0] = km_add_scaled(sum->row[0], scale * a.x, b);
    sum->row[1] = km_add_scaled(sum->row[1], scale * a.y, b);
    sum->row[2] = km_add_scaled(sum->row[2], scale * a.z, b);
}

KM_INLINE void km_add_matrix(km_mat3 *sum, double scale, km_mat3 part)
{
    for (int k = 0; k < 3; k++)
        sum->row[k] = km_add_scaled(sum->row[k], scale, part.row[k]);
}

#endif
