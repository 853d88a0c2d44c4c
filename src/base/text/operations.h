/* What the parser of expressions hands to their evaluators: operations on a stack, in postfix order. */
#ifndef KM_BASE_OPERATIONS_H
#define KM_BASE_OPERATIONS_H

#include "base/text/expression.h"

/* Each level of nesting holds at most two arguments, and a sum's, a product's and a power's left operand. */
enum { KM_MOST_NESTING = 64, KM_MOST_OPERANDS = 5 * KM_MOST_NESTING + 4, KM_MOST_DEFINITIONS = 32 };

typedef enum km_opcode {
    KM_OP_NUMBER, /* these take no operand */
    KM_OP_VARIABLE,
    KM_OP_RECALL,
    KM_OP_STORE, /* one; this keeps a definition's value for KM_OP_RECALL */
    KM_OP_FUNCTION,
    KM_OP_NEGATE,
    KM_OP_ADD, /* two */
    KM_OP_SUBTRACT,
    KM_OP_MULTIPLY,
    KM_OP_DIVIDE,
    KM_OP_POWER,
    KM_OP_MIN,
    KM_OP_MAX,
    KM_OP_SELECT /* three */
} km_opcode;

static inline int km_count_operands(km_opcode code)
{
    return (code >= KM_OP_STORE) + (code >= KM_OP_ADD) + (code >= KM_OP_SELECT);
}

typedef struct km_operation {
    km_opcode code;
    int index; /* of a variable, a definition or a function */
    double number;
} km_operation;

/* The last has no name. */
typedef struct km_function {
    const char *name;
    km_opcode code;
    double (*value)(double x), (*with_slope)(double x, double *slope); /* of a KM_OP_FUNCTION */
} km_function;

extern const km_function km_functions[];

#endif
