/* What the restraints share: the shape of their energy, and the choice of their atoms. */
#ifndef KM_SYSTEM_RESTRAINTS_WELL_H
#define KM_SYSTEM_RESTRAINTS_WELL_H

#include "molecule/selection.h"
#include "system/elements/element.h"

#include <kinemol/restraints.h>

typedef struct km_well_value {
    double energy;
    double stiffness; /* the gradient of the energy is this times that of half the squared miss */
} km_well_value;

/* A hyperbola: stiffness s^2 / 2 for a small miss s, and of slope max_force for a large one. */
KM_INLINE km_well_value km_well_at(km_well well, double squared_miss)
{
    const double per_width = well.stiffness / well.max_force, root = sqrt(1 + squared_miss * per_width * per_width);
    return (km_well_value){well.stiffness * squared_miss / (1 + root), well.stiffness / root};
}

km_status km_check_well(km_well well, km_error *err);

/* NULL selects the solute's heavy atoms. These fail if the system has no molecules, and the second if the selection has
 * no atoms. */
km_status km_list_atoms(km_system *system, const char *selection, km_arena *arena, km_atom_set *out, km_error *err);
km_status km_select_atom_set(km_system *system, const char *selection, km_arena *arena, km_atom_set *out,
                             km_error *err);

#endif
