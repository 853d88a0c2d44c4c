/* Forces and torques whose components are expressions. */
#include "system/elements/formulas.h"

#include "system/elements/element.h"

static const char *const variables[] = {"t", "x", "y", "z", "vx", "vy", "vz"};
enum { ONLY_TIME = 1, FIRST_VELOCITY = 4, ALL_VARIABLES = 7 };

km_status km_point_formula_parse(const char *text, km_arena *arena, km_expression *out, km_error *err)
{
    return km_expression_parse(text, variables, ALL_VARIABLES, arena, out, err);
}

double km_point_formula_value(const km_expression *formula, const km_state *state, km_point point)
{
    const km_vec3 x = km_position_of(state, point), v = km_velocity_of(state, point);
    return km_expression_value(formula, (const double[]){state->time, x.x, x.y, x.z, v.x, v.y, v.z});
}

typedef struct formulas {
    km_point at;
    bool is_torque;
    km_expression component[3];
} formulas;

static km_status apply_formulas(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace;
    const formulas *f = data;
    double value[3];
    for (int i = 0; i < 3; i++) {
        value[i] = km_point_formula_value(&f->component[i], context->state, f->at);
        if (!isfinite(value[i]))
            return km_fail(err, KM_ERR_NUMERIC, "the expression for the %c component of a %s gives %g at time %g",
                           'x' + i, f->is_torque ? "torque" : "force", value[i], km_force_time(context));
    }
    if (f->is_torque)
        km_force_add_torque(context, f->at, km_vec3_at(value));
    else
        km_force_add_at_point(context, f->at, km_vec3_at(value));
    return KM_OK;
}

static km_status add_formulas(km_system *system, formulas f, const char *const value[3], km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_system_check_point(system, f.at, err));
    km_force_def def = {.apply = apply_formulas};
    for (int i = 0; i < 3; i++) {
        if (!value[i])
            return km_fail(err, KM_ERR_INPUT, "the %c component has no expression; give \"0\" for none", 'x' + i);
        KM_TRY(km_expression_parse(value[i], variables, f.is_torque ? ONLY_TIME : ALL_VARIABLES, &system->arena,
                                   &f.component[i], err));
        def.uses_velocity |= f.component[i].used >> FIRST_VELOCITY != 0;
    }
    if (f.is_torque && f.at.is_atom && system->cut.owner[f.at.index] < 0)
        return km_fail(err, KM_ERR_INPUT, "%s is Cartesian, so it can take no torque; put it in a rigid region",
                       km_atom_label(&system->molecules->structure, f.at.index).text);
    return km_add_element(system, def, &f, sizeof f, err);
}

km_status km_system_add_point_force(km_system *system, km_point at, const char *const value[3], km_error *err)
{
    return add_formulas(system, (formulas){.at = at}, value, err);
}

km_status km_system_add_torque(km_system *system, km_point on, const char *const value[3], km_error *err)
{
    return add_formulas(system, (formulas){.at = on, .is_torque = true}, value, err);
}
