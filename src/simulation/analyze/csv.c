#include "simulation/analyze/csv.h"

#include "formats/csv.h"

#include <string.h>

/* Positions have single precision, but energies have more. */
static int digits_of(const km_mean *mean) { return mean->is_circular ? 6 : 10; }

void km_write_series_header(gzFile file, const km_analysis *analysis, const char *group, const char *time_unit)
{
    km_csv_text(file, true, "time", time_unit);
    for (int k = 0; k < km_analysis_series_count(analysis); k++) {
        const km_mean *series = km_analysis_mean(analysis, k);
        if (strcmp(series->group, group) == 0)
            km_csv_text(file, false, series->name, series->unit);
    }
    gzputc(file, '\n');
}

void km_write_series_row(gzFile file, const km_analysis *analysis, const char *group, double time,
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

void km_write_means(gzFile file, const km_analysis *analysis)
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

void km_write_table(gzFile file, const km_table *table)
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
