#include "app/batch/scheduler.h"
#include "app/modes/modes.h"
#include "base/math/constants.h"
#include "studies/modes/modes.h"

#include <stdlib.h>

km_frequency km_frequency_of(double angular, const km_units *units)
{
    const double light = 29.9792458; /* cm/ns */
    const double cycles = angular / (2 * KM_PI);
    return (km_frequency){cycles, angular, cycles / units->nanoseconds / light};
}

const km_step *km_modes_step(const km_plan *plan)
{
    const km_step *last = plan->n_steps > 0 ? &plan->steps[plan->n_steps - 1] : NULL;
    return last && last->action == KM_MODES ? last : NULL;
}

km_status km_check_modes_steps(const km_plan *plan, km_error *err)
{
    for (int i = 0; i + 1 < plan->n_steps; i++)
        if (plan->steps[i].action == KM_MODES)
            return km_node_fail(plan->steps[i].entry, err,
                                "`modes` must be the protocol's last step; run what follows as another input");
    const km_step *step = km_modes_step(plan);
    const km_node *file = km_node_find(km_node_find(plan->model->input->root, "output"), "modes");
    if (file && !step)
        return km_node_fail(file, err, "this key applies only to a protocol that ends in `do: modes`");
    return step ? km_node_blame(step->entry, km_check_size_for_modes(step->system, err), err) : KM_OK;
}

typedef struct watch {
    const km_run *run;
    bool may_stop;
} watch;

static bool watch_columns(void *user, int done, int total)
{
    const watch *over = user;
    if (over->run->replica == 0 && km_log_wants_progress(over->run->log))
        km_log_progress(over->run->log, (double)done / total, "modes: column %d of %d", done, total);
    return !over->may_stop || !km_stop_signal();
}

static void pass_note(void *user, km_note_level level, const char *text)
{
    const km_run *run = user;
    km_note(&run->notes, level, "protocol.%d: %s", run->place.step, text);
}

static km_status check_errors(km_run *run, km_found_modes *found, km_error *err)
{
    int doubtful = 0;
    for (int k = 0; k < found->shown; k++) {
        km_mode mode;
        KM_TRY(km_modes_get(found->modes, k, &mode, err));
        KM_TRY(km_modes_error(found->modes, k, &found->errors[k], err));
        doubtful += found->errors[k] > 0.03 * fabs(mode.angular_frequency);
    }
    if (doubtful > 0)
        km_note(&run->notes, KM_NOTE_WARNING,
                "protocol.%d: %d of the lowest frequencies are uncertain by more than 3%%; rounding spoils the very "
                "softest, and %s",
                run->place.step, doubtful,
                run->plan->model->molecules
                    ? "forces that jump at a cutoff spoil all, so use all pairs if you can"
                    : "a force that bends within 1e-5 of the model's size spoils all, so check its lengths");
    return KM_OK;
}

static void warn_of_fixman(const km_run *run, const km_step *step)
{
    const km_node *own = km_node_find(step->entry, "mobility");
    if (km_get_choice(own ? own : km_node_find(run->plan->model->input->root, "mobility"), "fixman", false))
        km_note(&run->notes, KM_NOTE_WARNING,
                "protocol.%d: the Fixman term shifts the low frequencies and the B-factors; give this step, and the "
                "minimization before it, a `mobility` without `fixman`",
                run->place.step);
}

static km_status derive(km_run *run, const km_step *step, km_found_modes *found, km_error *err)
{
    const km_modes_report report = km_modes_summary(found->modes);
    const int wanted = (int)km_get_integer(step->entry, "count", KM_DEFAULT_MODES), n_atoms = step->system->n_atoms;
    found->system = step->system;
    found->shown = wanted < report.count ? wanted : report.count;
    found->temperature = run->temperature > 0 ? run->temperature : 300;
    found->errors = KM_NEW(&found->arena, double, found->shown);
    found->b_factors = n_atoms > 0 ? KM_NEW(&found->arena, double, n_atoms) : NULL;
    if (found->arena.failed)
        return km_no_memory(err, "the modes");
    warn_of_fixman(run, step);
    KM_TRY(check_errors(run, found, err));
    if (found->b_factors)
        KM_TRY(km_modes_b_factors(found->modes, found->temperature, found->b_factors, err));
    for (int i = 0; found->b_factors && i < n_atoms; i++)
        found->b_factors[i] *= 100;
    km_note(&run->notes, KM_NOTE_INFO, "protocol.%d: modes found: %d; free motions left out: %d%s", run->place.step,
            report.count, report.free_motions,
            run->recorder.files.path[KM_MODES_TABLE] ? "" : "; give `output.modes` for tables and animations");
    return KM_OK;
}

km_status km_run_find_modes(km_run *run, bool may_stop, km_error *err)
{
    const km_step *step = km_modes_step(run->plan);
    if (!step || run->modes)
        return KM_OK;
    watch over = {run, may_stop};
    const km_modes_def def = {.notes = {pass_note, run}, .progress = watch_columns, .user = &over};
    km_modes *modes;
    KM_TRY(km_modes_create(run->state, &def, &modes, err));
    if (!modes)
        return KM_OK;
    run->modes = calloc(1, sizeof *run->modes);
    if (!run->modes) {
        km_modes_destroy(modes);
        return km_no_memory(err, "the modes");
    }
    run->modes->modes = modes;
    return derive(run, step, run->modes, err);
}

void km_found_modes_free(km_found_modes *found)
{
    if (!found)
        return;
    km_modes_destroy(found->modes);
    km_arena_free(&found->arena);
    free(found);
}
