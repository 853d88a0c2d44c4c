#include "print.h"

static const struct {
    const char *key, *label;
} phases[] = {
    {"neighbours", "neighbour lists"}, {"pairs", "pairs and solvent"},      {"mesh", "Ewald mesh"},
    {"bonded", "bonded terms"},        {"other_forces", "other forces"},    {"positions", "poses and positions"},
    {"factor", "factoring the tree"},  {"drift", "joints and constraints"}, {"integrator", "rest of the integrator"}};

static void print_shares(const json_t *timings, size_t phase)
{
    size_t i;
    const json_t *timing;
    if (km_json_number(json_object_get(json_array_get(timings, 0), "shares"), phases[phase].key) == 0)
        return;
    printf("\n  %-24s", phases[phase].label);
    json_array_foreach (timings, i, timing)
        printf(" %8.1f%%", 100 * km_json_number(json_object_get(timing, "shares"), phases[phase].key));
}

void km_bench_print(const json_t *bench, const km_unit_names *units)
{
    const json_t *timings = json_object_get(bench, "timings"), *timing;
    const double alone = km_json_number(json_array_get(timings, 0), "seconds_per_step");
    size_t i;
    km_print_counts(bench);
    printf("%-22s %s\n\n%-26s", "kernels", km_json_text(bench, "kernel"), "threads");
    json_array_foreach (timings, i, timing)
        printf(" %9.0f", km_json_number(timing, "threads"));
    if (!units->is_si) {
        printf("\n%-26s", "ns/day");
        json_array_foreach (timings, i, timing)
            printf(" %9.4g", km_json_number(timing, "ns_per_day"));
    }
    printf("\n%-26s", "speed-up");
    json_array_foreach (timings, i, timing)
        printf(" %9.2f", alone / km_json_number(timing, "seconds_per_step"));
    printf("\n%-26s", "microseconds a step");
    json_array_foreach (timings, i, timing)
        printf(" %9.1f", 1e6 * km_json_number(timing, "seconds_per_step"));
    for (size_t phase = 0; phase < sizeof phases / sizeof *phases; phase++)
        print_shares(timings, phase);
    putchar('\n');
}
