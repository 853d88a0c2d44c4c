#include "simulation/batch/ensemble.h"

#include "base/cpu/parallel.h"
#include "base/plain_locale.h"
#include "simulation/batch/identity.h"
#include "simulation/job/ranks.h"
#include "simulation/job/resources.h"
#include "simulation/json/builder.h"
#include "simulation/run/defaults.h"
#include "simulation/run/plumed.h"
#include "simulation/run/replicas.h"
#include "system/state/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define AGREE(call) KM_TRY(km_ranks_agree(ensemble->ranks, call, err))

/* Neighbouring seeds, as a job array has, must not share replicas. */
int64_t km_replica_seed(int64_t seed, int replica)
{
    return (int64_t)(((uint64_t)seed + (uint64_t)replica * 0x9E3779B97F4A7C15U) & INT64_MAX);
}

km_run *km_ensemble_find(const km_ensemble *ensemble, int replica)
{
    const int local = replica - ensemble->first;
    return local >= 0 && local < ensemble->n_runs ? &ensemble->runs[local] : NULL;
}

void km_ensemble_for_each(const km_ensemble *ensemble, void (*work)(void *context, int run), void *context)
{
    (ensemble->runs[0].threads > 1 ? km_run_teams : km_run_tasks)(ensemble->side_by_side, ensemble->n_runs, work,
                                                                  context);
}

void km_ensemble_free(km_ensemble *ensemble)
{
    for (int r = 0; ensemble->runs && r < ensemble->n_runs; r++)
        km_run_free(&ensemble->runs[r]);
    for (int r = 0; ensemble->models && ensemble->plans && r < ensemble->n_runs; r++) {
        km_plan_free(&ensemble->plans[r]);
        km_arena_free(&ensemble->models[r].arena);
    }
    json_decref(ensemble->identity);
    json_decref(ensemble->defaults);
    free(ensemble->identity_text);
    free(ensemble->defaults_text);
    km_arena_free(&ensemble->arena);
    *ensemble = (km_ensemble){0};
}

/* Setting out */

static km_status reserve(km_ensemble *ensemble, km_error *err)
{
    const int n = ensemble->plan->replicas;
    if (ensemble->ranks->count > n)
        return km_fail(err, KM_ERR_INPUT,
                       "there are %d ranks for %d replica%s, and a replica is not split between ranks; start fewer, or "
                       "give `replicas`",
                       ensemble->ranks->count, n, n == 1 ? "" : "s");
    km_arena *arena = &ensemble->arena;
    ensemble->first = ensemble->ranks->rank * n / ensemble->ranks->count;
    ensemble->n_runs = (ensemble->ranks->rank + 1) * n / ensemble->ranks->count - ensemble->first;
    ensemble->runs = KM_NEW(arena, km_run, ensemble->n_runs);
    ensemble->statistics = KM_NEW(arena, double, KM_STATISTICS *n);
    ensemble->exchange = (km_exchange){.attempts = KM_NEW(arena, int64_t, n),
                                       .accepted = KM_NEW(arena, int64_t, n),
                                       .walker = KM_NEW(arena, int, n),
                                       .leg = KM_NEW(arena, int, n),
                                       .round_trips = KM_NEW(arena, int64_t, n)};
    if (arena->failed)
        return km_no_memory(err, "the replicas");
    for (int k = 0; k < n; k++)
        ensemble->exchange.walker[k] = k;
    return KM_OK;
}

static km_status describe(km_ensemble *ensemble, km_error *err)
{
    KM_TRY(km_identity_make(ensemble->plan, &ensemble->identity, err));
    KM_TRY(km_defaults_make(ensemble->plan, &ensemble->defaults, err));
    ensemble->identity_text = km_json_dump(ensemble->identity, JSON_INDENT(1));
    ensemble->defaults_text = km_json_dump(ensemble->defaults, JSON_INDENT(1));
    return ensemble->identity_text && ensemble->defaults_text ? KM_OK : km_no_memory(err, "a description of the study");
}

/* Replicas side by side never wait for each other's threads, so that comes first. The threads that are left over go to
 * replicas with work enough for them. */
