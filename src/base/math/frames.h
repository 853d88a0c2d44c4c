/* Frames that directions or points define. Where those are collinear, any frame that fits will do. */
#ifndef KM_BASE_MATH_FRAMES_H
#define KM_BASE_MATH_FRAMES_H

#include "base/math/vec3.h"

static inline km_vec3 km_unit_or(km_vec3 v, km_vec3 fallback) { return km_dot(v, v) > 1e-12 ? km_unit(v) : fallback; }

/* Its rows are three axes: the first along x, and the second on y's side in the plane of the two. */
static inline km_mat3 km_axes_along(km_vec3 x, km_vec3 y)
{
    x = km_unit_or(x, (km_vec3){1, 0, 0});
    km_vec3 z = km_cross(x, y);
    if (!(km_dot(z, z) > 1e-12))
        z = km_cross(x, fabs(x.x) < 0.6 ? (km_vec3){1, 0, 0} : (km_vec3){0, 1, 0});
    z = km_unit(z);
    return (km_mat3){{x, km_cross(z, x), z}};
}

/* The frame with this origin, its x axis through the second point, and the third point at positive y. */
static inline km_pose km_frame_through(km_vec3 origin, km_vec3 on_x, km_vec3 in_plane)
{
    return (km_pose){km_mat3_transpose(km_axes_along(km_sub(on_x, origin), km_sub(in_plane, origin))), origin};
}

#endif
