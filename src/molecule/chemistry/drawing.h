/* A residue's bond orders and formal charges: from the user, the file's tables, kinemol's own, or the geometry. */
#ifndef KM_MOLECULE_CHEMISTRY_DRAWING_H
#define KM_MOLECULE_CHEMISTRY_DRAWING_H

#include "molecule/chemistry/chemistry.h"

typedef struct km_drawing {
    km_compound compound; /* its heavy atoms, without bonds to metals */
    const char *source;   /* for notes */
    bool is_users;        /* so its protonation is kept */
    bool misses_formula;  /* it was perceived, and no reading of the geometry has the file's formula */
} km_drawing;

/* Set the first two fields and zero the rest; free the arena. It keeps what it finds, for residues of the same kind. */
typedef struct km_drawings {
    const km_chemistry *chemistry;
    const km_structure *structure;
    km_arena arena;
    km_map index;
    int count;
    km_drawing *known;
} km_drawings;

/* `user` may be NULL. `image` gets the drawing's atom for each heavy atom of the residue, in their order. */
km_status km_draw_residue(km_drawings *drawings, int residue, const km_ligand_def *user, km_drawing *out, int image[],
                          km_error *err);

#endif
