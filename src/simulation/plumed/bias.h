/* One replica's PLUMED, and the force through which it acts on a state.
 *
 * A step may evaluate the forces several times, for a barostat's trial or a frame, and PLUMED must count it once. So
 * each evaluation only calculates. PLUMED's update, which adds hills and prints, is made for the positions at the end
 * of the step, and is put off until the next step or a checkpoint begins. */
#ifndef KM_SIMULATION_PLUMED_BIAS_H
#define KM_SIMULATION_PLUMED_BIAS_H

#include "simulation/plumed/script.h"

#include <kinemol/state.h>

typedef struct km_plumed km_plumed;

typedef struct km_plumed_def {
    const km_plumed_script *script;
    const km_molecules *molecules;
    int replica, replicas; /* the first is -1 if the files bear no number */
    double time_step;
    double temperature; /* 0 if there is not just one */
} km_plumed_def;

/* The force is zero in a state to which no PLUMED is attached. */
km_status km_system_add_plumed(km_system *system, km_error *err);

/* Touches no file. Destroy it whether or not this succeeds. */
km_status km_plumed_create(const km_plumed_def *def, km_plumed **out, km_error *err);
void km_plumed_destroy(km_plumed *plumed);
/* Takes what km_plumed_save gave, before the start. */
km_status km_plumed_restore(km_plumed *plumed, const char *saved, km_error *err);
/* Loads PLUMED, cuts its files back to any checkpoint, and gives it the actions. */
km_status km_plumed_start(km_plumed *plumed, km_error *err);

/* These do nothing for NULL, or before the start. */
km_status km_plumed_attach(km_plumed *plumed, km_state *state, km_error *err);
void km_plumed_detach(km_plumed *plumed);
/* Completes the last step, and puts the files on the disk. With `is_final`, PLUMED first writes what it keeps for the
 * end of a run. */
km_status km_plumed_flush(km_plumed *plumed, bool is_final, km_error *err);

/* What a checkpoint needs after a flush. The caller frees it; NULL if memory runs out. */
char *km_plumed_save(const km_plumed *plumed);

#endif
