/* Trajectories in GROMACS's XTC format. They are written to 0.001 nm. */
#ifndef KM_FORMATS_COORDINATES_XTC_H
#define KM_FORMATS_COORDINATES_XTC_H

#include "formats/coordinates/frame_file.h"
#include "formats/coordinates/xtc_packing.h"

#include <zlib.h>

/* It starts as zeros but for the first two. */
typedef struct km_xtc_writer {
    km_arena *arena;
    int n_atoms;
    km_xtc_ranges ranges;
    km_xtc_point *points;
    unsigned char *bytes;
} km_xtc_writer;

/* Errors of writing show in gzerror. */
km_status km_xtc_write_frame(km_xtc_writer *writer, gzFile file, const km_plain_frame *frame, km_error *err);

/* For km_frame_file_open. */
km_status km_xtc_index(km_frame_file *from, km_error *err);

#endif
