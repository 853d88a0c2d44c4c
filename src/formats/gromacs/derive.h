/* What grompp derives for a type of molecule once it is read. */
#ifndef KM_FORMATS_GROMACS_DERIVE_H
#define KM_FORMATS_GROMACS_DERIVE_H

#include "formats/gromacs/mdp.h"
#include "formats/gromacs/top.h"

/* Places the virtual sites, makes the .mdp's constraints, drops the terms that virtual sites make constant, and adds
 * the bonds and the exclusions of nrexcl. Masses under `lightest` are raised to it, at the cost of the bonded atom. */
km_status km_top_derive(km_top *top, km_top_molecule *molecule, km_constrain constrain, double lightest, km_error *err);

#endif
