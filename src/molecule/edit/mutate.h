/* Other side chains and bases for the residues of a structure. docs/gaps-and-mutations.md has the rules. */
#ifndef KM_MOLECULE_EDIT_MUTATE_H
#define KM_MOLECULE_EDIT_MUTATE_H

#include "base/error.h"
#include "molecule/residues/shapes.h"

#include <kinemol/molecules.h>

/* `source` is identified and not yet completed. A mutated residue keeps its backbone, and gets those atoms of its new
 * side chain or base that the old chi angles place; completion builds the rest. `out` starts zeroed and ends connected;
 * free its arena, also on failure. */
km_status km_mutate(const km_shapes *shapes, const km_structure *source, const km_mutation_def mutations[], int count,
                    const km_notes *notes, km_structure *out, km_error *err);
/* The same, with a shape or NULL for each residue, and no note but of a bond that breaks. */
km_status km_mutate_residues(const km_shapes *shapes, const km_structure *source, const km_residue_shape *const to[],
                             const km_notes *notes, km_structure *out, km_error *err);

#endif
