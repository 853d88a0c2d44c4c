/* Holds together the base pairs that lie within the piece's linkers, and lets them buckle and twist. */
#ifndef KM_SETUP_BUILDER_PAIRS_H
#define KM_SETUP_BUILDER_PAIRS_H

#include "setup/builder/draft.h"

/* Adds to a force for each atom of the piece, and returns the energy. */
double km_pairs_restrain(const km_structure_draft *draft, km_vec3 forces[]);
/* In nm, summed over the pairs: how far their middle hydrogen bonds are from ideal. */
double km_pairs_miss(const km_structure_draft *draft);
/* KM_ERR_NUMERIC if one has come apart. */
km_status km_pairs_check(const km_structure_draft *draft, km_error *err);

#endif
