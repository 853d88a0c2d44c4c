/* A dynamics step of the protocol. It is cut into stretches, between which frames are written and progress is shown. */
#include "app/run/run.h"

#include <math.h>

typedef struct stepping {
    const km_step *step;
    km_dynamics *dynamics;
    double start, started; /* the simulated time, and the clock's */
    double slack;          /* how near to its time a frame is taken */
    int64_t pace;          /* the fixed steps that take about a tenth of a second */
} stepping;

double km_ns_per_day(const km_timing *timing, const km_units *units)
{
    return timing->seconds > 0 ? 86400 * timing->simulated * units->nanoseconds / timing->seconds : 0;
}

/* The length of the next stretch, or 0 at the end. The clock may decide it only for a fixed step, whose path does not
 * depend on how it is cut. */
static double next_stretch(const km_run *run, const stepping *now)
{
    const km_step *step = now->step;
    const double to_frame = km_recorder_due(&run->recorder) - km_state_time(run->state);
    if (run->last.report.stopped)
        return 0;
    if (km_step_is_fixed(step)) {
        const double left = (double)(step->steps - run->last.report.steps), time_step = step->dynamics.time_step;
        return time_step * fmin(fmin(left, (double)now->pace), fmax(1, ceil((to_frame - now->slack) / time_step)));
    }
    const double left = step->duration - run->last.simulated, goal = fmin(left, to_frame), most = step->duration / 20;
    if (left <= now->slack)
        return 0;
    return goal < 1.5 * most ? goal : most; /* leaves no sliver before the goal */
}

static void show_progress(const km_run *run, const stepping *now)
{
    const km_units *units = run->plan->model->input->units;
    const double fraction = fmin(1, run->last.simulated / now->step->duration);
    const long left = lround(fmin(1e9, (km_clock() - now->started) * (1 - fraction) / fraction));
    km_log_progress(run->log, fraction, "%.6g %s, %.4g ns/day, %ld:%02ld:%02ld left", km_state_time(run->state),
                    units->time, km_ns_per_day(&run->last, units), left / 3600, left / 60 % 60, left % 60);
}

static km_status advance(km_run *run, stepping *now, km_error *err)
{
    km_timing *timing = &run->last;
    while (true) {
        timing->report = km_dynamics_summary(now->dynamics);
        timing->simulated = km_state_time(run->state) - now->start;
        KM_TRY(km_recorder_offer(&run->recorder, run->state, run->place.steps_done + timing->report.steps,
                                 timing->report.dof, now->slack, err));
        const double stretch = next_stretch(run, now);
        if (stretch <= 0)
            return KM_OK;
        if (timing->simulated > 0 && km_log_wants_progress(run->log))
            show_progress(run, now);

        const double before = km_clock();
        KM_TRY(km_dynamics_advance(now->dynamics, stretch, err));
        const double seconds = km_clock() - before;
        timing->seconds += seconds;
        if (seconds < 0.1 && now->pace < INT32_MAX &&
            stretch > ((double)now->pace - 0.5) * now->step->dynamics.time_step)
            now->pace *= 2;
    }
}

/* The mean may stray by its statistical error, and by the time that a cold start takes to warm up. */
static bool is_far_off(const km_timing *timing)
{
    const km_dynamics_def *def = &timing->step->dynamics;
    const double relaxations = def->friction * timing->simulated;
    if (def->method != KM_METHOD_LANGEVIN || relaxations <= 0 || timing->report.dof <= 0)
        return false;
    const double allowed = 0.05 + 1 / relaxations + 4 * sqrt(4 / (timing->report.dof * relaxations));
    return fabs(timing->report.mean_temperature / def->temperature - 1) > allowed;
}

static void comment(const km_run *run)
{
    const km_units *units = run->plan->model->input->units;
    const km_dynamics_report *report = &run->last.report;
    const km_notes *notes = &run->log->notes;
    km_note(notes, KM_NOTE_INFO, "protocol.%d: %lld steps to %.8g %s in %.3g seconds%s", run->place.step,
            (long long)report->steps, km_state_time(run->state), units->time, run->last.seconds,
            report->stopped ? "; `until` ended it" : "");
    if (is_far_off(&run->last))
        km_note(notes, KM_NOTE_WARNING,
                "protocol.%d: the mean temperature was %.4g K, not %.4g K; shorten the timestep, or minimize first",
                run->place.step, report->mean_temperature / units->kelvin, run->plan->temperature / units->kelvin);
    if (report->halved_steps > 0)
        km_note(notes, KM_NOTE_WARNING,
                "protocol.%d: %lld of %lld steps were halved because a loop was close to locking (last: %s); if they "
                "are many, shorten the timestep or use `loops: forces`",
                run->place.step, (long long)report->halved_steps, (long long)report->steps,
                report->halved_loop ? report->halved_loop : "unnamed");
}

km_status km_run_dynamics(km_run *run, const km_step *step, km_error *err)
{
    if (run->place.at_rest && run->plan->temperature > 0 && run->plan->model->molecules)
        KM_TRY(km_state_draw_velocities(run->state, run->plan->temperature, err));
    run->place.at_rest = false;
    run->last = (km_timing){.step = step};

    stepping now = {.step = step, .start = km_state_time(run->state), .started = km_clock(), .pace = 1};
    now.slack = km_step_is_fixed(step) ? step->dynamics.time_step / 2 : 1e-12 * (now.start + step->duration);
    KM_TRY(km_dynamics_create(run->state, &step->dynamics, &now.dynamics, err));
    const km_status status = advance(run, &now, err);
    if (status == KM_OK)
        comment(run);
    run->place.steps_done += run->last.report.steps;
    run->last.report.halved_loop = NULL; /* it belongs to the study */
    km_dynamics_destroy(now.dynamics);
    return status;
}
