/* How a batch system ends a job: by a limit of time, and by signals. */
#ifndef KM_CLI_STOPPING_H
#define KM_CLI_STOPPING_H

#include <kinemol/base.h>

/* Reads a span of the clock, such as 23h, 1h30m, 90s, 23:30:00 or 2-12:00:00. */
km_status km_read_wall_time(const char *text, double *seconds, km_error *err);

/* From now on SIGTERM, SIGUSR1 and SIGINT only ask for a stop. A second SIGINT ends the process. */
void km_catch_signals(void);
/* The name of the signal that has asked, or NULL. */
const char *km_stop_signal(void *unused);

#endif
