/* Assembly by damped Gauss-Newton steps (Levenberg and Marquardt), each the smallest in km_nearest_metric. */
#include "studies/assembly.h"

#include "base/math/dense.h"
#include "base/math/random.h"
#include "multibody/constraints.h"

#include <string.h>

enum { MAX_DESCENT_STEPS = 400, MAX_APPROACH_STEPS = 100, CONSTRAINTS_NAMED = 6 };
#define LARGEST_TURN 0.7 /* rad, in one step: more could jump to another branch */

typedef struct assembler {
    km_state *state;
    const km_tree *tree;
    double tolerance;
    km_arena arena;
    double *start, *before, *best; /* values of q */
    double *step;                  /* laid out like u */
    bool *perturbed;               /* for each body */
    km_random random;
    km_error *err;
} assembler;

km_assembly_def km_assembly_def_default(void) { return (km_assembly_def){.tolerance = 1e-10, .restarts = 40}; }

static void save_q(const assembler *a, double to[]) { memcpy(to, a->state->kin.q, (size_t)a->tree->nq * sizeof *to); }

static void move(assembler *a, const double step[])
{
    km_tree_move(a->tree, step, a->state->kin.q);
    km_state_moved(a->state);
}

static double sum_of_squares(const double x[], int n) { return km_dense_dot(n, x, x); }

static double cost(assembler *a)
{
    km_state_place(a->state, KM_STAGE_POSITION);
    return sum_of_squares(a->state->kin.row_error, a->tree->n_rows);
}

static bool is_assembled(assembler *a) { return km_violation(a->state) <= a->tolerance; }

/* Solves the state's scratch problem in the metric of nearness. */
static km_status solve(assembler *a, double damping)
{
    km_factor_options options = km_nearest_metric(a->state->system);
    options.damping = damping;
    km_state_place(a->state, KM_STAGE_POSITION);
    KM_TRY(km_state_factor_spare(a->state, options, a->err));
    km_factor_solve(&a->state->spare_factor, &a->state->kin, &a->state->problem);
    return KM_OK;
}

static double largest_turn(const km_tree *tree, const double step[])
{
    double largest = 0;
    for (int k = 1; k < tree->n_bodies; k++)
        largest = fmax(largest,
                       sum_of_squares(step + tree->joints[k].first_u, km_mobilizer_turn_count(tree->joints[k].kind)));
    return sqrt(largest);
}

/* Damping is measured against the mean diagonal of G M^-1 G'. */
static double damping_scale(const assembler *a)
{
    double sum = 0;
    for (int r = 0; r < a->tree->n_rows; r++)
        sum += a->state->spare_factor.group_size[r];
    return sum > 0 ? sum / a->tree->n_rows : 1;
}

/* Lowers the violations until they are met, or until they stop falling. */
static km_status descend(assembler *a)
{
    km_problem *problem = &a->state->problem;
    double damping = 0, now = cost(a), a_while_ago = now;
    for (int step = 1; step <= MAX_DESCENT_STEPS && !is_assembled(a); step++) {
        km_problem_clear(problem, a->tree);
        for (int r = 0; r < a->tree->n_rows; r++)
            problem->b[r] = -a->state->kin.row_error[r];
        KM_TRY(solve(a, damping));

        save_q(a, a->before);
        const bool modest = largest_turn(a->tree, problem->x) <= LARGEST_TURN;
        if (modest)
            move(a, problem->x);
        if (modest && cost(a) < now) {
            now = cost(a);
            damping = damping > 1e-14 * damping_scale(a) ? damping / 5 : 0;
        } else {
            km_state_set_q(a->state, a->before);
            damping = damping > 0 ? damping * 4 : 1e-4 * damping_scale(a);
        }
        if (step % 25 == 0) {
            if (now > 0.97 * a_while_ago)
                break;
            a_while_ago = now;
        }
    }
    return KM_OK;
}

static void perturb_carrier(assembler *a, km_carrier end, int ancestor, double size)
{
    const double length = a->state->kin.length;
    if (km_is_particle(end))
        KM_PARTICLES_OF_U(a->tree, a->step)[~end] = km_scale(0.1 * size * length, km_random_vector(&a->random));
    for (int k = end; k > ancestor; k = a->tree->joints[k].parent) {
        const km_joint *joint = &a->tree->joints[k];
        for (int j = 0; j < joint->nu && !a->perturbed[k]; j++)
            a->step[joint->first_u + j] =
                size * km_random_normal(&a->random) * (j < km_mobilizer_turn_count(joint->kind) ? 1 : length);
        a->perturbed[k] = true;
    }
}

