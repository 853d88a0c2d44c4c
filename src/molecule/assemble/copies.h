/* Which copies of which residues an assembly consists of. */
#ifndef KM_MOLECULE_ASSEMBLE_COPIES_H
#define KM_MOLECULE_ASSEMBLE_COPIES_H

#include "molecule/records.h"

/* A segment of the structure. One that no assembly of the file names, such as a docked ligand's, is kept once. */
typedef struct km_segment {
    int n_atoms, n_heavy_atoms;
    bool is_named, is_used; /* by any assembly; by this one */
} km_segment;

/* There is one copy for each distinct operator. The first is the identity's, and may be empty. */
typedef struct km_copies {
    km_arena arena;
    int n_copies, n_segments;
    km_pose *operators;
    km_segment *segments;
    int *segment_of; /* for each residue */
    km_map members;  /* pairs of a copy and a segment */
    double n_atoms, n_heavy_atoms;
    const char *fault; /* or NULL: why it cannot be made */
    bool moves_atoms, omits_atoms;
} km_copies;

/* `c` starts zeroed; free its arena, in which a lack of memory shows. */
void km_plan_copies(const km_records *records, const km_biological_assembly *assembly, const km_structure *source,
                    km_copies *c);

bool km_copy_has(const km_copies *copies, int copy, int residue);

#endif
