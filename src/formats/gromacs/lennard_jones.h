/* The Lennard-Jones parameters of a GROMACS system's atom types. */
#ifndef KM_FORMATS_GROMACS_LENNARD_JONES_H
#define KM_FORMATS_GROMACS_LENNARD_JONES_H

#include "formats/gromacs/top.h"

km_lj_pair km_top_coefficients(const km_top *top, km_top_lj given);

/* Gives each atom type that the system has an atom's sigma, epsilon and type in `of_type`. Where the Lorentz-Berthelot
 * rule does not give all their pairs, it makes the pair table. */
km_status km_top_make_types(const km_top *top, km_atom_parameters of_type[], km_parameters *parameters, km_error *err);

#endif
