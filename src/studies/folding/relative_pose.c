#include "studies/folding/relative_pose.h"

static void put_point(float to[3], double scale, km_vec3 point)
{
    to[0] = (float)(scale * point.x);
    to[1] = (float)(scale * point.y);
    to[2] = (float)(scale * point.z);
}

static km_vec3 point_of(const float from[3], double scale)
{
    return km_scale(scale > 0 ? 1 / scale : 0, (km_vec3){from[0], from[1], from[2]});
}

km_relative_pose km_pose_between(const km_coarse_nucleotide *a, const km_coarse_nucleotide *b, km_pose_metric metric)
{
    const km_pose X_GA = km_coarse_frame(a), X_GB = km_coarse_frame(b);
    const km_quat q = km_quat_multiply(km_quat_conjugate(a->rotation), b->rotation);
    km_relative_pose pose = {.rotation = {(float)q.w, (float)q.x, (float)q.y, (float)q.z}};
    put_point(pose.coordinates, metric.origin, km_pose_apply_inverse(X_GA, b->origin));
    put_point(pose.coordinates + 3, metric.origin, km_pose_apply_inverse(X_GB, a->origin));
    put_point(pose.coordinates + 6, metric.phosphorus, km_pose_apply_inverse(X_GA, b->phosphorus));
    put_point(pose.coordinates + 9, metric.phosphorus, km_pose_apply_inverse(X_GB, b->phosphorus));
    return pose;
}

km_coarse_nucleotide km_place_by_pose(const km_coarse_nucleotide *a, const km_relative_pose *pose,
                                      km_pose_metric metric)
{
    const km_pose X_GA = km_coarse_frame(a);
    const km_quat q = {pose->rotation[0], pose->rotation[1], pose->rotation[2], pose->rotation[3]};
    return (km_coarse_nucleotide){km_pose_apply(X_GA, point_of(pose->coordinates, metric.origin)),
                                  km_quat_normalize(km_quat_multiply(a->rotation, q)),
                                  km_pose_apply(X_GA, point_of(pose->coordinates + 6, metric.phosphorus))};
}

void km_blend_poses(km_relative_pose *pose, const km_relative_pose *other, float share)
{
    const float sign = km_rotation_overlap(pose, other) < 0 ? -1 : 1;
    for (int c = 0; c < KM_POSE_COORDINATES; c++)
        pose->coordinates[c] += share * (other->coordinates[c] - pose->coordinates[c]);
    for (int c = 0; c < 4; c++)
        pose->rotation[c] += share * (sign * other->rotation[c] - pose->rotation[c]);
    const float norm = sqrtf(km_rotation_overlap(pose, pose));
    for (int c = 0; c < 4; c++)
        pose->rotation[c] /= norm;
}
