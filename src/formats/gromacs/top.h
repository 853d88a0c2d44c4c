/* A GROMACS topology as its files give it: the force field's types, the types of molecules, and how many of each. */
#ifndef KM_FORMATS_GROMACS_TOP_H
#define KM_FORMATS_GROMACS_TOP_H

#include "formats/gromacs/functions.h"
#include "formats/gromacs/source.h"
#include "molecule/structure.h"

/* Lennard-Jones parameters as the combination rule writes them: C6 and C12, or sigma and epsilon. */
typedef struct km_top_lj {
    double v, w;
} km_top_lj;

typedef struct km_top_atom_type {
    int bonded; /* the type by which its bonded terms are found */
    int element;
    bool is_shell;
    double mass, charge;
    km_top_lj lj;
} km_top_atom_type;

typedef struct km_top_type_pair {
    int type[2];
    km_top_lj lj;
} km_top_type_pair;

/* A line of bondtypes or its like. */
typedef struct km_top_bonded_type {
    int type[4];
    int next; /* the next line that applies to the same dihedral, or 0 */
    double value[KM_TOP_MOST_VALUES];
} km_top_bonded_type;

typedef struct km_top_cmap_type {
    int type[5];
    char residue[5][KM_NAME_SIZE]; /* "" for any */
    km_cmap_grid grid;
} km_top_cmap_type;

typedef struct km_top_atom {
    int type, residue_number;
    char insertion_code, residue[KM_NAME_SIZE], name[KM_NAME_SIZE];
    double charge, mass;
} km_top_atom;

typedef struct km_top_term {
    const km_top_function *function;
    int atom[KM_TOP_MOST_ATOMS];
    /* A pair that takes its atoms' own Lennard-Jones parameters, scaled; or a site that its bonds and angles place. */
    bool is_generated;
    bool is_mirrored; /* a site of function -3 or -4, which is on the other side of its parents */
    int index, count; /* a CMAP's type; or a centre's first parent, and how many it has */
    double value[KM_TOP_MOST_VALUES];
} km_top_term;

typedef struct km_top_molecule {
    const char *name;
    const char *fault; /* why it cannot be used, or NULL */
    int nrexcl, n_atoms, n_terms, n_exclusions, n_parents;
    km_top_atom *atoms;
    km_top_term *terms; /* never NULL in a moleculetype */
    km_bond *exclusions;
    int *parents; /* of its centres */
    double *weights;
    bool has_nmr_restraints;

    bool is_derived;
    int n_bonds, n_dropped;
    km_bond *bonds; /* that make it one molecule, and are its joints */
} km_top_molecule;

typedef struct km_top_block {
    int molecule, copies;
} km_top_block;

/* Starts zeroed. */
typedef struct km_top {
    km_arena arena;
    km_top_source source;

    int combination_rule; /* 0 until [ defaults ] */
    bool generates_pairs;
    double fudge_lj, fudge_qq;
    km_map atom_type_names, bonded_type_names, bonded_keys;
    int n_atom_types, n_bonded_names, n_type_pairs, n_bonded_types, n_cmap_types;
    int n_redefined, n_repeated; /* types with a later line that replaces theirs, or with the same line twice */
    int n_unused_factors;        /* parameters written as products */
    km_top_atom_type *atom_types;
    const char **atom_names, **bonded_names; /* of the types */
    km_top_type_pair *type_pairs;            /* a later one wins */
    km_top_bonded_type *bonded_types;
    km_top_cmap_type *cmap_types;
    km_map impropers_seen; /* for LEaP's order */

    int n_molecules, n_blocks;
    km_top_molecule *molecules;
    km_map molecule_names;
    km_top_block *blocks;
    km_top_molecule between; /* [ intermolecular_interactions ], whose atoms are those of the whole system */
} km_top;

/* Reads the source, which is open, to its end. */
km_status km_top_read(km_top *top, km_error *err);

/* Each of these reads the source's present line. */
km_status km_top_read_defaults(km_top *top, km_error *err);
km_status km_top_read_atom_type(km_top *top, km_error *err);
km_status km_top_read_type_pair(km_top *top, km_error *err);
km_status km_top_read_bonded_type(km_top *top, km_top_list list, km_error *err);
km_status km_top_read_atom(km_top *top, km_top_molecule *molecule, km_error *err);
km_status km_top_read_exclusions(km_top *top, km_top_molecule *molecule, km_error *err);
km_status km_top_read_term(km_top *top, km_top_molecule *molecule, km_top_list list, km_error *err);

/* Words of that line, from 0. `what` is for the message. */
km_status km_top_real(const km_top *top, int word, const char *what, double *out, km_error *err);
km_status km_top_integer(const km_top *top, int word, const char *what, int *out, km_error *err);
km_status km_top_atom_type_named(const km_top *top, int word, int *out, km_error *err);
km_status km_top_function_at(const km_top *top, km_top_list list, int word, const km_top_function **out, km_error *err);
/* The function's values, from that word on. Those of a second state, for free energies, may follow. */
km_status km_top_values(km_top *top, const km_top_function *function, int word, double out[], km_error *err);

/* Adds the term as its atoms' types say: with their parameters unless it has its own, and in their order. */
km_status km_top_add_by_types(km_top *top, km_top_molecule *molecule, km_top_term term, bool has_values, km_error *err);
km_status km_top_add(km_top *top, km_top_molecule *molecule, km_top_term term, km_error *err);

#endif
