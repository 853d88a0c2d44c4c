/* Fits built atoms between given ones, where building each on its neighbours has left a ring or a stretch open. */
#ifndef KM_MOLECULE_COMPLETE_REFINE_H
#define KM_MOLECULE_COMPLETE_REFINE_H

#include "molecule/complete/place.h"

/* A row's position in its shape, or in the mirror image of that. */
static inline km_vec3 km_ideal_position(const km_atom_origin *origin, int row)
{
    const km_vec3 ideal = origin->shape->rows[row].ideal;
    return (km_vec3){ideal.x, ideal.y, origin->mirrored ? -ideal.z : ideal.z};
}

/* Moves the residue's missing heavy atoms, of those that `are_placed`, until its bonds, angles, planes and centres are
 * as near its shape's as the given atoms allow. Does nothing if they are near already. */
void km_refine_residue(km_structure *structure, const km_atom_origin origins[], const bool are_placed[], int residue);

#endif
