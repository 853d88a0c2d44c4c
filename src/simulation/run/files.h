/* The names of a run's files, and the rules that keep other files from harm. */
#ifndef KM_SIMULATION_RUN_FILES_H
#define KM_SIMULATION_RUN_FILES_H

#include "simulation/job/lock.h"
#include "simulation/model/model.h"

enum { KM_TRAJECTORY, KM_ENERGIES, KM_TOPOLOGY, KM_FINAL, KM_MODES_TABLE, KM_PSF, KM_CHECKPOINT, KM_FILES };

typedef struct km_files {
    km_arena arena;
    const km_model *model;
    const km_notes *notes;
    int replica; /* -1 if the files bear no number */
    bool overwrite;
    const char *path[KM_FILES];      /* NULL for one that is not written */
    const char *temporary[KM_FILES]; /* a hidden name in the same folder, with the same ending */
    km_lock locks[KM_FILES];
} km_files;

/* There is a checkpoint if there is a trajectory, if the input speaks of one, or if it is `wanted`; all replicas share
 * it. The one before it is kept too. These give NULL if there is none, or if the arena has failed. */
const char *km_checkpoint_name(const km_input *input, bool wanted, km_arena *arena);
const char *km_previous_checkpoint(const char *checkpoint, km_arena *arena);

/* Names the files, and locks them against other runs. Free the files whether or not this succeeds. */
km_status km_files_claim(km_files *files, const km_model *model, int replica, bool wants_checkpoint,
                         const km_notes *notes, km_error *err);
void km_files_free(km_files *files);

/* Makes sure that each file may and can be written. It changes none of them. */
km_status km_files_check(km_files *files, bool overwrite, km_error *err);

/* The name of one of the files, with another ending in place of its own; NULL if memory runs out. */
const char *km_files_beside(km_files *files, int which, const char *ending);
/* After km_files_check, makes sure that a file with such a name may be written too. */
km_status km_files_check_other(km_files *files, const char *path, km_error *err);

/* Makes sure that a command other than `run` may write this file. */
km_status km_files_check_one(const km_model *model, const char *path, bool overwrite, km_error *err);

/* Whether some output that the run names is not there. */
bool km_files_lack_one(const km_files *files);

/* Removes an earlier run's files, if they may be overwritten, so that none is left to be taken for this run's. */
km_status km_files_clear(const km_files *files, km_error *err);

/* Writes the topology or the final structure, whole or not at all. If the atoms have wandered past the range of
 * PDB's columns, it goes to the same name with .cif added. */
km_status km_files_write_structure(km_files *files, int which, const km_molecules *molecules, const km_vec3 positions[],
                                   const km_mat3 *box, km_error *err);

#endif
