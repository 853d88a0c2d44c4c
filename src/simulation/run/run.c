#include "simulation/run/run.h"

#include "simulation/run/plumed.h"
#include "simulation/run/replicas.h"
#include "simulation/run/schedule.h"

#include <math.h>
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
    km_monitor_write(run->monitor, level, line.message);
}

void km_run_init(km_run *run, const km_plan *plan, int replica, int threads, km_monitor *monitor)
{
    *run = (km_run){.plan = plan,
                    .monitor = monitor,
                    .notes = {write_note, run},
                    .replica = replica,
                    .threads = threads,
                    .temperature = plan->ladder ? plan->ladder[replica] : plan->temperature,
                    .cursor.at_rest = true,
                    .last.step = -1,
                    .job_ends = INFINITY};
}

km_status km_run_start(km_run *run, const km_plan *plan, int replica, int threads, km_monitor *monitor, km_error *err)
{
    km_run_init(run, plan, replica, threads, monitor);
    return km_state_create(plan->system, threads, &run->state, err);
}

void km_run_note_seed(const km_run *run, int64_t seed)
{
    const km_node *root = run->plan->model->input->root;
    if (!km_node_find(root, "seed"))
        km_note(&run->notes, KM_NOTE_INFO, "chose seed: %lld%s", (long long)seed,
                km_node_find(root, "build_seed") ? "" : ", build_seed: 0");
}

void km_run_drop_work(km_run *run)
{
    run->last.report.halved_loop = NULL; /* it belongs to the dynamics */
    km_plumed_detach(run->plumed);
    km_dynamics_destroy(run->dynamics);
    run->dynamics = NULL;
    if (run->work)
        run->free_work(run->work);
    run->work = NULL;
    run->cursor.is_under_way = false;
}

void km_run_free(km_run *run)
{
    km_recorder_close(&run->recorder);
    km_run_drop_work(run);
    km_plumed_destroy(run->plumed);
    run->plumed = NULL;
    km_state_destroy(run->state);
    run->state = NULL;
}

km_status km_run_move_to(km_run *run, const km_system *system, km_error *err)
{
    if (km_state_system(run->state) == system)
        return KM_OK;
    km_state *old = run->state, *new;
    KM_TRY(km_state_create(system, run->threads, &new, err));
    const km_status status = km_state_copy(new, old, err);
    run->state = status == KM_OK ? new : old;
    km_state_destroy(status == KM_OK ? old : new);
    return status;
}

km_status km_run_enter_step(km_run *run, km_error *err)
{
    run->recorder.protocol_step = run->plan->n_steps > 0 ? run->cursor.step + 1 : 0;
    return km_run_move_to(run, run->plan->n_steps > 0 ? km_run_step(run)->system : run->plan->system, err);
}

km_status km_run_begin_step(km_run *run, km_error *err)
{
    const km_step *step = km_run_step(run);
    if (run->cursor.step > 0 && !run->is_interactive)
        KM_TRY(km_schedule_end(step - 1, run->state, err));
    KM_TRY(km_schedule_begin(step, run->state, err));
    KM_TRY(km_run_set_parameters(run, km_state_time(run->state), err));
    KM_TRY(km_state_standardize_geometry(run->state, err));
    run->cursor.begun = km_step_is_timed(step);
    return run->cursor.begun ? km_run_begin_dynamics(run, err) : KM_OK;
}

static km_status leave_step(km_run *run, km_error *err)
{
    if (run->dynamics)
        run->cursor.steps_done += km_steps_taken(&run->last);
    km_run_drop_work(run);
    run->cursor.step++;
    run->cursor.begun = false;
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
            km_note(&run->notes, KM_NOTE_INFO, "%s: %s is %.4g%s%s", km_run_step(run)->label, quantity->name, values[k],
                    *unit ? " " : "", unit);
    }
    free(values);
    return status;
}

/* Pauses with KM_AT_FINISH if the step is done. */
static km_status work_on_step(km_run *run, const km_step *step, double deadline, km_error *err)
{
    if (!run->cursor.begun && !run->cursor.is_under_way)
        KM_TRY(km_run_begin_step(run, err));
    if (km_step_is_timed(step))
        return km_run_dynamics(run, deadline, err);
    if (!run->cursor.begun)
        KM_TRY(step->kind->advance(run, step, deadline, err));
    run->pause = run->cursor.begun ? KM_AT_FINISH : KM_GOING;
    return KM_OK;
}

km_status km_run_advance(km_run *run, double deadline, km_error *err)
{
    const km_plan *plan = run->plan;
    if (plan->n_steps == 0)
        run->pause = KM_AT_FINISH;
    while (run->pause == KM_GOING && !km_monitor_stop_reason(run->monitor)) {
        const km_step *step = &plan->steps[run->cursor.step];
        const km_status status = km_node_blame(step->entry, work_on_step(run, step, deadline, err), err);
        run->has_failed = status != KM_OK;
        if (status != KM_OK && status != KM_ERR_IO && run->recorder.trajectory)
            km_error_append(err, "\n  %s keeps the %lld frames written so far", run->recorder.files.path[KM_TRAJECTORY],
                            (long long)run->recorder.frames);
        KM_TRY(status);
        if (run->pause == KM_AT_FINISH && !run->is_open_ended)
            KM_TRY(note_quantities(run, err));
        if (run->pause == KM_AT_FINISH && !run->is_interactive && step + 1 < plan->steps + plan->n_steps)
            KM_TRY(km_node_blame(step[1].entry, leave_step(run, err), err));
        if (km_clock() >= deadline)
            break;
    }
    return KM_OK;
}

bool km_run_is_over(const km_run *run)
{
    return run->plan->n_steps == 0 || (run->cursor.step + 1 == run->plan->n_steps && run->cursor.begun &&
                                       (!run->dynamics || km_run_dynamics_is_over(run)));
}

km_status km_run_conclude(km_run *run, km_error *err)
{
    /* Another mobility would keep only a part of the velocities that dynamics has left, and the force field would
     * make little sense of what the soft model has. */
    const km_step *last = km_plan_last_step(run->plan, false);
    if (last && km_step_is_timed(last))
        km_run_drop_work(run);
    if (last && last->kind->conclude && run->replica == 0)
        KM_TRY(last->kind->conclude(run, last, err));
    return last && (km_step_is_timed(last) || last->is_soft) ? KM_OK : km_run_move_to(run, run->plan->system, err);
}
