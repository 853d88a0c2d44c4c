/* The series that a report plots. A long one is cut into windows, of which each keeps its mean and its range. */
#ifndef KM_SIMULATION_REPORT_CURVES_H
#define KM_SIMULATION_REPORT_CURVES_H

#include "simulation/analyze/job.h"
#include "simulation/report/scene.h"

/* Measures every frame, and adds `curves` to the scene's document. Each series also gets its peak, and its values in
 * the scene's frames. `final` has those of a final state that follows the frames, or is NULL. */
km_status km_trace_curves(km_analysis_job *job, const km_scene *scene, const double final[], km_error *err);

#endif
