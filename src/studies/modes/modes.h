/* What the public km_modes is made of. A motion here is a vector laid out like u. */
#ifndef KM_STUDIES_MODES_MODES_H
#define KM_STUDIES_MODES_MODES_H

#include "base/math/dense.h"
#include "studies/assembly.h"

#include <kinemol/modes.h>

enum { KM_RIGID_MOTIONS = 6 };

struct km_modes {
    km_arena arena;
    km_state *rest;  /* the state that the modes are about; only its u changes */
    km_state *probe; /* visits the states nearby */
    int nu;
    double mass, size; /* of all the matter; the second is a length to compare displacements with */
    km_modes_report report;
    double *squares; /* of each mode's angular frequency */
    double *shapes;  /* a motion for each mode */
    double *scratch; /* room for three motions */
};

km_status km_check_size_for_modes(const km_system *system, km_error *err);

/* The motions of a system of molecules as a whole that nothing holds, orthonormal by mass. `out` has room for six. */
km_status km_find_rigid_motions(km_modes *modes, double out[], int *count, km_error *err);
/* Fills `basis` with `count` motions, orthonormal by mass, that with the rigid ones span all that the constraints
 * allow. `square` is room for nu motions. */
km_status km_find_allowed_motions(km_modes *modes, const double rigid[], int n_rigid, int count, double square[],
                                  double basis[], km_error *err);

/* How far a unit of some motion moves any matter, and turns any joint. */
typedef struct km_extent_of_motion {
    double reach, turn;
} km_extent_of_motion;

/* Leaves the rest state with this motion for its u, at the Velocity stage. */
km_extent_of_motion km_measure_motion(km_modes *modes, const double motion[]);

/* The joint forces that the constraints leave unbalanced in the probe, which is at rest. */
km_status km_unbalanced_force(km_modes *modes, double out[], km_error *err);
/* The Hessian times an allowed motion, up to a force that the constraints bear. Uses the first two scratch motions. */
km_status km_apply_hessian(km_modes *modes, const double motion[], double out[], km_error *err);
/* motion' H motion, from one such difference. */
km_status km_curvature_along(km_modes *modes, const double motion[], double *out, km_error *err);

#endif
