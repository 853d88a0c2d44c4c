/* First positions for the atoms of a stem or a block, before its gaps are closed. All but the last function empty the
 * piece and fill it anew. */
#ifndef KM_SETUP_BUILDER_SKETCH_H
#define KM_SETUP_BUILDER_SKETCH_H

#include "setup/builder/conformation.h"

/* Lays the bases of a stem on an ideal helix, each with its own sugar and phosphate and a gap before it. */
void km_sketch_stem(km_structure_draft *draft, int node);

/* Grows a block from the node that it hangs on, with a gap in each loop. `choices` has one for each of its linkers. */
void km_sketch_block(km_structure_draft *draft, const km_block *block, const km_linker_choice choices[]);

/* Takes a block's parts as they lie, each loop with a gap that is shut, and grows only the linkers that close its long
 * loops. */
void km_join_parts(km_structure_draft *draft, const km_block *block, const km_linker_choice choices[]);

/* These two move nothing. A repair is of one linker of a block. If it `frees_nodes`, the two at that linker's ends join
 * the piece, and so do their other linkers in the block, each with a gap that is shut. The node that the block hangs on
 * never does. */
void km_list_block(km_structure_draft *draft, const km_block *block);
void km_list_repair(km_structure_draft *draft, const km_block *block, int linker, bool frees_nodes);

/* Keeps the piece of that repair, and grows its linker anew from both ends. */
void km_sketch_repair(km_structure_draft *draft, int linker, km_linker_choice choice);

#endif