/* Perturbs the joints of the loops that are still open: at first slightly, which is enough to leave a singular start
 * for a solution nearby, and at last so much that the start is forgotten. */
static void perturb(assembler *a, int attempt)
{
    const double size = fmin(2.5, 0.02 * pow(3, attempt));
    const double worst = km_violation(a->state), share = attempt % 2 ? 1e-4 : 0.1;
    memset(a->step, 0, (size_t)a->tree->nu * sizeof *a->step);
    memset(a->perturbed, 0, (size_t)a->tree->n_bodies * sizeof *a->perturbed);
    for (int l = 0; l < a->tree->n_constraints; l++) {
        const km_constraint *constraint = &a->tree->constraints[l];
        if (km_constraint_violation(constraint, a->state->kin.row_error) < share * worst)
            continue;
        const int ancestor = km_tree_common_ancestor(a->tree, constraint->end[0], constraint->end[1]);
        for (int side = 0; side < 2; side++)
            perturb_carrier(a, constraint->end[side], ancestor, size);
    }
    move(a, a->step);
}

/* Leaves the state at the best q that was found. */
static km_status search(assembler *a, int restarts)
{
    KM_TRY(descend(a));
    double lowest = cost(a);
    for (int attempt = 0; attempt < restarts && !is_assembled(a); attempt++) {
        save_q(a, a->best);
        perturb(a, attempt);
        KM_TRY(descend(a));
        if (cost(a) < lowest || is_assembled(a))
            lowest = cost(a);
        else
            km_state_set_q(a->state, a->best);
    }
    return KM_OK;
}

/* How far q is from the start, and the part of the way back that the constraints allow. */
typedef struct way_back {
    double distance, allowed;
} way_back;

static km_status find_way_back(assembler *a, way_back *way)
{
    double *x = a->state->problem.x;
    km_problem_clear(&a->state->problem, a->tree);
    for (int k = 1; k < a->tree->n_bodies; k++) {
        const km_joint *joint = &a->tree->joints[k];
        km_mobilizer_difference(joint->kind, a->state->kin.q + joint->first_q, a->start + joint->first_q,
                                x + joint->first_u);
    }
    way->distance = sqrt(sum_of_squares(x, a->tree->nu));
    KM_TRY(solve(a, 0));
    way->allowed = sqrt(sum_of_squares(x, a->tree->nu));
    return KM_OK;
}

/* Slides along the constraints to the point nearest the start. */
static km_status approach_start(assembler *a)
{
    way_back now, next = {0};
    KM_TRY(find_way_back(a, &now));
    memcpy(a->step, a->state->problem.x, (size_t)a->tree->nu * sizeof *a->step);
    double share = 1;
    for (int step = 0; step < MAX_APPROACH_STEPS && now.allowed > 10 * a->tolerance && share > 1e-3; step++) {
        save_q(a, a->best);
        const double taken = fmin(share, LARGEST_TURN / (largest_turn(a->tree, a->step) + 1e-300));
        for (int j = 0; j < a->tree->nu; j++)
            a->state->problem.x[j] = taken * a->step[j];
        move(a, a->state->problem.x);
        KM_TRY(descend(a));
        KM_TRY(find_way_back(a, &next));

        /* Near the end the distance changes by less than the tolerance blurs it, and the slope must decide. */
        const double blur = 100 * a->tolerance, expected = taken * now.allowed * now.allowed / now.distance;
        const bool nearer = expected > blur ? next.distance < now.distance - expected / 4 : next.allowed < now.allowed;
        if (is_assembled(a) && nearer) {
            now = next;
            memcpy(a->step, a->state->problem.x, (size_t)a->tree->nu * sizeof *a->step);
            share = fmin(1, 1.3 * taken);
        } else {
            km_state_set_q(a->state, a->best);
            share = taken / 2;
        }
    }
    return KM_OK;
}

