/* Keeps two runs from writing one file, even in one process. The lock is the system's, so it dies with its process,
 * however that ends. It is held on a hidden file beside the output, which readers are then free to open. */
#ifndef KM_SIMULATION_JOB_LOCK_H
#define KM_SIMULATION_JOB_LOCK_H

#include "base/arena.h"
#include "base/error.h"

typedef struct km_lock {
    const char *path; /* NULL if it is not held */
    int file;
} km_lock;

/* Where the file system has no locks, this warns and succeeds. */
km_status km_lock_take(km_lock *lock, const char *output, km_arena *arena, const km_notes *notes, km_error *err);
void km_lock_release(km_lock *lock);

#endif
