/* GROMACS's directives and function types, as its manual's tables give them, and the forms that they become. */
#ifndef KM_FORMATS_GROMACS_FUNCTIONS_H
#define KM_FORMATS_GROMACS_FUNCTIONS_H

#include "molecule/parameters.h"

/* The directives that list terms by their atoms and a function type. */
typedef enum km_top_list {
    KM_TOP_BONDS,
    KM_TOP_PAIRS,
    KM_TOP_ANGLES,
    KM_TOP_DIHEDRALS,
    KM_TOP_CONSTRAINTS,
    KM_TOP_CMAP,
    KM_TOP_SETTLES,
    KM_TOP_POSITIONS,
    KM_TOP_DIHEDRAL_RESTRAINTS,
    KM_TOP_SITES_1,
    KM_TOP_SITES_2,
    KM_TOP_SITES_3,
    KM_TOP_SITES_4,
    KM_TOP_SITES_N,
    KM_N_TOP_LISTS
} km_top_list;

typedef struct km_top_directive {
    const char *name;
    const char *other_name; /* of the directive for its types; of virtual sites, their old one */
    int n_atoms;
} km_top_directive;

extern const km_top_directive km_top_directives[KM_N_TOP_LISTS];

enum { KM_TOP_MOST_ATOMS = 5, KM_TOP_MOST_VALUES = 6 };
enum {
    KM_TOP_CONNECTS = 1,           /* it counts towards nrexcl */
    KM_TOP_CAN_BE_CONSTRAINED = 2, /* by the .mdp; its first value is its length */
    KM_TOP_UNSUPPORTED = 4
};

typedef struct km_top_function {
    km_top_list list;
    int number;
    const char *name;
    int n_values;
    unsigned flags;
    int form; /* or the kind of virtual site */
    /* For each of the form's parameters, the place of its value, from 0. After it, d means that the value is in
     * degrees, and c that the form takes its cosine. A letter z stands for 0, and u for 1. */
    const char *order;
} km_top_function;

/* NULL if GROMACS has none. */
const km_top_function *km_top_find_function(km_top_list list, int number);

static inline bool km_top_is_site(const km_top_function *function) { return function->list >= KM_TOP_SITES_1; }

/* Adds a bond, an angle, a dihedral, a constraint or a site with fixed parents, with GROMACS's values. */
void km_top_add_term(const km_top_function *function, const int atoms[], const double values[], km_parameters *to);

#endif
