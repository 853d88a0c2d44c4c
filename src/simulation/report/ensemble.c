#include "simulation/report/ensemble.h"

#include "formats/hdf5/checkpoint.h"
#include "formats/whole_file.h"
#include "simulation/analyze/pmf.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct gathering {
    km_arena arena;
    const km_analysis_request *request;
    km_json_builder *builder;
    json_t *ensemble, *warnings;
    km_notes notes;
} gathering;

bool km_is_window(const km_record *record) { return strstr(record->ensemble, "\"umbrella\"") != NULL; }

static void take_note(void *user, km_note_level level, const char *text)
{
    const gathering *g = user;
    km_note(&g->request->analysis.notes, level, "%s", text);
    if (level == KM_NOTE_WARNING)
        km_put(g->builder, g->warnings, NULL, km_json_any_text(text));
}

static void put_counts(gathering *g, json_t *parent, const char *name, const int64_t counts[], int n)
{
    json_t *list = km_put(g->builder, parent, name, json_array());
    for (int k = 0; k < n; k++)
        km_put(g->builder, list, NULL, json_integer(counts[k]));
}

/* The frames show only some of the swaps, so these counts are the checkpoint's. */
static km_status read_exchange(gathering *g, km_checkpoint *from, int64_t seed, int n, km_error *err)
{
    int64_t own_seed = 0, *attempts = KM_NEW(&g->arena, int64_t, n), *accepted = KM_NEW(&g->arena, int64_t, n);
    int64_t *round_trips = KM_NEW(&g->arena, int64_t, n);
    km_variables study = {.arena = &g->arena}, counts = {.arena = &g->arena};
    KM_LIST_NUMBER(&study, "seed", own_seed);
    KM_LIST_COUNTS(&counts, "attempts", attempts, n - 1);
    KM_LIST_COUNTS(&counts, "accepted", accepted, n - 1);
    KM_LIST_COUNTS(&counts, "round_trips", round_trips, n);
    if (g->arena.failed)
        return km_no_memory(err, "the report");
    bool is_whole = true;
    KM_TRY(km_checkpoint_get(from, -1, "study", &study, &is_whole, err));
    KM_TRY(km_checkpoint_get(from, -1, "exchange", &counts, &is_whole, err));
    if (!is_whole || own_seed != seed)
        return km_fail(err, KM_ERR_INPUT, "%s is of another study", from->h5.path);
    json_t *exchange = km_put(g->builder, g->ensemble, "exchange", json_object());
    put_counts(g, exchange, "attempts", attempts, n - 1);
    put_counts(g, exchange, "round_trips", round_trips, n);
    json_t *acceptance = km_put(g->builder, exchange, "acceptance", json_array());
    for (int k = 0; k + 1 < n; k++)
        km_put(g->builder, acceptance, NULL, km_json_real((double)accepted[k] / (double)attempts[k]));
    return KM_OK;
}

/* The checkpoint is beside the trajectories under its usual name, or else where the run wrote it. */
static km_status find_exchange(gathering *g, const km_record *record, int n, km_error *err)
{
    const char *given = g->request->trajectory;
    const char *path = km_format(&g->arena, "%.*s-checkpoint.h5", (int)km_length_before(given, ".h5md"), given);
    if (!path)
        return km_no_memory(err, "the report");
    if (access(path, F_OK) != 0 && record->checkpoint && access(record->checkpoint, F_OK) == 0)
        path = record->checkpoint;
    km_checkpoint from;
    km_status status = km_checkpoint_open(&from, path, err);
    if (status == KM_OK)
        status = read_exchange(g, &from, record->seed, n, err);
    return km_checkpoint_close(&from, status, err);
}

static km_status find_pmf(gathering *g, km_error *err)
{
    json_t *pmf;
    KM_TRY(km_find_pmf(g->request, &g->notes, &pmf, err));
    km_put(g->builder, g->ensemble, "pmf", pmf);
    return KM_OK;
}

static km_status go_on_without(const gathering *g, const char *what, km_status status, const km_error *why,
                               km_error *err)
{
    if (status == KM_ERR_MEMORY)
        return km_fail(err, status, "%s", why->message);
    if (status != KM_OK)
        km_note(&g->notes, KM_NOTE_WARNING, "the page lacks %s: %s", what, why->message);
    return KM_OK;
}

static km_status gather(gathering *g, const km_record *record, int count, km_error *err)
{
    errno = 0;
    json_t *recorded = json_loads(record->ensemble[0] ? record->ensemble : "{}", 0, NULL);
    if (errno == ENOMEM || !json_is_object(recorded)) {
        json_decref(recorded);
        return errno == ENOMEM ? km_no_memory(err, "the report")
                               : km_fail(err, KM_ERR_INPUT, "%s: kinemol/ensemble is damaged", g->request->trajectory);
    }
    g->ensemble = km_put(g->builder, g->builder->root, "ensemble", recorded);
    g->warnings = km_put(g->builder, g->builder->root, "warnings", json_array());
    const json_int_t planned = json_integer_value(json_object_get(g->ensemble, "replicas"));
    const int n = planned > count && planned < 1000000 ? (int)planned : count;
    if (n > count)
        km_note(&g->notes, KM_NOTE_WARNING,
                "the study has %d replicas, but only the trajectories of the first %d were found", n, count);
    km_error why;
    if (record->walker_series > 0)
        KM_TRY(go_on_without(g, "the acceptance rates and round trips, which the checkpoint keeps",
                             find_exchange(g, record, n, &why), &why, err));
    return km_is_window(record) ? go_on_without(g, "the PMF", find_pmf(g, &why), &why, err) : KM_OK;
}

km_status km_gather_ensemble(const km_analysis_request *request, const km_analysis_job *first, int count,
                             km_json_builder *builder, km_error *err)
{
    gathering g = {.request = request, .builder = builder, .notes = {take_note, &g}};
    const km_status status = gather(&g, &first->trajectory->record, count, err);
    km_arena_free(&g.arena);
    return status;
}
