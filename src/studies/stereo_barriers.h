/* Barriers that keep Cartesian atoms from inverting a chiral centre or flipping a peptide bond while clashes relax.
 * Each watches a product of bond vectors whose sign is the configuration. It has no energy until that product has lost
 * most of its size, and an infinite one where it would change sign. */
#ifndef KM_STUDIES_STEREO_BARRIERS_H
#define KM_STUDIES_STEREO_BARRIERS_H

#include "system/state/state.h"

typedef struct km_stereo_barrier {
    bool is_peptide;
    int particle[4]; /* a centre and three neighbours; or CA, C, N and the next CA */
    double size;     /* of the product in a sound geometry */
    int leader;      /* the barrier whose sign this one must share */
} km_stereo_barrier;

typedef struct km_stereo_barriers {
    int count;
    km_stereo_barrier *items;
    double *onsets; /* the product, with its sign, below which each rises; 0 for one that is lowered */
} km_stereo_barriers;

/* If memory runs out, the arena says so. */
km_stereo_barriers km_stereo_barriers_find(const km_system *system, km_arena *arena);
/* Takes the configurations that the state has. One that is too flat to tell gets no barrier. */
void km_stereo_barriers_raise(km_stereo_barriers *barriers, const km_state *state);
void km_stereo_barriers_lower(km_stereo_barriers *barriers);
/* Returns their energy, and adds its gradient over each particle's mass. */
double km_stereo_barriers_add(const km_stereo_barriers *barriers, const km_state *state, km_vec3 per_mass[]);

#endif
