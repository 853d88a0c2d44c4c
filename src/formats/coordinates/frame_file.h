/* A DCD or XTC file that is open for reading. These hold only positions, a box and a time, for each frame. */
#ifndef KM_FORMATS_COORDINATES_FRAME_FILE_H
#define KM_FORMATS_COORDINATES_FRAME_FILE_H

#include "base/arena.h"
#include "base/error.h"

#include <stdio.h>

typedef struct km_frame_file km_frame_file;

/* In nm and ps. */
typedef struct km_plain_frame {
    int64_t step;
    double time;
    km_mat3 box; /* zeros if there is none */
    km_vec3 *positions;
} km_plain_frame;

struct km_frame_file {
    km_arena arena;
    const char *path;
    FILE *file;
    int64_t size;
    unsigned char *bytes; /* those last fetched */

    /* These are for the format to fill in. */
    int n_atoms;
    int64_t count;
    bool is_cut_short;          /* a part of a frame follows those */
    bool lacks_times;           /* so they are made up */
    int64_t first_out_of_order; /* earlier than the frame before it; or 0 */
    void *layout;
    km_status (*read)(km_frame_file *from, int64_t index, km_plain_frame *out, km_error *err);
};

/* `path` is borrowed. `index` is the format's. Close the file whether or not this succeeds. */
km_status km_frame_file_open(km_frame_file *from, const char *path,
                             km_status (*index)(km_frame_file *from, km_error *err), km_error *err);
void km_frame_file_close(km_frame_file *from);

/* For the formats. The first reads into `bytes`. */
km_status km_frame_file_fetch(km_frame_file *from, int64_t offset, int64_t count, km_error *err);
km_status km_frame_file_damaged(const km_frame_file *from, int64_t index, km_error *err);
/* The decimal number of this many digits that a time was before it was stored as a float. */
double km_round_to_digits(double value, int digits);

#endif
