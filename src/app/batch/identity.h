/* What makes a study the same study: a flat JSON object from paths such as "solvent.salt" to their values as text.
 * It holds what the input means, not how it was typed, and nothing that may change from one job to the next. */
#ifndef KM_APP_IDENTITY_H
#define KM_APP_IDENTITY_H

#include "app/run/plan.h"

/* The caller frees *out. */
km_status km_identity_make(const km_plan *plan, char **out, km_error *err);

/* Fails, and names the differences, unless the two agree. A study that has reached `step` of its protocol may change
 * that step's length, and all later steps. */
km_status km_identity_compare(const char *before, const char *now, int step, km_error *err);

#endif
