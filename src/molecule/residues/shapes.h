/* The standard residues, whatever the force field: their atoms, bonds, states, ideal shapes and other names.
 * forcefields/residues.txt, names.txt and conformations.txt hold them, and explain the terms. */
#ifndef KM_MOLECULE_SHAPES_H
#define KM_MOLECULE_SHAPES_H

#include "base/map.h"
#include "molecule/structure.h"

enum { KM_MAX_SHAPE_ROWS = 48, KM_MAX_SHAPE_STATES = 4 };

typedef uint64_t km_rows; /* a set of a shape's rows */
static inline km_rows km_row_bit(int row) { return row < 0 ? 0 : (km_rows)1 << row; }

typedef enum km_presence {
    KM_ALWAYS,
    KM_IF_LINKED,
    KM_AT_START,
    KM_AT_END,
    KM_IN_FREE_PHOSPHATE,
    KM_IF_PHOSPHORYLATED,
    KM_IN_NEIGHBOUR, /* "-C", "+N": an atom of the residue before or after */
    KM_N_PRESENCES
} km_presence;

/* An atom, bonded to ref[0], at an angle with ref[1] and a torsion with ref[2]. These are earlier rows; the first three
 * rows have fewer, and -1 for the rest. Changing a named torsion moves all that it should, and keeps chirality. */
typedef struct km_shape_row {
    char name[KM_NAME_SIZE];
    int element, ref[3];
    double length, angle, torsion; /* nm and rad */
    km_presence presence;
    char turn[12];            /* "phi", "chi1", "alpha" ... if the bond from ref[0] to ref[1] can turn; else "" */
    km_rows bonded, turnable; /* the rows that it is bonded to, and those by a bond that can turn */
    km_vec3 ideal;            /* its position, in some frame that the shape's rows share */
} km_shape_row;

typedef struct km_shape_state {
    char name[KM_NAME_SIZE];
    km_rows hydrogens; /* those of the optional ones that it has */
} km_shape_state;

/* In a residue that can follow another, rows 0 and 1 are that one's last two backbone atoms and row 2 is the `head`.
 * So the rows next.ref[1], next.ref[0] and next of one residue are the first three rows of the one after it. */
typedef struct km_residue_shape {
    char name[KM_NAME_SIZE];
    km_residue_kind kind;
    char letter; /* in a sequence; '\0' for none */
    int n_rows, n_states;
    km_shape_row rows[KM_MAX_SHAPE_ROWS];
    km_shape_state states[KM_MAX_SHAPE_STATES]; /* the first is that of pH 7 */
    km_rows with_presence[KM_N_PRESENCES], hydrogens, optional;
    int head, tail, next; /* N, C and +N, or P, O3' and +P; -1 where it lacks one */
} km_residue_shape;

/* What a residue's name stands for. */
typedef struct km_meaning {
    int shape;
    int dna_shape;    /* -1 unless the name may also mean DNA */
    int state;        /* -1 unless the name says which */
    bool modified;    /* the shape is only its parent's */
    bool is_stand_in; /* modified, but only to stand for its parent in a crystal, as selenomethionine does */
    bool mirrored;    /* a D amino acid */
} km_meaning;

typedef struct km_renaming {
    char where[KM_NAME_SIZE], old_name[KM_NAME_SIZE], new_name[KM_NAME_SIZE];
} km_renaming;

/* The torsions, in rad, of an amino acid in one kind of secondary structure. */
typedef struct km_backbone_form {
    bool is_given;
    double phi, psi;
} km_backbone_form;

/* Starts zeroed. */
typedef struct km_shapes {
    km_arena arena;
    int n_shapes, n_meanings, n_renamings;
    km_residue_shape *shapes;
    km_meaning *meanings;
    km_renaming *renamings;
    km_map meaning_index;
    km_backbone_form backbones['Z' - 'A' + 1]; /* by the letters of DSSP, from 0 for A */
} km_shapes;

/* Ignores case, and knows NALA and CALA for ALA. NULL for an unknown name. */
const km_meaning *km_find_meaning(const km_shapes *shapes, const char *name);

/* By its own name, such as "ALA", "G" or "DG"; or NULL. */
const km_residue_shape *km_find_shape(const km_shapes *shapes, const char *name);

/* -1 if there is none. */
int km_find_row(const km_residue_shape *shape, const char *name);

/* "protein", "nucleic", "water" or "other". */
const char *km_kind_name(km_residue_kind kind);

/* Given the positions of the first three rows, fills in those of the others. `torsions` has one for each row; NULL
 * means the shape's own. */
void km_shape_positions(const km_residue_shape *shape, const double torsions[], km_vec3 positions[]);

/* Derives the sets, the links and the ideal positions from the rows. */
void km_shape_finish(km_residue_shape *shape);

#endif
