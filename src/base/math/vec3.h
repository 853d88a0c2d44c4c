/* 3-vectors and 3 x 3 matrices. */
#ifndef KM_BASE_VEC3_H
#define KM_BASE_VEC3_H

#include <kinemol/base.h>
#include <math.h>

/* A build for checking leaves inlining to the compiler, and so compiles the kernels in a third of the time. */
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define KM_INLINE static inline __attribute__((always_inline))
#else
#define KM_INLINE static inline
#endif

KM_INLINE km_vec3 km_add(km_vec3 a, km_vec3 b) { return (km_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
KM_INLINE km_vec3 km_sub(km_vec3 a, km_vec3 b) { return (km_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
KM_INLINE km_vec3 km_neg(km_vec3 a) { return (km_vec3){-a.x, -a.y, -a.z}; }
KM_INLINE km_vec3 km_scale(double s, km_vec3 a) { return (km_vec3){s * a.x, s * a.y, s * a.z}; }
/* a + s b */
KM_INLINE km_vec3 km_add_scaled(km_vec3 a, double s, km_vec3 b) { return km_add(a, km_scale(s, b)); }
KM_INLINE double km_dot(km_vec3 a, km_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
KM_INLINE double km_norm(km_vec3 a) { return sqrt(km_dot(a, a)); }
KM_INLINE double km_distance(km_vec3 a, km_vec3 b) { return km_norm(km_sub(a, b)); }
KM_INLINE km_vec3 km_unit(km_vec3 a) { return km_scale(1 / km_norm(a), a); }
KM_INLINE bool km_is_finite(km_vec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

KM_INLINE km_vec3 km_cross(km_vec3 a, km_vec3 b)
{
    return (km_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KM_INLINE km_mat3 km_mat3_identity(void) { return (km_mat3){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; }

KM_INLINE km_mat3 km_mat3_transpose(km_mat3 A)
{
    return (km_mat3){{{A.row[0].x, A.row[1].x, A.row[2].x},
                      {A.row[0].y, A.row[1].y, A.row[2].y},
                      {A.row[0].z, A.row[1].z, A.row[2].z}}};
}

KM_INLINE km_vec3 km_mat3_column(km_mat3 A, int j) { return km_mat3_transpose(A).row[j]; }

KM_INLINE km_vec3 km_mat3_apply(km_mat3 A, km_vec3 v)
{
    return (km_vec3){km_dot(A.row[0], v), km_dot(A.row[1], v), km_dot(A.row[2], v)};
}

KM_INLINE km_vec3 km_mat3_apply_transposed(km_mat3 A, km_vec3 v)
{
    return km_add_scaled(km_add_scaled(km_scale(v.x, A.row[0]), v.y, A.row[1]), v.z, A.row[2]);
}

KM_INLINE km_mat3 km_mat3_multiply(km_mat3 A, km_mat3 B)
{
    return (km_mat3){{km_mat3_apply_transposed(B, A.row[0]), km_mat3_apply_transposed(B, A.row[1]),
                      km_mat3_apply_transposed(B, A.row[2])}};
}

/* X_AB applied to a point in B gives that point in A. */
KM_INLINE km_vec3 km_pose_apply(km_pose X_AB, km_vec3 p) { return km_add(X_AB.p, km_mat3_apply(X_AB.R, p)); }

KM_INLINE km_vec3 km_pose_apply_inverse(km_pose X_AB, km_vec3 p)
{
    return km_mat3_apply_transposed(X_AB.R, km_sub(p, X_AB.p));
}

KM_INLINE km_pose km_pose_multiply(km_pose X_AB, km_pose X_BC)
{
    return (km_pose){km_mat3_multiply(X_AB.R, X_BC.R), km_pose_apply(X_AB, X_BC.p)};
}

KM_INLINE km_pose km_pose_inverse(km_pose X_AB)
{
    return (km_pose){km_mat3_transpose(X_AB.R), km_neg(km_mat3_apply_transposed(X_AB.R, X_AB.p))};
}

#endif
