/* GROMACS's coordinate files (.gro). */
#ifndef KM_FORMATS_GROMACS_GRO_H
#define KM_FORMATS_GROMACS_GRO_H

#include "base/error.h"
#include "molecule/structure.h"

/* The first frame's atom names, positions and box, as one residue. `out` starts zeroed; free its arena, also on
 * failure.
 */
km_status km_read_gro(const char *path, const km_notes *notes, km_structure *out, km_error *err);

#endif
