/* First positions for a loop between two anchors: nearly closed, and nearly clear of its surroundings. */
#ifndef KM_SETUP_GAPS_GROWTH_H
#define KM_SETUP_GAPS_GROWTH_H

#include "setup/builder/draft.h"

/* The farthest that one residue takes a chain, in nm. */
static inline double km_longest_step(const km_residue_shape *shape)
{
    return shape->kind == KM_RESIDUE_PROTEIN ? 0.37 : 0.7;
}

/* Places the atoms of an insertion, and gives it a gap before its end. KM_ERR_NUMERIC if it came nowhere near that. */
km_status km_grow_loop(km_structure_draft *draft, km_random *random, km_error *err);

#endif
