#include "simulation/analyze/windows.h"

#include "base/math/constants.h"
#include "formats/hdf5/record.h"
#include "formats/whole_file.h"
#include "simulation/batch/ensemble.h"
#include "simulation/input/options.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_BLOCKS = 10 };

/* One window's trajectory. */
typedef struct window_file {
    km_frames frames;
    km_record record;
    json_t *ensemble;
    int replica;
} window_file;

typedef struct reading {
    km_recorded_windows *out;
    double *centres, *stiffnesses;
    double **series; /* of each window's values */
    double *times;
    int64_t first, end; /* the frames that every window has at its centre */
    int64_t seed;
} reading;

/* jansson takes a lack of memory for a fault in the text, or drops a character, and clears errno at the next number.
 * Two readings that agree are sound. */
static km_status parse_ensemble(window_file *file, km_error *err)
{
    errno = 0;
    file->ensemble = json_loads(file->record.ensemble, 0, NULL);
    json_t *again = errno == ENOMEM ? NULL : json_loads(file->record.ensemble, 0, NULL);
    const bool lacked_memory = errno == ENOMEM || ((again || file->ensemble) && !json_equal(again, file->ensemble));
    json_decref(again);
    if (lacked_memory)
        return km_no_memory(err, "the windows");
    if (!file->ensemble && *file->record.ensemble)
        return km_fail(err, KM_ERR_IO, "%s: kinemol/ensemble is damaged", file->frames.h5.path);
    return KM_OK;
}

static km_status open_window(window_file *file, const char *path, km_error *err)
{
    *file = (window_file){0};
    KM_TRY(km_frames_open(&file->frames, path, err));
    KM_TRY(km_record_open(&file->record, &file->frames, err));
    KM_TRY(parse_ensemble(file, err));
    if (!json_object_get(file->ensemble, "umbrella"))
        return km_fail(
            err, KM_ERR_INPUT,
            "%s is no window of an `umbrella`, so it has no PMF; for other analyses, name one replica, as in "
            "`kinemol analyze %s`",
            path, path);
    file->replica = (int)json_integer_value(json_object_get(file->ensemble, "replica"));
    json_object_del(file->ensemble, "replica"); /* all else is the same in every window */
    return KM_OK;
}

static void close_window(window_file *file)
{
    json_decref(file->ensemble);
    km_record_close(&file->record);
    km_frames_close(&file->frames);
}

bool km_stands_for_replicas(const char *trajectory)
{
    char first[PATH_MAX];
    const size_t length = km_length_before(trajectory, ".h5md");
    snprintf(first, sizeof first, "%.*s-000%s", (int)length, trajectory, trajectory + length);
    return access(trajectory, F_OK) != 0 && access(first, F_OK) == 0;
}

/* The study */

static bool read_parameter(const json_t *ensemble, const char *name, int count, double out[])
{
    const json_t *list = json_object_get(json_object_get(ensemble, "parameters"), name);
    for (int k = 0; k < count; k++)
        out[k] = json_number_value(json_array_get(list, (size_t)k));
    return json_array_size(list) == (size_t)count;
}

static km_status read_study(reading *r, window_file *file, km_error *err)
{
    km_recorded_windows *out = r->out;
    out->ensemble = json_incref(file->ensemble);
    out->umbrella = json_object_get(out->ensemble, "umbrella");
    out->variable = json_string_value(json_object_get(out->umbrella, "variable"));
    out->kT = KM_BOLTZMANN * json_number_value(json_object_get(out->umbrella, "temperature"));
    const int n =
        (int)json_array_size(json_object_get(json_object_get(out->ensemble, "parameters"), "umbrella.target"));
    r->centres = KM_NEW(&out->arena, double, n);
    r->stiffnesses = KM_NEW(&out->arena, double, n);
    r->series = KM_NEW(&out->arena, double *, n);
    if (out->arena.failed)
        return km_no_memory(err, "the windows");
    bool is_sound = out->variable && out->kT > 0 && n >= 2 &&
                    read_parameter(out->ensemble, "umbrella.target", n, r->centres) &&
                    read_parameter(out->ensemble, "umbrella.stiffness", n, r->stiffnesses);
    for (int k = 0; is_sound && k < n; k++) {
        r->stiffnesses[k] /= out->kT;
        is_sound = r->stiffnesses[k] > 0 && (k == 0 || r->centres[k] > r->centres[k - 1]);
    }
    if (!is_sound)
        return km_fail(err, KM_ERR_IO, "%s: kinemol/ensemble is damaged", file->frames.h5.path);
    out->samples = (km_window_samples){n, {0}, strcmp(out->variable, "torsion") == 0, r->centres, r->stiffnesses, NULL};
    return KM_OK;
}

static km_status find_study(reading *r, const char *given, km_error *err)
{
    km_arena *arena = &r->out->arena;
    const int length = (int)km_length_before(given, ".h5md");
    const char *path =
        km_stands_for_replicas(given) ? km_format(arena, "%.*s-000%s", length, given, given + length) : given;
    if (!path)
        return km_no_memory(err, "the windows");
    window_file file;
    km_status status = open_window(&file, path, err);
    if (status == KM_OK)
        status = read_study(r, &file, err);
    char ending[32];
    snprintf(ending, sizeof ending, "-%03d.h5md", file.replica);
    close_window(&file);
    KM_TRY(status);
    if (!km_name_ends_in(path, ending))
        return km_fail(err, KM_ERR_INPUT, "the other windows are found by name, so %s must end in %s", path, ending);
    r->out->stem = km_format(arena, "%.*s", (int)km_length_before(path, ending), path);
    return arena->failed ? km_no_memory(err, "the windows") : KM_OK;
}

