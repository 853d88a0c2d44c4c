/* Bond angles and torsion angles, with their gradients. Where a direction is undefined (atoms that coincide, a straight
 * angle, a torsion about one) the gradient is zero rather than infinite. */
#ifndef KM_BASE_MATH_ANGLES_H
#define KM_BASE_MATH_ANGLES_H

#include "base/math/vec3.h"

/* Added to squares before they divide. It is lost in rounding unless the square is all but zero. */
#define KM_TINY 1e-30

typedef struct km_bend {
    double angle;
    km_vec3 by_first, by_last;
} km_bend;

/* From the two arms, which point away from the middle atom. */
KM_INLINE km_bend km_measure_bend(km_vec3 a, km_vec3 b)
{
    const km_vec3 normal = km_cross(a, b);
    const double per_area = 1 / sqrt(km_dot(normal, normal) + KM_TINY);
    return (km_bend){.angle = M_PI_2 - atan(km_dot(a, b) * per_area),
                     .by_first = km_scale(per_area / (km_dot(a, a) + KM_TINY), km_cross(a, normal)),
                     .by_last = km_scale(per_area / (km_dot(b, b) + KM_TINY), km_cross(normal, b))};
}

/* The gradient is as Blondel and Karplus give it (J. Comput. Chem. 17, 1132, 1996). */
typedef struct km_dihedral {
    double cosine, sine;
    km_vec3 by_first, by_last;
    double first_lever, last_lever; /* the outer bonds' projections on the axis, as fractions of it */
} km_dihedral;

/* From the three bonds, each of which points along the chain. */
KM_INLINE km_dihedral km_measure_dihedral(km_vec3 first, km_vec3 axis, km_vec3 last)
{
    const km_vec3 m = km_cross(first, axis), n = km_cross(axis, last);
    const double m2 = km_dot(m, m) + KM_TINY, n2 = km_dot(n, n) + KM_TINY, axis2 = km_dot(axis, axis) + KM_TINY;
    const double length = sqrt(axis2), inverse_axis2 = 1 / axis2, inverse = 1 / (m2 * n2), scale = sqrt(inverse);
    return (km_dihedral){.cosine = km_dot(m, n) * scale,
                         .sine = km_dot(first, n) * length * scale,
                         .by_first = km_scale(-length * n2 * inverse, m),
                         .by_last = km_scale(length * m2 * inverse, n),
                         .first_lever = km_dot(first, axis) * inverse_axis2,
                         .last_lever = km_dot(last, axis) * inverse_axis2};
}

/* The gradient by each of the four atoms, times `scale`. */
KM_INLINE void km_dihedral_gradient(const km_dihedral *dihedral, double scale, km_vec3 out[4])
{
    const km_vec3 first = km_scale(scale, dihedral->by_first), last = km_scale(scale, dihedral->by_last);
    const km_vec3 shift = km_sub(km_scale(dihedral->last_lever, last), km_scale(dihedral->first_lever, first));
    out[0] = first;
    out[1] = km_sub(shift, first);
    out[2] = km_neg(km_add(shift, last));
    out[3] = last;
}

/* From -pi to pi, with IUPAC's sign. */
KM_INLINE double km_dihedral_angle(km_dihedral dihedral) { return atan2(dihedral.sine, dihedral.cosine); }

#endif
