/* Makes molecules whole in the frames of programs that wrap atoms into the box. */
#ifndef KM_ANALYSIS_REJOIN_H
#define KM_ANALYSIS_REJOIN_H

#include "molecule/structure.h"

/* Each atom is taken in the image nearest one that has been placed: along the bonds or, where those do not reach, the
 * atom before it in its molecule. */
typedef struct km_rejoining {
    int count;
    km_bond *steps; /* the atom that is placed, and the one that it goes to */
} km_rejoining;

/* The structure is connected. `molecule` numbers its atoms' molecules from 0. False if memory runs out. */
bool km_plan_rejoining(const km_structure *structure, const int molecule[], km_arena *arena, km_rejoining *out);
void km_rejoin(const km_rejoining *plan, const km_mat3 *box, km_vec3 positions[]);

#endif
