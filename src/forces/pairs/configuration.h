/* What the force field needs of a system and of a state. */
#ifndef KM_FORCES_PAIRS_CONFIGURATION_H
#define KM_FORCES_PAIRS_CONFIGURATION_H

#include <kinemol/base.h>

/* Sets of atoms whose distances from each other are constant. Set s is atoms[first[s]] up to first[s + 1]. An atom on
 * a joint's axis is in the sets of all the bodies that meet there, and a Cartesian atom is in none. */
typedef struct km_rigid_sets {
    int n_sets;
    const int *first, *atoms;
    const int *owner; /* for each atom, the one set that moves it; -1 for a Cartesian atom */
    bool has_fixed;   /* set 0 never moves: its atoms are in a new place only when the memory has new contents */
} km_rigid_sets;

static inline bool km_is_fixed(const km_rigid_sets *rigid, int atom)
{
    return rigid->has_fixed && rigid->owner[atom] == 0;
}

typedef struct km_configuration {
    const km_vec3 *positions; /* of whole molecules, anywhere in space */
    const km_mat3 *box;       /* NULL unless the field was made with one */
    double *memory;           /* km_field_memory_size numbers, zeros at first, which evaluations read and write */
    double time;
    /* Nothing will read the forces on fixed atoms. All else that an evaluation gives has the same bits either way. */
    bool skips_fixed_forces;
} km_configuration;

#endif
