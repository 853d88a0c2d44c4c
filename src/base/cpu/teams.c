/* OpenMP would start new threads for every region that is nested in another. A thread of our own keeps its team. */
#include "base/cpu/parallel.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct queue {
    atomic_int next;
    int count;
    void (*task)(void *context, int k);
    void *context;
    int taken; /* in the copy that a leader makes */
} queue;

static void run_taken(void *context, int k)
{
    const queue *own = context;
    own->task(own->context, own->taken + k);
}

static void *lead(void *context)
{
    queue *shared = context, own = {.task = shared->task, .context = shared->context};
    while ((own.taken = atomic_fetch_add(&shared->next, 1)) < shared->count)
        km_run_tasks(1, 1, run_taken, &own);
    return NULL;
}

bool km_can_run_teams(void) { return omp_get_proc_bind() == omp_proc_bind_false; }

void km_run_teams(int teams, int count, void (*task)(void *context, int k), void *context)
{
    enum { MOST_TEAMS = 512 };
    pthread_t leaders[MOST_TEAMS];
    queue shared = {.count = count, .task = task, .context = context};
    int started = 0;
    while (started < teams - 1 && started < MOST_TEAMS && pthread_create(&leaders[started], NULL, lead, &shared) == 0)
        started++;
    lead(&shared);
    while (started > 0)
        pthread_join(leaders[--started], NULL);
}
