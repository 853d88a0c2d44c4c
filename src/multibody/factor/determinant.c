#include "multibody/factor/determinant.h"

#include "multibody/factor/covariance.h"
#include "multibody/factor/fronts.h"
#include "multibody/passes.h"

#include <string.h>

void km_determinant_reserve(km_determinant *determinant, const km_tree *tree, km_arena *arena)
{
    const km_elimination_plan *plan = tree->plan;
    size_t *first_row = KM_NEW(arena, size_t, plan->n_fronts + 1);
    if (!first_row)
        return;
    for (int f = 0; f < plan->n_fronts; f++)
        first_row[f + 1] = first_row[f] + (size_t)plan->fronts[f].n_rows;
    *determinant = (km_determinant){
        .force = KM_NEW(arena, double, tree->nu),
        .wrench = KM_NEW(arena, km_spatial, tree->n_bodies),
        .motions = KM_NEW(arena, km_sym6, tree->n_bodies),
        .multipliers = KM_NEW(arena, double, plan->matrix_size),
        .mixed = KM_NEW(arena, km_spatial, plan->wrenches_size),
        .with_newest = KM_NEW(arena, double, first_row[plan->n_fronts]),
        .K = KM_NEW(arena, km_spatial, first_row[plan->first_junction]),
        .first_row = first_row,
    };
}

int km_redundant_constraint(const km_factor *factor, const km_tree *tree)
{
    for (int l = 0; factor->rank < tree->n_rows && l < tree->n_planned_constraints; l++)
        for (int r = 0; r < tree->constraints[l].n_rows; r++)
            if (!factor->eliminated[tree->constraints[l].first_row + r])
                return l;
    return -1;
}

/* A product of many numbers, which takes a logarithm only when it nears the limits of a double. */
typedef struct long_product {
    double logarithm, rest;
} long_product;

static void multiply(long_product *product, double by)
{
    product->rest *= by;
    if (product->rest < 1e-150 || product->rest > 1e150)
        *product = (long_product){product->logarithm + log(product->rest), 1};
}

double km_half_log_determinant(const km_factor *factor, const km_tree *tree)
{
    long_product inverse = {0, 1};
    for (int j = 0; j < tree->particle_u; j++)
        multiply(&inverse, factor->inverse_D[j]);
    for (int f = 0; f < tree->plan->n_fronts; f++)
        for (int p = 0; p < factor->front_rank[f]; p++)
            multiply(&inverse, factor->pivots[tree->plan->fronts[f].first_pivot + p].inverse);
    return -(inverse.logarithm + log(inverse.rest)) / 2;
}

/* Means over the motions */

/* How fast a wrench changes when a motion carries it along. */
KM_INLINE km_spatial carried(km_spatial motion, km_spatial wrench)
{
    return (km_spatial){km_add(km_cross(motion.angular, wrench.angular), km_cross(motion.linear, wrench.linear)),
                        km_cross(motion.angular, wrench.linear)};
}

KM_INLINE km_vec3 cross_rows(km_mat3 A, km_mat3 B)
{
    return km_add(km_add(km_cross(A.row[0], B.row[0]), km_cross(A.row[1], B.row[1])), km_cross(A.row[2], B.row[2]));
}

/* The mean torque of carried(A, IA A). */
KM_INLINE km_vec3 mean_gyroscopic_torque(const km_sym6 *W, const km_sym6 *IA)
{
    const km_vec3 of_turning =
        km_add(cross_rows(km_sym3_full(W->M), km_sym3_full(IA->J)), cross_rows(W->F, km_mat3_transpose(IA->F)));
    const km_vec3 of_sliding =
        km_add(cross_rows(km_mat3_transpose(W->F), IA->F), cross_rows(km_sym3_full(W->J), km_sym3_full(IA->M)));
    return km_add(of_turning, of_sliding);
}

/* Covariances of multipliers */

typedef struct descending {
    km_determinant *out;
    const km_factor *factor;
    const km_kinematics *kin;
} descending;

/* A front's share of the arrays. The factorization's buffers are in use over the same spans of the sweep, so their
 * layout serves here too. */
typedef struct front_view {
    const km_front *front;
    double *multipliers, *with_newest;
    km_spatial *mixed;
} front_view;

