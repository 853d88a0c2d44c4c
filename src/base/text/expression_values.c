/* Evaluates an expression: at one point, or with its derivative at a batch of them. Each operation passes over the
 * whole batch, so that interpreting it costs little and its arithmetic is done in vectors. */
#include "base/text/operations.h"

#include <math.h>
#include <string.h>

static double step(double x) { return isnan(x) ? x : x >= 0; }

/* In one function, so that a sine and a cosine are one call. */
#define SLOPE(name, formula)                                 \
    static double name##_with_slope(double x, double *slope) \
    {                                                        \
        const double y = name(x);                            \
        *slope = (formula);                                  \
        return y;                                            \
    }

/* clang-format off */
SLOPE(sin, cos(x))
SLOPE(cos, -sin(x))
SLOPE(tan, 1 + y * y)
SLOPE(asin, 1 / sqrt(1 - x * x))
SLOPE(acos, -1 / sqrt(1 - x * x))
SLOPE(atan, 1 / (1 + x * x))
SLOPE(sinh, cosh(x))
SLOPE(cosh, sinh(x))
SLOPE(tanh, 1 - y * y)
SLOPE(exp, y)
SLOPE(log, 1 / x)
SLOPE(sqrt, 0.5 / y)
SLOPE(fabs, (x > 0) - (x < 0))
SLOPE(erf, M_2_SQRTPI * exp(-x * x))
SLOPE(erfc, -M_2_SQRTPI * exp(-x * x))
SLOPE(step, 0)

#define FUNCTION(name) {#name, KM_OP_FUNCTION, name, name##_with_slope}
const km_function km_functions[] = {
    FUNCTION(sin), FUNCTION(cos), FUNCTION(tan), FUNCTION(asin), FUNCTION(acos), FUNCTION(atan), FUNCTION(sinh),
    FUNCTION(cosh), FUNCTION(tanh), FUNCTION(exp), FUNCTION(log), FUNCTION(sqrt), FUNCTION(erf), FUNCTION(erfc),
    FUNCTION(step), {"abs", KM_OP_FUNCTION, fabs, fabs_with_slope},
    {.name = "min", .code = KM_OP_MIN}, {.name = "max", .code = KM_OP_MAX}, {.name = "select", .code = KM_OP_SELECT},
    {0}};
/* clang-format on */

/* NOLINTBEGIN(clang-analyzer-core.*): it cannot know that the parser gives each operation its operands. */

/* Of min and max, which pass a NaN on. */
static bool takes_first(km_opcode code, double a, double b)
{
    return isnan(a) || (code == KM_OP_MIN ? a <= b : a >= b);
}

static double operate(const km_operation *op, const double x[])
{
    switch (op->code) {
    case KM_OP_FUNCTION:
        return km_functions[op->index].value(x[0]);
    case KM_OP_NEGATE:
        return -x[0];
    case KM_OP_ADD:
        return x[0] + x[1];
    case KM_OP_SUBTRACT:
        return x[0] - x[1];
    case KM_OP_MULTIPLY:
        return x[0] * x[1];
    case KM_OP_DIVIDE:
        return x[0] / x[1];
    case KM_OP_POWER:
        return pow(x[0], x[1]);
    case KM_OP_MIN:
    case KM_OP_MAX:
        return takes_first(op->code, x[0], x[1]) ? x[0] : x[1];
    case KM_OP_SELECT:
        return isnan(x[0]) ? x[0] : x[0] != 0 ? x[1] : x[2];
    default:
        return op->number;
    }
}

double km_expression_value(const km_expression *expression, const double variables[])
{
    double stack[KM_MOST_OPERANDS], defined[KM_MOST_DEFINITIONS], *end = stack;
    for (const km_operation *op = expression->operations; op < expression->operations + expression->length; op++) {
        double *x = end - km_count_operands(op->code);
        if (op->code == KM_OP_STORE)
            defined[op->index] = *x;
        else if (op->code == KM_OP_RECALL)
            *x = defined[op->index];
        else
            *x = op->code == KM_OP_VARIABLE ? variables[op->index] : operate(op, x);
        end = x + 1;
    }
    return end > stack ? stack[0] : 0;
}

/* Batches */

typedef struct operand {
    const double *value, *slope; /* NULL if it is `uniform` at every point */
    double uniform;
} operand;

/* The result may be in the place of an operand, so each point is read before it is written. */
#define FOR_POINTS(new_value, new_slope)                       \
    _Pragma("omp simd") for (int k = 0; k < count; k++)        \
    {                                                          \
        const double value = (new_value), slope = (new_slope); \
        out->value[k] = value, out->slope[k] = slope;          \
    }

/* A slope of 0 stays 0, however steep the function: sqrt(max(0, x)) has a force everywhere. */
static double chain(double outer, double inner) { return inner == 0 ? 0 : outer * inner; }

/* By repeated squaring, which is much faster than pow. */
static void raise_to_whole(operand base, int exponent, int count, km_batch_values *out)
{
    const double *a = base.value, *da = base.slope;
    if (exponent == 2) {
        FOR_POINTS(a[k] * a[k], 2 * a[k] * da[k])
        return;
    }
    double square[KM_BATCH], lower[KM_BATCH]; /* the second becomes a^(exponent - 1) */
    for (int k = 0; k < count; k++)
        square[k] = exponent < 0 ? 1 / a[k] : a[k], lower[k] = 1;
    for (int bits = exponent < 0 ? 1 - exponent : exponent - 1; bits > 0; bits /= 2)
        for (int k = 0; k < count; k++) {
            lower[k] *= bits % 2 ? square[k] : 1;
            square[k] *= square[k];
        }
    FOR_POINTS(lower[k] * a[k], exponent * lower[k] * da[k])
}

