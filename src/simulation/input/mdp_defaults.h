/* What an input with a GROMACS system leaves to that system's files. */
#ifndef KM_SIMULATION_INPUT_MDP_DEFAULTS_H
#define KM_SIMULATION_INPUT_MDP_DEFAULTS_H

#include "simulation/input/input.h"

/* Before the input is checked. If it has a `top`, this finds the coordinates and the .mdp that it does not name, sets
 * input->mdp, and fills in the keys that it leaves out. */
km_status km_fill_from_mdp(km_input *input, km_error *err);

/* The same for one step, which is in `document`. */
km_status km_fill_step_from_mdp(const km_input *input, km_document *document, km_node *step, km_error *err);

#endif
