/* The table of keys: all that an input file may say. */
#ifndef KM_SIMULATION_INPUT_KEYS_H
#define KM_SIMULATION_INPUT_KEYS_H

#include "simulation/input/schema.h"

enum { KM_PER_COPY, KM_PER_REGION, KM_PER_MOLECULE, KM_PER_CHAIN };
enum { KM_AS_MOBILITY_HAS = 2 }; /* of `rings` and `loops`, beside false and true */

extern const km_key km_input_keys[];

extern const km_key km_point_keys[], km_mobility_keys[], km_step_keys[];
extern const km_choice km_screening_choices[];

#define KM_DURATION_KEY(...)                                                                            \
    {                                                                                                   \
        "duration", KM_NUMBER, KM_REQUIRED | KM_NOT_NEGATIVE, "how long to simulate", "ps", __VA_ARGS__ \
    }

/* These branches are listed beside the code that reads them. */
extern const km_key km_reservoir_keys[], km_umbrella_keys[];
extern const km_choice km_force_choices[], km_reservoir_modes[], km_step_choices[];

/* The rules that join a checked step to the rest of the input. */
km_status km_check_step(const km_node *root, const km_node *entry, km_error *err);

#endif
