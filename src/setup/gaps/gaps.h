/* Builds the residues that are missing inside chains. docs/gaps-and-mutations.md describes the method. */
#ifndef KM_SETUP_GAPS_GAPS_H
#define KM_SETUP_GAPS_GAPS_H

#include "base/error.h"
#include "molecule/records.h"
#include "molecule/residues/shapes.h"

enum { KM_LONGEST_BUILT_GAP = 25 }; /* residues */

/* `source` is identified and not yet completed. `out` is the same with the heavy atoms of the missing residues, and
 * without the waters that these overlap; the residue after a gap that is filled has an n_missing of 0. A gap that is
 * too long, or cannot be closed, stays as it is, with a warning. The same seed gives the same positions. `out` starts
 * zeroed and is not connected; free its arena, also on failure. */
km_status km_build_gaps(const km_shapes *shapes, const km_records *records, const km_structure *source, uint64_t seed,
                        const km_notes *notes, km_structure *out, km_error *err);
/* The same for the residues from `first` on. The others are only obstacles, and the records need not describe them. */
km_status km_build_gaps_from(int first, const km_shapes *shapes, const km_records *records, const km_structure *source,
                             uint64_t seed, const km_notes *notes, km_structure *out, km_error *err);

#endif
