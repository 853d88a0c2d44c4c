/* Chains, ligands, ions and waters that lie on top of others, so that they cannot be there together. */
#ifndef KM_MOLECULE_ASSEMBLE_OVERLAPS_H
#define KM_MOLECULE_ASSEMBLE_OVERLAPS_H

#include "base/error.h"
#include "molecule/structure.h"

/* Of those that are partly occupied, or repeated in one place, keeps the most occupied. These take an identified
 * structure, and return false if memory runs out. */
bool km_drop_overlapping_alternatives(km_structure *structure, const km_notes *notes);

/* Of those in different copies of an assembly, keeps the first. `copy_of` has a number for each residue. */
bool km_drop_overlapping_images(km_structure *structure, const int copy_of[], const km_notes *notes);

#endif
