/* Damped springs, between two points and on a joint's coordinate. */
#include "system/colvars/colvar.h"
#include "system/elements/element.h"

typedef struct spring {
    km_colvar distance;
    double stiffness, length, damping;
} spring;

static km_status apply_spring(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const spring *s = data;
    km_vec3 gradient[2];
    const double stretch = km_colvar_at_sites(&s->distance, context->state, gradient) - s->length;
    const double rate = s->damping > 0 ? km_colvar_rate(&s->distance, context, gradient) : 0;
    km_force_add_energy(context, 0, s->stiffness * stretch * stretch / 2);
    km_colvar_add_force(&s->distance, context, gradient, -s->stiffness * stretch - s->damping * rate);
    return KM_OK;
}

km_status km_system_add_spring(km_system *system, km_point a, km_point b, double stiffness, double length,
                               double damping, km_error *err)
{
    static const char *const terms[] = {"spring"};
    spring s = {.stiffness = stiffness, .length = length, .damping = damping};
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_colvar_of_sites(system, 2, (km_site[]){{.point = a}, {.point = b}}, (km_vec3){0}, &s.distance, err));
    KM_TRY(km_check_not_negative(stiffness, "stiffness", err));
    KM_TRY(km_check_not_negative(length, "length", err));
    KM_TRY(km_check_not_negative(damping, "damping", err));
    const km_force_def def = {.terms = terms, .n_terms = 1, .uses_velocity = damping > 0, .apply = apply_spring};
    return km_add_element(system, def, &s, sizeof s, err);
}

double km_shortest_spring(const km_state *state)
{
    const km_system *system = state->system;
    double shortest = INFINITY;
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++) {
        const spring *s = force->def.apply == apply_spring ? force->def.data : NULL;
        if (s && s->length > 0)
            shortest = fmin(shortest, km_colvar_at_sites(&s->distance, state, (km_vec3[2]){0}));
    }
    return shortest;
}

typedef struct joint_spring {
    int body, coordinate, q_index;
    double stiffness, rest, damping;
} joint_spring;

static km_status apply_joint_spring(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const joint_spring *s = data;
    const double stretch = km_force_q(context, s->body)[s->q_index] - s->rest;
    const double rate = s->damping > 0 ? km_force_u(context, s->body)[s->coordinate] : 0;
    km_force_add_energy(context, 0, s->stiffness * stretch * stretch / 2);
    km_force_add_at_joint(context, s->body, s->coordinate, -s->stiffness * stretch - s->damping * rate);
    return KM_OK;
}

km_status km_system_add_joint_spring(km_system *system, int body, int coordinate, double stiffness, double rest,
                                     double damping, km_error *err)
{
    static const char *const terms[] = {"joint-spring"};
    KM_TRY(km_check_coordinate(system, body, coordinate, err));
    const km_mobilizer kind = system->named[body].kind;
    if (km_mobilizer_has_quaternion(kind) && coordinate < km_mobilizer_turn_count(kind))
        return km_fail(err, KM_ERR_INPUT,
                       "coordinate %d of %s is part of a quaternion, which a joint-spring cannot pull on; use a spring "
                       "between points",
                       coordinate, km_describe_body(system, body).text);
    KM_TRY(km_check_not_negative(stiffness, "stiffness", err));
    KM_TRY(km_check_not_negative(damping, "damping", err));
    if (!isfinite(rest))
        return km_fail(err, KM_ERR_INPUT, "rest is %g; give a finite value", rest);
    const int q_index = coordinate + km_mobilizer_q_count(kind) - km_mobilizer_u_count(kind);
    const joint_spring s = {body, coordinate, q_index, stiffness, rest, damping};
    const km_force_def def = {.terms = terms, .n_terms = 1, .uses_velocity = damping > 0, .apply = apply_joint_spring};
    return km_add_element(system, def, &s, sizeof s, err);
}
