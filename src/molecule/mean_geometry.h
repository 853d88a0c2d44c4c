/* The lengths and angles that a flexible molecule has on average, whatever its conformation. */
#ifndef KM_MOLECULE_MEAN_GEOMETRY_H
#define KM_MOLECULE_MEAN_GEOMETRY_H

#include "molecule/molecules.h"

/* Copies of the harmonic terms, whose rest values are those means. */
typedef struct km_mean_geometry {
    km_bond_term *bonds;
    km_angle_term *angles;
} km_mean_geometry;

/* Only the 1-4 pairs across a chosen atom count. Of the positions, only the cis or trans of bonds between two planar
 * atoms counts. Returns false if memory runs out. */
bool km_find_mean_geometry(const km_molecules *molecules, const km_vec3 positions[], const bool chosen[],
                           km_arena *arena, km_mean_geometry *out);

#endif
