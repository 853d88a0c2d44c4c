/* The articulated-body factorization of the mass matrix, which eliminates the constraints too (elimination.h).
 *
 * Every problem of dynamics here has one form: find the x that minimizes
 *     sum over bodies of (A' M A / 2 - Z' A) - f' x,   where A = J x,   subject to G A = b.
 * With forces for Z and f, x is an acceleration; with momenta, it is a velocity. */
#ifndef KM_MULTIBODY_FACTOR_FACTOR_H
#define KM_MULTIBODY_FACTOR_FACTOR_H

#include "multibody/kinematics.h"

typedef struct km_factor_options {
    bool unconstrained; /* leave the constraints out */
    int unit_bodies;    /* bodies 1 to this count have no inertia, and each of their mobilities a unit one */
    double damping;     /* softens every row, to G A + damping multiplier = b */
    bool keep_rank;     /* find no more independent rows than the last factorization did, in any front */
    double least_pivot; /* as a share of its group's size, if more is asked than to stand out from rounding */
} km_factor_options;

/* A row at the moment of its elimination. */
typedef struct km_pivot {
    int row;
    double inverse; /* of its diagonal element */
    km_spatial K;   /* the wrench that its multiplier then put on the front's body */
} km_pivot;

typedef struct km_factor {
    bool has_constraints;
    int rank;
    double damping;
    km_sym6 *from_children;
    km_spatial *gain; /* for each mobility, U / D, where U = IA S and D = S' U */
    double *inverse_D;

    /* Of the fronts. */
    double *matrix, *kept;
    km_spatial *wrenches;
    km_pivot *pivots;
    int *front_rank;
    double *group_size; /* the scale against which a pivot counts as zero */
    bool *eliminated;
} km_factor;

/* The data of a problem, which km_factor_solve turns into its solution. */
typedef struct km_problem {
    km_spatial *Z;       /* in: a wrench on each body; out: its motion A */
    double *x;           /* in: f for the bodies' mobilities, f / mass for the particles'; out: x */
    double *b;           /* in: for each row; destroyed */
    double *multipliers; /* out: the constraints add G' multipliers to Z; zero for a redundant row */
} km_problem;

void km_factor_reserve(km_factor *factor, const km_tree *tree, km_arena *arena);
void km_problem_reserve(km_problem *problem, const km_tree *tree, km_arena *arena);
void km_problem_clear(km_problem *problem, const km_tree *tree);

/* Returns 0, or a body with a mobility that moves no mass. */
int km_factor_compute(km_factor *factor, const km_kinematics *kin, km_factor_options options);
/* Touches only those particles that have constraints. */
void km_factor_solve(const km_factor *factor, const km_kinematics *kin, km_problem *problem);
/* The same without the waters, which depend on nothing else. */
void km_factor_solve_tied(const km_factor *factor, const km_kinematics *kin, km_problem *problem);

/* Upper bounds on how each body yields to a wrench on it, and each of their mobilities to a force on it: the diagonal
 * blocks of J M^-1 J' and of M^-1. A body's has the linear part first, so that it shifts as an inertia does. */
void km_factor_compliance(const km_factor *factor, const km_kinematics *kin, km_sym6 of_body[], double of_mobility[]);

#endif
