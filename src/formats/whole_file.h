/* A file that is written whole or not at all, so that a full disk does not cost the one that it replaces. */
#ifndef KM_FORMATS_WHOLE_FILE_H
#define KM_FORMATS_WHOLE_FILE_H

#include "base/error.h"

#include <limits.h>
#include <zlib.h>

typedef struct km_whole_file {
    gzFile file; /* NULL unless it is open. Writes to it need no checks */
    char path[PATH_MAX], draft[PATH_MAX + 48];
} km_whole_file;

/* In any case. */
bool km_name_ends_in(const char *path, const char *ending);
/* The same, with or without .gz after it. */
bool km_name_has_format(const char *path, const char *ending);
/* The length of a path without this ending, if it has it. */
size_t km_length_before(const char *path, const char *ending);
/* Whether both exist, and are one file. Either may be NULL. */
bool km_is_same_file(const char *a, const char *b);
/* Fails if something is there already, unless that is a file and may be replaced. */
km_status km_check_output(const char *path, bool overwrite, km_error *err);

/* It is gzipped if its name ends in .gz. */
km_status km_whole_file_open(km_whole_file *out, const char *path, km_error *err);
/* Puts the file in place if `status` is KM_OK, and otherwise drops it and passes the status on. Accepts one that is not
 * open. */
km_status km_whole_file_close(km_whole_file *out, km_status status, km_error *err);

/* Both, around a function that writes the contents in the "C" locale. */
km_status km_write_whole_file(const char *path, km_status (*fill)(gzFile file, void *user, km_error *err), void *user,
                              km_error *err);

#endif
