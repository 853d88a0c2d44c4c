#include "support/check.h"
#include "support/mechanism.h"

TEST(a_result_of_an_unreached_stage_is_an_error)
{
    mechanism m = random_mechanism(1, 5, 0);
    finish(&m);
    km_pose pose;
    km_spatial motion;
    assert_fails(km_state_body_pose(m.state, 1, &pose, &failure), KM_ERR_STAGE, "Position");
    assert_ok(km_state_realize(m.state, KM_STAGE_REPORT, &failure));
    assert_ok(km_state_body_acceleration(m.state, 1, &motion, &failure));

    km_state_set_u(m.state, km_state_u(m.state));
    assert_ok(km_state_body_pose(m.state, 1, &pose, &failure));
    assert_fails(km_state_body_velocity(m.state, 1, &motion, &failure), KM_ERR_STAGE, "Velocity");
    km_state_set_q(m.state, km_state_q(m.state));
    assert_int_equal(km_state_stage(m.state), KM_STAGE_TIME);
    km_state_set_time(m.state, 2);
    assert_int_equal(km_state_stage(m.state), KM_STAGE_INSTANCE);
    assert_fails(km_state_body_pose(m.state, 6, &pose, &failure), KM_ERR_INPUT, "no body 6");
    discard(&m);
}

TEST(a_much_used_state_agrees_with_a_fresh_one)
{
    mechanism m = random_mechanism(2, 10, 1);
    const km_point point = km_point_on_body(7, (km_vec3){0.1, 0.2, 0.3});
    assert_ok(km_system_add_drag(m.system, point, 0.3, 0.2, &failure));
    assert_ok(km_system_add_point_force(m.system, point, (const char *[]){"sin(t)", "x*y", "1"}, &failure));
    finish(&m);
    run_for(m.state, adaptive_steps(1e-6), 0.1);
    run_for(m.state, fixed_steps(KM_METHOD_LANGEVIN, 1e-3), 0.05);

    km_state *fresh;
    double u_dot[2][MOST_Q];
    assert_ok(km_state_create(m.system, 1, &fresh, &failure));
    assert_ok(km_state_copy(fresh, m.state, &failure));
    for (int s = 0; s < 2; s++) {
        assert_ok(km_state_realize(s ? fresh : m.state, KM_STAGE_ACCELERATION, &failure));
        assert_ok(km_state_u_dot(s ? fresh : m.state, u_dot[s], &failure));
        run_for(s ? fresh : m.state, fixed_steps(KM_METHOD_LANGEVIN, 1e-3), 0.05);
    }
    assert_memory_equal(u_dot[0], u_dot[1], m.nu * sizeof(double));
    assert_memory_equal(km_state_q(fresh), km_state_q(m.state), m.nq * sizeof(double));
    km_state_destroy(fresh);
    discard(&m);
}

static km_status count_calls(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    ++*(int *)data;
    const double q = km_force_q(context, 1)[0];
    km_force_add_at_joint(context, 1, 0, -4 * q * q * q);
    km_force_add_energy(context, 0, q * q * q * q);
    return KM_OK;
}

TEST(a_users_force_has_its_own_term_and_is_evaluated_once_a_step)
{
    static const char *const terms[] = {"quartic"};
    int calls = 0;
    mechanism m = empty_mechanism();
    km_body_def block = plain_body(KM_MOBILIZER_SLIDER);
    block.q = (const double[]){2};
    add_body(&m, block);
    const km_force_def force = {.data = &calls, .terms = terms, .n_terms = 1, .apply = count_calls};
    assert_ok(km_system_add_force(m.system, &force, &failure));
    assert_ok(km_system_add_drag(m.system, km_point_on_body(1, (km_vec3){0}), 0, 0, &failure));
    finish(&m);
    assert_string_equal(km_system_energy_term(m.system, 0), "quartic");

    run_for(m.state, fixed_steps(KM_METHOD_VERLET, 1e-3), 1);
    assert_close(total_energy(m.state), 16, 1e-3); /* (h w)^2 of it, with w up to 7 */
    assert_int_equal(calls, 1001);
    discard(&m);
}

TEST(bad_bodies_and_forces_are_refused_by_name)
{
    mechanism m = empty_mechanism();
    add_body(&m, plain_body(KM_MOBILIZER_BALL));
    km_body_def def = plain_body(KM_MOBILIZER_PIN);
    def.name = "b1";
    assert_fails(km_system_add_body(m.system, &def, NULL, &failure), KM_ERR_INPUT, "\"b1\": that name is taken");
    def.name = "other";
    def.inertia[3] = 1.5;
    assert_fails(km_system_add_body(m.system, &def, NULL, &failure), KM_ERR_INPUT, "negative principal moment");
    def.mass = -1;
    assert_fails(km_system_add_body(m.system, &def, NULL, &failure), KM_ERR_INPUT, "mass is -1");
    assert_fails(km_system_add_joint_friction(m.system, 1, 3, 1, &failure), KM_ERR_INPUT,
                 "coordinate 3 is out of range");
    assert_fails(km_system_add_joint_spring(m.system, 1, 0, 1, 0, 0, &failure), KM_ERR_INPUT, "quaternion");
    assert_fails(km_system_add_drag(m.system, km_point_at_atom(0), 1, 0, &failure), KM_ERR_INPUT, "no atom 0");
    assert_fails(
        km_system_add_torque(m.system, km_point_on_body(1, (km_vec3){0}), (const char *[]){"0", "x", "0"}, &failure),
        KM_ERR_INPUT, "unknown name \"x\"");
    finish(&m);
    assert_fails(km_system_add_gravity(m.system, (km_vec3){0}, &failure), KM_ERR_INPUT, "finished");
    discard(&m);
}

TEST(what_is_missing_from_a_force_does_no_harm)
{
    mechanism m = empty_mechanism();
    const km_point at = {.index = add_body(&m, plain_body(KM_MOBILIZER_SLIDER))};
    assert_fails(km_system_add_point_force(m.system, at, (const char *[3]){"1"}, &failure), KM_ERR_INPUT,
                 "the y component has no expression");
    km_force_def force = {.terms = (const char *[2]){"first"}, .n_terms = 2, .memory_size = -1, .apply = count_calls};
    assert_fails(km_system_add_force(m.system, &force, &failure), KM_ERR_INPUT, "a name for each energy term");
    force.n_terms = 0;
    assert_ok(km_system_add_force(m.system, &force, &failure));
    finish(&m);
    km_state *copy;
    assert_ok(km_state_create(m.system, 1, &copy, &failure));
    assert_ok(km_state_copy(copy, m.state, &failure));
    assert_int_equal(km_system_find_body(m.system, NULL), -1);
    assert_int_equal(km_system_find_quantity(m.system, NULL), -1);
    km_state_destroy(copy);
    discard(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_of_an_unreached_stage_is_an_error),
        cmocka_unit_test(a_much_used_state_agrees_with_a_fresh_one),
        cmocka_unit_test(a_users_force_has_its_own_term_and_is_evaluated_once_a_step),
        cmocka_unit_test(bad_bodies_and_forces_are_refused_by_name),
        cmocka_unit_test(what_is_missing_from_a_force_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
