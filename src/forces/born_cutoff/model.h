/* The constant data of generalized Born with a cutoff.
 *
 * Atoms are cut into clusters along their bonds, so a cluster stays compact however the molecule moves, and nothing
 * needs sorting but the clusters themselves. A cluster has as many slots as a vector has lanes. A large rigid set is a
 * body, with clusters of its own. The loose clusters come first, then the moving bodies', then the fixed body's. */
#ifndef KM_FORCES_BORN_CUTOFF_MODEL_H
#define KM_FORCES_BORN_CUTOFF_MODEL_H

#include "forces/born_cutoff/far_field.h"

enum {
    KM_SMALLEST_BODY = 256, /* atoms; nearly all of a smaller set is near its surface */
    KM_NO_BODY = -1
};

/* Another cluster, with atoms that are bonded to this one's. */
typedef struct km_bonded_cluster {
    int cluster;
    int32_t rows[KM_MAX_LANES]; /* for each of its lanes, a bit for each of this one's */
} km_bonded_cluster;

typedef struct km_born_cutoff_model {
    km_instruction_set instruction_set;
    const km_molecules *molecules;
    int lanes, n_clusters, n_loose, n_moving; /* all three count clusters from the first */
    int *count, *body;                        /* of each cluster */
    int *first_bonded;
    km_bonded_cluster *bonded;
    int n_excluded, (*excluded)[2]; /* the excluded pairs of atoms that could be as far apart as the cutoff */
    int *slot_of;                   /* each atom */
    /* In rising order, so that a checkpoint does not depend on the lanes. */
    int n_loose_atoms, *loose_atoms, n_moving_atoms, *moving_atoms;

    /* For each slot. A spare one has no atom (-1), and parameters that do nothing. */
    int *atom_of;
    int32_t *group, *type;
    float *charge, *half_sigma, *root_epsilon, *dispersion, *volume;
    const km_born_model *born;
    km_far_field far;
    /* A body's clusters become active within the first distance of other atoms, as soon as one that is not has come
     * within the second. */
    float active_reach, least_gap;
} km_born_cutoff_model;

km_status km_born_cutoff_model_create(const km_pair_input *input, km_arena *arena, const void **out, km_error *err);

/* Sets body[atom] to its rigid set if that is large, and otherwise to KM_NO_BODY. Returns false if memory runs out. */
bool km_find_bodies(const km_rigid_sets *rigid, int n_atoms, int body[]);

/* Sets the clusters' numbers, `count`, `body`, `atom_of` and `slot_of`. Returns false if memory runs out. */
bool km_cluster_along_bonds(km_born_cutoff_model *model, const km_rigid_sets *rigid, const int body[], km_arena *arena);

#endif
