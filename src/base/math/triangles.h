/* Line segments that pass through triangles. */
#ifndef KM_BASE_MATH_TRIANGLES_H
#define KM_BASE_MATH_TRIANGLES_H

#include "base/math/vec3.h"

/* 1 if the segment passes through towards the side from which the corners run anticlockwise, -1 if it does so the other
 * way, and otherwise 0. */
static inline int km_cross_triangle(km_vec3 from, km_vec3 to, const km_vec3 corners[3])
{
    const km_vec3 normal = km_cross(km_sub(corners[1], corners[0]), km_sub(corners[2], corners[0]));
    const double start = km_dot(normal, km_sub(from, corners[0])), end = km_dot(normal, km_sub(to, corners[0]));
    if (!(start * end < 0))
        return 0;
    const km_vec3 point = km_add_scaled(from, start / (start - end), km_sub(to, from));
    for (int k = 0; k < 3; k++)
        if (km_dot(normal, km_cross(km_sub(corners[(k + 1) % 3], corners[k]), km_sub(point, corners[k]))) < 0)
            return 0;
    return end > 0 ? 1 : -1;
}

#endif
