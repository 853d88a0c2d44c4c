/* The table of keys: all that an input file may say. */
#ifndef KM_APP_KEYS_H
#define KM_APP_KEYS_H

#include "app/input/schema.h"

typedef enum km_action { KM_ASSEMBLE, KM_MINIMIZE, KM_DYNAMICS, KM_SAMPLE, KM_MODES } km_action;

enum { KM_PER_COPY, KM_PER_REGION, KM_PER_MOLECULE };

extern const km_key km_input_keys[];

/* Two branches are shared with the kinds of force, which are listed beside the code that adds them. */
extern const km_key km_point_keys[];
extern const km_choice km_force_choices[];

#endif
