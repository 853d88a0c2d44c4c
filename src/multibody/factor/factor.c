#include "multibody/factor/factor.h"

#include "multibody/factor/covariance.h"
#include "multibody/factor/fronts.h"
#include "multibody/passes.h"
#include "multibody/rigid_water.h"

#include <string.h>

#define NO_MASS 1e-14 /* a pivot below this share of the inertia that it came from is rounding noise */

void km_factor_reserve(km_factor *factor, const km_tree *tree, km_arena *arena)
{
    const km_elimination_plan *plan = tree->plan;
    *factor = (km_factor){
        .from_children = KM_NEW(arena, km_sym6, tree->n_bodies),
        .gain = KM_NEW(arena, km_spatial, tree->particle_u),
        .inverse_D = KM_NEW(arena, double, tree->particle_u),
        .matrix = KM_NEW(arena, double, plan->matrix_size),
        .kept = KM_NEW(arena, double, plan->kept_size),
        .wrenches = KM_NEW(arena, km_spatial, plan->wrenches_size),
        .pivots = KM_NEW(arena, km_pivot, tree->n_planned_rows),
        .front_rank = KM_NEW(arena, int, plan->n_fronts),
        .group_size = KM_NEW(arena, double, tree->n_rows),
        .eliminated = KM_NEW(arena, bool, tree->n_rows),
    };
    for (int l = tree->n_planned_constraints; factor->group_size && l < tree->n_constraints; l++)
        for (int side = 0; side < 2; side++)
            factor->group_size[tree->constraints[l].first_row] +=
                tree->particle_inverse_mass[~tree->constraints[l].end[side]];
}

void km_problem_reserve(km_problem *problem, const km_tree *tree, km_arena *arena)
{
    *problem = (km_problem){
        .Z = KM_NEW(arena, km_spatial, tree->n_bodies),
        .x = KM_NEW(arena, double, tree->nu),
        .b = KM_NEW(arena, double, tree->n_rows),
        .multipliers = KM_NEW(arena, double, tree->n_rows),
    };
}

void km_problem_clear(km_problem *problem, const km_tree *tree)
{
    memset(problem->Z, 0, (size_t)tree->n_bodies * sizeof *problem->Z);
    memset(problem->x, 0, (size_t)tree->nu * sizeof *problem->x);
    memset(problem->b, 0, (size_t)tree->n_rows * sizeof *problem->b);
}

/* Eliminates a body's mobilities one at a time, each by IA -= U U' / D. Returns false at one that moves no mass. */
KM_INLINE bool eliminate_joint(km_factor *factor, const km_spatial S[], const km_joint *joint, double armature,
                               km_sym6 *IA)
{
    const double least_turning = NO_MASS * km_sym3_trace(IA->J), least_sliding = NO_MASS * km_sym3_trace(IA->M);
    for (int j = joint->first_u + joint->nu - 1; j >= joint->first_u; j--) {
        km_spatial U;
        double D = armature, least = least_turning;
        if (joint->only_turns) {
            U = km_sym6_apply_angular(*IA, S[j].angular);
            D += km_dot(S[j].angular, U.angular);
        } else {
            U = km_sym6_apply(*IA, S[j]);
            D += km_spatial_dot(S[j], U);
            least = least * km_dot(S[j].angular, S[j].angular) + least_sliding * km_dot(S[j].linear, S[j].linear);
        }
        if (!(D > least || (armature > 0 && D > 0)))
            return false;
        const double inverse_D = 1 / D;
        factor->inverse_D[j] = inverse_D;
        factor->gain[j] = km_spatial_scale(inverse_D, U);
        *IA = km_sym6_add(*IA, km_sym6_outer(km_spatial_scale(-inverse_D, U), U));
    }
    return true;
}

KM_INLINE km_spatial without(km_spatial U, km_spatial gain, km_vec3 axis, km_spatial eliminated_U)
{
    return km_spatial_add_scaled(U, -km_dot(axis, eliminated_U.angular), gain);
}

