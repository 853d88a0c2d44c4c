/* What the built-in force elements share. */
#ifndef KM_SYSTEM_ELEMENTS_ELEMENT_H
#define KM_SYSTEM_ELEMENTS_ELEMENT_H

#include "system/state/state.h"

#include <float.h>

/* Adds a force whose data is a copy, which the system owns, of these bytes. */
km_status km_add_element(km_system *system, km_force_def def, const void *data, size_t size, km_error *err);

static inline km_parameter km_stiffness_parameter(double initial)
{
    return (km_parameter){"stiffness", initial, 0, DBL_MAX};
}

km_status km_check_coordinate(const km_system *system, int body, int coordinate, km_error *err);
/* The present length of the shortest spring that has a length at rest, or INFINITY. Needs the Position stage. */
double km_shortest_spring(const km_state *state);

#endif
