/* Generalized Born with a cutoff, beyond which multilevel summation takes over. work.h has the method. */
#ifndef KM_FORCES_BORN_CUTOFF_BORN_CUTOFF_H
#define KM_FORCES_BORN_CUTOFF_BORN_CUTOFF_H

#include "forces/born_cutoff/far_field.h"

extern const km_pair_method km_born_cutoff_pairs;

/* Whether it should take less time than the sum over all pairs. It depends on no timing, so that runs repeat. */
bool km_born_cutoff_is_faster(const km_molecules *molecules, const km_rigid_sets *rigid, double cutoff);

#endif
