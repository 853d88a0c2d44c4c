/* Templates for the unchanged part of a modified residue. */
#ifndef KM_MOLECULE_FORCEFIELD_PARTIAL_H
#define KM_MOLECULE_FORCEFIELD_PARTIAL_H

#include "molecule/forcefield/tables.h"

/* Sets `matched` for the residue's atoms that have the same name, neighbours and hydrogens as in the template that has
 * most such atoms, and returns that template; or NULL if none shares a backbone with it. */
const km_template *km_match_in_part(const km_forcefield_tables *tables, const km_structure *structure, int residue,
                                    const km_template_atom *matched[]);

#endif
