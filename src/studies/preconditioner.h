/* A first guess at the Hessian of Cartesian atoms: the stiffness of typical bonds and angles along the molecules'
 * graph, with the torsions that keep groups flat, and a tether on each atom for all else (after Mones, Ortner and
 * Csanyi, Sci. Rep. 8, 13991, 2018). The graph is nearly a tree, so its factor is about as sparse as itself. */
#ifndef KM_STUDIES_PRECONDITIONER_H
#define KM_STUDIES_PRECONDITIONER_H

#include "system/system.h"

typedef struct km_preconditioner km_preconditioner;

/* It lives in the arena. NULL if that fails, and where it would not help: with bodies that move, beads or no bonds, and
 * in a network whose factor is dense. */
km_preconditioner *km_preconditioner_create(const km_system *system, km_arena *arena);

/* `positions` are those of all the atoms, and `gradient` is the energy's by each particle. */
void km_preconditioner_factor(km_preconditioner *p, const km_vec3 positions[], const km_vec3 gradient[]);
/* Turns forces on the particles into the displacements that they would cause, in place. */
void km_preconditioner_solve(const km_preconditioner *p, km_vec3 particles[]);

#endif
