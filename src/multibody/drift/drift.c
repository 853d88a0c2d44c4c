#include "multibody/drift/drift.h"

#include "multibody/constraints.h"
#include "multibody/drift/screws.h"
#include "multibody/passes.h"
#include "multibody/rigid_water.h"

#include <string.h>

enum { MAX_ROUNDS = 60 };
#define TOLERANCE 2e-6            /* of the last correction, as a share of the fastest body's motion */
#define CONSTRAINT_TOLERANCE 2e-7 /* of a constraint before the last correction */

/* How a body is displaced by the drift. */
typedef struct screw {
    km_mat3 E;      /* its rotation less the identity */
    km_vec3 origin; /* the shift of its origin */
} screw;

/* The squares of the largest motion and of the largest correction, both as rates of turning. */
typedef struct km_sizes {
    double motion, correction;
} sizes;

typedef struct drift_job {
    km_drift *drift;
    const km_kinematics *kin;
    double h;
} drift_job;

void km_drift_reserve(km_drift *drift, const km_tree *tree, km_arena *arena)
{
    const km_instruction_set set = km_instruction_set_in_use();
    *drift = (km_drift){
        .momentum = KM_NEW(arena, km_spatial, tree->n_bodies),
        .u = KM_NEW(arena, double, tree->nu),
        .W = KM_NEW(arena, km_spatial, tree->n_bodies),
        .q = KM_NEW(arena, double, tree->nq),
        .kernel = KM_KERNEL_FOR(set, km_screw_kernels),
        .closing = KM_NEW(arena, km_spatial, tree->n_bodies),
        .sizes_of_batch = KM_NEW(arena, sizes, KM_MAX_PARTS),
        .tied_start = KM_NEW(arena, km_vec3, tree->n_tied),
    };
    km_problem_reserve(&drift->problem, tree, arena);
}

KM_INLINE km_quat cayley(km_vec3 w, double h) { return (km_quat){1, h / 2 * w.x, h / 2 * w.y, h / 2 * w.z}; }

KM_INLINE screw screw_of(const km_placement *body, km_spatial W, double h)
{
    const km_vec3 g = km_scale(h / 2, W.angular), s = km_scale(2 / (1 + km_dot(g, g)), g);
    const km_sym3 P = km_sym3_outer(s, g);
    const km_mat3 E = {{{-P.yy - P.zz, P.xy - s.z, P.xz + s.y},
                        {P.xy + s.z, -P.xx - P.zz, P.yz - s.x},
                        {P.xz - s.y, P.yz + s.x, -P.xx - P.yy}}};
    return (screw){E, km_sub(km_scale(h, km_motion_outward(W, body->com).linear), km_mat3_apply(E, body->com))};
}

KM_INLINE km_vec3 turned(const screw *by, km_vec3 v) { return km_add(v, km_mat3_apply(by->E, v)); }

/* How far the body's origin has fallen behind the point of its parent that it started on. */
KM_INLINE km_vec3 origin_gap(const screw *parent, const screw *own, km_vec3 from_parent)
{
    return km_sub(km_add(parent->origin, km_mat3_apply(parent->E, from_parent)), own->origin);
}

/* The body's rotation relative to its parent, in the ground axes of the start. Not of unit length. */
KM_INLINE km_quat relative_turn(const km_drift *drift, int parent, int k, double h)
{
    return km_quat_multiply(km_quat_conjugate(cayley(drift->W[parent].angular, h)), cayley(drift->W[k].angular, h));
}

/* For any mobilizer: writes the q that comes nearest the drifted poses, and returns the displacement that would take
 * the body there. */
