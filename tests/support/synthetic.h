/* Seeded, branched molecules with every kind of force-field term, for tests that need no chemistry. */
#ifndef KM_TESTS_SYNTHETIC_H
#define KM_TESTS_SYNTHETIC_H

#include "forces/field/field.h"

/* Atoms are about as densely packed as in a protein, without clashes. Ends the program if memory runs out. */
km_molecules synthetic_molecules(uint64_t seed, int n_molecules, int atoms_each);
void synthetic_free(km_molecules *molecules);

/* `owner` gives each atom's set, or -1. Each set also holds the atoms that are bonded to its own, as at a joint. */
km_rigid_sets synthetic_rigid_sets(km_molecules *molecules, int n_sets, const int owner[]);

#endif
