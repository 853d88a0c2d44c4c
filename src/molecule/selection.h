/* The selection language, which docs/molecules.md describes. */
#ifndef KM_MOLECULE_SELECTION_H
#define KM_MOLECULE_SELECTION_H

#include "molecule/structure.h"

/* Sets chosen[i] for every atom i. Choosing no atom is not an error. */
km_status km_select(const km_structure *structure, const char *selection, bool chosen[], km_error *err);

/* The same, but NULL means all but hydrogens, water and ions. Where every atom left is a lone one, they stay. */
km_status km_select_or_solute(const km_structure *structure, const char *selection, bool chosen[], km_error *err);

typedef struct km_atom_set {
    int count;
    int *atoms; /* ascending */
} km_atom_set;

/* The atoms of km_select_or_solute as a list, in the arena. It may be empty. */
km_status km_list_selected(const km_structure *structure, const char *selection, km_arena *arena, km_atom_set *out,
                           km_error *err);

/* Copies the selected atoms, of which there must be one; NULL selects all. `out` starts zeroed; free its arena, also on
 * failure. */
km_status km_keep_selected(const km_structure *structure, const char *selection, km_structure *out, km_error *err);

#endif