static km_spatial fit_joint(km_drift *drift, const km_kinematics *kin, int k, double h)
{
    const km_joint *joint = &kin->tree->joints[k];
    const screw of_parent = screw_of(&kin->placements[joint->parent], drift->W[joint->parent], h), *parent = &of_parent;
    const screw own = screw_of(&kin->placements[k], drift->W[k], h);
    const km_mat3 R_GF = km_mat3_multiply(kin->X_GB[joint->parent].R, kin->shapes[k].X_PF.R);
    const km_mat3 R_GM = km_mat3_multiply(km_quat_to_matrix(relative_turn(drift, joint->parent, k, h)), kin->X_GB[k].R);
    const km_vec3 lag = origin_gap(parent, &own, kin->placements[k].from_parent);
    const km_vec3 lag_F = km_mat3_apply_transposed(R_GF, km_add(lag, km_mat3_apply_transposed(parent->E, lag)));

    double *q = memcpy(drift->q + joint->first_q, kin->q + joint->first_q,
                       (size_t)km_mobilizer_q_count(joint->kind) * sizeof *q);
    const km_pose drifted = {km_mat3_multiply(km_mat3_transpose(R_GF), R_GM),
                             km_sub(km_mobilizer_pose(joint->kind, q).p, lag_F)};
    km_mobilizer_fit(joint->kind, drifted, q);
    const km_pose fitted = km_mobilizer_pose(joint->kind, q);
    const km_vec3 turn =
        km_quat_to_vector(km_quat_from_matrix(km_mat3_multiply(fitted.R, km_mat3_transpose(drifted.R))));
    return (km_spatial){turned(parent, km_mat3_apply(R_GF, turn)),
                        turned(parent, km_mat3_apply(R_GF, km_sub(fitted.p, drifted.p)))};
}

/* Leaves them in `closing`. The kernel has done all that pins and balls need. */
static void find_gaps(void *context, km_span bodies, int number)
{
    (void)number;
    const drift_job *job = context;
    km_drift *drift = job->drift;
    const km_kinematics *kin = job->kin;
    drift->kernel->find_gaps(kin, bodies, drift->W, job->h, drift->closing);
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_mobilizer kind = kin->tree->joints[k].kind;
        if (kind == KM_MOBILIZER_FREE || kind == KM_MOBILIZER_LINE)
            drift->closing[k] = (km_spatial){0};
        else if (kind != KM_MOBILIZER_PIN && kind != KM_MOBILIZER_BALL)
            drift->closing[k] = fit_joint(drift, kin, k, job->h);
    }
}

static void add_up_gaps(void *context, km_span bodies, int number)
{
    (void)number;
    const drift_job *job = context;
    const km_kinematics *kin = job->kin;
    km_spatial *closing = job->drift->closing;
    const double per_h = 1 / job->h;
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_spatial above =
            km_motion_outward(closing[kin->tree->joints[k].parent], kin->placements[k].from_parent);
        closing[k] = km_spatial_add_scaled(above, per_h, closing[k]);
    }
}

static void find_missing_momenta(void *context, km_span bodies, int number)
{
    (void)number;
    const drift_job *job = context;
    km_drift *drift = job->drift;
    const km_span own = km_mobilities_of(job->kin->tree, bodies);
    memset(drift->problem.x + own.begin, 0, (size_t)(own.end - own.begin) * sizeof *drift->problem.x);
    drift->kernel->find_missing(job->kin->placements, bodies, drift->W, drift->closing, drift->momentum, job->h,
                                drift->problem.Z);
}

static void pose_in_one_sweep(void *context, km_span bodies, int number)
{
    enum { BODIES_IN_CACHE = 64 };
    for (int first = bodies.begin; first < bodies.end; first += BODIES_IN_CACHE) {
        const km_span some = {first, first + BODIES_IN_CACHE < bodies.end ? first + BODIES_IN_CACHE : bodies.end};
        find_gaps(context, some, number);
        add_up_gaps(context, some, number);
        find_missing_momenta(context, some, number);
    }
}

/* Drifts every body. `closing` becomes the change of motion that would close its joint and all those above it, and the
 * problem's wrench is the momentum that would then be missing. It takes three passes only if more threads can then
 * help. */
static void pose_joint_problem(drift_job *job)
{
    if (km_count_batches(job->kin) <= job->kin->tree->n_parts) {
        km_sweep_outward(job->kin, pose_in_one_sweep, job);
        return;
    }
    km_for_each_batch(job->kin, find_gaps, job);
    km_sweep_outward(job->kin, add_up_gaps, job);
    km_for_each_batch(job->kin, find_missing_momenta, job);
}

