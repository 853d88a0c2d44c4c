/* What the makers of JSON documents share. */
#ifndef KM_APP_RESULTS_DRAFT_H
#define KM_APP_RESULTS_DRAFT_H

#include "base/error.h"

#include <jansson.h>
#include <kinemol/state.h>

/* A document that is being filled. jansson's constructors give NULL when memory runs out, and pass a NULL on. */
typedef struct km_draft {
    json_t *root;
    bool failed;
} km_draft;

/* Adds a value under a key or, with a NULL key, at the end of a list. Returns the value, which the parent now owns. */
json_t *km_put(km_draft *draft, json_t *parent, const char *key, json_t *value);
/* Starts a document with the counts under `model`. */
km_status km_draft_start(km_draft *draft, km_state *state, km_error *err);

static inline km_status km_draft_finish(km_draft *draft, km_status status, json_t **out, km_error *err)
{
    *out = draft->root;
    return status == KM_OK && draft->failed ? km_no_memory(err, "the report") : status;
}

void km_print_counts(const json_t *document);
/* As one line of standard output. `flags` are jansson's. */
km_status km_print_json(const json_t *document, size_t flags, km_error *err);
/* The failure of a write to standard output, with errno's cause. */
km_status km_cannot_print(km_error *err);

/* JSON has no NaN and no infinity, so those become null. */
json_t *km_json_real(double value);
/* Bytes that are not UTF-8 become question marks. */
json_t *km_json_any_text(const char *text);
double km_json_number(const json_t *object, const char *key);
const char *km_json_text(const json_t *object, const char *key);

enum { KM_ROWS_SHOWN = 20 }; /* of a table in the text; the JSON has them all */

#endif
