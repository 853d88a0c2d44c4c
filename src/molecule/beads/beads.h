/* From residues to beads, and from beads to their terms. All of this is for one copy of an entry. */
#ifndef KM_MOLECULE_BEADS_BEADS_H
#define KM_MOLECULE_BEADS_BEADS_H

#include "molecule/bead_model.h"
#include "molecule/beads/domains.h"
#include "molecule/parameters.h"
#include "molecule/residues/shapes.h"

#include <kinemol/molecules.h>

/* Gives each residue of an identified structure its beads. A residue with no atoms, as from a sequence, gets them at
 * the origin. A protein residue's `parent` names its bead's type. `out` starts zeroed; free its arena, also on failure.
 */
km_status km_map_to_beads(const km_bead_model *model, const km_shapes *shapes, const km_structure *atoms,
                          km_structure *out, km_error *err);

typedef struct km_bead_job {
    const km_bead_model *model;
    const km_molecule_def *entry;
    const km_notes *notes;
    const km_mat3 *box;      /* or NULL */
    const km_mat3 *wrapping; /* the box, if the file had wrapped a chain into it; or NULL */
    double ph;
    const km_structure *atoms;       /* that the beads were mapped from */
    const km_aligned_errors *errors; /* of those atoms' residues, or NULL */
    km_structure *beads;             /* gets its bonds */
    km_parameters *parameters;       /* starts zeroed; free its arena, also on failure */
} km_bead_job;

km_status km_assign_bead_parameters(const km_bead_job *job, km_error *err);

#endif
