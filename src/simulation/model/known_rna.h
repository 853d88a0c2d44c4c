/* What an input says about an RNA that is to be folded: its stems, and the pairs, stacks and distances among `forces`.
 */
#ifndef KM_SIMULATION_MODEL_KNOWN_RNA_H
#define KM_SIMULATION_MODEL_KNOWN_RNA_H

#include "molecule/residues/shapes.h"
#include "simulation/model/model.h"
#include "studies/folding/rna.h"

/* Fails unless the molecules are standard ribonucleotides and nothing else. It warns of the forces that it leaves out.
 */
km_status km_read_known_rna(const km_model *model, const km_shapes *shapes, const km_notes *notes, km_arena *arena,
                            km_rna *out, km_error *err);

#endif
