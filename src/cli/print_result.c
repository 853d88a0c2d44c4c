#include "print.h"

#include <string.h>

static void print_row(const char *label, const json_t *object, const char *key, const char *unit)
{
    if (json_object_get(object, key))
        printf("%-22s %.10g%s%s\n", label, km_json_number(object, key), *unit ? " " : "", unit);
}

static void print_bodies(json_t *bodies, const km_unit_names *units)
{
    const char *name;
    json_t *body;
    size_t shown = 0;
    json_object_foreach (bodies, name, body) {
        if (shown == 0)
            printf("\n%-22s position (%s)\n", "body", units->length);
        if (shown++ == KM_ROWS_SHOWN) {
            printf("and %zu more; --json gives them all\n", json_object_size(bodies) - KM_ROWS_SHOWN);
            return;
        }
        printf("%-22s", name);
        for (size_t k = 0; k < 3; k++)
            printf(" %.8g", json_number_value(json_array_get(json_object_get(body, "position"), k)));
        putchar('\n');
    }
}

static void print_moves(const json_t *moves)
{
    for (size_t m = 0; m < json_array_size(moves); m++) {
        const json_t *move = json_array_get(moves, m);
        printf("move %-17zu accepted", m);
        if (json_is_number(json_object_get(move, "acceptance")))
            printf(" %.1f%% of paths", 100 * km_json_number(move, "acceptance"));
        if (json_is_number(json_object_get(move, "jump_acceptance")))
            printf(" (%.1f%% of jumps)", 100 * km_json_number(move, "jump_acceptance"));
        putchar('\n');
    }
}

static void print_modes(const json_t *result, const km_unit_names *units)
{
    const json_t *modes = json_object_get(result, "modes"), *lowest = json_object_get(modes, "lowest");
    if (json_array_size(lowest) == 0)
        return;
    const bool molecular = !units->is_si;
    printf("\n%-6s %16s %10s%s\n", "mode", molecular ? "frequency (THz)" : "frequency (Hz)", "error",
           molecular ? "   wavenumber (1/cm)" : "");
    for (size_t k = 0; k < json_array_size(lowest) && k < KM_ROWS_SHOWN; k++) {
        const json_t *mode = json_array_get(lowest, k);
        printf("%-6zu %16.7g %10.1g", k + 1, km_json_number(mode, "frequency"), km_json_number(mode, "error"));
        if (molecular)
            printf(" %19.7g", km_json_number(mode, "wavenumber"));
        putchar('\n');
    }
}

static void print_folded(const json_t *result)
{
    const json_t *models = json_object_get(result, "folded");
    if (json_array_size(models) > 0)
        printf("\nmodel  share  spread (nm)  from first (nm)  score (kT)  clashes  entanglements  suite outliers\n");
    for (size_t k = 0; k < json_array_size(models); k++) {
        const json_t *m = json_array_get(models, k);
        printf("%-5zu %6.2f %12.2f %16.2f %11.1f %8.0f %14.0f %15.0f\n", k + 1, km_json_number(m, "share"),
               km_json_number(m, "spread"), km_json_number(m, "rmsd"), km_json_number(m, "score"),
               km_json_number(m, "clashes"), km_json_number(m, "entanglements"), km_json_number(m, "suite_outliers"));
    }
}

static void print_ranking(const json_t *result)
{
    enum { SHOWN = 5 };
    const json_t *ranking = json_object_get(result, "ranking");
    for (size_t k = 0; k < json_array_size(ranking) && k < SHOWN; k++) {
        const size_t replica = (size_t)json_integer_value(json_array_get(ranking, k));
        printf("%-22s %.8g in replica %zu\n", k == 0 ? "lowest final potential" : "then",
               km_json_number(json_array_get(json_object_get(result, "replicas"), replica), "potential"), replica);
    }
}

/* What the replicas differ in, beside the temperature: its name, and this one's value. NULL if there is nothing. */
static const char *find_difference(const json_t *replica, double *value)
{
    void *first = json_object_iter(json_object_get(replica, "parameters"));
    *value = first ? json_number_value(json_object_iter_value(first)) : km_json_number(replica, "solute_temperature");
    return first ? json_object_iter_key(first) : json_object_get(replica, "solute_temperature") ? "solute (K)" : NULL;
}

