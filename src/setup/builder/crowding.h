/* Keeps room for the blocks of a nucleic acid that are still to come. Each has two soft spheres ahead of the node that
 * it hangs on: a small one for its own strands, and one as large as all that will hang on it. These repel the
 * nucleotides, and each other, so that a large RNA branches outwards and seldom has to be taken up again. */
#ifndef KM_SETUP_BUILDER_CROWDING_H
#define KM_SETUP_BUILDER_CROWDING_H

#include "setup/builder/draft.h"

/* Its arrays are in the draft's arena. */
typedef struct km_crowding {
    struct km_sphere *spheres; /* two for each block */
    km_vec3 *centres;
    int *first_sphere; /* for each atom, from 1, of those that are carried by its base; or 0 */
    bool *is_marker;   /* for each atom: it stands for its nucleotide */
    km_grid markers;   /* the placed ones */
    km_grid standing;  /* the spheres on placed nodes, whose blocks have not claimed them */
    int *near;         /* room for what a grid finds */
    int *moving;       /* room for the piece's markers and spheres */
} km_crowding;

/* Makes it the draft's. False if memory runs out. */
bool km_start_crowding(km_structure_draft *draft, km_crowding *out);

/* Gives the piece's atoms their places, or takes them up. */
void km_set_piece_placed(km_structure_draft *draft, bool is_placed);
/* A block's spheres are away while it is being built or is in place. */
void km_claim_room(km_structure_draft *draft, int block, bool is_claimed);

/* Returns the energy of the spheres with the piece, in kJ/mol. `forces` has one for each atom of the piece, to add to
 * while a mechanism is being solved; or it is NULL. */
double km_keep_room(const km_structure_draft *draft, km_vec3 forces[]);
/* A like energy of the piece's nucleotides with each other and with the placed ones, for judging sketches. */
double km_rough_overlap(const km_structure_draft *draft);

#endif
