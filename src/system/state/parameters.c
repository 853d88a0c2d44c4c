/* The values that a state gives the named parameters. */
#include "system/state/state.h"

double km_state_parameter(const km_state *state, int index)
{
    if (!km_system_parameter(state->system, index))
        return NAN;
    const km_parameter_entry *entry = &state->system->parameters[index];
    return entry->storage == KM_IN_STRENGTHS ? km_state_strength(state, entry->place) : km_value_of(state, entry);
}

km_status km_state_set_parameter(km_state *state, int index, double value, km_error *err)
{
    const km_parameter *about = km_system_parameter(state->system, index);
    if (!about)
        return km_fail(err, KM_ERR_INPUT, "there is no parameter %d; the system has %d", index,
                       state->system->n_parameters);
    if (value < about->least || value > about->most)
        return km_fail(err, KM_ERR_INPUT, "%s cannot be %g; give a value from %g to %g", about->name, value,
                       about->least, about->most);
    const km_parameter_entry *entry = &state->system->parameters[index];
    if (entry->storage == KM_IN_STRENGTHS)
        return km_state_set_strength(state, entry->place, isnan(value) ? about->initial : value, err);
    *km_override_of(state, entry) = isnan(value) ? (km_override){0} : (km_override){1, value};
    if (entry->storage == KM_IN_OVERRIDES) /* a pull's speed changes no force at this time */
        km_state_drop_to(state, KM_STAGE_INSTANCE);
    return KM_OK;
}

void km_list_parameters(km_variables *list, km_state *state)
{
    const size_t count = 2 * (size_t)state->system->n_overrides;
    KM_LIST_STRUCTS(list, "strengths", state->strengths, state->system->n_force_groups);
    km_variables_add(list, (km_variable){"parameters", KM_DOUBLE, state->overrides, count, .expendable = true});
}

void km_state_copy_parameters(km_state *to, const km_state *from)
{
    const km_system *system = to->system;
    for (const km_parameter_entry *own = system->parameters; own < system->parameters + system->n_parameters; own++) {
        const int found = km_system_find_parameter(from->system, own->about.name);
        if (found < 0)
            continue;
        const km_parameter_entry *source = &from->system->parameters[found];
        if (own->storage == KM_IN_STRENGTHS)
            to->strengths[own->place] = from->strengths[source->place];
        else
            *km_override_of(to, own) = *km_override_of(from, source);
    }
}
