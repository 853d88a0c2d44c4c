/* The energy of one pair of atoms or beads, by the formulas that the force field's kernels sum. */
#ifndef KM_FORCES_OPEN_PAIR_LAW_H
#define KM_FORCES_OPEN_PAIR_LAW_H

#include "forces/beads/bead_pairs.h"
#include "forces/cutoff/vdw.h"
#include "forces/ewald/splitting.h"

typedef struct km_pair_law {
    double cutoff; /* the longest */
    int n_layers;
    km_layer_model layers[KM_MOST_PAIR_SUMS];
    const km_pair_table *table; /* NULL unless there is Lennard-Jones */
    km_vdw vdw;
    double coulomb, coulomb_cutoff; /* the constant; 0 if the charges are a layer's */
    km_softening softening;
} km_pair_law;

/* For resolved settings. Refuses a model whose energy is no sum over pairs. */
km_status km_pair_law_make(const km_molecules *molecules, const km_forcefield_def *def, km_pair_law *out,
                           km_error *err);

/* For a pair within the cutoff that no bond joins. `square` is that of the distance. */
double km_pair_energy(const km_pair_law *law, const km_atom_parameters *a, const km_atom_parameters *b, double square);
/* For two unit charges, what the reaction field or the mesh takes from Coulomb's law. */
double km_softening_energy(const km_pair_law *law, double square);

#endif
