/* The density maps of an input's forces. Each is loaded once, for all the systems of the protocol. */
#ifndef KM_SIMULATION_MODEL_MAPS_H
#define KM_SIMULATION_MODEL_MAPS_H

#include "simulation/model/builder.h"

extern const km_key km_map_force_keys[];

km_status km_load_maps(km_model *model, const km_notes *notes, km_error *err);
km_status km_add_map_force(const km_builder *to, const km_node *entry, km_error *err);

/* Gives each atom its residue's correlation with the first map that acts on that, or else NaN. */
km_status km_measure_residue_fits(const km_model *model, const km_vec3 positions[], km_arena *arena, double **out,
                                  km_error *err);

#endif