/* The samples */

static km_status read_column(window_file *file, hid_t series, km_arena *arena, double **out, km_error *err)
{
    *out = KM_NEW(arena, double, file->frames.count);
    if (!*out)
        return km_no_memory(err, "the windows' samples");
    if (series <= 0)
        return km_fail(err, KM_ERR_IO, "%s lacks a series that its umbrella has recorded", file->frames.h5.path);
    return km_frames_read_series(&file->frames, series, *out, err);
}

static hid_t observable_named(const km_record *record, const char *name)
{
    for (int k = 0; k < record->n_observables; k++)
        if (strcmp(record->observables[k].name, name) == 0)
            return record->observables[k].values;
    return 0;
}

static km_status read_samples(reading *r, window_file *file, int k, km_error *err)
{
    km_arena *arena = &r->out->arena;
    r->seed = k == 0 ? file->record.seed : r->seed;
    if (file->replica != k || !json_equal(file->ensemble, r->out->ensemble) ||
        file->record.seed != km_replica_seed(r->seed, k))
        return km_fail(err, KM_ERR_INPUT,
                       "%s is not window %d of the same study as the others; put back the right file",
                       file->frames.h5.path, k);
    KM_SCRATCH km_arena scratch = {0};
    double *centres, *steps;
    KM_TRY(read_column(file, observable_named(&file->record, "umbrella.value"), arena, &r->series[k], err));
    KM_TRY(read_column(file, observable_named(&file->record, "umbrella.centre"), &scratch, &centres, err));
    KM_TRY(read_column(file, file->record.step_series, &scratch, &steps, err));
    if (k == 0)
        KM_TRY(read_column(file, file->frames.times, arena, &r->times, err));
    const double first_step = json_number_value(json_object_get(r->out->umbrella, "first_step"));
    r->end = file->frames.count < r->end ? file->frames.count : r->end;
    for (int64_t f = r->first; f < r->end; f++)
        if (centres[f] != r->centres[k] || steps[f] < first_step || !isfinite(r->series[k][f]))
            r->first = f + 1;
    return KM_OK;
}

/* Without a time to begin at, a tenth is left for the windows to settle. */
static km_status choose_frames(reading *r, const km_analysis_request *request, km_error *err)
{
    double from = request->analysis.from, to = request->analysis.to;
    KM_TRY(km_read_time_option("from", request->from, KM_UNITS_MOLECULAR, &from, err));
    KM_TRY(km_read_time_option("to", request->to, KM_UNITS_MOLECULAR, &to, err));
    while (r->first < r->end && r->times[r->end - 1] > to * (1 + 1e-12))
        r->end--;
    if (!request->from && from == 0 && r->first < r->end)
        r->first += (r->end - r->first) / 10;
    while (r->first < r->end && r->times[r->first] < from * (1 - 1e-12))
        r->first++;
    const int64_t frames = r->end - r->first;
    const int blocks = request->analysis.blocks ? request->analysis.blocks : DEFAULT_BLOCKS;
    if (blocks < 2)
        return km_fail(err, KM_ERR_INPUT, "--blocks: the errors of a PMF need 2 or more");
    if (frames < 2)
        return km_fail(err, KM_ERR_INPUT,
                       "the windows of %s have under two frames in the last dynamics step, after their approach and "
                       "within the times given; run longer, or widen --from and --to",
                       r->out->stem);
    r->out->samples.blocks = (km_blocks){frames, frames < blocks ? (int)frames : blocks};
    r->out->from = r->times[r->first];
    r->out->to = r->times[r->end - 1];
    return KM_OK;
}

km_status km_read_windows(km_recorded_windows *out, const km_analysis_request *request, km_error *err)
{
    *out = (km_recorded_windows){0};
    reading r = {.out = out, .end = INT64_MAX};
    if (!request->trajectory)
        return km_fail(err, KM_ERR_INPUT, "give the path of a trajectory");
    KM_TRY(find_study(&r, request->trajectory, err));
    const char *ending = request->trajectory + km_length_before(request->trajectory, ".h5md");
    for (int k = 0; k < out->samples.count; k++) {
        const char *path = km_format(&out->arena, "%s-%03d%s", out->stem, k, ending);
        if (!path)
            return km_no_memory(err, "the windows");
        window_file file;
        km_status status = open_window(&file, path, err);
        if (status == KM_OK)
            status = read_samples(&r, &file, k, err);
        close_window(&file);
        KM_TRY(status);
    }
    KM_TRY(choose_frames(&r, request, err));
    const int64_t frames = out->samples.blocks.frames;
    double *values = KM_NEW(&out->arena, double, out->samples.count *frames);
    for (int k = 0; values && k < out->samples.count; k++)
        memcpy(values + k * frames, r.series[k] + r.first, (size_t)frames * sizeof *values);
    out->samples.values = values;
    return values ? KM_OK : km_no_memory(err, "the windows' samples");
}

void km_recorded_windows_free(km_recorded_windows *windows)
{
    json_decref(windows->ensemble);
    km_arena_free(&windows->arena);
}
