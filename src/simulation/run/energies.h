/* The CSV file that has a row of energies for each frame. */
#ifndef KM_SIMULATION_RUN_ENERGIES_H
#define KM_SIMULATION_RUN_ENERGIES_H

#include "formats/hdf5/h5md.h"
#include "simulation/input/input.h"

#include <stdio.h>

typedef struct km_energies_file {
    FILE *file; /* NULL unless it is open */
    const char *path, *line_end;
} km_energies_file;

/* `path` is borrowed. Close the file whether or not these succeed. */
km_status km_energies_create(km_energies_file *csv, const char *path, const km_system *system, const km_units *units,
                             km_error *err);
/* Keeps this many rows and drops the rest. The last of them must have this potential energy, unless it is NaN. The
 * rows are counted, so the file may have been saved again with other ends of lines or fewer digits. */
km_status km_energies_resume(km_energies_file *csv, const char *path, const km_system *system, int64_t rows,
                             double potential, km_error *err);
void km_energies_close(km_energies_file *csv);

/* A temperature that is NaN is an empty cell. */
km_status km_energies_append(km_energies_file *csv, const km_system *system, const km_h5md_frame *frame,
                             const double terms[], km_error *err);
km_status km_energies_sync(const km_energies_file *csv, km_error *err);

#endif
