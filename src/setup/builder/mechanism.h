/* The piece as a molecule of its own, for the multibody solvers: its atoms in the piece's order, then the placed atoms
 * that it hangs on, and last a socket for each gap. The gaps' bonds are left out, so it has no loops but rings. */
#ifndef KM_SETUP_BUILDER_MECHANISM_H
#define KM_SETUP_BUILDER_MECHANISM_H

#include "molecule/molecules.h"
#include "setup/builder/draft.h"

#include <kinemol/system.h>

/* Starts zeroed. */
typedef struct km_mechanism {
    km_molecules molecules;
    int *atoms; /* in the draft, of all but the sockets */
    int first_socket;
    km_region regions[2];
    km_mobility_def mobility; /* torsion, with a body for each stem of a block, and the placed atoms fixed */
} km_mechanism;

/* Also numbers the atoms in the draft's `local`. False if memory runs out; free it either way. */
bool km_mechanism_start(km_structure_draft *draft, km_mechanism *out);
void km_mechanism_free(km_structure_draft *draft, km_mechanism *mechanism);

#endif
