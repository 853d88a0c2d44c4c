/* Bond orders from a residue's geometry, checked against its formula. */
#ifndef KM_MOLECULE_CHEMISTRY_PERCEIVE_H
#define KM_MOLECULE_CHEMISTRY_PERCEIVE_H

#include "base/error.h"
#include "molecule/records.h"

/* The residue's atoms in their order, with single bonds but none to metals. A hydrogen follows for each bond to another
 * residue. False if memory runs out. */
bool km_compound_of_residue(const km_structure *structure, int residue, km_arena *arena, km_compound *out);

/* That compound, with its bond orders and formal charges. `component` may be NULL. */
km_status km_perceive_residue(const km_structure *structure, int residue, const km_component *component,
                              km_arena *arena, km_compound *out, bool *misses_formula, km_error *err);

#endif
