/* Replica exchange (REMD; Sugita and Okamoto, 1999), with even and odd pairs of neighbours tried in turn. Where each
 * replica has an energy of its own, each state is tried in both (Hamiltonian exchange: Fukunishi, Watanabe and Takada,
 * 2002). Every rank makes every decision, from the same energies and the same random numbers. */
#include "base/math/constants.h"
#include "base/math/random.h"
#include "simulation/batch/ensemble.h"
#include "simulation/job/ranks.h"
#include "simulation/run/replicas.h"
#include "system/state/state.h"

enum { NOT_YET_AT_FIRST, GOING_UP, GOING_DOWN };

static void count_round_trips(km_exchange *exchange, int n)
{
    const int first = exchange->walker[0], last = exchange->walker[n - 1];
    exchange->round_trips[first] += exchange->leg[first] == GOING_DOWN;
    exchange->leg[first] = GOING_UP;
    if (exchange->leg[last] == GOING_UP)
        exchange->leg[last] = GOING_DOWN;
}

static double bath_of(const km_ensemble *ensemble, int replica)
{
    const km_run *run = ensemble->runs;
    return ensemble->plan->ladder ? ensemble->plan->ladder[replica]
                                  : km_run_temperature_at(run, run->last.simulated / km_run_step(run)->duration);
}

/* Scaling the velocities with the temperature takes the kinetic energy out of the test. The forces' memory has
 * energies in it, so it cannot pass to another force field. */
static void take_state(const km_ensemble *ensemble, km_run *run, const void *block, int from)
{
    km_state *state = run->state;
    km_variables_unpack(&state->variables, block);
    const double *ladder = ensemble->plan->ladder, scale = ladder ? sqrt(ladder[run->replica] / ladder[from]) : 1;
    for (int j = 0; j < state->kin.tree->nu; j++)
        state->kin.u[j] *= scale;
    if (from != run->replica && km_replicas_differ_in_field(ensemble->plan))
        km_state_clear_memory(state);
    km_state_replaced(state);
    km_run_set_parameters(run, run->cursor.start, NULL); /* which the start of the step has shown to be sound */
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
        take_state(ensemble, lower, going_down, k + 1);
    if (upper)
        take_state(ensemble, upper, going_up, k);
}

static void undo_swap(const attempts *round, int k)
{
    for (int replica = k; replica <= k + 1; replica++) {
        km_run *run = km_ensemble_find(round->ensemble, replica);
        if (run)
            take_state(round->ensemble, run, round->before + (size_t)(replica - round->ensemble->first) * round->bytes,
                       replica);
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
    const km_status status = km_run_exchange_energy(run, &round->swapped[run->replica], &err);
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
    km_ensemble_for_each(ensemble, measure_swapped, round);
    km_ranks_sum(ensemble->ranks, round->swapped, n);
    return km_ranks_agree(ensemble->ranks, round->status, round->err);
}

static void judge_pairs(const attempts *round)
{
    km_ensemble *ensemble = round->ensemble;
    km_exchange *exchange = &ensemble->exchange;
    const double *own = round->own, *swapped = round->swapped;
    const int n = ensemble->plan->replicas;
    km_random random = {.seed = (uint64_t)km_replica_seed(ensemble->seed, -1), .draw = (uint64_t)exchange->rounds++};
    count_round_trips(exchange, n);
    for (int k = round->first_pair; k + 1 < n; k += 2) {
        const double log_odds =
            ((own[k] - swapped[k]) / bath_of(ensemble, k) + (own[k + 1] - swapped[k + 1]) / bath_of(ensemble, k + 1)) /
            KM_BOLTZMANN;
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

static void go_on(km_run *run)
{
    run->cursor.exchanged_at = run->last.report.steps;
    run->pause = KM_GOING;
}

/* A study that resumes with another time step, or another cycle of slow forces, may find a replica past the next
 * exchange. Those behind it then go on without one. `places` has room for two numbers for each replica. */
static bool are_in_step(km_ensemble *ensemble, double (*places)[2])
{
    const int n = ensemble->plan->replicas;
    for (const km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        places[run->replica][0] = run->pause == KM_AT_FINISH ? ensemble->plan->n_steps : run->cursor.step;
        places[run->replica][1] = (double)run->last.report.steps;
    }
    km_ranks_sum(ensemble->ranks, *places, 2 * n);
    const double *lead = places[0];
    for (int k = 1; k < n; k++)
        if (places[k][0] != lead[0] ? places[k][0] > lead[0] : places[k][1] > lead[1])
            lead = places[k];
    bool in_step = true;
    for (int k = 0; k < n; k++) {
        km_run *run = km_ensemble_find(ensemble, k);
        const bool is_behind = places[k][0] != lead[0] || places[k][1] != lead[1];
        if (is_behind && run && run->pause == KM_AT_EXCHANGE)
            go_on(run);
        in_step &= !is_behind;
    }
    return in_step;
}

km_status km_ensemble_exchange(km_ensemble *ensemble, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const km_plan *plan = ensemble->plan;
    const size_t bytes = km_variables_bytes(&ensemble->runs[0].state->variables);
    const bool energies_differ = plan->n_varied > 0 || km_replicas_differ_in_field(plan);
    attempts round = {.ensemble = ensemble,
                      .first_pair = (int)(ensemble->exchange.rounds % 2),
                      .bytes = bytes,
                      .in_transit = km_arena_alloc(&scratch, 2, bytes),
                      .before = energies_differ ? km_arena_alloc(&scratch, (size_t)ensemble->n_runs, bytes) : NULL,
                      .own = KM_NEW(&scratch, double, plan->replicas),
                      .swapped = KM_NEW(&scratch, double, plan->replicas),
                      .err = err};
    double(*places)[2] = km_arena_alloc(&scratch, (size_t)plan->replicas, sizeof *places);
    KM_TRY(km_ranks_agree(ensemble->ranks, scratch.failed ? km_no_memory(err, "an exchange") : KM_OK, err));
    if (!are_in_step(ensemble, places))
        return KM_OK;
    KM_TRY(find_energies(&round));
    judge_pairs(&round);
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        run->recorder.walker = ensemble->exchange.walker[run->replica];
        go_on(run);
    }
    return KM_OK;
}
