/* The constant data of generalized Born solvent, laid out for the kernels. */
#ifndef KM_FORCES_BORN_BORN_MODEL_H
#define KM_FORCES_BORN_BORN_MODEL_H

#include "forces/pairs/method.h"

enum { KM_FAR_TERMS = 3 };

/* What one cluster and one class of row need for their necks: a vector of each. */
enum { KM_NECK_ROW_DISTANCE, KM_NECK_ROW_HEIGHT, KM_NECK_COLUMN_DISTANCE, KM_NECK_COLUMN_HEIGHT, KM_NECK_VECTORS };

typedef struct km_born_model {
    int n_slots, lanes; /* the second is of a cluster of `necks` */
    const int *atom_of;
    int n_atoms;
    float *radius, *inner_radius, *scaled_radius, *alpha, *beta, *gamma;
    float *surface; /* the ACE energy is this times (R/B)^6 */
    /* While w = 1/r^2 is at most near_w, an atom descreens others by the sum of far[k] w^(k + 2). */
    float *far[KM_FAR_TERMS];
    float near_w;
    float *saved_w; /* for each atom, a w up to which its pairs are not near and have no neck */
    float inverse_dielectric, kappa;

    int n_neck_classes; /* the number of different radii in GBn2; otherwise 0 */
    int *neck_class;
    float *necks; /* indexed by cluster, class, vector and lane */
} km_born_model;

/* How the arrays are indexed. A slot without an atom does nothing. */
typedef struct km_born_layout {
    int n_slots, lanes; /* the first is a multiple of the second */
    const int *atom_of; /* each slot, or -1; NULL if the atoms come first, in their order */
    double step;        /* in 1/nm, that the largest sphere's descreening may take where the polynomial begins */
} km_born_layout;

/* A few roundings of an atom's whole integral. For common atoms the step is ten times less. */
#define KM_EXACT_BORN_STEP 5e-7

km_status km_born_model_create(const km_pair_input *input, km_born_layout layout, km_arena *arena,
                               const km_born_model **out, km_error *err);

/* The distance beyond which all descreening is the polynomial. */
double km_born_reach(const km_born_model *born);

#endif
