/* The input's moving spring. */
#ifndef KM_SIMULATION_MODEL_PULL_H
#define KM_SIMULATION_MODEL_PULL_H

#include "simulation/model/builder.h"

extern const km_key km_pull_keys[];
km_status km_add_pull(const km_builder *to, const km_node *entry, km_error *err);

#endif
