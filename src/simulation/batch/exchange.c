/* Temperature replica exchange (REMD; Sugita and Okamoto, 1999), with even and odd pairs of neighbours tried in turn.
 * Where each replica has an energy of its own, each state is tried in both (Fukunishi, Watanabe and Takada, 2002).
 * Every rank makes every decision, from the same energies and the same random numbers. */
#include "base/cpu/parallel.h"
#include "base/math/constants.h"
#include "base/math/random.h"
#include "simulation/batch/ensemble.h"
#include "simulation/job/ranks.h"
#include "system/state/state.h"

enum { NOT_YET_COLDEST, GOING_UP, GOING_DOWN };

static void count_round_trips(km_exchange *exchange, int n)
{
    const int coldest = exchange->walker[0], hottest = exchange->walker[n - 1];
    exchange->round_trips[coldest] += exchange->leg[coldest] == GOING_DOWN;
    exchange->leg[coldest] = GOING_UP;
    if (exchange->leg[hottest] == GOING_UP)
        exchange->leg[hottest] = GOING_DOWN;
}

/* Scaling the velocities with the temperature takes the kinetic energy out of the test. */
static void take_state(km_run *run, const void *block, double old_temperature)
{
    km_state *state = run->state;
    km_variables_unpack(&state->variables, block);
    const double scale = sqrt(run->temperature / old_temperature);
    for (int j = 0; j < state->kin.tree->nu; j++)
        state->kin.u[j] *= scale;
    km_state_replaced(state);
}

/* One round of attempts. */
typedef struct attempts {
    km_ensemble *ensemble;
    int first_pair;
    size_t bytes;          /* of a state */
    char *in_transit;      /* room for two states */
    char *before;          /* the state of each of this rank's runs, if swaps must be made to be judged */
    double *own, *swapped; /* each replica's energy of its state, and of its partner's */
    km_status status;
    km_error *err;
} attempts;

static void swap_states(const attempts *round, int k)
{
    const km_ensemble *ensemble = round->ensemble;
    km_run *lower = km_ensemble_find(ensemble, k), *upper = km_ensemble_find(ensemble, k + 1);
    char *going_up = round->in_transit, *going_down = lower && upper ? going_up + round->bytes : going_up;
    if (lower)
        km_variables_pack(&lower->state->variables, going_up);
    if (upper)
        km_variables_pack(&upper->state->variables, going_down);
    if (!lower != !upper)
        ensemble->ranks->swap(ensemble->ranks->user, round->in_transit, round->bytes,
                              ensemble->ranks->rank + (lower ? 1 : -1));
    if (lower)
        take_state(lower, going_down, ensemble->plan->ladder[k + 1]);
    if (upper)
        take_state(upper, going_up, ensemble->plan->ladder[k]);
}

static void undo_swap(const attempts *round, int k)
{
    for (int replica = k; replica <= k + 1; replica++) {
        km_run *run = km_ensemble_find(round->ensemble, replica);
        if (run)
            take_state(run, round->before + (size_t)(replica - round->ensemble->first) * round->bytes,
                       run->temperature);
    }
}

static void measure_swapped(void *context, int r)
{
    attempts *round = context;
    const km_run *run = &round->ensemble->runs[r];
    const int place = run->replica - round->first_pair;
    if (place < 0 || round->first_pair + (place | 1) >= round->ensemble->plan->replicas)
        return;
    km_error err;
    km_status status = km_state_reach(run->state, KM_STAGE_DYNAMICS, true, &err);
    if (status == KM_OK)
        status = km_state_potential_energy(run->state, &round->swapped[run->replica], NULL, &err);
    if (status == KM_OK)
        return;
#pragma omp critical(km_failure)
    {
        round->status = status;
        *round->err = err;
    }
}

static km_status find_energies(attempts *round)
{
    const km_ensemble *ensemble = round->ensemble;
    const int n = ensemble->plan->replicas;
    for (int r = 0; r < ensemble->n_runs; r++) {
        round->own[ensemble->first + r] = ensemble->runs[r].exchange_energy;
        if (round->before)
            km_variables_pack(&ensemble->runs[r].state->variables, round->before + (size_t)r * round->bytes);
    }
    km_ranks_sum(ensemble->ranks, round->own, n);
    for (int k = round->first_pair; k + 1 < n; k += 2) {
        if (round->before) {
            swap_states(round, k);
        } else {
            round->swapped[k] = round->own[k + 1];
            round->swapped[k + 1] = round->own[k];
        }
    }
    if (!round->before)
        return KM_OK;
    km_run_tasks(ensemble->side_by_side, ensemble->n_runs, measure_swapped, round);
    km_ranks_sum(ensemble->ranks, round->swapped, n);
    return km_ranks_agree(ensemble->ranks, round->status, round->err);
}

static void judge_pairs(const attempts *round)
{
    km_ensemble *ensemble = round->ensemble;
    km_exchange *exchange = &ensemble->exchange;
    const double *ladder = ensemble->plan->ladder, *own = round->own, *swapped = round->swapped;
    const int n = ensemble->plan->replicas;
    km_random random = {.seed = (uint64_t)km_replica_seed(ensemble->seed, -1), .draw = (uint64_t)exchange->rounds++};
    count_round_trips(exchange, n);
    for (int k = round->first_pair; k + 1 < n; k += 2) {
        const double log_odds =
            ((own[k] - swapped[k]) / ladder[k] + (own[k + 1] - swapped[k + 1]) / ladder[k + 1]) / KM_BOLTZMANN;
        const bool is_accepted = log(km_random_uniform(&random)) < log_odds;
        exchange->attempts[k]++;
        if (!is_accepted && round->before)
            undo_swap(round, k);
        if (!is_accepted)
            continue;
        if (!round->before)
            swap_states(round, k);
        exchange->accepted[k]++;
        const int rising = exchange->walker[k];
        exchange->walker[k] = exchange->walker[k + 1];
        exchange->walker[k + 1] = rising;
    }
    count_round_trips(exchange, n);
}

km_status km_ensemble_exchange(km_ensemble *ensemble, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const size_t bytes = km_variables_bytes(&ensemble->runs[0].state->variables);
    attempts round = {.ensemble = ensemble,
                      .first_pair = (int)(ensemble->exchange.rounds % 2),
                      .bytes = bytes,
                      .in_transit = km_arena_alloc(&scratch, 2, bytes),
                      .before = ensemble->plans ? km_arena_alloc(&scratch, (size_t)ensemble->n_runs, bytes) : NULL,
                      .own = KM_NEW(&scratch, double, ensemble->plan->replicas),
                      .swapped = KM_NEW(&scratch, double, ensemble->plan->replicas),
                      .err = err};
    KM_TRY(km_ranks_agree(ensemble->ranks, scratch.failed ? km_no_memory(err, "an exchange") : KM_OK, err));
    KM_TRY(find_energies(&round));
    judge_pairs(&round);
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        run->recorder.walker = ensemble->exchange.walker[run->replica];
        run->cursor.exchanged_at = run->last.report.steps;
    }
    return KM_OK;
}
