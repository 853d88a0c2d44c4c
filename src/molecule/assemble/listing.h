/* Atoms and residues that a file lists out of order, or twice. These take an identified structure, and return false if
 * memory runs out. */
#ifndef KM_MOLECULE_ASSEMBLE_LISTING_H
#define KM_MOLECULE_ASSEMBLE_LISTING_H

#include "base/error.h"
#include "molecule/structure.h"

/* Joins the parts of a residue: they have its name and address, touch, and have no atom's name in common. */
bool km_join_split_residues(km_structure *structure, const km_notes *notes);

/* Of a residue's atoms of one name that are in one place, or partly occupied in a polymer, keeps the most occupied. */
bool km_drop_repeated_atoms(km_structure *structure, const km_notes *notes);

/* Lists each residue after the one that it is bonded to: strands from 5' to 3', and proteins from N to C. */
bool km_order_chains(km_structure *structure, const km_notes *notes);

#endif
