/* Heavy atoms that overlap. */
#ifndef KM_MOLECULE_CHECK_CLASHES_H
#define KM_MOLECULE_CHECK_CLASHES_H

#include "molecule/structure.h"

typedef struct km_clash {
    int atoms[2];
    double overlap; /* nm */
} km_clash;

typedef struct km_clashes {
    int count;
    km_clash *list; /* the deepest first */
    int n_atoms;    /* that were looked at */
} km_clashes;

/* Those more than three bonds apart whose van der Waals spheres overlap by more than 0.04 nm, or by 0.06 nm if both are
 * N or O. Water and metals are left out. The structure must be connected. False if memory runs out. */
bool km_find_clashes(const km_structure *structure, km_arena *arena, km_clashes *out);

#endif
