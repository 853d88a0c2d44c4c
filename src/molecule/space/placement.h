/* Starting positions for copies of molecules, clear of each other, in time that follows their size. */
#ifndef KM_MOLECULE_PLACEMENT_H
#define KM_MOLECULE_PLACEMENT_H

#include "molecule/molecules.h"

/* The consecutive copies of one entry. */
typedef struct km_batch {
    int first_atom, n_atoms; /* of the first copy */
    int copies;
    int n_kept;     /* this many of them stay where they are */
    bool has_shape; /* the others are turned and moved as they are; or else they are beads, and grown as random walks */
} km_batch;

/* There is a batch for each entry of `def`, which also has the box, the slab and the seed. One that interpenetrates
 * those before it is placed like a copy, unless its entry says keep_overlap. A bead's first bond and angle must lead to
 * earlier beads. */
km_status km_place_copies(km_molecules *molecules, const km_batch batches[], int n_batches, const km_molecules_def *def,
                          km_error *err);

/* The box that `def` gives, rather than leaves to the files; or NULL. */
static inline const km_mat3 *km_given_box(const km_molecules_def *def)
{
    return def->periodic && def->box.row[0].x != 0 ? &def->box : NULL;
}

km_status km_check_slab(const km_molecules_def *def, km_error *err);

/* Whether some of these positions lie outside the slab, if there is one. */
bool km_leaves_slab(const km_molecules_def *def, const km_vec3 positions[], int count);

#endif
