/* The model as a report draws it: points, the lines between them, and their places in some of the frames. */
#ifndef KM_SIMULATION_REPORT_SCENE_H
#define KM_SIMULATION_REPORT_SCENE_H

#include "analysis/analysis.h"
#include "simulation/json/builder.h"

enum { KM_MOST_PLACES = 400000 }; /* of points in all frames; a place takes 8 bytes of the page */

typedef struct km_scene {
    km_arena arena;
    km_analysis *analysis;
    km_json_builder *builder;
    json_t *json;
    int share;            /* its limits are divided by this, since the page has other replicas too */
    int n_points, n_ends; /* the ends of the springs follow the points */
    int n_frames;         /* that are shown, without any final state */
    int *atoms;           /* for each point; NULL for a mechanism */
    int *point_of;        /* for each atom, or -1 */
    bool has_secondary;   /* the frames say where the helices and sheets are */
    km_vec3 *points;
    km_body_layout lines; /* of a mechanism */
} km_scene;

/* Adds `scene` to the document, and notes what it leaves out. Free its arena whether or not this succeeds. */
km_status km_scene_make(km_scene *scene, km_analysis *analysis, int share, km_json_builder *builder, km_error *err);

/* A part of that: which molecules share a colour. If memory runs out, the arena or the builder says so. */
void km_scene_add_chains(km_scene *scene);

/* Which of the analysis's frames a frame of the scene is. The last is always shown. */
static inline int64_t km_scene_frame(const km_scene *scene, int shown)
{
    const int64_t last = scene->analysis->blocks.frames - 1;
    return scene->n_frames > 1 ? shown * last / (scene->n_frames - 1) : last;
}

/* Adds those frames, then the run's final state if it is wanted, and any map. */
km_status km_scene_add_frames(km_scene *scene, bool with_final, km_error *err);

#endif
