/* What km_h5md is made of, for the files that lay a trajectory out, resume it and write its frames. */
#ifndef KM_FORMATS_HDF5_H5MD_WRITER_H
#define KM_FORMATS_HDF5_H5MD_WRITER_H

#include "formats/hdf5/file.h"
#include "formats/hdf5/h5md.h"

/* The datasets that grow by a row with each frame. The forces' quantities follow them. */
enum {
    STEP,
    TIME,
    POSITION,
    KINETIC,
    POTENTIAL,
    TEMPERATURE,
    ORIGINS,
    ORIENTATIONS,
    WALKER,
    CURRENT,
    EDGES,
    PRESENT,
    QUANTITIES
};
enum { LONGEST_PATH = 264 };

struct km_h5md {
    km_arena arena;
    km_hdf5 h5;
    int n_series;
    hid_t *series;  /* 0 for one that this file lacks */
    hid_t *finals;  /* the same for the final state, with one row or none; they follow `series` in one array */
    hsize_t frames; /* in the file */
    int n_particles;
    bool has_atoms, has_final;
    double nanometres; /* in the caller's unit of length */
    float *positions;
    double precision;
    bool compresses;
    uint64_t last_checksum;

    /* A write costs as much as many steps of a small system, so frames that come quickly are written in batches. */
    char **batch;
    size_t *row_bytes, frame_bytes;
    hsize_t waiting, most_waiting;
    double last_write; /* by the clock */
};

static inline hid_t check(km_h5md *to, hid_t result) { return km_hdf5_check(&to->h5, result); }

/* Makes a file with all its constant data, and its series empty. */
void km_h5md_lay_out(km_h5md *to, const char *path, unsigned mode, const km_h5md_def *def);
void km_h5md_close_file(km_h5md *to);
void km_h5md_append_rows(km_h5md *to, hid_t series, hid_t type, hsize_t first, hsize_t count, const void *rows);
/* Of a frame's particles, as they are stored, and of its energies. It is never 0. */
uint64_t km_h5md_checksum_of(const km_h5md *to, double kinetic, double potential);

km_status km_h5md_resume(km_h5md *to, const char *draft, const km_h5md_def *def, km_error *err);

#endif
