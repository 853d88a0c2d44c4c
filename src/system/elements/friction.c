/* Dry friction, between points and in joints.
 *
 * Above a transition speed the force has its full size, and below it falls smoothly to zero. A fixed step would
 * overshoot a narrow transition and chatter, so there it widens to the speed that friction can remove in three steps.
 * Where contacts on many bodies brake one motion, their transitions widen further, by the power iteration below.
 * That takes the compliances, which are costly, so all the elements of one name are one force. */
#include "base/disjoint_sets.h"
#include "base/math/random.h"
#include "system/elements/element.h"

#include <stdlib.h>
#include <string.h>

#define NARROWEST_TRANSITION 1e-4
#define STEPS_TO_STOP 3
#define SLOPE_AT_REST 1.5      /* of the force, in limits over the transition speed */
#define MOST_BRAKED_SHARE 0.75 /* of any motion's speed, in one step; above 1 it would reverse */
#define POWER_ITERATIONS 8

typedef struct contact {
    km_point a, b;
    int coordinate; /* of body a; -1 for friction between the points */
    double limit;
} contact;

/* A contact of any name, as a state has it. */
typedef struct brake {
    const contact *contact;
    int group;     /* of forces */
    int mechanism; /* the first of the carriers that joints, constraints and contacts connect with it */
    double limit, transition;
    km_vec3 sliding; /* the iteration's vector; a joint has only x */
} brake;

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
    int n_brakes, first_own;
    brake *brakes;
    double *braked_share; /* for each mechanism */
    km_problem problem;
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

/* Ground connects nothing. */
static void join_carriers(const km_tree *tree, int set[], km_carrier a, km_carrier b)
{
    if (a != KM_GROUND && b != KM_GROUND)
        km_unite(set, km_carrier_index(tree, a), km_carrier_index(tree, b));
}

static void find_mechanisms(const km_system *system, friction_work *work, int set[])
{
    const km_tree *tree = &system->tree;
    brake *const end = work->brakes + work->n_brakes;
    for (int m = 0; m < tree->n_bodies + tree->n_particles; m++)
        set[m] = m;
    for (int k = 1; k < tree->n_bodies; k++)
        join_carriers(tree, set, k, tree->joints[k].parent);
    for (const km_constraint *constraint = tree->constraints; constraint < tree->constraints + tree->n_constraints;
         constraint++)
        join_carriers(tree, set, constraint->end[0], constraint->end[1]);
    for (const brake *b = work->brakes; b < end; b++)
        join_carriers(tree, set, km_carrier_of(system, b->contact->a), km_carrier_of(system, b->contact->b));
    for (brake *b = work->brakes; b < end; b++) {
        const km_carrier first = km_carrier_of(system, b->contact->a), second = km_carrier_of(system, b->contact->b);
        b->mechanism = km_find_leader(set, km_carrier_index(tree, first != KM_GROUND ? first : second));
    }
}

static km_status create_work(const void *data, int threads, void **workspace, km_error *err);

static void list_brakes(const friction *own, friction_work *work)
{
    const km_system *system = own->system;
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++) {
        const friction *f = force->def.create_workspace == create_work ? force->def.data : NULL;
        if (!f || !KM_RESERVE(&work->arena, work->brakes, work->n_brakes + f->n_contacts))
            continue;
        if (f == own)
            work->first_own = work->n_brakes;
        for (int k = 0; k < f->n_contacts; k++)
            work->brakes[work->n_brakes++] = (brake){.contact = &f->contacts[k], .group = force->group};
    }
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
    work->braked_share = KM_NEW(&work->arena, double, tree->n_bodies + tree->n_particles);
    int *set = KM_NEW(&work->arena, int, tree->n_bodies + tree->n_particles);
    km_problem_reserve(&work->problem, tree, &work->arena);
    list_brakes(f, work);
    if (work->arena.failed)
        return km_no_memory(err, "friction");
    for (int k = 1; k < tree->n_bodies; k++)
        work->leader[k] = tree->joints[k].kind == KM_MOBILIZER_WELD ? work->leader[tree->joints[k].parent] : k;
    find_mechanisms(f->system, work, set);
    return KM_OK;
}

