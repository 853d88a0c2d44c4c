/* A topology: force-field parameters as they apply to the atoms of one structure. */
#ifndef KM_MOLECULE_PARAMETERS_H
#define KM_MOLECULE_PARAMETERS_H

#include "base/arena.h"
#include "molecule/forms.h"

typedef struct km_atom_parameters {
    double mass, charge, sigma, epsilon;
    /* As a prmtop gives them. A radius of 0 leaves both to the solvent model. */
    double born_radius, born_screen;
    double lambda;               /* Ashbaugh and Hatch's hydropathy */
    int type;                    /* in the pair table, from 1; 0 if the mixing rule gives all its pairs */
    short bead_type;             /* in a bead model's table of pairs, from 0; `epsilon` is then a factor on its pairs */
    bool is_crowder;             /* its lambda with any bead that is none is the sum's */
    bool only_listed_exclusions; /* or else also the atoms up to three bonds away */
} km_atom_parameters;

typedef struct km_bond_term {
    int atom[2];
    double k, length;
} km_bond_term;

typedef struct km_angle_term {
    int atom[3];
    double k, angle;
} km_angle_term;

/* Proper or improper. Terms on the same four atoms cost less if they are consecutive. */
typedef struct km_torsion_term {
    int atom[4];
    double periodicity, k, phase;
} km_torsion_term;

/* phi is the torsion of the first four atoms, and psi that of the last four. */
typedef struct km_cmap_term {
    int atom[5];
    double grid;
} km_cmap_term;

/* A 1-4 pair, and the factors on its interaction. */
typedef struct km_scaled_pair {
    int atom[2];
    double coulomb_scale, vdw_scale;
} km_scaled_pair;

typedef struct km_cmap_grid {
    int size;
    double *energy; /* as in km_cmap_grid_def */
} km_cmap_grid;

/* c12 / r^12 - c6 / r^6 */
typedef struct km_lj_pair {
    double c6, c12;
} km_lj_pair;

/* The atom types that have off-diagonal Lennard-Jones pairs. Type t is at index t - 1. */
enum { KM_MOST_TABLE_TYPES = 16384 };
typedef struct km_pair_table {
    int n_types;
    km_atom_parameters *types; /* an atom of each */
    km_lj_pair *pairs;         /* n_types by n_types */
} km_pair_table;

/* Of a bead model that has no mixing rule. */
enum { KM_MOST_TABLED_BEADS = 32, KM_MOST_PAIR_EXPONENT = 15 };
typedef struct km_bead_pair {
    double epsilon, sigma, mu; /* Wang and Frenkel's; sigma is 0 for no pair */
    double yukawa;             /* kJ/mol nm */
} km_bead_pair;

typedef struct km_bead_table {
    km_bead_pair of[KM_MOST_TABLED_BEADS][KM_MOST_TABLED_BEADS];
} km_bead_table;

typedef struct km_pair_sum {
    km_potential potential;
    double cutoff, strength, constants[3]; /* the potential's file says what they mean */
    double range_in_sigmas;                /* unless 0, each pair also ends at so many of its sigma */
    const km_bead_table *table;            /* the bead model's, or NULL */
} km_pair_sum;

/* Of the single-interaction-site model of RNA. Arrays of two are for the 5' and the 3' side. */
typedef struct km_base_pair_model {
    double pair_energy, pair_bonds[3], pair_loop;
    struct {
        double k, rest, cutoff;
    } pair_distance;
    struct {
        double k, at[2];
    } pair_angles, pair_torsions;
} km_base_pair_model;

/* The nonbonded terms of a model that brings its own, with their cutoffs and its solvent. With no sums, they are
 * Lennard-Jones and Coulomb, as the force field's settings say. */
enum { KM_MOST_PAIR_SUMS = 3 };
typedef struct km_pair_model {
    char name[64];            /* for messages */
    const char *energy_terms; /* the names of those to report even if they are empty */
    bool has_slow_part, uses_salt;
    double permittivity[5]; /* of the solvent, with salt: the coefficients of 1/T, 1, T, T^2 and T^3 */
    int n_sums;
    km_pair_sum sums[KM_MOST_PAIR_SUMS];
    km_base_pair_model base_pairs;
} km_pair_model;

