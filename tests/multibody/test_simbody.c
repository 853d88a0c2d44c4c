/* Forward dynamics against Simbody 3.8. benchmarks/drivers/accelerations_simbody.cpp prints the constants. */
#include "support/check.h"
#include "support/mechanism.h"

#include "multibody/mobilizer.h"

typedef struct motion {
    double q[7], u[6], u_dot[6];
} motion;

static const km_vec3 gravity = {0, -9.81, 0};

static km_body_def rigid(km_mobilizer mobilizer, double mass, km_vec3 com, km_vec3 moments)
{
    km_body_def def = plain_body(mobilizer);
    def.mass = mass;
    def.com = com;
    km_vec3_put(def.inertia, moments);
    return def;
}

static int attach(mechanism *m, km_body_def def, int parent, km_vec3 at)
{
    def.parent = parent;
    def.in_parent.at = at;
    return add_body(m, def);
}

/* Both programs round in double precision, and these mass matrices lose at most three digits. */
static void assert_accelerations(mechanism *m, const motion *simbody)
{
    double u_dot[6];
    finish(m);
    km_state_set_q(m->state, simbody->q);
    km_state_set_u(m->state, simbody->u);
    assert_ok(km_state_realize(m->state, KM_STAGE_ACCELERATION, &failure));
    assert_ok(km_state_u_dot(m->state, u_dot, &failure));
    assert_true(m->nu >= 2);
    for (int j = 0; j < m->nu; j++)
        assert_close(u_dot[j], simbody->u_dot[j], 1e-11);
    discard(m);
}

/* inputs/pendulums-spring.yaml, with a damper. */
TEST(two_pendulums_on_a_damped_spring)
{
    static const motion simbody = {.q = {0.69999999999999996, -0.20000000000000001},
                                   .u = {0.5, 1.1000000000000001},
                                   .u_dot = {-8.1430449279226291, 2.8303997196125104}};
    mechanism m = empty_mechanism();
    km_body_def bob = rigid(KM_MOBILIZER_PIN, 2, (km_vec3){0}, (km_vec3){0});
    bob.in_body.at.y = 0.8;
    const km_point west = {.index = attach(&m, bob, KM_GROUND, (km_vec3){0})};
    const km_point east = {.index = attach(&m, bob, KM_GROUND, (km_vec3){1.5, 0, 0})};
    assert_ok(km_system_add_gravity(m.system, gravity, &failure));
    assert_ok(km_system_add_spring(m.system, west, east, 1.25, 1.5, 0.3, &failure));
    assert_accelerations(&m, &simbody);
}

/* inputs/four-bar.yaml */
TEST(a_four_bar_with_a_redundant_constraint)
{
    static const motion simbody = {.q = {0.35193106957245945, 0.36210706314887592, 1.4163150111489384},
                                   .u = {3.2238007622303471, -4.3148874692298405, -0.58931471831703941},
                                   .u_dot = {19.116090579847867, -22.631267108978012, 3.5676708652779037}};
    mechanism m = empty_mechanism();
    const km_body_def crank = rigid(KM_MOBILIZER_PIN, 0.5, (km_vec3){0.05, 0, 0}, (km_vec3){1e-5, 4e-4, 4e-4});
    const km_body_def coupler = rigid(KM_MOBILIZER_PIN, 1, (km_vec3){0.2, 0, 0}, (km_vec3){1e-5, 0.013, 0.013});
    const km_body_def rocker = rigid(KM_MOBILIZER_PIN, 0.8, (km_vec3){0.15, 0, 0}, (km_vec3){1e-5, 0.006, 0.006});
    const km_point driven = {.index = attach(&m, crank, KM_GROUND, (km_vec3){0})};
    km_constraint_def ball = km_constraint_def_default(KM_CONSTRAINT_BALL);
    ball.a = km_point_on_body(attach(&m, coupler, driven.index, (km_vec3){0.1, 0, 0}), (km_vec3){0.4, 0, 0});
    ball.b = km_point_on_body(attach(&m, rocker, KM_GROUND, (km_vec3){0.35, 0, 0}), (km_vec3){0.3, 0, 0});
    assert_ok(km_system_add_constraint(m.system, &ball, &failure));
    assert_ok(km_system_add_torque(m.system, driven, (const char *[]){"0", "0", "0.05"}, &failure));
    assert_accelerations(&m, &simbody);
}

TEST(an_arm_in_three_dimensions_on_a_rod)
{
    static const motion simbody = {.q = {0.90730460094124521, 0.05676852432683533, -0.24748647559847062,
                                         0.3351509214554676, 0.49547770869164703, -0.37980083201758746,
                                         0.080093302566343935},
                                   .u = {-0.034221311384817321, 0.068442622769634642, 0.83522196132897086,
                                         1.1770006656071255, -0.37186729599252288, -0.12253822359512362},
                                   .u_dot = {8.9410226044454788, -0.31594278528781672, -16.11107070147176,
                                             -21.690692170646678, 14.138089036652827, -6.2442969100012418}};
    mechanism m = empty_mechanism();
    const km_vec3 com = {0.2, -0.1, 0.05}, moments = {0.02, 0.03, 0.04};
    const int upper = attach(&m, rigid(KM_MOBILIZER_BALL, 1.5, com, moments), KM_GROUND, (km_vec3){0});
    const int lower = attach(&m, rigid(KM_MOBILIZER_UNIVERSAL, 1.5, com, moments), upper, (km_vec3){0.4, 0, 0.1});
    const int hand = attach(&m, rigid(KM_MOBILIZER_SLIDER, 1.5, com, moments), lower, (km_vec3){0.3, 0.1, 0});
    km_constraint_def rod = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
    rod.a = km_point_on_body(KM_GROUND, (km_vec3){0.5, 1, 0});
    rod.b = km_point_on_body(hand, (km_vec3){0.1, 0, 0});
    rod.length = 0.9;
    assert_ok(km_system_add_constraint(m.system, &rod, &failure));
    assert_ok(km_system_add_gravity(m.system, gravity, &failure));
    assert_accelerations(&m, &simbody);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_pendulums_on_a_damped_spring),
        cmocka_unit_test(a_four_bar_with_a_redundant_constraint),
        cmocka_unit_test(an_arm_in_three_dimensions_on_a_rod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
