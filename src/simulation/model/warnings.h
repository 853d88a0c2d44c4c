/* What an input may say, but its author is unlikely to have meant. Each is said once, however many systems are built.
 */
#ifndef KM_SIMULATION_MODEL_WARNINGS_H
#define KM_SIMULATION_MODEL_WARNINGS_H

#include "simulation/model/model.h"

/* Of the values that match nothing, in all the selections that speak of the finished molecules. */
km_status km_warn_of_selections(const km_model *model, const km_notes *notes, km_error *err);

/* Of the named bodies whose principal moments no distribution of mass has. */
void km_warn_of_inertias(const km_node *root, const km_notes *notes);

#endif
