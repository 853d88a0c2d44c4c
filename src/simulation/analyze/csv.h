/* An analysis's results as CSV. Errors of writing show in gzerror. */
#ifndef KM_SIMULATION_ANALYZE_CSV_H
#define KM_SIMULATION_ANALYZE_CSV_H

#include <kinemol/analysis.h>
#include <zlib.h>

/* A column for the time, and one for each series of the group. */
void km_write_series_header(gzFile file, const km_analysis *analysis, const char *group, const char *time_unit);
void km_write_series_row(gzFile file, const km_analysis *analysis, const char *group, double time,
                         const double values[]);

void km_write_means(gzFile file, const km_analysis *analysis);
void km_write_table(gzFile file, const km_table *table);

#endif
