/* The kinemol command, linked so that it says where the time of its dynamics goes. Every task runs on the calling
 * thread, however many threads the work was cut for, so the time outside the tasks is what no core count removes.
 * Nor does any shorten the longest task of each set, so it also finds how long the threads would take at best.
 * The seconds go, as JSON, to the file that SHARES_FILE names. */
#include "base/cpu/parallel.h"
#include "forces/field/field.h"
#include "multibody/factor/factor.h"

#include <kinemol/kinemol.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): these are the names that the linker's --wrap gives. */

enum { STEPS, FIELD, SWEEPS, N_SPANS };

static double in_tasks, shared_out, total[N_SPANS], serial[N_SPANS];
static bool stepping;

typedef struct mark {
    double time, in_tasks;
} mark;

/* The thread's CPU time. That clock is slow to read, so the wall's stands in for it over short intervals. */
static double now(void)
{
    static double last, offset;
    const double wall = omp_get_wtime();
    if (wall - last > 1e-4) {
        struct timespec cpu;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
        offset = (double)cpu.tv_sec + 1e-9 * (double)cpu.tv_nsec - wall;
    }
    last = wall;
    return wall + offset;
}

static mark begin(void) { return (mark){now(), in_tasks}; }

static void end(int span, mark start)
{
    if (!stepping)
        return;
    const double seconds = now() - start.time;
    total[span] += seconds;
    serial[span] += seconds - (in_tasks - start.in_tasks);
}

typedef struct timed_tasks {
    void (*task)(void *context, int k);
    void *context;
    double last, longest;
} timed_tasks;

static void time_task(void *context, int k)
{
    timed_tasks *timed = context;
    timed->task(timed->context, k);
    const double end = now();
    timed->longest = fmax(timed->longest, end - timed->last);
    timed->last = end;
}

__typeof__(km_run_tasks) __real_km_run_tasks;
void __wrap_km_run_tasks(int threads, int count, void (*task)(void *context, int k), void *context)
{
    if (threads <= 1 || count <= 1) {
        __real_km_run_tasks(1, count, task, context);
        return;
    }
    const mark start = begin();
    timed_tasks timed = {task, context, start.time, 0};
    __real_km_run_tasks(1, count, time_task, &timed);
    in_tasks = start.in_tasks + timed.last - start.time;
    shared_out += stepping ? fmax(timed.longest, (timed.last - start.time) / threads) : 0;
}

__typeof__(km_dynamics_advance) __real_km_dynamics_advance;
km_status __wrap_km_dynamics_advance(km_dynamics *dynamics, double duration, km_error *err)
{
    const mark start = begin();
    stepping = true;
    const km_status status = __real_km_dynamics_advance(dynamics, duration, err);
    end(STEPS, start);
    stepping = false;
    return status;
}

__typeof__(km_field_evaluate) __real_km_field_evaluate;
km_status __wrap_km_field_evaluate(const km_field *field, km_field_work *work, const km_configuration *now,
                                   km_vec3 forces[], double energies[], km_error *err)
{
    const mark start = begin();
    const km_status status = __real_km_field_evaluate(field, work, now, forces, energies, err);
    end(FIELD, start);
    return status;
}

__typeof__(km_factor_compute) __real_km_factor_compute;
int __wrap_km_factor_compute(km_factor *factor, const km_kinematics *kin, km_factor_options options)
{
    const mark start = begin();
    const int body = __real_km_factor_compute(factor, kin, options);
    end(SWEEPS, start);
    return body;
}

__typeof__(km_factor_solve_tied) __real_km_factor_solve_tied;
void __wrap_km_factor_solve_tied(const km_factor *factor, const km_kinematics *kin, km_problem *problem)
{
    const mark start = begin();
    __real_km_factor_solve_tied(factor, kin, problem);
    end(SWEEPS, start);
}

#define WRAP_SWEEP(name)                   \
    __typeof__(name) __real_##name;        \
    void __wrap_##name(km_kinematics *kin) \
    {                                      \
        const mark start = begin();        \
        __real_##name(kin);                \
        end(SWEEPS, start);                \
    }
WRAP_SWEEP(km_kinematics_position)
WRAP_SWEEP(km_kinematics_velocity)

/* NOLINTEND(bugprone-reserved-identifier) */

__attribute__((destructor)) static void write_shares(void)
{
    const char *path = getenv("SHARES_FILE");
    FILE *file = path ? fopen(path, "w") : NULL;
    if (!file)
        return;
    fprintf(file,
            "{\"steps\": %g, \"serial\": %g, \"field\": %g, \"serial_field\": %g, \"sweeps\": %g, \"shared\": %g}\n",
            total[STEPS], serial[STEPS], total[FIELD], serial[FIELD], total[SWEEPS], shared_out);
    fclose(file);
}
