/* What the built-in force elements share. */
#ifndef KM_SYSTEM_ELEMENTS_ELEMENT_H
#define KM_SYSTEM_ELEMENTS_ELEMENT_H

#include "system/state/state.h"

/* Adds a force whose data is a copy, which the system owns, of these bytes. */
km_status km_add_element(km_system *system, km_force_def def, const void *data, size_t size, km_error *err);

km_status km_check_not_negative(double value, const char *name, km_error *err);
km_status km_check_coordinate(const km_system *system, int body, int coordinate, km_error *err);

#endif
