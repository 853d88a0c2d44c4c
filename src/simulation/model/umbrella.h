/* The section `umbrella`: a collective variable, and the windows along it. */
#ifndef KM_SIMULATION_MODEL_UMBRELLA_H
#define KM_SIMULATION_MODEL_UMBRELLA_H

#include "simulation/model/builder.h"

/* Fills in model->windows, once any molecules are loaded. Both do nothing if the input has no umbrella. */
km_status km_load_windows(km_model *model, km_error *err);
/* As a force named "umbrella", in the first window. */
km_status km_add_umbrella(const km_builder *to, km_error *err);

#endif
