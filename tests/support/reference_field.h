/* The force field as plain loops in double precision, straight from its formulas. It has no forces of its own: they
 * come from finite differences. This does not use cmocka, so that it also builds for other processors. */
#ifndef KM_TESTS_REFERENCE_FIELD_H
#define KM_TESTS_REFERENCE_FIELD_H

#include "forces/bonded/terms.h"
#include "forces/field/field.h"

/* Returns the total. */
double reference_energies(const km_molecules *molecules, const km_forcefield_def *def, const km_vec3 positions[],
                          double energies[KM_N_TERMS]);

/* Checks the energies and forces of Cartesian atoms at the structure's positions, under every solvent, with the kernel
 * that KINEMOL_KERNEL chooses. Fails with a message that gives the first disagreement. */
km_status compare_with_reference(const km_molecules *molecules, int threads, km_error *err);
/* Likewise, the forces of generalized Born with a cutoff against those of all pairs. */
km_status compare_born_cutoff(const km_molecules *molecules, int threads, km_error *err);

#endif
