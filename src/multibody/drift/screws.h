/* What a round of the drift does for each body apart from the others, in loops that the compiler turns into vectors of
 * doubles. Nothing is fused, so every instruction set gives the same bits. */
#ifndef KM_MULTIBODY_DRIFT_SCREWS_H
#define KM_MULTIBODY_DRIFT_SCREWS_H

#include "base/cpu/instruction_set.h"
#include "multibody/kinematics.h"

/* The momentum, about the centre of mass, that belongs to a screw. The discrete Lagrangian of the rotation is
 *     s w' I w / 2,    s = 1 / (1 + h^2 w^2 / 6),
 * where s makes a spin about a principal axis right to fourth order. With m its gradient in w,
 *     L = m + (h / 2) w x m + (h^2 / 4) (w . m) w. */
KM_INLINE km_spatial km_screw_momentum(const km_placement *body, km_spatial W, double h)
{
    const km_vec3 w = W.angular;
    const km_spatial plain = km_central_momentum(body, W);
    const double sixth = h * h / 6, s = 1 / (1 + sixth * km_dot(w, w)), along = s * s * km_dot(w, plain.angular);
    const km_vec3 L = km_scale(s, km_add_scaled(plain.angular, h / 2, km_cross(w, plain.angular)));
    return (km_spatial){km_add_scaled(L, sixth / 2 * along, w), plain.linear};
}

typedef struct km_screw_kernel {
    /* The displacement that would close each body's joint after the mean motions W, if it were a pin. */
    void (*find_gaps)(const km_kinematics *kin, km_span bodies, const km_spatial W[], double h, km_spatial gaps[]);
    /* What each body's momentum would lack if `closing` were added to W, about its origin. */
    void (*find_missing)(const km_placement placements[], km_span bodies, const km_spatial W[],
                         const km_spatial closing[], const km_spatial momentum[], double h, km_spatial missing[]);
} km_screw_kernel;

KM_DECLARE_KERNEL(km_screw_kernel, km_screw_kernels);

#endif
