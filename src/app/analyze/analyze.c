/* `kinemol analyze`: writes the results as CSV, and prints the means. */
#include "app/analyze/inquiry.h"
#include "app/analyze/sheets.h"
#include "app/cli/commands.h"
#include "formats/whole_file.h"

#include <math.h>
#include <string.h>

/* The first two have a row for each frame, and are named after the groups of series. The last five are tables. */
static const char *const sheets[] = {"series", "torsions", "means", "rmsf", "puckers", "contacts", "pairs", "density"};
enum { GROUPS = 2, MEANS = 2, SHEETS = sizeof sheets / sizeof *sheets };

typedef struct workbook {
    km_inquiry inquiry;
    const char *paths[SHEETS];
    km_whole_file files[SHEETS];
    bool is_written[SHEETS];
} workbook;

static km_status name_sheets(workbook *book, const km_invocation *given, km_error *err)
{
    const char *stem = given->output ? given->output : book->inquiry.stem;
    const size_t length = km_length_before(stem, ".csv");
    for (int k = 0; k < SHEETS; k++) {
        const size_t size = length + strlen(sheets[k]) + sizeof "-.csv";
        char *path = KM_NEW(&book->inquiry.arena, char, size);
        if (!path)
            return km_no_memory(err, "the names of the outputs");
        snprintf(path, size, "%.*s-%s.csv", (int)length, stem, sheets[k]);
        book->paths[k] = path;
        KM_TRY(km_check_output(path, given->overwrite, err));
    }
    return KM_OK;
}

static km_status open_sheet(workbook *book, int sheet, km_error *err)
{
    book->is_written[sheet] = true;
    return km_whole_file_open(&book->files[sheet], book->paths[sheet], err);
}

static bool has_group(const km_analysis *analysis, const char *group)
{
    for (int k = 0; k < km_analysis_series_count(analysis); k++)
        if (strcmp(km_analysis_mean(analysis, k)->group, group) == 0)
            return true;
    return false;
}

static km_status write_frames(workbook *book, km_error *err)
{
    km_inquiry *inquiry = &book->inquiry;
    for (int g = 0; g < GROUPS; g++)
        if (has_group(inquiry->analysis, sheets[g])) {
            KM_TRY(open_sheet(book, g, err));
            km_write_series_header(book->files[g].file, inquiry->analysis, sheets[g], inquiry->trajectory->time_unit);
        }
    for (int64_t frame = 0; frame < km_analysis_frame_count(inquiry->analysis); frame++) {
        KM_TRY(km_inquiry_next(inquiry, err));
        for (int g = 0; g < GROUPS; g++)
            if (book->is_written[g])
                km_write_series_row(book->files[g].file, inquiry->analysis, sheets[g], inquiry->time, inquiry->values);
    }
    km_log_clear_progress(&inquiry->log);
    return KM_OK;
}

static km_status write_sheets(workbook *book, const km_invocation *given, km_error *err)
{
    KM_TRY(km_inquiry_open(&book->inquiry, given, err));
    KM_TRY(name_sheets(book, given, err));
    KM_TRY(km_inquiry_start(&book->inquiry, given, err));
    km_analysis *analysis = book->inquiry.analysis;
    KM_TRY(write_frames(book, err));
    KM_TRY(km_analysis_finish(analysis, err));
    KM_TRY(open_sheet(book, MEANS, err));
    km_write_means(book->files[MEANS].file, analysis);
    const km_table *table;
    for (int k = 0; (table = km_analysis_table(analysis, k)); k++)
        for (int sheet = MEANS + 1; sheet < SHEETS; sheet++)
            if (strcmp(sheets[sheet], table->name) == 0) {
                KM_TRY(open_sheet(book, sheet, err));
                km_write_table(book->files[sheet].file, table);
            }
    return KM_OK;
}

/* Printing */

static km_status print_json(const workbook *book, km_error *err)
{
    const km_analysis *analysis = book->inquiry.analysis;
    km_draft draft = {.root = json_object()};
    km_put_frames(&draft, &book->inquiry);
    for (int k = 0; km_analysis_mean(analysis, k); k++)
        km_put_mean(&draft, km_analysis_mean(analysis, k));
    for (int k = 0; km_analysis_table(analysis, k); k++)
        km_put_table(&draft, km_analysis_table(analysis, k), NULL);
    json_t *files = km_put(&draft, draft.root, "files", json_object()), *document;
    for (int k = 0; k < SHEETS; k++)
        if (book->is_written[k])
            km_put(&draft, files, sheets[k], km_json_any_text(book->paths[k]));
    km_status status = km_draft_finish(&draft, KM_OK, &document, err);
    if (status == KM_OK)
        status = km_print_json(document, 0, err);
    json_decref(document);
    return status;
}

static void print_cell(double value, int width, int digits)
{
    if (isfinite(value))
        printf(" %*.*g", width, digits, value);
    else
        printf(" %*s", width, "-");
}

static void print_means(const km_inquiry *inquiry)
{
    const km_analysis *analysis = inquiry->analysis;
    printf("%lld frames, from %g to %g %s; errors from %d blocks\n\n%-26s %14s %10s %10s\n",
           (long long)analysis->blocks.frames, inquiry->first_time, inquiry->time, inquiry->trajectory->time_unit,
           analysis->blocks.count, "", "mean", "error", "spread");
    bool any_drifts = false;
    for (int k = 0; k < analysis->n_means; k++) {
        const km_mean *mean = &analysis->means[k];
        if (strcmp(mean->group, "torsions") == 0)
            continue;
        printf(strlen(mean->name) > 26 ? "%s\n%26s" : "%-26s%s", mean->name, "");
        print_cell(mean->mean, 14, 7);
        print_cell(mean->error, 10, 2);
        print_cell(mean->spread, 10, 3);
        printf(" %c %s\n", mean->drifts ? '*' : ' ', mean->unit);
        any_drifts |= mean->drifts;
    }
    if (any_drifts)
        printf("\n* still drifts from block to block, so its error is too small; run longer, or pass --from\n");
}

km_status km_obey_analyze(km_invocation *given, km_error *err)
{
    workbook book = {0};
    km_status status = write_sheets(&book, given, err);
    for (int k = 0; k < SHEETS; k++) {
        status = km_whole_file_close(&book.files[k], status, err);
        if (status == KM_OK && book.is_written[k])
            km_note(&book.inquiry.log.notes, KM_NOTE_INFO, "wrote %s", book.paths[k]);
    }
    if (status == KM_OK && given->json)
        status = print_json(&book, err);
    else if (status == KM_OK)
        print_means(&book.inquiry);
    km_inquiry_free(&book.inquiry);
    return status;
}
