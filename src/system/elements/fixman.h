/* What the Fixman correction shares with the sampler, whose test of acceptance has the same term. */
#ifndef KM_SYSTEM_ELEMENTS_FIXMAN_H
#define KM_SYSTEM_ELEMENTS_FIXMAN_H

#include "system/state/state.h"

#define KM_FIXMAN_TERM "fixman"

/* Factors the state, which must be at the Position stage. Fails with KM_ERR_NUMERIC if a loop is locked, since its
 * determinant is then zero. */
km_status km_factor_unlocked(km_state *state, km_error *err);

#endif
