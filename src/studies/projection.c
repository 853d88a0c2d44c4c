#include "multibody/constraints.h"
#include "studies/assembly.h"

double km_violation(km_state *state)
{
    km_state_place(state, KM_STAGE_POSITION);
    return state->kin.violation;
}

static km_status project_positions(km_state *state, km_error *err)
{
    km_kinematics *kin = &state->kin;
    double violation = km_violation(state), previous = INFINITY;
    /* Down to rounding: near a singular pose, a loop that is open by e turns off its branch within sqrt(e) of it. */
    while (violation > 1e-15 * kin->length && violation < previous / 2) {
        KM_TRY(km_state_factor(state, err));
        km_problem_clear(&state->problem, kin->tree);
        for (int r = 0; r < kin->tree->n_rows; r++)
            state->problem.b[r] = -kin->row_error[r];
        km_factor_solve(&state->factor, kin, &state->problem);
        km_tree_move(kin->tree, state->problem.x, kin->q);
        km_state_moved(state);
        previous = violation;
        violation = km_violation(state);
    }
    const int worst = km_worst_constraint(kin->tree, kin->row_error, &violation);
    if (!(violation <= KM_CONSTRAINT_LIMIT))
        return km_fail(err, KM_ERR_NUMERIC, "%s is violated by %.3g and cannot be restored",
                       km_describe_constraint(state->system, worst).text, violation);
    return KM_OK;
}

void km_project_velocities(km_state *state, const km_factor *factor)
{
    km_kinematics *kin = &state->kin;
    km_problem_clear(&state->problem, kin->tree);
    km_constraints_add_rates(kin, -1, kin->V, kin->u, state->problem.b);
    km_factor_solve(factor, kin, &state->problem);
    for (int j = 0; j < kin->tree->nu; j++)
        kin->u[j] += state->problem.x[j];
    km_state_velocities_changed(state);
}

km_status km_project(km_state *state, km_error *err)
{
    km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    km_problem_clear(&state->problem, tree);
    km_tree_move(tree, state->problem.x, kin->q); /* a step of zero normalizes the quaternions */
    km_state_moved(state);
    if (tree->n_constraints == 0)
        return KM_OK;
    KM_TRY(project_positions(state, err));

    km_state_place(state, KM_STAGE_VELOCITY);
    KM_TRY(km_state_factor(state, err));
    km_project_velocities(state, &state->factor);
    return KM_OK;
}
