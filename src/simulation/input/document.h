/* A YAML document as a tree whose nodes remember where they were written. */
#ifndef KM_SIMULATION_INPUT_DOCUMENT_H
#define KM_SIMULATION_INPUT_DOCUMENT_H

#include "base/arena.h"
#include "base/error.h"

enum {
    KM_DOCUMENT_BYTES = 16 << 20,        /* after gunzip */
    KM_DOCUMENT_NODES = 2000000,         /* after aliases are expanded */
    KM_DOCUMENT_COPIED_BYTES = 64 << 20, /* of the values that aliases repeat */
    KM_DOCUMENT_DEPTH = 32,
    KM_DOCUMENT_KEYS = 100 /* in one mapping */
};

typedef enum km_node_shape { KM_NULL, KM_SCALAR, KM_LIST, KM_MAPPING } km_node_shape;

typedef struct km_node {
    km_node_shape shape;
    int count;          /* of its children */
    const char *source; /* a file's path, or a --set option */
    int line;           /* from 1; 0 in an option */
    const char *name;   /* its key, if its parent is a mapping */
    const char *text;   /* of a scalar */
    bool is_recorded;   /* a checkpoint supplied it, where the user gave nothing */
    struct km_node *parent, *first, *last, *next;

    /* Filled in when the document is checked against the table of keys. */
    const struct km_key *key;
    union {
        double number;
        int64_t integer;
        const struct km_choice *choice;
    } value;
} km_node;

/* Visits the children of a node, which may be NULL. */
#define KM_EACH(child, node) for (const km_node *(child) = km_node_first(node); (child); (child) = (child)->next)

typedef struct km_document {
    km_arena arena;
    const char *text; /* the file as it was read */
    km_node *root;    /* a mapping */
    int n_nodes;
    size_t copied_bytes;
    char *spare; /* what is left of the block that nodes and strings are cut from */
    size_t spare_size;
} km_document;

/* `path` is borrowed. Free the document whether or not this succeeds. */
km_status km_document_read(km_document *document, const char *path, km_error *err);
/* The same from a text, which is borrowed too. The document holds nothing yet, though its arena may. */
km_status km_document_parse(km_document *document, const char *text, const char *source, km_error *err);
/* Applies "path.to.key=value", where the value is YAML. Missing parents are made, and null removes a key. */
km_status km_document_set(km_document *document, const char *setting, km_error *err);
/* Gives the key at "path.to.key" a value that a checkpoint has recorded, unless it has one. */
km_status km_document_fill(km_document *document, const char *path, const char *value, km_error *err);
/* Adds a key to a mapping that has none of that name, not even a null one. The value is YAML. `name` and `source` are
 * borrowed. Unless `added` is NULL, it gets the new node, or NULL. */
km_status km_document_default(km_document *document, km_node *mapping, const char *name, const char *value,
                              const char *source, km_node **added, km_error *err);
void km_document_free(km_document *document);

const km_node *km_node_first(const km_node *node);
/* NULL if the mapping is NULL, or the key is absent or null. */
const km_node *km_node_find(const km_node *mapping, const char *name);
/* The same, and NULL too if it was a checkpoint that supplied the value. */
const km_node *km_node_given(const km_node *mapping, const char *name);

/* Puts "file:line: path.to.key: " before the message. */
void km_node_locate(const km_node *node, km_error *err);
#define km_node_fail(node, err, ...) (km_write_error(err, __VA_ARGS__), km_node_locate(node, err), KM_ERR_INPUT)
/* Passes a call's status on, and blames the node for any failure. */
km_status km_node_blame(const km_node *node, km_status status, km_error *err);

#endif
