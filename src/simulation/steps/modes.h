/* `do: modes`. It is the protocol's last step, and moves nothing, so a checkpoint need not hold its results: they are
 * found again from the state. */
#ifndef KM_SIMULATION_STEPS_MODES_H
#define KM_SIMULATION_STEPS_MODES_H

#include "simulation/run/run.h"

#include <jansson.h>

enum { KM_DEFAULT_MODES = 10 };

/* What a run has found. The arrays of modes have `shown` items. */
typedef struct km_found_modes {
    km_arena arena;
    km_modes *modes;
    const km_system *system;
    int shown; /* the lowest, which are checked, listed and animated */
    double *errors;
    double temperature, *b_factors; /* in A^2; NULL if there are no atoms */
} km_found_modes;

/* One frequency in each unit. The wavenumber is in 1/cm. */
typedef struct km_frequency {
    double cycles, angular, wavenumber;
} km_frequency;

km_frequency km_frequency_of(double angular, const km_units *units);

/* Sets run->work to them, unless it has them. */
km_status km_find_modes(km_run *run, const km_step *step, km_error *err);

/* The files that `output.modes` brings with it: first whether they may be written, and in the end the writing. */
km_status km_check_modes_files(km_run *run, const km_step *step, km_error *err);
km_status km_write_modes_files(km_run *run, const km_step *step, km_error *err);

void km_put_modes(km_json_builder *builder, json_t *parent, const km_run *run, const km_step *step);

#endif
