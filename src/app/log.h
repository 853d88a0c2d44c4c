/* What the command says on standard error: notes, warnings and progress. */
#ifndef KM_APP_LOG_H
#define KM_APP_LOG_H

#include "base/error.h"

typedef struct km_log {
    km_notes notes; /* pass these to km_note, and to the library */
    bool verbose;   /* print details too */
    bool muted;     /* drop what comes through `notes`, since another process says the same */
    bool terminal;
    bool bar_shown;
    double next_progress; /* by km_clock */
} km_log;

void km_log_open(km_log *log, bool verbose);

/* Writes a note even if the log is muted. Any thread may call it. */
void km_log_write(km_log *log, km_note_level level, const char *text);

/* Seconds on a clock that never goes back. */
double km_clock(void);

/* Whether it is time to show progress: often on a terminal, seldom in a log. */
bool km_log_wants_progress(const km_log *log);
/* A bar that is redrawn, or a plain line. A negative fraction means that the end is not known. */
void km_log_progress(km_log *log, double fraction, const char *format, ...) KM_PRINTF(3);
void km_log_clear_progress(km_log *log);

#endif
