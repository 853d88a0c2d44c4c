/* An energy over two torsions, interpolated from a periodic grid by bicubic patches. */
#ifndef KM_FORCES_BONDED_CMAP_H
#define KM_FORCES_BONDED_CMAP_H

#include "molecule/parameters.h"

/* The energy and its derivatives, which are per grid step at the knots and per radian elsewhere. */
typedef struct km_cmap_point {
    double energy, by_phi, by_psi, by_both;
} km_cmap_point;

typedef struct km_cmap {
    int size;
    km_cmap_point *knots;
} km_cmap;

/* The derivatives at the knots come from periodic cubic splines. Returns false if memory runs out. */
bool km_cmap_fit(const km_cmap_grid *grid, km_arena *arena, km_cmap *out);

/* The angles lie between -pi and pi. Leaves by_both zero. */
km_cmap_point km_cmap_at(const km_cmap *map, double phi, double psi);

#endif
