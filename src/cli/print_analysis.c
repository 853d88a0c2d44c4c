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

static double cell_of(const json_t *table, const char *column, size_t row)
{
    const json_t *cell = json_array_get(json_object_get(table, column), row);
    return json_is_number(cell) ? json_number_value(cell) : NAN;
}

static void print_binding(const json_t *binding)
{
    printf("\nbound within %.3g nm, and apart from %.3g to %.3g nm%s\n", km_json_number(binding, "cutoff"),
           km_json_number(binding, "unbound_from"), km_json_number(binding, "unbound_to"),
           km_json_number(binding, "symmetry") == 2 ? "; a homodimer" : "");
    printf("%-26s %.3g +- %.2g mol/L\n%-26s %.2f +- %.2f kJ/mol, at 1 mol/L\n", "Kd", km_json_number(binding, "kd"),
           km_json_number(binding, "kd_error"), "binding free energy", km_json_number(binding, "free_energy"),
           km_json_number(binding, "error"));
}

/* A row for each window, with the PMF in the bin that is nearest to its mean. */
static void print_pmf(const json_t *document)
{
    const json_t *windows = json_object_get(document, "windows"), *profile = json_object_get(document, "profile");
    const char *unit = km_json_text(document, "unit");
    printf("%.0f frames of each window, from %g to %g ps; errors from %.0f blocks\n",
           km_json_number(document, "frames"), km_json_number(document, "from"), km_json_number(document, "to"),
           km_json_number(document, "blocks"));
    printf("PMF in kJ/mol along the %s%s%s; Jacobian taken out: %s\n\nwindow %9s %9s %9s %9s %12s %12s\n",
           km_json_text(document, "variable"), *unit ? " in " : "", unit, km_json_text(document, "jacobian"), "centre",
           "mean", "PMF there", "error", "overlap next", "independent");
    for (size_t k = 0; k < json_array_size(json_object_get(windows, "centre")); k++) {
        const double mean = cell_of(windows, "mean", k);
        size_t bin = 0;
        while (fabs(cell_of(profile, "value", bin + 1) - mean) < fabs(cell_of(profile, "value", bin) - mean))
            bin++;
        const bool is_joined = isfinite(cell_of(windows, "free_energy", k));
        printf("%6zu", k);
        print_cell(cell_of(windows, "centre", k), 9, 4);
        print_cell(mean, 9, 4);
        print_cell(is_joined ? cell_of(profile, "pmf", bin) : NAN, 9, 4);
        print_cell(is_joined ? cell_of(profile, "error", bin) : NAN, 9, 2);
        print_cell(cell_of(windows, "overlap", k), 12, 2);
        print_cell(round(cell_of(windows, "independent", k)), 12, 9);
        putchar('\n');
    }
    if (json_object_get(document, "binding"))
        print_binding(json_object_get(document, "binding"));
}

void km_analysis_print(const json_t *document, const km_unit_names *units)
{
    (void)units; /* the document names them */
    if (json_object_get(document, "profile")) {
        print_pmf(document);
        return;
    }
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
