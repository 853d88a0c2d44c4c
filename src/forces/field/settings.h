/* The force field's settings: their defaults, and which go together. */
#ifndef KM_FORCES_FIELD_SETTINGS_H
#define KM_FORCES_FIELD_SETTINGS_H

#include "forces/pairs/method.h"

/* Checks the settings, for a box or NULL, and gives them with the method and the cutoff that they imply. */
km_status km_resolve_settings(const km_molecules *molecules, const km_forcefield_def *def, const km_mat3 *box,
                              km_forcefield_def *out, km_error *err);

/* Generalized Born with no box is left at KM_NONBONDED_AUTO above, since the faster method depends on what moves. */
void km_choose_method(const km_molecules *molecules, const km_rigid_sets *rigid, km_forcefield_def *def);

#endif
