/* Ewald's split of 1/r into erfc(alpha r)/r, which is summed within a cutoff, and a smooth rest. */
#ifndef KM_FORCES_EWALD_SPLITTING_H
#define KM_FORCES_EWALD_SPLITTING_H

#include <kinemol/forcefield.h>

/* 1/nm, from the cutoff, and `ewald_rtol` or else the tolerance. */
double km_ewald_alpha(const km_forcefield_def *def);

/* The kernels are built for these numbers of terms. */
enum { KM_FIELD_TERMS = 1, KM_COARSE_TERMS = 9, KM_MEDIUM_TERMS = 11, KM_FINE_TERMS = 15 };

/* What is taken from Coulomb's law within the cutoff, as polynomials in t = r^2 - cutoff^2 / 2. Two unit charges have
 * the energy 1/r - shift - energy(t), and -(dE/dr) / r = 1/r^3 - force_over_r(t). */
typedef struct km_softening {
    int n_terms; /* of force_over_r; energy has one more */
    float force_over_r[KM_FINE_TERMS], energy[KM_FINE_TERMS + 1];
    float shift;
    bool of_excluded; /* an excluded pair within the cutoff has -energy(t) */
    double of_self;   /* the energy of a unit charge with its own reaction field */
} km_softening;

/* For PME that is erf(alpha r)/r, and otherwise the reaction field. */
km_softening km_softening_for(const km_forcefield_def *def);

#endif
