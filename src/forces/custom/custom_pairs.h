/* The sum of a user's pair potential, which is tabulated and is then a layer as a bead model's potentials are. */
#ifndef KM_FORCES_CUSTOM_CUSTOM_PAIRS_H
#define KM_FORCES_CUSTOM_CUSTOM_PAIRS_H

#include "forces/beads/layer.h"
#include "forces/custom/tabulate.h"

/* Its maker fills in the first three, and then plans it. Free splines.arena, also on failure. */
typedef struct km_custom_pairs {
    const km_molecules *molecules;
    km_pair_formula formula;
    double uniform[KM_MOST_VARIABLES]; /* that the splines are made for */
    km_pair_splines splines;
    km_layer_model layer;
} km_custom_pairs;

/* kinds[i] is -1 for an atom that takes no part. */
km_status km_custom_pairs_plan(km_custom_pairs *pairs, const int kinds[], bool with_bonded, km_arena *arena,
                               km_error *err);

typedef struct km_custom_pairs_work km_custom_pairs_work; /* one for each state */

/* NULL if memory runs out. */
km_custom_pairs_work *km_custom_pairs_work_create(const km_custom_pairs *pairs, int threads);
void km_custom_pairs_work_destroy(km_custom_pairs_work *work);

/* Makes tables of the work's own, if the values are not those that it last had. */
km_status km_custom_pairs_take_values(km_custom_pairs_work *work, const double uniform[], km_error *err);
/* Says that the memory, which is of km_anchors_size numbers, has new contents. */
void km_custom_pairs_forget_list(km_custom_pairs_work *work);

/* Adds `weight` times the forces, and the energy; either may be NULL. */
km_status km_custom_pairs_add(km_custom_pairs_work *work, const km_configuration *now, double weight, km_vec3 forces[],
                              double *energy, km_error *err);

#endif
