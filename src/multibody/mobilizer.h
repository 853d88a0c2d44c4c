/* All that differs from one kind of mobilizer to another. */
#ifndef KM_MULTIBODY_MOBILIZER_H
#define KM_MULTIBODY_MOBILIZER_H

#include "base/math/rotation.h"
#include "base/math/spatial.h"

#include <kinemol/system.h>

enum { KM_MAX_Q = 7, KM_MAX_U = 6 };

KM_INLINE km_quat km_quat_at(const double q[]) { return (km_quat){q[0], q[1], q[2], q[3]}; }
KM_INLINE km_vec3 km_vec3_at(const double q[]) { return (km_vec3){q[0], q[1], q[2]}; }
KM_INLINE void km_quat_put(double q[], km_quat r) { q[0] = r.w, q[1] = r.x, q[2] = r.y, q[3] = r.z; }
KM_INLINE void km_vec3_put(double q[], km_vec3 v) { q[0] = v.x, q[1] = v.y, q[2] = v.z; }

/* Whether its q starts with a quaternion. */
bool km_mobilizer_has_quaternion(km_mobilizer kind);
/* How many of its first mobilities are rotations; the others are shifts. */
int km_mobilizer_turn_count(km_mobilizer kind);

/* X_FM */
km_pose km_mobilizer_pose(km_mobilizer kind, const double q[]);
/* Replaces q by the coordinates, on the same branch, whose pose is nearest X_FM. */
void km_mobilizer_fit(km_mobilizer kind, km_pose X_FM, double q[]);

/* The motion of M for a unit of each mobility, about M's origin and in ground axes. */
void km_mobilizer_axes(km_mobilizer kind, km_mat3 R_GF, km_mat3 R_GM, const double q[], km_spatial S[]);
/* (dS/dt) u, with the derivative taken in F. */
km_spatial km_mobilizer_bias(km_mobilizer kind, const km_spatial S[], const double u[]);

void km_mobilizer_q_dot(km_mobilizer kind, const double q[], const double u[], double q_dot[]);
/* Moves q as constant velocities `step` would in unit time. A quaternion comes out normalized. */
void km_mobilizer_move(km_mobilizer kind, const double step[], double q[]);
/* The step that moves `from` to `to`. A line has none in general, since it cannot spin. */
void km_mobilizer_difference(km_mobilizer kind, const double from[], const double to[], double step[]);

#endif
