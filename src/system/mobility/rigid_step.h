/* The time step of a model in which only large bodies move. */
#ifndef KM_SYSTEM_MOBILITY_RIGID_STEP_H
#define KM_SYSTEM_MOBILITY_RIGID_STEP_H

#include "base/error.h"
#include "molecule/molecules.h"

#include <kinemol/system.h>

/* The longest step that the bodies' contacts allow at this temperature, if the force field is the only force; 0 unless
 * all that moves is bodies of atoms, with no spring between them. `is_relaxed` says that the clashes in the molecules'
 * coordinates will be gone. */
km_status km_find_rigid_step(const km_molecules *molecules, const km_mobility_def *mobility, double temperature,
                             bool is_relaxed, double *time_step, km_error *err);

#endif
