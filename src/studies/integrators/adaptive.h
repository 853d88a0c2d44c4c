/* The Runge-Kutta pair of orders 5 and 4 of Dormand and Prince (1980), in q and u, with control of the step. */
#ifndef KM_STUDIES_INTEGRATORS_ADAPTIVE_H
#define KM_STUDIES_INTEGRATORS_ADAPTIVE_H

#include "studies/integrators/snapshot.h"

enum { KM_ADAPTIVE_STAGES = 7 };

typedef struct km_adaptive {
    double accuracy;
    double next_step; /* 0 before the first */
    double longest;   /* that the step in hand may be */
    double *unit;     /* of the error in each q, then each u */
    km_snapshot start;
    double *rates[KM_ADAPTIVE_STAGES]; /* dq/dt, then du/dt */
} km_adaptive;

void km_adaptive_reserve(km_adaptive *adaptive, const km_system *system, km_arena *arena);
/* A km_integrator's step. */
km_status km_adaptive_step(void *data, km_state *state, double *step, km_error *err);

#endif
