/* A dynamics step of the protocol. It is cut into stretches, between which frames are written and progress is shown. */
#include "app/run/run.h"

#include "app/batch/scheduler.h"
#include "app/run/sampling.h"
#include "app/run/schedule.h"
#include "app/run/temperature.h"
#include "studies/dynamics/dynamics.h"
#include "system/elements/pull.h"

#include <math.h>
#include <string.h>

static const km_step *step_of(const km_run *run) { return &run->plan->steps[run->place.step]; }

/* The bath's, after this part of the step. */
static double temperature_at(const km_run *run, double part)
{
    const km_step *step = step_of(run);
    return step->has_temperature ? (1 - part) * step->temperature[0] + part * step->temperature[1] : run->temperature;
}

/* How near to its time a frame is taken. */
static double slack_of(const km_run *run)
{
    const km_step *step = step_of(run);
    return km_step_is_fixed(step) ? step->dynamics.time_step / 2 : 1e-12 * (run->place.start + step->duration);
}

double km_ns_per_day(const km_timing *timing, const km_units *units)
{
    return timing->seconds > 0 ? 86400 * timing->simulated * units->nanoseconds / timing->seconds : 0;
}

bool km_run_dynamics_is_over(const km_run *run)
{
    const km_step *step = step_of(run);
    return run->last.report.stopped || (km_step_is_fixed(step) ? run->last.report.steps >= step->steps
                                                               : step->duration - run->last.simulated <= slack_of(run));
}

/* As many steps as the deadline leaves time for. The last of a stretch costs extra, so short ones are avoided. */
static double steps_that_fit(const km_run *run, double deadline)
{
    if (run->seconds_per_step <= 0)
        return 1;
    const double fewest = fmin(20, 2 / run->seconds_per_step);
    return ceil(fmax(fewest, (deadline - km_clock()) / run->seconds_per_step));
}

