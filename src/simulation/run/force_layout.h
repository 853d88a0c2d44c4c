/* What a trajectory says of the forces that a picture shows. */
#ifndef KM_SIMULATION_RUN_FORCE_LAYOUT_H
#define KM_SIMULATION_RUN_FORCE_LAYOUT_H

#include "formats/hdf5/h5md.h"
#include "simulation/run/plan.h"

/* The arrays of both are in the arena, which says if memory runs out. */

/* `chosen` marks the atoms that are recorded, or is NULL for all. A spring with an end among the others is left out. */
km_status km_describe_springs(const km_plan *plan, const bool chosen[], km_arena *arena, km_spring_layout *out,
                              km_error *err);
/* The first map. A large one is cut down to the surroundings of the atoms, and then averaged over blocks of points. */
km_map_layout km_describe_map(const km_model *model, km_arena *arena);

#endif
