/* PDB and mmCIF files. */
#ifndef KM_FORMATS_STRUCTURE_FILES_H
#define KM_FORMATS_STRUCTURE_FILES_H

#include "molecule/structure.h"

/* Reads one model, counted from 1, with the file's own names, the elements that it gives (others are 0) and the bonds
 * of its CONECT records. The contents tell the format. `out` starts zeroed; free its arena, also on failure. */
km_status km_read_structure(const char *path, int model, const km_notes *notes, km_structure *out, km_error *err);

#endif
