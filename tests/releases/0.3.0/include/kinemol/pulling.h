/* A spring whose length at rest moves at a given speed, as in steered dynamics, and the work that it does. */
#ifndef KINEMOL_PULLING_H
#define KINEMOL_PULLING_H

#include <kinemol/restraints.h>
#include <kinemol/state.h>

/* Its energy is stiffness (extension - length)^2 / 2. The extension is the distance from a to b or, with a direction,
 * how far b lies beyond a along that. It reports the quantities extension, length, force and work. */
typedef struct km_pull_def {
    km_site a, b;
    km_vec3 direction; /* in ground, of any size; all zeros, the default, means none */
    double stiffness;
    double length; /* at first; NaN, the default, means the extension when dynamics begins to use the spring */
    double speed;  /* of the length, during dynamics and while the force's strength is not 0; default 0 */
} km_pull_def;

KM_API km_pull_def km_pull_def_default(void);
KM_API km_status km_system_add_pull(km_system *system, const km_pull_def *def, km_error *err);

/* A morph (targeted molecular dynamics) is a pull on the RMSD from a reference. Its target starts at the RMSD when
 * dynamics begins to use it, and falls evenly to def->tolerance in `duration`, unless a speed is set. It reports the
 * quantities rmsd, target, force and work. */
KM_API km_status km_system_add_morph(km_system *system, const km_reference_def *def, double duration, km_error *err);
/* For the morphs that were added with a duration of 0, and have not begun to move. */
KM_API km_status km_state_set_morph_duration(km_state *state, double duration, km_error *err);

/* For the pulls of this name (see km_system_name_forces) or, with NULL, all of them. NaN gives each its own speed
 * again. */
KM_API km_status km_state_set_pull_speed(km_state *state, const char *name, double speed, km_error *err);
KM_API int km_system_pull_count(const km_system *system, const char *name);

#endif