/* Over the friction of every name, at its present strength. */
static void sum_limits(const km_state *state, friction_work *work)
{
    const km_system *system = state->system;
    memset(work->on_body, 0, (size_t)system->tree.n_bodies * sizeof *work->on_body);
    memset(work->on_mobility, 0, (size_t)system->tree.nu * sizeof *work->on_mobility);
    for (brake *b = work->brakes; b < work->brakes + work->n_brakes; b++) {
        const contact *c = b->contact;
        b->limit = (b->group < 0 ? 1 : km_state_strength(state, b->group)) * c->limit;
        *total_limit(work, system, c->a, c->coordinate) += b->limit;
        if (c->coordinate < 0)
            *total_limit(work, system, c->b, -1) += b->limit;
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

/* Near rest the contacts are dampers D, and a step h takes the share h D W from their sliding, where W is the
 * compliance between them. Each mechanism's worst motion is the leading eigenvector of sqrt(h D) W sqrt(h D). */

static double root_of_damping(const km_state *state, const brake *b)
{
    return sqrt(state->resolution.time * SLOPE_AT_REST * fabs(b->limit) / b->transition);
}

static void load_point(const km_state *state, km_problem *problem, km_point point, km_vec3 force)
{
    const km_tree *tree = state->kin.tree;
    const km_carrier carrier = km_carrier_of(state->system, point);
    if (km_is_particle(carrier)) {
        km_vec3 *own = &KM_PARTICLES_OF_U(tree, problem->x)[~carrier];
        *own = km_add_scaled(*own, tree->particle_inverse_mass[~carrier], force);
    } else if (carrier != KM_GROUND) {
        problem->Z[carrier] = km_spatial_add(problem->Z[carrier], km_force_at(km_arm_of(state, point), force));
    }
}

static km_vec3 response_of(const km_state *state, const km_problem *problem, km_point point)
{
    const km_spatial A =
        km_carrier_motion(state->kin.tree, km_carrier_of(state->system, point), problem->Z, problem->x);
    return km_motion_outward(A, km_arm_of(state, point)).linear;
}

static double *at_joint(const km_state *state, const km_problem *problem, const contact *c)
{
    return &problem->x[state->kin.tree->joints[c->a.index].first_u + c->coordinate];
}

static void multiply_sliding(const km_state *state, friction_work *work)
{
    km_problem *problem = &work->problem;
    km_problem_clear(problem, state->kin.tree);
    for (const brake *b = work->brakes; b < work->brakes + work->n_brakes; b++) {
        const km_vec3 force = km_scale(root_of_damping(state, b), b->sliding);
        if (b->contact->coordinate >= 0) {
            *at_joint(state, problem, b->contact) += force.x;
        } else {
            load_point(state, problem, b->contact->b, force);
            load_point(state, problem, b->contact->a, km_neg(force));
        }
    }
    km_factor_solve(&state->factor, &state->kin, problem);
    for (brake *b = work->brakes; b < work->brakes + work->n_brakes; b++) {
        const contact *c = b->contact;
        const km_vec3 response = c->coordinate >= 0
                                     ? (km_vec3){*at_joint(state, problem, c), 0, 0}
                                     : km_sub(response_of(state, problem, c->b), response_of(state, problem, c->a));
        b->sliding = km_scale(root_of_damping(state, b), response);
    }
}

/* Gives each mechanism's vector unit length, and keeps the length that it had. */
static void normalize_sliding(friction_work *work)
{
    brake *const end = work->brakes + work->n_brakes;
    for (const brake *b = work->brakes; b < end; b++)
        work->braked_share[b->mechanism] = 0;
    for (const brake *b = work->brakes; b < end; b++)
        work->braked_share[b->mechanism] = hypot(work->braked_share[b->mechanism], km_norm(b->sliding));
    for (brake *b = work->brakes; b < end; b++)
        if (work->braked_share[b->mechanism] > 0)
            b->sliding = km_scale(1 / work->braked_share[b->mechanism], b->sliding);
}

/* It starts from the same vector each time, so that the force depends on nothing but the state. */
static void widen_shared_transitions(const km_state *state, friction_work *work)
{
    km_random random = {.seed = 1};
    for (brake *b = work->brakes; b < work->brakes + work->n_brakes; b++)
        b->sliding = km_random_vector(&random);
    for (int k = 0; k < POWER_ITERATIONS; k++) {
        multiply_sliding(state, work);
        normalize_sliding(work);
    }
    for (brake *b = work->brakes; b < work->brakes + work->n_brakes; b++)
        b->transition *= fmax(1, work->braked_share[b->mechanism] / MOST_BRAKED_SHARE);
}

static km_status find_transitions(km_state *state, friction_work *work, km_error *err)
{
    for (brake *b = work->brakes; b < work->brakes + work->n_brakes; b++)
        b->transition = fmax(NARROWEST_TRANSITION, state->resolution.speed);
    if (!(state->resolution.time > 0))
        return KM_OK;
    KM_TRY(km_state_factor(state, err));
    km_factor_compliance(&state->factor, &state->kin, work->body_compliance, work->joint_compliance);
    sum_limits(state, work);
    for (brake *b = work->brakes; b < work->brakes + work->n_brakes; b++) {
        const contact *c = b->contact;
        const double most =
            braking(state, work, c->a, c->coordinate) + (c->coordinate < 0 ? braking(state, work, c->b, -1) : 0);
        b->transition = fmax(b->transition, STEPS_TO_STOP * state->resolution.time * most);
    }
    if (work->n_brakes > 1)
        widen_shared_transitions(state, work);
    return KM_OK;
}

/* The force per unit of sliding velocity. */
static double resistance(const brake *b, double speed)
{
    const double x = speed / b->transition;
    return x >= 1 ? b->contact->limit / speed : b->contact->limit * (3 - x * x) / (2 * b->transition);
}

static km_status apply_friction(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    const friction *f = data;
    friction_work *work = workspace;
    KM_TRY(find_transitions(context->state, work, err));
    for (int k = 0; k < f->n_contacts; k++) {
        const brake *b = &work->brakes[work->first_own + k];
        const contact *c = b->contact;
        if (c->coordinate >= 0) {
            const double u = km_force_u(context, c->a.index)[c->coordinate];
            km_force_add_at_joint(context, c->a.index, c->coordinate, -resistance(b, fabs(u)) * u);
        } else {
            const km_vec3 v = km_sub(km_force_velocity(context, c->b), km_force_velocity(context, c->a));
            const km_vec3 on_a = km_scale(resistance(b, km_norm(v)), v);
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
    KM_TRY(km_system_check_material_point(system, a, err));
    KM_TRY(km_system_check_material_point(system, b, err));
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
