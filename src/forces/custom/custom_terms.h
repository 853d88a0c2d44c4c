/* The sum of a user's expression over listed distances, angles or torsions. */
#ifndef KM_FORCES_CUSTOM_CUSTOM_TERMS_H
#define KM_FORCES_CUSTOM_CUSTOM_TERMS_H

#include "base/text/expression.h"
#include "forces/pairs/configuration.h"
#include "molecule/structure.h"

/* The expression's variables are the distance or the angle, then the uniform parameters, then the terms' own. */
typedef struct km_custom_terms {
    const km_structure *structure;
    km_expression energy;
    int n_atoms, count, n_uniform, n_own;
    const int *atoms;
    const double *own;    /* `count` values of each parameter */
    const km_vec3 *edges; /* of the box, to add to each of `atoms`; or NULL */
} km_custom_terms;

/* Adds the forces and the energy. Fails if a term is not finite. `scratch` is the expression's. */
km_status km_custom_terms_add(const km_custom_terms *terms, const double uniform[], const km_configuration *now,
                              km_batch_values scratch[], km_vec3 forces[], double *energy, km_error *err);

/* Lists each path of n_atoms chosen atoms along bonds once, in the arena. False if memory runs out. */
bool km_list_bonded_paths(const km_structure *structure, const bool chosen[], int n_atoms, km_arena *arena, int **atoms,
                          int *count);

#endif
