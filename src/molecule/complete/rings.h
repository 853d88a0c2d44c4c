/* Small rings, and bonds that pass through them. */
#ifndef KM_MOLECULE_COMPLETE_RINGS_H
#define KM_MOLECULE_COMPLETE_RINGS_H

#include "molecule/structure.h"

enum { KM_LARGEST_RING = 7 };

typedef struct km_ring {
    int size, atoms[KM_LARGEST_RING]; /* the first is the lowest */
} km_ring;

typedef struct km_rings {
    int count;
    km_ring *rings;
    int *first; /* the rings that start at atom i are first[i] up to first[i + 1] */
} km_rings;

/* Hydrogens and metals neither form rings nor thread them: one slips out again, and the other may sit over a ring. */
bool km_can_thread(const km_structure *structure, int atom);

/* Needs a connected structure, but not its positions. False if memory runs out. */
bool km_find_rings(const km_structure *structure, km_arena *arena, km_rings *out);

km_vec3 km_ring_centre(const km_ring *ring, const km_vec3 positions[]);

/* Whether the bond from a to b passes through the ring. Both then lie within KM_THREADING_REACH of its centre. What is
 * split across a periodic box threads nothing. */
bool km_threads_ring(const km_ring *ring, const km_vec3 positions[], int a, int b);
#define KM_THREADING_REACH 0.4

#endif
