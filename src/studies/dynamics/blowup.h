/* Noticing that a run has blown up, and saying where. */
#ifndef KM_STUDIES_BLOWUP_H
#define KM_STUDIES_BLOWUP_H

#include "system/state/state.h"

/* Fails if a speed is not finite, or would take an atom further in one step than any sound run does. A step
 * of 0 sets no such limit.
 * `speed_bound` is a known bound on the particles' squared speeds, or INFINITY. */
km_status km_check_velocities(km_state *state, double step, double speed_bound, km_error *err);
/* What shows that a fixed step is too long for named bodies, whose speeds have no natural limit. */
typedef struct km_stability {
    double reversals;    /* the steps in a row that have turned the bodies' velocities round */
    double calm_kinetic; /* the highest kinetic energy outside such a row */
    double excesses;     /* the steps of this row that have had far more */
    double first_total, least_potential;
} km_stability;

/* Past its limit, an integrator makes a vibration change sign at every step and grow. `before` is u at the start of the
 * step, and `thermal` the mean kinetic energy that a thermostat gives. */
km_status km_check_reversals(km_stability *so_far, const km_state *state, const double before[], double kinetic,
                             double thermal, km_error *err);
/* Where no force drives the bodies, their kinetic energy can come only from the potential energy. */
km_status km_check_energy_gain(km_stability *so_far, km_state *state, double step, km_error *err);

/* Adds to the message in err what was under most strain in this, the last sound state, and what to try. */
void km_explain_blowup(km_state *state, km_error *err);

#endif
