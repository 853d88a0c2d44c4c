/* The sampler is an integrator whose step is a cycle of moves. */
#include "studies/dynamics/dynamics.h"
#include "studies/sampling/move.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct sampler {
    km_arena arena;
    double temperature;
    int n_moves;
    km_move moves[KM_MOST_MOVES];
    km_vec3 *positions;
    km_variables variables;
} sampler;

km_sampler_def km_sampler_def_default(void) { return (km_sampler_def){.temperature = 300}; }

double km_sampler_cycle_time(const km_sampler_def *def)
{
    double time = 0;
    for (int m = 0; m < def->n_moves; m++)
        time += def->moves[m].steps * def->moves[m].time_step;
    return time;
}

static km_status check_move(const km_move_def *move, const km_system *home, km_error *err)
{
    if (!move->system || !move->system->finished || move->system->molecules != home->molecules ||
        move->system->periodic != home->periodic)
        return km_fail(err, KM_ERR_INPUT, "it needs a finished system with the state's km_molecules and box");
    if (move->steps < 0 || move->jumps < 0 || (move->steps == 0 && move->jumps == 0))
        return km_fail(err, KM_ERR_INPUT, "it has %d steps and %d jumps; give it some of either", move->steps,
                       move->jumps);
    if (!isfinite(move->time_step) || (move->steps > 0 && move->time_step <= 0))
        return km_fail(err, KM_ERR_INPUT, "its time step is %g; give a positive, finite one", move->time_step);
    return km_check_samplable(move->system, err);
}

static km_status blame_move(int move, km_status status, km_error *err)
{
    if (status != KM_OK)
        km_error_prefix(err, "move %d: ", move);
    return status;
}

static km_status check_def(const km_sampler_def *def, const km_system *home, km_error *err)
{
    KM_TRY(km_check_samplable(home, err));
    if (!(isfinite(def->temperature) && def->temperature > 0))
        return km_fail(err, KM_ERR_INPUT, "the temperature is %g K; give a positive one", def->temperature);
    if (!def->moves || def->n_moves < 1 || def->n_moves > KM_MOST_MOVES)
        return km_fail(err, KM_ERR_INPUT, "there are %d moves; give from 1 to %d", def->n_moves, KM_MOST_MOVES);
    for (int m = 0; m < def->n_moves; m++)
        KM_TRY(blame_move(m, check_move(&def->moves[m], home, err), err));
    return km_sampler_cycle_time(def) > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "some move must have steps");
}

/* The step is always the cycle's time, which km_integrator's signature cannot know. */
/* NOLINTNEXTLINE(readability-non-const-parameter) */
static km_status take_cycle(void *data, km_state *state, double *step, km_error *err)
{
    sampler *s = data;
    km_state_place(state, KM_STAGE_POSITION);
    KM_TRY(km_state_atom_positions(state, s->positions, err));
    for (int m = 0; m < s->n_moves; m++)
        KM_TRY(blame_move(m, km_move_try(&s->moves[m], state, s->positions, err), err));
    KM_TRY(km_state_set_atom_positions(state, s->positions, err));
    km_state_set_time(state, state->time + *step);
    return km_state_draw_velocities(state, s->temperature, err);
}

static void destroy_sampler(void *data)
{
    sampler *s = data;
    for (int m = 0; m < s->n_moves; m++)
        km_state_destroy(s->moves[m].state);
    km_arena_free(&s->arena);
    free(s);
}

static km_status prepare(sampler *s, km_state *state, const km_sampler_def *def, km_error *err)
{
    km_state_place(state, KM_STAGE_POSITION);
    s->temperature = def->temperature;
    s->positions = KM_NEW(&s->arena, km_vec3, state->system->n_atoms);
    s->variables.arena = &s->arena;
    for (int m = 0; m < def->n_moves; m++) {
        km_move *move = &s->moves[s->n_moves++];
        *move = (km_move){.def = def->moves[m], .temperature = def->temperature};
        KM_TRY(blame_move(m, km_move_prepare(move, state, &s->arena, err), err));
        char name[24];
        snprintf(name, sizeof name, "move_%d", m);
        km_variables_add(&s->variables, (km_variable){.name = name,
                                                      .type = KM_INT64,
                                                      .at = &move->report,
                                                      .count = sizeof move->report / sizeof(int64_t),
                                                      .most = KM_MOST_COUNTED});
    }
    return s->arena.failed ? km_no_memory(err, "the sampler") : KM_OK;
}

km_status km_sampler_create(km_state *state, const km_sampler_def *def, km_dynamics **out, km_error *err)
{
    *out = NULL;
    KM_TRY(check_def(def, state->system, err));
    sampler *s = calloc(1, sizeof *s);
    if (!s)
        return km_no_memory(err, "the sampler");
    km_dynamics_def cycles = km_dynamics_def_default();
    cycles.method = KM_METHOD_CUSTOM;
    cycles.custom = (km_integrator){.data = s, .step = take_cycle};
    cycles.time_step = km_sampler_cycle_time(def);
    km_status status = prepare(s, state, def, err);
    if (status == KM_OK)
        status = km_dynamics_create(state, &cycles, out, err);
    if (status == KM_OK)
        status = km_dynamics_adopt(*out, &s->variables, destroy_sampler, err);
    if (status != KM_OK) {
        km_dynamics_destroy(*out);
        *out = NULL;
        destroy_sampler(s);
    }
    return status;
}

km_move_report km_sampler_move_report(const km_dynamics *dynamics, int move)
{
    const km_integrator *custom = km_dynamics_custom(dynamics);
    const sampler *s = custom && custom->step == take_cycle ? custom->data : NULL;
    return s && move >= 0 && move < s->n_moves ? s->moves[move].report : (km_move_report){0};
}
