/* The bias of umbrella sampling: stiffness (value - centre)^2 / 2, on any collective variable. */
#ifndef KM_SYSTEM_RESTRAINTS_UMBRELLA_H
#define KM_SYSTEM_RESTRAINTS_UMBRELLA_H

#include "system/colvars/colvar.h"

typedef struct km_umbrella_def {
    km_colvar variable;
    double stiffness, target;
    /* The time in which the centre moves evenly to the target, from the value that the variable has when dynamics
     * begins to use the bias. Until then it is slack. With 0 the centre is always at the target. */
    double approach;
} km_umbrella_def;

/* The three numbers are its named parameters. It reports the quantities "value" and "centre". A torsion's value is the
 * one within half a turn of the centre. */
km_status km_system_add_umbrella(km_system *system, const km_umbrella_def *def, km_error *err);

#endif
