/* A structure while it is being built, and what the steps of building share.
 *
 * It has the heavy atoms and the hydrogens of CH and CH2; completion adds the others afterwards. Its atoms only ever
 * move by rigid motions and by turns about bonds, so lengths, angles and rings stay as they were sketched.
 */
#ifndef KM_SETUP_BUILDER_DRAFT_H
#define KM_SETUP_BUILDER_DRAFT_H

#include "base/error.h"
#include "base/math/random.h"
#include "molecule/residues/bases.h"
#include "molecule/space/grid.h"
#include "setup/builder/layout.h"

/* A bond that is cut open, from its tail to its head: from the O3' before this nucleotide to its P, or from the CA
 * before this amino acid to the C before it. */
typedef struct km_gap {
    int residue;
    km_vec3 socket;          /* where the head's side, as it lies, would have the tail */
    bool is_distant;         /* it closes a long loop, of parts that are sound and must not be torn */
    double to_phosphorus[2]; /* from C4' and C2', which tell epsilon; 0 for what the shape has */
} km_gap;

typedef struct km_tether {
    int atom;
    km_vec3 target;
} km_tether;

typedef struct km_contact {
    int atom, other; /* in the draft; the first is in the piece */
    double closest;  /* without overlap */
} km_contact;

/* The atoms that are being arranged: those of a stem, which has tethers, of a block or a part of one, or of an
 * insertion. That is a loop which joins two residues of a given structure, the first and the last of the sequence; the
 * residues of its surroundings follow those. */
typedef struct km_piece {
    int n_atoms, n_gaps, n_tethers, n_pairs;
    int *atoms;
    int *pairs; /* the first residue of each base pair that lies within a linker */
    km_gap *gaps;
    km_tether *tethers;
    bool is_insertion;
    int hinges[2]; /* of an insertion: placed atoms whose bond to the rest of their residue may turn; or -1 */

    /* A piece that can be repaired is closed even if its strands clash. If only that fails it, these are the clashes.
     */
    bool can_be_repaired;
    int n_clashes;
    km_contact *clashes;
} km_piece;

typedef struct km_structure_draft {
    km_arena arena;
    const km_sequence *sequence;
    const km_shapes *shapes;
    km_layout layout;
    km_structure structure; /* a residue for each monomer; it has an arena of its own */
    int *row;               /* of each atom, in its shape */
    int *node;              /* that each atom belongs to; or -1 in a linker, which has the phosphate at its end too */
    double *radius;
    km_grid placed;               /* the atoms of this molecule that have their places */
    struct km_crowding *crowding; /* NULL for an insertion */
    km_piece piece;
    int *local;   /* for each atom, its number from 1 in the mechanism that is being solved; otherwise 0 */
    int *visited; /* marks of the search through bonds */
} km_structure_draft;

/* Needs the sequence, and makes the layout and the atoms. False if memory runs out. */
bool km_draft_add_atoms(km_structure_draft *draft);

/* The steps of that, for an insertion, which has no layout. Atoms join the last residue, and a row of -1 is none. */
km_rows km_drafted_rows(const km_residue_shape *shape, bool is_linked);
bool km_draft_add_atom(km_structure_draft *draft, const km_atom *atom, km_vec3 position, int row, double radius);
bool km_draft_add_rows(km_structure_draft *draft, km_rows rows); /* with their bonds, also that to the residue before */
bool km_draft_connect(km_structure_draft *draft);

static inline const km_residue_shape *km_shape_at(const km_structure_draft *draft, int residue)
{
    return draft->sequence->monomers[residue].shape;
}

static inline bool km_is_protein_insertion(const km_structure_draft *draft)
{
    return draft->piece.is_insertion && km_shape_at(draft, 0)->kind == KM_RESIDUE_PROTEIN;
}

/* While a mechanism is being solved: the atom's place in the piece, or -1. */
static inline int km_place_in_piece(const km_structure_draft *draft, int atom)
{
    return draft->local[atom] <= draft->piece.n_atoms ? draft->local[atom] - 1 : -1;
}

int km_atom_at(const km_structure_draft *draft, int residue, int row);

/* The row of a gap's head in the shape of the residue before it. That row's first ref is the tail. */
int km_gap_head_row(const km_structure_draft *draft, const km_gap *gap);
int km_gap_head(const km_structure_draft *draft, const km_gap *gap);
int km_gap_tail(const km_structure_draft *draft, const km_gap *gap);

/* How deep two atoms may overlap at this slack, in nm. */
double km_deepest_overlap(double slack);

/* Closes the piece's gaps and, unless it is a stem, moves it clear of itself and of the placed atoms. A piece that
 * stays open, clashes or has a centre of the wrong hand gives KM_ERR_NUMERIC. `slack`, from 0 to 1, lets a protein's
 * backbone bend more and atoms come a little closer. */
km_status km_relax_piece(km_structure_draft *draft, double slack, km_error *err);

#endif
