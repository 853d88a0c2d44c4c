/* Rigid water (SETTLE), or any three particles that only their three distances hold, solved in closed form.
 *
 * Waters are the tree's last constraints, three each: from the apex to the left corner, from the apex to the right one,
 * and from the left to the right. The two corners have the same mass, and the first two constraints the same length.
 * They have rows like any other constraint, but no place in the plan and no row_G, and their particles do not count as
 * tied. */
#ifndef KM_MULTIBODY_RIGID_WATER_H
#define KM_MULTIBODY_RIGID_WATER_H

#include "base/cpu/instruction_set.h"
#include "multibody/kinematics.h"

/* These do for the waters' rows what their equivalents in constraints.h and km_factor_solve do for the others. */
void km_rigid_water_add_rates(const km_kinematics *kin, double scale, const double u[], double rows[]);
void km_rigid_water_acceleration(const km_kinematics *kin, double rows[]);
void km_rigid_water_solve(const km_kinematics *kin, double damping, const double b[], double x[], double multipliers[]);

/* The arrays have an entry for each particle. */
typedef struct km_rigid_water_kernel {
    /* Sets their rows' errors, and returns the largest, or infinity for one that is NaN. */
    double (*measure)(const km_kinematics *kin, km_span waters);
    /* Finishes the drifts of a time h that particles have begun as if they were free. Each has had a kick, and then
     * a `bath_dv` that includes `loss` times the kicked velocity, and is not read if that is 0. Returns the kinetic
     * energy that the constraints take from the kick. `end` becomes NaN where there is no solution. */
    double (*drift)(const km_kinematics *kin, km_span waters, double h, double loss, km_vec3 bath_dv[],
                    km_vec3 mean_velocity[], km_vec3 end[]);
    /* Takes from the velocities what the constraints do not allow. Returns a bound on their squares. */
    double (*project)(const km_kinematics *kin, km_span waters, km_vec3 velocity[]);
} km_rigid_water_kernel;

KM_DECLARE_KERNEL(km_rigid_water_kernel, km_rigid_water_kernels);

#endif
