/* The commands that read an input. */
#include "commands.h"

#include "errors.h"
#include "log.h"
#include "print.h"
#include "ranks.h"
#include "stopping.h"

#include <kinemol/input.h>

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static km_simulation_def def_of(km_invocation *given)
{
    km_simulation_def def = km_simulation_def_default();
    def.path = given->operands.items[0];
    def.settings = given->settings.items;
    def.n_settings = given->settings.count;
    def.threads = given->threads;
    def.overwrite = given->overwrite;
    def.resume = given->resume;
    def.max_time = given->max_time;
    def.notes = km_log_open(given->verbose);
    def.user = given;
    def.progress = km_log_progress;
    def.should_stop = km_stop_signal;
    return def;
}

/* FNV-1a, with the text's end. */
static uint32_t hash_text(uint32_t hash, const char *text)
{
    do
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    while (*text++);
    return hash;
}

/* Under one launcher, processes with the same command in the same folder share its replicas. Others work alone. */
static km_status join_ranks(void *user, km_ranks *ranks, km_error *err)
{
    const km_invocation *given = user;
    char folder[PATH_MAX];
    uint32_t hash = hash_text(2166136261U, getcwd(folder, sizeof folder) ? folder : "");
    hash = hash_text(hash, given->operands.items[0]);
    for (int i = 0; i < given->settings.count; i++)
        hash = hash_text(hash, given->settings.items[i]);
    return km_mpi_start(hash, ranks, err);
}

typedef km_status describer(km_simulation *simulation, const char **json, km_error *err);

static km_status print_report(const km_invocation *given, km_simulation *simulation, describer *describe,
                              km_printer *print, km_error *err)
{
    const char *json;
    TRY(describe(simulation, &json, err));
    km_log_clear_progress();
    if (given->json && describe == km_simulation_result)
        return km_print_with_atoms(json, simulation, err);
    return km_print_document(json, given->json ? NULL : print, km_simulation_units(simulation), err);
}

static km_status run(km_invocation *given, km_simulation *simulation, km_error *err)
{
    if (km_simulation_keeps_checkpoint(simulation))
        km_catch_signals();
    TRY(km_simulation_run(simulation, err));
    given->stopped = km_simulation_was_stopped(simulation);
    return km_mpi_rank() > 0 ? KM_OK : print_report(given, simulation, km_simulation_result, km_result_print, err);
}

km_status km_command_run(km_invocation *given, km_error *err)
{
    /* These promise a checkpoint, so a scheduler's warning must not be fatal even while the model is being built. */
    if (given->resume || given->max_time > 0)
        km_catch_signals();
    km_simulation_def def = def_of(given);
    def.join_ranks = join_ranks;
    km_simulation *simulation;
    TRY(km_simulation_create(&def, &simulation, err));
    const km_status status = run(given, simulation, err);
    km_simulation_destroy(simulation);
    return status;
}

static km_status inspect(km_invocation *given, describer *describe, km_printer *print, km_error *err)
{
    km_simulation_def def = def_of(given);
    def.inspect_only = describe != km_simulation_bench;
    km_simulation *simulation;
    TRY(km_simulation_create(&def, &simulation, err));
    const km_status status = print_report(given, simulation, describe, print, err);
    km_simulation_destroy(simulation);
    return status;
}

km_status km_command_eval(km_invocation *given, km_error *err)
{
    return inspect(given, km_simulation_result, km_result_print, err);
}

km_status km_command_info(km_invocation *given, km_error *err)
{
    return inspect(given, km_simulation_info, km_info_print, err);
}

km_status km_command_bench(km_invocation *given, km_error *err)
{
    return inspect(given, km_simulation_bench, km_bench_print, err);
}

/* The changes are this command's report. */
static void print_change(void *user, km_note_level level, const char *text)
{
    (void)user;
    if (level == KM_NOTE_WARNING)
        fprintf(stderr, "kinemol: warning: %s\n", text);
    else
        puts(text);
}

km_status km_command_build(km_invocation *given, km_error *err)
{
    km_simulation_def def = def_of(given);
    def.notes = (km_notes){print_change, NULL};
    int n_atoms;
    TRY(km_input_write_molecules(&def, given->output, &n_atoms, err));
    printf("wrote %d atoms to %s\n", n_atoms, given->output);
    return KM_OK;
}

static km_status save_text(const char *text, const char *path, bool overwrite, km_error *err)
{
    FILE *file = fopen(path, overwrite ? "w" : "wx");
    if (!file && errno == EEXIST)
        return FAIL(err, KM_ERR_INPUT, "%s exists; move it, name another output, or pass --overwrite", path);
    const bool written = file && fputs(text, file) != EOF;
    if (file && fclose(file) == 0 && written)
        return KM_OK;
    const km_status status = FAIL(err, KM_ERR_IO, "cannot write %s: %s", path, strerror(errno));
    if (file && !overwrite)
        remove(path);
    return status;
}

km_status km_command_init(km_invocation *given, km_error *err)
{
    char *text;
    TRY(km_input_template(given->operands.items[0], given->output, &text, err));
    const km_status status = given->output ? save_text(text, given->output, given->overwrite, err) : KM_OK;
    if (!given->output)
        fputs(text, stdout);
    free(text);
    return status;
}
