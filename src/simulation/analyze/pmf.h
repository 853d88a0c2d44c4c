/* The analysis `pmf`, which reads the trajectories of all the windows of an umbrella. */
#ifndef KM_SIMULATION_ANALYZE_PMF_H
#define KM_SIMULATION_ANALYZE_PMF_H

#include <jansson.h>
#include <kinemol/postprocess.h>

/* Whether the request names that analysis; or names none, and a trajectory that stands for numbered ones. */
bool km_asks_for_pmf(const km_analysis_request *request);

/* The document of docs/free-energy.md, without its files. The request's trajectory is that of any window, or has the
 * name that the input gave them all. The caller releases *out. */
km_status km_find_pmf(const km_analysis_request *request, const km_notes *notes, json_t **out, km_error *err);

/* As km_write_analysis. */
km_status km_write_pmf(const km_analysis_request *request, char **json, km_error *err);

#endif
