#include "simulation/job/resources.h"

#include <kinemol/simulation.h>

#include <fcntl.h>
#include <hdf5.h>
#include <limits.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

static double count_processes(int known)
{
    const char *const sizes[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "SLURM_STEP_TASKS_PER_NODE"};
    long found = known;
    for (size_t i = 0; found < 1 && i < sizeof sizes / sizeof *sizes; i++) {
        const char *size = getenv(sizes[i]);
        found = size ? strtol(size, NULL, 10) : 0;
    }
    return fmax(1, (double)found);
}

/* OpenMP knows the CPUs that the process is bound to, but not every scheduler binds. */
int km_default_threads(int processes_on_node)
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
    return (int)at_most(threads, fmax(1, floor(shared / count_processes(processes_on_node))));
}

/* The process */

void km_configure_process(void)
{
    H5dont_atexit();
    setenv("OPENBLAS_NUM_THREADS", "1", 0); /* it would take every core of the node, whatever the job was given */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

km_status km_check_open_files(int replicas, int each, km_error *err)
{
    enum { SPARE = 6 }; /* for the checkpoint, temporary files and libraries */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur > INT_MAX)
        return KM_OK;
    const int needed = replicas * each + SPARE, limit = (int)files.rlim_cur;
    int unused = 0;
    for (int descriptor = 0; descriptor < limit && unused < needed; descriptor++)
        unused += fcntl(descriptor, F_GETFD) < 0;
    if (unused < needed)
        return km_fail(err, KM_ERR_INPUT,
                       "the outputs of %d replicas need a limit of %d open files, and it is %d; raise `ulimit -n`, or "
                       "share the replicas among more ranks or jobs",
                       replicas, limit - unused + needed, limit);
    return KM_OK;
}
