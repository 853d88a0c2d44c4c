/* A study's checkpoint: one file for all its replicas, so that they are always of the same moment.
 * docs/cluster.md lists the names below, as part of the format. */
#include "app/batch/ensemble.h"
#include "app/batch/identity.h"
#include "app/batch/ranks.h"
#include "formats/hdf5/checkpoint.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static km_variables list_study(km_ensemble *ensemble, km_arena *arena)
{
    km_variables list = {.arena = arena};
    KM_LIST_NUMBER(&list, "seed", ensemble->seed);
    KM_LIST_COUNT(&list, "furthest_step", ensemble->furthest_step);
    KM_LIST_NUMBER(&list, "finished", ensemble->finished);
    return list;
}

static km_variables list_exchange(km_ensemble *ensemble, km_arena *arena)
{
    km_variables list = {.arena = arena};
    km_exchange *exchange = &ensemble->exchange;
    const int n = ensemble->plan->replicas;
    if (!ensemble->plan->ladder)
        return list;
    KM_LIST_COUNT(&list, "rounds", exchange->rounds);
    KM_LIST_COUNTS(&list, "attempts", exchange->attempts, n - 1);
    KM_LIST_COUNTS(&list, "accepted", exchange->accepted, n - 1);
    KM_LIST_WITHIN(&list, "walker", exchange->walker, n, 0, n - 1);
    KM_LIST_NUMBERS(&list, "leg", exchange->leg, n);
    KM_LIST_COUNTS(&list, "round_trips", exchange->round_trips, n);
    return list;
}

static km_variables list_run(km_run *run, km_arena *arena)
{
    km_variables list = {.arena = arena};
    KM_LIST_NUMBER(&list, "step", run->place.step);
    KM_LIST_NUMBER(&list, "begun", run->place.begun);
    KM_LIST_NUMBER(&list, "start", run->place.start);
    KM_LIST_COUNT(&list, "steps_done", run->place.steps_done);
    KM_LIST_COUNT(&list, "exchanged_at", run->place.exchanged_at);
    KM_LIST_NUMBER(&list, "at_rest", run->place.at_rest);

    KM_LIST_WITHIN(&list, "timed_step", &run->last.step, 1, -1, INT_MAX);
    KM_LIST_NUMBER(&list, "seconds", run->last.seconds);
    KM_LIST_NUMBER(&list, "simulated", run->last.simulated);
    KM_LIST_COUNT(&list, "steps", run->last.report.steps);
    KM_LIST_NUMBER(&list, "mean_temperature", run->last.report.mean_temperature);
    KM_LIST_NUMBER(&list, "mean_potential", run->last.report.mean_potential);
    if (km_state_box(run->state))
        KM_LIST_NUMBER(&list, "mean_volume", run->last.report.mean_volume);
    KM_LIST_NUMBER(&list, "energy_drift", run->last.report.energy_drift);
    km_variables_add(&list, (km_variable){.name = "moves",
                                          .type = KM_INT64,
                                          .at = run->last.moves,
                                          .count = KM_MOST_MOVES * (sizeof(km_move_report) / sizeof(int64_t)),
                                          .most = KM_MOST_COUNTED});

    km_recorder *recorder = &run->recorder;
    KM_LIST_NUMBER(&list, "seed", recorder->seed);
    KM_LIST_COUNT(&list, "walker", recorder->walker);
    KM_LIST_WITHIN(&list, "every", &recorder->every, 1, DBL_TRUE_MIN, DBL_MAX);
    KM_LIST_COUNT(&list, "frames", recorder->frames);
    KM_LIST_COUNT(&list, "next_tick", recorder->next_tick);
    KM_LIST_COUNT(&list, "energies_bytes", recorder->energies_bytes);
    KM_LIST_NUMBERS(&list, "closed_as", recorder->closed_as, KM_STAMP_SIZE);
    return list;
}

/* Saving */

static km_status settle_outputs(km_ensemble *ensemble, bool closing, km_error *err)
{
    for (int r = 0; r < ensemble->n_runs; r++)
        KM_TRY(km_recorder_settle(&ensemble->runs[r].recorder, closing, err));
    return KM_OK;
}

static int find_furthest_step(km_ensemble *ensemble)
{
    const int n = ensemble->plan->replicas;
    double *steps = ensemble->figures, furthest = 0; /* the figures are not yet in use */
    memset(steps, 0, (size_t)n * sizeof *steps);
    for (int r = 0; r < ensemble->n_runs; r++)
        steps[ensemble->first + r] = ensemble->runs[r].place.step;
    km_ranks_sum(steps, n);
    for (int k = 0; k < n; k++)
        furthest = fmax(furthest, steps[k]);
    return (int)furthest;
}

