/* Keeps the phi and psi of a protein's loop in the allowed regions of the Ramachandran plot. */
#ifndef KM_SETUP_BUILDER_BACKBONE_H
#define KM_SETUP_BUILDER_BACKBONE_H

#include "setup/builder/draft.h"

/* Adds to a force for each atom of the piece, and returns the energy. Both do nothing unless the piece is an insertion
 * into a protein. */
double km_backbone_restrain(const km_structure_draft *draft, km_vec3 forces[]);
/* KM_ERR_NUMERIC if a built residue is an outlier, or a peptide bond is twisted by more than the slack allows. */
km_status km_backbone_check(const km_structure_draft *draft, double slack, km_error *err);

#endif
