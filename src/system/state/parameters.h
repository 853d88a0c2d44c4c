/* How forces read their named parameters. */
#ifndef KM_SYSTEM_STATE_PARAMETERS_H
#define KM_SYSTEM_STATE_PARAMETERS_H

#include "system/state/state.h"

/* A parameter's value in a state. Zeros leave it the one that its force was made with. */
typedef struct km_override {
    double is_set, value;
} km_override;

KM_INLINE km_override *km_override_of(const km_state *state, const km_parameter_entry *entry)
{
    return (km_override *)&state->tallies[entry->place];
}

KM_INLINE double km_value_of(const km_state *state, const km_parameter_entry *entry)
{
    const km_override *own = entry->storage == KM_IN_TALLIES ? km_override_of(state, entry) : NULL;
    return own && own->is_set != 0 ? own->value : entry->about.initial;
}

/* `own` counts the force's parameters from 0. */
KM_INLINE double km_force_parameter(const km_force_context *context, int own)
{
    return km_value_of(context->state, &context->state->system->parameters[context->force->first_parameter + own]);
}

#endif
