/* The Lennard-Jones energy that a cutoff and its modifier leave out, if the atoms there are spread evenly. */
#ifndef KM_FORCES_FIELD_DISPERSION_H
#define KM_FORCES_FIELD_DISPERSION_H

#include "forces/pairs/exclusions.h"

#include <kinemol/forcefield.h>

/* All that it depends on, kept so that atoms can come and go. */
enum { KM_HIGHEST_POWER = 12 };
typedef struct km_dispersion {
    const km_parameters *parameters;
    const km_exclusions *excluded; /* NULL unless the means leave those pairs out, as GROMACS's do */
    bool omits_repulsion;
    /* What multiplies c6 and c12: in the integral over space of the energy that is left out, in a near pair's part of
     * that energy, and in the step that remains at the cutoff times the volume within it. */
    km_lj_pair integral, shift, step;

    int *of_type; /* the number of atoms of each type in the pair table, and first of none */
    struct km_dispersion_sums {
        double count, moments[KM_HIGHEST_POWER + 1];
        double n_excluded; /* of ordered pairs */
        km_lj_pair own, of_excluded;
    } sums;
} km_dispersion;

/* The energy is over_volume / V + constant. Pairs that cross a step at the cutoff add impulse / V^2 to the pressure. */
typedef struct km_tail {
    double over_volume, constant, impulse;
} km_tail;

/* For resolved settings. It starts with no atoms. Returns false if memory runs out. */
bool km_dispersion_start(km_dispersion *dispersion, const km_parameters *parameters, const km_exclusions *exclusions,
                         const km_forcefield_def *def, km_arena *arena);
void km_dispersion_clear(km_dispersion *dispersion);
/* A `sign` of -1 takes the atom out. */
void km_dispersion_add(km_dispersion *dispersion, int atom, int sign);
km_tail km_dispersion_tail(const km_dispersion *dispersion);

#endif
