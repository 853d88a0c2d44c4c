/* What the makers of JSON documents share. */
#ifndef KM_SIMULATION_JSON_BUILDER_H
#define KM_SIMULATION_JSON_BUILDER_H

#include "base/error.h"

#include <jansson.h>
#include <kinemol/state.h>

/* A document that is being filled. jansson's constructors give NULL when memory runs out, and pass a NULL on. */
typedef struct km_json_builder {
    json_t *root;
    bool failed;
} km_json_builder;

/* Adds a value under a key or, with a NULL key, at the end of a list. Returns the value, which the parent now owns. */
json_t *km_put(km_json_builder *builder, json_t *parent, const char *key, json_t *value);
/* Starts a document with the counts under `model`. */
km_status km_start_report(km_json_builder *builder, km_state *state, km_error *err);

/* Releases the document. If `status` is KM_OK, *out is its text, which the caller frees. */
km_status km_json_finish(km_json_builder *builder, km_status status, char **out, km_error *err);
/* The caller frees the text. NULL if the document is, or if memory runs out. `flags` are jansson's. */
char *km_json_dump(const json_t *document, size_t flags);

/* JSON has no NaN and no infinity, so those become null. */
json_t *km_json_real(double value);
/* Bytes that are not UTF-8 become question marks. */
json_t *km_json_any_text(const char *text);

#endif
