#include "base/text/expression.h"

#include "base/math/constants.h"
#include "base/plain_locale.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each level of nesting holds at most a sum's, a product's and a power's left operand. */
enum { MAX_NESTING = 64, MAX_STACK = 3 * MAX_NESTING + 4 };

typedef struct km_operation {
    enum { NUMBER, VARIABLE, FUNCTION, NEGATE, ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER } code;
    int index;
    double number;
} operation;

static const struct {
    const char *name;
    double (*value)(double);
} functions[] = {{"sin", sin},   {"cos", cos}, {"tan", tan}, {"asin", asin}, {"acos", acos}, {"atan", atan},
                 {"tanh", tanh}, {"exp", exp}, {"log", log}, {"sqrt", sqrt}, {"abs", fabs}};
enum { N_FUNCTIONS = sizeof functions / sizeof *functions };

typedef struct parser {
    const char *text, *at;
    const char *const *variables;
    int n_variables, nesting;
    km_expression *out;
    km_error *err;
} parser;

static km_status parse_sum(parser *p);

static bool take(parser *p, const char *symbol)
{
    while (isspace((unsigned char)*p->at))
        p->at++;
    if (strncmp(p->at, symbol, strlen(symbol)) != 0)
        return false;
    p->at += strlen(symbol);
    return true;
}

static km_status emit(parser *p, operation next)
{
    p->out->operations[p->out->length++] = next;
    return KM_OK;
}

static km_status expected(const parser *p, const char *what)
{
    return km_fail(p->err, KM_ERR_INPUT, "the expression \"%.200s\" needs %s at character %d", p->text, what,
                   (int)(p->at - p->text) + 1);
}

static km_status parse_brackets(parser *p)
{
    if (!take(p, "("))
        return expected(p, "a number, a name or \"(\"");
    KM_TRY(parse_sum(p));
    return take(p, ")") ? KM_OK : expected(p, "\")\"");
}

static bool is_named(const char *word, size_t length, const char *name)
{
    return strlen(name) == length && strncasecmp(word, name, length) == 0;
}

static km_status parse_name(parser *p)
{
    const char *word = p->at;
    while (isalnum((unsigned char)*p->at) || *p->at == '_')
        p->at++;
    const size_t length = (size_t)(p->at - word);
    if (is_named(word, length, "pi"))
        return emit(p, (operation){.code = NUMBER, .number = KM_PI});
    for (int i = 0; i < p->n_variables; i++)
        if (is_named(word, length, p->variables[i])) {
            p->out->used |= 1U << i;
            return emit(p, (operation){.code = VARIABLE, .index = i});
        }
    for (int i = 0; i < N_FUNCTIONS; i++)
        if (is_named(word, length, functions[i].name)) {
            KM_TRY(parse_brackets(p));
            return emit(p, (operation){.code = FUNCTION, .index = i});
        }
    km_write_error(p->err, "the expression \"%.200s\" uses the unknown name \"%.*s\"; it may use pi", p->text,
                   (int)(length < 60 ? length : 60), word);
    for (int i = 0; i < p->n_variables + N_FUNCTIONS; i++)
        km_error_append(p->err, ", %s", i < p->n_variables ? p->variables[i] : functions[i - p->n_variables].name);
    return KM_ERR_INPUT;
}

static km_status parse_operand(parser *p)
{
    if (isalpha((unsigned char)*p->at) || *p->at == '_')
        return parse_name(p);
    if (!isdigit((unsigned char)*p->at) && *p->at != '.')
        return parse_brackets(p);
    char *end;
    const double number = strtod(p->at, &end);
    if (end == p->at || !isfinite(number))
        return expected(p, "a finite number");
    p->at = end;
    return emit(p, (operation){.code = NUMBER, .number = number});
}

/* A power binds more tightly than the sign before it, and groups from the right. */
static km_status parse_factor(parser *p)
{
    if (++p->nesting > MAX_NESTING)
        return km_fail(p->err, KM_ERR_INPUT, "the expression \"%.60s...\" nests more than %d deep; simplify it",
                       p->text, MAX_NESTING);
    if (take(p, "-")) {
        KM_TRY(parse_factor(p));
        emit(p, (operation){.code = NEGATE});
    } else if (take(p, "+")) {
        KM_TRY(parse_factor(p));
    } else {
        KM_TRY(parse_operand(p));
        if (take(p, "^") || take(p, "**")) {
            KM_TRY(parse_factor(p));
            emit(p, (operation){.code = POWER});
        }
    }
    p->nesting--;
    return KM_OK;
}

static km_status parse_product(parser *p)
{
    KM_TRY(parse_factor(p));
    while (take(p, "*") || take(p, "/")) {
        const operation next = {.code = p->at[-1] == '*' ? MULTIPLY : DIVIDE};
        KM_TRY(parse_factor(p));
        emit(p, next);
    }
    return KM_OK;
}

static km_status parse_sum(parser *p)
{
    KM_TRY(parse_product(p));
    while (take(p, "+") || take(p, "-")) {
        const operation next = {.code = p->at[-1] == '+' ? ADD : SUBTRACT};
        KM_TRY(parse_product(p));
        emit(p, next);
    }
    return KM_OK;
}

km_status km_expression_parse(const char *text, const char *const variables[], int n_variables, km_arena *arena,
                              km_expression *out, km_error *err)
{
    *out = (km_expression){.operations = KM_NEW(arena, operation, strlen(text))}; /* each takes a character or more */
    if (!out->operations)
        return km_no_memory(err, "an expression");
    parser p = {.text = text, .at = text, .variables = variables, .n_variables = n_variables, .out = out, .err = err};
    KM_IN_PLAIN_LOCALE;
    KM_TRY(parse_sum(&p));
    return *p.at ? expected(&p, "an operator") : KM_OK;
}

static double combine(const operation *op, double left, double right)
{
    switch (op->code) {
    case ADD:
        return left + right;
    case SUBTRACT:
        return left - right;
    case MULTIPLY:
        return left * right;
    case DIVIDE:
        return left / right;
    default:
        return pow(left, right);
    }
}

double km_expression_value(const km_expression *expression, const double variables[])
{
    double stack[MAX_STACK], top = 0;
    int depth = 0;
    for (int i = 0; i < expression->length; i++) {
        const operation *op = &expression->operations[i];
        if (op->code == NUMBER || op->code == VARIABLE) {
            stack[depth++] = top;
            top = op->code == NUMBER ? op->number : variables[op->index];
        } else if (op->code == FUNCTION) {
            top = functions[op->index].value(top);
        } else if (op->code == NEGATE) {
            top = -top;
        } else if (depth > 0) {
            top = combine(op, stack[--depth], top);
        }
    }
    return top;
}
