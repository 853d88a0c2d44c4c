#include "simulation/report/gather.h"

#include "simulation/report/curves.h"

#include <math.h>
#include <string.h>

enum { MOST_TORSIONS = 3000, MOST_ROWS = 5000, LONGEST_INPUT = 100000 };

typedef struct report {
    km_analysis_job *job;
    km_scene scene;
    km_json_builder *builder;
    bool reaches_end; /* the run has finished, and no `to` cuts it short */
} report;

static json_t *shortened(km_analysis_job *job, const char *text, const char *what)
{
    if (strlen(text) <= LONGEST_INPUT)
        return km_json_any_text(text);
    km_note(&job->analysis->notes, KM_NOTE_INFO, "%s: only the start is shown", what);
    size_t end = LONGEST_INPUT;
    while (end > 0 && (text[end] & 0xc0) == 0x80) /* within a character */
        end--;
    const char *start = km_format(&job->arena, "%.*s", (int)end, text);
    return start ? km_json_any_text(start) : NULL;
}

static void describe_run(report *r)
{
    const km_trajectory *t = r->job->trajectory;
    const km_record *record = &t->record;
    char seed[32]; /* as text, since JavaScript's numbers have too few digits */
    snprintf(seed, sizeof seed, "%lld", (long long)record->seed);
    km_put(
        r->builder, r->builder->root, "run",
        json_pack("{so so so so so ss si si si si sb sb sb ss ss}", "input", shortened(r->job, record->input, "input"),
                  "settings", shortened(r->job, record->settings, "settings"), "forcefield",
                  km_json_any_text(record->forcefield), "version", km_json_any_text(record->version), "kernel",
                  km_json_any_text(record->kernel), "seed", seed, "threads", record->threads, "particles",
                  t->structure.n_atoms, "residues", t->structure.n_residues, "molecules", t->n_molecules, "open",
                  record->is_open, "beads", t->is_coarse && t->structure.n_bonds > 0, "unfinished",
                  record->checkpoint && !record->is_finished, "length_unit", t->length_unit, "reporter", km_version()));
}

static void put_means(report *r)
{
    const km_analysis *analysis = r->job->analysis;
    const int most = MOST_TORSIONS / r->scene.share;
    int torsions = 0;
    for (int k = 0; k < analysis->n_means; k++)
        if (strcmp(analysis->means[k].group, "torsions") != 0 || ++torsions <= most)
            km_put_mean(r->builder, &analysis->means[k]);
    if (torsions > most)
        km_note(&analysis->notes, KM_NOTE_INFO, "torsions: thinned to the first %d of %d", most, torsions);
}

static const double *numbers_of(const km_table *table, const char *name)
{
    for (int c = 0; c < table->n_columns; c++)
        if (strcmp(table->columns[c].name, name) == 0)
            return table->columns[c].numbers;
    return NULL;
}

/* Keeps the rows with the largest fractions, and of those with the least that is kept, an even sample. Without
 * fractions, it is a sample of all. */
static int keep_commonest(const double fractions[], int n_rows, int room, bool is_kept[])
{
    enum { GRADES = 100 };
    int counts[GRADES + 1] = {0}, least = GRADES;
    for (int row = 0; row < n_rows; row++)
        counts[fractions ? (int)(fractions[row] * GRADES) : 0]++;
    while (least > 0 && counts[least] < room)
        room -= counts[least--];
    int kept = 0;
    for (int row = 0, seen = 0, taken = 0; row < n_rows; row++) {
        const int grade = fractions ? (int)(fractions[row] * GRADES) : 0;
        is_kept[row] = grade > least;
        if (grade == least && (int64_t)seen++ * room >= (int64_t)taken * counts[least]) {
            is_kept[row] = true;
            taken++;
        }
        kept += is_kept[row];
    }
    return kept;
}

/* The RMSF colours the picture, so it is kept for the atoms that are drawn. */
static void put_table(report *r, const km_table *table)
{
    bool *is_kept = KM_NEW(&r->job->arena, bool, table->n_rows);
    const double *atoms = r->scene.point_of ? numbers_of(table, "index") : NULL,
                 *fractions = numbers_of(table, "fraction");
    if (!is_kept)
        return;
    int kept =
        atoms ? 0 : keep_commonest(fractions, table->n_rows, MOST_ROWS / (fractions ? r->scene.share : 1), is_kept);
    for (int row = 0; atoms && row < table->n_rows; row++)
        kept += is_kept[row] = r->scene.point_of[(int)atoms[row]] >= 0;
    km_put_table(r->builder, table, is_kept);
    if (kept < table->n_rows)
        km_note(&r->job->analysis->notes, KM_NOTE_INFO, "%s: thinned to %s%d of %d rows", table->name,
                fractions ? "the commonest " : "", kept, table->n_rows);
}

