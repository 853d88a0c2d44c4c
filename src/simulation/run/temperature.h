/* The velocities with which a dynamics step begins. */
#ifndef KM_SIMULATION_RUN_TEMPERATURE_H
#define KM_SIMULATION_RUN_TEMPERATURE_H

#include "simulation/run/run.h"

/* For a run that is at rest. */
km_status km_run_draw_velocities(km_run *run, km_error *err);

/* For a run that is about to begin a dynamics step with the velocities of an earlier one. */
km_status km_run_keep_temperature(km_run *run, km_error *err);

#endif
