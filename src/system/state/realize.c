/* The work of each stage. */
#include "base/cpu/profile.h"
#include "multibody/constraints.h"
#include "multibody/passes.h"
#include "system/state/state.h"

#include <string.h>

km_status km_state_require(const km_state *state, km_stage stage, const char *what, km_error *err)
{
    static const char *const names[] = {"Topology", "Model",    "Instance",     "Time",  "Position",
                                        "Velocity", "Dynamics", "Acceleration", "Report"};
    if (state->stage < stage)
        return km_fail(err, KM_ERR_STAGE, "%s needs the %s stage, and the state is at %s; realize it first", what,
                       names[stage], names[state->stage]);
    return KM_OK;
}

static km_status factor_into(km_state *state, km_factor *factor, km_factor_options options, km_error *err)
{
    const km_phase phase = km_enter_phase(KM_PHASE_FACTOR);
    const int body = km_factor_compute(factor, &state->kin, options);
    km_enter_phase(phase);
    if (body == 0)
        return KM_OK;
    if (!km_is_finite(km_add(state->kin.X_GB[body].p, state->kin.X_GB[body].R.row[0])))
        return km_fail(err, KM_ERR_NUMERIC, "the pose of %s is not finite", km_describe_body(state->system, body).text);
    return km_fail(err, KM_ERR_INPUT, "%s can move on its %s mobilizer in a way that moves no mass; %s",
                   km_describe_body(state->system, body).text, km_mobilizer_name(state->kin.tree->joints[body].kind),
                   body < state->system->n_named
                       ? "give it mass and inertia, or a mobilizer with fewer degrees of freedom"
                       : "its atoms lie on the bond's axis, so set added_inertia or make "
                         "that bond part of a rigid region");
}

km_status km_state_factor(km_state *state, km_error *err)
{
    if (!state->is_factored)
        KM_TRY(factor_into(state, &state->factor, (km_factor_options){.keep_rank = state->holds_rank}, err));
    state->is_factored = true;
    return KM_OK;
}

km_status km_state_factor_spare(km_state *state, km_factor_options options, km_error *err)
{
    if (!state->spare_factor.gain)
        km_factor_reserve(&state->spare_factor, state->kin.tree, &state->arena);
    if (state->arena.failed)
        return km_no_memory(err, "a factorization");
    return factor_into(state, &state->spare_factor, options, err);
}

km_status km_state_check_rank(km_state *state, km_error *err)
{
    const km_system *system = state->system;
    if (system->n_named == 1 || system->n_constraints == 0)
        return KM_OK;
    km_factor_options clearly = km_nearest_metric(system);
    clearly.least_pivot = 1e-3;
    KM_TRY(km_state_factor(state, err));
    KM_TRY(km_state_factor_spare(state, clearly, err));
    if (state->spare_factor.rank <= state->factor.rank)
        return KM_OK;
    int lost = 0;
    while (state->factor.eliminated[lost] || !state->spare_factor.eliminated[lost])
        lost++;
    int constraint = 0;
    while (lost >= system->tree.constraints[constraint].first_row + system->tree.constraints[constraint].n_rows)
        constraint++;
    return km_fail(err, KM_ERR_INPUT,
                   "the masses in the loop of %s differ so much that it is singular at machine precision; give its "
                   "lightest body more "
                   "mass and inertia, at least 1e-8 of the heaviest's",
                   km_describe_constraint(system, constraint).text);
}

static void realize_position(km_state *state)
{
    const km_phase phase = km_enter_phase(KM_PHASE_POSITIONS);
    km_kinematics_position(&state->kin);
    km_place_atoms(state);
    state->is_factored = state->has_position_load = state->has_energies = false;
    km_enter_phase(phase);
}

static km_status apply_forces(km_state *state, bool of_velocity, bool energies, km_error *err)
{
    const km_system *system = state->system;
    km_load *load = of_velocity ? &state->of_velocity : &state->of_position;
    km_clear_atom_forces(state, load);
    km_copy_in_parallel(state->threads, load->body, NULL, (size_t)system->tree.n_bodies * sizeof *load->body);
    memset(load->mobility, 0, (size_t)system->tree.particle_u * sizeof *load->mobility);
    memset(load->energy, 0, (size_t)system->n_terms * sizeof *load->energy);
    const km_phase phase = km_enter_phase(KM_PHASE_OTHER_FORCES);
    for (int f = 0; f < system->n_forces; f++) {
        const km_force *force = &system->forces[f];
        km_force_context context = {state, load, force, energies};
        km_enter_phase(KM_PHASE_OTHER_FORCES); /* the force field has phases of its own */
        if (force->def.uses_velocity == of_velocity && force->group < 0)
            KM_TRY(force->def.apply(force->def.data, state->workspaces[f], &context, err));
    }
    km_enter_phase(KM_PHASE_OTHER_FORCES);
    KM_TRY(km_apply_named_forces(state, load, of_velocity, energies, err));
    km_enter_phase(phase);
    if (system->check_load)
        KM_TRY(system->check_load(state, load, !of_velocity, err));
    km_pass_atom_forces_to_carriers(state, load);
    return KM_OK;
}

/* The results of the Dynamics stage that motion does not need. */
typedef struct extras {
    bool energies, fixed_forces;
} extras;

static bool lacks(const km_state *state, extras wanted)
{
    return (wanted.energies && !state->has_energies) || (wanted.fixed_forces && !state->has_fixed_forces);
}