static front_view view_of(const descending *job, int index)
{
    const km_front *front = &job->kin->tree->plan->fronts[index];
    return (front_view){front, job->out->multipliers + front->matrix,
                        job->out->with_newest + job->out->first_row[index], job->out->mixed + front->wrenches};
}

/* For the unknown `scale column' m - gain' A`, which speaks of the first n multipliers: sets its covariance with each
 * of them, and that with the motion, and returns its variance. */
static double correlate(const front_view *view, int n, const km_sym6 *W, double scale, const double column[],
                        km_spatial gain, km_spatial *with_motion)
{
    const double *row = view->multipliers;
    double *with = view->with_newest, variance = 0;
    *with_motion = km_spatial_scale(-1, km_response(W, gain));
    for (int i = 0; i < n; row += ++i) {
        const double weight = scale * column[i];
        double sum = row[i] * column[i];
        for (int j = 0; j < i; j++) {
            sum += row[j] * column[j];
            with[j] += row[j] * weight;
        }
        with[i] = scale * sum - km_spatial_dot(gain, view->mixed[i]);
        *with_motion = km_spatial_add_scaled(*with_motion, weight, view->mixed[i]);
    }
    for (int i = 0; i < n; i++)
        variance += scale * column[i] * with[i];
    return variance - km_spatial_dot(gain, *with_motion);
}

static void cross_joint_in_loop(const descending *job, const front_view *view, int body, km_sym6 *W)
{
    const km_joint *joint = &job->kin->tree->joints[body];
    const int n = view->front->n_open;
    for (int i = 0; i < n; i++)
        view->mixed[i] = km_motion_outward(view->mixed[i], job->kin->placements[body].from_parent);
    for (int j = joint->first_u; j < joint->first_u + joint->nu; j++) {
        const double inverse_D = job->factor->inverse_D[j];
        const double *column = km_joint_column(job->factor, view->front, j - joint->first_u);
        km_spatial with_motion;
        const double variance = correlate(view, n, W, inverse_D, column, job->factor->gain[j], &with_motion);
        km_add_mobility(W, joint, &job->kin->S[j], with_motion, variance + inverse_D);
        for (int i = 0; i < n; i++)
            view->mixed[i] = km_spatial_add_scaled(view->mixed[i], view->with_newest[i], job->kin->S[j]);
    }
}

/* Adds the multipliers that were eliminated here. A saddle point's own variance is negative. */
static void reopen_rows(const descending *job, const front_view *view, const km_sym6 *W)
{
    const km_front *front = view->front;
    const int n = front->n_rows, closing = n - front->n_open;
    memset(view->multipliers + km_triangle(front->n_open), 0,
           (km_triangle(n) - km_triangle(front->n_open)) * sizeof *view->multipliers);
    memset(view->mixed + front->n_open, 0, (size_t)closing * sizeof *view->mixed);
    for (int p = closing - 1; p >= 0; p--) {
        const km_pivot *pivot = &job->factor->pivots[front->first_pivot + p];
        int place = front->n_open;
        while (front->rows[place] != pivot->row)
            place++;
        km_spatial with_motion;
        const double variance = correlate(view, n, W, -1, km_pivot_column(job->factor, front, p),
                                          km_spatial_scale(pivot->inverse, pivot->K), &with_motion);
        view->with_newest[place] = variance - pivot->inverse;
        view->mixed[place] = with_motion;
        for (int i = 0; i < n; i++)
            view->multipliers[km_element(i, place)] = view->with_newest[i];
    }
}

static void hand_to_children(const descending *job, const front_view *view)
{
    const km_front *fronts = job->kin->tree->plan->fronts;
    for (int c = view->front->in_place ? -1 : view->front->first_child; c >= 0; c = fronts[c].next_sibling) {
        const front_view child = view_of(job, c);
        const int *place = fronts[c].next_place;
        double *to = child.multipliers;
        for (int i = 0; i < fronts[c].n_open; i++) {
            child.mixed[i] = view->mixed[place[i]];
            for (int j = 0; j <= i; j++)
                *to++ = view->multipliers[km_element(place[i], place[j])];
        }
    }
}

