/* The determinant of a factorization, and its gradient.
 *
 * Dynamics on the tree and its constraints visits each configuration with the weight sqrt(det M det G M^-1 G'), which
 * is the root of the product of all the pivots. Half its logarithm changes by tr(X^-1 dX) / 2, where X is the matrix
 * that was factored. That is the mean change of the quadratic form of fronts.h, if motions and multipliers are taken as
 * random, with the covariance X^-1. The covariances that it needs follow a solve's outward sweep, so they cost as much
 * as the factorization did. Without constraints this is the algorithm of Jain (1997). */
#ifndef KM_MULTIBODY_FACTOR_DETERMINANT_H
#define KM_MULTIBODY_FACTOR_DETERMINANT_H

#include "multibody/factor/factor.h"

typedef struct km_determinant {
    /* Out: minus the gradient, as the sum of these. It is exact along the motions that the constraints allow. */
    double *force;      /* laid out like u */
    km_spatial *wrench; /* on each body; set only if there are constraints */

    km_sym6 *motions;    /* the covariance of each body's motion, with the linear part first */
    double *multipliers; /* that of a front's multipliers, laid out like the factor's L */
    km_spatial *mixed;   /* that of its body's motion with each multiplier, laid out like the factor's K */
    double *with_newest; /* that of each of a front's multipliers with the unknown that was just added */
    km_spatial *K;       /* of every body's front, before its rows closed */
    size_t *first_row;   /* of each front, in the last two */
} km_determinant;

void km_determinant_reserve(km_determinant *determinant, const km_tree *tree, km_arena *arena);

/* The first constraint with a row that was dropped as redundant, or -1. With one there is no determinant. */
int km_redundant_constraint(const km_factor *factor, const km_tree *tree);
/* Half the logarithm. Particles' masses and waters, which add constants, are left out. */
double km_half_log_determinant(const km_factor *factor, const km_tree *tree);
/* For trees of pins, balls and welds, on roots of any kind but universal and bend-stretch, with any constraints. */
void km_determinant_descent(km_determinant *determinant, const km_factor *factor, const km_kinematics *kin);

#endif
