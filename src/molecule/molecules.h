/* What the public km_molecules is made of. */
#ifndef KM_MOLECULE_MOLECULES_H
#define KM_MOLECULE_MOLECULES_H

#include "molecule/parameters.h"
#include "molecule/structure.h"

#include <kinemol/molecules.h>

struct km_molecules {
    km_structure structure;
    km_parameters parameters;
    bool periodic; /* in structure.box */
};

#endif
