#include "multibody/constraints.h"

#include "multibody/rigid_water.h"

/* The rotation vector that turns unit a into unit b. Unlike a x b it does not vanish at half a turn. */
static km_vec3 turn_between(km_vec3 a, km_vec3 b, km_vec3 normal_to_a)
{
    const km_vec3 axis = km_cross(a, b);
    const double sine = km_norm(axis), angle = atan2(sine, km_dot(a, b));
    return sine > 1e-14 ? km_scale(angle / sine, axis) : km_scale(angle, normal_to_a);
}

void km_constraint_error(const km_constraint *constraint, const km_constraint_shape *shape, const km_pose X_GC[2],
                         double error[])
{
    const km_vec3 gap = km_sub(km_pose_apply(X_GC[1], shape->frame[1].p), km_pose_apply(X_GC[0], shape->frame[0].p));
    if (constraint->type == KM_CONSTRAINT_DISTANCE) {
        error[0] = km_norm(gap) - shape->length;
        return;
    }
    km_vec3_put(error, gap);
    if (constraint->type == KM_CONSTRAINT_BALL)
        return;
    const km_mat3 R_AG = km_mat3_transpose(km_mat3_multiply(X_GC[0].R, shape->frame[0].R));
    const km_mat3 R_GB = km_mat3_multiply(X_GC[1].R, shape->frame[1].R);
    if (constraint->type == KM_CONSTRAINT_WELD) {
        km_vec3_put(error + 3, km_quat_to_vector(km_quat_from_matrix(km_mat3_multiply(R_GB, R_AG))));
    } else {
        const km_vec3 turn = turn_between(R_AG.row[2], km_mat3_column(R_GB, 2), R_AG.row[0]);
        error[3] = km_dot(turn, R_AG.row[0]);
        error[4] = km_dot(turn, R_AG.row[1]);
    }
}

double km_constraint_violation(const km_constraint *constraint, const double row_error[])
{
    if (constraint->n_rows == 1)
        return fabs(row_error[constraint->first_row]);
    double squares[2] = {0, 0};
    for (int r = 0; r < constraint->n_rows; r++)
        squares[r / 3] += row_error[constraint->first_row + r] * row_error[constraint->first_row + r];
    return sqrt(squares[1] > squares[0] ? squares[1] : squares[0]);
}

int km_worst_constraint(const km_tree *tree, const double row_error[], double *violation)
{
    int worst = -1;
    *violation = 0;
    for (int l = 0; l < tree->n_constraints && !isnan(*violation); l++) {
        const double size = l < tree->n_planned_constraints
                                ? km_constraint_violation(&tree->constraints[l], row_error)
                                : fabs(row_error[l - tree->n_planned_constraints + tree->n_planned_rows]);
        if (!(size <= *violation)) {
            *violation = size;
            worst = l;
        }
    }
    return worst;
}

/* From each carrier's origin to the point at which the constraint acts on it. A ball acts on both at one place even
 * while it is violated, so that no constraint can turn or push a loop as a whole; the elimination relies on that. */
static void constraint_arms(const km_kinematics *kin, int l, const km_pose X_GC[2], km_vec3 arm[2], km_vec3 *gap)
{
    const km_constraint *constraint = &kin->tree->constraints[l];
    for (int side = 0; side < 2; side++)
        arm[side] = km_mat3_apply(X_GC[side].R, kin->constraint_shapes[l].frame[side].p);
    *gap = km_add(km_sub(X_GC[1].p, X_GC[0].p), km_sub(arm[1], arm[0]));
    if (constraint->type != KM_CONSTRAINT_DISTANCE && constraint->end[0] > 0 && constraint->end[1] > 0)
        arm[0] = km_add(arm[0], *gap);
}

static void set_force_row(km_spatial G[2], const km_vec3 arm[2], km_vec3 direction)
{
    G[0] = km_force_at(arm[0], km_neg(direction));
    G[1] = km_force_at(arm[1], direction);
}

static void place_rod(const km_kinematics *kin, int l)
{
    const km_constraint *constraint = &kin->tree->constraints[l];
    const km_vec3 *at = KM_PARTICLES_OF_Q(kin->tree, kin->q);
    const km_vec3 gap = km_sub(at[~constraint->end[1]], at[~constraint->end[0]]);
    const double length = km_norm(gap);
    const km_vec3 direction = length > 0 ? km_scale(1 / length, gap) : (km_vec3){1, 0, 0};
    kin->row_error[constraint->first_row] = length - kin->constraint_shapes[l].length;
    kin->row_G[constraint->first_row][0].linear = km_neg(direction);
    kin->row_G[constraint->first_row][1].linear = direction;
}

static void place_constraints(const km_kinematics *kin, km_span constraints)
{
    const km_mat3 ground_axes = km_mat3_identity();
    for (int l = constraints.begin; l < constraints.end; l++) {
        const km_constraint *constraint = &kin->tree->constraints[l];
        if (km_is_rod(constraint)) {
            place_rod(kin, l);
            continue;
        }
        const km_pose X_GC[2] = {km_carrier_pose(kin, constraint->end[0]), km_carrier_pose(kin, constraint->end[1])};
        km_constraint_error(constraint, &kin->constraint_shapes[l], X_GC, kin->row_error + constraint->first_row);

        km_vec3 arm[2], gap;
        constraint_arms(kin, l, X_GC, arm, &gap);
        km_spatial(*G)[2] = kin->row_G + constraint->first_row;
        if (constraint->type == KM_CONSTRAINT_DISTANCE) {
            set_force_row(G[0], arm, km_dot(gap, gap) > 0 ? km_unit(gap) : ground_axes.row[0]);
            continue;
        }
        for (int r = 0; r < 3; r++)
            set_force_row(G[r], arm, ground_axes.row[r]);
        const km_mat3 axes = constraint->type == KM_CONSTRAINT_PIN
                                 ? km_mat3_transpose(km_mat3_multiply(X_GC[0].R, kin->constraint_shapes[l].frame[0].R))
                                 : ground_axes;
        for (int r = 3; r < constraint->n_rows; r++) {
            G[r][0] = (km_spatial){.angular = km_neg(axes.row[r - 3])};
            G[r][1] = (km_spatial){.angular = axes.row[r - 3]};
        }
    }
}

