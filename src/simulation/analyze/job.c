#include "simulation/analyze/job.h"

#include "formats/whole_file.h"
#include "simulation/analyze/windows.h"
#include "simulation/input/options.h"

#include <string.h>

km_analysis_request km_analysis_request_default(void)
{
    return (km_analysis_request){.analysis = km_analysis_def_default()};
}

static void take_note(void *user, km_note_level level, const char *text)
{
    km_analysis_job *job = user;
    km_monitor_write(&job->monitor, level, text);
    json_t *note = json_pack("{sb so}", "warning", level == KM_NOTE_WARNING, "text", km_json_any_text(text));
    job->arena.failed |= json_array_append_new(job->notes, note) != 0;
}

km_status km_analysis_job_open(km_analysis_job *job, const km_analysis_request *request, km_error *err)
{
    const char *path = request->trajectory;
    *job = (km_analysis_job){.notes = json_array()};
    km_monitor_init(
        &job->monitor,
        &(km_simulation_def){.notes = request->analysis.notes, .user = request->user, .progress = request->progress});
    if (!path)
        return km_fail(err, KM_ERR_INPUT, "give the path of a trajectory");
    job->stem = km_format(&job->arena, "%.*s", (int)km_trajectory_stem(path), path);
    if (!job->stem || !job->notes)
        return km_no_memory(err, "the analysis");
    if (km_stands_for_replicas(path))
        return km_fail(err, KM_ERR_INPUT, "%s stands for several replicas; give one of them, such as %s-000.h5md", path,
                       job->stem);
    const km_status status =
        km_trajectory_open(path, request->topology, &(km_notes){take_note, job}, &job->trajectory, err);
    if (status == KM_ERR_INPUT && !km_name_ends_in(path, ".h5md") && !km_names_a_structure(path) &&
        !km_names_a_frame_file(path))
        km_error_append(err, "; give the .h5md file that a run wrote, or a .dcd, .xtc, .pdb, .cif or .gro file");
    return status;
}

km_status km_analysis_job_start(km_analysis_job *job, const km_analysis_request *request, km_error *err)
{
    km_analysis_def def = request->analysis;
    def.notes = (km_notes){take_note, job};
    const km_unit_system units = job->trajectory->record.si ? KM_UNITS_SI : KM_UNITS_MOLECULAR;
    KM_TRY(km_read_length_option("cutoff", request->cutoff, units, &def.cutoff, err));
    KM_TRY(km_read_length_option("bin", request->bin, units, &def.bin, err));
    KM_TRY(km_read_time_option("from", request->from, units, &def.from, err));
    KM_TRY(km_read_time_option("to", request->to, units, &def.to, err));
    job->def = def;
    KM_TRY(km_analysis_create(job->trajectory, &def, &job->analysis, err));
    job->values = KM_NEW(&job->arena, double, km_analysis_series_count(job->analysis));
    return job->arena.failed ? km_no_memory(err, "the analysis") : KM_OK;
}

km_status km_analysis_job_next(km_analysis_job *job, km_error *err)
{
    km_analysis *analysis = job->analysis;
    KM_TRY(km_analysis_next(analysis, &job->time, job->values, err));
    if (analysis->done == 1)
        job->first_time = job->time;
    km_monitor_progress(&job->monitor, (double)analysis->done / (double)analysis->blocks.frames, "frame %lld",
                        (long long)analysis->done);
    return KM_OK;
}

void km_analysis_job_free(km_analysis_job *job)
{
    km_analysis_destroy(job->analysis);
    km_trajectory_close(job->trajectory);
    json_decref(job->notes);
    km_arena_free(&job->arena);
}

/* As JSON */

static json_t *put_under(km_json_builder *builder, json_t *parent, const char *name, json_t *value)
{
    json_t *key = km_json_any_text(name);
    value = km_put(builder, key ? parent : NULL, key ? json_string_value(key) : "", value);
    json_decref(key);
    return value;
}

void km_put_frames(km_json_builder *builder, const km_analysis_job *job)
{
    const km_blocks blocks = job->analysis->blocks;
    json_t *fields = json_pack("{so sI sf sf ss si s{} s{}}", "trajectory", km_json_any_text(job->trajectory->path),
                               "frames", (json_int_t)blocks.frames, "from", job->first_time, "to", job->time,
                               "time_unit", job->trajectory->time_unit, "blocks", blocks.count, "means", "tables");
    builder->failed |= json_object_update(builder->root, fields) != 0;
    json_decref(fields);
}

void km_put_mean(km_json_builder *builder, const km_mean *mean)
{
    put_under(builder, json_object_get(builder->root, "means"), mean->name,
              json_pack("{so so so so ss sb sb}", "mean", km_json_real(mean->mean), "error", km_json_real(mean->error),
                        "spread", km_json_real(mean->spread), "unit", km_json_any_text(mean->unit), "group",
                        mean->group, "circular", mean->is_circular, "drifts", mean->drifts));
}

static json_t *cell_of(const km_table_column *column, int row)
{
    if (column->texts)
        return km_json_any_text(column->texts[row]);
    const double number = column->numbers[row];
    return strncmp(column->name, "index", strlen("index")) == 0 ? json_integer((json_int_t)number)
                                                                : km_json_real(number);
}

void km_put_table(km_json_builder *builder, const km_table *table, const bool is_kept[])
{
    json_t *columns = km_put(builder, json_object_get(builder->root, "tables"), table->name, json_object());
    for (const km_table_column *column = table->columns; column < table->columns + table->n_columns; column++) {
        json_t *entry =
            put_under(builder, columns, column->name, json_pack("{ss s[]}", "unit", column->unit, "values"));
        for (int row = 0; row < table->n_rows && !builder->failed; row++)
            if (!is_kept || is_kept[row])
                km_put(builder, json_object_get(entry, "values"), NULL, cell_of(column, row));
    }
}
