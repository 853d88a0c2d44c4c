/* What trajectories and checkpoints share of their use of HDF5. */
#ifndef KM_FORMATS_HDF5_FILE_H
#define KM_FORMATS_HDF5_FILE_H

#include "base/arena.h"
#include "base/error.h"

#include <hdf5.h>

/* The bytes of data in a chunk that, with its checksums, lies within one sector of the disk. It is then rewritten whole
 * or not at all, whenever the process or the power fails. */
enum { KM_HDF5_ATOMIC_CHUNK = 240 };

typedef struct km_hdf5 {
    const char *path; /* for messages; borrowed */
    hid_t file;
    hid_t links; /* makes a new link's missing groups */
    hid_t exact; /* makes a read fail where HDF5 would clip or round a number */
    bool writes;
    bool aligns_chunks; /* as KM_HDF5_ATOMIC_CHUNK needs; set it before opening */
    int failure;        /* errno at the first failure, or -1 if that said nothing; 0 while all is well */
    char flaw[400];     /* what was wrong, if that is known */
} km_hdf5;

/* Most builds of HDF5 serve one thread at a time, so every use of it lies between these two. */
void km_hdf5_enter(void);
void km_hdf5_leave(void);

/* Makes it a failure if any call since km_hdf5_enter has met a wrong checksum, even one that only asked whether
 * something is there. */
void km_hdf5_heed_checksums(km_hdf5 *from);

/* HDF5 answers an invalid handle with another failure, so a sequence of calls needs one test, at its end. */
hid_t km_hdf5_check(km_hdf5 *to, hid_t result);
/* A failure, unless something holds of the object at this path. The flaw follows the path in the message. */
void km_hdf5_require(km_hdf5 *from, bool holds, const char *path, const char *flaw);
km_status km_hdf5_outcome(const km_hdf5 *to, km_error *err);

/* `mode` is H5F_ACC_EXCL or H5F_ACC_TRUNC to make a file, H5F_ACC_RDWR or H5F_ACC_RDONLY to open one. */
void km_hdf5_open(km_hdf5 *to, const char *path, unsigned mode);
void km_hdf5_close(km_hdf5 *to);

/* Fails unless the file can grow by this much. HDF5 cannot recover from a write that fails, and may by then have
 * damaged what the file held. */
void km_hdf5_probe_room(km_hdf5 *to, const char *path, size_t bytes);
/* Returns once a file, or a folder's list of names, is on the disk. */
void km_hdf5_sync(km_hdf5 *to, const char *path);
/* Puts a finished draft in the place of to->path, in one step that survives a loss of power. */
void km_hdf5_replace(km_hdf5 *to, const char *draft);

hid_t km_hdf5_string_type(km_hdf5 *to, size_t size, H5T_cset_t characters);
hid_t km_hdf5_space(km_hdf5 *to, int rank, const hsize_t shape[]);

/* Makes a dataset's layout one of chunks with checksums. Unless they are compressed, each keeps its size and place. */
void km_hdf5_set_chunks(km_hdf5 *to, hid_t layout, int rank, const hsize_t chunk[], bool compresses);
bool km_hdf5_has_checksums(hid_t data);

/* A count of 0 makes a scalar. */
void km_hdf5_put_attribute(km_hdf5 *to, const char *object, const char *name, hid_t type, hsize_t count,
                           const void *values);
void km_hdf5_put_label(km_hdf5 *to, const char *object, const char *name, const char *text);
void km_hdf5_put_group(km_hdf5 *to, const char *path);
void km_hdf5_put_data(km_hdf5 *to, const char *path, hid_t type, int rank, const hsize_t shape[], const void *values);
void km_hdf5_put_text(km_hdf5 *to, const char *path, const char *text);

/* An attribute that holds one. */
int64_t km_hdf5_integer(km_hdf5 *from, const char *object, const char *name);
/* A string that is an attribute, which is "" if absent, and one that is a dataset. They live in the arena. */
const char *km_hdf5_label(km_hdf5 *from, km_arena *arena, const char *object, const char *name);
const char *km_hdf5_text(km_hdf5 *from, km_arena *arena, const char *path);
/* Whether there is an object at this path. */
bool km_hdf5_has(const km_hdf5 *from, const char *path);
/* Opens a dataset, unless it claims more than its file could hold: HDF5 would make up the rest. */
hid_t km_hdf5_open_data(km_hdf5 *from, const char *path);
/* Reads a whole dataset, unless it was never written. */
void km_hdf5_read_all(km_hdf5 *from, hid_t data, const char *path, hid_t type, void *values);
/* Of a dataset: its rank, with its shape padded by ones. A rank above 3 is a failure. */
int km_hdf5_shape(km_hdf5 *from, hid_t data, hsize_t shape[3]);
/* Reads or writes whole rows of a dataset, which lie along its first axis. */
void km_hdf5_read_rows(km_hdf5 *from, hid_t data, hid_t type, hsize_t first, hsize_t count, void *rows);
void km_hdf5_write_rows(km_hdf5 *to, hid_t data, hid_t type, hsize_t first, hsize_t count, const void *rows);

#endif
