/* Times kinemol's forward dynamics and its Verlet step on the chain of chain.h. */
#include "chain.h"
#include "require.h"
#include "timing.h"

static km_vec3 vector(triple v) { return (km_vec3){v.x, v.y, v.z}; }

static void add_link(km_system *system, chain model, int body)
{
    char name[16];
    snprintf(name, sizeof name, "link%d", body);
    const double u[] = {initial_speed(model, body, 0), initial_speed(model, body, 1), initial_speed(model, body, 2)};
    const double half = joint_angle(body) / 2;
    const triple axis = joint_axis(body);

    km_body_def def = km_body_def_default();
    def.name = name;
    def.parent = body - 1;
    def.mobilizer = model.balls ? KM_MOBILIZER_BALL : KM_MOBILIZER_PIN;
    def.mass = link_mass;
    def.com = vector(link_com);
    memcpy(def.inertia, &link_moments, sizeof link_moments);
    def.in_body.rotation = (km_quat){cos(half), sin(half) * axis.x, sin(half) * axis.y, sin(half) * axis.z};
    def.in_parent = (km_frame){vector(origin_from(body, body - 1)), def.in_body.rotation};
    def.u = u;
    require(km_system_add_body(system, &def, NULL, &err));
}

static void add_tethers(km_system *system, chain model)
{
    const km_vec3 origin = {0, 0, 0};
    km_constraint_def rod = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
    rod.a = km_point_on_body(KM_GROUND, vector(anchor_above(model.bodies / 2)));
    rod.b = km_point_on_body(model.bodies / 2, origin);
    rod.length = rod_length;
    require(km_system_add_constraint(system, &rod, &err));
    require(km_system_add_spring(system, km_point_on_body(KM_GROUND, vector(anchor_above(model.bodies))),
                                 km_point_on_body(model.bodies, origin), spring_stiffness, spring_length, 0, &err));
}

static km_system *build(chain model)
{
    km_system *system;
    require(km_system_create(&system, &err));
    for (int body = 1; body <= model.bodies; body++)
        add_link(system, model, body);
    for (int loop = 0; loop < model.loops; loop++) {
        const int a = loop_start(model, loop), b = a + loop_span(model);
        km_constraint_def ball = km_constraint_def_default(KM_CONSTRAINT_BALL);
        ball.a = km_point_on_body(a, vector(loop_point(model, loop, a)));
        ball.b = km_point_on_body(b, vector(loop_point(model, loop, b)));
        require(km_system_add_constraint(system, &ball, &err));
    }
    if (model.tethered)
        add_tethers(system, model);
    require(km_system_add_gravity(system, vector(gravity), &err));
    require(km_system_finish(system, &err));
    return system;
}

static const double *initial_q;

static void forward(void *state)
{
    km_state_set_q(state, initial_q); /* so that nothing is reused */
    require(km_state_realize(state, KM_STAGE_ACCELERATION, &err));
}

static void step(void *dynamics) { require(km_dynamics_advance(dynamics, time_step, &err)); }

int main(int argc, char *argv[])
{
    km_system *system = build(read_chain(argc, argv));
    km_state *initial, *state;
    require(km_state_create(system, 1, &initial, &err));
    require(km_state_create(system, 1, &state, &err));
    initial_q = km_state_q(initial);
    const double forward_seconds = seconds_per_call(forward, state);
    km_spatial A;
    require(km_state_body_acceleration(state, 1, &A, &err));

    km_dynamics_def def = km_dynamics_def_default();
    def.time_step = time_step;
    km_dynamics *dynamics;
    require(km_dynamics_create(state, &def, &dynamics, &err));
    print_result(forward_seconds, seconds_per_call(step, dynamics), (triple){A.angular.x, A.angular.y, A.angular.z});

    km_dynamics_destroy(dynamics);
    km_state_destroy(state);
    km_state_destroy(initial);
    km_system_destroy(system);
    return EXIT_SUCCESS;
}
