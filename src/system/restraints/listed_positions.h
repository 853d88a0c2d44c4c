/* The position restraints that a topology lists, as terms of the form `position`. */
#ifndef KM_SYSTEM_RESTRAINTS_LISTED_POSITIONS_H
#define KM_SYSTEM_RESTRAINTS_LISTED_POSITIONS_H

#include "system/system.h"

/* Adds nothing if the system's molecules have none. */
km_status km_add_listed_positions(km_system *system, km_error *err);

#endif
