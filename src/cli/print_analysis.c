#include "print.h"

#include <math.h>
#include <string.h>

static void print_cell(double value, int width, int digits)
{
    if (isfinite(value))
        printf(" %*.*g", width, digits, value);
    else
        printf(" %*s", width, "-");
}

void km_analysis_print(const json_t *document, const km_unit_names *units)
{
    (void)units; /* the document names them */
    printf("%.0f frames, from %g to %g %s; errors from %.0f blocks\n\n%-26s %14s %10s %10s\n",
           km_json_number(document, "frames"), km_json_number(document, "from"), km_json_number(document, "to"),
           km_json_text(document, "time_unit"), km_json_number(document, "blocks"), "", "mean", "error", "spread");
    bool any_drifts = false;
    const char *name;
    json_t *mean;
    json_object_foreach (json_object_get(document, "means"), name, mean) {
        if (strcmp(km_json_text(mean, "group"), "torsions") == 0)
            continue;
        const bool drifts = json_is_true(json_object_get(mean, "drifts"));
        printf(strlen(name) > 26 ? "%s\n%26s" : "%-26s%s", name, "");
        print_cell(km_json_number(mean, "mean"), 14, 7);
        print_cell(km_json_number(mean, "error"), 10, 2);
        print_cell(km_json_number(mean, "spread"), 10, 3);
        printf(" %c %s\n", drifts ? '*' : ' ', km_json_text(mean, "unit"));
        any_drifts |= drifts;
    }
    if (any_drifts)
        printf("\n* still drifts from block to block, so its error is too small; run longer, or pass --from\n");
}
