/* The choices that a study made by default: a flat JSON object from paths such as "solvent.model" to values as an
 * input would give them. A checkpoint records them, and a resumed run fills them in where its input is silent, so that
 * a later release may change any default. */
#ifndef KM_SIMULATION_RUN_DEFAULTS_H
#define KM_SIMULATION_RUN_DEFAULTS_H

#include "simulation/run/plan.h"

#include <jansson.h>

/* The caller frees *out. */
km_status km_defaults_make(const km_plan *plan, json_t **out, km_error *err);

/* Those that a plan made of this input would have, or NULL if none can be made. It builds the whole model. */
json_t *km_defaults_of_today(const km_input *input);

/* Says which of a resumed plan's choices are not today's. */
void km_note_older_defaults(const json_t *kept, const json_t *today, const km_notes *notes);

/* A mapping of the input, which may be absent, and where its choices go. */
struct km_section {
    const km_node *node;
    const km_key *keys;
    char path[128]; /* empty, or with a dot at its end */
    json_t *all;
    bool *failed;
};

km_section km_section_inside(const km_section *outer, const char *name);
km_section km_section_item(const km_section *list, const km_node *item, int index);

/* Each records a value, unless the input gives one. A number has as few digits as give it back. */
void km_default_number(const km_section *in, const char *name, double value);
void km_default_choice(const km_section *in, const char *name, int value);
/* For a key whose default is the first choice in the table, whatever the model. */
void km_default_as_read(const km_section *in, const char *name);
void km_default_mobility(const km_section *owner, const km_mobility_def *def, bool with_masses);

#endif