/* The same for a ball. It passes on no torque, so all that is left of IA is the block M, and that is all it updates. */
KM_INLINE bool eliminate_ball(km_factor *factor, const km_spatial S[], int first, km_sym6 *IA)
{
    const km_vec3 x = S[first].angular, y = S[first + 1].angular, z = S[first + 2].angular;
    const km_spatial Uz = km_sym6_apply_angular(*IA, z);
    const double Dz = km_dot(z, Uz.angular), per_Dz = 1 / Dz;
    const km_spatial gz = km_spatial_scale(per_Dz, Uz);
    const km_spatial Uy = without(km_sym6_apply_angular(*IA, y), gz, y, Uz);
    const double Dy = km_dot(y, Uy.angular), per_Dy = 1 / Dy;
    const km_spatial gy = km_spatial_scale(per_Dy, Uy);
    const km_spatial Ux = without(without(km_sym6_apply_angular(*IA, x), gz, x, Uz), gy, x, Uy);
    const double Dx = km_dot(x, Ux.angular), per_Dx = 1 / Dx;
    const km_spatial gx = km_spatial_scale(per_Dx, Ux);

    factor->gain[first] = gx, factor->gain[first + 1] = gy, factor->gain[first + 2] = gz;
    factor->inverse_D[first] = per_Dx, factor->inverse_D[first + 1] = per_Dy, factor->inverse_D[first + 2] = per_Dz;
    const double least = NO_MASS * km_sym3_trace(IA->J);
    const km_sym3 yielded =
        km_sym3_add(km_sym3_add(km_sym3_outer(gz.linear, Uz.linear), km_sym3_outer(gy.linear, Uy.linear)),
                    km_sym3_outer(gx.linear, Ux.linear));
    *IA = (km_sym6){.M = km_sym3_sub(IA->M, yielded)};
    return Dx > least && Dy > least && Dz > least;
}

typedef struct factoring {
    km_factor *factor;
    const km_kinematics *kin;
    km_factor_options options;
    int massless[KM_MAX_PARTS]; /* for each part or trunk, the body at which it failed, or 0 */
} factoring;

static void factor_bodies(void *context, km_span bodies, int part)
{
    factoring *job = context;
    km_factor *factor = job->factor;
    const km_kinematics *kin = job->kin;
    const km_factor_options options = job->options;
    const km_tree *tree = kin->tree;
    const km_elimination_plan *plan = tree->plan;
    job->massless[part] = 0;
    for (int k = bodies.end - 1; k >= bodies.begin; k--) {
        const km_joint *joint = &tree->joints[k];
        const km_placement *body = &kin->placements[k];
        const bool is_unit = k <= options.unit_bodies, in_loop = factor->has_constraints && plan->front_of_body[k] >= 0;
        km_sym6 IA = is_unit ? (km_sym6){0} : km_rigid_inertia(body->mass, body->com, body->inertia);
        if (joint->has_children)
            IA = km_sym6_add(IA, factor->from_children[k]);
        if (in_loop)
            IA = km_sym6_add(IA, km_front_close(factor, kin, plan->front_of_body[k], options));
        if (joint->kind == KM_MOBILIZER_BALL && !is_unit
                ? !eliminate_ball(factor, kin->S, joint->first_u, &IA)
                : !eliminate_joint(factor, kin->S, joint, is_unit ? 1 : 0, &IA)) {
            job->massless[part] = k;
            return;
        }
        if (in_loop)
            km_front_cross_joint(factor, kin, k);
        if (joint->parent == KM_GROUND)
            continue;
        km_sym6 *sum = &factor->from_children[joint->parent];
        IA = km_inertia_inward(IA, body->from_parent);
        *sum = joint->is_last_child ? IA : km_sym6_add(*sum, IA);
    }
}

int km_factor_compute(km_factor *factor, const km_kinematics *kin, km_factor_options options)
{
    const km_tree *tree = kin->tree;
    factor->has_constraints = !options.unconstrained && tree->n_constraints > 0;
    factor->rank = factor->has_constraints ? 3 * tree->n_waters : 0;
    factor->damping = options.damping;
    memset(factor->group_size, 0, (size_t)tree->n_planned_rows * sizeof *factor->group_size);
    memset(factor->eliminated, 0, (size_t)tree->n_planned_rows * sizeof *factor->eliminated);

    factoring job; /* not zeroed as a whole, which would cost a small tree more than its factorization */
    job.factor = factor;
    job.kin = kin;
    job.options = options;
    km_for_each_part(kin, factor_bodies, &job);
    for (int part = 0; part < tree->n_parts; part++)
        if (job.massless[part])
            return job.massless[part];
    km_for_each_trunk(kin, factor_bodies, &job);
    for (int trunk = 0; trunk < tree->n_trunks; trunk++)
        if (job.massless[trunk])
            return job.massless[trunk];
    for (int f = 0; factor->has_constraints && f < tree->plan->n_fronts; f++) {
        if (f >= tree->plan->first_junction)
            km_front_close(factor, kin, f, options);
        factor->rank += factor->front_rank[f];
    }
    return 0;
}

typedef struct solving {
    const km_factor *factor;
    const km_kinematics *kin;
    km_problem *problem;
} solving;

