#ifndef KM_SYSTEM_BUILD_MOLECULES_H
#define KM_SYSTEM_BUILD_MOLECULES_H

#include "system/system.h"

/* km_system_add_molecules, but with the force field of `interacting`: the same atoms, with other parameters. */
km_status km_system_add_molecules_as(km_system *system, const km_molecules *molecules, const km_molecules *interacting,
                                     const km_mobility_def *mobility, const km_forcefield_def *forcefield,
                                     km_error *err);

#endif
