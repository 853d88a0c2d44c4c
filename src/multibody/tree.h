/* The topology of matter: bodies on a tree, free particles, and the constraints that close loops between them.
 *
 * Here a body's frame is its mobilizer's frame M. Body 0 is ground, and a parent comes before its children. */
#ifndef KM_MULTIBODY_TREE_H
#define KM_MULTIBODY_TREE_H

#include "base/arena.h"
#include "base/cpu/parallel.h"
#include "multibody/mobilizer.h"

typedef struct km_joint {
    int parent;
    km_mobilizer kind;
    int first_q, first_u, nu;
    bool only_turns; /* its axes have no linear part */
    bool has_children;
    bool is_last_child; /* so an inward sweep reaches it before its siblings */
} km_joint;

/* What a constraint or a point is attached to: a body, or ~particle. */
typedef int km_carrier;

KM_INLINE bool km_is_particle(km_carrier carrier) { return carrier < 0; }

/* A constraint. Each of its equations is a row. */
typedef struct km_constraint {
    km_constraint_type type;
    km_carrier end[2];
    int first_row, n_rows;
} km_constraint;

KM_INLINE bool km_is_rod(const km_constraint *constraint)
{
    return constraint->type == KM_CONSTRAINT_DISTANCE && km_is_particle(constraint->end[0]) &&
           km_is_particle(constraint->end[1]);
}

/* Of rigid_water.h: what its constraints say, packed closer. */
typedef struct km_water {
    int particle[3];
    double apex_yield, corner_yield; /* inverse masses */
    double side, base;               /* the caller fills these in */
} km_water;

enum { KM_MAX_PARTS = 256 };

/* A tree of KM_LARGE_TREE bodies or more is swept in several parts if its trunk, which is its bodies within
 * KM_TRUNK_DEPTH joints of ground, is numbered first, and then each subtree that is left. */
enum { KM_LARGE_TREE = 700, KM_TRUNK_DEPTH = 6 };

typedef struct km_tree {
    km_arena arena;
    int n_bodies, n_particles, n_constraints;
    km_joint *joints;
    double *particle_mass;
    km_constraint *constraints;
    int n_waters; /* of rigid_water.h; km_tree_finish lowers it if some do not qualify */

    /* Derived by km_tree_finish. */
    int nq, nu, n_rows;
    int particle_q, particle_u; /* where the particles' values start */
    double *particle_inverse_mass;
    int n_planned_constraints, n_planned_rows; /* those that come before the waters' */
    km_water *waters;
    const struct km_rigid_water_kernel *water_kernel;
    int n_tied, *tied; /* the particles that have such constraints */
    /* Each body is in a trunk or a part. No joint or constraint joins two of either kind, and no body of a trunk is
     * joined to two parts. So threads can sweep all the parts at once, and likewise the trunks. */
    int n_trunks, n_parts;
    km_span trunks[KM_MAX_PARTS], parts[KM_MAX_PARTS];
    struct km_elimination_plan *plan;
} km_tree;

/* The caller then fills in each joint's parent and kind, each particle's mass, and each constraint's type and ends. */
bool km_tree_reserve(km_tree *tree, int n_bodies, int n_particles, int n_constraints);
bool km_tree_finish(km_tree *tree);

/* Counts the bodies, and then the particles. */
KM_INLINE int km_carrier_index(const km_tree *tree, km_carrier carrier)
{
    return km_is_particle(carrier) ? tree->n_bodies + ~carrier : carrier;
}

/* The nearest body that both carriers descend from. For a particle that is ground. */
int km_tree_common_ancestor(const km_tree *tree, km_carrier a, km_carrier b);

/* The particles' part of an array laid out like q or like u. */
#define KM_PARTICLES_OF_Q(tree, array) ((km_vec3 *)((array) + (tree)->particle_q))
#define KM_PARTICLES_OF_U(tree, array) ((km_vec3 *)((array) + (tree)->particle_u))

void km_tree_q_dot(const km_tree *tree, const double q[], const double u[], double q_dot[]);
/* Moves q as the constant velocities `step` would in unit time. */
void km_tree_move(const km_tree *tree, const double step[], double q[]);

#endif
