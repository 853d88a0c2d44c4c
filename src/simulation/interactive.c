/* Steps that the caller gives one at a time, apart from the protocol. */
#include "simulation/simulation.h"

#include "simulation/input/mdp_defaults.h"
#include "simulation/run/schedule.h"

#include <string.h>

#define ROUND_SECONDS 0.25

km_status km_simulation_leave_step(km_simulation *simulation, km_error *err)
{
    km_run *run = &simulation->run;
    km_run_drop_work(run);
    return km_run_step(run)->kind ? km_schedule_end(km_run_step(run), run->state, err) : KM_OK;
}

/* The protocol keeps its own state, for its results. */
static km_status leave_protocol(km_simulation *s, km_error *err)
{
    km_run *from = s->current, *run = &s->run;
    km_run_free(run);
    KM_TRY(km_state_create(km_state_system(from->state), s->threads, &run->state, err));
    KM_TRY(km_state_copy(run->state, from->state, err));
    run->cursor = (km_cursor){.at_rest = from->cursor.at_rest};
    /* As if it had taken the protocol's last dynamics itself, whose temperature a next step may need. */
    run->last = from->last;
    run->last.step = from->last.step >= 0 ? KM_PROTOCOLS_LAST : -1;
    if (from->last.step >= 0)
        s->extra_steps[KM_PROTOCOLS_LAST] = from->plan->steps[from->last.step];
    s->current = run;
    return from->plan->n_steps > 0 ? km_schedule_end(km_run_step(from), run->state, err) : KM_OK;
}

/* Carries the state into the step's system, and leaves the run ready to begin it there. */
static km_status enter_step(km_simulation *s, const km_step *step, int index, km_error *err)
{
    km_run *run = &s->run;
    KM_TRY(s->current == run ? km_simulation_leave_step(s, err) : leave_protocol(s, err));
    KM_TRY(km_run_move_to(run, step->system, err));
    run->cursor.step = index;
    run->cursor.begun = false;
    run->is_open_ended = index == KM_STEPPING;
    if (km_step_is_timed(step) && (run->temperature > 0 || step->has_temperature) && !s->has_noted_seed &&
        !s->ensemble.plan) {
        km_run_note_seed(run, s->seed);
        s->has_noted_seed = true;
    }
    return KM_OK;
}

static km_status finish_step(km_simulation *s, km_error *err)
{
    km_run *run = &s->run;
    run->pause = KM_GOING;
    while (run->pause == KM_GOING && !km_monitor_stop_reason(&s->monitor))
        KM_TRY(km_run_advance(run, km_clock() + ROUND_SECONDS, err));
    s->was_stopped = run->pause == KM_GOING;
    return KM_OK;
}

static km_status plan_step(km_simulation *s, const char *text, int index, km_error *err)
{
    km_document *document = &s->extra_documents[index];
    const char *copy = km_arena_string(&document->arena, text);
    if (!copy)
        return km_no_memory(err, "the step");
    KM_TRY(km_document_parse(document, copy, "step", err));
    KM_TRY(km_fill_step_from_mdp(&s->input, document, document->root, err));
    KM_TRY(km_schema_check(document->root, km_step_keys, s->input.units->system, err));
    KM_TRY(km_check_step(s->input.root, document->root, err));
    return km_plan_extra_step(&s->extra_plan, document->root, &s->monitor.notes, &s->extra_steps[index], err);
}

static void forget_step(km_simulation *s, int index)
{
    km_step_free(&s->plan, &s->extra_steps[index]);
    km_document_free(&s->extra_documents[index]);
}

static bool holds(const km_simulation *s, int index, const char *text)
{
    return s->extra_steps[index].kind && strcmp(s->extra_documents[index].text, text) == 0;
}

/* A step that is asked for again keeps its systems. */
static km_status ready_step(km_simulation *s, const char *text, int index, km_error *err)
{
    if (holds(s, index, text))
        return KM_OK;
    forget_step(s, index);
    const km_status status = plan_step(s, text, index, err);
    if (status != KM_OK)
        forget_step(s, index);
    return status;
}

static int find_room(const km_simulation *s, const char *text)
{
    int room = KM_FIRST_DONE;
    for (int index = KM_EXTRA_STEPS - 1; index >= KM_FIRST_DONE; index--) {
        if (holds(s, index, text))
            return index;
        const bool is_needed = index == s->run.cursor.step || index == s->run.last.step;
        if (!is_needed)
            room = index;
    }
    return room;
}

static km_status do_step(km_simulation *s, const void *text, km_error *err)
{
    if (!text)
        return km_fail(err, KM_ERR_INPUT, "the step is NULL");
    const int index = find_room(s, text);
    KM_TRY(ready_step(s, text, index, err));
    KM_TRY(enter_step(s, &s->extra_steps[index], index, err));
    return finish_step(s, err);
}

km_status km_simulation_do(km_simulation *simulation, const char *step, km_error *err)
{
    return km_simulation_advance(simulation, do_step, step, err);
}

static km_status begin_stepping(km_simulation *s, km_error *err)
{
    const km_step *model = km_plan_last_step(&s->plan, true);
    if (!model) {
        KM_TRY(ready_step(s, "{do: dynamics, steps: 0}", KM_DEFAULT_STEPPING, err));
        model = &s->extra_steps[KM_DEFAULT_STEPPING];
    }
    if (!model->is_fixed)
        return km_node_fail(model->entry, err, "an adaptive integrator takes no steps of one length; give a duration");
    KM_TRY(enter_step(s, model, KM_STEPPING, err));
    s->extra_steps[KM_STEPPING] = *model;
    s->extra_steps[KM_STEPPING].exchange_steps = 0;
    const km_status status = km_node_blame(model->entry, km_run_begin_step(&s->run, err), err);
    if (status != KM_OK)
        km_run_drop_work(&s->run);
    return status;
}

static km_status take_steps(km_simulation *s, const void *count, km_error *err)
{
    const int64_t steps = *(const int64_t *)count;
    km_run *run = &s->run;
    if (steps < 0 || (double)steps >= 1e15)
        return km_fail(err, KM_ERR_INPUT, "cannot take %lld steps; give from 0 to 1e15", (long long)steps);
    if (s->current != run || !run->dynamics || !run->is_open_ended)
        KM_TRY(begin_stepping(s, err));
    km_step *step = &s->extra_steps[KM_STEPPING];
    step->steps = km_dynamics_summary(run->dynamics).steps + steps;
    step->duration = (double)step->steps * step->time_step;
    KM_TRY(km_run_resume_dynamics(run, err));
    return finish_step(s, err);
}

km_status km_simulation_step(km_simulation *simulation, int64_t steps, km_error *err)
{
    return km_simulation_advance(simulation, take_steps, &steps, err);
}
