/* What the restraints share: the shape of their energy, and reference positions. */
#ifndef KM_SYSTEM_RESTRAINTS_WELL_H
#define KM_SYSTEM_RESTRAINTS_WELL_H

#include "system/colvars/colvar.h"
#include "system/elements/element.h"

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

/* Whether the system can take a restraint with this well. */
static inline km_status km_check_restraint(const km_system *system, km_well well, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_check_not_negative(well.stiffness, "stiffness", err));
    if (!(well.max_force > 0) || !isfinite(well.stiffness / well.max_force))
        return km_fail(err, KM_ERR_INPUT, "max_force is %g; give a positive one", well.max_force);
    return KM_OK;
}

typedef struct km_reference {
    km_atom_set set;
    km_vec3 *positions; /* of the set's atoms */
} km_reference;

/* Checks the definition, and lists the selected atoms that have a reference position. */
km_status km_select_reference(km_system *system, const km_reference_def *def, km_reference *out, km_error *err);

#endif
