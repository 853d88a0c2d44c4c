/* One message for all the residues that cannot be used, with the `select` that leaves them out. */
#ifndef KM_MOLECULE_REFUSAL_H
#define KM_MOLECULE_REFUSAL_H

#include "base/error.h"
#include "base/map.h"
#include "molecule/structure.h"

/* Set the structure and zero the rest. */
typedef struct km_refusal {
    const km_structure *structure;
    km_arena arena;
    int count, n_causes;
    int *cause_of; /* for each residue, from 1; or 0 */
    const char **causes;
    km_map index;
} km_refusal;

/* The cause follows the residues' names in a sentence, and ends with any cure of its own. */
void km_refuse_residue(km_refusal *refusal, int residue, const char *cause);

/* KM_OK if no residue was refused. `selection` is what chose the structure's atoms, or NULL. Whatever the message has
 * no room for is in the notes. Frees the refusal. */
km_status km_refusal_finish(km_refusal *refusal, const char *selection, const km_notes *notes, km_error *err);

#endif
