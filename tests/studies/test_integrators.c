#include "support/check.h"
#include "support/mechanism.h"

#include "base/math/constants.h"
#include "base/math/rotation.h"
#include "system/state/state.h"

static const km_point origin_of_b1 = {.index = 1};

static double distance_between(const mechanism *m, const km_state *other)
{
    double squares = 0;
    for (int i = 0; i < m->nq; i++)
        squares += pow(km_state_q(m->state)[i] - km_state_q(other)[i], 2);
    for (int j = 0; j < m->nu; j++)
        squares += pow(km_state_u(m->state)[j] - km_state_u(other)[j], 2);
    return sqrt(squares);
}

static km_state *after(const mechanism *m, km_dynamics_def def, double duration)
{
    km_state *state;
    assert_ok(km_state_create(m->system, 1, &state, &failure));
    run_for(state, def, duration);
    return state;
}

/* The two integrators share no equations of motion beyond the mass matrix. */
TEST(verlet_converges_on_the_adaptive_path_at_second_order)
{
    for (int seed = 0; seed < 40; seed++) {
        mechanism m = random_mechanism(seed, 7, seed % 3);
        const km_point point = km_point_on_body(7, (km_vec3){0.1, 0.2, 0.3});
        assert_ok(km_system_add_gravity(m.system, (km_vec3){0, -9.8, 0}, &failure));
        assert_ok(km_system_add_drag(m.system, point, 0.5, 0.2, &failure));
        assert_ok(km_system_add_torque(m.system, point, (const char *[]){"sin(9*t)", "0", "1"}, &failure));
        finish(&m);
        run_for(m.state, adaptive_steps(1e-11), 0.1);
        km_state *coarse = after(&m, fixed_steps(KM_METHOD_VERLET, 4e-4), 0.1);
        km_state *fine = after(&m, fixed_steps(KM_METHOD_VERLET, 2e-4), 0.1);
        assert_close(distance_between(&m, fine), distance_between(&m, coarse) / 4,
                     0.05 * distance_between(&m, fine) + 1e-8);
        km_state_destroy(coarse);
        km_state_destroy(fine);
        discard(&m);
    }
}

/* A chain of `n` links of unit length, bent by 1 rad at each joint. */
static mechanism chain(int n, km_mobilizer mobilizer)
{
    mechanism m = empty_mechanism();
    km_body_def link = plain_body(mobilizer);
    link.in_body.at.x = -1;
    link.inertia[1] = 0.5;
    link.in_parent.rotation = km_quat_from_vector((km_vec3){mobilizer == KM_MOBILIZER_PIN ? 0 : 0.5, 0, 1});
    for (int k = 0; k < n; k++)
        link.parent = add_body(&m, link);
    return m;
}

static void tie_to_ground(mechanism *m, km_constraint_type type, km_vec3 at)
{
    km_constraint_def def = km_constraint_def_default(type);
    def.a.at = at;
    def.b.index = m->n_bodies;
    assert_ok(km_system_add_constraint(m->system, &def, &failure));
}

TEST(a_chaotic_closed_chain_keeps_its_energy_over_many_long_steps)
{
    mechanism m = chain(4, KM_MOBILIZER_BALL);
    tie_to_ground(&m, KM_CONSTRAINT_DISTANCE, (km_vec3){1, 1, 1});
    assert_ok(km_system_add_gravity(m.system, (km_vec3){0, -1, 0}, &failure));
    finish(&m);
    const double start = total_energy(m.state);
    const km_dynamics_report report = run_for(m.state, fixed_steps(KM_METHOD_VERLET, 0.02), 400);
    const double kinetic = report.mean_temperature * KM_BOLTZMANN * report.dof / 2;
    assert_close(total_energy(m.state), start, 2e-3 * kinetic); /* (h w)^2, with no growth */
    assert_close(report.energy_drift * report.dof * 400, 0, 2e-4 * kinetic);
    discard(&m);
}

