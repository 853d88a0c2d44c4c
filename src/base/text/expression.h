/* Arithmetic expressions: numbers, named variables, pi, + - * / ^, parentheses and the usual functions. Definitions may
 * follow, in any order: "k*d^2; d = r - 1". */
#ifndef KM_BASE_EXPRESSION_H
#define KM_BASE_EXPRESSION_H

#include "base/arena.h"
#include "base/error.h"

enum { KM_MOST_VARIABLES = 64, KM_BATCH = 64 };

typedef struct km_expression {
    struct km_operation *operations;
    int length, depth, n_definitions;
    uint64_t used; /* bit i is set if it reads variable i */
} km_expression;

/* The result lives in the arena. A name's case matters only if that tells two apart. */
km_status km_expression_parse(const char *text, const char *const variables[], int n_variables, km_arena *arena,
                              km_expression *out, km_error *err);
/* Whether a variable may have this name. */
bool km_is_free_name(const char *name);

double km_expression_value(const km_expression *expression, const double variables[]);

/* A variable, at each point of a batch. */
typedef struct km_column {
    const double *values;
    bool is_uniform; /* then there is one value for all */
} km_column;

typedef struct km_batch_values {
    _Alignas(64) double value[KM_BATCH], slope[KM_BATCH];
} km_batch_values;

static inline int km_expression_scratch(const km_expression *e) { return e->depth + e->n_definitions + 1; }

/* At up to KM_BATCH points: the values, and their exact derivatives by the first variable, which is not uniform. They
 * are left in scratch[0], of km_expression_scratch items. A jump adds nothing to a derivative. */
void km_expression_slopes(const km_expression *expression, const km_column variables[], int count,
                          km_batch_values scratch[]);

#endif
