/* How every compiled driver, ours or a peer's, times its work. For C and C++. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <math.h>
#include <time.h>

/* CPU seconds per call, in the fastest of several batches: other work on the machine only ever adds time. */
static inline double seconds_per_call(void (*work)(void *), void *context)
{
    double best = INFINITY;
    long calls = 1;
    for (int batches = 0; batches < 5;) {
        const clock_t start = clock();
        for (long call = 0; call < calls; call++)
            work(context);
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        if (seconds < 0.04) {
            calls *= 2;
        } else {
            best = fmin(best, seconds / (double)calls);
            batches++;
        }
    }
    return best;
}

#endif
