/* The caller's callbacks: notes, progress, the wish to stop, and reporters. Any thread may call these functions, and
 * the caller hears from one at a time. */
#ifndef KM_SIMULATION_JOB_MONITOR_H
#define KM_SIMULATION_JOB_MONITOR_H

#include "base/error.h"

#include <kinemol/simulation.h>

#include <pthread.h>

typedef struct km_periodic_reporter {
    double every;
    km_reporter *report;
    void *user;
} km_periodic_reporter;

typedef struct km_monitor {
    km_simulation_def def;
    km_notes notes; /* pass these to km_note */
    bool muted;     /* drop what comes through `notes`, since another rank says the same */
    pthread_mutex_t lock;
    double next_progress, next_poll; /* by km_clock */
    char stop_reason[80];            /* empty until the caller gives one */
    km_periodic_reporter *reporters;
    int n_reporters;
} km_monitor;

/* Seconds on a clock that never goes back. */
double km_clock(void);

/* The monitor must not move in memory. */
void km_monitor_init(km_monitor *monitor, const km_simulation_def *def);
/* Passes a note on even if the monitor is muted. */
void km_monitor_write(km_monitor *monitor, km_note_level level, const char *text);
/* Passes it on a few times a second. A negative fraction means that the end is not known. */
void km_monitor_progress(km_monitor *monitor, double fraction, const char *format, ...) KM_PRINTF(3);
/* NULL, or the reason to stop, which then stands until it is cleared. */
const char *km_monitor_stop_reason(km_monitor *monitor);
void km_monitor_clear_stop(km_monitor *monitor);

/* The first time after this one at which a reporter is due; infinite if there are none. */
double km_monitor_next_report(const km_monitor *monitor, double time);
/* Calls the reporters that have fallen due between two times. */
km_status km_monitor_report(km_monitor *monitor, int replica, km_state *state, double from, double to, km_error *err);

#endif
