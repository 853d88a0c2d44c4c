/* A dynamics step of the protocol. It is cut into chunks, between which frames are written and progress is shown. */
#include "simulation/run/run.h"

#include "base/cpu/parallel.h"
#include "simulation/run/plumed.h"
#include "simulation/run/replicas.h"
#include "simulation/run/schedule.h"
#include "simulation/run/temperature.h"
#include "studies/dynamics/dynamics.h"
#include "system/elements/pull.h"
#include "system/state/state.h"

#include <math.h>
#include <string.h>

double km_run_temperature_at(const km_run *run, double part)
{
    const km_step *step = km_run_step(run);
    return step->has_temperature ? (1 - part) * step->temperature[0] + part * step->temperature[1] : run->temperature;
}

/* How near to its time a frame is taken. */
static double slack_of(const km_run *run)
{
    const km_step *step = km_run_step(run);
    return step->is_fixed ? step->time_step / 2 : 1e-12 * (run->cursor.start + step->duration);
}

double km_ns_per_day(const km_timing *timing, const km_units *units)
{
    return timing->seconds > 0 ? 86400 * timing->simulated * units->nanoseconds / timing->seconds : 0;
}

bool km_run_dynamics_is_over(const km_run *run)
{
    const km_step *step = km_run_step(run);
    return run->last.report.stopped || (step->is_fixed ? run->last.report.steps >= step->steps
                                                       : step->duration - run->last.simulated <= slack_of(run));
}

/* As many steps as the deadline leaves time for. The last of a chunk costs extra, so short ones are avoided. */
static double steps_that_fit(const km_run *run, double deadline)
{
    if (run->seconds_per_step <= 0)
        return 1;
    const double fewest = fmin(20, 2 / run->seconds_per_step);
    return ceil(fmax(fewest, (deadline - km_clock()) / run->seconds_per_step));
}

/* The clock and the checkpoints may decide this only for a fixed step, whose path does not depend on how it is cut. */
static double next_chunk(const km_run *run, double deadline)
{
    const km_step *step = km_run_step(run);
    const double time = km_state_time(run->state), report = km_monitor_next_report(run->monitor, time + slack_of(run));
    const double to_frame = fmin(km_recorder_due(&run->recorder), report) - time;
    if (step->is_fixed) {
        const int64_t done = run->last.report.steps, period = step->exchange_steps;
        const double time_step = step->time_step, to_event = fmin(to_frame, run->next_checkpoint - time);
        double steps = fmin((double)(step->steps - done), fmax(1, ceil((to_event - slack_of(run)) / time_step)));
        if (period > 0)
            steps = fmin(steps, (double)(period - done % period));
        return time_step * fmin(steps, steps_that_fit(run, deadline));
    }
    const double goal = fmin(step->duration - run->last.simulated, to_frame), most = step->duration / 20;
    return goal < 1.5 * most ? goal : most; /* leaves no sliver before the goal */
}

static void show_progress(const km_run *run)
{
    const km_units *units = run->plan->model->input->units;
    const double done = run->last.simulated, whole = km_run_step(run)->duration;
    const long left = lround(fmin(1e9, (km_clock() - run->started) * (whole - done) / (done - run->started_from)));
    km_monitor_progress(run->monitor, fmin(1, done / whole), "%.6g %s, %.4g ns/day, %ld:%02ld:%02ld left",
                        km_state_time(run->state), units->time, km_ns_per_day(&run->last, units), left / 3600,
                        left / 60 % 60, left % 60);
}

static km_error in_words(double seconds)
{
    km_error text;
    if (seconds < 90 * 60)
        km_write_error(&text, "%.0f minutes", seconds / 60);
    else if (seconds < 48 * 3600)
        km_write_error(&text, "%.1f hours", seconds / 3600);
    else
        km_write_error(&text, "%.1f days", seconds / 86400);
    return text;
}

/* Once its first steps have shown the speed, says how long a long step will take, and the dynamics after it. */
static void forecast(km_run *run)
{
    const double first_seconds = 1, fewest_steps = 10, long_seconds = 120;
    const km_step *step = km_run_step(run);
    const double seconds = km_clock() - run->started, done = run->last.simulated - run->started_from;
    if (run->has_forecast || run->is_open_ended || !step->is_fixed || seconds < first_seconds ||
        (done < fewest_steps * step->time_step && seconds < long_seconds))
        return;
    run->has_forecast = true;
    const double pace = seconds / done, own = pace * (step->duration - run->last.simulated);
    double later = 0;
    for (const km_step *next = step + 1; next < run->plan->steps + run->plan->n_steps; next++)
        later += next->kind == step->kind && !run->is_interactive ? pace * step->time_step * (double)next->steps : 0;
    if (own >= long_seconds)
        km_note(&run->notes, KM_NOTE_INFO, "%s: should take about %s%s", step->label, in_words(own).message,
                km_node_find(step->entry, "until") ? ", unless `until` ends it" : "");
    if (later >= long_seconds)
        km_note(&run->notes, KM_NOTE_INFO, "the steps after %s should take about %s, at its cost for a step",
                step->label, in_words(later).message);
}

