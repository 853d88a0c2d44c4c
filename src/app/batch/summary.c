/* What the result document says of an ensemble, beyond the final state of its first replica. */
#include "app/results/results.h"

#include <math.h>
#include <stdlib.h>

static json_t *describe_replica(const km_ensemble *ensemble, int k)
{
    const km_plan *plan = ensemble->plan;
    const double *figures = ensemble->figures + KM_FIGURES * k;
    const double temperature = (plan->ladder ? plan->ladder[k] : plan->temperature) / plan->model->input->units->kelvin;
    return json_pack(
        "{sI so so so so so}", "seed", (json_int_t)km_replica_seed(ensemble->seed, k), "temperature",
        km_json_real(temperature > 0 ? temperature : NAN), "potential", km_json_real(figures[KM_FIGURE_POTENTIAL]),
        "mean_potential", km_json_real(figures[KM_FIGURE_MEAN_POTENTIAL]), "mean_temperature",
        km_json_real(figures[KM_FIGURE_MEAN_TEMPERATURE]), "ns_per_day", km_json_real(figures[KM_FIGURE_NS_PER_DAY]));
}

typedef struct standing {
    double potential;
    int replica;
} standing;

static int compare_standings(const void *first, const void *second)
{
    const standing *a = first, *b = second;
    return a->potential != b->potential ? (a->potential > b->potential) - (a->potential < b->potential)
                                        : a->replica - b->replica;
}

/* The replicas by their final potential energy, lowest first. */
static void put_ranking(km_draft *draft, const km_ensemble *ensemble)
{
    const int n = ensemble->plan->replicas;
    standing *order = calloc((size_t)n, sizeof *order);
    draft->failed |= !order;
    if (!order)
        return;
    for (int k = 0; k < n; k++) {
        const double potential = ensemble->figures[KM_FIGURES * k + KM_FIGURE_POTENTIAL];
        order[k] = (standing){isnan(potential) ? INFINITY : potential, k};
    }
    qsort(order, (size_t)n, sizeof *order, compare_standings);
    json_t *ranking = km_put(draft, draft->root, "ranking", json_array());
    for (int k = 0; k < n; k++)
        km_put(draft, ranking, NULL, json_integer(order[k].replica));
    free(order);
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

static void put_exchange(km_draft *draft, const km_exchange *exchange, int n)
{
    json_t *object = km_put(draft, draft->root, "exchange", json_object());
    json_t *attempts = km_put(draft, object, "attempts", json_array());
    json_t *acceptance = km_put(draft, object, "acceptance", json_array());
    json_t *trips = km_put(draft, object, "round_trips", json_array());
    json_t *walkers = km_put(draft, object, "walkers", json_array());
    for (int k = 0; k < n; k++) {
        km_put(draft, trips, NULL, json_integer(exchange->round_trips[k]));
        km_put(draft, walkers, NULL, json_integer(exchange->walker[k]));
    }
    for (int k = 0; k + 1 < n; k++) {
        km_put(draft, attempts, NULL, json_integer(exchange->attempts[k]));
        km_put(draft, acceptance, NULL, km_json_real((double)exchange->accepted[k] / (double)exchange->attempts[k]));
    }
}

km_status km_result_add_ensemble(json_t *result, const km_ensemble *ensemble, km_error *err)
{
    km_draft draft = {.root = result};
    if (ensemble->plan->numbered) {
        json_t *replicas = km_put(&draft, result, "replicas", json_array());
        for (int k = 0; k < ensemble->plan->replicas; k++)
            km_put(&draft, replicas, NULL, describe_replica(ensemble, k));
    }
    if (ensemble->plan->ladder)
        put_exchange(&draft, &ensemble->exchange, ensemble->plan->replicas);
    else if (ensemble->plan->numbered && !ensemble->stopped)
        put_ranking(&draft, ensemble);
    if (ensemble->stopped)
        km_put(&draft, result, "stopped", json_true());
    return km_draft_finish(&draft, KM_OK, &result, err);
}

void km_result_print_ensemble(const json_t *result, const km_units *units)
{
    const json_t *replicas = json_object_get(result, "replicas"), *exchange = json_object_get(result, "exchange");
    const size_t n = json_array_size(replicas);
    if (n > 0)
        printf("\nThe above is replica 0. Energies are in %s.\nreplica  temperature (K)  its mean  mean potential%s\n",
               units->energy, exchange ? "  swaps with next" : "");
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
        printf("%7zu  %15s  %8.5g  %14.8g", k, temperature, km_json_number(replica, "mean_temperature"),
               km_json_number(replica, "mean_potential"));
        if (json_is_number(acceptance))
            printf("  %14.1f%%", 100 * json_number_value(acceptance));
        putchar('\n');
    }
    print_ranking(result);
    if (exchange)
        printf("%-22s %lld, coldest to hottest and back, among all walkers\n", "round trips", trips);
}
