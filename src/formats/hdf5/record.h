/* What a trajectory holds beside its positions: where the run came from, what the atoms and bodies are, and the numbers
 * that were observed in each frame. docs/output.md gives the layout. */
#ifndef KM_FORMATS_HDF5_RECORD_H
#define KM_FORMATS_HDF5_RECORD_H

#include "formats/hdf5/frames.h"
#include "formats/hdf5/h5md.h"

typedef struct km_observable {
    const char *name, *unit; /* as in the file; the unit is "" if there is none */
    hid_t values;
    double value; /* in the frame last read */
} km_observable;

/* Its arrays are in the arena of the frames. */
typedef struct km_record {
    const char *version, *kernel, *input, *settings, *forcefield;
    int64_t seed;
    int threads;
    const char *ensemble; /* as in km_h5md_def; "" if there is none */
    bool si;
    bool has_atoms;     /* or else the particles are the bodies' origins */
    bool is_open;       /* molecules come and go, and an absent atom's position is NaN */
    bool has_own_beads; /* the atoms are the beads of a topology, such as Martini's */
    double *masses;
    int n_bonds, n_bodies, n_observables;
    int *bonds;
    const char **body_names;
    km_observable *observables;
    km_body_layout body_layout;
    const char *checkpoint; /* its path; NULL if the trajectory does not say how far its run has come */
    double duration;        /* of the whole protocol; 0 if that is not known */
    bool is_finished;       /* there is a final state */

    /* Of the frame last read */
    int protocol_step; /* from 0; -1 if that is not known */
    int walker;        /* in a replica exchange; or -1 */
    km_vec3 *origins;
    km_quat *orientations;

    hid_t step_series, walker_series, origin_series, orientation_series;
} km_record;

/* Lowers the count of frames if some series is shorter. Close whether or not this succeeds, and before the frames. */
km_status km_record_open(km_record *record, km_frames *frames, km_error *err);
/* The observables and the protocol's step. */
km_status km_record_read(km_record *record, km_frames *frames, int64_t index, km_error *err);
km_status km_record_read_poses(km_record *record, km_frames *frames, int64_t index, km_error *err);
/* Of a finished run: reads its final state as if that were a frame, with the poses. It lacks some observables, which
 * become NaN. */
km_status km_record_read_final(km_record *record, km_frames *frames, km_error *err);
void km_record_close(km_record *record);

#endif
