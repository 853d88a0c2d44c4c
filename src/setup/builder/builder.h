/* Coordinates from a sequence. docs/building.md describes the method. */
#ifndef KM_SETUP_BUILDER_BUILDER_H
#define KM_SETUP_BUILDER_BUILDER_H

#include "molecule/residues/sequence.h"

/* Gives the heavy atoms, ready for completion. The same sequence and seed give the same positions. If no structure is
 * found the status is KM_ERR_NUMERIC. `out` starts zeroed; free its arena, also on failure. */
km_status km_build_structure(const km_sequence *sequence, const km_shapes *shapes, uint64_t seed, km_structure *out,
                             km_error *err);

#endif
