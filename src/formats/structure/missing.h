/* The residues that a chain's sequence has and its atoms lack. */
#ifndef KM_FORMATS_STRUCTURE_MISSING_H
#define KM_FORMATS_STRUCTURE_MISSING_H

#include "formats/structure/sites.h"

/* Lists those between two residues that have atoms and are not bonded, in the reader's records and in each residue's
 * first_missing and n_missing. `labels` has one for each residue. */
void km_find_missing_residues(km_site_reader *reader, km_structure *structure, const km_site_label labels[],
                              const km_notes *notes);

#endif
