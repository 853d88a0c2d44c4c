/* An analysis of a trajectory, written as CSV files. */
#include "base/plain_locale.h"
#include "formats/csv.h"
#include "formats/whole_file.h"
#include "simulation/analyze/job.h"
#include "simulation/analyze/pmf.h"

#include <string.h>

/* The first two have a row for each frame, and are named after the groups of series. The last five are tables. */
static const char *const csv_names[] = {"series",  "torsions", "means", "rmsf",
                                        "puckers", "contacts", "pairs", "density"};
enum { GROUPS = 2, MEANS = 2, CSV_FILES = sizeof csv_names / sizeof *csv_names };

typedef struct csv_outputs {
    km_analysis_job job;
    const char *paths[CSV_FILES];
    km_whole_file files[CSV_FILES];
    bool is_written[CSV_FILES];
} csv_outputs;

/* Rows. Errors of writing show when the file is closed. */

/* Positions have single precision, but energies have more. */
static int digits_of(const km_mean *mean) { return mean->is_circular ? 6 : 10; }

/* A column for the time, and one for each series of the group. */
static void write_series_header(gzFile file, const km_analysis *analysis, const char *group, const char *time_unit)
{
    km_csv_text(file, true, "time", time_unit);
    for (int k = 0; k < km_analysis_series_count(analysis); k++) {
        const km_mean *series = km_analysis_mean(analysis, k);
        if (strcmp(series->group, group) == 0)
            km_csv_text(file, false, series->name, series->unit);
    }
    gzputc(file, '\n');
}

static void write_series_row(gzFile file, const km_analysis *analysis, const char *group, double time,
                             const double values[])
{
    km_csv_number(file, true, time, 12);
    for (int k = 0; k < km_analysis_series_count(analysis); k++) {
        const km_mean *series = km_analysis_mean(analysis, k);
        if (strcmp(series->group, group) == 0)
            km_csv_number(file, false, values[k], digits_of(series));
    }
    gzputc(file, '\n');
}

static void write_means(gzFile file, const km_analysis *analysis)
{
    gzputs(file, "name,unit,mean,error,spread,drifts\n");
    const km_mean *mean;
    for (int k = 0; (mean = km_analysis_mean(analysis, k)); k++) {
        km_csv_text(file, true, mean->name, "");
        km_csv_text(file, false, mean->unit, "");
        km_csv_number(file, false, mean->mean, digits_of(mean));
        km_csv_number(file, false, mean->error, 6);
        km_csv_number(file, false, mean->spread, 6);
        gzprintf(file, ",%d\n", mean->drifts);
    }
}

static void write_table(gzFile file, const km_table *table)
{
    for (int c = 0; c < table->n_columns; c++)
        km_csv_text(file, c == 0, table->columns[c].name, table->columns[c].unit);
    gzputc(file, '\n');
    for (int row = 0; row < table->n_rows; row++) {
        for (int c = 0; c < table->n_columns; c++)
            if (table->columns[c].texts)
                km_csv_text(file, c == 0, table->columns[c].texts[row], "");
            else
                km_csv_number(file, c == 0, table->columns[c].numbers[row], 9);
        gzputc(file, '\n');
    }
}

/* Files */

static km_status name_files(csv_outputs *out, const km_analysis_request *request, km_error *err)
{
    const char *stem = request->output ? request->output : out->job.stem;
    const size_t length = km_length_before(stem, ".csv");
    for (int k = 0; k < CSV_FILES; k++) {
        out->paths[k] = km_format(&out->job.arena, "%.*s-%s.csv", (int)length, stem, csv_names[k]);
        if (!out->paths[k])
            return km_no_memory(err, "the names of the outputs");
        KM_TRY(km_check_output(out->paths[k], request->overwrite, err));
    }
    return KM_OK;
}

static km_status open_file(csv_outputs *out, int which, km_error *err)
{
    out->is_written[which] = true;
    return km_whole_file_open(&out->files[which], out->paths[which], err);
}

static bool has_group(const km_analysis *analysis, const char *group)
{
    for (int k = 0; k < km_analysis_series_count(analysis); k++)
        if (strcmp(km_analysis_mean(analysis, k)->group, group) == 0)
            return true;
    return false;
}

static km_status write_frames(csv_outputs *out, km_error *err)
{
    km_analysis_job *job = &out->job;
    for (int g = 0; g < GROUPS; g++)
        if (has_group(job->analysis, csv_names[g])) {
            KM_TRY(open_file(out, g, err));
            write_series_header(out->files[g].file, job->analysis, csv_names[g], job->trajectory->time_unit);
        }
    for (int64_t frame = 0; frame < km_analysis_frame_count(job->analysis); frame++) {
        KM_TRY(km_analysis_job_next(job, err));
        for (int g = 0; g < GROUPS; g++)
            if (out->is_written[g])
                write_series_row(out->files[g].file, job->analysis, csv_names[g], job->time, job->values);
    }
    return KM_OK;
}

static km_status write_files(csv_outputs *out, const km_analysis_request *request, km_error *err)
{
    KM_TRY(km_analysis_job_open(&out->job, request, err));
    KM_TRY(name_files(out, request, err));
    KM_TRY(km_analysis_job_start(&out->job, request, err));
    km_analysis *analysis = out->job.analysis;
    KM_TRY(write_frames(out, err));
    KM_TRY(km_analysis_finish(analysis, err));
    KM_TRY(open_file(out, MEANS, err));
    write_means(out->files[MEANS].file, analysis);
    const km_table *table;
    for (int k = 0; (table = km_analysis_table(analysis, k)); k++)
        for (int which = MEANS + 1; which < CSV_FILES; which++)
            if (strcmp(csv_names[which], table->name) == 0) {
                KM_TRY(open_file(out, which, err));
                write_table(out->files[which].file, table);
            }
    return KM_OK;
}

static km_status summarize(const csv_outputs *out, bool with_tables, char **json, km_error *err)
{
    const km_analysis *analysis = out->job.analysis;
    km_json_builder builder = {.root = json_object()};
    km_put_frames(&builder, &out->job);
    for (int k = 0; km_analysis_mean(analysis, k); k++)
        km_put_mean(&builder, km_analysis_mean(analysis, k));
    for (int k = 0; with_tables && km_analysis_table(analysis, k); k++)
        km_put_table(&builder, km_analysis_table(analysis, k), NULL);
    json_t *files = km_put(&builder, builder.root, "files", json_object());
    for (int k = 0; k < CSV_FILES; k++)
        if (out->is_written[k])
            km_put(&builder, files, csv_names[k], km_json_any_text(out->paths[k]));
    return km_json_finish(&builder, KM_OK, json, err);
}

km_status km_write_analysis(const km_analysis_request *request, char **json, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    if (json)
        *json = NULL;
    if (km_asks_for_pmf(request))
        return km_write_pmf(request, json, err);
    csv_outputs out = {0};
    km_status status = write_files(&out, request, err);
    for (int k = 0; k < CSV_FILES; k++) {
        status = km_whole_file_close(&out.files[k], status, err);
        if (status == KM_OK && out.is_written[k])
            km_note(&out.job.monitor.notes, KM_NOTE_INFO, "wrote %s", out.paths[k]);
    }
    if (status == KM_OK && json)
        status = summarize(&out, !request->omit_tables, json, err);
    km_analysis_job_free(&out.job);
    return status;
}
