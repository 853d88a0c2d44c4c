#include "system/elements/custom.h"

#include <string.h>

static km_status check_parameter(const km_custom_parameter all[], int index, const char *argument, km_error *err)
{
    const char *name = all[index].name ? all[index].name : "";
    if (!km_is_free_name(name) || strcmp(name, argument) == 0 || strcmp(name, "strength") == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "a parameter cannot be named \"%.60s\"; use letters, digits and _, and not %s, pi, strength or "
                       "a function's name",
                       name, argument);
    for (int k = 0; k < index; k++)
        if (strcmp(all[k].name, name) == 0)
            return km_fail(err, KM_ERR_INPUT, "two parameters are named \"%.60s\"", name);
    if (!all[index].values && !isfinite(all[index].value))
        return km_fail(err, KM_ERR_INPUT, "the parameter %.60s is %g; give a finite value", name, all[index].value);
    return KM_OK;
}

km_status km_list_custom_variables(km_system *system, const char *argument, int count,
                                   const km_custom_parameter parameters[], km_custom_variables *out, km_error *err)
{
    *out = (km_custom_variables){.count = 1, .names = {argument}};
    KM_TRY(km_system_check_open(system, err));
    if (!system->molecules)
        return km_fail(err, KM_ERR_INPUT, "a custom potential acts on atoms, and there are no molecules");
    if (count < 0 || count > KM_MOST_CUSTOM_PARAMETERS || (count > 0 && !parameters))
        return km_fail(err, KM_ERR_INPUT, "a custom potential may have up to %d parameters", KM_MOST_CUSTOM_PARAMETERS);
    for (int k = 0; k < count; k++) {
        KM_TRY(check_parameter(parameters, k, argument, err));
        const char *name = km_arena_string(&system->arena, parameters[k].name);
        if (!name)
            return km_no_memory(err, "a custom potential");
        if (parameters[k].values) {
            out->own[out->n_own++] = (km_custom_parameter){name, 0, parameters[k].values};
        } else {
            out->uniform[out->n_uniform++] = (km_parameter){name, parameters[k].value, -DBL_MAX, DBL_MAX};
            out->names[out->count++] = name;
        }
    }
    return KM_OK;
}

km_status km_refuse_unused_parameter(const char *name, km_error *err)
{
    return km_fail(err, KM_ERR_INPUT, "the energy does not depend on %.60s; check its spelling", name);
}

km_status km_parse_custom_energy(km_system *system, const char *text, const km_custom_variables *variables,
                                 km_expression *out, km_error *err)
{
    enum { LONGEST = 10000 };
    if (!text || strlen(text) > LONGEST)
        return km_fail(err, KM_ERR_INPUT, "a custom potential needs an energy, of up to %d characters", LONGEST);
    KM_TRY(km_expression_parse(text, variables->names, variables->count, &system->arena, out, err));
    for (int k = 0; k <= variables->n_uniform; k++)
        if (!(out->used >> k & 1))
            return km_refuse_unused_parameter(variables->names[k], err);
    return KM_OK;
}

km_configuration km_read_custom_context(km_force_context *context, double uniform[])
{
    for (int k = 0; k < context->force->n_parameters; k++)
        uniform[k] = km_force_parameter(context, k);
    return (km_configuration){context->state->atom_positions, km_force_box(context), km_force_memory(context),
                              .time = context->state->time};
}
