#include "app/run/run.h"

#include "app/batch/scheduler.h"
#include "app/modes/modes.h"
#include "app/run/schedule.h"
#include "studies/assembly.h"

#include <stdlib.h>

static void write_note(void *user, km_note_level level, const char *text)
{
    const km_run *run = user;
    if (run->replica > 0 && level != KM_NOTE_WARNING)
        return;
    km_error line;
    km_write_error(&line, "%s", text);
    if (run->plan->numbered && level == KM_NOTE_WARNING)
        km_error_prefix(&line, "replica %d: ", run->replica);
    km_log_write(run->log, level, line.message);
}

km_status km_run_start(km_run *run, const km_plan *plan, int replica, int threads, km_log *log, km_error *err)
{
    *run = (km_run){.plan = plan,
                    .log = log,
                    .notes = {write_note, run},
                    .replica = replica,
                    .threads = threads,
                    .temperature = plan->ladder ? plan->ladder[replica] : plan->temperature,
                    .place.at_rest = true,
                    .last.step = -1};
    return km_state_create(plan->system, threads, &run->state, err);
}

static void end_dynamics(km_run *run)
{
    run->last.report.halved_loop = NULL; /* it belongs to the study */
    km_dynamics_destroy(run->dynamics);
    run->dynamics = NULL;
}

void km_run_free(km_run *run)
{
    km_recorder_close(&run->recorder);
    km_found_modes_free(run->modes);
    run->modes = NULL;
    end_dynamics(run);
    km_minimizer_destroy(run->minimizer);
    run->minimizer = NULL;
    km_state_destroy(run->state);
    run->state = NULL;
}

/* Carries the state into another mobility. */
static km_status move_to(km_run *run, const km_system *system, km_error *err)
{
    if (km_state_system(run->state) == system)
        return KM_OK;
    km_state *old = run->state, *new;
    KM_TRY(km_state_create(system, run->threads, &new, err));
    run->state = new;
    const km_status status = km_state_copy(new, old, err);
    km_state_destroy(old);
    return status;
}

km_status km_run_enter_step(km_run *run, km_error *err)
{
    run->recorder.protocol_step = run->plan->n_steps > 0 ? run->place.step + 1 : 0;
    return run->plan->n_steps > 0 ? move_to(run, run->plan->steps[run->place.step].system, err) : KM_OK;
}

km_status km_run_make_minimizer(km_run *run, km_error *err)
{
    run->place.is_minimizing = true;
    return km_minimizer_create(run->state, &run->plan->steps[run->place.step].minimization, &run->minimizer, err);
}

static void comment_on_minimum(const km_run *run, const km_minimize_def *def, km_minimize_report report)
{
    if (report.converged) {
        km_note(&run->notes, KM_NOTE_INFO, "protocol.%d: minimized to %.8g %s in %d iterations", run->place.step,
                report.energy, run->plan->model->input->units->energy, report.iterations);
        return;
    }
    const char *cause = "the line search stalled at machine precision";
    if (report.iterations >= def->max_iterations)
        cause = "raise max_iterations";
    else if (km_has_force_without_energy(run->state))
        cause = "a `force` or `torque` has no energy to descend; give it a `name`, and a strength of 0 in this step";
    km_note(&run->notes, KM_NOTE_WARNING,
            "protocol.%d: minimization did not converge: after %d iterations the RMS force is %.3g; %s",
            run->place.step, report.iterations, report.rms_force, cause);
}

static km_status minimize(km_run *run, const km_step *step, double deadline, km_error *err)
{
    km_minimize_report report;
    do {
        KM_TRY(km_minimizer_iterate(run->minimizer, err));
        report = km_minimizer_report(run->minimizer);
        if (run->replica == 0 && km_log_wants_progress(run->log))
            km_log_progress(run->log, -1, "minimizing: iteration %d, RMS force %.3g", report.iterations,
                            report.rms_force);
    } while (!km_minimizer_is_done(run->minimizer) && !km_stop_signal() && km_clock() < deadline);
    if (!km_minimizer_is_done(run->minimizer))
        return KM_OK;
    comment_on_minimum(run, &step->minimization, report);
    km_minimizer_destroy(run->minimizer);
    run->minimizer = NULL;
    run->place.is_minimizing = false;
    run->place.begun = run->place.at_rest = true;
    return KM_OK;
}

