/* What a trajectory says of the model, so that it can be analysed and drawn without its input. */
#ifndef KM_SIMULATION_RUN_BODY_LAYOUT_H
#define KM_SIMULATION_RUN_BODY_LAYOUT_H

#include "formats/hdf5/h5md.h"
#include "simulation/run/plan.h"

/* Of the chosen atoms; NULL chooses all. The arrays are in the arena. */
km_status km_describe_body_layout(const km_plan *plan, const bool chosen[], km_arena *arena, km_body_layout *out,
                                  km_error *err);

#endif
