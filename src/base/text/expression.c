/* Parses an expression. A definition is parsed where it is first used, and recalled after that. */
#include "base/math/constants.h"
#include "base/plain_locale.h"
#include "base/text/operations.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef km_operation operation;

typedef struct word {
    const char *text;
    size_t length;
} word;

typedef struct definition {
    word name;
    const char *formula;
    enum { UNUSED, OPEN, STORED } state;
} definition;

typedef struct parser {
    const char *text, *at;
    const char *const *variables;
    int n_variables, nesting, depth;
    definition definitions[KM_MOST_DEFINITIONS];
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
    p->depth += 1 - km_count_operands(next.code);
    p->out->depth = p->depth > p->out->depth ? p->depth : p->out->depth;
    return KM_OK;
}

static km_status expected(const parser *p, const char *what)
{
    return km_fail(p->err, KM_ERR_INPUT, "the expression \"%.200s\" needs %s at character %d", p->text, what,
                   (int)(p->at - p->text) + 1);
}

static km_status parse_brackets(parser *p, int n_arguments)
{
    if (!take(p, "("))
        return expected(p, "a number, a name or \"(\"");
    for (int k = 0; k < n_arguments; k++) {
        if (k > 0 && !take(p, ","))
            return expected(p, "\",\" and a further argument");
        KM_TRY(parse_sum(p));
    }
    return take(p, ")") ? KM_OK : expected(p, "\")\"");
}

static km_status parse_to_end(parser *p)
{
    KM_TRY(parse_sum(p));
    return *p->at && *p->at != ';' ? expected(p, "an operator") : KM_OK;
}

/* It is empty unless a name starts there. */
static word word_at(const char *text)
{
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length > 0 && isdigit((unsigned char)text[length])))
        length++;
    return (word){text, length};
}

static bool is_same(word a, word b, bool by_case)
{
    return a.length == b.length && (by_case ? strncmp : strncasecmp)(a.text, b.text, a.length) == 0;
}

static const km_function *find_function(word name)
{
    for (const km_function *f = km_functions; f->name; f++)
        if (is_same(name, word_at(f->name), false))
            return f;
    return NULL;
}

static bool is_pi(word name) { return is_same(name, word_at("pi"), false); }

bool km_is_free_name(const char *name)
{
    const word own = word_at(name);
    return own.length > 0 && !name[own.length] && !is_pi(own) && !find_function(own);
}

/* Among the variables and then the definitions; or -1. */
static int find_name(const parser *p, word name, bool by_case)
{
    for (int i = 0; i < p->n_variables + p->out->n_definitions; i++)
        if (is_same(name, i < p->n_variables ? word_at(p->variables[i]) : p->definitions[i - p->n_variables].name,
                    by_case))
            return i;
    return -1;
}

static km_status refuse_name(const parser *p, word name, const char *fault)
{
    return km_fail(p->err, KM_ERR_INPUT, "the expression \"%.200s\" %s \"%.*s\"", p->text, fault,
                   (int)(name.length < 60 ? name.length : 60), name.text);
}

static km_status use_definition(parser *p, int index)
{
    definition *own = &p->definitions[index];
    if (own->state == OPEN)
        return refuse_name(p, own->name, "goes round in a circle to define");
    if (own->state == STORED)
        return emit(p, (operation){.code = KM_OP_RECALL, .index = index});
    const char *after_name = p->at;
    own->state = OPEN;
    p->at = own->formula;
    KM_TRY(parse_to_end(p));
    own->state = STORED;
    p->at = after_name;
    return emit(p, (operation){.code = KM_OP_STORE, .index = index});
}

