#include "simulation/analyze/pmf.h"

#include "analysis/free_energy/pmf.h"
#include "base/math/constants.h"
#include "formats/csv.h"
#include "formats/whole_file.h"
#include "simulation/analyze/windows.h"
#include "simulation/input/input.h"
#include "simulation/input/options.h"
#include "simulation/json/builder.h"

#include <math.h>
#include <string.h>

#define BLANKS " ,\t"

typedef struct pmf_job {
    km_recorded_windows windows;
    km_pmf_def def;
    km_pmf pmf;
    const char *unit, *stiffness_unit;
    double per_unit; /* the library's units in one of those */
} pmf_job;

typedef struct column {
    const char *name, *unit;
    const double *values;
    double scale;
} column;

enum { MOST_COLUMNS = 8 };

typedef struct table {
    const char *name, *file;
    int n_rows;
    column columns[MOST_COLUMNS]; /* the last has no name */
} table;

enum { PROFILE, WINDOWS, TABLES };

bool km_asks_for_pmf(const km_analysis_request *request)
{
    const char *word = request->analysis.analyses;
    if (!word)
        return request->trajectory && km_stands_for_replicas(request->trajectory);
    for (word += strspn(word, BLANKS); *word; word += strspn(word, BLANKS)) {
        const size_t length = strcspn(word, BLANKS);
        if (length == strlen("pmf") && strncmp(word, "pmf", length) == 0)
            return true;
        word += length;
    }
    return false;
}

/* Finding it */

static bool is_along(const pmf_job *job, const char *variable) { return strcmp(job->windows.variable, variable) == 0; }

static km_status read_bin(pmf_job *job, const km_analysis_request *request, km_error *err)
{
    const bool is_angle = is_along(job, "angle") || is_along(job, "torsion"), is_count = is_along(job, "contacts");
    job->unit = is_angle ? "deg" : is_count ? "" : "nm";
    job->stiffness_unit = is_angle ? "kJ/mol/rad^2" : is_count ? "kJ/mol" : "kJ/mol/nm^2";
    job->per_unit = is_angle ? KM_DEGREE : 1;
    job->def.bin = request->analysis.bin;
    return km_read_positive_option("bin", request->bin, is_angle ? "rad" : job->unit, &job->def.bin, err);
}

/* In a box, partners that are further apart than half of it are nearer by another image. */
static km_status read_partners(pmf_job *job, const km_analysis_request *request, const km_notes *notes, km_error *err)
{
    const json_t *umbrella = job->windows.umbrella, *half_box = json_object_get(umbrella, "half_box");
    const km_window_samples *samples = &job->windows.samples;
    job->def.symmetry = (int)fmin(2, json_number_value(json_object_get(umbrella, "symmetry")));
    job->def.reach = job->def.symmetry > 0 ? json_number_value(half_box) : 0;
    if (job->def.reach > 0 && samples->centres[samples->count - 1] > job->def.reach) {
        km_note(notes, KM_NOTE_WARNING,
                "there is no Kd, as the windows reach beyond half the box, %.3g nm. The PMF is left empty there, where "
                "the partners are nearer by another image in some directions; use a larger box",
                job->def.reach);
        job->def.symmetry = 0;
    }
    job->def.cutoff = request->analysis.cutoff;
    return km_read_length_option("cutoff", request->cutoff, KM_UNITS_MOLECULAR, &job->def.cutoff, err);
}

static km_status find_pmf(pmf_job *job, const km_analysis_request *request, const km_notes *notes, km_error *err)
{
    KM_TRY(km_read_windows(&job->windows, request, err));
    const json_t *umbrella = job->windows.umbrella;
    job->def.samples = job->windows.samples;
    if (is_along(job, "distance") && !json_is_true(json_object_get(umbrella, "has_direction")))
        job->def.jacobian = KM_JACOBIAN_SPHERE;
    else if (is_along(job, "angle"))
        job->def.jacobian = KM_JACOBIAN_SINE;
    KM_TRY(read_bin(job, request, err));
    KM_TRY(read_partners(job, request, notes, err));
    KM_TRY(km_pmf_make(&job->def, notes, &job->windows.arena, &job->pmf, err));
    if (job->pmf.has_binding && json_is_true(json_object_get(umbrella, "is_restrained")))
        km_note(notes, KM_NOTE_WARNING,
                "the Kd is that of the model with its `forces` and `constraints`; it is not the free molecules' if any "
                "of those holds one partner to the other, or both to ground");
    return KM_OK;
}

static table table_of(const pmf_job *job, int which)
{
    const km_pmf *pmf = &job->pmf;
    const km_window_samples *samples = &job->def.samples;
    const double kT = job->windows.kT, scale = 1 / job->per_unit;
    if (which == PROFILE)
        return (table){"profile",
                       "pmf",
                       pmf->n_bins,
                       {{"value", job->unit, pmf->value, scale},
                        {"pmf", "kJ/mol", pmf->pmf, kT},
                        {"error", "kJ/mol", pmf->error, kT},
                        {"free_energy", "kJ/mol", pmf->free_energy, kT},
                        {"samples", "", pmf->samples, 1}}};
    return (table){"windows",
                   "windows",
                   samples->count,
                   {{"centre", job->unit, samples->centres, scale},
                    {"stiffness", job->stiffness_unit, samples->stiffnesses, kT},
                    {"mean", job->unit, pmf->mean, scale},
                    {"spread", job->unit, pmf->spread, scale},
                    {"free_energy", "kJ/mol", pmf->window_free_energy, kT},
                    {"overlap", "", pmf->overlap, 1},
                    {"independent", "", pmf->independent, 1}}};
}