static km_status begin_step(km_run *run, const km_step *step, km_error *err)
{
    KM_TRY(km_schedule_begin(step, run->state, err));
    if (step->action == KM_MINIMIZE)
        return km_run_make_minimizer(run, err);
    if (step->action == KM_MODES) {
        KM_TRY(km_assemble_if_needed(run->state, err));
        KM_TRY(km_run_find_modes(run, true, err));
        run->place.begun = run->modes != NULL;
        return KM_OK;
    }
    run->place.begun = true;
    return step->action == KM_ASSEMBLE ? km_assemble(run->state, &step->assembly, err)
                                       : km_run_begin_dynamics(run, err);
}

static km_status leave_step(km_run *run, km_error *err)
{
    if (run->dynamics)
        run->place.steps_done += km_steps_taken(&run->last);
    end_dynamics(run);
    run->place.step++;
    run->place.begun = false;
    run->saved_at = 0;
    run->pause = KM_GOING;
    return km_run_enter_step(run, err);
}

/* What the forces report, such as a map's correlation, as a step leaves it. */
static km_status note_quantities(km_run *run, km_error *err)
{
    const km_system *system = km_state_system(run->state);
    const int count = km_system_quantity_count(system);
    if (count == 0)
        return KM_OK;
    double *values = calloc((size_t)count, sizeof *values);
    const km_status status = values ? km_state_quantities(run->state, values, err) : km_no_memory(err, "the log");
    for (int k = 0; status == KM_OK && k < count; k++) {
        const km_quantity *quantity = km_system_quantity(system, k);
        const char *unit = km_unit_of(run->plan->model->input->units, quantity->dimension);
        if (!isnan(values[k])) /* not measured yet */
            km_note(&run->notes, KM_NOTE_INFO, "protocol.%d: %s is %.4g%s%s", run->place.step, quantity->name,
                    values[k], *unit ? " " : "", unit);
    }
    free(values);
    return status;
}

/* Pauses with KM_AT_FINISH if the step is done. */
static km_status work_on_step(km_run *run, const km_step *step, double deadline, km_error *err)
{
    if (!run->place.begun && !run->minimizer)
        KM_TRY(begin_step(run, step, err));
    if (run->minimizer)
        KM_TRY(minimize(run, step, deadline, err));
    if (step->action == KM_DYNAMICS)
        return km_run_dynamics(run, deadline, err);
    run->pause = run->place.begun ? KM_AT_FINISH : KM_GOING;
    return KM_OK;
}

km_status km_run_advance(km_run *run, double deadline, km_error *err)
{
    const km_plan *plan = run->plan;
    if (plan->n_steps == 0)
        run->pause = KM_AT_FINISH;
    while (run->pause == KM_GOING && !km_stop_signal()) {
        const km_step *step = &plan->steps[run->place.step];
        const km_status status = km_node_blame(step->entry, work_on_step(run, step, deadline, err), err);
        run->has_failed = status != KM_OK;
        if (status != KM_OK && status != KM_ERR_IO && run->recorder.trajectory)
            km_error_append(err, "\n  %s keeps the %lld frames written so far", run->recorder.files.path[KM_TRAJECTORY],
                            (long long)run->recorder.frames);
        KM_TRY(status);
        if (run->pause == KM_AT_FINISH)
            KM_TRY(note_quantities(run, err));
        if (run->pause == KM_AT_FINISH && step + 1 < plan->steps + plan->n_steps)
            KM_TRY(km_node_blame(step[1].entry, leave_step(run, err), err));
        if (km_clock() >= deadline)
            break;
    }
    return KM_OK;
}

bool km_run_is_over(const km_run *run)
{
    return run->plan->n_steps == 0 || (run->place.step + 1 == run->plan->n_steps && run->place.begun &&
                                       (!run->dynamics || km_run_dynamics_is_over(run)));
}

km_status km_run_conclude(km_run *run, double *potential, km_error *err)
{
    /* Another mobility would keep only a part of the velocities that dynamics has left, and the force field would
     * make little sense of what the soft model has. */
    const km_plan *plan = run->plan;
    const km_step *last = plan->n_steps > 0 ? &plan->steps[plan->n_steps - 1] : NULL;
    end_dynamics(run);
    if (run->replica == 0 && km_run_is_over(run)) /* a run that was resumed at its end has no modes yet */
        KM_TRY(km_run_find_modes(run, false, err));
    if (!last || (last->action != KM_DYNAMICS && !last->is_soft))
        KM_TRY(move_to(run, plan->system, err));
    KM_TRY(km_state_realize(run->state, KM_STAGE_DYNAMICS, err));
    return km_state_potential_energy(run->state, potential, NULL, err);
}
