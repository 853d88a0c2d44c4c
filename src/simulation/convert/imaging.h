/* Centring and wrapping, for `convert`. Molecules move as wholes. */
#ifndef KM_SIMULATION_CONVERT_IMAGING_H
#define KM_SIMULATION_CONVERT_IMAGING_H

#include "analysis/trajectory.h"

typedef struct km_imaging {
    const km_trajectory *trajectory;
    bool *is_centred; /* for each atom, or NULL */
    bool wraps;
    bool is_spread[3]; /* the centred molecules fill the box along this edge, and have no centre there */
    int evidence[3];   /* against that */
    km_vec3 *centres;  /* for each molecule, as are the next */
    double *weights;
} km_imaging;

/* `centre` is a selection, or NULL. */
km_status km_imaging_start(km_imaging *imaging, const km_trajectory *trajectory, const char *centre, bool wraps,
                           km_arena *arena, km_error *err);
/* Whether the molecules have a centre along an edge is judged for the whole trajectory, so that the picture does not
 * jump. Call this with each of some frames loaded, saying how many there are, before any is moved. */
void km_imaging_survey(km_imaging *imaging, int n_frames);
/* Moves the positions of the trajectory's frame last loaded. */
void km_imaging_apply(km_imaging *imaging, km_vec3 positions[]);

#endif
