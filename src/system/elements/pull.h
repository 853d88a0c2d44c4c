/* What the command asks of the moving springs. */
#ifndef KM_SYSTEM_ELEMENTS_PULL_H
#define KM_SYSTEM_ELEMENTS_PULL_H

#include "system/colvars/colvar.h"

/* A spring on a collective variable, whose length at rest moves. On an RMSD it is a morph. */
typedef struct km_moving_spring {
    km_colvar extension;
    double weight;   /* multiplies the stiffness */
    double length;   /* at first, or NaN for the extension */
    double least;    /* where the length stops */
    double duration; /* in which a morph gets there; or 0 for the state's */
} km_moving_spring;

km_status km_add_moving_spring(km_system *system, const km_moving_spring *p, double stiffness, double speed,
                               km_error *err);

/* Of each pull that has no direction, and whose length dynamics has taken below zero. */
void km_warn_of_overdrawn_pulls(const km_state *state, const km_notes *notes);

#endif