static int threads_of_a_run(km_ensemble *ensemble)
{
    enum { ATOMS_FOR_A_THREAD = 400 };
    const int threads = ensemble->options.threads, n = ensemble->n_runs;
    const int each = km_threads_for(threads > n ? threads / n : 1,
                                    (size_t)km_system_count(ensemble->plan->system).atoms, ATOMS_FOR_A_THREAD);
    if (n == 1 || km_can_run_teams()) {
        ensemble->side_by_side = threads < n ? threads : n;
        return n == 1 ? threads : each;
    }
    const bool in_turn = each > 1 && km_system_count(ensemble->plan->system).atoms >= 2 * n * ATOMS_FOR_A_THREAD;
    ensemble->side_by_side = in_turn ? 1 : threads < n ? threads : n;
    return in_turn ? threads : 1;
}

static km_status plan_replicas(km_ensemble *ensemble, km_error *err)
{
    if (!km_replicas_differ_in_system(ensemble->plan))
        return KM_OK;
    ensemble->models = KM_NEW(&ensemble->arena, km_model, ensemble->n_runs);
    ensemble->plans = KM_NEW(&ensemble->arena, km_plan, ensemble->n_runs);
    if (ensemble->arena.failed)
        return km_no_memory(err, "the replicas");
    for (int r = 0; r < ensemble->n_runs; r++) {
        km_model *model = &ensemble->models[r];
        *model = km_model_of_replica(ensemble->plan, ensemble->first + r);
        const km_status status = km_plan_make(&ensemble->plans[r], model, true, NULL, err);
        if (status != KM_OK)
            km_error_prefix(err, "replica %d: ", ensemble->first + r);
        KM_TRY(status);
    }
    return KM_OK;
}

static km_status adopt_state(const km_ensemble *ensemble, km_run *run, km_run *from, km_error *err)
{
    run->cursor.at_rest = from->cursor.at_rest;
    if (run->plan == ensemble->plan && run->threads == from->threads) {
        run->state = from->state;
        from->state = NULL;
        return KM_OK;
    }
    KM_TRY(km_state_create(run->plan->system, run->threads, &run->state, err));
    if (km_state_system(from->state) != ensemble->plan->system)
        return km_state_copy(run->state, from->state, err);
    /* A replica's own system differs only in its energies, so the variables pass over exactly. */
    km_variables_copy(&run->state->variables, &from->state->variables);
    if (km_replicas_differ_in_field(ensemble->plan))
        km_state_clear_memory(run->state);
    km_state_replaced(run->state);
    return KM_OK;
}

static km_status start_runs(km_ensemble *ensemble, km_error *err)
{
    const km_job_options *options = &ensemble->options;
    const int threads = threads_of_a_run(ensemble);
    for (int r = 0; r < ensemble->n_runs; r++) {
        km_run *run = &ensemble->runs[r];
        const km_plan *plan = ensemble->plans ? &ensemble->plans[r] : ensemble->plan;
        km_run_init(run, plan, ensemble->first + r, threads, ensemble->monitor);
        KM_TRY(run->replica == 0 && options->first ? adopt_state(ensemble, run, options->first, err)
                                                   : km_state_create(plan->system, threads, &run->state, err));
        KM_TRY(
            km_recorder_open(&run->recorder, plan, run->replica, threads, options->wants_checkpoint, &run->notes, err));
        KM_TRY(km_plan_create_plumed(plan, run->replica, &run->plumed, err));
    }
    if (ensemble->n_runs > 1 && options->threads > 1)
        km_note(&ensemble->monitor->notes, KM_NOTE_INFO, "running %d of %d replicas at a time, each on %d thread%s",
                ensemble->side_by_side, ensemble->n_runs, threads, threads == 1 ? "" : "s");
    ensemble->checkpoint = ensemble->runs[0].recorder.files.path[KM_CHECKPOINT];
    ensemble->previous = km_previous_checkpoint(ensemble->checkpoint, &ensemble->arena);
    if (ensemble->arena.failed)
        return km_no_memory(err, "the names of the outputs");
    const km_files *files = &ensemble->runs[0].recorder.files;
    return km_check_open_files(ensemble->n_runs, !!files->path[KM_TRAJECTORY] + !!files->path[KM_ENERGIES], err);
}

