/* The factors by which a state scales the named groups of forces. */
#include "system/state/state.h"

double km_state_strength(const km_state *state, int group)
{
    if (group < 0 || group >= state->system->n_force_groups)
        return NAN;
    return km_ramp_value(&state->strengths[group], state->time);
}

km_status km_state_ramp_strength(km_state *state, int group, double from, double to, double duration, km_error *err)
{
    if (!km_system_force_group(state->system, group))
        return km_fail(err, KM_ERR_INPUT, "there is no group of forces %d; the system has %d", group,
                       state->system->n_force_groups);
    KM_TRY(km_check_not_negative(from, "a strength", err));
    KM_TRY(km_check_not_negative(to, "a strength", err));
    KM_TRY(km_check_not_negative(duration, "a ramp's duration", err));
    state->strengths[group] = (km_ramp){from, to, state->time, duration};
    km_state_drop_to(state, KM_STAGE_INSTANCE);
    return KM_OK;
}

km_status km_state_set_strength(km_state *state, int group, double strength, km_error *err)
{
    return km_state_ramp_strength(state, group, strength, strength, 0, err);
}

double km_force_strength(const km_force_context *context)
{
    return context->force->group < 0 ? 1 : km_state_strength(context->state, context->force->group);
}

/* Moves scale times `part` into `sum`, and leaves `part` zeroed for the next group. */
static void add_scaled_load(const km_state *state, double scale, km_load *part, km_load *sum)
{
    const km_system *system = state->system;
    for (int r = 0; r < km_count_loaded_runs(state); r++)
        for (int i = system->runs[r].begin; i < system->runs[r].end; i++) {
            sum->atom[i] = km_add_scaled(sum->atom[i], scale, part->atom[i]);
            part->atom[i] = (km_vec3){0};
        }
    for (int k = 0; k < system->tree.n_bodies; k++) {
        sum->body[k] = km_spatial_add_scaled(sum->body[k], scale, part->body[k]);
        part->body[k] = (km_spatial){0};
    }
    for (int j = 0; j < system->tree.particle_u; j++) {
        sum->mobility[j] += scale * part->mobility[j];
        part->mobility[j] = 0;
    }
    for (int t = 0; t < system->n_terms; t++) {
        sum->energy[t] += scale * part->energy[t];
        part->energy[t] = 0;
    }
}

km_status km_apply_named_forces(km_state *state, km_load *load, bool of_velocity, bool energies, km_error *err)
{
    const km_system *system = state->system;
    if (system->n_force_groups > 0 && km_count_loaded_runs(state) > system->n_moving_runs)
        km_clear_atom_forces(state, &state->of_group); /* earlier evaluations have left the fixed atoms' there */
    km_status status = KM_OK;
    for (int group = 0; group < system->n_force_groups && status == KM_OK; group++) {
        const double strength = km_state_strength(state, group);
        if (strength == 0)
            continue;
        km_load *target = strength == 1 ? load : &state->of_group;
        bool applied = false;
        for (int f = system->force_groups[group].first; f >= 0 && status == KM_OK; f = system->forces[f].next) {
            const km_force *force = &system->forces[f];
            if (force->def.uses_velocity != of_velocity)
                continue;
            km_force_context context = {.state = state, .load = target, .force = force, .wants_energy = energies};
            status = force->def.apply(force->def.data, state->workspaces[f], &context, err);
            applied = true;
        }
        if (applied && target != load)
            add_scaled_load(state, strength, target, load);
    }
    return status;
}
