/* A base as a rigid frame, on which a restraint acts through the three atoms that define it. */
#ifndef KM_SYSTEM_RESTRAINTS_BASE_FRAME_H
#define KM_SYSTEM_RESTRAINTS_BASE_FRAME_H

#include "base/math/frames.h"
#include "molecule/residues/bases.h"
#include "system/restraints/well.h"

/* H is the frame through the base's three atoms, and B its standard one. */
typedef struct km_base_frame {
    const km_base *base;
    km_pose X_GH;
    km_spatial wrench; /* about H's origin */
} km_base_frame;

KM_INLINE km_base_frame km_base_frame_of(const km_force_context *context, const km_base *base)
{
    const km_vec3 *at = context->state->atom_positions;
    return (km_base_frame){.base = base,
                           .X_GH = km_frame_through(at[base->atom[0]], at[base->atom[1]], at[base->atom[2]])};
}

KM_INLINE km_base_frame km_base_frame_in_image(const km_force_context *context, const km_base *base, km_vec3 edges)
{
    km_base_frame frame = km_base_frame_of(context, base);
    frame.X_GH.p = km_image_of(context->state, frame.X_GH.p, edges);
    return frame;
}

/* The edges of the box that bring the second base nearest the first. */
km_status km_choose_base_image(km_system *system, const km_base bases[2], km_vec3 *edges, km_error *err);

/* From B to H. */
km_vec3 km_point_in_base_frame(const km_base *base, km_vec3 p_B);

KM_INLINE void km_add_force_on_base(km_base_frame *frame, km_vec3 p_G, km_vec3 force)
{
    frame->wrench = km_spatial_add(frame->wrench, km_force_at(km_sub(p_G, frame->X_GH.p), force));
}

/* Gives the atoms the forces that do the work of scale times the wrench, however they move. */
void km_spread_base_wrench(km_force_context *context, const km_base_frame *frame, double scale);

typedef struct km_nucleotides {
    const km_structure *structure;
    int count, *residues;
    km_base *bases;
    int *partner; /* among these, if the caller pairs them */
} km_nucleotides;

/* Those with an atom in the selection, in order; NULL selects all. Fails if there are none. */
km_status km_select_nucleotides(km_system *system, const char *selection, km_nucleotides *out, km_error *err);
/* Two selections, each of atoms of one nucleotide, and not of the same. */
km_status km_select_two_bases(km_system *system, const char *a, const char *b, km_base out[2], km_error *err);

#endif