static void print_replicas(const json_t *result, const km_unit_names *units)
{
    const json_t *replicas = json_object_get(result, "replicas"), *exchange = json_object_get(result, "exchange");
    const size_t n = json_array_size(replicas);
    double value;
    const char *difference = find_difference(json_array_get(replicas, 0), &value);
    const int width = difference ? (int)strlen(difference) + 2 : 0;
    if (n > 0)
        printf(
            "\nThe above is replica 0. Energies are in %s.\nreplica%*s  temperature (K)  its mean  mean potential%s\n",
            units->energy, width, difference ? difference : "", exchange ? "  swaps with next" : "");
    long long trips = 0;
    for (size_t k = 0; k < n; k++) {
        const json_t *replica = json_array_get(replicas, k);
        const json_t *acceptance = json_array_get(json_object_get(exchange, "acceptance"), k);
        trips += json_integer_value(json_array_get(json_object_get(exchange, "round_trips"), k));
        if (!exchange && k >= KM_ROWS_SHOWN) {
            printf("and %zu more; --json gives them all\n", n - k);
            break;
        }
        char temperature[32] = "-"; /* if only the steps have one */
        if (json_is_number(json_object_get(replica, "temperature")))
            snprintf(temperature, sizeof temperature, "%.5g", km_json_number(replica, "temperature"));
        printf("%7zu", k);
        if (find_difference(replica, &value))
            printf("%*.5g", width, value);
        printf("  %15s  %8.5g  %14.8g", temperature, km_json_number(replica, "mean_temperature"),
               km_json_number(replica, "mean_potential"));
        if (json_is_number(acceptance))
            printf("  %14.1f%%", 100 * json_number_value(acceptance));
        putchar('\n');
    }
    print_ranking(result);
    if (exchange)
        printf("%-22s %lld, from the first replica to the last and back, among all walkers\n", "round trips", trips);
}

static void print_residue_fits(const json_t *fits)
{
    const json_t *fit, *worst = json_array_get(fits, 0);
    double sum = 0;
    size_t k;
    json_array_foreach (fits, k, fit) {
        sum += km_json_number(fit, "correlation");
        worst = km_json_number(fit, "correlation") < km_json_number(worst, "correlation") ? fit : worst;
    }
    if (worst)
        printf("%-22s %.3f on average; the least is %.3f, of %s %.0f%s%s%s\n", "residues' correlation",
               sum / (double)json_array_size(fits), km_json_number(worst, "correlation"), km_json_text(worst, "name"),
               km_json_number(worst, "number"), km_json_text(worst, "insertion_code"),
               *km_json_text(worst, "chain") ? " in chain " : "", km_json_text(worst, "chain"));
}

void km_result_print(const json_t *result, const km_unit_names *units)
{
    const json_t *energy = json_object_get(result, "energy"), *run = json_object_get(result, "run");
    km_print_counts(result);
    print_row("time", result, "time", units->time);
    print_row("constraint error", result, "constraint_error", "");
    print_row("kinetic energy", energy, "kinetic", units->energy);
    print_row("potential energy", energy, "potential", units->energy);
    const char *name;
    json_t *term;
    json_object_foreach (json_object_get(energy, "terms"), name, term)
        printf("  %-20s %.10g\n", name, json_number_value(term));
    json_t *quantity;
    json_object_foreach (json_object_get(result, "quantities"), name, quantity)
        if (json_is_number(json_object_get(quantity, "value")))
            print_row(name, quantity, "value", km_json_text(quantity, "unit"));
    print_residue_fits(json_object_get(result, "residue_fits"));

    print_row(json_object_get(run, "moves") ? "cycles" : "steps", run, "steps", "");
    print_moves(json_object_get(run, "moves"));
    if (run && !units->is_si) {
        printf("%-22s %.4g ns/day\n", "speed", km_json_number(run, "ns_per_day"));
        if (json_is_number(json_object_get(run, "mean_temperature")))
            printf("%-22s %.4g K\n", "mean temperature", km_json_number(run, "mean_temperature"));
    }
    print_row("mean potential", run, "mean_potential", units->energy);
    print_row("mean volume", run, "mean_volume", "nm^3");
    print_row("mean density", run, "mean_density", "g/cm^3");
    print_row("mean pressure", run, "mean_pressure", "bar");
    print_row("mean surface tension", run, "mean_surface_tension", "bar nm, of all surfaces in the xy plane");
    if (json_object_get(run, "energy_drift"))
        printf("%-22s %.3g %s per degree of freedom\n", "energy drift", km_json_number(run, "energy_drift"),
               units->drift);
    print_bodies(json_object_get(result, "bodies"), units);
    print_modes(result, units);
    print_folded(result);
    print_replicas(result, units);
}
