/* How a sequence falls into pieces that can be built one after another.
 *
 * A node is a stem, or a single unpaired residue: one at each loose end, and one every few residues of a long strand.
 * A linker is the chain from one node to the next, which may be no more than a phosphate. A block is a set of linkers
 * that must be solved together because they lie on common loops: that of a hairpin, those round a junction, or all
 * those of a pseudoknot. Blocks form a tree, so each one hangs on a single node that is already in place.
 *
 * A pseudoknot between distant arms makes one block of all that lies between. Such a block has parts, which are the
 * blocks that it would fall into without the linkers that close its long loops.
 *
 * The pair that closes a hairpin loop of two nucleotides has to buckle, so it is part of the linker and not of the
 * stem. */
#ifndef KM_SETUP_BUILDER_LAYOUT_H
#define KM_SETUP_BUILDER_LAYOUT_H

#include "molecule/residues/sequence.h"

enum { KM_LONGEST_LINKER = 8 }; /* residues, its two nodes' included */

typedef struct km_chain_node {
    int first, length; /* its residues; a stem also has their partners */
    bool is_stem;
} km_chain_node;

typedef enum km_linker_role {
    KM_PLACES_END,   /* it starts at a node that is in place, and brings in the one at its 3' or C end */
    KM_PLACES_START, /* the other way round */
    KM_CLOSES_LOOP   /* both are in place */
} km_linker_role;

typedef struct km_linker {
    int start, end; /* residues of its nodes */
    km_linker_role role;
    int part; /* the same for those of one part; -1 if it closes a long loop */
} km_linker;

typedef struct km_block {
    int parent;       /* an earlier block; or -1 if this one is only the first node of a molecule, `root` */
    int root;         /* of its molecule, which here is whatever bonds and pairs hold together */
    int first, count; /* in `order` */
    int n_loops;
} km_block;

typedef struct km_layout {
    int n_nodes, n_linkers, n_blocks;
    km_chain_node *nodes;
    km_linker *linkers;
    km_block *blocks; /* those of a molecule are consecutive */
    int *order;   /* of the linkers, by block and then by part; each touches a node that an earlier one has placed */
    int *node_of; /* for each residue; or -1 within a linker */
} km_layout;

/* The residue, in the node that a block hangs on, at which its first linker leaves. A root has none. */
static inline int km_block_exit(const km_layout *layout, const km_block *block)
{
    const km_linker *first = &layout->linkers[layout->order[block->first]];
    return first->role == KM_PLACES_START ? first->end : first->start;
}

/* False if memory runs out. */
bool km_lay_out(const km_sequence *sequence, km_arena *arena, km_layout *out);

#endif
