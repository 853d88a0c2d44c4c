/* Finds out whether a file's molecules were wrapped into its cell, and undoes that. */
#ifndef KM_MOLECULE_ASSEMBLE_UNWRAP_H
#define KM_MOLECULE_ASSEMBLE_UNWRAP_H

#include "base/error.h"
#include "molecule/structure.h"

/* For an identified structure without its chains' bonds. Atoms move only by the cell's edges, and only if the cell cuts
 * a bond, or parts two chains of a simulation's complex. False if memory runs out. */
bool km_unwrap(km_structure *structure, const km_notes *notes);

#endif
