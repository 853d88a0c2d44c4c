/* Declared bonds to symmetry mates. The file's operator is not needed: the mate is the copy that lies within reach. */
#ifndef KM_MOLECULE_ASSEMBLE_MATES_H
#define KM_MOLECULE_ASSEMBLE_MATES_H

#include "base/error.h"
#include "molecule/records.h"

/* Makes those whose mates the structure holds. These return false if memory runs out. */
bool km_link_mates(const km_records *records, km_structure *structure, const km_notes *notes);

/* Notes those whose atoms the structure has, but has not bonded. */
bool km_note_absent_mates(const km_records *records, const km_structure *structure, const km_notes *notes);

#endif
