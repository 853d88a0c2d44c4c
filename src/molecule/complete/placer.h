/* The work of placing missing atoms, which only place.c and steps.c see: steps.c says how each atom follows from
 * known ones and from a few angles, and place.c chooses the angles. */
#ifndef KM_MOLECULE_COMPLETE_PLACER_H
#define KM_MOLECULE_COMPLETE_PLACER_H

#include "molecule/complete/place.h"
#include "molecule/complete/rings.h"
#include "molecule/space/grid.h"

enum { MAX_TURNS = 8, MAX_NEAR = 2048, NONE = -1 };

/* Atoms are placed in this order. The core is what given atoms hold in place, such as the rest of a ring; the ends are
 * the parts of side chains and the bases that lie beyond a bond which is free to turn. */
typedef enum stage { CORE, ENDS, HYDROGENS } stage;

/* How an atom is placed on its centre depends on how many of the centre's other neighbours are known. */
typedef enum method { ANYWHERE, BY_TORSION, BY_BISECTOR, OPPOSITE } method;

typedef struct step {
    int atom, centre;
    method method;
    int ref[3];    /* the centre's neighbours; or, by torsion, its neighbour and one of that (NONE for any) */
    km_vec3 local; /* the atom's place in the frame of these */
    int turn;      /* the first of the group's angles that it uses, or NONE */
    bool planar;   /* a phenol's hydrogen, which has two places */
} step;

/* The missing atoms that hang on one known atom. */
typedef struct group {
    int anchor, first, count, n_turns;
    double reach; /* from the anchor */
    double strain;
} group;

typedef struct placer {
    km_structure *structure;
    const km_atom_origin *origins;
    km_arena *arena;
    km_grid grid;
    km_rings rings; /* if any heavy atom is missing */
    stage stage, *stage_of;
    bool *known;
    double *depth; /* along the bonds, from a group's anchor */
    step *steps;
    group *groups;
    int n_steps, n_groups, n_near, near[MAX_NEAR];
} placer;

/* Lists the steps and groups of the current stage, and marks their atoms as known. */
void km_plan_groups(placer *p);
/* Places one atom, at its group's angles. */
void km_take_step(placer *p, const step *s, const double angles[]);

#endif
