#include "fuzz/stored.h"

#include "support/edits.h"
#include "support/samples.h"

#include "cli/commands.h"
#include "setup/shipped.h"
#include "simulation/batch/ensemble.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define KEPT KM_SOURCE_DIR "/tests/releases/0.2.1/studies/"

/* Its system is built once. */
typedef struct study {
    const char *name, *trajectory, *longer;
    km_input input;
    km_model model;
    km_plan plan;
    bool is_built;
} study;

static study studies[] = {{.name = "beads", "beads-000.h5md", "protocol.0.duration=4"},
                          {.name = "exchange", "exchange-000.h5md", "protocol.1.duration=0.8"},
                          {.name = "linkage", "linkage.h5md", "protocol.2.duration=0.2"},
                          {.name = "open", "open.h5md", "protocol.1.duration=2"},
                          {.name = "pulled", "pulled.h5md", "protocol.2.duration=0.4"},
                          {.name = "sampled", "sampled.h5md", "protocol.1.duration=4"},
                          {.name = "torsions", "torsions.h5md", "protocol.1.duration=1"},
                          {.name = "water", "water.h5md", "protocol.1.duration=0.24"}};

static void copy_kept(const char *stem)
{
    static char bytes[1 << 18];
    km_path pattern;
    glob_t found;
    snprintf(pattern.text, sizeof pattern.text, KEPT "%s*", stem);
    if (glob(pattern.text, 0, NULL, &found) != 0)
        abort();
    for (size_t k = 0; k < found.gl_pathc; k++) {
        FILE *from = fopen(found.gl_pathv[k], "rb"), *to = fopen(found.gl_pathv[k] + strlen(KEPT), "wb");
        if (!from || !to)
            abort();
        fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, from), to);
        fclose(from);
        fclose(to);
    }
    globfree(&found);
}

/* Works in the folder of the samples, on fresh copies of the study's files. */
static km_status with_study(const char *text, km_status (*work)(study *, const char *edits, km_error *), km_error *err)
{
    static const char *folder;
    km_path home;
    study *chosen = studies;
    for (size_t k = 0; k < sizeof studies / sizeof *studies; k++)
        if (text[0] == studies[k].name[0])
            chosen = &studies[k];
    folder = folder ? folder : sample_path("");
    if (!getcwd(home.text, sizeof home.text) || chdir(folder) != 0)
        abort();
    copy_kept(chosen->name);
    const km_status status = work(chosen, text + strcspn(text, "\n"), err);
    if (chdir(home.text) != 0)
        abort();
    return status;
}

static km_status read_trajectory(study *kept, const char *edits, km_error *err)
{
    edit_hdf5_file(kept->trajectory, edits);
    km_invocation given = {.operands = {&kept->trajectory, 1}, .overwrite = true, .output = "frames.dcd"};
    const km_status converted = km_command_convert(&given, err);
    given.output = "report.html";
    KM_TRY(km_command_report(&given, err));
    return converted;
}

static void build(study *kept)
{
    km_path path;
    km_error err;
    snprintf(path.text, sizeof path.text, "%s.yaml", kept->name);
    copy_kept("argon");
    if (km_input_read(&kept->input, sample_path(path.text), &kept->longer, 1, &err) != KM_OK ||
        km_model_load(&kept->model, &kept->input, (km_notes){0}, &err) != KM_OK ||
        km_plan_make(&kept->plan, &kept->model, true, &(km_notes){0}, &err) != KM_OK) {
        fprintf(stderr, "%s\n", err.message);
        abort();
    }
    kept->is_built = true;
}

static km_status resume(study *kept, const char *edits, km_error *err)
{
    km_path checkpoint;
    snprintf(checkpoint.text, sizeof checkpoint.text, "%s-checkpoint.h5", kept->name);
    edit_hdf5_file(checkpoint.text, edits);
    if (!kept->is_built)
        build(kept);
    km_monitor monitor;
    km_monitor_init(&monitor, &(km_simulation_def){0});
    km_saved_study saved;
    km_ensemble ensemble = {0};
    const km_ranks alone = {.count = 1};
    const km_job_options options = {.threads = 1, .resume = &saved, .wants_checkpoint = true};
    km_status status = km_saved_study_read(&saved, &kept->input, &alone, NULL, err);
    if (status == KM_OK)
        status = km_ensemble_start(&ensemble, &kept->plan, options, &alone, &monitor, err);
    if (status == KM_OK)
        status = km_ensemble_advance(&ensemble, km_clock() + 0.015, err);
    km_ensemble_free(&ensemble);
    km_saved_study_free(&saved);
    return status;
}

km_status fuzz_read_trajectory(const char *text, km_error *err) { return with_study(text, read_trajectory, err); }
km_status fuzz_resume(const char *text, km_error *err) { return with_study(text, resume, err); }
