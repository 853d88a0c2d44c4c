/* Reads what the trajectories of an umbrella's windows have recorded. */
#ifndef KM_SIMULATION_ANALYZE_WINDOWS_H
#define KM_SIMULATION_ANALYZE_WINDOWS_H

#include "analysis/free_energy/mbar.h"

#include <jansson.h>
#include <kinemol/postprocess.h>

typedef struct km_recorded_windows {
    km_arena arena;
    const char *stem;       /* of their trajectories, without a number or an ending */
    json_t *ensemble;       /* the first one's kinemol/ensemble */
    const json_t *umbrella; /* in that */
    const char *variable;
    double kT;
    km_window_samples samples;
    double from, to; /* the times of the first sample and of the last */
} km_recorded_windows;

/* Whether there is no such trajectory, but there is one of that name for replica 0. */
bool km_stands_for_replicas(const char *trajectory);

/* Takes the frames that all the windows have, within the request's times. Free them whether or not this succeeds. */
km_status km_read_windows(km_recorded_windows *out, const km_analysis_request *request, km_error *err);
void km_recorded_windows_free(km_recorded_windows *windows);

#endif
