/* What the custom potentials share. */
#ifndef KM_SYSTEM_ELEMENTS_CUSTOM_H
#define KM_SYSTEM_ELEMENTS_CUSTOM_H

#include "base/text/expression.h"
#include "forces/pairs/configuration.h"
#include "system/elements/element.h"

#include <kinemol/custom.h>

/* The names of an expression's variables, and a user's parameters sorted by kind. Names are in the system's arena. */
typedef struct km_custom_variables {
    int count, n_uniform, n_own;
    const char *names[KM_MOST_VARIABLES];
    km_parameter uniform[KM_MOST_CUSTOM_PARAMETERS];
    km_custom_parameter own[KM_MOST_VARIABLES / 2];
} km_custom_variables;

/* Checks the system and the parameters. Only the argument and the uniform ones are among the names as yet. */
km_status km_list_custom_variables(km_system *system, const char *argument, int count,
                                   const km_custom_parameter parameters[], km_custom_variables *out, km_error *err);
/* Refuses an expression that does not depend on the argument, or on each uniform parameter. */
km_status km_parse_custom_energy(km_system *system, const char *text, const km_custom_variables *variables,
                                 km_expression *out, km_error *err);
km_status km_refuse_unused_parameter(const char *name, km_error *err);

/* The state's values of the uniform parameters, and all else that a sum needs. */
km_configuration km_read_custom_context(km_force_context *context, double uniform[]);

#endif
