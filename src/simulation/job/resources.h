/* What a batch system gives a process: CPUs and open files. */
#ifndef KM_SIMULATION_JOB_RESOURCES_H
#define KM_SIMULATION_JOB_RESOURCES_H

#include "base/error.h"

/* OMP_NUM_THREADS if that is set, or else this process's share of the job's CPUs. With 0 processes, the
 * launcher's environment tells how many there are. */
int km_default_threads(int processes_on_node);
/* The CPUs' worth of time that a process's control groups allow, or infinity. `groups` is the file that lists them. */
double km_cpu_quota(const char *groups, const char *mount);

/* Fails unless the process may open this many more for each replica. */
km_status km_check_open_files(int replicas, int each, km_error *err);

#endif