static km_status put_share(km_ensemble *ensemble, km_checkpoint *to, km_error *err)
{
    if (km_rank() == 0) {
        const km_variables study = list_study(ensemble, &to->arena), exchange = list_exchange(ensemble, &to->arena);
        km_checkpoint_put_text(to, "identity", ensemble->identity);
        km_checkpoint_put(to, -1, "study", &study);
        km_checkpoint_put(to, -1, "exchange", &exchange);
    }
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        const km_variables list = list_run(run, &to->arena);
        km_checkpoint_put(to, run->replica, "run", &list);
        KM_TRY(km_checkpoint_put_state(to, run->replica, run->state, run->dynamics, err));
    }
    return to->arena.failed ? km_no_memory(err, "a checkpoint") : KM_OK;
}

static km_status write_share(km_ensemble *ensemble, km_error *err)
{
    km_checkpoint to;
    km_status status = km_checkpoint_begin(&to, ensemble->checkpoint, km_rank() == 0, err);
    if (status == KM_OK)
        status = put_share(ensemble, &to, err);
    return km_checkpoint_close(&to, status, err);
}

static km_status write_checkpoint(km_ensemble *ensemble, km_error *err)
{
    ensemble->furthest_step = find_furthest_step(ensemble);
    km_status status = KM_OK;
    for (int turn = 0; turn < km_rank_count() && status == KM_OK; turn++)
        status = km_ranks_agree(turn == km_rank() ? write_share(ensemble, err) : KM_OK, err);
    return km_ranks_agree(km_rank() == 0 ? km_checkpoint_commit(ensemble->checkpoint, status, err) : status, err);
}

/* The frames that a checkpoint counts reach the disk before it does. */
km_status km_ensemble_save(km_ensemble *ensemble, bool closing, km_error *err)
{
    KM_TRY(km_ranks_agree(settle_outputs(ensemble, closing, err), err));
    if (ensemble->checkpoint)
        KM_TRY(write_checkpoint(ensemble, err));
    for (int r = 0; r < ensemble->n_runs; r++)
        ensemble->runs[r].may_write = true;
    ensemble->next_checkpoint = km_clock() + 60 * ensemble->plan->checkpoint_minutes;
    return KM_OK;
}

/* Restoring */

static km_status get_part(km_checkpoint *from, int replica, const char *part, km_variables list, km_error *err)
{
    if (list.arena->failed)
        return km_no_memory(err, "a checkpoint");
    return km_checkpoint_get(from, replica, part, &list, NULL, err);
}

static km_status get_study(km_ensemble *ensemble, km_checkpoint *from, km_error *err)
{
    const char *identity;
    KM_TRY(km_checkpoint_get_text(from, "identity", &identity, err));
    if (!identity)
        return km_fail(err, KM_ERR_INPUT, "it was written by km_checkpoint_save, and has no place in a protocol");
    KM_TRY(get_part(from, -1, "study", list_study(ensemble, &from->arena), err));
    KM_TRY(km_identity_compare(identity, ensemble->identity, ensemble->furthest_step, err));
    const int64_t seed = km_get_integer(ensemble->plan->model->input->root, "seed", ensemble->seed);
    if (seed != ensemble->seed)
        return km_fail(err, KM_ERR_INPUT, "seed was %lld, and is now %lld; undo the change, or name other outputs",
                       (long long)ensemble->seed, (long long)seed);
    return get_part(from, -1, "exchange", list_exchange(ensemble, &from->arena), err);
}

static km_status get_run(km_run *run, km_checkpoint *from, km_error *err)
{
    const km_plan *plan = run->plan;
    KM_TRY(get_part(from, run->replica, "run", list_run(run, &from->arena), err));
    if (run->place.step < 0 || run->place.step >= (plan->n_steps ? plan->n_steps : 1) ||
        run->last.step >= plan->n_steps)
        return km_fail(err, KM_ERR_INPUT, "it stands at protocol.%d, which the input lacks", run->place.step);
    KM_TRY(km_run_enter_step(run, err));
    const km_notes *notes = run->replica == 0 ? &run->notes : NULL;
    if (!run->place.begun || plan->steps[run->place.step].action != KM_DYNAMICS)
        return km_checkpoint_get_state(from, run->replica, run->state, NULL, notes, err);
    /* A dynamics is made on a sound state, and may touch it, so the state is read before and after. */
    KM_TRY(km_checkpoint_get_state(from, run->replica, run->state, NULL, NULL, err));
    KM_TRY(km_run_make_dynamics(run, true, err));
    KM_TRY(km_checkpoint_get_state(from, run->replica, run->state, run->dynamics, notes, err));
    return km_run_rejoin_dynamics(run, err);
}

km_status km_ensemble_restore(km_ensemble *ensemble, km_error *err)
{
    km_checkpoint from;
    km_status status = km_checkpoint_open(&from, ensemble->checkpoint, err);
    if (status == KM_OK)
        status = get_study(ensemble, &from, err);
    for (int r = 0; r < ensemble->n_runs && status == KM_OK; r++)
        status = get_run(&ensemble->runs[r], &from, err);
    status = km_checkpoint_close(&from, status, err);
    if (status != KM_OK)
        km_error_prefix(err, "cannot resume from %s: ", ensemble->checkpoint);
    return km_ranks_agree(status, err);
}
