/* Strands of RNA and DNA that pass through a loop of the secondary structure, or through a dinucleotide step, which is
 * the space between two stacked pairs (Popenda et al., Nucleic Acids Res. 49, 9625, 2021). */
#ifndef KM_MOLECULE_CHECK_ENTANGLEMENTS_H
#define KM_MOLECULE_CHECK_ENTANGLEMENTS_H

#include "molecule/structure.h"

typedef struct km_entanglement {
    int closing[2]; /* the residues of the outer pair of the loop or the step */
    int size;       /* the nucleotides around it, paired ones too */
    bool is_step;
    int through; /* the residue whose backbone passes through */
} km_entanglement;

typedef struct km_entanglements {
    int count;
    km_entanglement *list;
} km_entanglements;

/* `partner` has, for each residue, another one or a negative number. Loops are those of the pairs that do not cross;
 * steps are of any pairs. A strand that turns back within five nucleotides does not pass through a loop, and nor does
 * one that has just left it or forms a pseudoknot with it. The structure must be connected. False if memory runs out.
 */
bool km_find_entanglements(const km_structure *structure, const int partner[], km_arena *arena, km_entanglements *out);

#endif