TEST(separate_trees_give_the_same_bits_on_any_number_of_threads)
{
    mechanism m = empty_mechanism();
    km_body_def link = plain_body(KM_MOBILIZER_BALL);
    link.in_body.at = (km_vec3){1, 0.2, 0};
    for (int k = 0; k < 1200; k++) { /* chains of five: each has a loop, and every other is tied to its neighbour */
        link.parent = k % 5 ? k : KM_GROUND;
        link.in_parent = (km_frame){{0, 0, k % 5 ? 0 : k}, km_quat_from_vector((km_vec3){0.5, 0, 1})};
        km_constraint_def rod = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
        rod.a.index = add_body(&m, link);
        rod.b.index = k % 5 == 4 ? k - 3 : k - 4;
        if (k % 5 == 4 || k % 10 == 7)
            assert_ok(km_system_add_constraint(m.system, &rod, &failure));
    }
    finish(&m);
    km_state *threaded;
    assert_ok(km_state_create(m.system, 3, &threaded, &failure));
    assert_true(threaded->kin.tree->n_parts > 3);
    run_for(threaded, fixed_steps(KM_METHOD_LANGEVIN, 0.01), 0.1);
    run_for(m.state, fixed_steps(KM_METHOD_LANGEVIN, 0.01), 0.1);
    assert_memory_equal(km_state_q(threaded), km_state_q(m.state), m.nq * sizeof(double));
    km_state_destroy(threaded);
    discard(&m);
}

TEST(the_thermostat_counts_only_independent_constraints)
{
    mechanism m = chain(6, KM_MOBILIZER_PIN);
    tie_to_ground(&m, KM_CONSTRAINT_BALL, (km_vec3){1, 0.5, 0});
    tie_to_ground(&m, KM_CONSTRAINT_BALL, (km_vec3){1, 0.5, 0});
    finish(&m);
    km_dynamics_def def = fixed_steps(KM_METHOD_LANGEVIN, 0.02);
    def.friction = 10;
    const km_dynamics_report report = run_for(m.state, def, 1000);
    assert_int_equal(report.dof, 4);
    assert_close(report.mean_temperature, 300, 4 * 300 * sqrt(2 / (4 * 10 * 1000.))); /* four standard errors */
    discard(&m);
}

TEST(langevin_samples_a_harmonic_well_exactly_even_at_a_long_step)
{
    mechanism m = empty_mechanism();
    add_body(&m, plain_body(KM_MOBILIZER_TRANSLATION));
    assert_ok(km_system_add_spring(m.system, (km_point){0}, origin_of_b1, 1, 0, 0, &failure));
    finish(&m);
    const km_dynamics_report report = run_for(m.state, fixed_steps(KM_METHOD_LANGEVIN, 1), 60000);
    const double share = 1.5 * KM_BOLTZMANN * 300; /* plain Verlet would be a third too high */
    assert_close(report.mean_potential, share, 0.02 * share);
    assert_close(report.mean_temperature, 300, 6);
    discard(&m);
}

/* Bennett's four-bar moves only because three of its equations are redundant, and that only while it is closed. */
TEST(an_overconstrained_linkage_moves_freely)
{
    const double twist[] = {0.5, 0.9}, length[] = {sin(0.5), sin(0.9)}, first = 1.3;
    const double second = 2 * atan(sin((twist[1] + twist[0]) / 2) / sin((twist[1] - twist[0]) / 2) / tan(first / 2));
    for (int adaptive = 0; adaptive < 2; adaptive++) {
        mechanism m = empty_mechanism();
        km_body_def link = plain_body(KM_MOBILIZER_PIN);
        km_constraint_def closure = km_constraint_def_default(KM_CONSTRAINT_PIN);
        for (int k = 0; k < 3; k++) {
            const double q = k == 0 ? first : k == 1 ? second : -first, u = k == 0 ? 4 : 0;
            link.q = &q;
            link.u = &u;
            link.parent = add_body(&m, link);
            link.in_parent = (km_frame){{length[k % 2], 0, 0}, km_quat_from_vector((km_vec3){twist[k % 2], 0, 0})};
        }
        closure.a = km_point_on_body(KM_GROUND, (km_vec3){-length[1], 0, 0});
        closure.rotation_a = km_quat_from_vector((km_vec3){-twist[1], 0, 0});
        closure.b = km_point_on_body(3, link.in_parent.at);
        closure.rotation_b = link.in_parent.rotation;
        assert_ok(km_system_add_constraint(m.system, &closure, &failure));
        finish(&m);
        const km_assembly_def assembly = km_assembly_def_default();
        assert_ok(km_assemble(m.state, &assembly, &failure));

        const double start = total_energy(m.state);
        const km_dynamics_report report =
            run_for(m.state, adaptive ? adaptive_steps(1e-7) : fixed_steps(KM_METHOD_VERLET, 2e-3), 10);
        assert_int_equal(report.dof, 1);
        assert_true(fabs(km_state_q(m.state)[0] - first) > 2 * KM_PI);
        assert_close(total_energy(m.state), start, 1e-4 * start);
        discard(&m);
    }
}

