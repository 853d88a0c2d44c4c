/* The rigid motion that lays one set of points best on another, in the least-squares sense. */
#ifndef KM_BASE_SUPERPOSE_H
#define KM_BASE_SUPERPOSE_H

#include "base/error.h"
#include "base/math/vec3.h"

typedef struct km_superposition {
    km_pose motion; /* takes a moving point towards its fixed one; always a proper rotation, never a reflection */
    double rmsd;    /* the root of the weighted mean squared distance that remains */
} km_superposition;

/* NULL weights are all 1; others must have a positive sum. Where several rotations are equally good, as for points on a
 * line, it is one of them. A point that is not finite gives KM_ERR_NUMERIC. */
km_status km_superpose(int count, const km_vec3 moving[], const km_vec3 fixed[], const double weights[],
                       km_superposition *out, km_error *err);

double km_rmsd_after(km_pose motion, int count, const km_vec3 moving[], const km_vec3 fixed[], const double weights[]);
km_vec3 km_centroid(int count, const km_vec3 points[], const double weights[]);

#endif
