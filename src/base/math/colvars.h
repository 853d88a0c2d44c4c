/* The geometry of collective variables: each one's value, and its gradient by the points that it depends on. */
#ifndef KM_BASE_MATH_COLVARS_H
#define KM_BASE_MATH_COLVARS_H

#include "base/math/angles.h"
#include "base/math/superpose.h"

#include <stddef.h>

/* The distance of two points, the angle of three or the torsion of four, from the vectors that lead from each point to
 * the next. The caller takes those in the periodic images that it wants. */
KM_INLINE double km_internal_coordinate(int n_points, const km_vec3 legs[], km_vec3 gradient[])
{
    if (n_points == 2) {
        const double distance = km_norm(legs[0]);
        gradient[1] = km_scale(distance > 0 ? 1 / distance : 0, legs[0]);
        gradient[0] = km_neg(gradient[1]);
        return distance;
    }
    if (n_points == 3) {
        const km_bend bend = km_measure_bend(km_neg(legs[0]), legs[1]);
        gradient[0] = bend.by_first;
        gradient[1] = km_neg(km_add(bend.by_first, bend.by_last));
        gradient[2] = bend.by_last;
        return bend.angle;
    }
    const km_dihedral dihedral = km_measure_dihedral(legs[0], legs[1], legs[2]);
    km_dihedral_gradient(&dihedral, 1, gradient);
    return km_dihedral_angle(dihedral);
}

/* Starts zeroed. They are about the first point, so that a molecule far from the origin loses no digits. */
typedef struct km_moments {
    km_vec3 origin, first;
    double mass, second;
} km_moments;

/* NaN, the position of an absent atom, adds nothing. */
KM_INLINE void km_add_point_mass(km_moments *m, double mass, km_vec3 position)
{
    if (!km_is_finite(position))
        return;
    if (m->mass == 0)
        m->origin = position;
    const km_vec3 arm = km_sub(position, m->origin);
    m->mass += mass;
    m->first = km_add_scaled(m->first, mass, arm);
    m->second += mass * km_dot(arm, arm);
}

KM_INLINE double km_radius_of_gyration(const km_moments *m)
{
    return sqrt(fabs(m->second / m->mass - km_dot(m->first, m->first) / (m->mass * m->mass)));
}

/* These two replace each point by the gradient there, which is zero where the value is. */

KM_INLINE double km_gyration_with_gradient(int count, km_vec3 points[], const double masses[])
{
    km_moments m = {0};
    for (int k = 0; k < count; k++)
        km_add_point_mass(&m, masses[k], points[k]);
    const double radius = km_radius_of_gyration(&m), scale = radius > 0 ? 1 / (m.mass * radius) : 0;
    const km_vec3 centre = km_add_scaled(m.origin, 1 / m.mass, m.first);
    for (int k = 0; k < count; k++)
        points[k] = km_scale(scale * masses[k], km_sub(points[k], centre));
    return radius;
}

/* The fit is a minimum, so its own change with the points adds nothing to the gradient. */
KM_INLINE km_status km_rmsd_with_gradient(int count, km_vec3 points[], const km_vec3 reference[], double *out,
                                          km_error *err)
{
    km_superposition fit;
    KM_TRY(km_superpose(count, reference, points, NULL, &fit, err));
    const double scale = fit.rmsd > 0 ? 1 / (count * fit.rmsd) : 0;
    for (int k = 0; k < count; k++)
        points[k] = km_scale(scale, km_sub(points[k], km_pose_apply(fit.motion, reference[k])));
    *out = fit.rmsd;
    return KM_OK;
}

#endif
