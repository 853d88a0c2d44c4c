/* Numbered tasks, shared among threads. */
#ifndef KM_BASE_PARALLEL_H
#define KM_BASE_PARALLEL_H

/* Calls task(context, k) once for each k below `count`, on up to `threads` threads, with denormal numbers flushed to
 * zero. Any thread may get any task, so a task must write only to places that are its own. Results then depend on how
 * the work was cut into tasks, and not on how many threads OpenMP grants. */
void km_run_tasks(int threads, int count, void (*task)(void *context, int k), void *context);

typedef struct km_span {
    int begin, end; /* `end` is the first that is not included */
} km_span;

/* Part k of `parts` nearly equal parts of `count` items. */
static inline km_span km_part_of(int count, int k, int parts)
{
    return (km_span){(int)((long long)count * k / parts), (int)((long long)count * (k + 1) / parts)};
}

#endif
