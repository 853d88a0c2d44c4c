/* The series that a report plots. A long one is cut into windows, of which each keeps its mean and its range. */
#ifndef KM_SIMULATION_REPORT_CURVES_H
#define KM_SIMULATION_REPORT_CURVES_H

#include "simulation/analyze/job.h"

/* Measures every frame, and adds `curves` to the document. */
km_status km_trace_curves(km_analysis_job *job, km_json_builder *builder, km_error *err);

#endif