static mechanism thrown(double speed)
{
    mechanism m = empty_mechanism();
    km_body_def ball = plain_body(KM_MOBILIZER_TRANSLATION);
    ball.u = (const double[]){3, speed, 0};
    add_body(&m, ball);
    return m;
}

TEST(until_stops_where_a_thrown_ball_lands)
{
    /* It is above 1.5 only from t = 0.5 to 0.75. Just below that, the logarithm has no value. */
    const char *const events[] = {"y - 1.5", "log(1000 * (y - 1.499))"};
    for (int k = 0; k < 4; k++) {
        const bool adaptive = k % 2;
        mechanism m = thrown(5);
        assert_ok(km_system_add_gravity(m.system, (km_vec3){0, -8, 0}, &failure));
        finish(&m);
        km_dynamics_def def = adaptive ? adaptive_steps(1e-9) : fixed_steps(KM_METHOD_VERLET, 0.03);
        def.until = events[k / 2];
        def.until_at = origin_of_b1;
        assert_true(run_for(m.state, def, 10).stopped);
        assert_close(km_state_time(m.state), 0.75, 1e-12);
        assert_close(km_state_u(m.state)[1], -1, 1e-11);
        discard(&m);
    }
}

TEST(friction_stops_a_block_without_chatter)
{
    for (int adaptive = 0; adaptive < 2; adaptive++) {
        mechanism m = thrown(0);
        for (int corner = 0; corner < 4; corner++)
            assert_ok(km_system_add_friction(m.system, (km_point){0}, origin_of_b1, 0.5, 1.5, &failure));
        finish(&m);
        const km_dynamics_def def = adaptive ? adaptive_steps(1e-9) : fixed_steps(KM_METHOD_VERLET, 0.01);
        km_dynamics *dynamics;
        assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
        for (int step = 0; step < 150; step++) {
            assert_ok(km_dynamics_advance(dynamics, 0.01, &failure));
            assert_true(km_state_u(m.state)[0] >= (adaptive ? -1e-8 : 0));
        }
        assert_close(km_state_u(m.state)[0], 0, 1e-8);
        assert_close(km_state_q(m.state)[0], 1.5, adaptive ? 1e-7 : 1e-3); /* v^2 / 2a, within transition^2 / a */
        km_dynamics_destroy(dynamics);
        discard(&m);
    }
}

static km_status symplectic_euler(void *data, km_state *state, double *step, km_error *err)
{
    const mechanism *m = data;
    double q[MOST_Q], u[MOST_Q];
    assert_ok(km_state_realize(state, KM_STAGE_ACCELERATION, err));
    assert_ok(km_state_u_dot(state, u, err));
    for (int j = 0; j < m->nu; j++) {
        u[j] = km_state_u(state)[j] + *step * u[j];
        q[j] = km_state_q(state)[j] + *step * u[j];
    }
    km_state_set_time(state, km_state_time(state) + *step);
    km_state_set_q(state, q);
    km_state_set_u(state, u);
    return KM_OK;
}

TEST(a_users_integrator_is_kept_on_the_constraints)
{
    mechanism m = thrown(0);
    tie_to_ground(&m, KM_CONSTRAINT_DISTANCE, (km_vec3){0, 2, 0});
    finish(&m);
    km_dynamics_def def = fixed_steps(KM_METHOD_CUSTOM, 1e-4);
    def.custom = (km_integrator){.data = &m, .step = symplectic_euler};
    assert_int_equal(run_for(m.state, def, 1).steps, 10000);
    const double *q = km_state_q(m.state);
    assert_close(hypot(q[0], q[1] - 2), 2, 1e-11);
    assert_close(atan2(q[0], 2 - q[1]), 1.5, 1e-3);
    discard(&m);
}

