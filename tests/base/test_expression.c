#include "support/check.h"

#include "base/text/expression.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static km_status evaluate(const char *text, double *value)
{
    km_arena arena = {0};
    km_expression expression;
    const km_status status = km_expression_parse(text, (const char *[]){"t", "vx"}, 2, &arena, &expression, &failure);
    *value = status == KM_OK ? km_expression_value(&expression, (const double[]){2, -3}) : NAN;
    km_arena_free(&arena);
    return status;
}

TEST(operators_bind_as_in_mathematics)
{
    const struct {
        const char *text;
        double value;
    } known[] = {{"1 + 2*3 - 4/8", 6.5}, {"-t^2", -4},         {"2^3^2", 512},          {"2^-1", 0.5},
                 {"8/4/2 - 1 - 1", -1},  {" (t + vx)*VX ", 3}, {"1.5e1 * .5", 7.5},     {"t**3", 8},
                 {"sqrt(exp(0)*4)", 2},  {"cos(pi)", -1},      {"sin(t)^2+cos(t)^2", 1}};
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        double value;
        assert_ok(evaluate(known[k].text, &value));
        assert_close(value, known[k].value, 1e-15);
    }
}

TEST(mistakes_are_located)
{
    double value;
    assert_fails(evaluate("sin(omega*t)", &value), KM_ERR_INPUT, "unknown name \"omega\"");
    assert_fails(evaluate("2 t", &value), KM_ERR_INPUT, "an operator at character 3");
    assert_fails(evaluate("(1 + t", &value), KM_ERR_INPUT, "needs \")\"");
    assert_fails(evaluate("", &value), KM_ERR_INPUT, "needs a number");
    assert_fails(evaluate("1e999", &value), KM_ERR_INPUT, "finite");
}

TEST(definitions_follow_in_any_order)
{
    double value;
    assert_ok(evaluate("a*B + a; B = a + b; a = 2*t;; b = min(vx, 1) + select(step(t), 10, 20);", &value));
    assert_close(value, 4 * (4 + 7) + 4, 0);
    assert_fails(evaluate("a; a = b; b = a", &value), KM_ERR_INPUT, "circle");
    assert_fails(evaluate("t; a = 1", &value), KM_ERR_INPUT, "never uses");
    assert_fails(evaluate("t; t = 1", &value), KM_ERR_INPUT, "second meaning");
    assert_fails(evaluate("t; 2", &value), KM_ERR_INPUT, "needs a definition");
    assert_fails(evaluate("a; a = 1 2", &value), KM_ERR_INPUT, "an operator at character 10");
    assert_fails(evaluate("max(t)", &value), KM_ERR_INPUT, "a further argument");
}

TEST(batches_have_the_same_values_and_exact_slopes)
{
    static const char *const texts[] = {
        "sin(x) + cos(2*x) * tan(x) - asin(x) / acos(x) + atan(u*x)",
        "sinh(x) - cosh(v*x) + tanh(x) * exp(-x) / log(x) + sqrt(x) + erf(x) - 2*erfc(3*x)",
        "x^2 + x^3 - x^-4 + x^u + (-x)^5 + x^2.5 + v^x + x^x + x^0 + x^1 + x^-1 + 0^x",
        "abs(x - 0.5) + min(x, 0.3) * max(v, x) + step(x - 0.6) + select(step(x - 0.4), sqrt(x - 0.4), -x)",
        "d*d - e + d; e = d/c; d = x - v; c = 2*u",
        "sqrt(max(0, x - 0.5))",
        "x",
        "v",
        "u",
        "d + d; d = x"};
    double x[KM_BATCH], v[KM_BATCH], u = 7, h = 1e-6;
    for (int k = 0; k < KM_BATCH; k++)
        x[k] = 0.213 + 0.01 * k, v[k] = 1 - 0.007 * k;
    for (size_t t = 0; t < sizeof texts / sizeof *texts; t++) {
        KM_SCRATCH km_arena arena = {0};
        km_expression e;
        assert_ok(km_expression_parse(texts[t], (const char *[]){"x", "u", "v"}, 3, &arena, &e, &failure));
        km_batch_values *found = KM_NEW(&arena, km_batch_values, km_expression_scratch(&e));
        km_expression_slopes(&e, (km_column[]){{x, false}, {&u, true}, {v, false}}, KM_BATCH - 1, found);
        for (int k = 0; k < KM_BATCH - 1; k++) {
            const double value = km_expression_value(&e, (double[]){x[k], u, v[k]});
            const double rise = km_expression_value(&e, (double[]){x[k] + h, u, v[k]}) -
                                km_expression_value(&e, (double[]){x[k] - h, u, v[k]});
            assert_close(found->value[k], value, 1e-13 * (1 + fabs(value)));
            assert_close(found->slope[k], rise / (2 * h), 1e-7 * (1 + fabs(rise / h))); /* h^2, and rounding over h */
        }
    }
}

TEST(nesting_is_limited)
{
    char text[1000] = {0};
    double value;
    memset(text, '(', sizeof text - 1);
    assert_fails(evaluate(text, &value), KM_ERR_INPUT, "nests more than 64");
    snprintf(text, sizeof text, "a0");
    for (int k = 0; k < 32; k++)
        snprintf(strchr(text, '\0'), 30, "; a%d = -(a%d)", k, k + 1);
    assert_fails(evaluate(text, &value), KM_ERR_INPUT, "nests more than 64");
    snprintf(strchr(text, '\0'), 30, "; a32 = 1");
    assert_fails(evaluate(text, &value), KM_ERR_INPUT, "up to 32 definitions");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_mathematics),
        cmocka_unit_test(mistakes_are_located),
        cmocka_unit_test(definitions_follow_in_any_order),
        cmocka_unit_test(batches_have_the_same_values_and_exact_slopes),
        cmocka_unit_test(nesting_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
