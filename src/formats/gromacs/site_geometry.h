/* Virtual sites whose lines give no parameters, as `pdb2gmx -vsite` writes them for hydrogens. */
#ifndef KM_FORMATS_GROMACS_SITE_GEOMETRY_H
#define KM_FORMATS_GROMACS_SITE_GEOMETRY_H

#include "formats/gromacs/top.h"

/* Puts each such site where the molecule's bonds and angles are at rest. Mirrors those that ask for it. */
km_status km_top_place_sites(km_top_molecule *molecule, km_arena *scratch, km_error *err);

#endif
