/* The parts of km_model_build: each adds one list of the input to a system. */
#ifndef KM_SIMULATION_MODEL_BUILDER_H
#define KM_SIMULATION_MODEL_BUILDER_H

#include "simulation/model/model.h"

typedef struct km_builder {
    const km_model *model;
    km_system *system;
} km_builder;

km_status km_add_bodies(const km_builder *to, km_error *err);
km_status km_add_forces(const km_builder *to, km_error *err);

/* These read a mapping with `body` or `atom`, and `at`; one with `quat`, or `axis` and `angle`; a body's name. */
km_status km_read_point(const km_builder *in, const km_node *section, km_point *out, km_error *err);
km_status km_read_rotation(const km_node *section, km_quat *out, km_error *err);
km_status km_read_body(const km_builder *in, const km_node *name, int *out, km_error *err);

/* Whether a mobilizer's speed, counted from 0, is a rate of turning. */
bool km_speed_is_angular(km_mobilizer mobilizer, int speed);

#endif
