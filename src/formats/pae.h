/* The predicted aligned errors (PAE) of AlphaFold 2 and 3, its database and ColabFold, in JSON. */
#ifndef KM_FORMATS_PAE_H
#define KM_FORMATS_PAE_H

#include "molecule/beads/domains.h"

/* Reads them for the residues of `selected`, which are some of those of `whole`, the structure that was predicted. The
 * result lives in the arena. */
km_status km_read_pae(const char *path, const km_structure *whole, const km_structure *selected, km_arena *arena,
                      km_aligned_errors *out, km_error *err);

#endif
