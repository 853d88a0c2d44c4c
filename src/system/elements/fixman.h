/* What the Fixman correction shares with the sampler, whose test of acceptance has the same term. */
#ifndef KM_SYSTEM_ELEMENTS_FIXMAN_H
#define KM_SYSTEM_ELEMENTS_FIXMAN_H

#include "system/state/state.h"

#define KM_FIXMAN_TERM "fixman"

/* Factors the state, which must be at the Position stage. Fails with KM_ERR_NUMERIC if a loop is locked, since its
 * determinant is then zero. */
km_status km_factor_unlocked(km_state *state, km_error *err);

/* The correction of the mobility `internal`, unless the system has one as an energy term. It acts only in dynamics, at
 * the state's fixman_temperature, and is no part of the potential energy. Call it once all else has been added. */
km_status km_add_internal_fixman(km_system *system, km_error *err);
/* Its energy, which dynamics conserves together with the others. Needs the Dynamics stage. */
double km_internal_fixman_energy(const km_state *state);
/* Why the last step of dynamics went without that correction, or NULL. */
const char *km_why_no_internal_fixman(const km_state *state);

#endif
