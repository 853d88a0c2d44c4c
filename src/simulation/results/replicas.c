/* What the result document says of an ensemble, beyond the final state of its first replica. */
#include "simulation/results/results.h"

#include <math.h>
#include <stdlib.h>

static json_t *describe_replica(const km_ensemble *ensemble, int k)
{
    const km_plan *plan = ensemble->plan;
    const double *statistics = ensemble->statistics + KM_STATISTICS * k;
    const double temperature = (plan->ladder ? plan->ladder[k] : plan->temperature) / plan->model->input->units->kelvin;
    return json_pack("{sI so so so so so}", "seed", (json_int_t)km_replica_seed(ensemble->seed, k), "temperature",
                     km_json_real(temperature > 0 ? temperature : NAN), "potential",
                     km_json_real(statistics[KM_STATISTIC_POTENTIAL]), "mean_potential",
                     km_json_real(statistics[KM_STATISTIC_MEAN_POTENTIAL]), "mean_temperature",
                     km_json_real(statistics[KM_STATISTIC_MEAN_TEMPERATURE]), "ns_per_day",
                     km_json_real(statistics[KM_STATISTIC_NS_PER_DAY]));
}

static void put_differences(km_json_builder *builder, json_t *replica, const km_plan *plan, int k)
{
    if (plan->solute_ladder)
        km_put(builder, replica, "solute_temperature", km_json_real(plan->solute_ladder[k]));
    json_t *parameters = plan->n_varied > 0 ? km_put(builder, replica, "parameters", json_object()) : NULL;
    for (int v = 0; v < plan->n_varied; v++)
        km_put(builder, parameters, plan->varied[v].name, km_json_real(plan->varied[v].values[k]));
}

typedef struct ranked_replica {
    double potential;
    int replica;
} ranked_replica;

static int compare_potentials(const void *first, const void *second)
{
    const ranked_replica *a = first, *b = second;
    return a->potential != b->potential ? (a->potential > b->potential) - (a->potential < b->potential)
                                        : a->replica - b->replica;
}

/* The replicas by their final potential energy, lowest first. */
static void put_ranking(km_json_builder *builder, const km_ensemble *ensemble)
{
    const int n = ensemble->plan->replicas;
    ranked_replica *order = calloc((size_t)n, sizeof *order);
    builder->failed |= !order;
    if (!order)
        return;
    for (int k = 0; k < n; k++) {
        const double potential = ensemble->statistics[KM_STATISTICS * k + KM_STATISTIC_POTENTIAL];
        order[k] = (ranked_replica){isnan(potential) ? INFINITY : potential, k};
    }
    qsort(order, (size_t)n, sizeof *order, compare_potentials);
    json_t *ranking = km_put(builder, builder->root, "ranking", json_array());
    for (int k = 0; k < n; k++)
        km_put(builder, ranking, NULL, json_integer(order[k].replica));
    free(order);
}

static void put_exchange(km_json_builder *builder, const km_exchange *exchange, int n)
{
    json_t *object = km_put(builder, builder->root, "exchange", json_object());
    json_t *attempts = km_put(builder, object, "attempts", json_array());
    json_t *acceptance = km_put(builder, object, "acceptance", json_array());
    json_t *trips = km_put(builder, object, "round_trips", json_array());
    json_t *walkers = km_put(builder, object, "walkers", json_array());
    for (int k = 0; k < n; k++) {
        km_put(builder, trips, NULL, json_integer(exchange->round_trips[k]));
        km_put(builder, walkers, NULL, json_integer(exchange->walker[k]));
    }
    for (int k = 0; k + 1 < n; k++) {
        km_put(builder, attempts, NULL, json_integer(exchange->attempts[k]));
        km_put(builder, acceptance, NULL, km_json_real((double)exchange->accepted[k] / (double)exchange->attempts[k]));
    }
}

void km_put_replicas(km_json_builder *builder, const km_ensemble *ensemble)
{
    if (ensemble->plan->numbered) {
        json_t *replicas = km_put(builder, builder->root, "replicas", json_array());
        for (int k = 0; k < ensemble->plan->replicas; k++)
            put_differences(builder, km_put(builder, replicas, NULL, describe_replica(ensemble, k)), ensemble->plan, k);
    }
    if (ensemble->plan->exchanges)
        put_exchange(builder, &ensemble->exchange, ensemble->plan->replicas);
    else if (ensemble->plan->numbered && ensemble->plan->n_varied == 0 && !ensemble->stopped)
        put_ranking(builder, ensemble);
    if (ensemble->stopped)
        km_put(builder, builder->root, "stopped", json_true());
}
