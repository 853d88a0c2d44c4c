/* The base pairs of the single-interaction-site model of RNA: a term in six beads, for any two bases that can pair. */
#ifndef KM_FORCES_BEADS_BASE_PAIRS_H
#define KM_FORCES_BEADS_BASE_PAIRS_H

#include "forces/beads/layer.h"
#include "molecule/molecules.h"

typedef struct km_base_pair {
    int bead[2];
    double depth;
} km_base_pair;

/* The forces on the two bases, and on the beads before and after each. */
typedef struct km_base_pair_load {
    int bead[2];
    km_vec3 force[2][3];
} km_base_pair_load;

/* For one part of the layer's list. */
typedef struct km_base_pair_part {
    _Alignas(64) km_arena arena;
    int n_pairs, n_loads;
    km_base_pair *pairs;
    km_base_pair_load *loads;
    double energy;
} km_base_pair_part;

typedef struct km_base_pairs {
    const km_molecules *molecules;
    const km_layer *layer;
    km_base_pair_part *parts;

    /* The call in progress. */
    const km_vec3 *positions;
    const km_mat3 *box;
} km_base_pairs;

/* Beyond this the term is under 1e-8 of its depth, or cut off. */
double km_base_pair_range(const km_base_pair_model *model);

/* The ends of a chain never pair. */
bool km_may_pair(const km_structure *structure, int bead);

/* Picks the complementary bases from the rows of the layer, which has just been built. */
km_status km_base_pairs_list(km_base_pairs *pairs, km_error *err);

km_status km_base_pairs_add(km_base_pairs *pairs, const km_vec3 positions[], const km_mat3 *box, km_vec3 forces[],
                            double *energy, km_error *err);

#endif
