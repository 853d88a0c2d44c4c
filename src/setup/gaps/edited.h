/* A structure while its gaps are being filled. Nothing is renumbered until it is written out. */
#ifndef KM_SETUP_GAPS_EDITED_H
#define KM_SETUP_GAPS_EDITED_H

#include "molecule/residues/shapes.h"
#include "molecule/space/grid.h"

typedef struct km_residue_edit {
    int first_inserted, n_inserted; /* the built residues that go before it */
    int supplement;                 /* the built residue that holds further atoms of its own; or 0 */
    bool is_anchor, is_rebuilt;     /* of or with a loop that is built */
} km_residue_edit;

/* Starts zeroed. */
typedef struct km_edited_structure {
    km_arena arena;
    const km_shapes *shapes;
    km_structure structure; /* the source's residues, and then the built ones */
    int n_given;            /* residues of the source */
    km_residue_edit *edits; /* for each of those */
    bool *dropped;          /* for each atom */
    km_grid grid;           /* of the heavy atoms that are not dropped */
    int *near;              /* room for a list of all atoms */
    int n_dropped_waters;
} km_edited_structure;

/* Makes room for up to `n_added` more atoms. False if memory runs out; free it either way. */
bool km_edited_start(km_edited_structure *edited, const km_shapes *shapes, const km_structure *source, int n_added);
void km_edited_free(km_edited_structure *edited);

/* An added atom joins the last residue. Both of these drop the waters in the atom's way. */
bool km_edited_add_atom(km_edited_structure *edited, const km_atom *atom, km_vec3 position);
void km_edited_move_atom(km_edited_structure *edited, int atom, km_vec3 position);
void km_edited_drop_atom(km_edited_structure *edited, int atom);

/* False if memory runs out. */
bool km_edited_write(km_edited_structure *edited, km_structure *out);

#endif
