/* Lengths and times that are given as text, apart from the input. */
#ifndef KM_SIMULATION_INPUT_OPTIONS_H
#define KM_SIMULATION_INPUT_OPTIONS_H

#include "base/error.h"
#include "base/text/units.h"

/* The text may carry a unit. If it is NULL, *out stays as it is. A length is above zero. */
km_status km_read_length_option(const char *name, const char *text, km_unit_system units, double *out, km_error *err);
km_status km_read_time_option(const char *name, const char *text, km_unit_system units, double *out, km_error *err);
km_status km_read_positive_option(const char *name, const char *text, const char *unit, double *out, km_error *err);

#endif