static km_status check_same_input(const km_ensemble *ensemble, km_error *err)
{
    const double own = (double)crc32_z(0, (const Bytef *)ensemble->identity_text, strlen(ensemble->identity_text));
    if (km_ranks_first(ensemble->ranks, own) != own)
        return km_fail(
            err, KM_ERR_INPUT,
            "rank %d reads other contents than rank 0 under the same names; the ranks must share a file system",
            ensemble->ranks->rank);
    return KM_OK;
}

static void find_seed(km_ensemble *ensemble)
{
    const km_plan *plan = ensemble->plan;
    bool needed = false;
    for (int i = 0; i < plan->n_steps; i++)
        needed |= km_step_is_timed(&plan->steps[i]) && (plan->temperature > 0 || plan->steps[i].has_temperature);
    ensemble->seed = needed || km_node_find(plan->model->input->root, "seed") ? ensemble->options.seed : 0;
    if (needed)
        km_run_note_seed(&ensemble->runs[0], ensemble->seed);
}

static km_status start_plumed(km_ensemble *ensemble, km_error *err)
{
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs && run->plumed; run++) {
        KM_TRY(km_plumed_start(run->plumed, err));
        if (run->dynamics && km_step_has_plumed(run->plan, km_run_step(run)))
            KM_TRY(km_plumed_attach(run->plumed, run->state, err));
    }
    return KM_OK;
}

static km_status start_new(km_ensemble *ensemble, km_error *err)
{
    find_seed(ensemble);
    if (ensemble->plan->n_steps == 0)
        km_note(&ensemble->monitor->notes, KM_NOTE_WARNING, "the input has no protocol, so nothing is moved");
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        run->recorder.seed = km_replica_seed(ensemble->seed, run->replica);
        if (run->replica > 0 || !ensemble->options.first || ensemble->seed != ensemble->options.seed)
            km_state_set_seed(run->state, (uint64_t)run->recorder.seed);
        KM_TRY(km_files_check(&run->recorder.files, ensemble->options.overwrite, err));
        const km_step *last = km_plan_last_step(run->plan, false);
        if (last && last->kind->check_files)
            KM_TRY(last->kind->check_files(run, last, err));
        KM_TRY(km_run_enter_step(run, err));
    }
    return start_plumed(ensemble, err);
}

static km_status reopen_files(km_ensemble *ensemble, km_error *err)
{
    KM_TRY(start_plumed(ensemble, err));
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        KM_TRY(km_files_check(&run->recorder.files, true, err));
        KM_TRY(km_recorder_resume(&run->recorder, km_state_system(run->state), err));
        run->may_write = !ensemble->finished; /* first the checkpoint must stop saying so */
    }
    ensemble->finished = false;
    const km_run *run = &ensemble->runs[0];
    km_note(&run->notes, KM_NOTE_INFO, "resuming from %s, in protocol.%d at %.8g %s", ensemble->options.resume->path,
            run->cursor.step, km_state_time(run->state), ensemble->plan->model->input->units->time);
    return KM_OK;
}

static km_status resume(km_ensemble *ensemble, km_error *err)
{
    KM_TRY(km_ensemble_restore(ensemble, err));
    const km_saved_study *saved = ensemble->options.resume;
    if (saved->is_older)
        km_note_older_defaults(ensemble->defaults, saved->todays_defaults, &ensemble->runs[0].notes);
    ensemble->has_checkpoint = !saved->is_previous;
    double unfinished = !ensemble->finished || saved->is_previous;
    for (int r = 0; r < ensemble->n_runs; r++)
        unfinished += !km_run_is_over(&ensemble->runs[r]) || km_files_lack_one(&ensemble->runs[r].recorder.files);
    km_ranks_sum(ensemble->ranks, &unfinished, 1);
    if (unfinished > 0)
        return km_ranks_agree(ensemble->ranks, reopen_files(ensemble, err), err);
    km_note(&ensemble->runs[0].notes, KM_NOTE_INFO, "%s says that the study is finished; nothing is done",
            ensemble->checkpoint);
    return KM_OK;
}

/* Rounds */