typedef struct placing {
    const km_kinematics *kin;
    int n_parts;
    double worst[KM_MAX_PARTS];
} placing;

static void place_part(void *context, int k)
{
    placing *job = context;
    const km_tree *tree = job->kin->tree;
    const km_span planned = km_part_of(tree->n_planned_constraints, k, job->n_parts);
    place_constraints(job->kin, planned);
    double worst =
        tree->n_waters > 0 ? tree->water_kernel->measure(job->kin, km_part_of(tree->n_waters, k, job->n_parts)) : 0;
    for (int l = planned.begin; l < planned.end; l++) {
        const double size = km_constraint_violation(&tree->constraints[l], job->kin->row_error);
        worst = size <= worst ? worst : isnan(size) ? INFINITY : size;
    }
    job->worst[k] = worst;
}

void km_constraints_position(km_kinematics *kin)
{
    enum { CONSTRAINTS_PER_THREAD = 100 };
    placing job; /* not zeroed as a whole, which a small tree would feel */
    job.kin = kin;
    job.n_parts = km_threads_for(kin->threads < KM_MAX_PARTS ? kin->threads : KM_MAX_PARTS,
                                 (size_t)kin->tree->n_constraints, CONSTRAINTS_PER_THREAD);
    if (job.n_parts > 1)
        km_run_tasks(job.n_parts, job.n_parts, place_part, &job);
    else
        place_part(&job, 0);
    kin->violation = job.worst[0];
    for (int k = 1; k < job.n_parts; k++)
        kin->violation = fmax(kin->violation, job.worst[k]);
    kin->violation = isinf(kin->violation) ? NAN : kin->violation;
}

void km_constraints_add_rates(const km_kinematics *kin, double scale, const km_spatial V[], const double u[],
                              double rows[])
{
    if (u)
        km_rigid_water_add_rates(kin, scale, u, rows);
    for (int l = 0; l < kin->tree->n_planned_constraints; l++) {
        const km_constraint *constraint = &kin->tree->constraints[l];
        const km_spatial a = km_carrier_motion(kin->tree, constraint->end[0], V, u);
        const km_spatial b = km_carrier_motion(kin->tree, constraint->end[1], V, u);
        for (int r = constraint->first_row; r < constraint->first_row + constraint->n_rows; r++)
            rows[r] += scale * (km_spatial_dot(kin->row_G[r][0], a) + km_spatial_dot(kin->row_G[r][1], b));
    }
}

void km_constraints_acceleration(const km_kinematics *kin, const km_spatial A[], double rows[])
{
    const km_tree *tree = kin->tree;
    km_rigid_water_acceleration(kin, rows);
    for (int l = 0; l < tree->n_planned_constraints; l++) {
        const km_constraint *constraint = &tree->constraints[l];
        const km_pose X_GC[2] = {km_carrier_pose(kin, constraint->end[0]), km_carrier_pose(kin, constraint->end[1])};
        km_vec3 arm[2], gap;
        constraint_arms(kin, l, X_GC, arm, &gap);
        km_spatial V_end[2], A_end[2];
        for (int side = 0; side < 2; side++) {
            const km_spatial V_C = km_carrier_motion(tree, constraint->end[side], kin->V, kin->u);
            const km_spatial A_C = km_carrier_motion(tree, constraint->end[side], A, NULL);
            V_end[side] = km_motion_outward(V_C, arm[side]);
            A_end[side] = (km_spatial){A_C.angular, km_point_acceleration(V_C, A_C, arm[side])};
        }
        const km_spatial V = km_spatial_sub(V_end[1], V_end[0]);
        km_spatial relative = km_spatial_sub(A_end[1], A_end[0]);
        if (constraint->type == KM_CONSTRAINT_PIN) /* its rows' axes turn with end a */
            relative.angular = km_add(relative.angular, km_cross(V.angular, V_end[0].angular));

        for (int r = 0; r < constraint->n_rows; r++) {
            const km_spatial G = kin->row_G[constraint->first_row + r][1];
            rows[constraint->first_row + r] =
                r < 3 ? km_dot(G.linear, relative.linear) : km_dot(G.angular, relative.angular);
        }
        if (constraint->type == KM_CONSTRAINT_DISTANCE && km_dot(gap, gap) > 0) {
            const km_vec3 across = km_cross(kin->row_G[constraint->first_row][1].linear, V.linear);
            rows[constraint->first_row] += km_dot(across, across) / km_norm(gap);
        }
    }
}

km_spatial km_constraint_wrench(const km_kinematics *kin, int constraint, int side, const double multipliers[])
{
    const km_constraint *l = &kin->tree->constraints[constraint];
    km_spatial sum = {0};
    for (int r = l->first_row; r < l->first_row + l->n_rows; r++)
        sum = km_spatial_add_scaled(sum, multipliers[r], kin->row_G[r][side]);
    return sum;
}
