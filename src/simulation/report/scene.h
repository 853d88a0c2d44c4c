/* The model as a report draws it: points, the lines between them, and their places in some of the frames. */
#ifndef KM_SIMULATION_REPORT_SCENE_H
#define KM_SIMULATION_REPORT_SCENE_H

#include "analysis/analysis.h"
#include "simulation/json/builder.h"

typedef struct km_scene {
    km_arena arena;
    km_analysis *analysis;
    km_json_builder *builder;
    json_t *json;
    int n_points;
    int *atoms;    /* for each point; NULL for a mechanism */
    int *point_of; /* for each atom, or -1 */
    km_vec3 *points;
    km_body_layout lines; /* of a mechanism */
} km_scene;

/* Adds `scene` to the document, and notes what it leaves out. Free its arena whether or not this succeeds. */
km_status km_scene_make(km_scene *scene, km_analysis *analysis, km_json_builder *builder, km_error *err);

/* Adds the frames to a scene that has its points. */
km_status km_scene_add_frames(km_scene *scene, km_error *err);

#endif
