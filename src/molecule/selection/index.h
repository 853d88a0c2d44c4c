/* Narrows a selection down to the atoms that it could hold. */
#ifndef KM_MOLECULE_SELECTION_INDEX_H
#define KM_MOLECULE_SELECTION_INDEX_H

#include "molecule/selection/tree.h"

/* Lists, in the arena, some atoms among which are all that the clause holds. False if memory runs out. */
bool km_list_candidates(km_atom_index *index, const km_clause *clause, km_arena *arena, km_atom_set *out);

/* An atom that fits the value, if the index knows one; the number of atoms, if it knows of none; or else 0. */
int km_first_candidate(const km_atom_index *index, const km_clause *value);

#endif
