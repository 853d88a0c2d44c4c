/* Constant pressure by Monte Carlo changes of the box (Chow and Ferguson, Comput. Phys. Commun. 91, 283, 1995).
 *
 * A trial stretches the box along its axes, and the units follow. It changes either the volume or, if the axes are not
 * all coupled, the shape at one volume: a membrane's area then changes without the work of compressing it. The size
 * of the trials is fixed by the system, so the barostat keeps detailed balance exactly and has nothing to remember. */
#ifndef KM_STUDIES_BAROSTAT_H
#define KM_STUDIES_BAROSTAT_H

#include "studies/dynamics/units.h"

#include <kinemol/studies.h>

typedef struct km_barostat {
    km_vec3 pressures;          /* along the axes, in kJ/mol/nm^3 */
    double surface_tension, kT; /* kJ/mol/nm^2 and kJ/mol */
    double step;                /* the standard deviation of a trial's change in ln V */
    int n_moves;
    km_vec3 moves[4]; /* the logarithm of the stretch along each axis, for a step of 1 */
    const km_pressure_units *units;
    double *q_before;
} km_barostat;

/* Whether the coupling, the pressures, the fixed axes and the surface tension go together. */
km_status km_barostat_check(const km_dynamics_def *def, km_error *err);

/* The system must be periodic. It borrows the units. Running out of memory shows in the arena. */
void km_barostat_reserve(km_barostat *barostat, const km_system *system, const km_pressure_units *units,
                         const km_dynamics_def *def, km_arena *arena);

/* Makes one trial. Unless it is accepted, q and the box are as they were, also on failure. */
km_status km_barostat_try(km_barostat *barostat, km_state *state, km_error *err);

#endif