static km_status realize_dynamics(km_state *state, extras wanted, km_error *err)
{
    const km_system *system = state->system;
    if (!state->has_position_load || lacks(state, wanted) || state->load_weight != state->slow_weight) {
        state->has_position_load = false;
        /* An open system checks the forces on its candidates, however they move. */
        state->has_fixed_forces = wanted.fixed_forces || system->n_moving_runs == system->n_runs || system->pools;
        KM_TRY(apply_forces(state, false, wanted.energies, err));
        state->has_position_load = true;
        state->has_energies = wanted.energies;
        state->load_weight = state->slow_weight;
    }
    return system->uses_velocity ? apply_forces(state, true, true, err) : KM_OK;
}

static void add_body_load(km_problem *problem, const km_tree *tree, km_span bodies, double scale, const km_load *load)
{
    const km_span mobilities = km_mobilities_of(tree, bodies);
    for (int k = bodies.begin; k < bodies.end; k++)
        problem->Z[k] = km_spatial_add_scaled(problem->Z[k], scale, load->body[k]);
    for (int j = mobilities.begin; j < mobilities.end; j++)
        problem->x[j] += scale * load->mobility[j];
}

static void add_particle_load(km_problem *problem, const km_tree *tree, double scale, const km_load *load)
{
    km_vec3 *x = KM_PARTICLES_OF_U(tree, problem->x);
    const km_vec3 *force = KM_PARTICLES_OF_U(tree, load->mobility);
    for (int p = 0; p < tree->n_particles; p++)
        x[p] = km_add_scaled(x[p], scale * tree->particle_inverse_mass[p], force[p]);
}

void km_state_add_body_loads(km_state *state, km_span bodies, double scale)
{
    add_body_load(&state->problem, state->kin.tree, bodies, scale, &state->of_position);
    if (state->system->uses_velocity)
        add_body_load(&state->problem, state->kin.tree, bodies, scale, &state->of_velocity);
}

void km_state_add_loads(km_state *state, double scale)
{
    km_state_add_body_loads(state, (km_span){1, state->kin.tree->n_bodies}, scale);
    add_particle_load(&state->problem, state->kin.tree, scale, &state->of_position);
    if (state->system->uses_velocity)
        add_particle_load(&state->problem, state->kin.tree, scale, &state->of_velocity);
}

/* The bodies' accelerations are those at constant u plus J du/dt, so the first part moves to the right-hand side. */
static km_status realize_acceleration(km_state *state, km_error *err)
{
    const km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    km_problem *problem = &state->problem;
    KM_TRY(km_state_factor(state, err));
    km_kinematics_bias(kin, state->A);
    for (int k = 1; k < tree->n_bodies; k++)
        problem->Z[k] = km_spatial_scale(-1, km_inertial_wrench(&kin->placements[k], kin->V[k], state->A[k]));
    memset(problem->x, 0, (size_t)tree->nu * sizeof *problem->x);
    km_state_add_loads(state, 1);
    km_constraints_acceleration(kin, state->A, problem->b);
    for (int r = 0; r < tree->n_rows; r++)
        problem->b[r] = -problem->b[r];

    km_factor_solve(&state->factor, kin, problem);
    for (int k = 1; k < tree->n_bodies; k++)
        state->A[k] = km_spatial_add(state->A[k], problem->Z[k]);
    memcpy(state->u_dot, problem->x, (size_t)tree->nu * sizeof *state->u_dot);
    memcpy(state->multipliers, problem->multipliers, (size_t)tree->n_rows * sizeof *state->multipliers);
    return KM_OK;
}

/* A joint supplies whatever the bodies beyond it need and do not get from forces and constraints. */
static void realize_report(km_state *state)
{
    const km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    km_problem_clear(&state->problem, tree);
    km_state_add_loads(state, 1);
    km_spatial *needed = state->reactions;
    for (int k = 0; k < tree->n_bodies; k++)
        needed[k] =
            km_spatial_sub(km_inertial_wrench(&kin->placements[k], kin->V[k], state->A[k]), state->problem.Z[k]);
    for (int l = 0; l < tree->n_constraints; l++)
        for (int side = 0; side < 2; side++) {
            const km_carrier end = tree->constraints[l].end[side];
            if (end > KM_GROUND)
                needed[end] = km_spatial_sub(needed[end], km_constraint_wrench(kin, l, side, state->multipliers));
        }
    km_kinematics_gather(kin, needed, state->problem.x);
}

static km_status reach(km_state *state, km_stage stage, extras wanted, km_error *err)
{
    if (stage >= KM_STAGE_DYNAMICS && lacks(state, wanted))
        km_state_drop_to(state, KM_STAGE_VELOCITY);
    for (; state->stage < stage; state->stage++) {
        switch (state->stage + 1) {
        case KM_STAGE_POSITION:
            realize_position(state);
            break;
        case KM_STAGE_VELOCITY:
            km_kinematics_velocity(&state->kin);
            break;
        case KM_STAGE_DYNAMICS:
            KM_TRY(realize_dynamics(state, wanted, err));
            break;
        case KM_STAGE_ACCELERATION:
            KM_TRY(realize_acceleration(state, err));
            break;
        case KM_STAGE_REPORT:
            KM_TRY(km_state_check_rank(state, err));
            realize_report(state);
            break;
        default: /* the shapes and the time are complete as soon as they are set */
            break;
        }
    }
    return KM_OK;
}

km_status km_state_reach(km_state *state, km_stage stage, bool energies, km_error *err)
{
    return reach(state, stage, (extras){energies, .fixed_forces = stage == KM_STAGE_REPORT}, err);
}

km_status km_state_realize(km_state *state, km_stage stage, km_error *err)
{
    if ((unsigned)stage > KM_STAGE_REPORT)
        return km_fail(err, KM_ERR_INPUT, "%d is no stage", (int)stage);
    return reach(state, stage, (extras){true, true}, err);
}