static km_pose drifted_pose(const km_drift *drift, const km_kinematics *kin, km_carrier carrier, double h)
{
    const km_pose X = km_carrier_pose(kin, carrier);
    if (km_is_particle(carrier))
        return (km_pose){X.R, km_add_scaled(X.p, h, KM_PARTICLES_OF_U(kin->tree, drift->u)[~carrier])};
    const screw by = screw_of(&kin->placements[carrier], drift->W[carrier], h);
    const km_mat3 ER = km_mat3_multiply(by.E, X.R);
    return (km_pose){{{km_add(X.R.row[0], ER.row[0]), km_add(X.R.row[1], ER.row[1]), km_add(X.R.row[2], ER.row[2])}},
                     km_add(X.p, by.origin)};
}

/* Returns the largest violation that a row would have once the joints were closed. */
static double pose_constraint_problem(km_drift *drift, const km_kinematics *kin, double h)
{
    const km_tree *tree = kin->tree;
    double *b = drift->problem.b, worst = 0;
    for (int l = 0; l < tree->n_planned_constraints; l++) {
        const km_constraint *constraint = &tree->constraints[l];
        const km_pose X_GC[2] = {drifted_pose(drift, kin, constraint->end[0], h),
                                 drifted_pose(drift, kin, constraint->end[1], h)};
        km_constraint_error(constraint, &kin->constraint_shapes[l], X_GC, b + constraint->first_row);
    }
    km_constraints_add_rates(kin, h, drift->closing, NULL, b);
    for (int r = 0; r < tree->n_planned_rows; r++) {
        worst = fabs(b[r]) > worst ? fabs(b[r]) : worst;
        b[r] *= -1 / h;
    }
    for (int t = 0; t < tree->n_tied; t++)
        KM_PARTICLES_OF_U(tree, drift->problem.x)
    [tree->tied[t]] = km_sub(drift->tied_start[t], KM_PARTICLES_OF_U(tree, drift->u)[tree->tied[t]]);
    return worst;
}

KM_INLINE void keep_larger(sizes *largest, sizes other)
{
    if (other.motion > largest->motion)
        largest->motion = other.motion;
    if (other.correction > largest->correction || isnan(other.correction))
        largest->correction = other.correction;
}

KM_INLINE void measure(sizes *largest, km_spatial motion, km_spatial correction, double per_length2)
{
    const double m = km_dot(motion.angular, motion.angular) + per_length2 * km_dot(motion.linear, motion.linear);
    const double c =
        km_dot(correction.angular, correction.angular) + per_length2 * km_dot(correction.linear, correction.linear);
    keep_larger(largest, (sizes){m, c});
}

static void correct_batch(void *context, km_span bodies, int batch)
{
    const drift_job *job = context;
    km_drift *drift = job->drift;
    const km_kinematics *kin = job->kin;
    const double per_length2 = 1 / (kin->length * kin->length);
    sizes largest = {0};
    for (int k = bodies.begin; k < bodies.end; k++) {
        const km_spatial correction = km_spatial_add(drift->closing[k], drift->problem.Z[k]);
        drift->W[k] = km_spatial_add(drift->W[k], correction);
        measure(&largest, drift->W[k], correction, per_length2);
    }
    drift->sizes_of_batch[batch] = largest;
}

static sizes correct(drift_job *job)
{
    km_drift *drift = job->drift;
    const km_tree *tree = job->kin->tree;
    const double per_length2 = 1 / (job->kin->length * job->kin->length);
    sizes largest = {0};
    km_for_each_batch(job->kin, correct_batch, job);
    for (int batch = 0; batch < km_count_batches(job->kin); batch++)
        keep_larger(&largest, drift->sizes_of_batch[batch]);
    for (int t = 0; t < tree->n_tied; t++) {
        const km_vec3 correction = KM_PARTICLES_OF_U(tree, drift->problem.x)[tree->tied[t]];
        km_vec3 *v = &KM_PARTICLES_OF_U(tree, drift->u)[tree->tied[t]];
        *v = km_add(*v, correction);
        measure(&largest, (km_spatial){.linear = *v}, (km_spatial){.linear = correction}, per_length2);
    }
    return largest;
}