typedef struct round_of_work {
    km_ensemble *ensemble;
    double seconds; /* for each run */
    km_status status;
    km_error *err;
    int failed; /* the first run that did */
} round_of_work;

static void advance_one(void *context, int r)
{
    round_of_work *round = context;
    km_run *run = &round->ensemble->runs[r];
    if (run->pause != KM_GOING)
        return;
    km_error err;
    KM_IN_PLAIN_LOCALE; /* on this thread too */
    run->job_ends = round->ensemble->deadline;
    const km_status status = km_run_advance(run, fmin(km_clock() + round->seconds, round->ensemble->deadline), &err);
    if (status == KM_OK)
        return;
    if (run->plan->numbered)
        km_error_prefix(&err, "replica %d: ", run->replica);
#pragma omp critical(km_failure)
    if (round->status == KM_OK || r < round->failed) {
        round->status = status;
        round->failed = r;
        *round->err = err;
    }
}

/* Counts of the runs in each km_pause, then of the ranks that want each of these. */
enum { WANT_STOP = KM_PAUSES, WANT_CHECKPOINT, VOTES };

static km_status take_round(km_ensemble *ensemble, double votes[VOTES], km_error *err)
{
    round_of_work round = {.ensemble = ensemble, .err = err};
    round.seconds = fmax(0.05, 0.25 * ensemble->side_by_side / ensemble->n_runs);
    km_ensemble_for_each(ensemble, advance_one, &round);
    AGREE(round.status);

    memset(votes, 0, VOTES * sizeof *votes);
    for (int r = 0; r < ensemble->n_runs; r++)
        votes[ensemble->runs[r].pause]++;
    votes[WANT_STOP] = km_monitor_stop_reason(ensemble->monitor) || km_clock() >= ensemble->deadline;
    votes[WANT_CHECKPOINT] = km_clock() >= ensemble->next_checkpoint;
    km_ranks_sum(ensemble->ranks, votes, VOTES);
    return KM_OK;
}

static void release(km_ensemble *ensemble, km_pause pause)
{
    for (int r = 0; r < ensemble->n_runs; r++)
        if (ensemble->runs[r].pause == pause)
            ensemble->runs[r].pause = KM_GOING;
}

static km_status stop(km_ensemble *ensemble, km_error *err)
{
    KM_TRY(km_ensemble_save(ensemble, true, err));
    const km_run *run = &ensemble->runs[0];
    const char *reason = km_monitor_stop_reason(ensemble->monitor), *checkpoint = ensemble->checkpoint;
    if (!reason)
        reason = km_clock() >= ensemble->deadline ? "--max-time" : "another rank";
    km_note(&run->notes, KM_NOTE_INFO, "stopped by %s in protocol.%d at %.8g %s%s%s", reason, run->cursor.step,
            km_state_time(run->state), ensemble->plan->model->input->units->time,
            checkpoint ? "; --resume goes on from " : "", checkpoint ? checkpoint : "");
    ensemble->stopped = true;
    return KM_OK;
}

static km_status write_final_structures(km_ensemble *ensemble, km_error *err)
{
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        const km_step *last = km_plan_last_step(run->plan, false);
        KM_TRY(km_plumed_flush(run->plumed, true, err));
        KM_TRY(km_recorder_finish(&run->recorder, run->state, err));
        if (last && last->kind->write_files)
            KM_TRY(last->kind->write_files(run, last, err));
    }
    return KM_OK;
}

static km_status finish(km_ensemble *ensemble, km_error *err)
{
    if (km_ranks_first(ensemble->ranks, !ensemble->runs[0].may_write) != 0)
        KM_TRY(km_ensemble_save(ensemble, false, err));
    AGREE(write_final_structures(ensemble, err));
    ensemble->finished = true;
    KM_TRY(km_ensemble_save(ensemble, true, err));
    const km_run *run = &ensemble->runs[0];
    for (int which = 0; which < KM_FILES; which++)
        if (run->recorder.files.path[which])
            km_note(&run->notes, KM_NOTE_INFO, "wrote %s%s", run->recorder.files.path[which],
                    ensemble->plan->replicas > 1 && which != KM_CHECKPOINT ? ", and one for each other replica" : "");
    return KM_OK;
}

