/* The HTML report: one page for a trajectory, or for all the replicas of a study. */
#include "base/plain_locale.h"
#include "formats/whole_file.h"
#include "simulation/analyze/windows.h"
#include "simulation/report/ensemble.h"
#include "simulation/report/gather.h"
#include "simulation/report/page.h"

#include <string.h>
#include <unistd.h>

enum { AT_FULL_SIZE = 3 }; /* more replicas than this share the page's limits */

typedef struct report {
    km_arena arena;
    const km_analysis_request *request;
    const char *stem;
    bool is_ensemble;
    int count, replica; /* of the trajectories, and the one that is being read */
    km_json_builder builder;
    json_t *runs;
} report;

static const char *path_of(report *r, int replica)
{
    const char *path = r->is_ensemble ? km_format(&r->arena, "%s-%03d.h5md", r->stem, replica) : r->request->trajectory;
    return path ? path : "";
}

static void find_replicas(report *r)
{
    r->is_ensemble = km_stands_for_replicas(r->request->trajectory);
    while (r->is_ensemble && access(path_of(r, r->count), F_OK) == 0)
        r->count++;
    r->is_ensemble = r->count > 0;
    r->count += !r->is_ensemble;
}

/* Apart from its numbers. */
static bool was_said_of_first(const report *r, const char *text)
{
    size_t k;
    const json_t *note;
    json_array_foreach (json_object_get(json_array_get(r->runs, 0), "notes"), k, note)
        if (strncmp(json_string_value(json_object_get(note, "text")), text, strcspn(text, "0123456789")) == 0)
            return true;
    return false;
}

/* The first replica speaks for all; the others only warn. */
static void pass_note(void *user, km_note_level level, const char *text)
{
    const report *r = user;
    if (r->replica == 0)
        km_note(&r->request->analysis.notes, level, "%s", text);
    else if (level == KM_NOTE_WARNING && !was_said_of_first(r, text))
        km_note(&r->request->analysis.notes, level, "replica %d: %s", r->replica, text);
}

static void pass_progress(void *user, double fraction, const char *text)
{
    const report *r = user;
    r->request->progress(r->request->user, (r->replica + fraction) / r->count, text);
}

static json_t *part_of(const report *r, size_t replica, const char *part)
{
    return json_object_get(json_array_get(r->runs, replica), part);
}

/* An earlier study of this name may have had more replicas. */
static bool is_of_first(const report *r)
{
    const json_t *first = part_of(r, 0, "run"), *own = part_of(r, (size_t)r->replica, "run");
    return json_equal(json_object_get(first, "input"), json_object_get(own, "input")) &&
           json_equal(json_object_get(first, "settings"), json_object_get(own, "settings"));
}

/* The page takes what a replica lacks from the first. */
static void drop_repeats(const report *r, const char *part)
{
    const char *key;
    const json_t *value;
    json_t *own = part_of(r, (size_t)r->replica, part);
    json_object_foreach (part_of(r, 0, part), key, value)
        if (json_equal(value, json_object_get(own, key)))
            json_object_del(own, key);
}

static km_status gather_replica(report *r, km_analysis_job *job, km_error *err)
{
    km_analysis_request request = *r->request;
    request.trajectory = path_of(r, r->replica);
    request.analysis.notes = (km_notes){pass_note, r};
    request.progress = request.progress ? pass_progress : NULL;
    request.user = r;
    KM_TRY(km_analysis_job_open(job, &request, err));
    if (r->is_ensemble && km_is_window(&job->trajectory->record)) { /* these options are then the PMF's */
        request.bin = request.cutoff = NULL;
        request.analysis.bin = request.analysis.cutoff = 0;
    }
    KM_TRY(km_analysis_job_start(job, &request, err));
    km_json_builder builder = {.root = km_put(&r->builder, r->runs, NULL, json_object())};
    if (!builder.root)
        return km_no_memory(err, "the report");
    return km_gather_run(job, (r->count + AT_FULL_SIZE - 1) / AT_FULL_SIZE, &builder, err);
}

static km_status gather_others(report *r, km_error *err)
{
    for (r->replica = 1; r->replica < r->count; r->replica++) {
        km_analysis_job job;
        const km_status status = gather_replica(r, &job, err);
        km_analysis_job_free(&job);
        KM_TRY(status);
        if (r->builder.failed || r->arena.failed)
            return km_no_memory(err, "the report");
        if (!is_of_first(r)) {
            km_note(&r->request->analysis.notes, KM_NOTE_WARNING,
                    "%s is of another input than %s, so it and any later replicas are left out", path_of(r, r->replica),
                    path_of(r, 0));
            json_array_remove(r->runs, (size_t)r->replica);
            break;
        }
        drop_repeats(r, "scene");
        drop_repeats(r, "run");
    }
    return KM_OK;
}

static km_status gather_replicas(report *r, km_error *err)
{
    km_analysis_job first;
    km_status status = gather_replica(r, &first, err);
    if (status == KM_OK)
        status = gather_others(r, err);
    if (status == KM_OK && r->is_ensemble)
        status = km_gather_ensemble(r->request, &first, (int)json_array_size(r->runs), &r->builder, err);
    km_analysis_job_free(&first);
    return status;
}

static km_status write_report(report *r, km_error *err)
{
    const km_analysis_request *request = r->request;
    if (!request->trajectory)
        return km_fail(err, KM_ERR_INPUT, "give the path of a trajectory");
    r->stem = km_format(&r->arena, "%.*s", (int)km_length_before(request->trajectory, ".h5md"), request->trajectory);
    const char *path = request->output || !r->stem ? request->output : km_format(&r->arena, "%s.html", r->stem);
    r->builder.root = json_pack("{so s[]}", "title", km_json_any_text(request->trajectory), "runs");
    r->runs = json_object_get(r->builder.root, "runs");
    if (r->arena.failed || !r->runs)
        return km_no_memory(err, "the report");
    if (!km_name_ends_in(path, ".html") && !km_name_ends_in(path, ".htm"))
        return km_fail(err, KM_ERR_INPUT, "end the name %s in .html, by which browsers know it", path);
    KM_TRY(km_check_output(path, request->overwrite, err));
    find_replicas(r);
    KM_TRY(gather_replicas(r, err));
    if (r->arena.failed || r->builder.failed)
        return km_no_memory(err, "the report");
    KM_TRY(km_write_page(path, r->builder.root, err));
    km_note(&request->analysis.notes, KM_NOTE_INFO, "wrote %s", path);
    return KM_OK;
}

km_status km_write_report(const km_analysis_request *request, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    report r = {.request = request};
    const km_status status = write_report(&r, err);
    json_decref(r.builder.root);
    km_arena_free(&r.arena);
    return status;
}
