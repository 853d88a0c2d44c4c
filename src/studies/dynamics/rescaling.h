/* The thermostat of Bussi, Donadio and Parrinello (J. Chem. Phys. 126, 014101, 2007): all velocities are scaled alike,
 * so that the kinetic energy relaxes to its canonical distribution and the motion is hardly disturbed. */
#ifndef KM_STUDIES_RESCALING_H
#define KM_STUDIES_RESCALING_H

#include "system/state/state.h"

/* For a state whose `dof` degrees of freedom have this kinetic energy, after some number of relaxation times. */
void km_rescale_velocities(km_state *state, double kinetic, int dof, double temperature, double relaxations);

#endif
