#include "base/cpu/parallel.h"

#include <math.h>
#include <omp.h>
#include <stdint.h>
#include <stdlib.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
static const uint64_t flush_bits = 0x8040; /* flush to zero, and denormals are zero */
static uint64_t get_mode(void) { return _mm_getcsr(); }
static void set_mode(uint64_t mode) { _mm_setcsr((unsigned)mode); }
#elif defined(__aarch64__)
static const uint64_t flush_bits = 1U << 24;
static uint64_t get_mode(void)
{
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static void set_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
static const uint64_t flush_bits = 0;
static uint64_t get_mode(void) { return 0; }
static void set_mode(uint64_t mode) { (void)mode; }
#endif

/* Returns the mode to restore. */
static uint64_t flush_denormals(void)
{
    const uint64_t mode = get_mode();
    set_mode(mode | flush_bits);
    return mode;
}

/* Where other jobs hold the cores, threads spin waiting for one that is not running, and a step can take a hundred
 * times longer than on one thread. So each caller keeps account of the time that its team saves, and after a loss works
 * alone for a while. No result depends on that. */
#define MOST_CREDIT 0.05 /* s: old gains excuse a hiccup, but not a lasting loss */
#define MOST_DEBT 0.005
#define ALONE_PER_LOSS 30
#define LONGEST_ALONE 2.0

static _Thread_local struct {
    double balance, alone_until, seconds_alone;
    bool is_kept;
} team;

double km_seconds_alone(void) { return team.seconds_alone - fmax(0, team.alone_until - omp_get_wtime()); }

void km_keep_threads(bool keeps)
{
    team.seconds_alone = km_seconds_alone();
    team.alone_until = 0;
    team.is_kept = keeps;
}

static void settle_account(double saved, double now)
{
    team.balance = fmin(MOST_CREDIT, team.balance + saved);
    if (team.balance < -MOST_DEBT) {
        const bool is_kept = team.is_kept || getenv("KINEMOL_KEEP_THREADS");
        const double spell = is_kept ? 0 : fmin(LONGEST_ALONE, -ALONE_PER_LOSS * team.balance);
        team.alone_until = now + spell;
        team.seconds_alone += spell;
        team.balance = 0;
    }
}

void km_run_tasks(int threads, int count, void (*task)(void *context, int k), void *context)
{
    const bool can_share = threads > 1 && count > 1;
    const double start = can_share ? omp_get_wtime() : 0;
    if (!can_share || start < team.alone_until) {
        const uint64_t mode = flush_denormals();
        for (int k = 0; k < count; k++)
            task(context, k);
        set_mode(mode);
        return;
    }
    double busy = 0;
#pragma omp parallel num_threads(threads) reduction(+ : busy)
    {
        const uint64_t mode = flush_denormals();
        const double joined = omp_get_wtime();
        /* A thread's first task is always the same one, so it finds that task's data in its own cache. */
        if (omp_get_thread_num() < count)
            task(context, omp_get_thread_num());
#pragma omp for schedule(dynamic) nowait
        for (int k = omp_get_num_threads(); k < count; k++)
            task(context, k);
        busy += omp_get_wtime() - joined;
        set_mode(mode);
    }
    const double end = omp_get_wtime();
    settle_account(busy - (end - start), end);
}
