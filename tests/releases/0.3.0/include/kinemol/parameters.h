/* Named parameters: the numbers of a system's forces that a state may change between steps. They are variables of the
 * state, so copies and checkpoints carry them. docs/restraints.md lists those of each kind of force. */
#ifndef KINEMOL_PARAMETERS_H
#define KINEMOL_PARAMETERS_H

#include <kinemol/state.h>

typedef struct km_parameter {
    /* "OWNER.PARAMETER", such as "tug.speed". The owner is the force's name (see km_system_name_forces) or else its
     * kind. Further forces of one owner are "OWNER-2" and so on, those that report quantities first. */
    const char *name;
    double initial;     /* what the force was made with, in the same unit */
    double least, most; /* that it may be set to */
} km_parameter;

/* Those of a finished system, which owns them; NULL past the last. */
KM_API int km_system_parameter_count(const km_system *system);
KM_API const km_parameter *km_system_parameter(const km_system *system, int index);
KM_API int km_system_find_parameter(const km_system *system, const char *name); /* -1 if there is none */

KM_API double km_state_parameter(const km_state *state, int index); /* now; NaN if there is no such parameter */
/* Ends any ramp of it. NaN restores the initial value. Forces and energies must then be realized again. */
KM_API km_status km_state_set_parameter(km_state *state, int index, double value, km_error *err);

#endif
