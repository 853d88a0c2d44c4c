/* The covariance W of a body's motion, when the mobilities are random with the inverse of the mass matrix as theirs.
 * It is also the body's compliance. It has the linear part first, so that it shifts as an inertia does. */
#ifndef KM_MULTIBODY_FACTOR_COVARIANCE_H
#define KM_MULTIBODY_FACTOR_COVARIANCE_H

#include "multibody/factor/factor.h"

KM_INLINE km_spatial km_swap_halves(km_spatial a) { return (km_spatial){a.linear, a.angular}; }

/* The covariance of the motion with the power of this wrench. */
KM_INLINE km_spatial km_response(const km_sym6 *W, km_spatial wrench)
{
    return km_swap_halves(km_sym6_apply(*W, km_swap_halves(wrench)));
}

/* The motion A gains S x. `with_motion` is the covariance of x with A as it was. */
KM_INLINE void km_add_mobility(km_sym6 *W, const km_joint *joint, const km_spatial *S, km_spatial with_motion,
                               double variance)
{
    if (!joint->only_turns) {
        const km_spatial half = km_swap_halves(km_spatial_add_scaled(with_motion, variance / 2, *S));
        *W = km_sym6_add(*W,
                         km_sym6_add(km_sym6_outer(km_swap_halves(*S), half), km_sym6_outer(half, km_swap_halves(*S))));
        return;
    }
    const km_vec3 axis = S->angular, half = km_add_scaled(with_motion.angular, variance / 2, axis);
    W->F.row[0] = km_add_scaled(W->F.row[0], with_motion.linear.x, axis);
    W->F.row[1] = km_add_scaled(W->F.row[1], with_motion.linear.y, axis);
    W->F.row[2] = km_add_scaled(W->F.row[2], with_motion.linear.z, axis);
    W->M = km_sym3_add(W->M, km_sym3_add(km_sym3_outer(axis, half), km_sym3_outer(half, axis)));
}

/* Takes W across mobility j of a joint that is in no loop, to P W P' + S S' / D with P = 1 - S gain'. Returns the
 * mobility's own variance. */
KM_INLINE double km_cross_mobility(km_sym6 *W, const km_factor *factor, const km_kinematics *kin, const km_joint *joint,
                                   int j)
{
    const km_spatial yielded = km_response(W, factor->gain[j]);
    const double variance = factor->inverse_D[j] + km_spatial_dot(factor->gain[j], yielded);
    km_add_mobility(W, joint, &kin->S[j], km_spatial_scale(-1, yielded), variance);
    return variance;
}

#endif
