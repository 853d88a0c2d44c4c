/* The sums over pairs of a bead model. */
#ifndef KM_FORCES_BEADS_BEAD_PAIRS_H
#define KM_FORCES_BEADS_BEAD_PAIRS_H

#include "forces/pairs/method.h"

extern const km_pair_method km_bead_pairs;

/* Checks the surroundings of a bead model, and keeps only what it reads: the salt and the temperature. */
km_status km_settle_bead_settings(const km_bead_model *model, const km_forcefield_def *def, km_forcefield_def *out,
                                  km_error *err);

#endif
