/* The parts into which a rigid region is divided, each of which becomes one body. */
#ifndef KM_SYSTEM_MOBILITY_PARTS_H
#define KM_SYSTEM_MOBILITY_PARTS_H

#include "molecule/structure.h"

#include <kinemol/system.h>

/* Give it the structure and an arena, and zeros. */
typedef struct km_parts {
    const km_structure *structure;
    km_arena *arena;
    int *chain, *secondary; /* of each residue; each is made when it is first needed */
} km_parts;

/* Whether a selection has this word, in any case. */
bool km_mentions(const char *selection, const char *keyword);

/* Unites, in the disjoint sets, those of these atoms that are in the same part of the region. False if memory runs out.
 */
bool km_unite_parts(km_parts *parts, const km_region *region, int count, const int atoms[], int set[]);

#endif
