/* Says when a list of neighbours must be built again, and from what. A list reaches a buffer beyond its cutoff, and so
 * holds until some atom has moved half that far from its anchor: where it was when the list was built.
 *
 * The last bits of the forces depend on the list, so the anchors live in a force's memory. A copy of a state, or a
 * resumed run, builds the same list from them and goes on bit for bit. */
#ifndef KM_FORCES_LISTS_ANCHORS_H
#define KM_FORCES_LISTS_ANCHORS_H

#include "molecule/structure.h"

/* Laid over km_anchors_size numbers. They start as zeros, which means that there are no anchors yet. */
typedef struct km_anchors {
    double reach; /* of the list */
    km_mat3 box;
    km_vec3 positions[];
} km_anchors;

static inline int64_t km_anchors_size(int n_atoms)
{
    return (int64_t)(sizeof(km_anchors) / sizeof(double)) + 3 * (int64_t)n_atoms;
}

typedef struct km_list_range {
    double cutoff, buffer;
} km_list_range;

/* Moves the anchors to the positions, and sets *moved, unless their list still has every pair within the cutoff. A box
 * (or NULL) may have been strained since, along with the positions. Fails if the box is too small for the cutoff, or if
 * a position is not finite. */
km_status km_anchors_follow(km_anchors *anchors, const km_structure *structure, const km_vec3 positions[],
                            const km_mat3 *box, km_list_range range, int threads, bool *moved, km_error *err);

km_status km_fail_out_of_range(const km_structure *structure, int atom, km_error *err);

#endif
