/* What the studies ask of the springs between points. */
#ifndef KM_SYSTEM_ELEMENTS_SPRINGS_H
#define KM_SYSTEM_ELEMENTS_SPRINGS_H

#include <kinemol/state.h>

/* The present length of the shortest spring that has a length at rest, or INFINITY. Needs the Position stage. */
double km_shortest_spring(const km_state *state);

#endif
