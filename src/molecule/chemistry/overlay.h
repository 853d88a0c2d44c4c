/* Lays a residue's heavy atoms on a drawing of its molecule, which may have more. */
#ifndef KM_MOLECULE_CHEMISTRY_OVERLAY_H
#define KM_MOLECULE_CHEMISTRY_OVERLAY_H

#include "molecule/compound.h"

/* Finds for each atom of `seen` one of `drawing`, so that elements and bonds agree: by name if that works, and else the
 * way whose bond orders best suit the lengths. False if there is none, or if the scratch arena fails. */
bool km_overlay(const km_compound *seen, const km_compound *drawing, km_arena *scratch, int image[]);

/* By how much, in nm, a bond is longer than is usual for this order. */
double km_length_excess(const km_compound_atom *a, const km_compound_atom *b, int order);

/* The order of the bond between two atoms, or 0. */
int km_order_between(const km_compound *compound, int a, int b);

#endif
