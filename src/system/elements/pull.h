/* What the command asks of the moving springs. */
#ifndef KM_SYSTEM_ELEMENTS_PULL_H
#define KM_SYSTEM_ELEMENTS_PULL_H

#include <kinemol/state.h>

/* Of each pull that has no direction, and whose length dynamics has taken below zero. */
void km_warn_of_overdrawn_pulls(const km_state *state, const km_notes *notes);

#endif
