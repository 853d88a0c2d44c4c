#include "log.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static bool is_verbose, is_terminal, is_bar_shown;
static time_t next_line;

void km_log_clear_progress(void)
{
    if (is_bar_shown)
        fputs("\r\033[K", stderr);
    is_bar_shown = false;
}

static void write_note(void *unused, km_note_level level, const char *text)
{
    (void)unused;
    if (level == KM_NOTE_DETAIL && !is_verbose)
        return;
    km_log_clear_progress();
    fprintf(stderr, "kinemol: %s%s\n", level == KM_NOTE_WARNING ? "warning: " : "", text);
}

km_notes km_log_open(bool verbose)
{
    is_verbose = verbose;
    is_terminal = isatty(STDERR_FILENO);
    next_line = time(NULL) + 5;
    return (km_notes){write_note, NULL};
}

void km_log_progress(void *unused, double fraction, const char *text)
{
    enum { BAR = 20, TEXT = 51 }; /* they fit 80 columns, since a line that wraps cannot be redrawn */
    (void)unused;
    if (!is_terminal && time(NULL) < next_line)
        return;
    km_log_clear_progress();
    if (!is_terminal)
        fputs("kinemol: ", stderr);
    if (fraction >= 0 && is_terminal)
        fprintf(stderr, "[%-*.*s] ", BAR, (int)(fraction * BAR), "####################");
    if (fraction >= 0)
        fprintf(stderr, "%3d%% ", (int)(100 * fraction));
    fprintf(stderr, "%.*s%s", TEXT, text, is_terminal ? "" : "\n");
    is_bar_shown = is_terminal;
    next_line = time(NULL) + 30;
}
