#include "simulation/job/monitor.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#define PROGRESS_INTERVAL 0.2 /* seconds */
#define POLL_INTERVAL 0.01

double km_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void km_monitor_write(km_monitor *monitor, km_note_level level, const char *text)
{
    if (!monitor->def.notes.write)
        return;
    pthread_mutex_lock(&monitor->lock);
    monitor->def.notes.write(monitor->def.notes.user, level, text);
    pthread_mutex_unlock(&monitor->lock);
}

static void write_note(void *user, km_note_level level, const char *text)
{
    if (!((km_monitor *)user)->muted)
        km_monitor_write(user, level, text);
}

void km_monitor_init(km_monitor *monitor, const km_simulation_def *def)
{
    *monitor = (km_monitor){.def = *def,
                            .notes = {write_note, monitor},
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .next_progress = km_clock() + PROGRESS_INTERVAL};
}

void km_monitor_progress(km_monitor *monitor, double fraction, const char *format, ...)
{
    if (!monitor->def.progress || km_clock() < monitor->next_progress)
        return;
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&monitor->lock);
    monitor->def.progress(monitor->def.user, fraction, text);
    monitor->next_progress = km_clock() + PROGRESS_INTERVAL;
    pthread_mutex_unlock(&monitor->lock);
}

const char *km_monitor_stop_reason(km_monitor *monitor)
{
    if (!monitor->def.should_stop)
        return NULL;
    pthread_mutex_lock(&monitor->lock);
    if (!*monitor->stop_reason && km_clock() >= monitor->next_poll) {
        const char *reason = monitor->def.should_stop(monitor->def.user);
        if (reason)
            snprintf(monitor->stop_reason, sizeof monitor->stop_reason, "%s", *reason ? reason : "the caller");
        monitor->next_poll = km_clock() + POLL_INTERVAL;
    }
    const bool stops = *monitor->stop_reason;
    pthread_mutex_unlock(&monitor->lock);
    return stops ? monitor->stop_reason : NULL;
}

void km_monitor_clear_stop(km_monitor *monitor)
{
    *monitor->stop_reason = '\0';
    monitor->next_poll = 0;
}

static double next_multiple(double every, double time) { return every * (floor(time / every) + 1); }

double km_monitor_next_report(const km_monitor *monitor, double time)
{
    double next = INFINITY;
    for (int k = 0; k < monitor->n_reporters; k++)
        next = fmin(next, next_multiple(monitor->reporters[k].every, time));
    return next;
}

km_status km_monitor_report(km_monitor *monitor, int replica, km_state *state, double from, double to, km_error *err)
{
    for (int k = 0; k < monitor->n_reporters; k++) {
        const km_periodic_reporter reporter = monitor->reporters[k];
        if (floor(to / reporter.every) == floor(from / reporter.every))
            continue;
        km_write_error(err, "a reporter failed"); /* unless it says more */
        pthread_mutex_lock(&monitor->lock);
        const km_status status = reporter.report(reporter.user, replica, state, err);
        monitor->next_poll = 0; /* it may have seen a reason to stop */
        pthread_mutex_unlock(&monitor->lock);
        KM_TRY(status);
    }
    return KM_OK;
}
