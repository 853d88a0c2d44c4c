#include "studies/sampling/move.h"

#include "base/math/constants.h"
#include "multibody/elimination.h"
#include "multibody/factor/determinant.h"
#include "studies/dynamics/blowup.h"
#include "system/elements/fixman.h"

#include <string.h>

#define LEAST_SHARE_OF_STEP 0.75 /* a path of one fixed length could resonate with a vibration, and never change it */
#define RETRACED_WITHIN 1e-3     /* nm */

km_status km_check_samplable(const km_system *system, km_error *err)
{
    const km_cut *cut = &system->cut;
    if (!system->molecules || system->n_named > 1 || system->n_constraints > 0)
        return km_fail(err, KM_ERR_INPUT, "sampling is for molecules alone, without `bodies` or `constraints`");
    if (system->pools)
        return km_fail(err, KM_ERR_INPUT, "sampling is for closed systems; with a `reservoir`, use dynamics");
    if (cut->n_rods > 0)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is held at the force field's length, which the flexible ensemble does not keep; sample "
                       "without `constrain`, and make any water in a box `cartesian`",
                       km_describe_constraint(system, system->n_pinned_loops).text);
    for (int f = 0; f < system->n_forces; f++)
        if (system->forces[f].def.uses_velocity || system->forces[f].def.n_terms == 0)
            return km_fail(err, KM_ERR_INPUT,
                           "sampling needs every force to be the slope of an energy; remove drag, friction, damping "
                           "and forces given as formulas");
    for (int g = 0; g < cut->n_groups; g++)
        if (cut->groups[g].kind == KM_MOBILIZER_LINE && cut->groups[g].n_owned > 2)
            return km_fail(err, KM_ERR_INPUT,
                           "%s is taken for straight, and would not stay so; make that molecule a `cartesian` region",
                           km_describe_body(system, system->n_named + g).text);
    return KM_OK;
}

/* A bond between two flat atoms, such as a peptide's, is left alone: jumps would soon make some of them cis, which
 * in nature takes seconds. A bond in a closed loop cannot turn alone. */
static bool may_jump(const km_system *system, int body)
{
    const km_group *group = &system->cut.groups[body - system->n_named];
    const km_elimination_plan *plan = system->tree.plan;
    const km_structure *s = &system->molecules->structure;
    if (group->parent < 0 || (plan->front_of_body[body] >= 0 && plan->fronts[plan->front_of_body[body]].n_open > 0))
        return false;
    return km_count_bonds(s, group->bond[0]) != 3 || km_count_bonds(s, group->bond[1]) != 3;
}

/* Needs only the Position stage, and so is quick. */
static km_status check_loops(km_move *move, const km_state *home, km_error *err)
{
    KM_TRY(km_state_set_atom_positions(move->state, home->atom_positions, err));
    km_state_place(move->state, KM_STAGE_POSITION);
    return km_factor_unlocked(move->state, err) == KM_OK ? KM_OK : KM_ERR_INPUT;
}

km_status km_move_prepare(km_move *move, const km_state *home, km_arena *arena, km_error *err)
{
    const km_system *system = move->def.system;
    KM_TRY(km_state_create(system, home->threads, &move->state, err));
    km_verlet_reserve(&move->verlet, move->state, arena);
    move->jumpers = KM_NEW(arena, int, system->cut.n_groups);
    move->end = KM_NEW(arena, km_vec3, system->n_pinned_loops > 0 ? system->n_atoms : 0);
    if (arena->failed)
        return km_no_memory(err, "the sampler");
    for (int k = system->n_named; k < system->tree.n_bodies; k++)
        if (may_jump(system, k))
            move->jumpers[move->n_jumpers++] = k;
    move->fixman_term = system->n_terms - 1;
    while (move->fixman_term >= 0 && strcmp(system->terms[move->fixman_term], KM_FIXMAN_TERM) != 0)
        move->fixman_term--;
    return check_loops(move, home, err);
}

/* The flexible molecules' own energy, over kT. */
static km_status find_potential(const km_move *move, double *out, km_error *err)
{
    KM_TRY(km_state_reach(move->state, KM_STAGE_DYNAMICS, true, err));
    *out = 0;
    for (int term = 0; term < move->def.system->n_terms; term++)
        if (term != move->fixman_term)
            *out += move->state->of_position.energy[term] / (KM_BOLTZMANN * move->temperature);
    return isfinite(*out) ? KM_OK : km_fail(err, KM_ERR_NUMERIC, "the energy is not finite");
}

/* Over kT. The term that guides a path may be for another temperature, or absent, so the right one is put in. */
static km_status find_hamiltonian(const km_move *move, double *out, km_error *err)
{
    km_state *state = move->state;
    KM_TRY(find_potential(move, out, err));
    KM_TRY(km_factor_unlocked(state, err));
    *out += km_half_log_determinant(&state->factor, state->kin.tree) +
            km_kinetic_energy(&state->kin, state->kin.V, state->kin.u) / (KM_BOLTZMANN * move->temperature);
    return KM_OK;
}

/* A trial that fails numerically has gone somewhere absurd, and is only rejected. */
static km_status unless_numeric(km_status status) { return status == KM_ERR_NUMERIC ? KM_OK : status; }