/* Three weighted sums of a virtual site's parents give an origin and two vectors, u and v. The first parent's weights
 * are whatever makes the origin's sum to 1, and the others' to 0. */
typedef struct km_site_parent {
    int atom;
    double origin, u, v;
} km_site_parent;

/* From that origin to the site. */
typedef enum km_site_offset {
    KM_OFFSET_NONE,
    KM_OFFSET_ALONG, /* local.x along u */
    KM_OFFSET_CROSS, /* local.z times the cross product of u and v */
    KM_OFFSET_FRAME  /* `local`, in axes whose x lies along u and whose z is normal to u and v */
} km_site_offset;

typedef struct km_virtual_site {
    int atom, n_parents, first_parent;
    km_site_offset offset;
    km_vec3 local;
} km_virtual_site;

typedef struct km_virtual_sites {
    int count, n_parents;
    km_virtual_site *sites;
    km_site_parent *parents;
} km_virtual_sites;

typedef struct km_parameters {
    km_arena arena;
    km_atom_parameters *atoms;
    union {
        int n_terms[KM_N_FORMS];
        struct {
            int n_bonds, n_angles, n_torsions, n_cmaps, n_pairs;
        };
    };
    union {
        char *terms[KM_N_FORMS];
        struct {
            km_bond_term *bonds;
            km_angle_term *angles;
            km_torsion_term *torsions;
            km_cmap_term *cmaps;
            km_scaled_pair *pairs;
        };
    };
    uint64_t forms; /* a bit for each that it has, or that the whole had of which it is a part */
    int n_cmap_grids;
    km_cmap_grid *cmap_grids;
    km_virtual_sites virtual_sites;
    km_pair_table table;
    bool omits_dispersion; /* its force field asks for no dispersion correction */
    km_pair_model own_pairs;
} km_parameters;

static inline int *km_term_atoms(const km_parameters *p, km_form form, int term)
{
    return (int *)(p->terms[form] + (size_t)term * km_term_size(form));
}

static inline double *km_term_parameters(const km_parameters *p, km_form form, int term)
{
    return (double *)((char *)km_term_atoms(p, form, term) + km_parameters_offset(form));
}

km_lj_pair km_lj_of(double sigma, double epsilon);
/* By the Lorentz-Berthelot rule alone; and by the pair table where it has both atoms' types. */
km_lj_pair km_lj_mixed(const km_atom_parameters *a, const km_atom_parameters *b);
km_lj_pair km_lj_between(const km_pair_table *table, const km_atom_parameters *a, const km_atom_parameters *b);

/* These grow parameters that start zeroed. If memory runs out they do nothing, and arena.failed says so. */
void km_parameters_add(km_parameters *parameters, km_form form, const int atoms[], const double values[]);
void km_parameters_add_bond(km_parameters *parameters, km_bond_term term);
void km_parameters_add_angle(km_parameters *parameters, km_angle_term term);
void km_parameters_add_torsion(km_parameters *parameters, km_torsion_term term);
void km_parameters_add_cmap_grid(km_parameters *parameters, int size, const double energy[]);
void km_parameters_add_site(km_parameters *parameters, km_virtual_site site, const km_site_parent parents[]);
/* Makes the pair table for a copy of `types`, with the mixing rule's pairs. */
void km_pair_table_start(km_parameters *parameters, int n_types, const km_atom_parameters types[]);
/* Types count from 1. */
void km_pair_table_set(km_pair_table *table, int a, int b, km_lj_pair pair);

/* Adds those of `source`, whose n_atoms atoms take the numbers from first_atom on. If both have a pair model, it must
 * be the same one. Pair tables that differ are joined, with the mixing rule between them. */
void km_parameters_append(km_parameters *parameters, int first_atom, const km_parameters *source, int n_atoms);
/* Fills empty parameters with those of the atoms whose `place`, their new number, is not -1. */
void km_parameters_take(km_parameters *parameters, const km_parameters *source, int n_atoms, const int place[]);

#endif
