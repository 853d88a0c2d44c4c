/* The Lennard-Jones energy beyond a cutoff, if the atoms there are spread evenly. */
#ifndef KM_FORCES_FIELD_DISPERSION_H
#define KM_FORCES_FIELD_DISPERSION_H

#include "molecule/molecules.h"

/* That energy times the volume. */
double km_dispersion_tail(const km_molecules *molecules, double cutoff);

/* All that it depends on, for a caller whose atoms come and go. Zeros stand for no atoms. */
enum { KM_HIGHEST_POWER = 12 };
typedef struct km_dispersion_sums {
    double count, moments[KM_HIGHEST_POWER + 1], own6, own12;
    int of_type[KM_MOST_TABLE_TYPES + 1];
} km_dispersion_sums;

/* A `sign` of -1 takes the atom out. */
void km_dispersion_add(km_dispersion_sums *sums, const km_atom_parameters *atom, int sign);
double km_dispersion_of_sums(const km_dispersion_sums *sums, const km_pair_table *table, double cutoff);

#endif
