/* Dry friction, between points and in joints.
 *
 * Above a transition speed the force has its full size, and below it falls smoothly to zero. A fixed step would
 * overshoot a narrow transition and chatter, so there it widens to the speed that friction can remove in three steps.
 * That takes the compliances, which are costly, so all the elements of one name are one force. */
#include "system/elements/element.h"

#include <stdlib.h>
#include <string.h>

#define NARROWEST_TRANSITION 1e-4
#define STEPS_TO_STOP 3

typedef struct contact {
    km_point a, b;
    int coordinate; /* of body a; -1 for friction between the points */
    double limit;
} contact;

typedef struct friction {
    const km_system *system;
    int n_contacts;
    contact *contacts;
} friction;

typedef struct friction_work {
    km_arena arena;
    km_sym6 *body_compliance;
    double *joint_compliance;
    double *on_body, *on_mobility; /* the sum of the limits; a particle's is at its first mobility */
    int *leader;                   /* for each body, the first of those that welds make one with it */
} friction_work;

static double *total_limit(const friction_work *work, const km_system *system, km_point point, int coordinate)
{
    const km_carrier carrier = km_carrier_of(system, point);
    if (km_is_particle(carrier))
        return &work->on_mobility[system->tree.particle_u + 3 * ~carrier];
    return coordinate < 0 ? &work->on_body[work->leader[carrier]]
                          : &work->on_mobility[system->tree.joints[carrier].first_u + coordinate];
}

static void destroy_work(void *workspace)
{
    friction_work *work = workspace;
    km_arena_free(&work->arena);
    free(work);
}

static km_status create_work(const void *data, int threads, void **workspace, km_error *err)
{
    (void)threads;
    const friction *f = data;
    const km_tree *tree = &f->system->tree;
    friction_work *work = *workspace = calloc(1, sizeof *work);
    if (!work)
        return km_no_memory(err, "friction");
    work->body_compliance = KM_NEW(&work->arena, km_sym6, tree->n_bodies);
    work->joint_compliance = KM_NEW(&work->arena, double, tree->particle_u);
    work->on_body = KM_NEW(&work->arena, double, tree->n_bodies);
    work->on_mobility = KM_NEW(&work->arena, double, tree->nu);
    work->leader = KM_NEW(&work->arena, int, tree->n_bodies);
    for (int k = 1; work->leader && k < tree->n_bodies; k++)
        work->leader[k] = tree->joints[k].kind == KM_MOBILIZER_WELD ? work->leader[tree->joints[k].parent] : k;
    return work->arena.failed ? km_no_memory(err, "friction") : KM_OK;
}

/* Over the friction of every name, at its present strength. */
static void sum_limits(const km_state *state, friction_work *work)
{
    const km_system *system = state->system;
    memset(work->on_body, 0, (size_t)system->tree.n_bodies * sizeof *work->on_body);
    memset(work->on_mobility, 0, (size_t)system->tree.nu * sizeof *work->on_mobility);
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++) {
        if (force->def.create_workspace != create_work)
            continue;
        const friction *f = force->def.data;
        const double strength = force->group < 0 ? 1 : km_state_strength(state, force->group);
        for (const contact *c = f->contacts; c < f->contacts + f->n_contacts; c++) {
            *total_limit(work, system, c->a, c->coordinate) += strength * c->limit;
            if (c->coordinate < 0)
                *total_limit(work, system, c->b, -1) += strength * c->limit;
        }
    }
}

/* A bound on the acceleration that all the friction on its carrier can give a point, or a joint's coordinate. */
static double braking(const km_state *state, const friction_work *work, km_point point, int coordinate)
{
    const km_tree *tree = state->kin.tree;
    const km_carrier carrier = km_carrier_of(state->system, point);
    const double limit = *total_limit(work, state->system, point, coordinate);
    if (km_is_particle(carrier))
        return limit * tree->particle_inverse_mass[~carrier];
    if (coordinate >= 0)
        return limit * work->joint_compliance[tree->joints[carrier].first_u + coordinate];
    const km_sym3 W = km_inertia_inward(work->body_compliance[carrier], km_neg(km_arm_of(state, point))).J;
    return limit *
           fmax(W.xx + fabs(W.xy) + fabs(W.xz), fmax(W.yy + fabs(W.xy) + fabs(W.yz), W.zz + fabs(W.xz) + fabs(W.yz)));
}

/* The force per unit of sliding velocity. */
static double resistance(const km_state *state, const friction_work *work, const contact *c, double speed)
{
    double transition = fmax(NARROWEST_TRANSITION, state->resolution.speed);
    if (state->resolution.time > 0) {
        const double most =
            braking(state, work, c->a, c->coordinate) + (c->coordinate < 0 ? braking(state, work, c->b, -1) : 0);
        transition = fmax(transition, STEPS_TO_STOP * state->resolution.time * most);
    }
    const double x = speed / transition;
    return x >= 1 ? c->limit / speed : c->limit * (3 - x * x) / (2 * transition);
}

static km_status apply_friction(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    const friction *f = data;
    friction_work *work = workspace;
    km_state *state = context->state;
    if (state->resolution.time > 0) {
        KM_TRY(km_state_factor(state, err));
        km_factor_compliance(&state->factor, &state->kin, work->body_compliance, work->joint_compliance);
        sum_limits(state, work);
    }
    for (const contact *c = f->contacts; c < f->contacts + f->n_contacts; c++) {
        if (c->coordinate >= 0) {
            const double u = km_force_u(context, c->a.index)[c->coordinate];
            km_force_add_at_joint(context, c->a.index, c->coordinate, -resistance(state, work, c, fabs(u)) * u);
        } else {
            const km_vec3 v = km_sub(km_force_velocity(context, c->b), km_force_velocity(context, c->a));
            const km_vec3 on_a = km_scale(resistance(state, work, c, km_norm(v)), v);
            km_force_add_at_point(context, c->a, on_a);
            km_force_add_at_point(context, c->b, km_neg(on_a));
        }
    }
    return KM_OK;
}

static km_status add_contact(km_system *system, contact c, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    int index = 0;
    while (index < system->n_forces &&
           (system->forces[index].def.apply != apply_friction || system->forces[index].group != system->open_group))
        index++;
    if (index == system->n_forces) {
        const km_force_def def = {.uses_velocity = true,
                                  .apply = apply_friction,
                                  .create_workspace = create_work,
                                  .destroy_workspace = destroy_work};
        KM_TRY(km_add_element(system, def, &(friction){.system = system}, sizeof(friction), err));
    }
    friction *f = system->forces[index].def.data;
    if (!KM_RESERVE(&system->arena, f->contacts, f->n_contacts + 1))
        return km_no_memory(err, "friction");
    f->contacts[f->n_contacts++] = c;
    return KM_OK;
}

km_status km_system_add_friction(km_system *system, km_point a, km_point b, double mu, double normal, km_error *err)
{
    KM_TRY(km_system_check_point(system, a, err));
    KM_TRY(km_system_check_point(system, b, err));
    KM_TRY(km_check_not_negative(mu, "mu", err));
    KM_TRY(km_check_not_negative(fabs(normal), "normal", err));
    return add_contact(system, (contact){a, b, -1, mu * fabs(normal)}, err);
}

km_status km_system_add_joint_friction(km_system *system, int body, int coordinate, double limit, km_error *err)
{
    KM_TRY(km_check_coordinate(system, body, coordinate, err));
    KM_TRY(km_check_not_negative(limit, "limit", err));
    return add_contact(system, (contact){.a.index = body, .coordinate = coordinate, .limit = limit}, err);
}
