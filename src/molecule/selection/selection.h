/* The selection language, which docs/selections.md describes. */
#ifndef KM_MOLECULE_SELECTION_SELECTION_H
#define KM_MOLECULE_SELECTION_SELECTION_H

#include "molecule/structure.h"

/* Finds its faults, and looks at no atom. */
km_status km_check_selection(const km_structure *structure, const char *selection, km_error *err);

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

/* Those of a residue come first. */
typedef enum km_property {
    KM_PROPERTY_RESID,
    KM_PROPERTY_CHAIN,
    KM_PROPERTY_RESNAME,
    KM_PROPERTY_NAME,
    KM_PROPERTY_ELEMENT,
    KM_PROPERTY_INDEX,
    KM_N_PROPERTIES
} km_property;

/* For many selections of one structure, each in a time that follows what it names. Give it the structure and zeros, and
 * free its arena. */
typedef struct km_atom_index {
    const km_structure *structure;
    km_arena arena;
    int uses;
    struct km_keyed_atom *sorted[KM_N_PROPERTIES]; /* each is made when it is first needed */
} km_atom_index;

/* As km_list_selected. */
km_status km_look_up_atoms(km_atom_index *index, const char *selection, km_arena *arena, km_atom_set *out,
                           km_error *err);

/* Call one of these once for each selection that a user wrote. It warns of the values that add no atom, and notes those
 * under `not` that match none. Of a selection that is NULL, faulty or empty it says nothing: using that fails. */
km_status km_note_unmatched(const km_structure *structure, const char *selection, const km_notes *notes, km_error *err);
km_status km_note_unmatched_in(km_atom_index *index, const char *selection, const km_notes *notes, km_error *err);

#endif