/* The factorization kept its columns but not K, so that part of it is done again. */
static void gather_row_wrenches(const descending *job, int body)
{
    const km_kinematics *kin = job->kin;
    const km_elimination_plan *plan = kin->tree->plan;
    const km_joint *joint = &kin->tree->joints[body];
    const km_front *front = &plan->fronts[plan->front_of_body[body]];
    km_spatial *K = job->out->K + job->out->first_row[plan->front_of_body[body]];
    for (const km_row_end *end = front->ends; end < front->ends + front->n_ends; end++)
        K[end->place] = km_spatial_add(K[end->place], kin->row_G[end->row][end->side]);
    for (int i = 0; i < front->n_open && joint->parent != KM_GROUND; i++) {
        km_spatial passed = K[i];
        for (int p = 0; p < front->n_rows - front->n_open; p++)
            passed = km_spatial_add_scaled(passed, -km_pivot_column(job->factor, front, p)[i],
                                           job->factor->pivots[front->first_pivot + p].K);
        for (int j = 0; j < joint->nu; j++)
            passed = km_spatial_add_scaled(passed, -km_joint_column(job->factor, front, j)[i],
                                           job->factor->gain[joint->first_u + j]);
        km_spatial *sum = job->out->K + job->out->first_row[plan->front_of_body[joint->parent]] + front->next_place[i];
        *sum = km_spatial_add(*sum, km_wrench_inward(passed, kin->placements[body].from_parent));
    }
}

/* Forces */

/* `at` is in ground. */
static void add_force(const descending *job, km_carrier carrier, km_vec3 at, km_vec3 force)
{
    if (km_is_particle(carrier)) {
        km_vec3 *sum = &KM_PARTICLES_OF_U(job->kin->tree, job->out->force)[~carrier];
        *sum = km_add(*sum, force);
    } else {
        km_spatial *sum = &job->out->wrench[carrier];
        *sum = km_spatial_add(*sum, km_force_at(km_sub(at, job->kin->X_GB[carrier].p), force));
    }
}

static km_vec3 point_of_end(const km_kinematics *kin, int constraint, int side)
{
    return km_pose_apply(km_carrier_pose(kin, kin->tree->constraints[constraint].end[side]),
                         kin->constraint_shapes[constraint].frame[side].p);
}

/* The joints' torques count a row's wrench on each end as moving with that end. This adds the difference from how it
 * really moves. `mixed` is the covariance of the end's motion with the row's multiplier. */
static void correct_end(const descending *job, const km_row_end *end, km_spatial mixed)
{
    const km_kinematics *kin = job->kin;
    const km_constraint *constraint = &kin->tree->constraints[end->constraint];
    const km_carrier own = end->carrier, other = constraint->end[1 - end->side];
    const km_vec3 origin = km_carrier_pose(kin, own).p;
    const km_spatial G = kin->row_G[end->row][end->side];
    if (constraint->type == KM_CONSTRAINT_DISTANCE) { /* the row turns when the other end moves across it */
        const km_vec3 far = point_of_end(kin, end->constraint, 1 - end->side);
        const km_vec3 near = point_of_end(kin, end->constraint, end->side);
        const km_vec3 at_end = km_motion_outward(mixed, km_sub(near, origin)).linear;
        const km_vec3 force = km_scale(1 / kin->constraint_shapes[end->constraint].length,
                                       km_add_scaled(at_end, -km_dot(at_end, G.linear), G.linear));
        add_force(job, own, far, force);
        add_force(job, other, far, km_neg(force));
    } else if (!km_is_particle(other) && (end->side == 1 || km_is_particle(own))) { /* it moves with the other end */
        const km_spatial change = carried(mixed, G);
        km_spatial *wrench = job->out->wrench;
        if (!km_is_particle(own))
            wrench[own] = km_spatial_add(wrench[own], change);
        wrench[other] = km_spatial_sub(wrench[other], km_wrench_inward(change, km_sub(origin, kin->X_GB[other].p)));
    }
}

/* Takes a body's covariances across its joint and its closing rows. Returns the mean torque of carried(A, K m). */
static km_vec3 visit_body_in_loop(const descending *job, int body, km_sym6 *W)
{
    const int index = job->kin->tree->plan->front_of_body[body];
    const front_view view = view_of(job, index);
    cross_joint_in_loop(job, &view, body, W);
    reopen_rows(job, &view, W);
    hand_to_children(job, &view);
    for (const km_row_end *end = view.front->ends; end < view.front->ends + view.front->n_ends; end++)
        correct_end(job, end, view.mixed[end->place]);
    const km_spatial *K = job->out->K + job->out->first_row[index];
    km_vec3 torque = {0};
    for (int i = 0; i < view.front->n_rows; i++)
        torque = km_add(torque, carried(view.mixed[i], K[i]).angular);
    return torque;
}

