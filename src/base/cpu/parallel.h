/* Numbered tasks, shared among threads. */
#ifndef KM_BASE_PARALLEL_H
#define KM_BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

/* Calls task(context, k) once for each k below `count`, on up to `threads` threads, with denormal numbers flushed to
 * zero. Any thread may get any task, so a task must write only to places that are its own. Results then depend on how
 * the work was cut into tasks, and not on how many threads OpenMP grants. */
void km_run_tasks(int threads, int count, void (*task)(void *context, int k), void *context);

/* The same for long tasks that each share their own work through km_run_tasks, with up to `teams` at a time. */
void km_run_teams(int teams, int count, void (*task)(void *context, int k), void *context);
/* False if OpenMP is told to bind its threads, since it would then give every team the same CPUs. */
bool km_can_run_teams(void);

/* Where other jobs hold the cores, a caller of km_run_tasks falls back to working alone for a while. This is the sum of
 * those spells for the calling thread, in seconds. */
double km_seconds_alone(void);
/* Turns that off for the calling thread, as KINEMOL_KEEP_THREADS does for all, or on again. */
void km_keep_threads(bool keeps);

/* How many of the threads are worth waking for `count` items, if each needs at least `least` to pay its way. */
static inline int km_threads_for(int threads, size_t count, size_t least)
{
    return count / least >= (size_t)threads ? threads : count / least > 1 ? (int)(count / least) : 1;
}

/* memcpy, or with no `from` a memset to zero, shared among the threads when it is large. */
void km_copy_in_parallel(int threads, void *to, const void *from, size_t size);

typedef struct km_span {
    int begin, end; /* `end` is the first that is not included */
} km_span;

/* Part k of `parts` nearly equal parts of `count` items. */
static inline km_span km_part_of(int count, int k, int parts)
{
    return (km_span){(int)((long long)count * k / parts), (int)((long long)count * (k + 1) / parts)};
}

#endif
