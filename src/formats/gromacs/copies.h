/* From the types of molecules and their numbers to the atoms and terms of the whole system. */
#ifndef KM_FORMATS_GROMACS_COPIES_H
#define KM_FORMATS_GROMACS_COPIES_H

#include "formats/gromacs/mdp.h"
#include "formats/gromacs/top.h"
#include "molecule/molecules.h"

/* `start` gives the positions, and `reference` those of the position restraints; each has all the system's atoms. Atoms
 * get the elements that their types give. The structure is left unconnected, and its virtual sites unfinished. */
km_status km_top_make_copies(km_top *top, const km_mdp *mdp, const km_structure *start, const km_structure *reference,
                             km_molecules *out, km_error *err);

#endif