/* The clock and the checkpoints may decide this only for a fixed step, whose path does not depend on how it is cut. */
static double next_stretch(const km_run *run, double deadline)
{
    const km_step *step = step_of(run);
    const double time = km_state_time(run->state), to_frame = km_recorder_due(&run->recorder) - time;
    if (km_step_is_fixed(step)) {
        const int64_t done = run->last.report.steps, period = step->exchange_steps;
        const double time_step = step->dynamics.time_step, to_event = fmin(to_frame, run->next_checkpoint - time);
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
    const double done = run->last.simulated, whole = step_of(run)->duration;
    const long left = lround(fmin(1e9, (km_clock() - run->started) * (whole - done) / (done - run->started_from)));
    km_log_progress(run->log, fmin(1, done / whole), "%.6g %s, %.4g ns/day, %ld:%02ld:%02ld left",
                    km_state_time(run->state), units->time, km_ns_per_day(&run->last, units), left / 3600,
                    left / 60 % 60, left % 60);
}

static void take_stock(km_run *run)
{
    run->last.report = km_dynamics_summary(run->dynamics);
    for (int m = 0; m < step_of(run)->sampler.n_moves; m++)
        run->last.moves[m] = km_sampler_move_report(run->dynamics, m);
    run->last.simulated = km_state_time(run->state) - run->place.start;
}

static km_status take_stretch(km_run *run, double deadline, km_error *err)
{
    const int64_t steps_before = run->last.report.steps;
    const double stretch = next_stretch(run, deadline), before = km_clock();
    KM_TRY(km_dynamics_advance(run->dynamics, stretch, err));
    const double seconds = km_clock() - before;
    take_stock(run);
    if (steps_before < KM_EARLY_CYCLES && run->last.report.steps >= KM_EARLY_CYCLES && !km_run_dynamics_is_over(run))
        km_comment_on_moves(step_of(run), run->place.step, run->last.moves, &run->notes);
    run->last.seconds += seconds;
    run->seconds_per_step = seconds / fmax(1, (double)(run->last.report.steps - steps_before));
    if (run->replica == 0 && km_log_wants_progress(run->log))
        show_progress(run);
    return KM_OK;
}

/* The mean may stray by its statistical error, and by the time that a cold start takes to warm up. */
static bool is_far_off(const km_run *run)
{
    const km_timing *timing = &run->last;
    const km_dynamics_def *def = &step_of(run)->dynamics;
    const double relaxations =
        timing->simulated * (def->method == KM_METHOD_BUSSI ? 0.5 / def->coupling_time : def->friction);
    if ((def->method != KM_METHOD_LANGEVIN && def->method != KM_METHOD_BUSSI) || relaxations <= 0 ||
        temperature_at(run, 0) <= 0 || temperature_at(run, 1) != temperature_at(run, 0) || timing->report.dof <= 0)
        return false;
    const double allowed = 0.05 + 1 / relaxations + 4 * sqrt(4 / (timing->report.dof * relaxations));
    return fabs(timing->report.mean_temperature / temperature_at(run, 0) - 1) > allowed;
}

static void comment(const km_run *run)
{
    const km_units *units = run->plan->model->input->units;
    const km_dynamics_report *report = &run->last.report;
    const km_notes *notes = &run->notes;
    const char *ending = report->stopped ? "; `until` ended it" : "";
    if (!report->stopped && step_of(run)->dynamics.until)
        ending = "; `until` was not seen to fall through zero";
    km_note(notes, KM_NOTE_INFO, "protocol.%d: %lld %s to %.8g %s in %.3g seconds%s", run->place.step,
            (long long)km_steps_taken(&run->last), km_step_samples(step_of(run)) ? "cycles" : "steps",
            km_state_time(run->state), units->time, run->last.seconds, ending);
    km_comment_on_moves(step_of(run), run->place.step, run->last.moves, notes);
    km_warn_of_overdrawn_pulls(run->state, notes);
    if (is_far_off(run))
        km_note(notes, KM_NOTE_WARNING,
                "protocol.%d: the mean temperature was %.4g K, not %.4g K; shorten the timestep, or minimize first",
                run->place.step, report->mean_temperature / units->kelvin, temperature_at(run, 0) / units->kelvin);
    if (report->halved_steps > 0)
        km_note(notes, KM_NOTE_WARNING,
                "protocol.%d: %lld of %lld steps were halved because a loop was close to locking (last: %s); if they "
                "are many, shorten the timestep or use `%s`",
                run->place.step, (long long)report->halved_steps, (long long)report->steps,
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
static km_status attend(km_run *run, km_error *err)
{
    const int64_t done = run->last.report.steps, period = step_of(run)->exchange_steps;
    if (!run->may_write) {
        run->pause = KM_AT_CHECKPOINT;
        return KM_OK;
    }
    KM_TRY(km_recorder_offer(&run->recorder, run->state, run->place.steps_done + km_steps_taken(&run->last),
                             km_dynamics_temperature(run->dynamics), slack_of(run), err));
    if (km_run_dynamics_is_over(run)) {
        run->pause = KM_AT_FINISH;
        comment(run);
    } else if (km_state_time(run->state) + slack_of(run) >= run->next_checkpoint) {
        run->pause = KM_AT_CHECKPOINT;
        schedule_checkpoint(run);
    } else if (period > 0 && done % period == 0 && done > run->place.exchanged_at) {
        run->pause = KM_AT_EXCHANGE;
        KM_TRY(km_state_realize(run->state, KM_STAGE_DYNAMICS, err));
        KM_TRY(km_state_potential_energy(run->state, &run->exchange_energy, NULL, err));
    }
    return KM_OK;
}

km_status km_run_dynamics(km_run *run, double deadline, km_error *err)
{
    KM_TRY(attend(run, err));
    while (run->pause == KM_GOING && !km_stop_signal()) {
        KM_TRY(take_stretch(run, deadline, err));
        KM_TRY(attend(run, err));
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
    return km_step_has_ramp(step);
}

km_status km_run_make_dynamics(km_run *run, bool may_end_early, km_error *err)
{
    const km_step *step = step_of(run);
    km_dynamics_def def = step->dynamics;
    km_sampler_def sampler = step->sampler;
    def.temperature = sampler.temperature = temperature_at(run, 0);
    def.until = may_end_early ? def.until : NULL;
    KM_TRY(km_step_samples(step) ? km_sampler_create(run->state, &sampler, &run->dynamics, err)
                                 : km_dynamics_create(run->state, &def, &run->dynamics, err));
    if (!is_driven(run->plan, step))
        km_dynamics_declare_undriven(run->dynamics);
    if (step->reservoir)
        KM_TRY(km_dynamics_connect(run->dynamics, step->reservoir, err));
    KM_TRY(km_dynamics_set_slow_every(run->dynamics, step->slow_every, err));
    const double last = temperature_at(run, 1);
    if (last == def.temperature)
        return KM_OK;
    return km_dynamics_ramp_temperature(run->dynamics, def.temperature, last, step->duration, err);
}

/* The steps so far are counted anew, as if all had been of this length. Every replica then skips any exchange that
 * another may have passed. */
km_status km_run_adopt_time_step(km_run *run, double before, km_error *err)
{
    const km_step *step = step_of(run);
    const double ratio = before / step->dynamics.time_step;
    if (km_step_is_fixed(step) && ratio > 0 && fabs(ratio - 1) > 1e-9) {
        const double steps = (km_state_time(run->state) - run->place.start) / step->dynamics.time_step;
        if (!(steps >= 0 && steps < KM_MOST_COUNTED))
            return km_node_fail(step->entry, err, "this timestep does not suit the time that the step has reached");
        run->last.uncounted_steps += km_dynamics_summary(run->dynamics).steps - llround(steps);
        km_dynamics_set_step_count(run->dynamics, llround(steps));
        const double period = step->exchange_steps > 0 ? round(run->plan->exchange_every / before) : 0;
        run->place.exchanged_at =
            (int64_t)fmin(KM_MOST_COUNTED, ceil(((double)run->place.exchanged_at + period) * ratio));
        km_note(&run->notes, KM_NOTE_INFO, "protocol.%d: goes on with a timestep of %g %s, in place of %g",
                run->place.step, step->dynamics.time_step, run->plan->model->input->units->time, before);
    }
    return km_dynamics_set_slow_every(run->dynamics, step->slow_every, err);
}

km_status km_run_rejoin_dynamics(km_run *run, km_error *err)
{
    take_stock(run);
    if (run->last.simulated > step_of(run)->duration + slack_of(run))
        return km_node_fail(step_of(run)->entry, err,
                            "this step has already run for %.8g %s; it cannot be made shorter", run->last.simulated,
                            run->plan->model->input->units->time);
    run->seconds_per_step = 0;
    run->started = km_clock();
    run->started_from = run->last.simulated;
    schedule_checkpoint(run);
    return KM_OK;
}

km_status km_run_begin_dynamics(km_run *run, km_error *err)
{
    if (run->place.at_rest && temperature_at(run, 0) > 0 && run->plan->model->molecules)
        KM_TRY(km_state_draw_velocities(run->state, temperature_at(run, 0), err));
    if (!run->place.at_rest)
        KM_TRY(km_run_keep_temperature(run, err));
    run->place.at_rest = false;
    run->place.start = km_state_time(run->state);
    run->place.exchanged_at = 0;
    run->last = (km_timing){.step = run->place.step};
    KM_TRY(km_run_make_dynamics(run, true, err));
    return km_run_rejoin_dynamics(run, err);
}
