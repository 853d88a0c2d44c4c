/* What the command says on standard error: notes, warnings and progress. */
#ifndef KM_CLI_LOG_H
#define KM_CLI_LOG_H

#include <kinemol/base.h>

/* The notes to give the library. With `verbose`, details are printed too. */
km_notes km_log_open(bool verbose);
/* The library's `progress`: a bar that is redrawn on a terminal, or else a plain line now and then. */
void km_log_progress(void *unused, double fraction, const char *text);
void km_log_clear_progress(void);

#endif
