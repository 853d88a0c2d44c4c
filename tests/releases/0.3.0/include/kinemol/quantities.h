/* Named numbers that a force reports about a state, such as a spring's extension or the work that it has done. The
 * command records them with each frame. */
#ifndef KINEMOL_QUANTITIES_H
#define KINEMOL_QUANTITIES_H

#include <kinemol/forces.h>
#include <kinemol/state.h>

typedef enum km_dimension {
    KM_DIMENSION_NONE,
    KM_DIMENSION_LENGTH,
    KM_DIMENSION_FORCE,
    KM_DIMENSION_ENERGY,
    KM_DIMENSION_CONCENTRATION, /* mol/L */
    KM_DIMENSION_ANGLE          /* rad */
} km_dimension;

typedef struct km_quantity {
    const char *name;
    km_dimension dimension;
} km_quantity;

/* Both functions get the force's own data and a state whose positions and velocities they may read. */
typedef struct km_quantities_def {
    const char *owner;             /* the first part of their names, if the force has no name of its own */
    const km_quantity *quantities; /* the names are copied */
    int n_quantities;
    /* Writes a value for each quantity, or NaN if it has none yet. Unless its strength is 0, the force has just been
     * applied to this state, with energies. */
    km_status (*measure)(const void *data, void *workspace, const km_force_context *context, double values[],
                         km_error *err);
    /* Optional. A tally is what a quantity gathers along a path. It starts as zeros, and is a variable of the state
     * that, unlike a force's memory, outlasts new atom positions and a change of mobility. `follow` may change it, and
     * is called after each step of dynamics and before the first. That must not alter a force already applied. */
    int tally_size;
    void (*follow)(const void *data, const km_force_context *context, double tally[]);
} km_quantities_def;

/* Makes the force that was added last report these. Call it at most once for a force. */
KM_API km_status km_system_add_quantities(km_system *system, const km_quantities_def *def, km_error *err);
/* For that force's functions. */
KM_API const double *km_force_tally(const km_force_context *context);

/* Those of a finished system; NULL past the last. A name is "OWNER.QUANTITY". If several forces would have the same
 * owner, the later ones get "OWNER-2" and so on. */
KM_API int km_system_quantity_count(const km_system *system);
KM_API const km_quantity *km_system_quantity(const km_system *system, int index);
KM_API int km_system_find_quantity(const km_system *system, const char *name); /* -1 if there is none */

/* Realizes the Dynamics stage, and gives a value for each. */
KM_API km_status km_state_quantities(km_state *state, double out[], km_error *err);

#endif
