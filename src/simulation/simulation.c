/* A simulation's life, its protocol and its documents. */
#include "simulation/simulation.h"

#include "base/plain_locale.h"
#include "simulation/input/starter.h"
#include "simulation/job/ranks.h"
#include "simulation/job/resources.h"
#include "simulation/results/results.h"
#include "studies/assembly.h"
#include "system/state/state.h"

#include <math.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>
#include <zlib.h>

km_simulation_def km_simulation_def_default(void) { return (km_simulation_def){0}; }

static km_status check_def(const km_simulation_def *def, km_error *err)
{
    if (def->threads < 0)
        return km_fail(err, KM_ERR_INPUT, "threads is %d; give a count, or 0 for the default", def->threads);
    if (!(def->max_time >= 0))
        return km_fail(err, KM_ERR_INPUT, "max_time is %g; give seconds, or 0 for no limit", def->max_time);
    if (def->n_settings < 0)
        return km_fail(err, KM_ERR_INPUT, "n_settings is %d; give 0 or more", def->n_settings);
    for (int i = 0; i < def->n_settings; i++)
        if (!def->settings || !def->settings[i])
            return km_fail(err, KM_ERR_INPUT, "setting %d of %d is NULL", i, def->n_settings);
    return KM_OK;
}

static km_status copy_strings(km_simulation_def *def, km_arena *arena, km_error *err)
{
    const char **settings = KM_NEW(arena, const char *, def->n_settings);
    for (int i = 0; settings && i < def->n_settings; i++)
        settings[i] = km_arena_string(arena, def->settings[i]);
    def->settings = settings;
    def->path = def->path ? km_arena_string(arena, def->path) : NULL;
    def->text = def->text ? km_arena_string(arena, def->text) : NULL;
    return arena->failed ? km_no_memory(err, "the simulation") : KM_OK;
}

static km_status join_ranks(km_simulation *s, km_error *err)
{
    const km_simulation_def *def = &s->monitor.def;
    const km_ranks *ranks = &s->ranks;
    s->ranks.count = 1;
    const km_node *root = s->input.root;
    if (def->join_ranks &&
        (km_node_find(root, "replicas") || km_node_find(root, "exchange") || km_node_find(root, "umbrella")))
        KM_TRY(def->join_ranks(def->user, &s->ranks, err));
    if (ranks->rank < 0 || ranks->rank >= ranks->count || (ranks->count > 1 && !(ranks->sum && ranks->swap)))
        return km_fail(err, KM_ERR_INPUT, "join_ranks gave rank %d of %d; count from 0, and give sum and swap",
                       ranks->rank, ranks->count);
    s->monitor.muted = ranks->rank > 0;
    s->threads = def->threads > 0 ? def->threads : km_default_threads(ranks->on_node);
    return KM_OK;
}

/* Not from the clock, which is the same for every job of an array. */
static km_status find_seed(km_simulation *s, km_error *err)
{
    uint32_t bits = 0;
    if (!km_node_find(s->input.root, "seed") && !s->monitor.def.inspect_only && getentropy(&bits, sizeof bits) != 0)
        return km_fail(err, KM_ERR_IO, "cannot choose a seed; give `seed` in the input");
    s->seed = bits;
    return KM_OK;
}

static bool wants_checkpoint(const km_simulation_def *def) { return def->resume || def->max_time > 0; }

static km_status make_plan(km_simulation *s, km_error *err)
{
    const km_simulation_def *def = &s->monitor.def;
    KM_TRY(km_saved_study_before_model(&s->saved, &s->input, err));
    if (km_is_molecule_file(s->input.path))
        km_note_starter(s->input.document.text, &s->monitor.notes);
    KM_TRY(km_model_load(&s->model, &s->input, s->monitor.notes, err));
    s->model.add_forces = def->add_forces;
    s->model.user = def->user;
    KM_TRY(km_saved_study_before_plan(&s->saved, &s->input, &s->model, err));
    KM_TRY(km_plan_make(&s->plan, &s->model, !def->inspect_only, &s->monitor.notes, err));
    s->keeps_checkpoint = km_checkpoint_name(&s->input, wants_checkpoint(def), &s->arena) != NULL;
    if (s->arena.failed)
        return km_no_memory(err, "the names of the outputs");
    s->extra_plan = s->plan;
    s->extra_plan.steps = s->extra_steps;
    s->extra_plan.n_steps = KM_EXTRA_STEPS;
    s->extra_plan.checkpoint_every = 0;
    KM_TRY(km_run_start(&s->run, &s->extra_plan, 0, s->threads, &s->monitor, err));
    s->run.is_interactive = s->run.may_write = true;
    return find_seed(s, err);
}