static double potential_energy(const km_record *record)
{
    for (int k = 0; k < record->n_observables; k++)
        if (strcmp(record->observables[k].name, "potential_energy") == 0)
            return record->observables[k].value;
    return 0;
}

/* A run may end between two frames, or with a step that takes no time, such as a minimization. */
static km_status ends_after_frames(report *r, bool *out, km_error *err)
{
    km_analysis_job *job = r->job;
    const km_trajectory *t = job->trajectory;
    *out = false;
    if (!t->record.is_finished)
        return KM_OK;
    KM_TRY(km_analysis_load(job->analysis, job->analysis->blocks.frames - 1, err));
    const double time = t->frames.time, energy = potential_energy(&t->record);
    if (job->analysis->first + job->analysis->blocks.frames < t->frames.count)
        return KM_OK;
    KM_TRY(km_analysis_load_final(job->analysis, err));
    r->reaches_end = t->frames.time <= job->def.to * (1 + 1e-9);
    *out =
        r->reaches_end && (t->frames.time > time || fabs(potential_energy(&t->record) - energy) > 1e-6 * fabs(energy));
    return KM_OK;
}

/* By an analysis of its own, so that it counts in no mean. *out is NULL unless it differs from the last frame. */
static km_status measure_final(report *r, double **out, km_error *err)
{
    km_analysis_job *job = r->job;
    bool differs;
    *out = NULL;
    KM_TRY(ends_after_frames(r, &differs, err));
    if (!differs)
        return KM_OK;
    km_analysis_def def = job->def;
    def.notes = (km_notes){0};
    *out = KM_NEW(&job->arena, double, job->analysis->n_series);
    if (!*out)
        return km_no_memory(err, "the report");
    km_analysis *own;
    KM_TRY(km_analysis_create(job->trajectory, &def, &own, err));
    km_status status = km_analysis_load_final(own, err);
    if (status == KM_OK)
        status = km_analysis_measure(own, err);
    memcpy(*out, own->values, (size_t)job->analysis->n_series * sizeof **out);
    km_analysis_destroy(own);
    return status;
}

static km_status note_if_unfinished(km_analysis_job *job, km_error *err)
{
    km_trajectory *t = job->trajectory;
    if (!t->record.checkpoint || t->record.is_finished)
        return KM_OK;
    KM_TRY(km_analysis_load(job->analysis, job->analysis->blocks.frames - 1, err));
    const bool is_last = job->analysis->first + job->analysis->blocks.frames == t->frames.count;
    const char *reached = is_last ? km_format(&job->arena, ": its frames reach %g of %g %s", t->frames.time,
                                              t->record.duration, t->time_unit)
                                  : "";
    km_note(&job->analysis->notes, KM_NOTE_WARNING,
            "the run is unfinished%s; it is still going, or it was stopped or failed", reached ? reached : "");
    return KM_OK;
}

static km_status gather(report *r, int share, km_error *err)
{
    km_analysis *analysis = r->job->analysis;
    double *final;
    KM_TRY(note_if_unfinished(r->job, err));
    KM_TRY(km_scene_make(&r->scene, analysis, share, r->builder, err));
    KM_TRY(measure_final(r, &final, err));
    KM_TRY(km_trace_curves(r->job, &r->scene, final, err));
    KM_TRY(km_analysis_finish(analysis, err));
    km_put_frames(r->builder, r->job);
    KM_TRY(km_scene_add_frames(&r->scene, final != NULL, err));
    describe_run(r);
    km_put(r->builder, r->builder->root, "reaches_end", json_boolean(r->reaches_end));
    put_means(r);
    for (int k = 0; k < analysis->n_tables; k++)
        put_table(r, &analysis->tables[k]);
    km_put(r->builder, r->builder->root, "notes", json_incref(r->job->notes));
    return r->builder->failed || r->job->arena.failed ? km_no_memory(err, "the report") : KM_OK;
}

km_status km_gather_run(km_analysis_job *job, int share, km_json_builder *builder, km_error *err)
{
    report r = {.job = job, .builder = builder};
    const km_status status = gather(&r, share, err);
    km_arena_free(&r.scene.arena);
    return status;
}
