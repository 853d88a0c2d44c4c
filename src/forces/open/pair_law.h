/* The energy of one pair of atoms or beads, in double precision, as the force field's kernels sum it. */
#ifndef KM_FORCES_OPEN_PAIR_LAW_H
#define KM_FORCES_OPEN_PAIR_LAW_H

#include "forces/beads/bead_pairs.h"
#include "forces/ewald/splitting.h"

typedef struct km_pair_law {
    double cutoff; /* the longest */
    int n_layers;  /* 0 for atoms */
    km_layer_model layers[KM_MOST_LAYERS];
    const km_pair_table *table;
    bool is_screened;
    double kappa, dielectric, shift;
    km_softening softening;
} km_pair_law;

/* For settled settings. Refuses a model whose energy is no sum over pairs. */
km_status km_pair_law_make(const km_molecules *molecules, const km_forcefield_def *def, km_pair_law *out,
                           km_error *err);

/* For a pair within the cutoff that no bond joins. `square` is that of the distance. */
double km_pair_energy(const km_pair_law *law, const km_atom_parameters *a, const km_atom_parameters *b, double square);
/* For two unit charges, what the reaction field or the mesh takes from Coulomb's law. */
double km_softening_energy(const km_pair_law *law, double square);

#endif
