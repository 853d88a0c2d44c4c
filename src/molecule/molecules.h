/* What the public km_molecules is made of. */
#ifndef KM_MOLECULE_MOLECULES_H
#define KM_MOLECULE_MOLECULES_H

#include "molecule/bead_model.h"
#include "molecule/parameters.h"
#include "molecule/structure.h"

#include <kinemol/molecules.h>

struct km_molecules {
    km_structure structure;
    km_parameters parameters;
    int *partner; /* as km_find_stems left it, for the residues of the entries; or NULL. In the structure's arena */
    km_bead_model *beads;   /* or NULL for atoms */
    bool is_coarse;         /* they are beads, of that model or of their own topology */
    struct km_own_run *run; /* or NULL; in the parameters' arena */
    bool periodic;          /* in structure.box */
    bool implicit_solvent;
    bool is_unfinished; /* an entry of a km_preparation, which may have no parameters yet */
    int n_species;
    struct km_species *species; /* of an open system; in the structure's arena */
};

#endif