/* Turning a joint is the same as turning the motion of its parent back. So its torque is the mean of carried(A, F),
 * where F = IA A - K m is the wrench that passes through it. Moving a whole tree changes nothing. */
static void gather_wrenches(void *context, km_span bodies, int number)
{
    (void)number;
    const descending *job = context;
    for (int k = bodies.end - 1; k >= bodies.begin; k--)
        if (job->kin->tree->plan->front_of_body[k] >= 0)
            gather_row_wrenches(job, k);
}

static void descend(void *context, km_span bodies, int number)
{
    (void)number;
    const descending *job = context;
    const km_factor *factor = job->factor;
    const km_kinematics *kin = job->kin;
    const km_tree *tree = kin->tree;
    const int *front_of_body = tree->plan->front_of_body;
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_joint *joint = &tree->joints[k];
        const km_placement *body = &kin->placements[k];
        if (joint->parent == KM_GROUND && !joint->has_children && front_of_body[k] < 0)
            continue;
        km_sym6 *W = &job->out->motions[k];
        *W = km_inertia_inward(job->out->motions[joint->parent], km_neg(body->from_parent));
        const km_vec3 of_rows = front_of_body[k] >= 0 ? visit_body_in_loop(job, k, W) : (km_vec3){0};
        for (int j = joint->first_u; front_of_body[k] < 0 && j < joint->first_u + joint->nu; j++)
            km_cross_mobility(W, factor, kin, joint, j);
        if (joint->parent == KM_GROUND)
            continue;
        km_sym6 IA = km_rigid_inertia(body->mass, body->com, body->inertia);
        if (joint->has_children)
            IA = km_sym6_add(IA, factor->from_children[k]);
        const km_vec3 torque = km_sub(mean_gyroscopic_torque(W, &IA), of_rows);
        for (int j = joint->first_u; j < joint->first_u + joint->nu; j++)
            job->out->force[j] = km_dot(kin->S[j].angular, torque);
    }
}

/* All the rows of a particle enter one junction. */
static void add_particle_forces(const descending *job, const front_view *view)
{
    const km_kinematics *kin = job->kin;
    const km_row_end *ends = view->front->ends;
    for (int e = 0, first = 0; e < view->front->n_ends; e++) {
        first = ends[e].carrier == ends[first].carrier ? first : e;
        km_vec3 momentum = {0}; /* the covariance of the particle's with this row's multiplier */
        for (int o = first; o < view->front->n_ends && ends[o].carrier == ends[e].carrier; o++)
            momentum = km_add_scaled(momentum, view->multipliers[km_element(ends[e].place, ends[o].place)],
                                     kin->row_G[ends[o].row][ends[o].side].linear);
        const double inverse_mass = kin->tree->particle_inverse_mass[~ends[e].carrier];
        correct_end(job, &ends[e], (km_spatial){.linear = km_scale(inverse_mass, momentum)});
    }
}

void km_determinant_descent(km_determinant *determinant, const km_factor *factor, const km_kinematics *kin)
{
    const km_tree *tree = kin->tree;
    const km_elimination_plan *plan = tree->plan;
    descending job = {determinant, factor, kin};
    if (tree->n_planned_constraints > 0) {
        memset(determinant->force, 0, (size_t)tree->nu * sizeof *determinant->force);
        memset(determinant->wrench, 0, (size_t)tree->n_bodies * sizeof *determinant->wrench);
        memset(determinant->K, 0, determinant->first_row[plan->first_junction] * sizeof *determinant->K);
    }
    for (int f = plan->n_fronts - 1; f >= plan->first_junction; f--) {
        const front_view view = view_of(&job, f);
        reopen_rows(&job, &view, &determinant->motions[KM_GROUND]);
        hand_to_children(&job, &view);
        add_particle_forces(&job, &view);
    }
    if (kin->tree->n_planned_constraints > 0)
        km_sweep_inward(kin, gather_wrenches, &job);
    km_sweep_outward(kin, descend, &job);
}
