#include "simulation/run/energies.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POTENTIAL_COLUMN = 4, FIXED_COLUMNS = 6 };

static km_status cannot_write(const km_energies_file *csv, km_error *err)
{
    return km_fail(err, KM_ERR_IO, "cannot write %s: %s", csv->path, strerror(errno));
}

km_status km_energies_create(km_energies_file *csv, const char *path, const km_system *system, const km_units *units,
                             km_error *err)
{
    *csv = (km_energies_file){fopen(path, "wx"), path, "\n"};
    FILE *file = csv->file;
    if (!file)
        return cannot_write(csv, err);
    fprintf(file, "step,time (%s),temperature (K),kinetic (%s),potential (%s),total (%s)", units->time, units->energy,
            units->energy, units->energy);
    for (int term = 0; km_system_energy_term(system, term); term++)
        fprintf(file, ",%s (%s)", km_system_energy_term(system, term), units->energy);
    for (int k = 0; k < km_system_quantity_count(system); k++) {
        const km_quantity *quantity = km_system_quantity(system, k);
        fprintf(file, ",%s", quantity->name);
        if (quantity->dimension != KM_DIMENSION_NONE)
            fprintf(file, " (%s)", km_unit_of(units, quantity->dimension));
    }
    fputs(csv->line_end, file);
    return KM_OK;
}

km_status km_energies_append(km_energies_file *csv, const km_system *system, const km_h5md_frame *frame,
                             const double terms[], km_error *err)
{
    FILE *file = csv->file;
    fprintf(file, "%lld,%.12g,", (long long)frame->step, frame->time);
    if (!isnan(frame->temperature))
        fprintf(file, "%.8g", frame->temperature);
    fprintf(file, ",%.12g,%.12g,%.12g", frame->kinetic_energy, frame->potential_energy,
            frame->kinetic_energy + frame->potential_energy);
    for (int term = 0; km_system_energy_term(system, term); term++)
        fprintf(file, ",%.12g", terms[term]);
    for (int k = 0; k < km_system_quantity_count(system); k++)
        fprintf(file, ",%.12g", frame->quantities[k]);
    fputs(csv->line_end, file);
    return fflush(file) == 0 && !ferror(file) ? KM_OK : cannot_write(csv, err);
}

km_status km_energies_sync(const km_energies_file *csv, km_error *err)
{
    return !csv->file || fsync(fileno(csv->file)) == 0 ? KM_OK : cannot_write(csv, err);
}

void km_energies_close(km_energies_file *csv)
{
    if (csv->file)
        fclose(csv->file);
    csv->file = NULL;
}

/* Resuming */

typedef struct row {
    int columns;
    char potential[40];
    const char *end; /* NULL if the file ends in the row */
} row;

static row read_row(FILE *file)
{
    row found = {.columns = 1};
    size_t length = 0;
    for (int c, last = 0; !found.end && (c = getc(file)) != EOF; last = c) {
        if (c == '\n')
            found.end = last == '\r' ? "\r\n" : "\n";
        else if (c == ',')
            found.columns++;
        else if (found.columns == POTENTIAL_COLUMN + 1 && c != '"' && length + 1 < sizeof found.potential)
            found.potential[length++] = (char)c;
    }
    return found;
}

/* Leaves the file after the last row that is kept. */
static km_status skip_rows(km_energies_file *csv, const km_system *system, int64_t rows, row *last, km_error *err)
{
    const int columns = FIXED_COLUMNS + km_system_count(system).energy_terms + km_system_quantity_count(system);
    for (int64_t line = 0; line <= rows; line++) {
        *last = read_row(csv->file);
        if (!last->end && (line < rows || last->columns < columns))
            return km_fail(err, KM_ERR_INPUT,
                           "%s is shorter than the %lld rows that it had at the checkpoint; put it back", csv->path,
                           (long long)rows);
        if (last->columns != columns)
            return km_fail(err, KM_ERR_INPUT,
                           "%s:%lld: there are %d columns, not %d; put back the file as the run wrote it", csv->path,
                           (long long)line + 1, last->columns, columns);
        csv->line_end = last->end ? last->end : csv->line_end;
    }
    return KM_OK;
}

km_status km_energies_resume(km_energies_file *csv, const char *path, const km_system *system, int64_t rows,
                             double potential, km_error *err)
{
    *csv = (km_energies_file){fopen(path, "r+"), path, "\n"};
    if (!csv->file)
        return errno == ENOENT ? km_fail(err, KM_ERR_INPUT, "%s is missing; put it back", path)
                               : cannot_write(csv, err);
    row last = {0};
    KM_TRY(skip_rows(csv, system, rows, &last, err));
    if (fabs(strtod(last.potential, NULL) - potential) >
        1e-5 * fabs(potential)) /* spreadsheets keep six digits or more */
        return km_fail(
            err, KM_ERR_INPUT,
            "%s is of another run: row %lld has a potential energy of %s, not %.12g; put back the right file", path,
            (long long)rows, last.potential, potential);
    const off_t kept = ftello(csv->file);
    if (kept < 0 || ftruncate(fileno(csv->file), kept) != 0 || fseeko(csv->file, kept, SEEK_SET) != 0 ||
        (!last.end && fputs(csv->line_end, csv->file) == EOF) || fflush(csv->file) != 0)
        return cannot_write(csv, err);
    return KM_OK;
}