static void keep_positions(const km_state *state, km_vec3 positions[])
{
    memcpy(positions, state->atom_positions, (size_t)state->system->n_atoms * sizeof *positions);
}

/* A body's z axis is its bond. */
static void turn_bond(km_mobilizer kind, double angle, double q[])
{
    if (kind == KM_MOBILIZER_PIN)
        q[0] += angle;
    else
        km_quat_put(q, km_quat_multiply(km_quat_at(q), km_quat_from_vector((km_vec3){0, 0, angle})));
}

/* *potential is that of the state, before and after. */
static km_status try_jump(km_move *move, km_random *random, double *potential, km_error *err)
{
    km_state *state = move->state;
    const int body = move->jumpers[(int)(km_random_uniform(random) * move->n_jumpers) % move->n_jumpers];
    const km_joint *joint = &state->kin.tree->joints[body];
    const size_t bytes = (size_t)km_mobilizer_q_count(joint->kind) * sizeof(double);
    double *q = state->kin.q + joint->first_q, before[KM_MAX_Q], after = 0;
    memcpy(before, q, bytes);
    turn_bond(joint->kind, KM_PI * (2 * km_random_uniform(random) - 1), q);
    km_state_moved(state);
    const km_status status = find_potential(move, &after, err);
    move->report.jumps++;
    if (status == KM_OK && log(km_random_uniform(random)) < *potential - after) {
        move->report.accepted_jumps++;
        *potential = after;
    } else {
        memcpy(q, before, bytes);
        km_state_moved(state);
    }
    return unless_numeric(status);
}

static km_status try_jumps(km_move *move, km_random *random, km_vec3 positions[], km_error *err)
{
    double potential;
    KM_TRY(find_potential(move, &potential, err));
    for (int jump = 0; jump < move->def.jumps; jump++)
        KM_TRY(try_jump(move, random, &potential, err));
    km_state_place(move->state, KM_STAGE_POSITION);
    keep_positions(move->state, positions);
    return KM_OK;
}

/* Each step starts early enough to end at the same time, so that forces which depend on time stand still. A step
 * that is taken in halves would not be so taken backwards. */
static km_status follow_path(km_move *move, double step, km_error *err)
{
    km_state *state = move->state;
    km_verlet *verlet = &move->verlet;
    verlet->end_time = state->time;
    verlet->halved_steps = 0;
    for (int left = move->def.steps; left > 0; left--) {
        state->time = verlet->end_time - step;
        verlet->wants_energies = left == 1;
        KM_TRY(km_verlet_step(verlet, state, &step, err));
        KM_TRY(km_check_velocities(state, step, verlet->speed_bound, err));
        if (verlet->halved_steps > 0)
            return km_fail(err, KM_ERR_NUMERIC, "a loop came close to locking");
    }
    return KM_OK;
}

/* Near a locked loop a drift may have several solutions, or none that is found, so the way back must be checked. */
static km_status retrace_path(km_move *move, double step, const km_vec3 start[], km_error *err)
{
    km_state *state = move->state;
    for (int j = 0; j < state->kin.tree->nu; j++)
        state->kin.u[j] = -state->kin.u[j];
    km_state_velocities_changed(state);
    KM_TRY(follow_path(move, step, err));
    for (int i = 0; i < state->system->n_atoms; i++)
        if (!(km_distance(state->atom_positions[i], start[i]) < RETRACED_WITHIN))
            return km_fail(err, KM_ERR_NUMERIC, "the path cannot be retraced");
    return KM_OK;
}

static km_status try_path(km_move *move, km_random *random, km_vec3 positions[], km_error *err)
{
    km_state *state = move->state;
    const double step =
        move->def.time_step * (LEAST_SHARE_OF_STEP + (1 - LEAST_SHARE_OF_STEP) * km_random_uniform(random));
    double before, after;
    move->report.paths++;
    KM_TRY(km_state_draw_velocities(state, move->temperature, err));
    KM_TRY(find_hamiltonian(move, &before, err));
    KM_TRY(follow_path(move, step, err));
    KM_TRY(find_hamiltonian(move, &after, err));
    if (!(log(km_random_uniform(random)) < before - after))
        return KM_OK;
    if (state->system->n_pinned_loops > 0) {
        keep_positions(state, move->end);
        KM_TRY(retrace_path(move, step, positions, err));
        memcpy(positions, move->end, (size_t)state->system->n_atoms * sizeof *positions);
    } else {
        keep_positions(state, positions);
    }
    move->report.accepted_paths++;
    return KM_OK;
}

km_status km_move_try(km_move *move, km_state *home, km_vec3 positions[], km_error *err)
{
    km_state *state = move->state;
    km_random random = {.seed = home->seed, .draw = home->draws++};
    km_state_copy_conditions(state, home);
    home->draws++; /* the velocities take that one */
    KM_TRY(km_state_set_atom_positions(state, positions, err));
    if (move->def.jumps > 0 && move->n_jumpers > 0)
        KM_TRY(unless_numeric(try_jumps(move, &random, positions, err)));
    return move->def.steps > 0 ? unless_numeric(try_path(move, &random, positions, err)) : KM_OK;
}
