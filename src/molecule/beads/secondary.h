/* Helices and sheets, told from the trace of a protein's alpha carbons alone. */
#ifndef KM_MOLECULE_BEADS_SECONDARY_H
#define KM_MOLECULE_BEADS_SECONDARY_H

#include <kinemol/base.h>

typedef struct km_trace {
    int length;
    km_vec3 *at;
    int *chain; /* each residue's */
} km_trace;

/* These set the flags of the residues in helices, and of two that lie side by side in a sheet, with their neighbours.
 */
void km_mark_helices(const km_trace *trace, bool is_regular[]);
void km_mark_if_bridged(const km_trace *trace, int i, int j, bool is_regular[]);

#endif
