/* Checkpoints: a state, and the dynamics that moves it, in an HDF5 file that every later release can read. */
#ifndef KINEMOL_CHECKPOINT_H
#define KINEMOL_CHECKPOINT_H

#include <kinemol/studies.h>

/* Replaces the file in one step, so a failure or a kill leaves the old one whole. `dynamics` is the one that
 * moves this state, or NULL. What a custom integrator keeps in its `data` is not saved. */
KM_API km_status km_checkpoint_save(const char *path, km_state *state, const km_dynamics *dynamics, km_error *err);

/* Restores a state and, unless it is NULL, a dynamics that was created on that state with the saved one's def.
 * `replica` is 0, unless the file is of a `kinemol run` with several. Build the system as it was built before: only
 * its counts of atoms and of named bodies' coordinates are checked.
 * The run then goes on bit for bit. Where it cannot, as with other kernels, a warning goes to `notes`, which may be
 * NULL. After a failure the state's values are unspecified. */
KM_API km_status km_checkpoint_load(const char *path, int replica, km_state *state, km_dynamics *dynamics,
                                    const km_notes *notes, km_error *err);

#endif
