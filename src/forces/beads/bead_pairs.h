/* The sums over pairs of a model that brings its own, as bead models do. */
#ifndef KM_FORCES_BEADS_BEAD_PAIRS_H
#define KM_FORCES_BEADS_BEAD_PAIRS_H

#include "forces/beads/layer.h"
#include "forces/pairs/method.h"

extern const km_pair_method km_bead_pairs;

/* Checks the surroundings of such a model, and keeps only what it reads: the salt and the temperature. */
km_status km_resolve_bead_settings(const km_pair_model *model, const km_forcefield_def *def, km_forcefield_def *out,
                                   km_error *err);

/* A layer that lacks only its plan. `solvent` gives the dielectric constant, the salt and the temperature. */
km_layer_model km_layer_of(km_pair_sum sum, const km_forcefield_def *solvent, km_instruction_set set);

double km_choose_bead_buffer(int n_beads);
km_status km_check_layer_box(const km_mat3 *box, double cutoff, km_error *err);

#endif
