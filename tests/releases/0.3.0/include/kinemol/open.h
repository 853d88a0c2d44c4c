/* Open systems, which trade small rigid molecules with a reservoir. docs/open-systems.md has the theory.
 *
 * The molecules hold a pool of candidates for each species, so a System is as constant as ever. Which of them are
 * present is a variable of the State. An absent one has no energy, force or velocity, and its position means nothing.
 */
#ifndef KINEMOL_OPEN_H
#define KINEMOL_OPEN_H

#include <kinemol/studies.h>

typedef struct km_species_def {
    const char *name;   /* of letters, digits, - and _ */
    const char *select; /* whole molecules, all alike, which become the first candidates */
    int spares;         /* further candidates to add after all other atoms, absent at first; default 0 */
    int present;        /* how many of the selected are present at first; negative, the default, means all */
    bool singly;        /* a charged species comes and goes alone; default: in neutral groups with the others */
} km_species_def;

typedef struct km_species_info {
    const char *name;
    int candidates, atoms; /* in each */
    const int *first_atom; /* of each candidate; its atoms are consecutive */
    double charge;
} km_species_info;

KM_API km_species_def km_species_def_default(void);
/* Call it before the molecules join any system. They must be periodic. Species count from 0. If memory runs out, the
 * molecules can only be destroyed. */
KM_API km_status km_molecules_add_species(km_molecules *molecules, const km_species_def *def, km_error *err);
KM_API int km_molecules_species_count(const km_molecules *molecules);
KM_API km_status km_molecules_species(const km_molecules *molecules, int species, km_species_info *out, km_error *err);

/* For each atom, whether it is present; NULL if the system has no species. */
KM_API const bool *km_state_presence(const km_state *state);
/* A candidate that becomes absent is stopped. One that becomes present is at rest, wherever q has it. */
KM_API km_status km_state_set_present(km_state *state, int species, int candidate, bool present, km_error *err);
/* What the absent ones take from the degrees of freedom. */
KM_API int km_state_absent_freedoms(const km_state *state);

typedef struct km_reservoir_def {
    bool only_tests; /* make test insertions, which change nothing; default: insert and delete */
    int every;       /* steps between rounds of trials; default 100 */
    int trials;      /* in a round; default 100 */
    /* A value for each species, unless only_tests. Its chemical potential is that of an ideal gas at the concentration
     * (mol/L), plus the excess (kJ/mol). */
    const double *concentrations, *excesses;
} km_reservoir_def;

KM_API km_reservoir_def km_reservoir_def_default(void);
/* Connects langevin or bussi dynamics to a reservoir at the bath's temperature, and restarts the averages that the
 * system's quantities report as "reservoir.*". To resume, call it before loading the checkpoint. If a pool runs out,
 * km_dynamics_advance fails with KM_ERR_NUMERIC. */
KM_API km_status km_dynamics_connect(km_dynamics *dynamics, const km_reservoir_def *def, km_error *err);

#endif
