/* The parts of a checkpoint, for a caller that keeps more in one than the public functions do.
 * docs/cluster.md gives the layout. */
#ifndef KM_FORMATS_HDF5_CHECKPOINT_H
#define KM_FORMATS_HDF5_CHECKPOINT_H

#include "base/variables.h"
#include "formats/hdf5/file.h"

#include <kinemol/checkpoint.h>

/* Raise it only if an older release could misread the file. A variable that is added or renamed is no such case. */
enum { KM_CHECKPOINT_FORMAT = 2 };

typedef struct km_checkpoint {
    km_hdf5 h5;
    km_arena arena;
    const char *draft;
    int format; /* of one that is read */
} km_checkpoint;

/* A checkpoint is written to a draft, by one process or by several in turn, and then committed. Between a begin or an
 * open, whether or not it succeeds, and the close, no other thread can use HDF5. A failed write shows at the close. */
km_status km_checkpoint_begin(km_checkpoint *to, const char *path, bool is_first, km_error *err);
km_status km_checkpoint_open(km_checkpoint *from, const char *path, km_error *err);
/* Returns `status` if that is a failure. */
km_status km_checkpoint_close(km_checkpoint *checkpoint, km_status status, km_error *err);
/* Puts the draft in the checkpoint's place or, if `status` is a failure, removes it. */
km_status km_checkpoint_commit(const char *path, km_status status, km_error *err);

/* Reads every array of an open checkpoint, and so finds any damage before a part of it is used. */
km_status km_checkpoint_verify(km_checkpoint *from, km_error *err);

/* A part of a replica or, with a replica of -1, of the whole. */
void km_checkpoint_put(km_checkpoint *to, int replica, const char *part, const km_variables *list);
/* A variable that the file lacks keeps its value, and *whole, which may be NULL, is cleared. */
km_status km_checkpoint_get(km_checkpoint *from, int replica, const char *part, const km_variables *list, bool *whole,
                            km_error *err);

void km_checkpoint_put_text(km_checkpoint *to, const char *name, const char *text);
/* The text lasts until the close. It is NULL if there is none. */
km_status km_checkpoint_get_text(km_checkpoint *from, const char *name, const char **out, km_error *err);

/* What the public functions save and load. */
km_status km_checkpoint_put_state(km_checkpoint *to, int replica, km_state *state, const km_dynamics *dynamics,
                                  km_error *err);
km_status km_checkpoint_get_state(km_checkpoint *from, int replica, km_state *state, km_dynamics *dynamics,
                                  const km_notes *notes, km_error *err);

#endif
