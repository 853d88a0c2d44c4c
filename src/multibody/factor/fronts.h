/* The constraints' part of the factorization and of a solve.
 *
 * With multipliers m, what has been eliminated below a body leaves the quadratic form
 *     A' IA A / 2 - A' (Z + K m) - m' L m / 2 + m' b.
 * A front holds a column of K and a row of L for each of its rows. Eliminating a mobility adds to L; once both ends
 * of a row have arrived, its diagonal element of L is a pivot. A zero pivot is a redundant row. */
#ifndef KM_MULTIBODY_FACTOR_FRONTS_H
#define KM_MULTIBODY_FACTOR_FRONTS_H

#include "multibody/elimination.h"
#include "multibody/factor/factor.h"

/* What a front keeps for solving: a column of L / pivot for each closing row, then S' K for each mobility. */
KM_INLINE double *km_pivot_column(const km_factor *factor, const km_front *front, int pivot)
{
    return factor->kept + front->kept + (size_t)pivot * (size_t)front->n_rows;
}

KM_INLINE double *km_joint_column(const km_factor *factor, const km_front *front, int mobility)
{
    return km_pivot_column(factor, front, front->n_rows - front->n_open) + (size_t)mobility * (size_t)front->n_open;
}

KM_INLINE size_t km_element(int i, int j) { return i > j ? km_triangle(i) + (size_t)j : km_triangle(j) + (size_t)i; }

/* Takes in the front's children and ends, and eliminates the rows that close here. Returns what they add to IA. */
km_sym6 km_front_close(km_factor *factor, const km_kinematics *kin, int index, km_factor_options options);
/* Carries the open rows through the body's mobilities, which must have been eliminated, and to its parent's origin. */
void km_front_cross_joint(km_factor *factor, const km_kinematics *kin, int body);

/* A solve's inward sweep: through the closing rows, which change Z, and then through the body's mobilities. */
km_spatial km_front_reduce_rows(const km_factor *factor, const km_tree *tree, int index, km_spatial Z, double b[]);
void km_front_reduce_joint(const km_factor *factor, const km_tree *tree, int body, km_problem *problem);
/* Its outward sweep, in the opposite order. */
void km_front_expand_joint(const km_factor *factor, const km_tree *tree, int body, km_problem *problem);
void km_front_expand_rows(const km_factor *factor, const km_tree *tree, int index, km_spatial A, km_problem *problem);
/* What lies between the two sweeps: the junctions and the particles. */
void km_junctions_solve(const km_factor *factor, const km_kinematics *kin, km_problem *problem);

#endif