static km_fingerprint fingerprint(const km_state *state)
{
    const km_tree *tree = state->kin.tree;
    return (km_fingerprint){km_state_time(state),
                            crc32_z(0, (const Bytef *)km_state_q(state), (size_t)tree->nq * sizeof(double)),
                            crc32_z(0, (const Bytef *)km_state_u(state), (size_t)tree->nu * sizeof(double))};
}

static km_status build(km_simulation *s, km_error *err)
{
    const double started = km_clock();
    km_simulation_def *def = &s->monitor.def;
    KM_TRY(copy_strings(def, &s->arena, err));
    KM_TRY(km_input_open(&s->input, def, err));
    s->input.arrays = def->arrays;
    s->input.n_arrays = def->arrays ? def->n_arrays : 0;
    KM_TRY(join_ranks(s, err));
    if (def->resume)
        KM_TRY(km_saved_study_read(&s->saved, &s->input, &s->ranks, &s->monitor.notes, err));
    KM_TRY(km_ranks_agree(&s->ranks, make_plan(s, err), err));
    s->seed = km_get_integer(s->input.root, "seed", (int64_t)km_ranks_first(&s->ranks, (double)s->seed));
    km_state_set_seed(s->run.state, (uint64_t)s->seed);
    s->current = &s->run;
    s->left = fingerprint(s->run.state);
    s->build_seconds = km_clock() - started;
    return KM_OK;
}

km_status km_simulation_create(const km_simulation_def *def, km_simulation **out, km_error *err)
{
    *out = NULL;
    KM_TRY(check_def(def, err));
    km_simulation *simulation = calloc(1, sizeof *simulation);
    if (!simulation)
        return km_no_memory(err, "the simulation");
    km_monitor_init(&simulation->monitor, def);
    km_error ignored;
    KM_IN_PLAIN_LOCALE;
    const km_status status = build(simulation, err ? err : &ignored);
    if (status == KM_OK)
        *out = simulation;
    else
        km_simulation_destroy(simulation);
    return status;
}

void km_simulation_destroy(km_simulation *simulation)
{
    if (!simulation)
        return;
    km_run_free(&simulation->run);
    km_ensemble_free(&simulation->ensemble);
    for (int k = KM_DEFAULT_STEPPING; k < KM_EXTRA_STEPS; k++) {
        km_step_free(&simulation->plan, &simulation->extra_steps[k]);
        km_document_free(&simulation->extra_documents[k]);
    }
    km_plan_free(&simulation->plan);
    km_model_free(&simulation->model);
    km_saved_study_free(&simulation->saved);
    km_input_free(&simulation->input);
    km_arena_free(&simulation->arena);
    free(simulation->json);
    free(simulation);
}

/* Advancing */

/* Velocities that the caller has set are not drawn anew, and a dynamics goes on from a state that is assembled. */
static km_status heed_changes(km_simulation *s, km_error *err)
{
    km_run *run = s->current;
    const km_fingerprint now = fingerprint(run->state);
    run->cursor.at_rest &= now.u == s->left.u;
    if (run->is_interactive && now.time != s->left.time) /* a dynamics keeps its own clock */
        km_run_drop_work(run);
    return run->dynamics && (now.q != s->left.q || now.u != s->left.u) ? km_assemble_if_needed(run->state, err) : KM_OK;
}

km_status km_simulation_advance(km_simulation *simulation, km_simulation_work *work, const void *argument,
                                km_error *err)
{
    if (simulation->monitor.def.inspect_only)
        return km_fail(err, KM_ERR_INPUT, "this simulation was made with inspect_only, so it cannot be advanced");
    km_error own; /* the parts need one, and a reporter writes to it even if all goes well */
    KM_IN_PLAIN_LOCALE;
    km_monitor_clear_stop(&simulation->monitor);
    simulation->was_stopped = false;
    km_status status = heed_changes(simulation, &own);
    if (status == KM_OK)
        status = work(simulation, argument, &own);
    simulation->left = fingerprint(simulation->current->state);
    if (status != KM_OK && err)
        *err = own;
    return status;
}

