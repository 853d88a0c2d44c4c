#include "molecule/assemble/repair.h"

#include "molecule/assemble/listing.h"
#include "molecule/assemble/overlaps.h"
#include "molecule/assemble/unwrap.h"

km_status km_repair_structure(km_structure *s, const km_notes *notes, km_error *err)
{
    const bool ok = km_join_split_residues(s, notes) && km_drop_repeated_atoms(s, notes) && km_unwrap(s, notes) &&
                    km_order_chains(s, notes) && km_drop_overlapping_alternatives(s, notes);
    return ok ? KM_OK : km_no_memory(err, "the repairs");
}
