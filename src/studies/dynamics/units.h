/* The units that pressure acts on. A unit is all that bonds, joints and constraints hold together. When the box is
 * strained, each is carried along with its centre of mass and is not deformed. */
#ifndef KM_STUDIES_DYNAMICS_UNITS_H
#define KM_STUDIES_DYNAMICS_UNITS_H

#include "system/state/state.h"

#define KM_BAR 0.0602214076 /* kJ/mol/nm^3 */

typedef struct km_pressure_units {
    int count;
    int *of_atom; /* -1 for one that is held to ground or to a named body, and so stays */
    double *mass;
    km_vec3 *centres;
    int *first_atom, *next_atom; /* each unit's atoms, up to -1 */
} km_pressure_units;

/* Running out of memory shows in the arena. */
void km_pressure_units_find(km_pressure_units *units, const km_system *system, km_arena *arena);
/* Sets the centres. Needs the Position stage. */
void km_pressure_units_locate(const km_pressure_units *units, const km_state *state);

#endif
