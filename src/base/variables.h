/* An object's variables, listed by name. Copying, saving and restoring all go through one such list, so a new variable
 * is one more line in it. A name is part of the checkpoint format: one whose meaning or layout changes needs another.
 */
#ifndef KM_BASE_VARIABLES_H
#define KM_BASE_VARIABLES_H

#include "base/arena.h"

#include <stdint.h>

typedef enum km_number_type { KM_DOUBLE, KM_INT, KM_INT64, KM_UINT64, KM_BOOL } km_number_type;

#define KM_MOST_COUNTED 1e15 /* more steps or trials than any run takes, and far from overflow */

typedef struct km_variable {
    const char *name;
    km_number_type type;
    void *at;
    size_t count;
    bool expendable;    /* zeros will do in its place, though the path may then differ by rounding */
    double least, most; /* that a checkpoint may give it; both 0 if it may give anything */
} km_variable;

typedef struct km_variables {
    km_arena *arena; /* holds the list; its `failed` says whether the list is whole */
    km_variable *items;
    int count;
} km_variables;

/* Copies the name. */
void km_variables_add(km_variables *list, km_variable variable);

/* `count` numbers of one of the five types, with their range. */
#define KM_LIST_WITHIN(list, name, at, count, least, most)             \
    km_variables_add(list, (km_variable){name,                         \
                                         _Generic(*(at), double        \
                                                  : KM_DOUBLE, int     \
                                                  : KM_INT, int64_t    \
                                                  : KM_INT64, uint64_t \
                                                  : KM_UINT64, bool    \
                                                  : KM_BOOL),          \
                                         at, (size_t)(count), false, least, most})
#define KM_LIST_NUMBERS(list, name, at, count) KM_LIST_WITHIN(list, name, at, count, 0, 0)
#define KM_LIST_COUNTS(list, name, at, count) KM_LIST_WITHIN(list, name, at, count, 0, KM_MOST_COUNTED)
#define KM_LIST_COUNT(list, name, variable) KM_LIST_COUNTS(list, name, &(variable), 1)
#define KM_LIST_NUMBER(list, name, variable) KM_LIST_NUMBERS(list, name, &(variable), 1)
/* `count` structs that hold nothing but doubles. */
#define KM_LIST_STRUCTS(list, name, at, count) \
    km_variables_add(                          \
        list, (km_variable){name, KM_DOUBLE, at, (size_t)(count) * (sizeof *(at) / sizeof(double)), false, 0, 0})

bool km_variable_is_in_range(const km_variable *variable);
size_t km_variable_bytes(const km_variable *variable);

/* For two lists that were made alike. */
void km_variables_copy(const km_variables *to, const km_variables *from);

/* The values as one block of bytes, for use within one build of the program. */
size_t km_variables_bytes(const km_variables *list);
void km_variables_pack(const km_variables *list, void *block);
void km_variables_unpack(const km_variables *list, const void *block);

#endif
