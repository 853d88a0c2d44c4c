/* One item of the input's `molecules`. */
#ifndef KM_SIMULATION_MODEL_ENTRY_H
#define KM_SIMULATION_MODEL_ENTRY_H

#include "simulation/input/input.h"

#include <kinemol/molecules.h>

/* What *out points to lives in the input and the arena. The caller checks whether the arena has failed. */
km_status km_read_entry(const km_input *input, const km_node *entry, km_arena *arena, km_molecule_def *out,
                        km_error *err);

#endif
