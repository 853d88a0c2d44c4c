/* A protein's helices and sheets, by the hydrogen bonds of its backbone (DSSP; Kabsch and Sander, 1983). */
#ifndef KM_MOLECULE_RESIDUES_DSSP_H
#define KM_MOLECULE_RESIDUES_DSSP_H

#include "molecule/structure.h"

/* For each residue, the first residue of its helix (DSSP's H, G and I) or of its sheet (E), or else -1. It reads only
 * N, CA, C and O. The result lives in the arena, and is NULL if memory runs out. */
int *km_find_secondary(const km_structure *structure, km_arena *arena);
/* The same, and for each residue the one whose CO makes the strongest hydrogen bond to its NH, or -1. */
int *km_find_secondary_with_bonds(const km_structure *structure, km_arena *arena, int acceptors[]);
/* As a text, with an H for each residue in a helix, an E for each in a sheet, and a - for the rest. */
char *km_secondary_letters(const km_structure *structure, km_arena *arena);

#endif
