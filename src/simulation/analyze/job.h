/* What `analyze` and `report` share: from a request to an analysis, and from its results to JSON. */
#ifndef KM_SIMULATION_ANALYZE_JOB_H
#define KM_SIMULATION_ANALYZE_JOB_H

#include "analysis/analysis.h"
#include "simulation/input/input.h"
#include "simulation/job/monitor.h"
#include "simulation/json/builder.h"

#include <kinemol/postprocess.h>

typedef struct km_analysis_job {
    km_arena arena;
    km_monitor monitor;
    json_t *notes; /* all that was said, each a level and a text */
    km_trajectory *trajectory;
    km_analysis_def def; /* the request's, with its texts read */
    km_analysis *analysis;
    double *values;          /* of the series, in the frame last measured */
    double time, first_time; /* of that frame, and of the first */
    const char *stem;        /* the trajectory's path without its ending */
} km_analysis_job;

/* The job must not move in memory. Free it whether or not these succeed. */
km_status km_analysis_job_open(km_analysis_job *job, const km_analysis_request *request, km_error *err);
km_status km_analysis_job_start(km_analysis_job *job, const km_analysis_request *request, km_error *err);
km_status km_analysis_job_next(km_analysis_job *job, km_error *err);
void km_analysis_job_free(km_analysis_job *job);

/* The frames that were used, and an empty `means` and `tables`. */
void km_put_frames(km_json_builder *builder, const km_analysis_job *job);
void km_put_mean(km_json_builder *builder, const km_mean *mean);
/* The rows that are kept; NULL keeps all. */
void km_put_table(km_json_builder *builder, const km_table *table, const bool is_kept[]);

#endif
