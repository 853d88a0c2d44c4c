#include "simulation/report/curves.h"

#include <math.h>
#include <string.h>

enum { MOST_WINDOWS = 1000, FEWEST_WINDOWS = 50, MOST_CURVES = 60 };

typedef struct curve {
    int series;
    double sum, first, low, high; /* of the current window */
    double peak, peak_time;       /* of the value that is furthest from zero */
    json_t *entry, *shown;
    json_t *means, *lows, *highs; /* the last two are NULL if each frame is a window */
} curve;

typedef struct tracer {
    km_analysis_job *job;
    const km_scene *scene;
    km_json_builder *builder;
    km_blocks windows;
    int n_curves, n_shown;
    curve curves[MOST_CURVES];
    json_t *times, *steps, *walkers;
} tracer;

static void start_curves(tracer *t)
{
    const km_analysis *analysis = t->job->analysis;
    json_t *root = km_put(t->builder, t->builder->root, "curves", json_object());
    json_t *list = km_put(t->builder, root, "series", json_array());
    t->times = km_put(t->builder, root, "times", json_array());
    t->steps = km_put(t->builder, root, "steps", json_array());
    if (analysis->trajectory->record.walker_series > 0)
        t->walkers = km_put(t->builder, root, "walkers", json_array());
    const bool is_thinned = t->windows.count < t->windows.frames;
    int left_out = 0;
    for (int k = 0; k < analysis->n_series; k++) {
        const km_mean *series = &analysis->means[k];
        if (strcmp(series->group, "series") != 0 || (t->n_curves == MOST_CURVES && ++left_out))
            continue;
        json_t *entry = km_put(t->builder, list, NULL, json_pack("{so}", "name", km_json_any_text(series->name)));
        const bool has_range = is_thinned && !series->is_circular;
        t->curves[t->n_curves++] = (curve){.series = k,
                                           .peak = NAN,
                                           .entry = entry,
                                           .shown = km_put(t->builder, entry, "shown", json_array()),
                                           .means = km_put(t->builder, entry, "values", json_array()),
                                           .lows = has_range ? km_put(t->builder, entry, "low", json_array()) : NULL,
                                           .highs = has_range ? km_put(t->builder, entry, "high", json_array()) : NULL};
    }
    if (is_thinned)
        km_note(&analysis->notes, KM_NOTE_INFO,
                "plots: thinned to the means and ranges of %d windows of the %lld frames", t->windows.count,
                (long long)t->windows.frames);
    if (left_out > 0)
        km_note(&analysis->notes, KM_NOTE_INFO, "plots: left out the last %d series", left_out);
}

static void watch_values(tracer *t, bool is_shown)
{
    for (curve *c = t->curves; c < t->curves + t->n_curves; c++) {
        const double value = t->job->values[c->series];
        if (isnan(c->peak) || fabs(value) > fabs(c->peak)) {
            c->peak = value;
            c->peak_time = t->job->time;
        }
        if (is_shown)
            km_put(t->builder, c->shown, NULL, km_json_real(value));
    }
}

static km_status trace_window(tracer *t, int64_t size, km_error *err)
{
    km_analysis_job *job = t->job;
    double times = 0;
    for (int64_t frame = 0; frame < size; frame++) {
        KM_TRY(km_analysis_job_next(job, err));
        times += job->time;
        const bool is_shown = job->analysis->done - 1 == km_scene_frame(t->scene, t->n_shown);
        t->n_shown += is_shown;
        watch_values(t, is_shown);
        for (curve *c = t->curves; c < t->curves + t->n_curves; c++) {
            const double value = job->values[c->series];
            c->first = frame ? c->first : value;
            c->sum = frame ? c->sum + value : value;
            c->low = frame ? fmin(c->low, value) : value;
            c->high = frame ? fmax(c->high, value) : value;
        }
    }
    km_put(t->builder, t->times, NULL, km_json_real(times / (double)size));
    km_put(t->builder, t->steps, NULL, json_integer(job->trajectory->record.protocol_step));
    if (t->walkers)
        km_put(t->builder, t->walkers, NULL, json_integer(job->trajectory->record.walker));
    for (const curve *c = t->curves; c < t->curves + t->n_curves; c++) {
        km_put(t->builder, c->means, NULL, km_json_real(c->lows ? c->sum / (double)size : c->first));
        if (c->lows) {
            km_put(t->builder, c->lows, NULL, km_json_real(c->low));
            km_put(t->builder, c->highs, NULL, km_json_real(c->high));
        }
    }
    return KM_OK;
}

km_status km_trace_curves(km_analysis_job *job, const km_scene *scene, const double final[], km_error *err)
{
    const int64_t frames = km_analysis_frame_count(job->analysis);
    /* A little over the limit, windows of one and of two frames would alternate. */
    const int most = (int)fmax(FEWEST_WINDOWS, (double)MOST_WINDOWS / scene->share);
    tracer t = {job, scene, scene->builder, {frames, frames / 2 < most ? (int)frames : most}};
    start_curves(&t);
    for (int k = 0; k < t.windows.count; k++)
        KM_TRY(trace_window(&t, km_block_size(t.windows, k), err));
    for (const curve *c = t.curves; c < t.curves + t.n_curves; c++) {
        if (final)
            km_put(t.builder, c->shown, NULL, km_json_real(final[c->series]));
        km_put(t.builder, c->entry, "peak", km_json_real(c->peak));
        km_put(t.builder, c->entry, "peak_time", km_json_real(c->peak_time));
        km_put(t.builder, c->entry, "resolution",
               km_json_real(km_average_resolution(&job->analysis->averages[c->series])));
    }
    return KM_OK;
}
