/* The equations of the constraints. A ball's three rows come first in a weld and a pin, then those of rotation. */
#ifndef KM_MULTIBODY_CONSTRAINTS_H
#define KM_MULTIBODY_CONSTRAINTS_H

#include "multibody/kinematics.h"

/* The constraint's rows of violation when its two carriers have these poses. */
void km_constraint_error(const km_constraint *constraint, const km_constraint_shape *shape, const km_pose X_GC[2],
                         double error[]);
/* The size of a violation: the distance or the angle, whichever is larger. */
double km_constraint_violation(const km_constraint *constraint, const double row_error[]);
/* The constraint with the largest violation, and that violation; -1 and 0 if there is none. */
int km_worst_constraint(const km_tree *tree, const double row_error[], double *violation);

/* Sets row_error and row_G. */
void km_constraints_position(km_kinematics *kin);
/* Adds scale G V to each row. The particles' part of the motion is in u, or zero if that is NULL. */
void km_constraints_add_rates(const km_kinematics *kin, double scale, const km_spatial V[], const double u[],
                              double rows[]);
/* The rows' second derivatives, when the bodies have accelerations A and the particles none. */
void km_constraints_acceleration(const km_kinematics *kin, const km_spatial A[], double rows[]);
/* What the multipliers do to one end, about its carrier's origin. */
km_spatial km_constraint_wrench(const km_kinematics *kin, int constraint, int side, const double multipliers[]);

#endif
