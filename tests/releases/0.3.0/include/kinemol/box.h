/* Changing a state's periodic box, as to that of a stored frame, and the pressure in it. */
#ifndef KINEMOL_BOX_H
#define KINEMOL_BOX_H

#include <kinemol/state.h>

/* The atoms stay where they are. As under a barostat the box must be the system's, stretched along x, y and z. PME
 * keeps its grid, so each stretch may be from a half to two. */
KM_API km_status km_state_set_box(km_state *state, km_mat3 box, km_error *err);

/* The pressure tensor in bar, from the force field, custom potentials and the motion of the molecules' centres of mass.
 * It costs one evaluation of the forces. docs/periodic.md says what it holds. */
KM_API km_status km_state_pressure(km_state *state, km_mat3 *pressure, km_error *err);

#endif
