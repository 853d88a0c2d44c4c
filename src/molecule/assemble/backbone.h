/* Whether residues are joined in a chain, by their coordinates alone. */
#ifndef KM_MOLECULE_ASSEMBLE_BACKBONE_H
#define KM_MOLECULE_ASSEMBLE_BACKBONE_H

#include "molecule/structure.h"

/* Whether atoms of these names, in this order, link a residue to the next: C and N, or O3' and P. */
bool km_is_chain_link(const char *first, const char *second);

/* Whether the second residue is bonded after the first; in a trace of alpha carbons, whether it is near enough. */
bool km_follows_in_chain(const km_structure *structure, int first, int second);

#endif
