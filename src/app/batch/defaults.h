/* The choices that a study made by default: a flat JSON object from paths such as "solvent.model" to values as an
 * input would give them. A checkpoint records them, and a resumed run fills them in where its input is silent, so that
 * a later release may change any default. */
#ifndef KM_APP_DEFAULTS_H
#define KM_APP_DEFAULTS_H

#include "app/run/plan.h"

#include <jansson.h>

/* The caller frees *out. */
km_status km_defaults_make(const km_plan *plan, json_t **out, km_error *err);

/* Those that a plan made of this input would have, or NULL if none can be made. It builds the whole model. */
json_t *km_defaults_of_today(const km_input *input);

/* Says which of a resumed plan's choices are not today's. */
void km_note_older_defaults(const json_t *kept, const json_t *today, const km_notes *notes);

#endif
