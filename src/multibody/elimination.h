/* The order in which the constraints' multipliers are eliminated.
 *
 * A row rides up the tree from each of its ends, and is eliminated at the body where the two meet, so a loop costs
 * only along its own length. Rows that reach ground tie separate trees and particles together; those are merged in
 * pairs, the least connected first, at junctions. The rows that a body or a junction holds make up its front. */
#ifndef KM_MULTIBODY_ELIMINATION_H
#define KM_MULTIBODY_ELIMINATION_H

#include "multibody/tree.h"

/* One end of a row, entering the front of its body or of its particle's first junction. */
typedef struct km_row_end {
    int place; /* in the front */
    int constraint, row, side;
    km_carrier carrier; /* those of one particle are consecutive */
} km_row_end;

typedef struct km_front {
    int n_rows, n_open; /* the first n_open go on to the next front, and the rest are eliminated here */
    int *rows;
    int *next_place; /* where each open row is in the next front */
    int n_ends;
    km_row_end *ends;
    int first_child, next_sibling; /* the fronts that flow into this one; -1 ends the list */
    bool in_place;                 /* its one child's open rows are its first ones, and the two share a buffer */
    size_t matrix, wrenches;       /* its buffer's offsets in the factor's working storage */
    size_t kept;                   /* its offset in what the factor keeps for solving */
    int first_pivot;
} km_front;

typedef struct km_elimination_plan {
    int n_fronts, first_junction; /* fronts are in the order of elimination: bodies, then junctions */
    km_front *fronts;
    int *front_of_body; /* -1 for a body in no loop */
    int *row_group;     /* the first of the rows of the same constraint that have the same unit */
    size_t matrix_size, wrenches_size, kept_size;
} km_elimination_plan;

/* NULL if memory runs out. */
km_elimination_plan *km_elimination_plan_create(const km_tree *tree, km_arena *arena);

/* Where row i of a packed lower triangle starts. */
KM_INLINE size_t km_triangle(int i) { return (size_t)i * ((size_t)i + 1) / 2; }

#endif