/* If it fails, as for an output that exists, the state comes back and it may be tried again. */
static km_status start_protocol(km_simulation *s, km_error *err)
{
    const km_simulation_def *def = &s->monitor.def;
    KM_TRY(km_simulation_leave_step(s, err));
    const km_job_options options = {.threads = s->threads,
                                    .overwrite = def->overwrite,
                                    .resume = def->resume ? &s->saved : NULL,
                                    .wants_checkpoint = wants_checkpoint(def),
                                    .seed = s->seed,
                                    .first = &s->run};
    const km_status status = km_ensemble_start(&s->ensemble, &s->plan, options, &s->ranks, &s->monitor, err);
    if (status == KM_OK) {
        km_run_free(&s->run);
        s->current = s->ensemble.runs;
        return KM_OK;
    }
    if (!s->run.state) {
        km_run_drop_work(s->ensemble.runs);
        s->run.state = s->ensemble.runs->state;
        s->ensemble.runs->state = NULL;
    }
    km_ensemble_free(&s->ensemble);
    return status;
}

static km_status run_protocol(km_simulation *s, const void *unused, km_error *err)
{
    (void)unused;
    const double max_time = s->monitor.def.max_time;
    const double deadline = max_time > 0 ? km_clock() + max_time - s->build_seconds : INFINITY;
    s->build_seconds = 0;
    if (s->has_failed)
        return km_fail(err, KM_ERR_INPUT, "the protocol has failed; make a new simulation, with `resume` to go on");
    if (s->ensemble.finished)
        return KM_OK;
    if (s->ensemble.plan && s->current == &s->run)
        return km_fail(err, KM_ERR_INPUT,
                       "the state has been advanced apart from the protocol since that was stopped; make a new "
                       "simulation, with `resume` to go on");
    if (!s->ensemble.plan)
        KM_TRY(start_protocol(s, err));
    const km_status status = km_ensemble_advance(&s->ensemble, deadline, err);
    s->has_failed = status != KM_OK;
    s->was_stopped = s->ensemble.stopped;
    return status;
}

km_status km_simulation_run(km_simulation *simulation, km_error *err)
{
    return km_simulation_advance(simulation, run_protocol, NULL, err);
}

km_status km_simulation_add_reporter(km_simulation *simulation, double every, km_reporter *report, void *user,
                                     km_error *err)
{
    km_monitor *monitor = &simulation->monitor;
    if (!report)
        return km_fail(err, KM_ERR_INPUT, "the reporter is NULL");
    if (!(every > 0 && isfinite(every)))
        return km_fail(err, KM_ERR_INPUT, "a reporter's interval is %g; give a positive, finite one", every);
    if (!KM_RESERVE(&simulation->arena, monitor->reporters, monitor->n_reporters + 1))
        return km_no_memory(err, "a reporter");
    monitor->reporters[monitor->n_reporters++] = (km_periodic_reporter){every, report, user};
    return KM_OK;
}

/* Looking at it */

bool km_simulation_was_stopped(const km_simulation *simulation) { return simulation->was_stopped; }
bool km_simulation_keeps_checkpoint(const km_simulation *simulation) { return simulation->keeps_checkpoint; }
km_state *km_simulation_state(km_simulation *simulation) { return simulation->current->state; }
const km_molecules *km_simulation_molecules(const km_simulation *simulation) { return simulation->model.molecules; }

km_unit_names km_simulation_units(const km_simulation *simulation)
{
    const km_units *u = simulation->input.units;
    return (km_unit_names){u->system == KM_UNITS_SI, u->length, u->time, u->mass, u->energy, u->drift};
}

typedef km_status describer(km_json_builder *builder, km_run *run, km_error *err);

/* A NULL run is a new one. */
static km_status describe(km_simulation *s, describer *put, km_run *run, const char **json, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    km_json_builder builder = {0};
    km_run fresh = {0};
    km_status status = run ? KM_OK : km_run_start(&fresh, &s->plan, 0, s->threads, &s->monitor, err);
    if (status == KM_OK)
        status = put(&builder, run ? run : &fresh, err);
    if (status == KM_OK && run && run == s->ensemble.runs && !s->has_failed)
        km_put_replicas(&builder, &s->ensemble);
    km_run_free(&fresh);
    free(s->json);
    status = km_json_finish(&builder, status, &s->json, err);
    *json = s->json;
    return status;
}

km_status km_simulation_result(km_simulation *simulation, const char **json, km_error *err)
{
    return describe(simulation, km_put_result, simulation->current, json, err);
}

km_status km_simulation_info(km_simulation *simulation, const char **json, km_error *err)
{
    km_run *run = &simulation->run;
    const bool serves = run->state && km_state_system(run->state) == simulation->plan.system;
    return describe(simulation, km_put_info, serves ? run : NULL, json, err);
}

km_status km_simulation_bench(km_simulation *simulation, const char **json, km_error *err)
{
    *json = NULL;
    if (simulation->monitor.def.inspect_only)
        return km_fail(err, KM_ERR_INPUT, "this simulation was made with inspect_only, so it cannot be timed");
    return describe(simulation, km_put_bench, NULL, json, err);
}
