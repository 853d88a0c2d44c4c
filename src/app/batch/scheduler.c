#include "app/batch/scheduler.h"

#include "app/batch/ranks.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <omp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <unistd.h>

/* CPUs */

static double at_most(double threads, double limit) { return limit >= 1 ? fmin(threads, limit) : threads; }

/* Up to two numbers from the start of a file. One that is not there, or is "max", is 0. */
static void read_numbers(const char *folder, const char *name, double numbers[2])
{
    char path[PATH_MAX + 32], line[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    numbers[0] = strtod(file && fgets(line, sizeof line, file) ? line : "", &rest);
    numbers[1] = strtod(rest, NULL);
    if (file)
        fclose(file);
}

/* In CPUs, by the files of cgroup v2 or of v1. */
static double quota_in(const char *folder)
{
    double limit[2], period[2];
    read_numbers(folder, "cpu.max", limit);
    if (limit[0] <= 0) {
        read_numbers(folder, "cpu.cfs_quota_us", limit);
        read_numbers(folder, "cpu.cfs_period_us", period);
        limit[1] = period[0];
    }
    return limit[0] > 0 && limit[1] > 0 ? ceil(limit[0] / limit[1]) : INFINITY;
}

/* A group is bound by those above it too. In a container, its own path may not exist, and the top one is its own. */
static double least_quota(const char *mount, const char *controllers, const char *group)
{
    char folder[PATH_MAX];
    const int top = snprintf(folder, sizeof folder, "%s/%s", mount, controllers);
    snprintf(folder, sizeof folder, "%s/%s%s/", mount, controllers, group);
    double least = INFINITY;
    for (char *slash; (slash = strrchr(folder, '/')) && slash - folder >= top;) {
        *slash = '\0';
        least = fmin(least, quota_in(folder));
    }
    return least;
}

double km_cpu_quota(const char *groups, const char *mount)
{
    double least = fmin(least_quota(mount, "", ""), least_quota(mount, "cpu", ""));
    FILE *file = fopen(groups, "r");
    for (char line[1024]; file && fgets(line, sizeof line, file);) { /* number:controllers:path */
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':'), *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        if (!*controllers || strstr(controllers, "cpu"))
            least = fmin(least, least_quota(mount, controllers, group));
    }
    if (file)
        fclose(file);
    return least;
}

/* OpenMP knows the CPUs that the process is bound to, but not every scheduler binds. */
int km_default_threads(void)
{
    double threads = omp_get_max_threads();
    if (getenv("OMP_NUM_THREADS"))
        return (int)threads;
    const char *const of_node[] = {"SLURM_CPUS_ON_NODE", "NCPUS", "LSB_DJOB_NUMPROC", "NSLOTS"};
    double shared = at_most((double)sysconf(_SC_NPROCESSORS_ONLN), km_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
    for (size_t i = 0; i < sizeof of_node / sizeof *of_node; i++) {
        const char *value = getenv(of_node[i]);
        shared = at_most(shared, value ? strtod(value, NULL) : 0);
    }
    const char *of_task = getenv("SLURM_CPUS_PER_TASK");
    threads = at_most(threads, of_task ? strtod(of_task, NULL) : 0);
    return (int)at_most(threads, fmax(1, floor(shared / km_ranks_on_node())));
}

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
        return km_fail(err, KM_ERR_INPUT,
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

const char *km_stop_signal(void)
{
    const int number = caught;
    if (number == 0)
        return NULL;
    return number == SIGTERM ? "SIGTERM" : number == SIGINT ? "SIGINT" : "SIGUSR1";
}

void km_prepare_limits(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

km_status km_check_open_files(int replicas, int each, km_error *err)
{
    enum { SPARE = 6 }; /* for the checkpoint, drafts and libraries */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur > INT_MAX)
        return KM_OK;
    const int needed = replicas * each + SPARE, limit = (int)files.rlim_cur;
    int vacant = 0;
    for (int descriptor = 0; descriptor < limit && vacant < needed; descriptor++)
        vacant += fcntl(descriptor, F_GETFD) < 0;
    if (vacant < needed)
        return km_fail(err, KM_ERR_INPUT,
                       "the outputs of %d replicas need a limit of %d open files, and it is %d; raise `ulimit -n`, or "
                       "share the replicas among more ranks or jobs",
                       replicas, limit - vacant + needed, limit);
    return KM_OK;
}
