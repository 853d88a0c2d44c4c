/* What the public km_system is made of. */
#ifndef KM_SYSTEM_SYSTEM_H
#define KM_SYSTEM_SYSTEM_H

#include "base/map.h"
#include "molecule/selection.h"
#include "multibody/kinematics.h"
#include "system/mobility/cut.h"
#include "system/quantities.h"

#include <kinemol/forces.h>

typedef struct km_named_body {
    const char *name;
    int parent;
    km_mobilizer kind;
    km_shape shape; /* in M, which is the body's frame to the tree */
    km_pose X_MB;   /* the frame that the user sees */
    double q[KM_MAX_Q], u[KM_MAX_U];
} km_named_body;

typedef struct km_force {
    km_force_def def;
    int *term; /* where each of its terms is among the system's */
    size_t first_memory;
    const km_readout *readout; /* NULL if it reports no quantities */
    int group, next;           /* its named group, and the next force in that; or -1 */
} km_force;

typedef struct km_force_group {
    const char *name;
    int first, last; /* of its forces, or -1 */
} km_force_group;

struct km_system {
    km_arena arena;
    bool finished, periodic;
    km_mat3 box; /* the initial one */

    /* The tree's bodies are ground and the other named ones, then the cut's groups. */
    int n_named; /* ground included */
    km_named_body *named;
    km_map body_of_name;

    const km_molecules *molecules; /* or NULL */
    int n_atoms;
    km_cut cut;
    km_atom_index atom_index; /* for the selections of its forces, until it is finished */
    struct km_pools *pools;   /* NULL unless some molecules may come and go */

    /* The tree's links are these, then the cut's loops that constraints close, then its rods. */
    int n_constraints;
    km_constraint_def *constraints;
    int n_pinned_loops, *pinned_loops;

    int n_forces, n_terms;
    km_force *forces;
    const char **terms;
    size_t memory_size;
    bool uses_velocity, has_slow_forces;
    km_readouts readouts;
    int n_force_groups, open_group; /* new forces join the second, unless it is -1 */
    km_force_group *force_groups;
    km_map group_of_name;

    /* For the choice of periodic images: see restraints/images.h. */
    bool has_direct_images;
    int *complex_of_molecule; /* NULL until it is needed */
    km_map image_of_pair;     /* of complexes; a place in the next */
    km_vec3 *pair_images;

    /* From km_system_finish. */
    km_tree tree;
    km_carrier *carrier_of_atom;
};

/* The length to which tolerances refer: 1, or the model's own size if that is smaller, as for a cell in metres. */
double km_system_unit_length(const km_system *system);

/* Whether the force field of its molecules is its only force. */
bool km_system_has_only_field(const km_system *system);

/* Fails once the system is finished. */
km_status km_system_check_open(const km_system *system, km_error *err);
/* Makes a unit quaternion of a user's, or says why it cannot. */
km_status km_check_rotation(km_quat *rotation, const char *what, km_error *err);

KM_INLINE km_carrier km_carrier_of(const km_system *system, km_point point)
{
    return point.is_atom ? system->carrier_of_atom[point.index] : point.index;
}

/* For messages. */
typedef struct km_description {
    char text[256];
} km_description;

km_description km_describe_body(const km_system *system, int body);
km_description km_describe_link(const km_system *system, int link);

#endif
