/* Normal modes: the small vibrations about a state that its joints and constraints allow. See docs/modes.md. */
#ifndef KINEMOL_MODES_H
#define KINEMOL_MODES_H

#include <kinemol/state.h>

enum { KM_MAX_MODE_MOBILITIES = 8000 }; /* the dense matrices then take 2.6 GB */

/* One thread at a time may use it. */
typedef struct km_modes km_modes;

typedef struct km_modes_def {
    km_notes notes; /* warns of negative modes, and of a state that is not at a minimum */
    /* Optional. Called as the Hessian's columns are done; returning false gives up, with KM_OK and no modes. */
    bool (*progress)(void *user, int done, int total);
    void *user;
} km_modes_def;

typedef struct km_modes_report {
    int count;        /* of modes: the degrees of freedom, less the free motions */
    int free_motions; /* that meet no force, such as the six of a molecule as a whole */
    int negative;     /* modes along which the energy falls; they come first */
    double rms_force; /* as km_minimize measures it */
    double distance;  /* the RMS displacement, by mass, to where the Hessian puts the equilibrium */
} km_modes_report;

typedef struct km_mode {
    double angular_frequency; /* rad/ps; a negative one stands for an imaginary one */
    const double *shape;      /* laid out like u, with shape' M shape = 1; it belongs to the km_modes */
    double reach;             /* the largest displacement of any matter along a unit of the shape */
    double visible_amount;    /* of the shape: enough to show the motion, and not to garble it */
} km_mode;

KM_API km_modes_def km_modes_def_default(void);
/* Works on a copy of the state, which it stops and, if it must, assembles. The system must outlive *out. */
KM_API km_status km_modes_create(km_state *state, const km_modes_def *def, km_modes **out, km_error *err);
KM_API void km_modes_destroy(km_modes *modes);
KM_API km_modes_report km_modes_summary(const km_modes *modes);

/* Modes count from 0, in rising order. */
KM_API km_status km_modes_get(km_modes *modes, int mode, km_mode *out, km_error *err);
/* Measures the angular frequency again, from the forces along this mode alone, and gives the difference. */
KM_API km_status km_modes_error(km_modes *modes, int mode, double *out, km_error *err);
/* The atoms' displacements for a unit of the shape, to first order. */
KM_API km_status km_modes_atom_displacements(km_modes *modes, int mode, km_vec3 out[], km_error *err);
/* 8 pi^2 / 3 times each atom's mean squared displacement at this temperature, in nm^2, from all positive modes. */
KM_API km_status km_modes_b_factors(km_modes *modes, double temperature, double out[], km_error *err);
/* Sets `to`, a state of the same system, `amount` along a mode's shape. The joints and constraints stay closed. */
KM_API km_status km_modes_displace(km_modes *modes, int mode, double amount, km_state *to, km_error *err);

#endif
