/* Motion without forces over one step, with every joint and constraint closed at its end.
 *
 * Each body drifts on a screw of its own: its centre of mass on a straight line, its axes by a Cayley rotation. The
 * screws are corrected until the joints close and the bodies' momenta differ from the given ones by joint impulses
 * alone. That makes the step a stationary point of a discrete action, so it is symplectic, as RATTLE is. No body's own
 * inertia is ever inverted, so bodies may have none. */
#ifndef KM_MULTIBODY_DRIFT_H
#define KM_MULTIBODY_DRIFT_H

#include "multibody/factor/factor.h"

typedef struct km_drift {
    /* In: the momenta at the start. Out: those at the end, joint impulses included. The bodies' are about their
     * centres of mass; the particles' are given as velocities, in an array laid out like u. */
    km_spatial *momentum;
    double *u;
    km_spatial *W; /* in: a guess at each body's mean motion; out: that motion */
    double *q;     /* out: where the drift ends */
    int rounds;    /* out */
    /* In: give up as soon as a correction grows. Across a singular pose the corrections lead away from the right
     * solution, and may settle on another branch of the loop. */
    bool must_contract;

    const struct km_screw_kernel *kernel;
    struct km_sizes *sizes_of_batch;
    km_spatial *closing;
    km_vec3 *tied_start;
    km_problem problem;
} km_drift;

void km_drift_reserve(km_drift *drift, const km_tree *tree, km_arena *arena);
/* Drifts for a time h from the position of `kin`, which `factor` has factored. False if no solution is found. */
bool km_take_drift(km_drift *drift, const km_kinematics *kin, const km_factor *factor, double h);
/* The same, but of the particles it places only those that are tied. */
bool km_take_tied_drift(km_drift *drift, const km_kinematics *kin, const km_factor *factor, double h);

#endif
