/* `do: minimize`. */
#include "studies/minimize.h"
#include "formats/gromacs/mdp.h"
#include "formats/hdf5/checkpoint.h"
#include "simulation/run/defaults.h"
#include "simulation/run/run.h"

#include <math.h>

/* clang-format off */
const km_key km_minimize_keys[] = {
    {"tolerance", KM_NUMBER, KM_POSITIVE, "the RMS force at which to stop; default: at the minimum", "kJ/mol/nm"},
    {"max_force", KM_NUMBER, KM_NOT_NEGATIVE, "the largest force on an atom at which to stop, as GROMACS's emtol", "kJ/mol/nm"},
    {"max_iterations", KM_INTEGER, KM_NOT_NEGATIVE, "when to give up; default 20000"},
    {0}};
/* clang-format on */

static km_status read_settings(km_planner *planner, km_step *step, km_error *err)
{
    (void)err;
    const km_node *entry = step->entry;
    const double needed = planner->plan->model->molecules && entry->next ? km_step_kind_of(entry->next)->rms_force : 0;
    km_minimize_def *def = step->settings;
    *def = km_minimize_def_default();
    def->tolerance = km_get_number(entry, "tolerance", needed > 0 ? needed : def->tolerance);
    def->by_force_alone = needed > 0 || km_node_find(entry, "tolerance");
    def->max_iterations = (int)km_get_integer(entry, "max_iterations", def->max_iterations);
    return KM_OK;
}

static void record(const km_section *entry, const km_step *step)
{
    const km_minimize_def *def = step->settings;
    if (def->by_force_alone)
        km_default_number(entry, "tolerance", def->tolerance);
    km_default_number(entry, "max_iterations", def->max_iterations);
}

static void free_minimizer(void *minimizer) { km_minimizer_destroy(minimizer); }

static km_status make_minimizer(km_run *run, const km_step *step, km_error *err)
{
    km_minimizer *minimizer;
    KM_TRY(km_minimizer_create(run->state, step->settings, &minimizer, err));
    km_minimizer_set_max_force(minimizer, km_get_number(step->entry, "max_force", NAN));
    run->work = minimizer;
    run->free_work = free_minimizer;
    run->cursor.is_under_way = run->cursor.at_rest = true;
    return KM_OK;
}

static void comment_on_minimum(const km_run *run, const km_minimize_def *def, km_minimize_report report)
{
    if (report.converged) {
        km_note(&run->notes, KM_NOTE_INFO, "%s: minimized to %.8g %s in %d iterations", km_run_step(run)->label,
                report.energy, run->plan->model->input->units->energy, report.iterations);
        return;
    }
    const char *cause = "the line search stalled at machine precision";
    if (report.iterations >= def->max_iterations)
        cause = run->plan->model->input->mdp && run->plan->model->input->mdp->minimizes
                    ? "raise max_iterations, or the .mdp's nsteps"
                    : "raise max_iterations";
    else if (km_has_force_without_energy(run->state))
        cause = "a `force` or `torque` has no energy to descend; give it a `name`, and a strength of 0 in this step";
    km_note(&run->notes, KM_NOTE_WARNING,
            "%s: minimization did not converge: after %d iterations the RMS force is %.3g, and the largest %.3g; %s",
            km_run_step(run)->label, report.iterations, report.rms_force, km_minimizer_largest_force(run->work), cause);
}

static km_status advance(km_run *run, const km_step *step, double deadline, km_error *err)
{
    if (!run->work)
        KM_TRY(make_minimizer(run, step, err));
    km_minimizer *minimizer = run->work;
    km_minimize_report report;
    do {
        KM_TRY(km_minimizer_iterate(minimizer, err));
        report = km_minimizer_report(minimizer);
        if (run->replica == 0)
            km_monitor_progress(run->monitor, -1, "minimizing: iteration %d, RMS force %.3g", report.iterations,
                                report.rms_force);
    } while (!km_minimizer_is_done(minimizer) && !km_monitor_stop_reason(run->monitor) && km_clock() < deadline);
    if (!km_minimizer_is_done(minimizer))
        return KM_OK;
    comment_on_minimum(run, step->settings, report);
    km_run_drop_work(run);
    run->cursor.begun = true;
    return KM_OK;
}

/* Enough to keep a raw structure from blowing up. */
static km_status warm_up(km_state *state, const km_step *step, km_error *err)
{
    enum { MOST_ITERATIONS = 300 };
    km_minimize_def def = *(const km_minimize_def *)step->settings;
    def.max_iterations = def.max_iterations < MOST_ITERATIONS ? def.max_iterations : MOST_ITERATIONS;
    return km_minimize(state, &def, NULL, err);
}

static void save(const km_run *run, km_checkpoint *to)
{
    km_checkpoint_put(to, run->replica, "minimizer", km_minimizer_variables(run->work));
}

/* One that was saved with another tree starts again from where the atoms are. */
static km_status restore(km_run *run, const km_step *step, km_checkpoint *from, km_error *err)
{
    bool whole = true;
    KM_TRY(make_minimizer(run, step, err));
    KM_TRY(km_checkpoint_get(from, run->replica, "minimizer", km_minimizer_variables(run->work), &whole, err));
    if (!whole)
        km_minimizer_restart(run->work);
    return KM_OK;
}

const km_step_kind km_minimize_step = {.settings_size = sizeof(km_minimize_def),
                                       .read = read_settings,
                                       .record = record,
                                       .advance = advance,
                                       .warm_up = warm_up,
                                       .save = save,
                                       .restore = restore};
