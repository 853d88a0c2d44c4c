/* Which periodic images a restraint acts between. They are chosen once, from the positions as loaded, and are kept as
 * numbers of the box's edges. Atoms are never wrapped, so the same images are followed in any box and any mobility.
 *
 * Molecules that touch as they are loaded are one complex, such as a duplex, unless they reach right across the box, as
 * a membrane does. A complex is whole like a molecule, so its ends may be further apart than half the box. */
#ifndef KM_SYSTEM_COLVARS_IMAGES_H
#define KM_SYSTEM_COLVARS_IMAGES_H

#include "base/math/box.h"
#include "system/state/state.h"

#include <kinemol/restraints.h>

static inline bool km_takes_images(const km_system *system) { return system->periodic && !system->has_direct_images; }

KM_INLINE km_vec3 km_image_of(const km_state *state, km_vec3 position, km_vec3 edges)
{
    return state->system->periodic ? km_add(position, km_box_shift(&state->box, edges)) : position;
}

typedef struct km_start_place {
    km_vec3 at;
    int atom; /* one that it moves with, or -1 on a named body */
} km_start_place;

km_start_place km_start_of_point(const km_system *system, km_point point);

/* Adds to edges[k] what brings each of up to four places nearest the one before it. Restraints between the same two
 * complexes agree on an image, unless one of them plainly has its own. */
km_status km_choose_restraint_images(km_system *system, int count, const km_start_place places[], km_vec3 edges[],
                                     km_error *err);

/* For each atom of a set, the edges that bring its complex nearest the others; or NULL if none need any. */
km_status km_gather_images(km_system *system, km_atom_set set, km_arena *arena, km_vec3 **edges, km_error *err);

/* Likewise those that bring each atom's reference position nearest to it, with each complex's reference made whole. */
km_status km_reference_images(km_system *system, km_atom_set set, const km_vec3 references[], km_vec3 **edges,
                              km_error *err);

#endif
