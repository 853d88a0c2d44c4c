/* A study's checkpoint: one file for all its replicas, so that they are always of the same moment.
 * docs/cluster.md lists the names below, as part of the format. */
#include "formats/hdf5/checkpoint.h"
#include "simulation/batch/ensemble.h"
#include "simulation/batch/identity.h"
#include "simulation/input/starter.h"
#include "simulation/job/ranks.h"
#include "simulation/plumed/bias.h"

#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
    if (!ensemble->plan->exchanges)
        return list;
    KM_LIST_COUNT(&list, "rounds", exchange->rounds);
    KM_LIST_COUNTS(&list, "attempts", exchange->attempts, n - 1);
    KM_LIST_COUNTS(&list, "accepted", exchange->accepted, n - 1);
    KM_LIST_WITHIN(&list, "walker", exchange->walker, n, 0, n - 1);
    KM_LIST_NUMBERS(&list, "leg", exchange->leg, n);
    KM_LIST_COUNTS(&list, "round_trips", exchange->round_trips, n);
    return list;
}

static bool samples_pressure(const km_plan *plan)
{
    KM_EACH (step, km_node_find(plan->model->input->root, "protocol"))
        if (km_node_find(step, "pressure_every"))
            return true;
    return false;
}

static km_variables list_run(km_run *run, km_arena *arena)
{
    km_variables list = {.arena = arena};
    KM_LIST_NUMBER(&list, "step", run->cursor.step);
    KM_LIST_NUMBER(&list, "begun", run->cursor.begun);
    KM_LIST_NUMBER(&list, "is_minimizing", run->cursor.is_under_way);
    KM_LIST_NUMBER(&list, "start", run->cursor.start);
    KM_LIST_COUNT(&list, "steps_done", run->cursor.steps_done);
    KM_LIST_COUNT(&list, "exchanged_at", run->cursor.exchanged_at);
    KM_LIST_NUMBER(&list, "at_rest", run->cursor.at_rest);

    KM_LIST_WITHIN(&list, "timed_step", &run->last.step, 1, -1, INT_MAX);
    KM_LIST_NUMBER(&list, "seconds", run->last.seconds);
    KM_LIST_NUMBER(&list, "simulated", run->last.simulated);
    KM_LIST_COUNT(&list, "steps", run->last.report.steps);
    KM_LIST_WITHIN(&list, "uncounted_steps", &run->last.uncounted_steps, 1, -KM_MOST_COUNTED, KM_MOST_COUNTED);
    KM_LIST_NUMBER(&list, "mean_temperature", run->last.report.mean_temperature);
    KM_LIST_NUMBER(&list, "mean_potential", run->last.report.mean_potential);
    if (km_state_box(run->state))
        KM_LIST_NUMBER(&list, "mean_volume", run->last.report.mean_volume);
    if (samples_pressure(run->plan)) {
        KM_LIST_COUNT(&list, "pressure_samples", run->last.report.pressure_samples);
        KM_LIST_STRUCTS(&list, "mean_pressure", &run->last.report.mean_pressure, 1);
        KM_LIST_NUMBER(&list, "mean_surface_tension", run->last.report.mean_surface_tension);
    }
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
    KM_LIST_NUMBER(&list, "last_potential", recorder->last_potential);
    KM_LIST_NUMBER(&list, "last_checksum", recorder->last_checksum);
    KM_LIST_NUMBERS(&list, "closed_as", recorder->closed_as, KM_STAMP_SIZE);
    return list;
}

/* Saving */

static km_status flush_outputs(km_ensemble *ensemble, bool closing, km_error *err)
{
    for (int r = 0; r < ensemble->n_runs; r++) {
        KM_TRY(km_plumed_flush(ensemble->runs[r].plumed, false, err));
        KM_TRY(km_recorder_flush(&ensemble->runs[r].recorder, closing, err));
    }
    return KM_OK;
}

static const char *plumed_part(const km_run *run, km_arena *arena)
{
    return km_format(arena, "replicas/%d/plumed", run->replica);
}

static km_status put_plumed(const km_run *run, km_checkpoint *to, km_error *err)
{
    char *text = km_plumed_save(run->plumed);
    const char *name = text ? plumed_part(run, &to->arena) : NULL;
    if (name)
        km_checkpoint_put_text(to, name, text);
    free(text);
    return name ? KM_OK : km_no_memory(err, "a checkpoint");
}

