/* Drops, reorders and merges the residues of a structure. */
#ifndef KM_MOLECULE_ASSEMBLE_REARRANGE_H
#define KM_MOLECULE_ASSEMBLE_REARRANGE_H

#include "molecule/structure.h"

enum { KM_DROPPED = -1 };

/* Each array may be NULL, for no change. */
typedef struct km_rearrangement {
    const int *order;       /* all the residues, in their new order */
    const bool *continues;  /* for each residue: its atoms join the residue before it in that order */
    const int *replacement; /* for each atom: itself to stay, KM_DROPPED, or an atom that stays and takes its bonds */
} km_rearrangement;

/* The result is not connected. If memory runs out, returns false and changes nothing. */
bool km_rearrange(km_structure *structure, km_rearrangement how);

/* A `replacement` in which every atom stays, or NULL if memory runs out. */
int *km_keep_every_atom(const km_structure *structure, km_arena *arena);

#endif
