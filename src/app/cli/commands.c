#include "app/cli/commands.h"

#include "app/batch/ranks.h"
#include "app/batch/scheduler.h"
#include "app/convert.h"
#include "app/input/starter.h"
#include "app/prepare.h"
#include "app/results/results.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* How the commands that build a system and report on it differ. */
typedef struct study {
    bool runs_protocol, takes_steps;
    km_status (*make_report)(km_run *run, json_t **out, km_error *err);
    void (*print_report)(const json_t *report, const km_units *units);
} study;

/* All that a command makes, so that it can be freed in one place. */
typedef struct job {
    km_log log;
    km_input input;
    km_saved_study saved;
    km_model model;
    km_plan plan;
    km_run run;           /* of a command that only looks at the initial state */
    km_ensemble ensemble; /* of `run` */
    json_t *report;
} job;

static uLong add_text(uLong sum, const char *text) { return crc32_z(sum, (const Bytef *)text, strlen(text) + 1); }

/* Under one launcher, processes with the same command in the same folder share its replicas. Others work alone. */
static km_status join_ranks(const km_input *input, km_error *err)
{
    if (!km_node_find(input->root, "replicas") && !km_node_find(input->root, "exchange"))
        return KM_OK;
    char folder[PATH_MAX];
    uLong sum = add_text(add_text(0, getcwd(folder, sizeof folder) ? folder : ""), input->path);
    for (int i = 0; i < input->n_settings; i++)
        sum = add_text(sum, input->settings[i]);
    return km_ranks_start((uint32_t)sum, err);
}

static km_status make_plan(const study *wanted, job *work, km_error *err)
{
    KM_TRY(km_saved_study_before_model(&work->saved, &work->input, err));
    if (km_is_molecule_file(work->input.path))
        km_note_starter(work->input.document.text, &work->log.notes);
    KM_TRY(km_model_load(&work->model, &work->input, work->log.notes, err));
    KM_TRY(km_saved_study_before_plan(&work->saved, &work->input, &work->model, err));
    return km_plan_make(&work->plan, &work->model, wanted->takes_steps, &work->log.notes, err);
}

static km_status prepare(const km_invocation *given, const study *wanted, job *work, km_error *err)
{
    /* These promise a checkpoint, so a scheduler's warning must not be fatal even while the model is being built. */
    if (given->resume || given->max_time > 0)
        km_catch_signals();
    km_log_open(&work->log, given->verbose);
    KM_TRY(km_input_read(&work->input, given->operands.items[0], given->settings.items, given->settings.count, err));
    if (wanted->runs_protocol)
        KM_TRY(join_ranks(&work->input, err));
    work->log.muted = km_rank() > 0;
    if (given->resume)
        KM_TRY(km_saved_study_read(&work->saved, &work->input, &work->log.notes, err));
    return km_ranks_agree(make_plan(wanted, work, err), err);
}

static km_status carry_out(const km_invocation *given, const study *wanted, job *work, km_error *err)
{
    const double deadline = km_clock() + (given->max_time > 0 ? given->max_time : INFINITY);
    KM_TRY(prepare(given, wanted, work, err));
    const int threads = given->threads ? given->threads : km_default_threads();
    if (wanted->runs_protocol) {
        const km_job_options job_options = {threads, given->overwrite, given->resume ? &work->saved : NULL, deadline};
        KM_TRY(km_ensemble_run(&work->ensemble, &work->plan, job_options, &work->log, err));
        if (km_rank() > 0)
            return KM_OK;
        KM_TRY(wanted->make_report(work->ensemble.runs, &work->report, err));
        KM_TRY(km_result_add_ensemble(work->report, &work->ensemble, err));
    } else {
        KM_TRY(km_run_start(&work->run, &work->plan, 0, threads, &work->log, err));
        KM_TRY(wanted->make_report(&work->run, &work->report, err));
    }
    if (!given->json) {
        wanted->print_report(work->report, work->input.units);
        return KM_OK;
    }
    if (wanted->make_report != km_result_make)
        return km_print_json(work->report, 0, err);
    const km_run *run = wanted->runs_protocol ? work->ensemble.runs : &work->run;
    return km_result_write(work->report, run->state) && putchar('\n') != EOF ? KM_OK : km_cannot_print(err);
}

static km_status obey_study(km_invocation *given, study wanted, km_error *err)
{
    job work = {0};
    const km_status status = carry_out(given, &wanted, &work, err);
    km_log_clear_progress(&work.log);
    given->stopped = work.ensemble.stopped;
    json_decref(work.report);
    km_ensemble_free(&work.ensemble);
    km_run_free(&work.run);
    km_plan_free(&work.plan);
    km_model_free(&work.model);
    km_saved_study_free(&work.saved);
    km_input_free(&work.input);
    return status;
}

km_status km_obey_run(km_invocation *given, km_error *err)
{
    return obey_study(given, (study){true, true, km_result_make, km_result_print}, err);
}

km_status km_obey_eval(km_invocation *given, km_error *err)
{
    return obey_study(given, (study){false, false, km_result_make, km_result_print}, err);
}

km_status km_obey_info(km_invocation *given, km_error *err)
{
    return obey_study(given, (study){false, false, km_info_make, km_info_print}, err);
}

km_status km_obey_bench(km_invocation *given, km_error *err)
{
    return obey_study(given, (study){false, true, km_bench_make, km_bench_print}, err);
}

km_status km_obey_build(km_invocation *given, km_error *err)
{
    km_input input;
    km_status status =
        km_input_read(&input, given->operands.items[0], given->settings.items, given->settings.count, err);
    if (status == KM_OK)
        status = km_write_built(&input, given->output, given->overwrite, err);
    km_input_free(&input);
    return status;
}

km_status km_obey_init(km_invocation *given, km_error *err)
{
    return km_write_starter(given->operands.items[0], given->output, given->overwrite, err);
}

km_status km_obey_convert(km_invocation *given, km_error *err)
{
    km_log log;
    km_log_open(&log, given->verbose);
    return km_convert_trajectory(given->operands.items[0], given->output, given->topology, given->overwrite, &log.notes,
                                 err);
}
