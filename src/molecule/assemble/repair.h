/* Mends what files do to whole molecules. */
#ifndef KM_MOLECULE_ASSEMBLE_REPAIR_H
#define KM_MOLECULE_ASSEMBLE_REPAIR_H

#include "base/error.h"
#include "molecule/structure.h"

/* For an identified structure that is not connected: undoes wrapping into the cell, joins residues that are listed in
 * parts, drops repeated atoms and overlapping alternatives, and lists each chain in the order of its bonds. Each
 * repair draws a note. Atoms and residues may be renumbered, and a sound structure is left as it is. A nonstandard
 * residue that moves into its chain takes the chain's kind, and has its parent once it is identified again. */
km_status km_repair_structure(km_structure *structure, const km_notes *notes, km_error *err);

#endif
