/* Molecules made from arrays, and the bonds of any molecules. docs/topology.md has the formulas. */
#ifndef KINEMOL_TOPOLOGY_H
#define KINEMOL_TOPOLOGY_H

#include <kinemol/molecules.h>

/* A functional form of the terms that are listed one by one. */
typedef struct km_form_info {
    const char *name;
    int n_atoms, n_parameters;
    const char *parameters; /* their names, with spaces between */
} km_form_info;

/* Terms of one form. */
typedef struct km_terms_def {
    const char *form;
    int count;
    const int *atoms;         /* the form's n_atoms for each term, from 0 */
    const double *parameters; /* its n_parameters for each term */
} km_terms_def;

/* The Lennard-Jones parameters between two atom types, in place of the mixing rule's (NBFIX). */
typedef struct km_type_pair_def {
    int types[2];
    double sigma, epsilon;
} km_type_pair_def;

/* energy[i * size + j] is at phi = -pi + 2 pi i / size and psi = -pi + 2 pi j / size. */
typedef struct km_cmap_grid_def {
    int size;
    const double *energy;
} km_cmap_grid_def;

/* Only n_atoms, positions and masses must be given. Every default is zero or NULL. */
typedef struct km_topology_def {
    int n_atoms;
    const km_vec3 *positions; /* nm; molecules must be whole */
    const double *masses, *charges;
    const char *const *names, *const *elements; /* default X, and what the name suggests */
    /* For each atom. A residue begins wherever one of the three changes; default UNK 1 in chain A. */
    const char *const *residue_names, *const *chains;
    const int *residue_numbers;

    const int *types; /* for each atom, from 0; default: atom i has type i, and n_types is not read */
    int n_types;
    const double *sigmas, *epsilons; /* for each type; mixed by the Lorentz-Berthelot rule */
    const km_type_pair_def *type_pairs;
    int n_type_pairs;

    const int *bonds; /* two atoms for each. They make molecules and joints, and have no energy but that of `terms` */
    int n_bonds;
    bool only_listed_exclusions; /* default: atoms up to three bonds apart are excluded too */
    const km_terms_def *terms;
    int n_terms;
    const km_cmap_grid_def *cmap_grids;
    int n_cmap_grids;

    const km_mat3 *box; /* makes them periodic */
} km_topology_def;

/* The forms, from 0; NULL beyond the last. Find one by its name, as the order may change. */
KM_API const km_form_info *km_bonded_form(int index);

KM_API km_topology_def km_topology_def_default(void);
/* Copies all that it is given. Free the result with km_molecules_destroy. */
KM_API km_status km_molecules_from_arrays(const km_topology_def *def, km_molecules **out, km_error *err);

KM_API int km_molecules_bond_count(const km_molecules *molecules);
/* Writes two atoms for each bond. */
KM_API void km_molecules_bonds(const km_molecules *molecules, int atoms[]);

#endif
