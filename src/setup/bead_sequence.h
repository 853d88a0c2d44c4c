/* Sequences under a bead model, which may have beads that are no standard residues. */
#ifndef KM_SETUP_BEAD_SEQUENCE_H
#define KM_SETUP_BEAD_SEQUENCE_H

#include "molecule/bead_model.h"
#include "molecule/residues/sequence.h"

#include <kinemol/molecules.h>

/* km_read_sequence_entry, where a protein may also have the model's own beads: by their letters, or as in [SEP]. Their
 * monomers' shapes have no atoms. */
km_status km_read_bead_sequence(const km_molecule_def *entry, const km_bead_model *model, const km_shapes *shapes,
                                const km_notes *notes, km_sequence *out, km_error *err);

#endif