static km_status name_conflicts(assembler *a, double acceptable)
{
    const double worst = km_violation(a->state);
    double *error = a->state->problem.b, violation;
    memcpy(error, a->state->kin.row_error, (size_t)a->tree->n_rows * sizeof *error);
    km_write_error(a->err, "the model cannot be assembled to within %g. At best,", acceptable);
    for (int named = 0;; named++) {
        const int l = km_worst_constraint(a->tree, error, &violation);
        if (l < 0 || violation <= acceptable || violation < 1e-3 * worst)
            break;
        if (named == CONSTRAINTS_NAMED) {
            km_error_append(a->err, "; and others by less");
            break;
        }
        km_error_append(a->err, "%s %s is off by %.4g", named ? ";" : "",
                        km_describe_constraint(a->state->system, l).text, violation);
        memset(error + a->tree->constraints[l].first_row, 0, (size_t)a->tree->constraints[l].n_rows * sizeof *error);
    }
    if (worst < 1e-4 * a->state->kin.length)
        km_error_append(a->err, ". If the constraints are redundant, the numbers may just need more digits");
    km_error_append(a->err, ". Check these lengths and frames, remove a constraint, or give the loop more freedom");
    return KM_ERR_NUMERIC;
}

static km_status assemble_velocities(km_state *state, km_error *err)
{
    km_kinematics *kin = &state->kin;
    km_state_place(state, KM_STAGE_VELOCITY);
    km_problem_clear(&state->problem, kin->tree);
    km_constraints_add_rates(kin, -1, kin->V, kin->u, state->problem.b);
    /* Velocities that already fit keep their bits, so that a run can be resumed exactly. */
    if (sum_of_squares(state->problem.b, kin->tree->n_rows) <= 1e-22 * sum_of_squares(kin->u, kin->tree->nu))
        return KM_OK;
    KM_TRY(km_state_factor_spare(state, km_nearest_metric(state->system), err));
    km_project_velocities(state, &state->spare_factor);
    return KM_OK;
}

/* A violation up to `acceptable` is no failure, though the search aims for the tolerance. */
static km_status assemble_positions(assembler *a, int restarts, double acceptable)
{
    a->start = KM_NEW(&a->arena, double, a->tree->nq);
    a->before = KM_NEW(&a->arena, double, a->tree->nq);
    a->best = KM_NEW(&a->arena, double, a->tree->nq);
    a->step = KM_NEW(&a->arena, double, a->tree->nu);
    a->perturbed = KM_NEW(&a->arena, bool, a->tree->n_bodies);
    if (a->arena.failed)
        return km_no_memory(a->err, "assembly");
    save_q(a, a->start);
    KM_TRY(descend(a));
    if (km_violation(a->state) > acceptable)
        KM_TRY(search(a, restarts));
    if (!(km_violation(a->state) <= acceptable))
        return name_conflicts(a, acceptable);
    /* Molecules stay where the steps, each the least by mass, have brought them. */
    return a->state->system->molecules || !is_assembled(a) ? KM_OK : approach_start(a);
}

static km_status assemble(km_state *state, const km_assembly_def *def, double acceptable, km_error *err)
{
    assembler a = {.state = state, .tree = state->kin.tree, .tolerance = def->tolerance, .err = err};
    a.random = (km_random){.seed = state->seed, .draw = UINT64_MAX}; /* a draw that no step of dynamics reaches */
    /* A tiny model may be wide open and still within any fixed tolerance. */
    const double for_its_size = fmax(acceptable, KM_CONSTRAINT_LIMIT) * km_system_unit_length(state->system);
    a.tolerance = fmin(a.tolerance, for_its_size);
    const bool is_closed = km_violation(state) <= fmin(acceptable, for_its_size);
    const km_status status = is_closed ? KM_OK : assemble_positions(&a, def->restarts, acceptable);
    km_arena_free(&a.arena);
    return status == KM_OK ? assemble_velocities(state, err) : status;
}

km_status km_assemble(km_state *state, const km_assembly_def *def, km_error *err)
{
    if (!isfinite(def->tolerance) || def->tolerance <= 0)
        return km_fail(err, KM_ERR_INPUT, "the tolerance is %g; give a positive one", def->tolerance);
    return assemble(state, def, def->tolerance, err);
}

km_status km_assemble_if_needed(km_state *state, km_error *err)
{
    const km_assembly_def def = km_assembly_def_default();
    return assemble(state, &def, KM_CONSTRAINT_LIMIT, err);
}
