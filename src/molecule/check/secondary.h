/* The secondary structure of RNA and DNA: stems, the order of their pseudoknots, and how stems stack on each other.
 * Structures must be connected. `partner` has, for each residue, another one or a negative number. */
#ifndef KM_MOLECULE_CHECK_SECONDARY_H
#define KM_MOLECULE_CHECK_SECONDARY_H

#include "molecule/residues/base_pairs.h"

/* Gives each residue the kind of bracket that its pair is written with: 0 for the largest set of pairs that do not
 * cross, 1 for the largest among the rest, and so on; -1 if it is unpaired. NULL if memory runs out. */
int *km_order_pairs(int n_residues, const int partner[], km_arena *arena);

typedef struct km_base_stack {
    int residues[2]; /* the lower first */
} km_base_stack;

typedef struct km_base_stacks {
    int count;
    km_base_stack *list;
} km_base_stacks;

/* Coaxial stacking: the bases by which the end of one stem lies on that of another, flush or with one base or one pair
 * between them. Stems are the residues' `stem`. False if memory runs out. */
bool km_find_coaxial_stacks(const km_structure *structure, const km_base_pairs *pairs, km_arena *arena,
                            km_base_stacks *out);

#endif
