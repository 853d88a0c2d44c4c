/* The files that one replica's PLUMED writes: their names, and how much of each belongs to a checkpoint. */
#ifndef KM_SIMULATION_PLUMED_OUTPUTS_H
#define KM_SIMULATION_PLUMED_OUTPUTS_H

#include "simulation/plumed/script.h"

#include <jansson.h>
#include <stdint.h>

typedef enum km_plumed_use {
    KM_PLUMED_PRINTED, /* appended to, as COLVAR is */
    KM_PLUMED_HILLS,   /* appended to, and read again on a restart */
    KM_PLUMED_STATE    /* replaced as a whole, and read again on a restart */
} km_plumed_use;

typedef struct km_plumed_output {
    const km_plumed_action *action;
    const char *path;
    km_plumed_use use;
    int64_t size, checksum; /* at the last checkpoint; the second is of the last bytes */
    char *text;             /* of a state file, then; or NULL */
} km_plumed_output;

typedef struct km_plumed_outputs {
    km_arena *arena;
    int replica, replicas; /* the first is -1 if the files bear no number */
    int count;
    km_plumed_output *items;
} km_plumed_outputs;

/* HILLS becomes HILLS.3 and colvar.dat colvar.3.dat, as under PLUMED's own replicas. NULL if memory runs out. */
const char *km_plumed_numbered(const km_plumed_outputs *outputs, const char *path);
/* The action as one line, with this replica's files and its choice of each @replicas. Lists the files. */
km_status km_plumed_adapt(km_plumed_outputs *outputs, const km_plumed_action *action, const char **line, km_error *err);

/* The first puts the appended files on the disk and notes their sizes. The second reads the state files. */
km_status km_plumed_measure_outputs(km_plumed_outputs *outputs, km_error *err);
km_status km_plumed_keep_states(km_plumed_outputs *outputs, km_error *err);
/* Whether the action reads files on a restart, and all were empty. */
bool km_plumed_has_no_history(const km_plumed_outputs *outputs, const km_plumed_action *action);
/* Makes the files again what those two found. */
km_status km_plumed_cut_back(const km_plumed_outputs *outputs, km_error *err);

/* NULL if memory runs out. */
json_t *km_plumed_outputs_to_json(const km_plumed_outputs *outputs);
km_status km_plumed_outputs_from_json(km_plumed_outputs *outputs, json_t *list, km_error *err);

#endif
