/* Where the bodies are and how they move. Motions and wrenches are about each body's origin, in ground axes. */
#ifndef KM_MULTIBODY_KINEMATICS_H
#define KM_MULTIBODY_KINEMATICS_H

#include "multibody/tree.h"

/* In the body's own frame. */
typedef struct km_shape {
    km_pose X_PF; /* the joint's frame on the parent */
    double mass;
    km_vec3 com;
    km_sym3 inertia; /* about com */
} km_shape;

/* The root of the sum of the principal moments, over the mass: a measure of the body's size. */
KM_INLINE double km_gyration_of(const km_shape *shape)
{
    return shape->mass > 0 ? sqrt(km_sym3_trace(shape->inertia) / shape->mass) : 0;
}

typedef struct km_constraint_shape {
    km_pose frame[2]; /* on the two carriers */
    double length;
} km_constraint_shape;

/* In ground axes. */
typedef struct km_placement {
    km_vec3 from_parent; /* from the parent's origin to this body's */
    km_vec3 com;         /* from this body's origin */
    double mass;
    km_sym3 inertia; /* about com */
} km_placement;

typedef struct km_kinematics {
    const km_tree *tree;

    /* Given by the owner. */
    km_shape *shapes;
    km_constraint_shape *constraint_shapes;
    double length; /* a typical size of the bodies, by which angles compare with distances */
    double *q, *u;
    int threads;

    /* From km_kinematics_position. */
    km_pose *X_GB;
    km_placement *placements;
    km_spatial *S;          /* the axis of each of the bodies' mobilities */
    double *row_error;      /* the violation of each constraint equation */
    double violation;       /* the largest of any constraint; NaN if one is not finite */
    km_spatial (*row_G)[2]; /* and the wrench that a unit multiplier puts on each end: its row of the Jacobian */

    /* From km_kinematics_velocity. */
    km_spatial *V;
} km_kinematics;

void km_kinematics_reserve(km_kinematics *kin, const km_tree *tree, km_arena *arena);

void km_kinematics_position(km_kinematics *kin);
void km_kinematics_velocity(km_kinematics *kin);

/* V = J u: the bodies' motions for any velocities. */
void km_kinematics_spread(const km_kinematics *kin, const double u[], km_spatial V[]);
/* f = J' F, for the bodies' mobilities. Each wrench in F becomes the sum over the body's subtree. */
void km_kinematics_gather(const km_kinematics *kin, km_spatial F[], double f[]);
/* The accelerations that the bodies have when du/dt is zero. */
void km_kinematics_bias(const km_kinematics *kin, km_spatial A[]);
/* Of the bodies with motions V, and of the particles in u. */
double km_kinetic_energy(const km_kinematics *kin, const km_spatial V[], const double u[]);
double km_kinetic_energy_of_bodies(const km_kinematics *kin, km_span bodies, const km_spatial V[]);

/* V + rate S, for one of the joint's axes. */
KM_INLINE km_spatial km_add_joint_motion(km_spatial V, const km_joint *joint, double rate, const km_spatial *S)
{
    return (km_spatial){km_add_scaled(V.angular, rate, S->angular),
                        joint->only_turns ? V.linear : km_add_scaled(V.linear, rate, S->linear)};
}

/* Its angular momentum about its centre of mass, and its linear momentum. */
KM_INLINE km_spatial km_central_momentum(const km_placement *body, km_spatial V)
{
    return (km_spatial){km_sym3_apply(body->inertia, V.angular),
                        km_scale(body->mass, km_motion_outward(V, body->com).linear)};
}

/* The same about its origin. */
KM_INLINE km_spatial km_momentum(const km_placement *body, km_spatial V)
{
    return km_wrench_inward(km_central_momentum(body, V), body->com);
}

/* The acceleration of the point at r from the origin of a body. */
KM_INLINE km_vec3 km_point_acceleration(km_spatial V, km_spatial A, km_vec3 r)
{
    return km_add(km_motion_outward(A, r).linear, km_cross(V.angular, km_cross(V.angular, r)));
}

/* The wrench that gives a body with motion V the acceleration A: Newton's and Euler's equations. */
KM_INLINE km_spatial km_inertial_wrench(const km_placement *body, km_spatial V, km_spatial A)
{
    const km_vec3 gyroscopic = km_cross(V.angular, km_sym3_apply(body->inertia, V.angular));
    const km_spatial central = {km_add(km_sym3_apply(body->inertia, A.angular), gyroscopic),
                                km_scale(body->mass, km_point_acceleration(V, A, body->com))};
    return km_wrench_inward(central, body->com);
}

KM_INLINE km_pose km_carrier_pose(const km_kinematics *kin, km_carrier carrier)
{
    if (km_is_particle(carrier))
        return (km_pose){km_mat3_identity(), KM_PARTICLES_OF_Q(kin->tree, kin->q)[~carrier]};
    return kin->X_GB[carrier];
}

/* A carrier's entry in a motion that is given as V for the bodies and as u for the particles. */
KM_INLINE km_spatial km_carrier_motion(const km_tree *tree, km_carrier carrier, const km_spatial V[], const double u[])
{
    if (km_is_particle(carrier))
        return (km_spatial){.linear = u ? KM_PARTICLES_OF_U(tree, u)[~carrier] : (km_vec3){0}};
    return V[carrier];
}

#endif