static int find_furthest_step(km_ensemble *ensemble)
{
    const int n = ensemble->plan->replicas;
    double *steps = ensemble->statistics, furthest = 0; /* the statistics are not yet in use */
    memset(steps, 0, (size_t)n * sizeof *steps);
    for (int r = 0; r < ensemble->n_runs; r++)
        steps[ensemble->first + r] = ensemble->runs[r].cursor.step;
    km_ranks_sum(ensemble->ranks, steps, n);
    for (int k = 0; k < n; k++)
        furthest = fmax(furthest, steps[k]);
    return (int)furthest;
}

static km_status put_share(km_ensemble *ensemble, km_checkpoint *to, km_error *err)
{
    if (ensemble->ranks->rank == 0) {
        const km_variables study = list_study(ensemble, &to->arena), exchange = list_exchange(ensemble, &to->arena);
        const km_input *input = ensemble->plan->model->input;
        km_checkpoint_put_text(to, "identity", ensemble->identity_text);
        km_checkpoint_put_text(to, "defaults", ensemble->defaults_text);
        if (km_is_molecule_file(input->path))
            km_checkpoint_put_text(to, "starter", input->document.text);
        km_checkpoint_put(to, -1, "study", &study);
        km_checkpoint_put(to, -1, "exchange", &exchange);
    }
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        const km_variables list = list_run(run, &to->arena);
        km_checkpoint_put(to, run->replica, "run", &list);
        if (run->cursor.is_under_way)
            km_run_step(run)->kind->save(run, to);
        if (run->plumed)
            KM_TRY(put_plumed(run, to, err));
        KM_TRY(km_checkpoint_put_state(to, run->replica, run->state, run->dynamics, err));
    }
    return to->arena.failed ? km_no_memory(err, "a checkpoint") : KM_OK;
}

static km_status write_share(km_ensemble *ensemble, km_error *err)
{
    km_checkpoint to;
    km_status status = km_checkpoint_begin(&to, ensemble->checkpoint, ensemble->ranks->rank == 0, err);
    if (status == KM_OK)
        status = put_share(ensemble, &to, err);
    return km_checkpoint_close(&to, status, err);
}

/* By a second name, so that there is no moment without a latest checkpoint. A file system that has no hard links keeps
 * only the latest. */
static km_status commit(const km_ensemble *ensemble, km_status status, km_error *err)
{
    const km_saved_study *saved = ensemble->options.resume;
    const bool fell_back = !ensemble->has_checkpoint && saved && saved->is_previous;
    if (status == KM_OK && !fell_back) {
        unlink(ensemble->previous);
        if (ensemble->has_checkpoint && link(ensemble->checkpoint, ensemble->previous) != 0)
            km_note(&ensemble->monitor->notes, KM_NOTE_DETAIL, "cannot keep %s: %s", ensemble->previous,
                    strerror(errno));
    }
    return km_checkpoint_commit(ensemble->checkpoint, status, err);
}

static km_status write_checkpoint(km_ensemble *ensemble, km_error *err)
{
    ensemble->furthest_step = find_furthest_step(ensemble);
    km_status status = KM_OK;
    for (int turn = 0; turn < ensemble->ranks->count && status == KM_OK; turn++)
        status =
            km_ranks_agree(ensemble->ranks, turn == ensemble->ranks->rank ? write_share(ensemble, err) : KM_OK, err);
    KM_TRY(km_ranks_agree(ensemble->ranks, ensemble->ranks->rank == 0 ? commit(ensemble, status, err) : status, err));
    ensemble->has_checkpoint = true;
    return KM_OK;
}

/* The frames that a checkpoint counts reach the disk before it does. */
km_status km_ensemble_save(km_ensemble *ensemble, bool closing, km_error *err)
{
    KM_TRY(km_ranks_agree(ensemble->ranks, flush_outputs(ensemble, closing, err), err));
    if (ensemble->checkpoint)
        KM_TRY(write_checkpoint(ensemble, err));
    for (km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        run->may_write = true;
        run->saved_at = run->dynamics ? run->last.report.steps : 0;
    }
    ensemble->next_checkpoint = km_clock() + 60 * ensemble->plan->checkpoint_minutes;
    return KM_OK;
}