static void tell_of_contention(km_run *run)
{
    const double least_seconds = 5, least_share = 0.2, seconds = km_clock() - run->started;
    if (run->has_told_of_contention || run->seconds_alone < fmax(least_seconds, least_share * seconds))
        return;
    run->has_told_of_contention = true;
    km_note(&run->notes, KM_NOTE_WARNING,
            "%s: fell back from %d threads to one for %.0f of %.0f seconds, as other jobs seem to hold the cores; "
            "give fewer --threads, or reserve the cores",
            km_run_step(run)->label, run->threads, run->seconds_alone, seconds);
}

static void update_timing(km_run *run, int64_t steps_before)
{
    run->last.report = km_dynamics_summary(run->dynamics);
    run->last.simulated = km_state_time(run->state) - run->cursor.start;
    if (km_run_step(run)->kind->observe)
        km_run_step(run)->kind->observe(run, km_run_step(run), steps_before);
}

static km_status take_chunk(km_run *run, double deadline, km_error *err)
{
    const int64_t steps_before = run->last.report.steps;
    const double chunk = next_chunk(run, deadline), start = km_state_time(run->state), before = km_clock();
    const double alone_before = km_seconds_alone();
    KM_TRY(km_dynamics_advance(run->dynamics, chunk, err));
    run->seconds_alone += run->threads > 1 ? km_seconds_alone() - alone_before : 0;
    const double seconds = km_clock() - before;
    update_timing(run, steps_before);
    run->last.seconds += seconds;
    run->seconds_per_step = seconds / fmax(1, (double)(run->last.report.steps - steps_before));
    if (run->replica == 0) {
        forecast(run);
        show_progress(run);
    }
    tell_of_contention(run);
    return km_monitor_report(run->monitor, run->replica, run->state, start + slack_of(run),
                             km_state_time(run->state) + slack_of(run), err);
}

static void comment(const km_run *run)
{
    const km_units *units = run->plan->model->input->units;
    const km_dynamics_report *report = &run->last.report;
    const km_notes *notes = &run->notes;
    const char *ending = report->stopped ? "; `until` ended it" : "";
    if (!report->stopped && km_node_find(km_run_step(run)->entry, "until"))
        ending = "; `until` was not seen to fall through zero";
    km_note(notes, KM_NOTE_INFO, "%s: %lld %s to %.8g %s in %.3g seconds%s", km_run_step(run)->label,
            (long long)km_steps_taken(&run->last), km_run_step(run)->kind->count_key, km_state_time(run->state),
            units->time, run->last.seconds, ending);
    if (km_run_step(run)->kind->comment)
        km_run_step(run)->kind->comment(run, km_run_step(run));
    km_warn_of_overdrawn_pulls(run->state, notes);
    if (report->halved_steps > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%s: %lld of %lld steps were halved because a loop was close to locking (last: %s); if they "
                "are many, shorten the timestep or use `%s`",
                km_run_step(run)->label, (long long)report->halved_steps, (long long)report->steps,
                report->halved_loop ? report->halved_loop : "unnamed",
                run->plan->model->molecules ? "loops: forces" : "integrator: adaptive");
}

static void schedule_checkpoint(km_run *run)
{
    const double every = run->plan->checkpoint_every;
    run->next_checkpoint =
        every > 0 ? every * (1 + floor((km_state_time(run->state) + slack_of(run)) / every)) : INFINITY;
}

/* Writes a frame if one is due, and then finds whether the run must wait. An exchange comes before the steps that
 * follow it and not after those that lead to it, so a step that is made longer goes on as if it had always been so. */
static km_status handle_events(km_run *run, km_error *err)
{
    const int64_t done = run->last.report.steps, period = km_run_step(run)->exchange_steps;
    if (!run->may_write) {
        run->pause = KM_AT_CHECKPOINT;
        return KM_OK;
    }
    KM_TRY(km_recorder_offer(&run->recorder, run->state, run->cursor.steps_done + km_steps_taken(&run->last),
                             km_dynamics_temperature(run->dynamics), slack_of(run), err));
    if (km_run_dynamics_is_over(run)) {
        run->pause = KM_AT_FINISH;
        if (!run->is_open_ended)
            comment(run);
    } else if (km_state_time(run->state) + slack_of(run) >= run->next_checkpoint) {
        run->pause = KM_AT_CHECKPOINT;
        schedule_checkpoint(run);
    } else if (period > 0 && done % period == 0 && done > run->cursor.exchanged_at) {
        run->pause = KM_AT_EXCHANGE;
        KM_TRY(km_run_exchange_energy(run, &run->exchange_energy, err));
    }
    return KM_OK;
}

