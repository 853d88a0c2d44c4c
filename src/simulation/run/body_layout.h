/* What a trajectory says of the model, so that it can be analysed and drawn without its input. */
#ifndef KM_SIMULATION_RUN_BODY_LAYOUT_H
#define KM_SIMULATION_RUN_BODY_LAYOUT_H

#include "formats/hdf5/h5md.h"
#include "simulation/run/plan.h"

/* Of the chosen atoms; NULL chooses all. If memory runs out, the arena says so. */
km_body_layout km_describe_body_layout(const km_plan *plan, const bool chosen[], km_arena *arena);

#endif
