/* `kinemol bench`: the speed of the protocol's last dynamics step on each number of threads, and where its time goes.
 */
#include "base/cpu/parallel.h"
#include "base/cpu/profile.h"
#include "simulation/results/results.h"
#include "simulation/run/replicas.h"
#include "simulation/run/schedule.h"

#include <math.h>

static const char *const phase_keys[KM_PHASES] = {"neighbours", "pairs",  "mesh",  "bonded",    "other_forces",
                                                  "positions",  "factor", "drift", "integrator"};

/* Earlier dynamics is left out. */
static km_status prepare(km_run *run, const km_step *timed, km_error *err)
{
    for (const km_step *step = run->plan->steps; step <= timed; step++) {
        run->cursor.step = (int)(step - run->plan->steps);
        KM_TRY(km_run_enter_step(run, err));
        if (run->cursor.step > 0)
            KM_TRY(km_schedule_end(step - 1, run->state, err));
        KM_TRY(km_schedule_begin(step, run->state, err));
        KM_TRY(km_run_set_parameters(run, km_state_time(run->state), err));
        KM_TRY(km_state_standardize_geometry(run->state, err));
        if (step->kind->warm_up)
            KM_TRY(km_node_blame(step->entry, step->kind->warm_up(run->state, step, err), err));
    }
    const double temperature = timed->has_temperature ? timed->temperature[0] : run->temperature;
    return temperature > 0 ? km_state_draw_velocities(run->state, temperature, err) : KM_OK;
}

/* Goes on for about this long by the clock, in chunks that double until they are a good part of it. */
static km_status time_for(km_run *trial, double seconds, double *chunk, km_error *err)
{
    const double start = km_state_time(trial->state), started = km_clock();
    const int64_t steps = km_dynamics_summary(trial->dynamics).steps;
    while (km_clock() < started + seconds) {
        const double before = km_clock();
        KM_TRY(km_dynamics_advance(trial->dynamics, *chunk, err));
        *chunk *= km_clock() - before < seconds / 4 ? 2 : 1;
    }
    trial->last.seconds = km_clock() - started;
    trial->last.simulated = km_state_time(trial->state) - start;
    trial->last.report.steps = km_dynamics_summary(trial->dynamics).steps - steps;
    return KM_OK;
}

/* The phases are timed apart from the speed, since reading the clock slows a small system. */
static km_status measure(km_run *trial, km_state *start, const km_step *step, double seconds[], km_error *err)
{
    trial->cursor.step = (int)(step - trial->plan->steps);
    KM_TRY(km_run_enter_step(trial, err));
    KM_TRY(km_state_copy(trial->state, start, err));
    KM_TRY(km_run_make_dynamics(trial, false, err));
    double chunk = step->is_fixed ? step->time_step : fmax(step->duration / 1000, 1e-9);
    KM_TRY(time_for(trial, 0.2, &chunk, err));
    km_profile_into(seconds);
    const km_status status = time_for(trial, 0.4, &chunk, err);
    km_profile_into(NULL);
    KM_TRY(status);
    return time_for(trial, 1, &chunk, err);
}

static void put_timing(km_json_builder *builder, json_t *list, const km_run *trial, const double seconds[])
{
    json_t *timing = km_put(builder, list, NULL, json_pack("{si}", "threads", trial->threads));
    km_put(builder, timing, "ns_per_day", km_json_real(km_ns_per_day(&trial->last, trial->plan->model->input->units)));
    km_put(builder, timing, "seconds_per_step", km_json_real(trial->last.seconds / (double)trial->last.report.steps));
    json_t *shares = km_put(builder, timing, "shares", json_object());
    double total = 0;
    for (int phase = 0; phase < KM_PHASES; phase++)
        total += seconds[phase];
    for (int phase = 0; phase < KM_PHASES; phase++)
        km_put(builder, shares, phase_keys[phase], km_json_real(seconds[phase] / total));
}

km_status km_put_bench(km_json_builder *builder, km_run *run, km_error *err)
{
    const km_step *step = km_plan_last_step(run->plan, true);
    if (!step)
        return km_node_fail(run->plan->model->input->root, err, "there is nothing to time; add a dynamics step");
    if (run->plan->model->plumed)
        km_note(&run->notes, KM_NOTE_WARNING, "`bench` leaves PLUMED out, so that it writes no hills");
    KM_TRY(prepare(run, step, err));
    KM_TRY(km_start_report(builder, run->state, err));
    km_put(builder, builder->root, "kernel", json_string(km_kernel_name()));
    json_t *list = km_put(builder, builder->root, "timings", json_array());
    for (int power = 1; power < 2 * run->threads; power *= 2) {
        km_run trial;
        double seconds[KM_PHASES] = {0};
        km_status status =
            km_run_start(&trial, run->plan, 0, power < run->threads ? power : run->threads, run->monitor, err);
        km_keep_threads(true);
        if (status == KM_OK)
            status = km_node_blame(step->entry, measure(&trial, run->state, step, seconds, err), err);
        km_keep_threads(false);
        if (status == KM_OK)
            put_timing(builder, list, &trial, seconds);
        km_run_free(&trial);
        KM_TRY(status);
    }
    return KM_OK;
}
