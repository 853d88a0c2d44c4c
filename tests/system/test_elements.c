/* The mechanical force elements that have an energy. */
#include "support/check.h"
#include "support/mechanism.h"
#include "support/slopes.h"

TEST(springs_and_gravity_are_the_slopes_of_their_energies_at_any_strength)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        mechanism m = random_mechanism(seed, 6, 0);
        const int crank = add_body(&m, plain_body(KM_MOBILIZER_CYLINDER));
        const km_point a = km_point_on_body(2, (km_vec3){0.1, -0.2, 0.3}),
                       b = km_point_on_body(6, (km_vec3){0.4, 0, 0});
        assert_ok(km_system_add_gravity(m.system, (km_vec3){1, -9, 2}, &failure));
        assert_ok(km_system_name_forces(m.system, "springs", &failure));
        assert_ok(km_system_add_spring(m.system, a, b, 30, 0.2, 5, &failure));
        assert_ok(km_system_add_joint_spring(m.system, crank, 1, 20, 0.7, 0, &failure));
        finish(&m);
        assert_ok(km_state_set_strength(m.state, 0, 0.25 * (double)seed, &failure));
        assert_close(worst_slope_error(m.state, 1e-5), 0, 1e-8); /* step^2, and rounding over the step */
        discard(&m);
    }
}

static km_status push_twice_as_hard(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)data, (void)workspace, (void)err;
    km_force_add_energy(context, 0, km_force_q(context, 1)[0]);
    km_force_add_at_joint(context, 1, 0, -2);
    return KM_OK;
}

TEST(a_force_that_is_not_the_slope_of_its_energy_is_found_out)
{
    static const char *const terms[] = {"wrong"};
    mechanism m = empty_mechanism();
    add_body(&m, plain_body(KM_MOBILIZER_SLIDER));
    const km_force_def def = {.terms = terms, .n_terms = 1, .apply = push_twice_as_hard};
    assert_ok(km_system_add_force(m.system, &def, &failure));
    finish(&m);
    assert_close(worst_slope_error(m.state, 1e-5), 0.5, 1e-12);
    discard(&m);
}

/* Returns how far the first body went, which must never turn back. */
static double brake_to_rest(const mechanism *m, double step)
{
    const km_dynamics_def def = fixed_steps(KM_METHOD_VERLET, step);
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(m->state, &def, &dynamics, &failure));
    for (int k = 0; k < 200; k++) {
        assert_ok(km_dynamics_advance(dynamics, step, &failure));
        assert_true(km_state_u(m->state)[0] >= -1e-12);
    }
    km_dynamics_destroy(dynamics);
    assert_close(km_state_u(m->state)[0], 0, 1e-8);
    return km_state_q(m->state)[0];
}

/* A car carries shoes on pins, each rubbing at its pin, so that all their friction brakes the car. */
TEST(friction_on_many_bodies_stops_one_motion_without_chatter)
{
    enum { SHOES = 24 };
    const double braking = 7, step = 0.01, speed = 3, transition = 3 * step * braking;
    mechanism m = empty_mechanism();
    km_body_def car = plain_body(KM_MOBILIZER_SLIDER);
    car.mass = 1;
    car.u = &speed;
    add_body(&m, car);
    for (int k = 0; k < SHOES; k++) {
        km_body_def shoe = plain_body(KM_MOBILIZER_PIN);
        shoe.parent = 1;
        shoe.mass = 1;
        const km_point sole = {.index = add_body(&m, shoe)};
        assert_ok(km_system_name_forces(m.system, k % 2 ? "left" : "right", &failure));
        assert_ok(km_system_add_friction(m.system, (km_point){0}, sole, 1, braking * (SHOES + 1) / SHOES, &failure));
    }
    finish(&m);
    assert_close(brake_to_rest(&m, step), speed * speed / (2 * braking), transition * transition / braking);
    discard(&m);
}

/* A rod slides through collars that are too heavy to move. */
TEST(friction_in_many_joints_stops_one_body_without_chatter)
{
    enum { COLLARS = 12 };
    const double braking = 7, step = 0.01, speed = 3, backwards = -speed, transition = 3 * step * braking;
    mechanism m = empty_mechanism();
    km_body_def rod = plain_body(KM_MOBILIZER_SLIDER);
    rod.u = &speed;
    add_body(&m, rod);
    for (int k = 0; k < COLLARS; k++) {
        km_body_def collar = plain_body(KM_MOBILIZER_SLIDER);
        collar.parent = 1;
        collar.mass = 1e8;
        collar.u = &backwards;
        assert_ok(km_system_add_joint_friction(m.system, add_body(&m, collar), 0, braking / COLLARS, &failure));
    }
    finish(&m);
    assert_close(brake_to_rest(&m, step), speed * speed / (2 * braking), transition * transition / braking);
    discard(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(springs_and_gravity_are_the_slopes_of_their_energies_at_any_strength),
        cmocka_unit_test(a_force_that_is_not_the_slope_of_its_energy_is_found_out),
        cmocka_unit_test(friction_on_many_bodies_stops_one_motion_without_chatter),
        cmocka_unit_test(friction_in_many_joints_stops_one_body_without_chatter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
