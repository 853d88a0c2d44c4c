#include "formats/whole_file.h"

#include "base/plain_locale.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool ends_in(const char *path, size_t length, const char *ending)
{
    return length > strlen(ending) && strncasecmp(path + length - strlen(ending), ending, strlen(ending)) == 0;
}

bool km_name_ends_in(const char *path, const char *ending) { return ends_in(path, strlen(path), ending); }

bool km_name_has_format(const char *path, const char *ending)
{
    return ends_in(path, km_length_before(path, ".gz"), ending);
}

size_t km_length_before(const char *path, const char *ending)
{
    return strlen(path) - (km_name_ends_in(path, ending) ? strlen(ending) : 0);
}

bool km_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

km_status km_check_output(const char *path, bool overwrite, km_error *err)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return KM_OK;
    if (!S_ISREG(found.st_mode))
        return km_fail(err, KM_ERR_INPUT, "the output %s is a folder or a device; name an ordinary file", path);
    if (!overwrite)
        return km_fail(err, KM_ERR_INPUT, "%s exists; move it, name another output, or pass --overwrite", path);
    return KM_OK;
}

static km_status cannot_write(const char *path, int cause, km_error *err)
{
    if (cause == ENOMEM)
        return km_no_memory(err, path);
    return km_fail(err, KM_ERR_IO, "cannot write %s: %s", path, strerror(cause));
}

/* Returns the errno of the first failure, or 0. zlib remembers that a write failed, but not why. */
static int close_file(gzFile file)
{
    int code;
    gzerror(file, &code);
    const int cause = errno, closing = gzclose(file);
    if (code == Z_MEM_ERROR || closing == Z_MEM_ERROR)
        return ENOMEM;
    if (closing == Z_ERRNO)
        return errno;
    if (code == Z_OK && closing == Z_OK)
        return 0;
    return cause ? cause : EIO;
}

km_status km_whole_file_open(km_whole_file *out, const char *path, km_error *err)
{
    static atomic_uint n_drafts; /* two threads may write to one path */
    out->file = NULL;
    if (snprintf(out->path, sizeof out->path, "%s", path) >= (int)sizeof out->path)
        return cannot_write(path, ENAMETOOLONG, err);
    snprintf(out->draft, sizeof out->draft, "%s.%ld-%u.part", path, (long)getpid(), n_drafts++);
    out->file = gzopen(out->draft, km_name_ends_in(path, ".gz") ? "wbe" : "wTe");
    return out->file ? KM_OK : cannot_write(path, errno, err);
}

km_status km_whole_file_close(km_whole_file *out, km_status status, km_error *err)
{
    if (!out->file)
        return status;
    const int cause = close_file(out->file);
    out->file = NULL;
    if (status == KM_OK && (cause != 0 || rename(out->draft, out->path) != 0))
        status = cannot_write(out->path, cause ? cause : errno, err);
    if (status != KM_OK)
        unlink(out->draft);
    return status;
}

km_status km_write_whole_file(const char *path, km_status (*fill)(gzFile file, void *user, km_error *err), void *user,
                              km_error *err)
{
    km_whole_file whole;
    KM_TRY(km_whole_file_open(&whole, path, err));
    KM_IN_PLAIN_LOCALE;
    return km_whole_file_close(&whole, fill(whole.file, user, err), err);
}
