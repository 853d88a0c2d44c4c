/* From the sites of a file to the residues of a structure. */
#ifndef KM_FORMATS_STRUCTURE_RESIDUES_H
#define KM_FORMATS_STRUCTURE_RESIDUES_H

#include "formats/structure/sites.h"

/* Fills `out` with the sites that are kept, and their bonds but those of a site to itself, which are cancelled.
 * (*labels)[r], in the reader's arena, is the label of residue r's first atom. */
km_status km_gather_residues(km_site_reader *reader, km_structure *out, km_site_label **labels, km_error *err);

#endif
