/* The HTML report: gathers what the page shows into one document, within limits that keep the page small. */
#include "base/plain_locale.h"
#include "formats/whole_file.h"
#include "simulation/report/curves.h"
#include "simulation/report/page.h"
#include "simulation/report/scene.h"

#include <string.h>

enum { MOST_TORSIONS = 3000, MOST_ROWS = 5000, LONGEST_INPUT = 100000 };

typedef struct report {
    km_analysis_job job;
    km_scene scene;
    km_json_builder builder;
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
    const km_trajectory *t = r->job.trajectory;
    const km_record *record = &t->record;
    char seed[32]; /* as text, since JavaScript's numbers have too few digits */
    snprintf(seed, sizeof seed, "%lld", (long long)record->seed);
    km_put(&r->builder, r->builder.root, "run",
           json_pack("{so so so so so ss si si si si sb sb ss ss}", "input", shortened(&r->job, record->input, "input"),
                     "settings", shortened(&r->job, record->settings, "settings"), "forcefield",
                     km_json_any_text(record->forcefield), "version", km_json_any_text(record->version), "kernel",
                     km_json_any_text(record->kernel), "seed", seed, "threads", record->threads, "particles",
                     t->structure.n_atoms, "residues", t->structure.n_residues, "molecules", t->n_molecules, "open",
                     record->is_open, "beads", t->is_coarse && t->structure.n_bonds > 0, "length_unit", t->length_unit,
                     "reporter", km_version()));
}

static void put_means(report *r)
{
    const km_analysis *analysis = r->job.analysis;
    int torsions = 0;
    for (int k = 0; k < analysis->n_means; k++)
        if (strcmp(analysis->means[k].group, "torsions") != 0 || ++torsions <= MOST_TORSIONS)
            km_put_mean(&r->builder, &analysis->means[k]);
    if (torsions > MOST_TORSIONS)
        km_note(&analysis->notes, KM_NOTE_INFO, "torsions: thinned to the first %d of %d", MOST_TORSIONS, torsions);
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
static int keep_commonest(const double fractions[], int n_rows, bool is_kept[])
{
    enum { GRADES = 100 };
    int counts[GRADES + 1] = {0}, least = GRADES, room = MOST_ROWS;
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
    bool *is_kept = KM_NEW(&r->job.arena, bool, table->n_rows);
    const double *atoms = r->scene.point_of ? numbers_of(table, "index") : NULL,
                 *fractions = numbers_of(table, "fraction");
    if (!is_kept)
        return;
    int kept = atoms ? 0 : keep_commonest(fractions, table->n_rows, is_kept);
    for (int row = 0; atoms && row < table->n_rows; row++)
        kept += is_kept[row] = r->scene.point_of[(int)atoms[row]] >= 0;
    km_put_table(&r->builder, table, is_kept);
    if (kept < table->n_rows)
        km_note(&r->job.analysis->notes, KM_NOTE_INFO, "%s: thinned to %s%d of %d rows", table->name,
                fractions ? "the commonest " : "", kept, table->n_rows);
}

static km_status gather(report *r, km_error *err)
{
    km_analysis *analysis = r->job.analysis;
    r->builder = (km_json_builder){.root = json_object()};
    KM_TRY(km_trace_curves(&r->job, &r->builder, err));
    KM_TRY(km_analysis_finish(analysis, err));
    km_put_frames(&r->builder, &r->job);
    KM_TRY(km_scene_make(&r->scene, analysis, &r->builder, err));
    describe_run(r);
    put_means(r);
    for (int k = 0; k < analysis->n_tables; k++)
        put_table(r, &analysis->tables[k]);
    km_put(&r->builder, r->builder.root, "notes", json_incref(r->job.notes));
    return r->builder.failed || r->job.arena.failed ? km_no_memory(err, "the report") : KM_OK;
}

static km_status write_report(report *r, const km_analysis_request *request, km_error *err)
{
    KM_TRY(km_analysis_job_open(&r->job, request, err));
    const char *path = request->output ? request->output : km_format(&r->job.arena, "%s.html", r->job.stem);
    if (!path)
        return km_no_memory(err, "the report");
    if (!km_name_ends_in(path, ".html") && !km_name_ends_in(path, ".htm"))
        return km_fail(err, KM_ERR_INPUT, "end the name %s in .html, by which browsers know it", path);
    KM_TRY(km_check_output(path, request->overwrite, err));
    KM_TRY(km_analysis_job_start(&r->job, request, err));
    KM_TRY(gather(r, err));
    KM_TRY(km_write_page(path, r->builder.root, err));
    km_note(&r->job.monitor.notes, KM_NOTE_INFO, "wrote %s", path);
    return KM_OK;
}

km_status km_write_report(const km_analysis_request *request, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    report r = {0};
    const km_status status = write_report(&r, request, err);
    json_decref(r.builder.root);
    km_arena_free(&r.scene.arena);
    km_analysis_job_free(&r.job);
    return status;
}
