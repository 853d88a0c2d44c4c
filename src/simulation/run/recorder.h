/* Writes a run's frames, on an even grid of times that runs on across the protocol's steps. */
#ifndef KM_SIMULATION_RUN_RECORDER_H
#define KM_SIMULATION_RUN_RECORDER_H

#include "formats/hdf5/h5md.h"
#include "simulation/run/energies.h"
#include "simulation/run/files.h"
#include "simulation/run/plan.h"

enum { KM_STAMP_SIZE = 3 };

typedef struct km_recorder {
    km_arena arena;
    const km_plan *plan;
    km_files files;
    int64_t seed;
    int threads;
    bool exchanges;
    const char *ensemble; /* from km_describe_replicas */
    int walker;
    int protocol_step; /* from 1; 0 before the first */
    double every;
    int64_t frames;                   /* written so far */
    int64_t next_tick;                /* the next frame is due at this many times `every` */
    double last_potential;            /* of the last frame; NaN if that is not known */
    uint64_t last_checksum;           /* likewise, in the trajectory; or 0 */
    int64_t closed_as[KM_STAMP_SIZE]; /* the trajectory's size and time if that closed it, or else zeros */
    km_molecules *selection;          /* the structure of the trajectory's atoms; NULL if that is all of them */
    bool *chosen, *present;
    int *listed; /* the atom in each place of the selection */
    km_h5md *trajectory;
    km_energies_file energies;
    km_vec3 *atoms, *origins;
    km_quat *orientations;
    double *terms, *quantities;
} km_recorder;

/* Names and locks the outputs. No file changes until the first frame. Close the recorder whether or not this succeeds.
 */
km_status km_recorder_open(km_recorder *recorder, const km_plan *plan, int replica, int threads, bool wants_checkpoint,
                           const km_notes *notes, km_error *err);
/* A recorder of just one more trajectory of the same run, whose name has been checked. It has all the atoms. */
km_status km_recorder_open_beside(km_recorder *recorder, const km_recorder *other, const char *path, double every,
                                  km_error *err);
void km_recorder_close(km_recorder *recorder);

/* Puts all frames on the disk, and brings the counts that a checkpoint keeps up to date. */
km_status km_recorder_flush(km_recorder *recorder, bool closing, km_error *err);
/* Takes up the files again as those counts describe them, and drops whatever was written later. */
km_status km_recorder_resume(km_recorder *recorder, const km_system *system, km_error *err);

/* The time of the next frame; infinite if no frames are kept. */
double km_recorder_due(const km_recorder *recorder);
/* Writes a frame if one is due within `slack` of the state's time. `step` counts over the whole protocol,
 * and `temperature` is as the library gives it. */
km_status km_recorder_offer(km_recorder *recorder, km_state *state, int64_t step, double temperature, double slack,
                            km_error *err);
/* Writes a frame now, whether or not one is due. */
km_status km_recorder_take(km_recorder *recorder, km_state *state, int64_t step, double temperature, km_error *err);
/* Writes the final state and structure, and the only frame of a run that had no dynamics. */
km_status km_recorder_finish(km_recorder *recorder, km_state *state, km_error *err);

#endif
