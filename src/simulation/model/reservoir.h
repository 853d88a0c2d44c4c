/* The input's `reservoir`: the species of an open system, and what each step does with them. */
#ifndef KM_SIMULATION_MODEL_RESERVOIR_H
#define KM_SIMULATION_MODEL_RESERVOIR_H

#include "simulation/model/model.h"

typedef enum km_reservoir_mode { KM_RESERVOIR_CLOSED, KM_RESERVOIR_OPEN, KM_RESERVOIR_TEST } km_reservoir_mode;

/* Adds the species, if there are any, to the model's molecules. */
km_status km_load_species(km_model *model, const km_notes *notes, km_error *err);

/* For a dynamics step in this system. *out is NULL if the step is closed, and otherwise belongs to the model. */
km_status km_read_reservoir(km_model *model, const km_node *step, const km_system *system, bool has_thermostat,
                            bool has_barostat, const km_reservoir_def **out, km_error *err);

#endif
