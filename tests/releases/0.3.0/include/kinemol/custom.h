/* Custom potentials: your own expression for the energy of bonds, angles, torsions or pairs. They add to the force
 * field, and need the system's molecules. docs/custom-potentials.md has the expressions. All is copied. */
#ifndef KINEMOL_CUSTOM_H
#define KINEMOL_CUSTOM_H

#include <kinemol/system.h>

enum { KM_MOST_CUSTOM_PARAMETERS = 16 };

typedef struct km_custom_parameter {
    const char *name;
    double value; /* for all; it is then a named parameter, which a state may change */
    /* Or else one for each term. For pairs, one for each of the system's atoms, to be used as NAME1 and NAME2. */
    const double *values;
} km_custom_parameter;

typedef struct km_custom_terms_def {
    int n_atoms;        /* in a term: 2 for a distance, 3 for an angle, 4 for a torsion */
    const char *energy; /* in r or theta, and the parameters */
    int n_parameters;
    const km_custom_parameter *parameters;
    int n_terms;
    const int *atoms;   /* n_atoms for each term */
    const char *select; /* or else the terms are all the paths along bonds within this selection */
} km_custom_terms_def;

KM_API km_custom_terms_def km_custom_terms_def_default(int n_atoms);
KM_API km_status km_system_add_custom_terms(km_system *system, const km_custom_terms_def *def, km_error *err);

typedef struct km_custom_pairs_def {
    const char *energy; /* in r, the parameters, and the atoms' charge1, charge2, sigma1 and so on */
    int n_parameters;
    const km_custom_parameter *parameters;
    const char *select;  /* default "all" */
    const char *against; /* if given, only the pairs between the two count, and this has the second atom */
    double cutoff;       /* nm; required */
    bool shift;          /* each pair's energy to zero at the cutoff */
    bool with_bonded;    /* count the pairs that the force field excludes, too */
    bool is_slow;        /* sum it only with the force field's slow part, in multiple time stepping */
} km_custom_pairs_def;

KM_API km_custom_pairs_def km_custom_pairs_def_default(void);
KM_API km_status km_system_add_custom_pairs(km_system *system, const km_custom_pairs_def *def, km_error *err);

#endif