static km_status run_rounds(km_ensemble *ensemble, km_error *err)
{
    ensemble->next_checkpoint = km_clock() + 60 * ensemble->plan->checkpoint_minutes;
    while (true) {
        double votes[VOTES];
        const km_status status = take_round(ensemble, votes, err);
        if (status == KM_ERR_NUMERIC)
            km_ensemble_roll_back(ensemble, err);
        KM_TRY(status);
        if (votes[KM_AT_FINISH] == ensemble->plan->replicas)
            return finish(ensemble, err);
        if (votes[KM_AT_EXCHANGE] + votes[KM_AT_FINISH] == ensemble->plan->replicas)
            KM_TRY(km_ensemble_exchange(ensemble, err));
        if (votes[WANT_STOP] > 0)
            return stop(ensemble, err);
        if (votes[WANT_CHECKPOINT] > 0 || (votes[KM_GOING] == 0 && votes[KM_AT_CHECKPOINT] > 0)) {
            KM_TRY(km_ensemble_save(ensemble, false, err));
            release(ensemble, KM_AT_CHECKPOINT);
        }
    }
}

static km_status gather_statistics(km_ensemble *ensemble, km_error *err)
{
    const km_units *units = ensemble->plan->model->input->units;
    memset(ensemble->statistics, 0, KM_STATISTICS * (size_t)ensemble->plan->replicas * sizeof *ensemble->statistics);
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        double *statistics = ensemble->statistics + KM_STATISTICS * run->replica;
        KM_TRY(ensemble->finished ? km_run_conclude(run, err) : KM_OK);
        KM_TRY(km_state_realize(run->state, KM_STAGE_DYNAMICS, err));
        KM_TRY(km_state_potential_energy(run->state, &statistics[KM_STATISTIC_POTENTIAL], NULL, err));
        statistics[KM_STATISTIC_MEAN_POTENTIAL] = run->last.report.mean_potential;
        statistics[KM_STATISTIC_MEAN_TEMPERATURE] =
            km_plan_has_temperature(run->plan) ? run->last.report.mean_temperature / units->kelvin : NAN;
        statistics[KM_STATISTIC_NS_PER_DAY] = km_ns_per_day(&run->last, units);
    }
    return KM_OK;
}

km_status km_ensemble_start(km_ensemble *ensemble, const km_plan *plan, km_job_options options, const km_ranks *ranks,
                            km_monitor *monitor, km_error *err)
{
    *ensemble = (km_ensemble){.plan = plan, .monitor = monitor, .ranks = ranks, .options = options};
    AGREE(reserve(ensemble, err));
    AGREE(describe(ensemble, err));
    AGREE(check_same_input(ensemble, err));
    AGREE(plan_replicas(ensemble, err));
    AGREE(start_runs(ensemble, err));
    if (options.resume && options.resume->path)
        return resume(ensemble, err);
    return km_ranks_agree(ranks, start_new(ensemble, err), err);
}

static km_status reopen_after_stop(km_ensemble *ensemble, km_error *err)
{
    ensemble->stopped = false;
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++)
        KM_TRY(km_recorder_resume(&run->recorder, km_state_system(run->state), err));
    return KM_OK;
}

static km_status advance(km_ensemble *ensemble, km_error *err)
{
    if (ensemble->stopped)
        AGREE(reopen_after_stop(ensemble, err));
    if (!ensemble->finished)
        KM_TRY(run_rounds(ensemble, err));
    AGREE(gather_statistics(ensemble, err));
    km_ranks_sum(ensemble->ranks, ensemble->statistics, KM_STATISTICS * ensemble->plan->replicas);
    return KM_OK;
}

km_status km_ensemble_advance(km_ensemble *ensemble, double deadline, km_error *err)
{
    ensemble->deadline = deadline;
    const km_status status = advance(ensemble, err);
    ensemble->stopped &= status == KM_OK;
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs && !ensemble->stopped; run++) {
        km_recorder_close(&run->recorder); /* which lets other runs have the files */
        km_plumed_destroy(run->plumed);
        run->plumed = NULL;
    }
    return status;
}
