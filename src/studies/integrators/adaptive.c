#include "studies/integrators/adaptive.h"

#include "studies/assembly.h"

#include <float.h>
#include <string.h>

enum { STAGES = KM_ADAPTIVE_STAGES };
#define SINGULAR_MOVE 3e-5 /* of any q: ten times the distance within which a pose counts as singular */

static const double nodes[STAGES] = {0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1};
static const double weights[STAGES][STAGES] = {
    {0},
    {1. / 5},
    {3. / 40, 9. / 40},
    {44. / 45, -56. / 15, 32. / 9},
    {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
    {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
    {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84},
};
static const double error_weights[STAGES] = {71. / 57600,      0,         -71. / 16695, 71. / 1920,
                                             -17253. / 339200, 22. / 525, -1. / 40};

void km_adaptive_reserve(km_adaptive *adaptive, const km_system *system, km_arena *arena)
{
    const km_tree *tree = &system->tree;
    adaptive->start = km_snapshot_reserve(tree, arena);
    for (int s = 0; s < STAGES; s++)
        adaptive->rates[s] = KM_NEW(arena, double, tree->nq + tree->nu);
    double *unit = adaptive->unit = KM_NEW(arena, double, tree->nq + tree->nu);
    if (!unit)
        return;
    for (int i = 0; i < tree->nq + tree->nu; i++)
        unit[i] = 1;
    const double length = km_system_unit_length(system);
    for (const km_joint *joint = tree->joints + 1; joint < tree->joints + tree->n_bodies; joint++) {
        const int first_q = joint->first_q + km_mobilizer_q_count(joint->kind) - joint->nu;
        for (int j = km_mobilizer_turn_count(joint->kind); j < joint->nu; j++)
            unit[first_q + j] = unit[tree->nq + joint->first_u + j] = length;
    }
}

static km_status find_rates(km_state *state, double rates[], km_error *err)
{
    const km_tree *tree = state->kin.tree;
    KM_TRY(km_state_reach(state, KM_STAGE_ACCELERATION, false, err));
    km_tree_q_dot(tree, state->kin.q, state->kin.u, rates);
    memcpy(rates + tree->nq, state->u_dot, (size_t)tree->nu * sizeof *rates);
    return KM_OK;
}

static double combine(const km_adaptive *adaptive, const double weight[], int n, int i)
{
    double sum = 0;
    for (int s = 0; s < n; s++)
        sum += weight[s] * adaptive->rates[s][i];
    return sum;
}

/* A large speed may err in proportion, and a coordinate by no less than its rounding. Nor need a speed be finer than
 * moves a coordinate by that in the longest step: in picoseconds of SI, those of a locked loop are noisier. */
static double allowed_error(const km_adaptive *adaptive, int nq, int i)
{
    if (i >= nq)
        return fmax(adaptive->accuracy * fmax(adaptive->unit[i], fabs(adaptive->start.u[i - nq])),
                    DBL_EPSILON * adaptive->unit[i] / adaptive->longest);
    const double size = fabs(adaptive->start.q[i]);
    return adaptive->accuracy * fmax(adaptive->unit[i], fmin(1, size)) + DBL_EPSILON * size;
}

/* A step that starts in a singular pose feels too few constraints, and its estimate of the error cannot tell. */
static bool strays_from_singular_pose(const km_adaptive *adaptive, const km_state *state, int rank_at_start)
{
    double moved = 0;
    for (int i = 0; state->factor.rank > rank_at_start && i < state->kin.tree->nq; i++)
        moved = fmax(moved, fabs(state->kin.q[i] - adaptive->start.q[i]));
    return moved > SINGULAR_MOVE;
}

/* Takes a step, and gives its largest error as a share of what is allowed. */
static km_status attempt(km_adaptive *adaptive, km_state *state, double h, double *error, km_error *err)
{
    const int nq = state->kin.tree->nq, nu = state->kin.tree->nu, rank = state->factor.rank;
    for (int s = 1; s < STAGES; s++) {
        for (int i = 0; i < nq; i++)
            state->kin.q[i] = adaptive->start.q[i] + h * combine(adaptive, weights[s], s, i);
        for (int j = 0; j < nu; j++)
            state->kin.u[j] = adaptive->start.u[j] + h * combine(adaptive, weights[s], s, nq + j);
        km_state_set_time(state, adaptive->start.time + nodes[s] * h);
        KM_TRY(find_rates(state, adaptive->rates[s], err));
    }
    *error = 0;
    for (int i = 0; i < nq + nu; i++) {
        const double share = fabs(h * combine(adaptive, error_weights, STAGES, i)) / allowed_error(adaptive, nq, i);
        *error = isfinite(share) ? fmax(*error, share) : INFINITY;
    }
    if (*error > 1)
        return km_fail(err, KM_ERR_NUMERIC, "no step is short enough for the accuracy");
    KM_TRY(km_project(state, err));

    state->holds_rank = state->is_factored = false;
    km_state_place(state, KM_STAGE_POSITION);
    KM_TRY(km_state_factor(state, err));
    if (!strays_from_singular_pose(adaptive, state, rank))
        return KM_OK;
    *error = INFINITY;
    return km_fail(err, KM_ERR_NUMERIC, "no step is short enough to leave a singular pose");
}

km_status km_adaptive_step(void *data, km_state *state, double *step, km_error *err)
{
    km_adaptive *adaptive = data;
    km_snapshot_take(&adaptive->start, state);
    KM_TRY(find_rates(state, adaptive->rates[0], err));
    const double longest = adaptive->longest = *step;
    if (adaptive->next_step == 0)
        adaptive->next_step = 1e-3 * longest;

    for (;;) {
        double error = INFINITY;
        *step = fmin(longest, adaptive->next_step);
        state->holds_rank = true;
        const km_status status = attempt(adaptive, state, *step, &error, err);
        state->holds_rank = false;
        const double change = fmin(5, fmax(0.2, 0.85 * pow(error, -0.2)));
        if (status == KM_OK) {
            /* A step that was cut short to meet an end says nothing against the longer one. */
            adaptive->next_step =
                *step < adaptive->next_step ? fmax(adaptive->next_step, change * *step) : change * *step;
            return KM_OK;
        }
        km_snapshot_restore(&adaptive->start, state);
        adaptive->next_step = fmin(change, 0.7) * *step;
        if (status == KM_ERR_MEMORY || adaptive->next_step < 1e-14 * (fabs(state->time) + longest))
            return status;
        km_state_place(state, KM_STAGE_POSITION);
        KM_TRY(km_state_factor(state, err)); /* the rank to hold is that of the start */
    }
}
