/* One try at a block: a search among sketches, the relaxation of the best, and the repair of strands that then clash.
 */
#ifndef KM_SETUP_BUILDER_BLOCK_H
#define KM_SETUP_BUILDER_BLOCK_H

#include "setup/builder/draft.h"

/* The first try, number 0, is close to ideal, and later ones stray further. KM_ERR_NUMERIC if it fails. Either way, the
 * block's atoms are not yet among the placed ones. */
km_status km_try_block(km_structure_draft *draft, int block, int try, km_random random, km_error *err);

#endif
