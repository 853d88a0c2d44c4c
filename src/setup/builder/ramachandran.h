/* How likely an amino acid's phi and psi are in a loop: a few von Mises peaks on the Ramachandran plot. Angles are in
 * rad. */
#ifndef KM_SETUP_BUILDER_RAMACHANDRAN_H
#define KM_SETUP_BUILDER_RAMACHANDRAN_H

#include "base/math/random.h"
#include "molecule/residues/shapes.h"

typedef struct km_ramachandran km_ramachandran;

/* `next` is the residue after it, or NULL. */
const km_ramachandran *km_ramachandran_of(const km_residue_shape *shape, const km_residue_shape *next);

/* Minus the logarithm of the density, and its slopes. Above KM_RAMACHANDRAN_OUTLIER hardly any real residue lies. */
double km_ramachandran_energy(const km_ramachandran *plot, const double angles[2], double slopes[2]);
#define KM_RAMACHANDRAN_OUTLIER 9.0

void km_ramachandran_draw(const km_ramachandran *plot, km_random *random, double angles[2]);

#endif
