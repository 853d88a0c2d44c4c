/* The pose of one nucleotide, B, relative to another, A, and the distance d between two such poses. */
#ifndef KM_STUDIES_FOLDING_RELATIVE_POSE_H
#define KM_STUDIES_FOLDING_RELATIVE_POSE_H

#include "base/math/rotation.h"
#include "studies/folding/rna.h"

/* B's origin in A and A's in B; for neighbours in a strand, also the phosphorus between them in A and in B. */
enum { KM_ORIGIN_COORDINATES = 6, KM_POSE_COORDINATES = 12 };

typedef struct km_relative_pose {
    float coordinates[KM_POSE_COORDINATES]; /* each times its scale */
    float rotation[4];                      /* the quaternion q of B in A */
} km_relative_pose;

/* d^2 = |coordinates - coordinates'|^2 + turn^2 (1 - (q . q')^2) */
typedef struct km_pose_metric {
    float origin, phosphorus; /* the scales, per nm; the second is 0 where it is left out */
    float turn;
} km_pose_metric;

static inline km_pose km_coarse_frame(const km_coarse_nucleotide *n)
{
    return (km_pose){km_quat_to_matrix(n->rotation), n->origin};
}

km_relative_pose km_pose_between(const km_coarse_nucleotide *a, const km_coarse_nucleotide *b, km_pose_metric metric);
/* The B that has this pose. */
km_coarse_nucleotide km_place_by_pose(const km_coarse_nucleotide *a, const km_relative_pose *pose,
                                      km_pose_metric metric);
/* Moves the first this share of the way to the second. */
void km_blend_poses(km_relative_pose *pose, const km_relative_pose *other, float share);

static inline float km_rotation_overlap(const km_relative_pose *a, const km_relative_pose *b)
{
    float sum = 0;
    for (int c = 0; c < 4; c++)
        sum += a->rotation[c] * b->rotation[c];
    return sum;
}

/* d^2; or, if that is above `enough`, maybe some other number above it. */
static inline float km_squared_pose_distance(const km_relative_pose *a, const km_relative_pose *b,
                                             km_pose_metric metric, float enough)
{
    const float overlap = km_rotation_overlap(a, b);
    float sum = metric.turn * metric.turn * (1 - overlap * overlap);
    if (sum > enough)
        return sum;
    for (int c = 0; c < KM_POSE_COORDINATES; c++)
        sum += (a->coordinates[c] - b->coordinates[c]) * (a->coordinates[c] - b->coordinates[c]);
    return sum;
}

#endif
