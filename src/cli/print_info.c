#include "print.h"

#include <string.h>

/* Such as "joints  1 free, 107 pin". */
static void print_histogram(const char *label, const json_t *rows, const char *key)
{
    json_t *counts = json_object(), *value;
    size_t i;
    json_array_foreach (rows, i, value) {
        const char *word = km_json_text(value, key);
        json_object_set_new(counts, word, json_integer(json_integer_value(json_object_get(counts, word)) + 1));
    }
    printf("%-22s %s", label, json_array_size(rows) ? "" : "none");
    const char *word, *separator = "";
    json_object_foreach (counts, word, value) {
        printf("%s%lld %s%s", separator, (long long)json_integer_value(value), strcmp(key, "closed_by") ? "" : "by ",
               word);
        separator = ", ";
    }
    putchar('\n');
    json_decref(counts);
}

/* Named bodies in their order, then groups of atoms from the largest. */
static bool goes_before(const json_t *a, const json_t *b)
{
    const bool a_named = *km_json_text(a, "name"), b_named = *km_json_text(b, "name");
    if (a_named != b_named)
        return a_named;
    if (km_json_number(a, "atoms") != km_json_number(b, "atoms"))
        return km_json_number(a, "atoms") > km_json_number(b, "atoms");
    return km_json_number(a, "index") < km_json_number(b, "index");
}

static const json_t *next_body(const json_t *bodies, const json_t *previous)
{
    const json_t *next = NULL;
    for (size_t i = 0; i < json_array_size(bodies); i++) {
        const json_t *body = json_array_get(bodies, i);
        if ((!previous || goes_before(previous, body)) && (!next || goes_before(body, next)))
            next = body;
    }
    return next;
}

static void print_bodies(const json_t *bodies, const km_unit_names *units)
{
    enum { SPANS_SHOWN = 6 };
    if (json_array_size(bodies) > 0)
        printf("\n%6s %6s  %-12s %6s %7s (%s)  name or residues\n", "body", "parent", "mobilizer", "atoms", "mass",
               units->mass);
    const json_t *body = NULL;
    for (int shown = 0; shown < KM_ROWS_SHOWN && (body = next_body(bodies, body)); shown++) {
        const json_t *spans = json_object_get(body, "residues");
        printf("%6.0f %6.0f  %-12s %6.0f %12.6g  %s", km_json_number(body, "index"), km_json_number(body, "parent"),
               km_json_text(body, "mobilizer"), km_json_number(body, "atoms"), km_json_number(body, "mass"),
               km_json_text(body, "name"));
        for (size_t i = 0; i < json_array_size(spans) && i < SPANS_SHOWN; i++)
            printf("%s%s", i ? " " : "", json_string_value(json_array_get(spans, i)));
        puts(json_array_size(spans) > SPANS_SHOWN ? " ..." : "");
    }
    if (json_array_size(bodies) > KM_ROWS_SHOWN)
        printf("and %zu more, none with more atoms; --json gives them all\n", json_array_size(bodies) - KM_ROWS_SHOWN);
}

static void print_loops(const json_t *loops)
{
    if (json_array_size(loops) > 0)
        printf("\n%-12s cut between\n", "closed by");
    for (size_t i = 0; i < json_array_size(loops) && i < KM_ROWS_SHOWN; i++) {
        const json_t *loop = json_array_get(loops, i), *ends = json_object_get(loop, "between");
        printf("%-12s %s and %s\n", km_json_text(loop, "closed_by"), json_string_value(json_array_get(ends, 0)),
               json_string_value(json_array_get(ends, 1)));
    }
    if (json_array_size(loops) > KM_ROWS_SHOWN)
        printf("and %zu more; --json gives them all\n", json_array_size(loops) - KM_ROWS_SHOWN);
}

void km_info_print(const json_t *info, const km_unit_names *units)
{
    km_print_counts(info);
    printf("%-22s %.0f\n", "Cartesian atoms", km_json_number(info, "cartesian_atoms"));
    print_histogram("joints", json_object_get(info, "bodies"), "mobilizer");
    print_histogram("loops in molecules", json_object_get(info, "loops"), "closed_by");
    print_histogram("constraints", json_object_get(info, "constraints"), "type");
    print_bodies(json_object_get(info, "bodies"), units);
    print_loops(json_object_get(info, "loops"));
}
