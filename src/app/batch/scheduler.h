/* What a batch system gives a process: CPUs, time and signals. */
#ifndef KM_APP_SCHEDULER_H
#define KM_APP_SCHEDULER_H

#include "base/error.h"

/* OMP_NUM_THREADS if that is set, or else this process's share of the job's CPUs. */
int km_default_threads(void);
/* The CPUs' worth of time that a process's control groups allow, or infinity. `groups` is the file that lists them. */
double km_cpu_quota(const char *groups, const char *mount);

/* Reads a span of the clock, such as 23h, 1h30m, 90s, 23:30:00 or 2-12:00:00. */
km_status km_read_wall_time(const char *text, double *seconds, km_error *err);

/* From now on SIGTERM, SIGUSR1 and SIGINT only ask for a stop. A second SIGINT ends the process. */
void km_catch_signals(void);
/* The name of the signal that has asked, or NULL. */
const char *km_stop_signal(void);

/* Lets the process open as many files as it may. */
void km_prepare_limits(void);
/* Fails unless it may open this many more for each replica. */
km_status km_check_open_files(int replicas, int each, km_error *err);

#endif
