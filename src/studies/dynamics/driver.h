/* What the public km_dynamics is made of, for the files of this folder. */
#ifndef KM_STUDIES_DYNAMICS_DRIVER_H
#define KM_STUDIES_DYNAMICS_DRIVER_H

#include "base/text/expression.h"
#include "studies/dynamics/barostat.h"
#include "studies/dynamics/blowup.h"
#include "studies/dynamics/dynamics.h"
#include "studies/dynamics/pressure.h"
#include "studies/integrators/adaptive.h"
#include "studies/integrators/verlet.h"
#include "studies/open/reservoir.h"
#include "studies/statistics.h"

struct km_dynamics {
    km_state *state;
    km_dynamics_def def;
    km_arena arena;
    km_integrator integrator;
    void (*destroy_custom)(void *data); /* NULL unless it was adopted */
    km_verlet verlet;
    km_adaptive adaptive;
    km_pressure_units units; /* with a barostat, or samples of the pressure */
    km_vec3 *virial_forces;  /* scratch for those samples */
    km_barostat barostat;
    km_reservoir *reservoir; /* or NULL */
    km_snapshot before;
    km_expression until;
    int dof, slow_every;
    int dof_of_all;   /* with the absent molecules' */
    bool is_undriven; /* no force feeds it energy */
    km_description halved_loop;

    int64_t steps;
    double origin; /* a fixed step's clock reads origin + steps * time_step, and so gathers no rounding */
    bool stopped;
    km_ramp heating; /* of the bath, if `is_ramped` */
    bool is_ramped;
    km_series kinetic, potential, total, volume, dof_series;
    struct km_pressure_means {
        double samples, surface_tension;
        km_mat3 tensor;
    } pressure;
    double temperature; /* of the last step */
    km_stability stability;
    km_variables variables;
};

km_status km_check_dynamics_def(const km_dynamics_def *def, const km_system *system, km_error *err);
/* Tells the state what this integrator can follow. */
void km_impose_settings(km_dynamics *dynamics);
/* Starts the clock and the averages at the state as it is. */
km_status km_dynamics_begin(km_dynamics *dynamics, km_error *err);

/* The slow forces act as an impulse at every slow_every-th step (Tuckerman, Berne and Martyna 1992). */
static inline double km_slow_weight_after(const km_dynamics *dynamics, int64_t steps)
{
    return steps % dynamics->slow_every == 0 ? dynamics->slow_every : 0;
}

/* Before a step: whether there is an `until` whose expression is above zero. */
bool km_until_is_armed(km_dynamics *dynamics);
/* After it: if the event lies within the step, takes it again up to there, lowers *step and sets `stopped`. An adaptive
 * step may also be cut short where the expression rises above zero. */
km_status km_until_watch(km_dynamics *dynamics, bool was_armed, double *step, km_error *err);

#endif
