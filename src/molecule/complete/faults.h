/* What is wrong with a model that minimization will not put right. */
#ifndef KM_MOLECULE_COMPLETE_FAULTS_H
#define KM_MOLECULE_COMPLETE_FAULTS_H

#include "base/error.h"
#include "molecule/residues/shapes.h"

/* Warns of inverted centres and cis peptide bonds in a completed, connected structure. A bond that passes through a
 * ring gives KM_ERR_INPUT or, unless `refuse_threading`, a warning. */
km_status km_check_model(const km_shapes *shapes, const km_structure *completed, bool refuse_threading,
                         const km_notes *notes, km_error *err);

#endif
