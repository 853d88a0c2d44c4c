#include "app/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

double km_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void km_log_clear_progress(km_log *log)
{
    if (log->bar_shown)
        fputs("\r\033[K", stderr);
    log->bar_shown = false;
}

void km_log_write(km_log *log, km_note_level level, const char *text)
{
    if (level == KM_NOTE_DETAIL && !log->verbose)
        return;
    flockfile(stderr);
    km_log_clear_progress(log);
    fprintf(stderr, "kinemol: %s%s\n", level == KM_NOTE_WARNING ? "warning: " : "", text);
    funlockfile(stderr);
}

static void write_note(void *user, km_note_level level, const char *text)
{
    if (!((km_log *)user)->muted)
        km_log_write(user, level, text);
}

void km_log_open(km_log *log, bool verbose)
{
    *log = (km_log){.notes = {write_note, log}, .verbose = verbose, .terminal = isatty(STDERR_FILENO)};
    log->next_progress = km_clock() + (log->terminal ? 0.2 : 5);
}

bool km_log_wants_progress(const km_log *log) { return km_clock() >= log->next_progress; }

void km_log_progress(km_log *log, double fraction, const char *format, ...)
{
    enum { WIDTH = 20 };
    char text[52]; /* with the bar it fits 80 columns, since a line that wraps cannot be redrawn */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    flockfile(stderr);
    km_log_clear_progress(log);
    if (!log->terminal)
        fputs("kinemol: ", stderr);
    if (fraction >= 0 && log->terminal)
        fprintf(stderr, "[%-*.*s] ", WIDTH, (int)(fraction * WIDTH), "####################");
    if (fraction >= 0)
        fprintf(stderr, "%3d%% ", (int)(100 * fraction));
    fprintf(stderr, "%s%s", text, log->terminal ? "" : "\n");
    log->bar_shown = log->terminal;
    log->next_progress = km_clock() + (log->terminal ? 0.2 : 30);
    funlockfile(stderr);
}
