/* How the table of keys is written, how a document is checked against it, and how checked values are read. */
#ifndef KM_SIMULATION_INPUT_SCHEMA_H
#define KM_SIMULATION_INPUT_SCHEMA_H

#include "base/text/units.h"
#include "simulation/input/document.h"

#include <kinemol/system.h>

typedef enum km_kind {
    KM_NUMBER,       /* with an optional unit */
    KM_JOINT_NUMBER, /* the same, but its unit depends on a mobilizer or its place, so km_convert reads it later */
    KM_INTEGER,      /* from 0 */
    KM_TEXT,
    KM_CHOICE,
    KM_SECTION /* a mapping, with keys of its own */
} km_kind;

enum {
    KM_REQUIRED = 1,
    KM_POSITIVE = 2,
    KM_NOT_NEGATIVE = 4,
    KM_MANY = 8,         /* a list of such values */
    KM_ONE_OR_MANY = 16, /* one value, or a list */
    KM_WIDE = 32,        /* an integer of 64 bits; others fit an int */
    KM_BY_NAME = 64      /* a mapping from names of the user's to such values */
};

typedef struct km_key km_key;
typedef struct km_choice km_choice;
struct km_builder;
struct km_step_kind;

/* Arrays of keys and of choices end with an entry that has no name. */
struct km_key {
    const char *name;
    km_kind kind;
    unsigned flags;
    const char *help;
    const char *unit;         /* of a bare number in molecular units; NULL for a pure number */
    int lengths[2];           /* that a list may have; none means any */
    const km_choice *choices; /* unless the key is required, the first is the default */
    const km_key *keys;       /* of a section */
    const char *needs;        /* a key of the same mapping without which this one does not apply */
    const char *alternative;  /* one that cannot be given with it, and stands in for it if it is required */
};

struct km_choice {
    const char *name;
    int value;
    const char *help;
    const km_key *keys; /* further keys of the same mapping, which apply only with this choice */
    km_status (*add)(const struct km_builder *to, const km_node *entry, km_error *err); /* for a kind of force */
    const struct km_step_kind *step;                                                    /* for a kind of step */
};

/* Checks every name, type, length, unit and range, and stores each value in its node. */
km_status km_schema_check(km_node *root, const km_key keys[], km_unit_system units, km_error *err);

/* The key of this name among these and those that their choices bring; or NULL. */
const km_key *km_schema_find(const km_key keys[], const char *name);

/* These read a checked mapping, which may be NULL, and give `fallback` for a key that is absent. */
double km_get_number(const km_node *mapping, const char *name, double fallback);
int64_t km_get_integer(const km_node *mapping, const char *name, int64_t fallback);
const char *km_get_text(const km_node *mapping, const char *name, const char *fallback);
int km_get_choice(const km_node *mapping, const char *name, int fallback);
bool km_is_chosen(const km_node *mapping, const char *name, const char *choice); /* false if it is absent */
/* Leaves `out` as it is beyond the numbers that were given. */
void km_get_numbers(const km_node *mapping, const char *name, double out[]);
km_vec3 km_get_vector(const km_node *mapping, const char *name); /* zero if absent */
/* Of a value that is one number, for both ends, or a list of two. */
void km_node_ends(const km_node *node, double ends[2]);
int km_get_count(const km_node *mapping, const char *name); /* of a list's items */

/* Reads a KM_JOINT_NUMBER, now that its unit is known. With a NULL node, *out is 0. */
km_status km_convert(const km_node *node, const char *unit, km_unit_system units, double *out, km_error *err);

#endif
