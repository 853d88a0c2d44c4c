/* Finds each residue's template by its elements and bonds. Names only settle ties. */
#ifndef KM_MOLECULE_FORCEFIELD_MATCH_H
#define KM_MOLECULE_FORCEFIELD_MATCH_H

#include "molecule/forcefield/tables.h"

/* For a connected structure: sets matched[i], which starts NULL, to the template atom of each atom whose residue has a
 * template. An ion with a formal charge takes only a template of that charge. Patched templates are made in the arena.
 */
km_status km_find_templates(const km_forcefield_tables *tables, const km_structure *structure, const km_notes *notes,
                            km_arena *arena, const km_template_atom *matched[], km_error *err);

/* Refuses, in one message, all residues without a template that are not `excused`, which may be NULL. `selection` is
 * what chose these atoms, or NULL. */
km_status km_refuse_unmatched(const km_forcefield_tables *tables, const km_structure *structure,
                              const km_template_atom *const matched[], const bool excused[], const char *selection,
                              const km_notes *notes, km_error *err);

#endif