static km_status parse_name(parser *p)
{
    const word name = word_at(p->at);
    p->at += name.length;
    const int exact = find_name(p, name, true), found = exact >= 0 ? exact : find_name(p, name, false);
    const km_function *function = find_function(name);
    if (is_pi(name))
        return emit(p, (operation){.code = KM_OP_NUMBER, .number = KM_PI});
    if (found >= p->n_variables)
        return use_definition(p, found - p->n_variables);
    if (found >= 0) {
        p->out->used |= UINT64_C(1) << found;
        return emit(p, (operation){.code = KM_OP_VARIABLE, .index = found});
    }
    if (function) {
        KM_TRY(parse_brackets(p, km_count_operands(function->code)));
        return emit(p, (operation){.code = function->code, .index = (int)(function - km_functions)});
    }
    refuse_name(p, name, "uses the unknown name");
    km_error_append(p->err, "; it may use pi");
    for (int i = 0; i < p->n_variables; i++)
        km_error_append(p->err, ", %.40s", p->variables[i]);
    for (function = km_functions; function->name; function++)
        km_error_append(p->err, ", %s", function->name);
    return KM_ERR_INPUT;
}

static km_status parse_operand(parser *p)
{
    if (isalpha((unsigned char)*p->at) || *p->at == '_')
        return parse_name(p);
    if (!isdigit((unsigned char)*p->at) && *p->at != '.')
        return parse_brackets(p, 1);
    char *end;
    const double number = strtod(p->at, &end);
    if (end == p->at || !isfinite(number))
        return expected(p, "a finite number");
    p->at = end;
    return emit(p, (operation){.code = KM_OP_NUMBER, .number = number});
}

/* A power binds more tightly than the sign before it, and groups from the right. */
static km_status parse_factor(parser *p)
{
    if (++p->nesting > KM_MOST_NESTING)
        return km_fail(p->err, KM_ERR_INPUT, "the expression \"%.60s...\" nests more than %d deep; simplify it",
                       p->text, KM_MOST_NESTING);
    if (take(p, "-")) {
        KM_TRY(parse_factor(p));
        emit(p, (operation){.code = KM_OP_NEGATE});
    } else if (take(p, "+")) {
        KM_TRY(parse_factor(p));
    } else {
        KM_TRY(parse_operand(p));
        if (take(p, "^") || take(p, "**")) {
            KM_TRY(parse_factor(p));
            emit(p, (operation){.code = KM_OP_POWER});
        }
    }
    p->nesting--;
    return KM_OK;
}

static km_status parse_product(parser *p)
{
    KM_TRY(parse_factor(p));
    while (take(p, "*") || take(p, "/")) {
        const operation next = {.code = p->at[-1] == '*' ? KM_OP_MULTIPLY : KM_OP_DIVIDE};
        KM_TRY(parse_factor(p));
        emit(p, next);
    }
    return KM_OK;
}

static km_status parse_sum(parser *p)
{
    KM_TRY(parse_product(p));
    while (take(p, "+") || take(p, "-")) {
        const operation next = {.code = p->at[-1] == '+' ? KM_OP_ADD : KM_OP_SUBTRACT};
        KM_TRY(parse_product(p));
        emit(p, next);
    }
    return KM_OK;
}

static km_status list_definitions(parser *p)
{
    while ((p->at = strchr(p->at, ';'))) {
        while (take(p, ";"))
            continue;
        const word name = word_at(p->at);
        if (!*p->at)
            break;
        p->at += name.length;
        if (name.length == 0 || !take(p, "="))
            return expected(p, "a definition, such as \"d = r - 1\",");
        if (find_name(p, name, true) >= 0 || is_pi(name) || find_function(name))
            return refuse_name(p, name, "cannot give a second meaning to");
        if (p->out->n_definitions == KM_MOST_DEFINITIONS)
            return km_fail(p->err, KM_ERR_INPUT, "an expression may have up to %d definitions", KM_MOST_DEFINITIONS);
        p->definitions[p->out->n_definitions++] = (definition){name, p->at, UNUSED};
    }
    p->at = p->text;
    return KM_OK;
}

static km_status parse_whole(parser *p)
{
    KM_TRY(list_definitions(p));
    KM_TRY(parse_to_end(p));
    for (int k = 0; k < p->out->n_definitions; k++)
        if (p->definitions[k].state == UNUSED)
            return refuse_name(p, p->definitions[k].name, "defines, and never uses,");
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
    return parse_whole(&p);
}
