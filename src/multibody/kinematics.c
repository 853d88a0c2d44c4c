#include "multibody/kinematics.h"

#include "multibody/constraints.h"
#include "multibody/passes.h"

void km_kinematics_reserve(km_kinematics *kin, const km_tree *tree, km_arena *arena)
{
    *kin = (km_kinematics){
        .tree = tree,
        .shapes = KM_NEW(arena, km_shape, tree->n_bodies),
        .constraint_shapes = KM_NEW(arena, km_constraint_shape, tree->n_constraints),
        .q = KM_NEW(arena, double, tree->nq),
        .u = KM_NEW(arena, double, tree->nu),
        .X_GB = KM_NEW(arena, km_pose, tree->n_bodies),
        .placements = KM_NEW(arena, km_placement, tree->n_bodies),
        .S = KM_NEW(arena, km_spatial, tree->particle_u),
        .row_error = KM_NEW(arena, double, tree->n_rows),
        .row_G = km_arena_alloc(arena, (size_t)tree->n_planned_rows, sizeof *kin->row_G),
        .V = KM_NEW(arena, km_spatial, tree->n_bodies),
    };
}

KM_INLINE km_vec3 turn_row_about_z(km_vec3 row, double c, double s)
{
    return (km_vec3){c * row.x + s * row.y, c * row.y - s * row.x, row.z};
}

/* Returns R_GM, sets the axes, and adds M's shift in F to `from_parent`. Pins and balls, of which long chains are
 * made, are written out. */
KM_INLINE km_mat3 cross_joint(km_mobilizer kind, km_mat3 R_GF, const double q[], km_spatial S[], km_vec3 *from_parent)
{
    if (kind == KM_MOBILIZER_PIN) {
        const double c = cos(q[0]), s = sin(q[0]);
        S[0].angular = km_mat3_column(R_GF, 2);
        return (km_mat3){{turn_row_about_z(R_GF.row[0], c, s), turn_row_about_z(R_GF.row[1], c, s),
                          turn_row_about_z(R_GF.row[2], c, s)}};
    }
    if (kind == KM_MOBILIZER_BALL) {
        for (int j = 0; j < 3; j++)
            S[j].angular = km_mat3_column(R_GF, j);
        return km_mat3_multiply(R_GF, km_quat_to_matrix(km_quat_at(q)));
    }
    const km_pose X_FM = km_mobilizer_pose(kind, q);
    const km_mat3 R_GM = km_mat3_multiply(R_GF, X_FM.R);
    km_mobilizer_axes(kind, R_GF, R_GM, q, S);
    *from_parent = km_add(*from_parent, km_mat3_apply(R_GF, X_FM.p));
    return R_GM;
}

static void place_bodies(void *context, km_span bodies, int number)
{
    (void)number;
    km_kinematics *kin = context;
    const km_tree *tree = kin->tree;
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_joint *joint = &tree->joints[k];
        const km_shape *shape = &kin->shapes[k];
        const km_pose *X_GP = &kin->X_GB[joint->parent];
        km_vec3 from_parent = km_mat3_apply(X_GP->R, shape->X_PF.p);
        const km_mat3 R_GB = cross_joint(joint->kind, km_mat3_multiply(X_GP->R, shape->X_PF.R), kin->q + joint->first_q,
                                         kin->S + joint->first_u, &from_parent);
        kin->X_GB[k] = (km_pose){R_GB, km_add(X_GP->p, from_parent)};
        kin->placements[k] = (km_placement){from_parent, km_mat3_apply(R_GB, shape->com), shape->mass,
                                            km_sym3_rotate(R_GB, shape->inertia)};
    }
}

void km_kinematics_position(km_kinematics *kin)
{
    kin->X_GB[0] = (km_pose){.R = km_mat3_identity()};
    km_sweep_outward(kin, place_bodies, kin);
    km_constraints_position(kin);
}

static void move_bodies(void *context, km_span bodies, int number)
{
    (void)number;
    const km_kinematics *kin = context;
    const km_tree *tree = kin->tree;
    const double *u = kin->u;
    km_spatial *V = kin->V;
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_joint *joint = &tree->joints[k];
        km_spatial motion = km_motion_outward(V[joint->parent], kin->placements[k].from_parent);
        for (int j = joint->first_u; j < joint->first_u + joint->nu; j++)
            motion = km_add_joint_motion(motion, joint, u[j], &kin->S[j]);
        V[k] = motion;
    }
}

void km_kinematics_velocity(km_kinematics *kin)
{
    kin->V[0] = (km_spatial){0};
    km_sweep_outward(kin, move_bodies, kin);
}

void km_kinematics_spread(const km_kinematics *kin, const double u[], km_spatial V[])
{
    km_kinematics other = *kin;
    other.u = (double *)u; /* only read */
    other.V = V;
    km_kinematics_velocity(&other);
}

void km_kinematics_gather(const km_kinematics *kin, km_spatial F[], double f[])
{
    for (int k = kin->tree->n_bodies - 1; k > 0; k--) {
        const km_joint *joint = &kin->tree->joints[k];
        for (int j = joint->first_u; j < joint->first_u + joint->nu; j++)
            f[j] = km_spatial_dot(kin->S[j], F[k]);
        F[joint->parent] = km_spatial_add(F[joint->parent], km_wrench_inward(F[k], kin->placements[k].from_parent));
    }
}

void km_kinematics_bias(const km_kinematics *kin, km_spatial A[])
{
    A[0] = (km_spatial){0};
    for (int k = 1; k < kin->tree->n_bodies; k++) {
        const km_joint *joint = &kin->tree->joints[k];
        const km_vec3 r = kin->placements[k].from_parent;
        const km_spatial V_P = kin->V[joint->parent], A_P = A[joint->parent];
        km_spatial bias = {km_add(A_P.angular, km_cross(V_P.angular, kin->V[k].angular)),
                           km_point_acceleration(V_P, A_P, r)};
        if (!joint->only_turns) {
            const km_vec3 sliding = km_sub(kin->V[k].linear, km_motion_outward(V_P, r).linear);
            bias.linear = km_add_scaled(bias.linear, 2, km_cross(V_P.angular, sliding));
        }
        if (joint->kind != KM_MOBILIZER_PIN && joint->kind != KM_MOBILIZER_BALL)
            bias =
                km_spatial_add(bias, km_mobilizer_bias(joint->kind, kin->S + joint->first_u, kin->u + joint->first_u));
        A[k] = bias;
    }
}

double km_kinetic_energy_of_bodies(const km_kinematics *kin, km_span bodies, const km_spatial V[])
{
    double twice = 0;
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_placement *body = &kin->placements[k];
        twice += km_spatial_dot(km_motion_outward(V[k], body->com), km_central_momentum(body, V[k]));
    }
    return twice / 2;
}

double km_kinetic_energy(const km_kinematics *kin, const km_spatial V[], const double u[])
{
    const km_tree *tree = kin->tree;
    double twice = 2 * km_kinetic_energy_of_bodies(kin, (km_span){1, tree->n_bodies}, V);
    const km_vec3 *v = KM_PARTICLES_OF_U(tree, u);
    for (int p = 0; p < tree->n_particles; p++)
        twice += tree->particle_mass[p] * km_dot(v[p], v[p]);
    return twice / 2;
}
