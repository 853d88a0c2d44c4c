/* Reads the positions of a trajectory that kinemol wrote, one frame at a time. */
#ifndef KM_FORMATS_HDF5_FRAMES_H
#define KM_FORMATS_HDF5_FRAMES_H

#include "base/arena.h"
#include "formats/hdf5/file.h"

typedef struct km_frames {
    int64_t count;
    int n_particles;
    bool has_box;
    double picoseconds; /* in its unit of time */

    /* Of the frame last read */
    int64_t step;
    double time;
    km_vec3 *positions;
    km_mat3 box;

    km_arena arena;
    km_hdf5 h5;
    hid_t steps, times, values, edges;
} km_frames;

/* `path` is borrowed. Last frames that a kill left unfinished are not counted. Close whether or not this succeeds. */
km_status km_frames_open(km_frames *frames, const char *path, km_error *err);
km_status km_frames_read(km_frames *frames, int64_t index, km_error *err);
/* The first frame that is earlier than the one before it, which H5MD forbids; or 0. */
int64_t km_frames_first_out_of_order(const km_frames *frames);
void km_frames_close(km_frames *frames);

/* Opens a series, and lowers the count of frames to its length. A `rows` of 0 is for the particles, and accepts any
 * number of them in a frame. */
hid_t km_frames_series(km_frames *frames, const char *path, hsize_t rows, hsize_t width);
/* All the frames' values of a series that has one number in each. */
km_status km_frames_read_series(km_frames *frames, hid_t series, double values[], km_error *err);

#endif