/* As JSON */

static void put_column(km_json_builder *builder, json_t *parent, column c, int n_rows)
{
    json_t *list = km_put(builder, parent, c.name, json_array());
    for (int row = 0; row < n_rows; row++)
        km_put(builder, list, NULL, km_json_real(c.scale * c.values[row]));
}

static json_t *describe_binding(const pmf_job *job)
{
    const km_binding *b = &job->pmf.binding;
    const double kT = job->windows.kT;
    return json_pack("{so so so so sf sf sf si}", "kd", km_json_real(exp(b->log_kd)), "kd_error",
                     km_json_real(exp(b->log_kd) * b->error), "free_energy", km_json_real(kT * b->log_kd), "error",
                     km_json_real(kT * b->error), "cutoff", b->cutoff, "unbound_from", b->unbound[0], "unbound_to",
                     b->unbound[1], "symmetry", job->def.symmetry);
}

static km_json_builder describe(const pmf_job *job)
{
    const km_recorded_windows *w = &job->windows;
    km_json_builder builder = {json_pack("{ss ss sO sf sI sf sf si ss}", "variable", w->variable, "unit", job->unit,
                                         "temperature", json_object_get(w->umbrella, "temperature"), "kT", w->kT,
                                         "frames", (json_int_t)w->samples.blocks.frames, "from", w->from, "to", w->to,
                                         "blocks", w->samples.blocks.count, "jacobian",
                                         (const char *[]){"none", "4 pi r^2", "sin"}[job->def.jacobian])};
    for (int which = 0; which < TABLES; which++) {
        const table t = table_of(job, which);
        json_t *columns = km_put(&builder, builder.root, t.name, json_object());
        for (const column *c = t.columns; c->name; c++)
            put_column(&builder, columns, *c, t.n_rows);
    }
    json_t *histograms = km_put(&builder, builder.root, "histograms", json_array());
    for (int k = 0; k < w->samples.count; k++)
        put_column(&builder, histograms,
                   (column){.values = job->pmf.histograms + (ptrdiff_t)k * job->pmf.n_bins, .scale = 1},
                   job->pmf.n_bins);
    if (job->pmf.has_binding)
        km_put(&builder, builder.root, "binding", describe_binding(job));
    return builder;
}

km_status km_find_pmf(const km_analysis_request *request, const km_notes *notes, json_t **out, km_error *err)
{
    pmf_job job = {0};
    const km_status status = find_pmf(&job, request, notes, err);
    const km_json_builder builder = status == KM_OK ? describe(&job) : (km_json_builder){0};
    km_recorded_windows_free(&job.windows);
    *out = builder.failed ? NULL : builder.root;
    if (builder.failed)
        json_decref(builder.root);
    return builder.failed ? km_no_memory(err, "the PMF") : status;
}

/* As files */

static km_status write_table(gzFile file, void *user, km_error *err)
{
    (void)err;
    const table *t = user;
    for (const column *c = t->columns; c->name; c++)
        km_csv_text(file, c == t->columns, c->name, c->unit);
    gzputc(file, '\n');
    for (int row = 0; row < t->n_rows; row++) {
        for (const column *c = t->columns; c->name; c++)
            km_csv_number(file, c == t->columns, c->scale * c->values[row], 9);
        gzputc(file, '\n');
    }
    return KM_OK;
}

static km_status check_alone(const km_analysis_def *def, km_error *err)
{
    const char *first = def->analyses ? def->analyses + strspn(def->analyses, BLANKS) : "";
    const char *rest = first + strcspn(first, BLANKS);
    if (rest[strspn(rest, BLANKS)])
        return km_fail(err, KM_ERR_INPUT, "pmf reads all the windows, and other analyses read one; ask for it alone");
    if (def->select || def->fit || def->reference || def->against || def->n_measures > 0)
        km_note(
            &def->notes, KM_NOTE_WARNING,
            "pmf takes the variable that the run recorded, so --select, --fit, --reference, --against and --measure "
            "are not used");
    return KM_OK;
}

static km_status write_tables(pmf_job *job, const km_analysis_request *request, const char *paths[], km_error *err)
{
    const char *stem = request->output ? request->output : job->windows.stem;
    for (int which = 0; which < TABLES; which++) {
        paths[which] = km_format(&job->windows.arena, "%.*s-%s.csv", (int)km_length_before(stem, ".csv"), stem,
                                 table_of(job, which).file);
        KM_TRY(paths[which] ? km_check_output(paths[which], request->overwrite, err)
                            : km_no_memory(err, "the names of the outputs"));
    }
    for (int which = 0; which < TABLES; which++) {
        table t = table_of(job, which);
        KM_TRY(km_write_whole_file(paths[which], write_table, &t, err));
        km_note(&request->analysis.notes, KM_NOTE_INFO, "wrote %s", paths[which]);
    }
    return KM_OK;
}

km_status km_write_pmf(const km_analysis_request *request, char **json, km_error *err)
{
    KM_TRY(check_alone(&request->analysis, err));
    pmf_job job = {0};
    const char *paths[TABLES];
    km_status status = find_pmf(&job, request, &request->analysis.notes, err);
    if (status == KM_OK)
        status = write_tables(&job, request, paths, err);
    if (status == KM_OK && json) {
        km_json_builder builder = describe(&job);
        json_t *files = km_put(&builder, builder.root, "files", json_object());
        for (int which = 0; which < TABLES; which++)
            km_put(&builder, files, table_of(&job, which).file, km_json_any_text(paths[which]));
        status = km_json_finish(&builder, KM_OK, json, err);
    }
    km_recorded_windows_free(&job.windows);
    return status;
}