/* `has_constraints` is a constant at each call, so that a tree without loops gets sweeps without calls. */
KM_INLINE void sweep_inward(const solving *job, km_span bodies, bool has_constraints)
{
    const km_factor *factor = job->factor;
    const km_kinematics *kin = job->kin;
    const km_tree *tree = kin->tree;
    const int *front_of_body = tree->plan->front_of_body;
    km_problem *problem = job->problem;
    km_spatial *Z = problem->Z;
    double *x = problem->x;
    for (int k = bodies.end - 1; k >= bodies.begin; k--) {
        const km_joint *joint = &tree->joints[k];
        const bool in_loop = has_constraints && front_of_body[k] >= 0;
        km_spatial z = Z[k];
        if (in_loop && factor->front_rank[front_of_body[k]] > 0)
            z = km_front_reduce_rows(factor, tree, front_of_body[k], z, problem->b);
        for (int j = joint->first_u + joint->nu - 1; j >= joint->first_u; j--) {
            double force = x[j] + km_dot(kin->S[j].angular, z.angular);
            if (!joint->only_turns)
                force += km_dot(kin->S[j].linear, z.linear);
            x[j] = force * factor->inverse_D[j];
            z = km_spatial_add_scaled(z, -force, factor->gain[j]);
        }
        if (in_loop)
            km_front_reduce_joint(factor, tree, k, problem);
        if (joint->parent != KM_GROUND)
            Z[joint->parent] = km_spatial_add(Z[joint->parent], km_wrench_inward(z, kin->placements[k].from_parent));
    }
}

KM_INLINE void sweep_outward(const solving *job, km_span bodies, bool has_constraints)
{
    const km_factor *factor = job->factor;
    const km_kinematics *kin = job->kin;
    const km_tree *tree = kin->tree;
    const int *front_of_body = tree->plan->front_of_body;
    km_problem *problem = job->problem;
    km_spatial *Z = problem->Z;
    double *x = problem->x;
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_joint *joint = &tree->joints[k];
        const bool in_loop = has_constraints && front_of_body[k] >= 0;
        if (in_loop)
            km_front_expand_joint(factor, tree, k, problem);
        km_spatial A = km_motion_outward(Z[joint->parent], kin->placements[k].from_parent);
        for (int j = joint->first_u; j < joint->first_u + joint->nu; j++) {
            const double rate = x[j] - km_spatial_dot(factor->gain[j], A);
            x[j] = rate;
            A = km_add_joint_motion(A, joint, rate, &kin->S[j]);
        }
        Z[k] = A;
        if (in_loop && factor->front_rank[front_of_body[k]] > 0)
            km_front_expand_rows(factor, tree, front_of_body[k], A, problem);
    }
}

static void reduce_open(void *job, km_span bodies, int number)
{
    (void)number;
    sweep_inward(job, bodies, false);
}

static void expand_open(void *job, km_span bodies, int number)
{
    (void)number;
    sweep_outward(job, bodies, false);
}

static void solve_open(void *job, km_span bodies, int number)
{
    reduce_open(job, bodies, number);
    expand_open(job, bodies, number);
}

static void reduce(void *job, km_span bodies, int number)
{
    (void)number;
    sweep_inward(job, bodies, true);
}

static void expand(void *job, km_span bodies, int number)
{
    (void)number;
    sweep_outward(job, bodies, true);
}

void km_factor_solve_tied(const km_factor *factor, const km_kinematics *kin, km_problem *problem)
{
    solving job = {factor, kin, problem};
    problem->Z[0] = (km_spatial){0};
    if (!factor->has_constraints || kin->tree->n_planned_constraints == 0) {
        const bool has_trunks = kin->tree->n_trunks > 0;
        km_for_each_part(kin, has_trunks ? reduce_open : solve_open, &job);
        km_for_each_trunk(kin, solve_open, &job);
        if (has_trunks)
            km_for_each_part(kin, expand_open, &job);
        return;
    }
    memset(problem->multipliers, 0, (size_t)kin->tree->n_planned_rows * sizeof *problem->multipliers);
    km_sweep_inward(kin, reduce, &job);
    km_junctions_solve(factor, kin, problem);
    km_sweep_outward(kin, expand, &job);
}

void km_factor_solve(const km_factor *factor, const km_kinematics *kin, km_problem *problem)
{
    km_factor_solve_tied(factor, kin, problem);
    if (factor->has_constraints)
        km_rigid_water_solve(kin, factor->damping, problem->b, problem->x, problem->multipliers);
}

/* Within a loop this ignores that loop's own closure, which can only stiffen it. */
void km_factor_compliance(const km_factor *factor, const km_kinematics *kin, km_sym6 of_body[], double of_mobility[])
{
    of_body[0] = (km_sym6){0};
    for (int k = 1; k < kin->tree->n_bodies; k++) {
        const km_joint *joint = &kin->tree->joints[k];
        km_sym6 W = km_inertia_inward(of_body[joint->parent], km_neg(kin->placements[k].from_parent));
        for (int j = joint->first_u; j < joint->first_u + joint->nu; j++)
            of_mobility[j] = km_cross_mobility(&W, factor, kin, joint, j);
        of_body[k] = W;
    }
}