/* The event that ends a step is a frame, also between the times at which frames are due. */
static km_status record_event(km_run *run, int64_t steps_before, km_error *err)
{
    if (!run->last.report.stopped || run->last.report.steps == steps_before ||
        km_state_time(run->state) + slack_of(run) >= km_recorder_due(&run->recorder))
        return KM_OK;
    return km_recorder_take(&run->recorder, run->state, run->cursor.steps_done + km_steps_taken(&run->last),
                            km_dynamics_temperature(run->dynamics), err);
}

km_status km_run_dynamics(km_run *run, double deadline, km_error *err)
{
    KM_TRY(handle_events(run, err));
    while (run->pause == KM_GOING && !km_monitor_stop_reason(run->monitor)) {
        const int64_t steps_before = run->last.report.steps;
        KM_TRY(take_chunk(run, deadline, err));
        KM_TRY(record_event(run, steps_before, err));
        KM_TRY(handle_events(run, err));
        if (km_clock() >= deadline)
            break;
    }
    return KM_OK;
}

/* Whether something may feed the motion with energy. */
static bool is_driven(const km_plan *plan, const km_step *step)
{
    KM_EACH (entry, km_node_find(plan->model->input->root, "forces")) {
        const char *const passive[] = {"gravity", "spring", "drag", "friction", "joint-spring", "joint-friction"};
        bool is_passive = false;
        for (size_t k = 0; k < sizeof passive / sizeof *passive; k++)
            is_passive |= strcmp(km_node_find(entry, "type")->value.choice->name, passive[k]) == 0;
        if (!is_passive)
            return true;
    }
    return km_step_has_ramp(step) || plan->model->add_forces || plan->n_varied > 0;
}

km_status km_run_make_dynamics(km_run *run, bool may_end_early, km_error *err)
{
    const km_step *step = km_run_step(run);
    const double first = km_run_temperature_at(run, 0);
    if (km_step_has_plumed(run->plan, step)) {
        if (run->is_interactive)
            return km_fail(err, KM_ERR_INPUT, "`plumed` acts only when the whole protocol is run, not in single steps");
        KM_TRY(km_plumed_attach(run->plumed, run->state, err));
    }
    KM_TRY(step->kind->make_dynamics(step, run->state, first, may_end_early, &run->dynamics, err));
    if (!run->is_interactive && !is_driven(run->plan, step))
        km_dynamics_declare_undriven(run->dynamics);
    KM_TRY(km_dynamics_set_slow_every(run->dynamics, step->slow_every, err));
    const double last = km_run_temperature_at(run, 1);
    if (last == first)
        return KM_OK;
    return km_dynamics_ramp_temperature(run->dynamics, first, last, step->duration, err);
}

/* The steps so far are counted anew, as if all had been of this length. */
km_status km_run_adopt_time_step(km_run *run, double before, km_error *err)
{
    const km_step *step = km_run_step(run);
    const double ratio = before / step->time_step;
    if (step->is_fixed && ratio > 0 && fabs(ratio - 1) > 1e-9) {
        const double steps = (km_state_time(run->state) - run->cursor.start) / step->time_step;
        if (!(steps >= 0 && steps < KM_MOST_COUNTED))
            return km_node_fail(step->entry, err, "this timestep does not suit the time that the step has reached");
        run->last.uncounted_steps += km_dynamics_summary(run->dynamics).steps - llround(steps);
        km_dynamics_set_step_count(run->dynamics, llround(steps));
        run->cursor.exchanged_at = (int64_t)fmin(KM_MOST_COUNTED, round((double)run->cursor.exchanged_at * ratio));
        km_note(&run->notes, KM_NOTE_INFO, "%s: goes on with a timestep of %g %s, in place of %g",
                km_run_step(run)->label, step->time_step, run->plan->model->input->units->time, before);
    }
    return km_dynamics_set_slow_every(run->dynamics, step->slow_every, err);
}

km_status km_run_resume_dynamics(km_run *run, km_error *err)
{
    update_timing(run, km_dynamics_summary(run->dynamics).steps);
    if (run->last.simulated > km_run_step(run)->duration + slack_of(run))
        return km_node_fail(km_run_step(run)->entry, err,
                            "this step has already run for %.8g %s; it cannot be made shorter", run->last.simulated,
                            run->plan->model->input->units->time);
    run->started = km_clock();
    run->started_from = run->last.simulated;
    run->seconds_alone = 0;
    run->has_forecast = false;
    schedule_checkpoint(run);
    return KM_OK;
}

km_status km_run_begin_dynamics(km_run *run, km_error *err)
{
    if (run->cursor.at_rest && km_run_temperature_at(run, 0) > 0 && run->plan->model->molecules)
        KM_TRY(km_run_draw_velocities(run, err));
    if (!run->cursor.at_rest)
        KM_TRY(km_run_keep_temperature(run, err));
    run->cursor.at_rest = false;
    run->cursor.start = km_state_time(run->state);
    run->cursor.exchanged_at = 0;
    run->last = (km_timing){.step = run->cursor.step};
    run->seconds_per_step = 0;
    KM_TRY(km_run_make_dynamics(run, !run->is_open_ended, err));
    return km_run_resume_dynamics(run, err);
}
