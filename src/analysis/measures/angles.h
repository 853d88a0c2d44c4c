/* Angles in degrees, as results give them. */
#ifndef KM_ANALYSIS_MEASURES_ANGLES_H
#define KM_ANALYSIS_MEASURES_ANGLES_H

#include "base/math/angles.h"
#include "base/math/constants.h"

/* From the three bonds along the chain. */
static inline double km_torsion_in_degrees(const km_vec3 bonds[3])
{
    return km_dihedral_angle(km_measure_dihedral(bonds[0], bonds[1], bonds[2])) / KM_DEGREE;
}

#endif
