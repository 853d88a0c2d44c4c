/* The input's custom potentials. */
#ifndef KM_SIMULATION_MODEL_CUSTOM_H
#define KM_SIMULATION_MODEL_CUSTOM_H

#include "simulation/model/builder.h"

extern const km_key km_custom_term_keys[], km_custom_pair_keys[];

/* The value of the entry's `type` is the number of atoms in a term. */
km_status km_add_custom_terms(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_custom_pairs(const km_builder *to, const km_node *entry, km_error *err);

#endif
