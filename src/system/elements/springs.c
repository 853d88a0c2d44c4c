/* Damped springs, between two points and on a joint's coordinate. */
#include "system/elements/springs.h"

#include "system/restraints/images.h"

typedef struct spring {
    km_point a, b;
    double stiffness, length, damping;
    km_vec3 edges[2]; /* of the box, to add to each end */
} spring;

static km_vec3 span_of(const km_state *state, const spring *s)
{
    return km_sub(km_image_of(state, km_position_of(state, s->b), s->edges[1]), km_position_of(state, s->a));
}

static km_status apply_spring(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const spring *s = data;
    const km_vec3 d = span_of(context->state, s);
    const double r = km_norm(d), stretch = r - s->length;
    km_force_add_energy(context, 0, s->stiffness * stretch * stretch / 2);
    if (r == 0)
        return KM_OK;
    double tension = s->stiffness * stretch;
    if (s->damping > 0)
        tension +=
            s->damping * km_dot(d, km_sub(km_force_velocity(context, s->b), km_force_velocity(context, s->a))) / r;
    km_force_add_at_point(context, s->a, km_scale(tension / r, d));
    km_force_add_at_point(context, s->b, km_scale(-tension / r, d));
    return KM_OK;
}

km_status km_system_add_spring(km_system *system, km_point a, km_point b, double stiffness, double length,
                               double damping, km_error *err)
{
    static const char *const terms[] = {"spring"};
    KM_TRY(km_system_check_point(system, a, err));
    KM_TRY(km_system_check_point(system, b, err));
    KM_TRY(km_check_not_negative(stiffness, "stiffness", err));
    KM_TRY(km_check_not_negative(length, "length", err));
    KM_TRY(km_check_not_negative(damping, "damping", err));
    spring s = {.a = a, .b = b, .stiffness = stiffness, .length = length, .damping = damping};
    const km_start_place ends[] = {km_start_of_point(system, a), km_start_of_point(system, b)};
    KM_TRY(km_choose_restraint_images(system, 2, ends, s.edges, err));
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
            shortest = fmin(shortest, km_norm(span_of(state, s)));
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