/* A state just before a blow-up may be past saving. */
void km_ensemble_roll_back(const km_ensemble *ensemble, km_error *err)
{
    enum { SAFE_STEPS = 100 };
    double failed[2] = {0}; /* runs in dynamics, and those of them that are near their checkpoint */
    for (const km_run *run = ensemble->runs; run < ensemble->runs + ensemble->n_runs; run++) {
        if (!run->has_failed || !run->dynamics)
            continue;
        failed[0]++;
        failed[1] += run->saved_at > 0 && km_dynamics_summary(run->dynamics).steps < run->saved_at + SAFE_STEPS;
    }
    km_ranks_sum(ensemble->ranks, failed, 2);
    if (failed[0] == 0 || !ensemble->has_checkpoint || ensemble->ranks->rank > 0)
        return;
    if (failed[1] > 0)
        rename(ensemble->previous, ensemble->checkpoint);
    km_error_append(err, "\n  --resume goes on from %s, and takes another timestep for this step",
                    ensemble->checkpoint);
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
    KM_TRY(get_part(from, -1, "study", list_study(ensemble, &from->arena), err));
    KM_TRY(km_identity_compare(ensemble->options.resume->identity, ensemble->identity, ensemble->furthest_step, err));
    const int64_t seed = km_get_integer(ensemble->plan->model->input->root, "seed", ensemble->seed);
    if (seed != ensemble->seed)
        return km_fail(err, KM_ERR_INPUT, "seed was %lld, and is now %lld; undo the change, or name other outputs",
                       (long long)ensemble->seed, (long long)seed);
    return get_part(from, -1, "exchange", list_exchange(ensemble, &from->arena), err);
}

static km_status get_work(km_run *run, km_checkpoint *from, km_error *err)
{
    if (run->plan->n_steps == 0 || !km_run_step(run)->kind->restore)
        return km_fail(err, KM_ERR_INPUT, "it is minimizing in protocol.%d, which is no such step", run->cursor.step);
    return km_run_step(run)->kind->restore(run, km_run_step(run), from, err);
}

static km_status get_plumed(km_run *run, km_checkpoint *from, km_error *err)
{
    const char *name = plumed_part(run, &from->arena), *text;
    if (!name)
        return km_no_memory(err, "a checkpoint");
    KM_TRY(km_checkpoint_get_text(from, name, &text, err));
    return km_plumed_restore(run->plumed, text, err);
}

static km_status get_run(km_run *run, km_checkpoint *from, const json_t *identity, km_error *err)
{
    const km_plan *plan = run->plan;
    KM_TRY(get_part(from, run->replica, "run", list_run(run, &from->arena), err));
    if (run->cursor.step < 0 || run->cursor.step >= (plan->n_steps ? plan->n_steps : 1) ||
        run->last.step >= plan->n_steps)
        return km_fail(err, KM_ERR_INPUT, "it stands at protocol.%d, which the input lacks", run->cursor.step);
    if (run->plumed)
        KM_TRY(get_plumed(run, from, err));
    KM_TRY(km_run_enter_step(run, err));
    const km_notes *notes = run->replica == 0 ? &run->notes : NULL;
    if (!run->cursor.begun || plan->n_steps == 0 || !km_step_is_timed(km_run_step(run))) {
        KM_TRY(km_checkpoint_get_state(from, run->replica, run->state, NULL, notes, err));
        return run->cursor.is_under_way ? get_work(run, from, err) : KM_OK;
    }
    run->cursor.is_under_way = false;
    /* A dynamics is made on a sound state, and may touch it, so the state is read before and after. */
    KM_TRY(km_checkpoint_get_state(from, run->replica, run->state, NULL, NULL, err));
    KM_TRY(km_run_make_dynamics(run, true, err));
    KM_TRY(km_checkpoint_get_state(from, run->replica, run->state, run->dynamics, notes, err));
    KM_TRY(km_run_adopt_time_step(run, km_identity_time_step(identity, run->cursor.step), err));
    run->saved_at = km_dynamics_summary(run->dynamics).steps;
    return km_run_resume_dynamics(run, err);
}

km_status km_ensemble_restore(km_ensemble *ensemble, km_error *err)
{
    const km_saved_study *saved = ensemble->options.resume;
    km_checkpoint from;
    km_status status = km_checkpoint_open(&from, saved->path, err);
    if (status == KM_OK)
        status = get_study(ensemble, &from, err);
    for (int r = 0; r < ensemble->n_runs && status == KM_OK; r++)
        status = get_run(&ensemble->runs[r], &from, saved->identity, err);
    return km_ranks_agree(ensemble->ranks, km_saved_study_blame(saved, km_checkpoint_close(&from, status, err), err),
                          err);
}