TEST(a_blow_up_names_the_step_and_leaves_a_sound_state)
{
    mechanism m = thrown(0);
    assert_ok(km_system_add_spring(m.system, (km_point){0}, origin_of_b1, 1e6, 0, 0, &failure));
    finish(&m);
    const km_dynamics_def def = fixed_steps(KM_METHOD_VERLET, 0.1);
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
    assert_fails(km_dynamics_advance(dynamics, 100, &failure), KM_ERR_NUMERIC, "blew up at step");
    assert_true(isfinite(km_state_q(m.state)[0]));
    km_dynamics_destroy(dynamics);
    discard(&m);
}

TEST(minimization_hangs_a_closed_chain_as_statics_says)
{
    mechanism m = chain(3, KM_MOBILIZER_BALL);
    tie_to_ground(&m, KM_CONSTRAINT_BALL, (km_vec3){2, 0, 0});
    assert_ok(km_system_add_gravity(m.system, (km_vec3){0, -1, 0}, &failure));
    finish(&m);
    km_minimize_def def = km_minimize_def_default();
    def.tolerance = 1e-7;
    km_minimize_report report;
    assert_ok(km_minimize(m.state, &def, &report, &failure));
    assert_true(report.converged);
    assert_close(report.energy, -sqrt(3), 1e-7); /* half a hexagon, with a mass at each lower corner */
    discard(&m);
}

TEST(bussi_gives_one_oscillator_its_share_of_energy)
{
    const double stretched[] = {1}, temperature = 500;
    mechanism m = empty_mechanism();
    km_body_def body = plain_body(KM_MOBILIZER_SLIDER);
    body.q = stretched;
    assert_ok(km_system_add_joint_spring(m.system, add_body(&m, body), 0, 1, 0, 0, &failure));
    finish(&m);
    km_dynamics_def def = fixed_steps(KM_METHOD_BUSSI, 0.1);
    def.temperature = temperature;
    const km_dynamics_report report = run_for(m.state, def, 40000);
    /* About 5,000 independent energies, each as uncertain as its mean: 3.5 standard errors. */
    assert_close(report.mean_temperature, temperature, 0.05 * temperature);
    assert_close(report.mean_potential, KM_BOLTZMANN * temperature / 2, 0.05 * KM_BOLTZMANN * temperature / 2);
    discard(&m);
}

TEST(adaptive_steps_give_the_means_over_time)
{
    const double g = 8, duration = 1, longest = 0.05;
    mechanism m = thrown(0);
    assert_ok(km_system_add_gravity(m.system, (km_vec3){0, -g, 0}, &failure));
    finish(&m);
    km_dynamics_def def = adaptive_steps(1e-9);
    def.time_step = longest;
    const km_dynamics_report report = run_for(m.state, def, duration);
    const double gained = g * g * duration * duration / 6, trapezoid_error = g * g * longest * longest / 12;
    assert_close(report.mean_potential, -gained, trapezoid_error);
    assert_close(1.5 * KM_BOLTZMANN * report.mean_temperature, 4.5 + gained, trapezoid_error);
    discard(&m);
}

TEST(a_locked_body_does_not_stall_a_run_of_picoseconds_in_si)
{
    mechanism m = empty_mechanism();
    km_body_def body = plain_body(KM_MOBILIZER_FREE);
    body.com = (km_vec3){0.3, 0.1, -0.7};
    km_constraint_def weld = km_constraint_def_default(KM_CONSTRAINT_WELD);
    weld.b.index = add_body(&m, body);
    weld.a.at = weld.b.at = (km_vec3){0.2, -0.9, 0.4};
    assert_ok(km_system_add_constraint(m.system, &weld, &failure));
    const char *const shaking[] = {"1e24 * sin(1e12 * t)", "1e24 * cos(3e12 * t)", "1e24"};
    assert_ok(km_system_add_point_force(m.system, origin_of_b1, shaking, &failure));
    finish(&m);
    assert_in_range(run_for(m.state, adaptive_steps(1e-8), 1e-13).steps, 1, 100);
    discard(&m);
}

