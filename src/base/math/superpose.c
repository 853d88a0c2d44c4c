#include "base/math/superpose.h"

#include "base/math/dense.h"
#include "base/math/rotation.h"

#include <stddef.h>

km_vec3 km_centroid(int count, const km_vec3 points[], const double weights[])
{
    km_vec3 sum = {0};
    double total = 0;
    for (int k = 0; k < count; k++) {
        const double weight = weights ? weights[k] : 1;
        sum = km_add_scaled(sum, weight, points[k]);
        total += weight;
    }
    return km_scale(1 / total, sum);
}

/* Horn, J. Opt. Soc. Am. A 4, 629 (1987): given S = sum of w m f^T over the centred moving and fixed points, the best
 * quaternion is the leading eigenvector of a symmetric 4 x 4 matrix. */
static km_status find_rotation(km_mat3 S, km_mat3 *out, km_error *err)
{
    const km_vec3 x = S.row[0], y = S.row[1], z = S.row[2];
    double columns[4][4] = {{x.x + y.y + z.z},
                            {y.z - z.y, x.x - y.y - z.z},
                            {z.x - x.z, x.y + y.x, y.y - x.x - z.z},
                            {x.y - y.x, z.x + x.z, y.z + z.y, z.z - x.x - y.y}};
    double ascending[4];
    if (!km_is_finite(km_add(x, km_add(y, z))))
        return km_fail(err, KM_ERR_NUMERIC, "an atom to be superposed has no finite position");
    KM_TRY(km_dense_eigen(4, &columns[0][0], ascending, err));
    *out = km_quat_to_matrix((km_quat){columns[3][0], columns[3][1], columns[3][2], columns[3][3]});
    return KM_OK;
}

km_status km_superpose(int count, const km_vec3 moving[], const km_vec3 fixed[], const double weights[],
                       km_superposition *out, km_error *err)
{
    const km_vec3 from = km_centroid(count, moving, weights), to = km_centroid(count, fixed, weights);
    km_mat3 S = {0};
    for (int k = 0; k < count; k++) {
        const km_vec3 m = km_scale(weights ? weights[k] : 1, km_sub(moving[k], from)), f = km_sub(fixed[k], to);
        S.row[0] = km_add_scaled(S.row[0], m.x, f);
        S.row[1] = km_add_scaled(S.row[1], m.y, f);
        S.row[2] = km_add_scaled(S.row[2], m.z, f);
    }
    km_mat3 R;
    KM_TRY(find_rotation(S, &R, err));
    const km_pose motion = {R, km_sub(to, km_mat3_apply(R, from))};
    /* Summed afresh, since the eigenvalue would lose half the digits of a small RMSD. */
    *out = (km_superposition){motion, km_rmsd_after(motion, count, moving, fixed, weights)};
    return KM_OK;
}

double km_rmsd_after(km_pose motion, int count, const km_vec3 moving[], const km_vec3 fixed[], const double weights[])
{
    double squares = 0, total = 0;
    for (int k = 0; k < count; k++) {
        const km_vec3 miss = km_sub(km_pose_apply(motion, moving[k]), fixed[k]);
        const double weight = weights ? weights[k] : 1;
        squares += weight * km_dot(miss, miss);
        total += weight;
    }
    return sqrt(squares / total);
}
