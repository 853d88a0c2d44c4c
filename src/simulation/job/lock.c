#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): F_OFD_SETLK needs it */

#include "simulation/job/lock.h"

#include "simulation/input/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_still_at(int file, const char *path)
{
    struct stat held, named;
    return fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

km_status km_lock_take(km_lock *lock, const char *output, km_arena *arena, const km_notes *notes, km_error *err)
{
    const char *name = strrchr(output, '/') ? strrchr(output, '/') + 1 : output;
    const char *path = km_format(arena, "%.*s.%s.lock", (int)(name - output), output, name);
    if (!path)
        return km_no_memory(err, "the names of the outputs");

    /* A run that ends removes its lock file, perhaps just after this one has opened it. */
    while (!lock->path) {
        const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (file < 0)
            return km_fail(err, KM_ERR_IO, "cannot write %s: %s", output, strerror(errno));
        const bool taken = fcntl(file, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) == 0;
        if (!taken && (errno == EACCES || errno == EAGAIN)) {
            close(file);
            return km_fail(err, KM_ERR_IO,
                           "another run is writing %s; let it end, or name another output. The processes of a launcher "
                           "share a study only if it has replicas, and kinemol was built with MPI",
                           output);
        }
        if (!taken)
            km_note(notes, KM_NOTE_WARNING, "%s cannot be locked (%s), so take care that no other run writes it",
                    output, strerror(errno));
        if (!taken || is_still_at(file, path))
            *lock = (km_lock){path, file};
        else
            close(file);
    }
    return KM_OK;
}

void km_lock_release(km_lock *lock)
{
    if (!lock->path)
        return;
    unlink(lock->path);
    close(lock->file);
    lock->path = NULL;
}
