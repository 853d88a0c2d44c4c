/* Finds each residue's template by its elements and bonds. Names only settle ties. */
#ifndef KM_MOLECULE_FORCEFIELD_MATCH_H
#define KM_MOLECULE_FORCEFIELD_MATCH_H

#include "molecule/forcefield/tables.h"

/* Sets matched[i] to the template atom of every atom i of a connected structure. `selection` is what chose these
 * atoms, or NULL; a message that suggests leaving a residue out builds on it. */
km_status km_match_templates(const km_forcefield_tables *tables, const km_structure *structure, const char *selection,
                             const km_notes *notes, const km_template_atom *matched[], km_error *err);

/* Ends a message with the `select` that would leave a residue out. */
void km_suggest_leaving_out(const km_residue *residue, const char *selection, km_error *err);

#endif
