/* What the page shows of one trajectory, as a document, within limits that keep the page small. */
#ifndef KM_SIMULATION_REPORT_GATHER_H
#define KM_SIMULATION_REPORT_GATHER_H

#include "simulation/analyze/job.h"

/* Fills the builder's object from a job that has started. The limits are divided by `share`. */
km_status km_gather_run(km_analysis_job *job, int share, km_json_builder *builder, km_error *err);

#endif
