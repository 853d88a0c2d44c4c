/* What a report says of a study's replicas together: how they differ, their exchanges, and the PMF of their windows. */
#ifndef KM_SIMULATION_REPORT_ENSEMBLE_H
#define KM_SIMULATION_REPORT_ENSEMBLE_H

#include "simulation/analyze/job.h"

bool km_is_window(const km_record *record);

/* Adds `ensemble` and its `warnings` to the document. The request names the study, which has `count` trajectories, and
 * the job has opened the first. What cannot be found is warned of, and left out. */
km_status km_gather_ensemble(const km_analysis_request *request, const km_analysis_job *first, int count,
                             km_json_builder *builder, km_error *err);

#endif
