/* What the studies ask of the springs between points. */
#ifndef KM_SYSTEM_ELEMENTS_SPRINGS_H
#define KM_SYSTEM_ELEMENTS_SPRINGS_H

#include <kinemol/state.h>

/* The present length of the longest spring that has a length at rest, or 0. Needs the Position stage. */
double km_longest_spring(const km_state *state);

#endif
