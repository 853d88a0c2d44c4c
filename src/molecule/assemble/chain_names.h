/* Names for the copies of chains. */
#ifndef KM_MOLECULE_ASSEMBLE_CHAIN_NAMES_H
#define KM_MOLECULE_ASSEMBLE_CHAIN_NAMES_H

#include "base/map.h"
#include "molecule/structure.h"

typedef struct km_chain_names {
    km_arena *arena; /* borrowed; a lack of memory shows there */
    km_map taken;    /* 1 once the name is given out */
    km_map given;    /* by chain and copy: the place of its new name among all names, or -1 if it keeps its own */
    int next;
} km_chain_names;

/* The structure's own names are set aside for its chains. */
km_chain_names km_start_chain_names(const km_structure *structure, km_arena *arena);

/* Replaces a chain's name by that of its copy with this number. The first copy asked for keeps the name, and the others
 * get the shortest that are free: A to Z, a to z, 0 to 9, then AA. */
void km_name_chain_copy(km_chain_names *names, int copy, char chain[KM_NAME_SIZE]);

#endif
