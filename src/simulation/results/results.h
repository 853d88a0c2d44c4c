/* The JSON documents that describe a simulation. */
#ifndef KM_SIMULATION_RESULTS_RESULTS_H
#define KM_SIMULATION_RESULTS_RESULTS_H

#include "simulation/batch/ensemble.h"
#include "simulation/json/builder.h"

/* The result document of `run` and `eval`, without its atoms; and what replicas and their exchanges add to it. */
km_status km_put_result(km_json_builder *builder, km_run *run, km_error *err);
void km_put_replicas(km_json_builder *builder, const km_ensemble *ensemble);

/* The bodies, joints and loops, for `info`, of a run in the plan's own system; and timings, for `bench`, of a new run.
 */
km_status km_put_info(km_json_builder *builder, km_run *run, km_error *err);
km_status km_put_bench(km_json_builder *builder, km_run *run, km_error *err);

#endif
