#include "simulation/steps/modes.h"
#include "base/math/constants.h"
#include "base/math/dense.h"
#include "studies/assembly.h"
#include "studies/modes/modes.h"

#include <stdlib.h>

/* clang-format off */
const km_key km_modes_keys[] = {
    {"count", KM_INTEGER, 0, "how many of the lowest are listed and animated; default 10"},
    {"amplitude", KM_NUMBER, KM_POSITIVE, "the largest displacement in an animation; by default it is chosen", "nm"},
    {0}};
/* clang-format on */

km_frequency km_frequency_of(double angular, const km_units *units)
{
    const double light = 29.9792458; /* cm/ns */
    const double cycles = angular / (2 * KM_PI);
    return (km_frequency){cycles, angular, cycles / units->nanoseconds / light};
}

static km_status check(const km_node *root, const km_node *entry, km_error *err)
{
    (void)root;
    if (entry->next)
        return km_node_fail(entry, err, "`modes` must be the protocol's last step; run what follows as another input");
    return KM_OK;
}

/* Masses that were chosen to allow a long time step would change the frequencies, so modes take only given ones. */
static km_status prepare(km_planner *planner, km_step *step, km_error *err)
{
    const km_plan *plan = planner->plan;
    const km_node *top = km_node_find(plan->model->input->root, "mobility");
    const km_node *own = km_node_find(step->entry, "mobility");
    km_mobility_def *def = &step->mobility;
    km_planner with_given = *planner;
    if (!km_node_find(own, "hydrogen_mass") && !km_node_given(top, "hydrogen_mass"))
        def->hydrogen_mass = 0;
    if (!km_node_find(own, "added_inertia") && !km_node_given(top, "added_inertia"))
        def->added_inertia = 0;
    with_given.has_other_mobility |=
        def->hydrogen_mass != plan->mobility.hydrogen_mass || def->added_inertia != plan->mobility.added_inertia;
    KM_TRY(km_step_build_system(&with_given, step, err));
    KM_TRY(km_node_blame(step->entry, km_check_size_for_modes(step->system, err), err));
    return planner->choose ? km_dense_load(err) : KM_OK;
}

typedef struct progress_context {
    const km_run *run;
    bool may_stop;
} progress_context;

static bool show_progress(void *user, int done, int total)
{
    const progress_context *context = user;
    if (context->run->replica == 0)
        km_monitor_progress(context->run->monitor, (double)done / total, "modes: column %d of %d", done, total);
    return !context->may_stop || !km_monitor_stop_reason(context->run->monitor);
}

static void pass_note(void *user, km_note_level level, const char *text)
{
    const km_run *run = user;
    km_note(&run->notes, level, "%s: %s", km_run_step(run)->label, text);
}

static km_status check_errors(km_run *run, km_found_modes *found, km_error *err)
{
    int uncertain = 0;
    for (int k = 0; k < found->shown; k++) {
        km_mode mode;
        KM_TRY(km_modes_get(found->modes, k, &mode, err));
        KM_TRY(km_modes_error(found->modes, k, &found->errors[k], err));
        uncertain += found->errors[k] > 0.03 * fabs(mode.angular_frequency);
    }
    if (uncertain > 0)
        km_note(&run->notes, KM_NOTE_WARNING,
                "%s: %d of the lowest frequencies are uncertain by more than 3%%; rounding spoils the very "
                "softest, and %s",
                km_run_step(run)->label, uncertain,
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
                "%s: the Fixman term shifts the low frequencies and the B-factors; give this step, and the "
                "minimization before it, a `mobility` without `fixman`",
                km_run_step(run)->label);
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
    km_note(&run->notes, KM_NOTE_INFO, "%s: modes found: %d; free motions left out: %d%s", km_run_step(run)->label,
            report.count, report.free_motions,
            run->recorder.files.path[KM_MODES_TABLE] ? "" : "; give `output.modes` for tables and animations");
    return KM_OK;
}

static void free_modes(void *work)
{
    km_found_modes *found = work;
    km_modes_destroy(found->modes);
    km_arena_free(&found->arena);
    free(found);
}

/* With `may_stop`, a stop leaves the run without them. */
static km_status find_modes(km_run *run, const km_step *step, bool may_stop, km_error *err)
{
    progress_context context = {run, may_stop};
    const km_modes_def def = {.notes = {pass_note, run}, .progress = show_progress, .user = &context};
    km_modes *modes;
    KM_TRY(km_modes_create(run->state, &def, &modes, err));
    if (!modes)
        return KM_OK;
    km_found_modes *found = calloc(1, sizeof *found);
    if (!found) {
        km_modes_destroy(modes);
        return km_no_memory(err, "the modes");
    }
    found->modes = modes;
    const km_status status = derive(run, step, found, err);
    if (status != KM_OK) {
        free_modes(found);
        return status;
    }
    run->work = found;
    run->free_work = free_modes;
    return KM_OK;
}

km_status km_find_modes(km_run *run, const km_step *step, km_error *err)
{
    return run->work ? KM_OK : find_modes(run, step, false, err);
}

static km_status advance(km_run *run, const km_step *step, double deadline, km_error *err)
{
    (void)deadline;
    KM_TRY(km_assemble_if_needed(run->state, err));
    KM_TRY(find_modes(run, step, true, err));
    run->cursor.begun = run->work != NULL;
    return KM_OK;
}

const km_step_kind km_modes_step = {.takes_internal_as_torsion = true,
                                    .check = check,
                                    .prepare = prepare,
                                    .rms_force = 0.1, /* which the lowest modes of a protein need */
                                    .advance = advance,
                                    .check_files = km_check_modes_files,
                                    .write_files = km_write_modes_files,
                                    .conclude = km_find_modes,
                                    .put_result = km_put_modes};
