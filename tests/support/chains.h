/* Small molecules without a force field, and their internal coordinates. */
#ifndef KM_TESTS_CHAINS_H
#define KM_TESTS_CHAINS_H

#include "support/mechanism.h"

/* A zigzag of united atoms with right angles, named C1, C2 and so on. With `ring`, the last is bonded to the first.
 * `terms` is XML for the force field beside its bonds of 0.15 nm; every atom has the class C. */
km_molecules *united_chain(int length, bool ring, const char *terms);
/* Finished, with the force field in vacuum if asked, and the Fixman term if its temperature is above zero. */
mechanism molecular_model(const km_molecules *molecules, km_mobility_def mobility, bool with_field, double fixman);

/* In Cartesian space, at the molecules' own positions. `terms` and `forces` may be NULL. */
double cartesian_energy(const km_molecules *molecules, km_forcefield_def field, double terms[], km_vec3 forces[]);

/* Of consecutive atoms. */
double cosine_of_angle(const km_vec3 x[3]);
double torsion_of(const km_vec3 x[4]);

/* The mean of a series, and its standard error from the means of 20 blocks. */
typedef struct estimate {
    double mean, error;
} estimate;
estimate estimate_mean(const double values[], int count);

#endif