static bool find_screws(drift_job *job, const km_factor *factor)
{
    km_drift *drift = job->drift;
    const km_kinematics *kin = job->kin;
    const double h = job->h;
    const km_tree *tree = kin->tree;
    for (int t = 0; t < tree->n_tied; t++)
        drift->tied_start[t] = KM_PARTICLES_OF_U(tree, drift->u)[tree->tied[t]];
    double previous = INFINITY;
    for (drift->rounds = 1; drift->rounds <= MAX_ROUNDS; drift->rounds++) {
        pose_joint_problem(job);
        const double violation = pose_constraint_problem(drift, kin, h);
        km_factor_solve_tied(factor, kin, &drift->problem);
        const sizes largest = correct(job);

        const double turn = fabs(h) * sqrt(largest.correction);
        const bool small =
            largest.correction <= TOLERANCE * TOLERANCE * largest.motion && violation <= CONSTRAINT_TOLERANCE;
        const bool only_rounding = turn < 1e-13 || (turn < 1e-8 && turn >= previous);
        if (small || only_rounding)
            return true;
        if (!(turn < 1e3) || (drift->must_contract && turn > previous))
            return false;
        previous = turn;
    }
    return false;
}

static void finish_body(km_drift *drift, const km_kinematics *kin, int k, double h)
{
    const km_joint *joint = &kin->tree->joints[k];
    const km_spatial *S = kin->S + joint->first_u;
    const double *from = kin->q + joint->first_q;
    double *to = drift->q + joint->first_q;
    drift->momentum[k] = km_screw_momentum(&kin->placements[k], drift->W[k], h);

    if (joint->kind != KM_MOBILIZER_PIN && joint->kind != KM_MOBILIZER_BALL) {
        fit_joint(drift, kin, k, h);
        return;
    }
    const km_quat turn = relative_turn(drift, joint->parent, k, h);
    const km_vec3 axis = {turn.x, turn.y, turn.z};
    if (joint->kind == KM_MOBILIZER_PIN) {
        to[0] = from[0] + 2 * atan(km_dot(axis, S[0].angular) / turn.w);
    } else {
        const km_quat in_F = {turn.w, km_dot(axis, S[0].angular), km_dot(axis, S[1].angular),
                              km_dot(axis, S[2].angular)};
        km_quat_put(to, km_quat_normalize(km_quat_multiply(in_F, km_quat_at(from))));
    }
}

static void finish_batch(void *context, km_span bodies, int batch)
{
    (void)batch;
    const drift_job *job = context;
    for (int k = bodies.begin; k < bodies.end; k++)
        finish_body(job->drift, job->kin, k, job->h);
}

bool km_take_tied_drift(km_drift *drift, const km_kinematics *kin, const km_factor *factor, double h)
{
    const km_tree *tree = kin->tree;
    drift->W[0] = (km_spatial){0};
    drift_job job = {drift, kin, h};
    if (!find_screws(&job, factor))
        return false;
    km_for_each_batch(kin, finish_batch, &job);
    for (int t = 0; t < tree->n_tied; t++) {
        km_vec3 *end = &KM_PARTICLES_OF_Q(tree, drift->q)[tree->tied[t]];
        *end = drifted_pose(drift, kin, ~tree->tied[t], h).p;
    }
    return true;
}

bool km_take_drift(km_drift *drift, const km_kinematics *kin, const km_factor *factor, double h)
{
    const km_tree *tree = kin->tree;
    if (!km_take_tied_drift(drift, kin, factor, h))
        return false;
    for (int i = 0; i < 3 * tree->n_particles; i++)
        drift->q[tree->particle_q + i] = kin->q[tree->particle_q + i] + h * drift->u[tree->particle_u + i];
    if (tree->n_waters == 0)
        return true;
    km_vec3 *end = KM_PARTICLES_OF_Q(tree, drift->q);
    tree->water_kernel->drift(kin, (km_span){0, tree->n_waters}, h, 0, NULL, KM_PARTICLES_OF_U(tree, drift->u), end);
    for (int p = 0; p < tree->n_particles; p++)
        if (!km_is_finite(end[p]))
            return false;
    return true;
}