static void raise_to_any(const operand x[2], int count, km_batch_values *out)
{
    for (int k = 0; k < count; k++) {
        const double a = x[0].value[k], b = x[1].value[k], value = pow(a, b), db = x[1].slope[k];
        const double by_base = b == 0 ? 0 : b * (a != 0 ? value / a : pow(a, b - 1));
        out->slope[k] = chain(by_base, x[0].slope[k]) + (db == 0 || value == 0 ? 0 : value * log(a) * db);
        out->value[k] = value;
    }
}

static void apply_function(const km_function *f, operand x, int count, km_batch_values *out)
{
    for (int k = 0; k < count; k++) {
        double slope;
        out->value[k] = f->with_slope(x.value[k], &slope);
        out->slope[k] = chain(slope, x.slope[k]);
    }
}

static void choose(km_opcode code, const operand x[], int count, km_batch_values *out)
{
    for (int k = 0; k < count; k++) {
        const double a = x[0].value[k];
        const int chosen = code != KM_OP_SELECT ? !takes_first(code, a, x[1].value[k]) : isnan(a) ? 0 : 1 + (a == 0);
        out->slope[k] = x[chosen].slope[k];
        out->value[k] = x[chosen].value[k];
    }
}

static void operate_on_batch(const km_operation *op, const operand x[], int count, km_batch_values *out)
{
    const operand last = x[km_count_operands(op->code) - 1];
    const double *a = x[0].value, *da = x[0].slope, *b = last.value, *db = last.slope;
    switch (op->code) {
    case KM_OP_FUNCTION:
        apply_function(&km_functions[op->index], x[0], count, out);
        break;
    case KM_OP_NEGATE:
        FOR_POINTS(-a[k], -da[k])
        break;
    case KM_OP_ADD: /* NOLINT(bugprone-branch-clone): it does not look into loops that have a pragma */
        FOR_POINTS(a[k] + b[k], da[k] + db[k])
        break;
    case KM_OP_SUBTRACT:
        FOR_POINTS(a[k] - b[k], da[k] - db[k])
        break;
    case KM_OP_MULTIPLY:
        FOR_POINTS(a[k] * b[k], da[k] * b[k] + a[k] * db[k])
        break;
    case KM_OP_DIVIDE:
        FOR_POINTS(a[k] / b[k], (da[k] - a[k] / b[k] * db[k]) / b[k])
        break;
    case KM_OP_POWER:
        raise_to_any(x, count, out);
        break;
    default:
        choose(op->code, x, count, out);
    }
}

static void spread(operand *x, int count, const double zeros[], km_batch_values *room)
{
    for (int k = 0; !x->value && k < count; k++)
        room->value[k] = x->uniform;
    if (!x->value)
        *x = (operand){room->value, zeros, 0};
}

/* room[k] belongs to x[k]. */
static operand result_of(const km_operation *op, operand x[], int count, const double zeros[], km_batch_values room[])
{
    const int n = km_count_operands(op->code);
    double uniform[3] = {0};
    bool is_uniform = true;
    for (int k = 0; k < n; k++)
        uniform[k] = x[k].uniform, is_uniform &= !x[k].value;
    if (is_uniform)
        return (operand){.uniform = operate(op, uniform)};
    const double exponent = op->code == KM_OP_POWER && !x[1].value ? x[1].uniform : 0;
    if (exponent != 0 && fabs(exponent) <= 100 && exponent == (int)exponent) {
        raise_to_whole(x[0], (int)exponent, count, room);
    } else {
        for (int k = 0; k < n; k++)
            spread(&x[k], count, zeros, &room[k]);
        operate_on_batch(op, x, count, room);
    }
    return (operand){room->value, room->slope, 0};
}

static operand copy_to(operand x, int count, km_batch_values *room)
{
    if (!x.value || x.value == room->value)
        return x;
    memcpy(room->value, x.value, (size_t)count * sizeof *x.value);
    memcpy(room->slope, x.slope, (size_t)count * sizeof *x.slope);
    return (operand){room->value, room->slope, 0};
}

void km_expression_slopes(const km_expression *expression, const km_column variables[], int count,
                          km_batch_values scratch[])
{
    operand stack[KM_MOST_OPERANDS], defined[KM_MOST_DEFINITIONS], *end = stack;
    km_batch_values *stored = scratch + expression->depth, *constants = stored + expression->n_definitions;
    double *ones = constants->value, *zeros = constants->slope;
    for (int k = 0; k < count; k++)
        ones[k] = 1, zeros[k] = 0;
    for (const km_operation *op = expression->operations; op < expression->operations + expression->length; op++) {
        operand *x = end - km_count_operands(op->code);
        if (op->code == KM_OP_STORE)
            defined[op->index] = copy_to(*x, count, &stored[op->index]);
        else if (op->code == KM_OP_RECALL)
            *x = defined[op->index];
        else if (op->code != KM_OP_VARIABLE)
            *x = result_of(op, x, count, zeros, scratch + (x - stack));
        else if (variables[op->index].is_uniform)
            *x = (operand){.uniform = *variables[op->index].values};
        else
            *x = (operand){variables[op->index].values, op->index == 0 ? ones : zeros, 0};
        end = x + 1;
    }
    if (!stack->value)
        memset(scratch->slope, 0, sizeof scratch->slope);
    spread(stack, count, zeros, scratch);
    copy_to(*stack, count, scratch);
}
/* NOLINTEND(clang-analyzer-core.*) */
