/* What generalized Born adds to the sum within a cutoff. */
#ifndef KM_FORCES_CUTOFF_BORN_CUTOFF_H
#define KM_FORCES_CUTOFF_BORN_CUTOFF_H

#include "forces/born/born_model.h"
#include "forces/cutoff/cutoff.h"

/* A cluster's further vectors. The first are km_born_model's arrays. */
enum {
    KM_RADIUS = KM_CLUSTER_VECTORS,
    KM_INNER_RADIUS,
    KM_SCALED_RADIUS,
    KM_ALPHA,
    KM_BETA,
    KM_GAMMA,
    KM_SURFACE,
    KM_FAR,
    KM_NECK_CLASS = KM_FAR + KM_FAR_TERMS,
    KM_BORN_RADIUS,
    KM_DE_DI, /* first dB/dI, and then dE/dI */
    KM_NECKS  /* KM_NECK_VECTORS for each class of row */
};

/* Sets the model's `born`, `n_vectors` and `coulomb_shift`. */
km_status km_born_cutoff_create(const km_pair_input *input, km_arena *arena, km_cutoff_model *model, km_error *err);

/* Fills one lane of those vectors, for an atom or, given -1, as a spare lane. */
void km_born_cutoff_load(const km_cutoff_model *model, int atom, float lane[]);

enum { KM_BORN_PASSES = 5 };
typedef struct km_born_passes {
    km_cutoff_pass in_order[KM_BORN_PASSES];
} km_born_passes;

KM_DECLARE_KERNEL(km_born_passes, km_born_passes);

#endif
