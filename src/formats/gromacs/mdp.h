/* GROMACS's run parameters (.mdp). */
#ifndef KM_FORMATS_GROMACS_MDP_H
#define KM_FORMATS_GROMACS_MDP_H

#include "base/text/text.h"

#include <kinemol/forcefield.h>
#include <kinemol/studies.h>
#include <kinemol/system.h>

/* How the references of position restraints follow the box. */
typedef enum km_reference_scaling { KM_SCALE_NONE, KM_SCALE_ALL, KM_SCALE_CENTRE } km_reference_scaling;

typedef struct km_mdp {
    /* The model. */
    km_forcefield_def forcefield;
    bool periodic;
    const char *define, *include; /* as written; never NULL */
    km_constrain constraints;
    double mass_factor;
    km_reference_scaling reference_scaling;

    /* The run. */
    km_dynamics_def dynamics;
    bool minimizes, removes_drift;
    double steps;       /* negative for no limit */
    double frame_steps; /* not positive if it gives none */
    double max_force;   /* at which a minimization stops */
} km_mdp;

/* The texts are in the arena. `notes` hears of what runs otherwise than in GROMACS. */
km_status km_read_mdp(const char *path, const km_notes *notes, km_arena *arena, km_mdp *out, km_error *err);

#endif
