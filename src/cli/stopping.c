#include "stopping.h"

#include "errors.h"

#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

/* Time */

/* As Slurm writes it: [[days-]hours:]minutes:seconds. NaN if it is not that. */
static double read_clock_form(const char *text)
{
    char *end;
    double days = 0, seconds = 0;
    int fields = 0;
    const bool has_days = strchr(text, '-') != NULL;
    if (has_days) {
        days = (double)strtol(text, &end, 10);
        if (!isdigit((unsigned char)*text) || *end != '-')
            return NAN;
        text = end + 1;
    }
    do {
        if (!isdigit((unsigned char)*text))
            return NAN;
        seconds = 60 * seconds + (double)strtol(text, &end, 10);
        fields++;
        text = end + 1;
    } while (*end == ':');
    return !*end && (fields == 3 || (fields == 2 && !has_days)) ? 86400 * days + seconds : NAN;
}

static double seconds_in(const char *unit, size_t length)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (length > 0 && strncasecmp(unit, units[i].name, length) == 0)
            return units[i].seconds;
    return NAN;
}

static double read_unit_form(const char *text)
{
    double seconds = 0;
    while (isdigit((unsigned char)*text)) {
        char *unit;
        const double number = strtod(text, &unit);
        unit += strspn(unit, " ");
        for (text = unit; isalpha((unsigned char)*text);)
            text++;
        seconds += number * seconds_in(unit, (size_t)(text - unit));
        text += strspn(text, " ");
    }
    return *text ? NAN : seconds;
}

km_status km_read_wall_time(const char *text, double *seconds, km_error *err)
{
    *seconds = strchr(text, ':') ? read_clock_form(text) : read_unit_form(text);
    if (!(*seconds > 0 && isfinite(*seconds)))
        return FAIL(err, KM_ERR_INPUT,
                    "--max-time is '%s'; give a positive time with its unit, such as 23h, 1h30m, 90s or 23:30:00",
                    text);
    return KM_OK;
}

/* Signals */

static atomic_int caught;

static void remember(int number) { caught = number; }

void km_catch_signals(void)
{
    struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGUSR1, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
}

const char *km_stop_signal(void *unused)
{
    (void)unused;
    const int number = caught;
    if (number == 0)
        return NULL;
    return number == SIGTERM ? "SIGTERM" : number == SIGINT ? "SIGINT" : "SIGUSR1";
}
