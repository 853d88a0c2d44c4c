/* Atoms, residues and bonds: what a molecule is, without any parameters. */
#ifndef KM_MOLECULE_STRUCTURE_H
#define KM_MOLECULE_STRUCTURE_H

#include "base/arena.h"

#include <kinemol/base.h>

enum { KM_NAME_SIZE = 8 };             /* with the closing NUL */
enum { KM_MAX_RESIDUE_ATOMS = 10000 }; /* in a structure file or a template */

typedef struct km_atom {
    char name[KM_NAME_SIZE]; /* the PDB's current name, where it has one */
    int element;             /* atomic number; 0 for none */
    int residue;
    float occupancy, b_factor; /* the file's; 0 if it gives none */
    signed char charge;        /* the formal one, where the file gives it or a ligand's chemistry is known */
    bool is_linear;            /* a ligand's atom whose two bonds lie in a line */
    bool is_donor;             /* a ligand's atom whose protons a metal sets */
    bool is_coordinated;       /* a metal that springs hold to other residues, in every mobility */
    bool is_virtual;           /* a site that other atoms carry: see virtual_sites.h */
} km_atom;

typedef enum km_residue_kind {
    KM_RESIDUE_OTHER,
    KM_RESIDUE_PROTEIN,
    KM_RESIDUE_NUCLEIC,
    KM_RESIDUE_WATER
} km_residue_kind;

typedef struct km_residue {
    char name[KM_NAME_SIZE], chain[KM_NAME_SIZE];
    int number;
    char insertion_code; /* '\0' for none */
    km_residue_kind kind;
    int first_atom, n_atoms;      /* a residue's atoms are consecutive */
    int stem;                     /* the RNA or DNA stem that it is paired in, from 0; or -1 */
    int n_ends_before;            /* the TER records before it in its file */
    char parent[KM_NAME_SIZE];    /* the standard residue that it is, or is a modification of; or "" */
    char segment[KM_NAME_SIZE];   /* what the file's assemblies call its chain */
    bool is_hetero;               /* HETATM in its file */
    int first_missing, n_missing; /* in the file's km_records: the residues without atoms just before it */
    int copy;                     /* 0 in each entry's first copy; each later copy has a number of its own */
    bool is_generic;              /* some or all of its parameters are generic */
} km_residue;

typedef struct km_bond {
    int atom[2];
} km_bond;

typedef struct km_structure {
    km_arena arena;
    int n_atoms, n_residues, n_bonds;
    km_atom *atoms;
    km_vec3 *positions;
    km_residue *residues;
    km_bond *bonds;
    bool has_box;
    km_mat3 box; /* the file's; its rows are the edges, a along x and b in the xy plane */

    /* Derived from the bonds. Atom i's neighbours are neighbours[first_neighbour[i]] up to first_neighbour[i + 1]. */
    int *first_neighbour, *neighbours;
    int n_molecules;
    int *molecule; /* for each atom, the connected set that it belongs to, from 0 */
} km_structure;

/* These grow a structure that starts zeroed, and return false if memory runs out. An atom joins the last residue. */
bool km_structure_add_residue(km_structure *structure, km_residue residue);
bool km_structure_add_atom(km_structure *structure, const char *name, int element, km_vec3 position);
bool km_structure_copy_atom(km_structure *structure, const km_structure *source, int atom);
bool km_structure_add_bond(km_structure *structure, int a, int b);

/* Adds the chosen atoms of `source` (NULL chooses all), their residues and the bonds among them. The first box stays.
 */
bool km_structure_append(km_structure *structure, const km_structure *source, const bool chosen[]);

/* The atom of this name in a residue, or -1. */
int km_find_atom(const km_structure *structure, int residue, const char *name);
static inline bool km_has_atom(const km_structure *structure, int residue, const char *name)
{
    return km_find_atom(structure, residue, name) >= 0;
}

/* A chain ends at a TER record, and where the chain's name or the kind of polymer changes. */
bool km_starts_chain(const km_structure *structure, int residue);

/* Sets the box from its edges in nm and its angles in degrees, unless they enclose no volume. */
void km_structure_set_cell(km_structure *structure, const double cell[6]);

/* Copies a name, cut to fit and padded with NULs, so that names can be compared and hashed as bytes. */
void km_copy_name(char to[KM_NAME_SIZE], const char *from);
void km_copy_name_in_upper_case(char to[KM_NAME_SIZE], const char *from);

/* Fills in the derived fields. Returns false if memory runs out. */
bool km_structure_connect(km_structure *structure);

/* These need the derived fields. */
bool km_are_bonded(const km_structure *structure, int a, int b);
bool km_share_a_neighbour(const km_structure *structure, int a, int b);
bool km_residues_are_bonded(const km_structure *structure, int a, int b);
static inline int km_count_bonds(const km_structure *structure, int atom)
{
    return structure->first_neighbour[atom + 1] - structure->first_neighbour[atom];
}

static inline bool km_has_virtual_end(const km_structure *structure, int a, int b)
{
    return structure->atoms[a].is_virtual || structure->atoms[b].is_virtual;
}

/* Without the virtual sites. */
int km_count_real_atoms(const km_structure *structure, int first_atom, int n_atoms);

/* Whether a bond between these atoms is one of those springs. */
static inline bool km_is_coordination(const km_structure *structure, int a, int b)
{
    const km_atom *first = &structure->atoms[a], *second = &structure->atoms[b];
    return (first->is_coordinated || second->is_coordinated) && first->residue != second->residue;
}

/* Names for messages, such as "CA of ALA 12 in chain A" and "ALA 12 in chain A". */
typedef struct km_label {
    char text[64];
} km_label;

km_label km_atom_label(const km_structure *structure, int atom);
km_label km_residue_label(const km_structure *structure, int residue);

#endif
