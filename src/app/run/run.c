#include "app/run/run.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>

km_status km_run_start(km_run *run, const km_plan *plan, int threads, km_log *log, km_error *err)
{
    *run = (km_run){.plan = plan, .log = log, .threads = threads, .place.at_rest = true};
    return km_state_create(plan->system, threads, &run->state, err);
}

void km_run_free(km_run *run)
{
    km_recorder_close(&run->recorder, NULL);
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

static bool show_descent(void *user, const km_minimize_report *so_far)
{
    if (km_log_wants_progress(user))
        km_log_progress(user, -1, "minimizing: iteration %d, RMS force %.3g", so_far->iterations, so_far->rms_force);
    return true;
}

static km_status minimize(km_run *run, const km_step *step, km_error *err)
{
    km_minimize_def def = step->minimization;
    def.progress = show_descent;
    def.user = run->log;
    km_minimize_report report;
    KM_TRY(km_minimize(run->state, &def, &report, err));
    run->place.at_rest = true;
    if (report.converged)
        km_note(&run->log->notes, KM_NOTE_INFO, "protocol.%d: minimized to %.8g %s in %d iterations", run->place.step,
                report.energy, run->plan->model->input->units->energy, report.iterations);
    else
        km_note(&run->log->notes, KM_NOTE_WARNING,
                "protocol.%d: minimization did not converge: after %d iterations the RMS force is %.3g, not %.3g; %s",
                run->place.step, report.iterations, report.rms_force, def.tolerance,
                report.iterations >= def.max_iterations ? "raise max_iterations"
                                                        : "rounding hides any further descent");
    return KM_OK;
}

static km_status take_step(km_run *run, const km_step *step, km_error *err)
{
    KM_TRY(move_to(run, step->system, err));
    switch (step->action) {
    case KM_ASSEMBLE:
        return km_assemble(run->state, &step->assembly, err);
    case KM_MINIMIZE:
        return minimize(run, step, err);
    default:
        return km_run_dynamics(run, step, err);
    }
}

static km_status find_seed(const km_run *run, int64_t *seed, km_error *err)
{
    const km_plan *plan = run->plan;
    bool needed = false;
    for (int i = 0; i < plan->n_steps; i++)
        needed |= plan->steps[i].action == KM_DYNAMICS && plan->temperature > 0;
    *seed = km_get_integer(plan->model->input->root, "seed", needed ? -1 : 0);
    if (*seed >= 0)
        return KM_OK;
    uint32_t bits; /* not from the clock, which is the same for every job of an array */
    if (getentropy(&bits, sizeof bits) != 0)
        return km_fail(err, KM_ERR_IO, "cannot choose a seed (%s); give `seed` in the input", strerror(errno));
    *seed = bits;
    km_note(&run->log->notes, KM_NOTE_INFO, "chose seed: %lld", (long long)*seed);
    return KM_OK;
}

km_status km_run_protocol(km_run *run, bool overwrite, km_error *err)
{
    const km_plan *plan = run->plan;
    km_recorder *recorder = &run->recorder;
    int64_t seed;
    KM_TRY(find_seed(run, &seed, err));
    km_state_set_seed(run->state, (uint64_t)seed);
    KM_TRY(km_recorder_open(recorder, plan, seed, run->threads, overwrite, &run->log->notes, err));
    if (plan->n_steps == 0)
        km_note(&run->log->notes, KM_NOTE_WARNING, "the input has no protocol, so nothing is moved");

    for (; run->place.step < plan->n_steps; run->place.step++) {
        const km_step *step = &plan->steps[run->place.step];
        const km_status status = km_node_blame(step->entry, take_step(run, step, err), err);
        if (status != KM_OK && recorder->trajectory)
            km_error_append(err, "\n  %s keeps the %lld frames written so far", recorder->files.path[KM_TRAJECTORY],
                            (long long)recorder->frames);
        KM_TRY(status);
    }
    KM_TRY(move_to(run, plan->system, err));
    KM_TRY(km_recorder_finish(recorder, run->state, err));
    for (int which = 0; which < KM_FILES; which++)
        if (recorder->files.path[which])
            km_note(&run->log->notes, KM_NOTE_INFO, "wrote %s", recorder->files.path[which]);
    return km_recorder_close(recorder, err);
}