TEST(a_state_that_is_set_back_brakes_as_before)
{
    mechanism m = thrown(0);
    assert_ok(km_system_add_joint_friction(m.system, 1, 0, 7, &failure));
    finish(&m);
    km_state *start;
    assert_ok(km_state_create(m.system, 1, &start, &failure));
    const km_dynamics_def def = fixed_steps(KM_METHOD_VERLET, 0.01);
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
    assert_ok(km_dynamics_advance(dynamics, 1, &failure));
    const double first = km_state_q(m.state)[0];
    assert_ok(km_state_copy(m.state, start, &failure));
    assert_ok(km_dynamics_advance(dynamics, 1, &failure));
    assert_close(km_state_q(m.state)[0], first, 1e-14);
    assert_close(km_state_u(m.state)[0], 0, 1e-8);
    km_dynamics_destroy(dynamics);
    km_state_destroy(start);
    discard(&m);
}

TEST(minimization_turns_a_rotor_that_has_no_mass)
{
    mechanism m = empty_mechanism();
    km_body_def rotor = plain_body(KM_MOBILIZER_PIN);
    rotor.mass = 0;
    assert_ok(km_system_add_joint_spring(m.system, add_body(&m, rotor), 0, 4, 1.5, 0, &failure));
    finish(&m);
    km_minimize_def def = km_minimize_def_default();
    def.tolerance = 1e-9;
    assert_ok(km_minimize(m.state, &def, NULL, &failure));
    assert_close(km_state_q(m.state)[0], 1.5, 1e-9);
    discard(&m);
}

TEST(a_train_whose_cars_all_brake_comes_to_rest)
{
    const double braking = 7, step = 0.01, transition = 3 * step * braking;
    mechanism m = thrown(0);
    for (int car = 1; car < 8; car++) {
        km_body_def def = plain_body(KM_MOBILIZER_WELD);
        def.parent = car;
        def.in_parent.at.x = 1;
        add_body(&m, def);
    }
    for (int car = 1; car <= 8; car++)
        assert_ok(km_system_add_friction(m.system, (km_point){0}, (km_point){.index = car}, 1, braking, &failure));
    finish(&m);
    run_for(m.state, fixed_steps(KM_METHOD_VERLET, step), 1);
    assert_close(km_state_u(m.state)[0], 0, 1e-8);
    assert_close(km_state_q(m.state)[0], 9 / (2 * braking), transition * transition / braking);
    discard(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verlet_converges_on_the_adaptive_path_at_second_order),
        cmocka_unit_test(a_chaotic_closed_chain_keeps_its_energy_over_many_long_steps),
        cmocka_unit_test(separate_trees_give_the_same_bits_on_any_number_of_threads),
        cmocka_unit_test(the_thermostat_counts_only_independent_constraints),
        cmocka_unit_test(langevin_samples_a_harmonic_well_exactly_even_at_a_long_step),
        cmocka_unit_test(an_overconstrained_linkage_moves_freely),
        cmocka_unit_test(until_stops_where_a_thrown_ball_lands),
        cmocka_unit_test(friction_stops_a_block_without_chatter),
        cmocka_unit_test(a_users_integrator_is_kept_on_the_constraints),
        cmocka_unit_test(a_blow_up_names_the_step_and_leaves_a_sound_state),
        cmocka_unit_test(minimization_hangs_a_closed_chain_as_statics_says),
        cmocka_unit_test(bussi_gives_one_oscillator_its_share_of_energy),
        cmocka_unit_test(adaptive_steps_give_the_means_over_time),
        cmocka_unit_test(a_locked_body_does_not_stall_a_run_of_picoseconds_in_si),
        cmocka_unit_test(a_state_that_is_set_back_brakes_as_before),
        cmocka_unit_test(minimization_turns_a_rotor_that_has_no_mass),
        cmocka_unit_test(a_train_whose_cars_all_brake_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
