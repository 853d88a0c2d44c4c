/* Numbers with units, such as "8 fs" or "10 kcal/mol/Å^2". */
#ifndef KM_BASE_UNITS_H
#define KM_BASE_UNITS_H

#include <kinemol/base.h>

typedef enum km_unit_system { KM_UNITS_MOLECULAR, KM_UNITS_SI } km_unit_system;

/* Reads a finite number with an optional unit, which must measure the same kind of thing as `wanted` ("" for a pure
 * number). The result, like a bare number, is in `wanted` itself, or under KM_UNITS_SI in its SI equivalent. If
 * `wanted` is NULL any unit will do, and the result is in nm, ps, Da, K, e and rad, which make kJ/mol. */
km_status km_parse_quantity(const char *text, const char *wanted, km_unit_system system, double *out, km_error *err);

#endif
