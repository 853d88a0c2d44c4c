/* Changing a state's periodic box, as to that of a stored frame. */
#ifndef KINEMOL_BOX_H
#define KINEMOL_BOX_H

#include <kinemol/state.h>

/* The atoms stay where they are. As under a barostat the box must keep the system's shape, and PME keeps its grid, so
 * the edges may be from half to twice the system's. */
KM_API km_status km_state_set_box(km_state *state, km_mat3 box, km_error *err);

#endif
