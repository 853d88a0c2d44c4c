/* Other ways in which people write a sequence. */
#ifndef KM_MOLECULE_RESIDUES_NOTATION_H
#define KM_MOLECULE_RESIDUES_NOTATION_H

#include "molecule/residues/sequence.h"

/* Gives one-letter codes, in the arena, for a text that is plainly of three-letter names, as in Ala-Gly, of repeats, as
 * in U40 or (GS)5, or of several strands, each from 5' to 3'. Any other text is returned itself. NULL if memory runs
 * out. */
const char *km_plain_sequence(const km_shapes *shapes, km_polymer polymer, const char *text, km_arena *arena);

#endif
