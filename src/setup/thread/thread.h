/* Threading: a model of a sequence, from the structure of a relative. docs/threading.md describes the method. */
#ifndef KM_SETUP_THREAD_THREAD_H
#define KM_SETUP_THREAD_THREAD_H

#include "base/error.h"
#include "molecule/residues/shapes.h"

#include <kinemol/molecules.h>

/* `source` is identified and not yet completed. `out` has the threaded chains, and then all else of the source but its
 * water. It starts zeroed and is not connected; free its arena, also on failure. */
km_status km_thread(const km_shapes *shapes, const km_thread_def *def, const km_structure *source, uint64_t seed,
                    const km_notes *notes, km_structure *out, km_error *err);

#endif
