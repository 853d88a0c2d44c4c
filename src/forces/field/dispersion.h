/* The Lennard-Jones energy beyond a cutoff, if the atoms there are spread evenly. */
#ifndef KM_FORCES_FIELD_DISPERSION_H
#define KM_FORCES_FIELD_DISPERSION_H

#include "molecule/molecules.h"

/* That energy times the volume. */
double km_dispersion_tail(const km_molecules *molecules, double cutoff);

#endif
