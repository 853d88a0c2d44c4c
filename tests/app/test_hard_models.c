/* Models at the edges: singular poses, tiny and huge sizes, and very unequal masses. */
#include "app/command.h"

#include "base/math/constants.h"

#include <math.h>
#include <string.h>

#define VERLET "--set 'protocol=[{do: dynamics, integrator: verlet, timestep: %.17g, duration: %.17g}]' "
#define ADAPTIVE "--set 'protocol=[{do: dynamics, integrator: adaptive, accuracy: %g, duration: %.17g}]' "

/* A parallelogram that starts flat. With no forces its cranks turn steadily. */
#define PARALLELOGRAM                                                                                        \
    "bodies:\n"                                                                                              \
    "- {name: a, mobilizer: pin, mass: 1, in_body: {at: [-1, 0, 0]}, u: [3]}\n"                              \
    "- {name: b, parent: a, mobilizer: pin, mass: 1, com: [-1, 0, 0], in_body: {at: [-2, 0, 0]}, u: [-3]}\n" \
    "- {name: c, parent: b, mobilizer: pin, mass: 3, com: [-0.5, 0, 0], inertia: [0, 0, 0.1],\n"             \
    "   in_body: {at: [-1, 0, 0]}, q: [180 deg], u: [3]}\n"                                                  \
    "constraints: [{type: ball, a: {body: c}, b: {body: ground, at: [2, 0, 0]}}]\n"

TEST(a_parallelogram_leaves_and_passes_its_flat_pose)
{
    write_file("in.yaml", PARALLELOGRAM);
    for (int digits = 8; digits <= 12; digits++) {
        assert_runs("run in.yaml --json " ADAPTIVE, pow(10, -digits), 5.0);
        assert_close(number("bodies.a.q.0"), 15, 1e-6);
    }
    assert_runs("run in.yaml --json " VERLET, KM_PI / 3000, KM_PI / 2); /* a step ends on the flat pose */
    assert_close(number("bodies.a.q.0"), 1.5 * KM_PI, 1e-4);
}

/* When the crank is upright the slider may go on, or stay on the crank's axis. Its momentum decides. */
TEST(a_slider_as_far_from_the_pin_as_the_axis_is_keeps_its_branch)
{
    write_file("in.yaml", "bodies: [{name: crank, mobilizer: pin, mass: 1, inertia: [1, 1, 1], u: [3]},\n"
                          "         {name: slider, mobilizer: slider, mass: 1, q: [2]}]\n"
                          "constraints: [{type: distance, a: {body: crank, at: [1, 0, 0]}, b: {body: slider}}]\n");
    for (int digits = 8; digits <= 13; digits++) {
        if (digits < 13)
            assert_runs("run in.yaml --json " ADAPTIVE, pow(10, -digits), 5.0);
        else
            assert_runs("run in.yaml --json " VERLET, 1e-3, 5.0);
        assert_close(number("bodies.slider.q.0"), 2 * cos(number("bodies.crank.q.0")), 1e-6);
        assert_close(number("energy.kinetic"), 4.5, 1e-4);
    }
}

TEST(adaptive_steps_suit_a_nanometre_and_an_orbit)
{
    write_file("in.yaml", "units: si\nbodies: [{name: a, mobilizer: slider, mass: 1e-15, q: [1 nm]}]\n"
                          "forces: [{type: joint-spring, body: a, stiffness: 1e-15}]\n");
    assert_runs("run in.yaml --json " ADAPTIVE, 1e-9, 100 * KM_PI);
    assert_close(1e9 * number("bodies.a.q.0"), 1, 1e-6);

    write_file("in.yaml", "units: si\n"
                          "bodies: [{name: a, mobilizer: translation, mass: 1, q: [1.5e11, 0, 0], u: [0, 3e4, 0]}]\n"
                          "forces: [{type: force, at: {body: a},\n"
                          "          value: ['-1.35e20*x/(x^2+y^2)^1.5', '-1.35e20*y/(x^2+y^2)^1.5', 0]}]\n");
    assert_runs("run in.yaml --json " ADAPTIVE, 1e-12, 1e7 * KM_PI);
    assert_close(number("bodies.a.q.1"), 0, 1);
    assert_true(number("run.steps") < 1e4);
}

TEST(a_tiny_model_is_assembled_before_it_moves)
{
    write_file("in.yaml", "units: si\n"
                          "bodies: [{name: a, mobilizer: slider, mass: 1e-15, q: [-100 nm]},\n"
                          "         {name: b, mobilizer: slider, mass: 9e-15, q: [100 nm]}]\n"
                          "constraints: [{type: distance, a: {body: a}, b: {body: b}, length: 400 nm}]\n");
    assert_runs("run in.yaml --json " VERLET, 0.1, 1.0);
    assert_close(1e9 * number("bodies.b.q.0"), 200, 1e-3);
}

TEST(a_tiny_models_turns_count_towards_its_rank)
{
    write_file("in.yaml", "units: si\n"
                          "bodies: [{name: a, mobilizer: pin, mass: 1e-20, in_body: {at: [-1 nm, 0, 0]}},\n"
                          "         {name: b, mobilizer: slider, mass: 1e-20, q: [1 nm]}]\n"
                          "constraints: [{type: ball, a: {body: a}, b: {body: b}}]\n");
    assert_runs("eval in.yaml --json");
    assert_close(number("model.dof"), 0, 0);
}

TEST(masses_that_would_hide_a_constraint_are_refused)
{
    write_file("in.yaml", PARALLELOGRAM);
    const char *upright = "--set 'bodies.0.q=[90 deg]' --set 'bodies.1.q=[-90 deg]' --set 'bodies.2.q=[270 deg]'";
    assert_runs("eval in.yaml %s --set bodies.2.mass=1e-8 --set bodies.2.inertia=null", upright);
    assert_exit(kinemol("eval in.yaml %s --set bodies.2.mass=1e-14 --set bodies.2.inertia=null", upright), 2,
                "the masses in the loop of constraint 0");
}

TEST(a_redundant_constraint_with_too_few_digits_is_told_apart)
{
    write_file("in.yaml", "bodies: [{name: a, mobilizer: pin, mass: 1, inertia: [1, 1, 1]}]\n"
                          "constraints: [{type: ball, a: {body: a}, b: {body: ground, at: [0, 0, 3e-6]}}]\n");
    assert_exit(kinemol("run in.yaml " VERLET, 0.1, 1.0), 1, "within 1e-06");
    assert_exit(kinemol("run in.yaml " VERLET, 0.1, 1.0), 1, "more digits");
}

TEST(langevin_at_zero_temperature_only_damps)
{
    write_file("in.yaml", "temperature: 0 K\nbodies: [{name: a, mobilizer: slider, mass: 2, u: [1]}]\n"
                          "protocol: [{do: dynamics, timestep: 0.01, duration: 1, friction: 2}]\n");
    assert_runs("run in.yaml --json");
    assert_close(number("bodies.a.u.0"), exp(-2), 1e-12);
}

TEST(a_joint_spring_takes_the_usual_units)
{
    write_file("in.yaml",
               "units: si\nbodies: [{name: a, mobilizer: pin, mass: 1, inertia: [1, 1, 1], q: [2 deg], u: [1]}]\n"
               "forces: [{type: joint-spring, body: a, stiffness: 5 N m/deg, damping: 3 N m s/rad}]\n");
    assert_runs("eval in.yaml --json");
    assert_close(number("bodies.a.angular_acceleration.2"), -13, 1e-12);
    assert_exit(kinemol("eval in.yaml --set 'forces.0.stiffness=5 N m rad'"), 2, "wrong kind of unit");
}

TEST(a_run_that_ends_in_dynamics_is_reported_in_that_steps_mobility)
{
    const char *run = "run " INPUTS "ethanes.yaml --json --set output=null --set "
                      "'protocol=[{do: dynamics, integrator: verlet, timestep: 0.5 fs, steps: 20}]'";
    assert_runs("%s --set seed=1 --set 'mobility={default: cartesian}'", run);
    const double kinetic = number("energy.kinetic");
    assert_runs("%s --set seed=1 --set 'mobility={default: rigid}' --set protocol.0.mobility.default=cartesian", run);
    assert_close(number("energy.kinetic"), kinetic, 1e-4 * kinetic);
}

TEST(a_weld_to_an_atom_warns_that_it_takes_no_rotation)
{
    const char *const weld =
        INPUTS "ethanes.yaml --set 'constraints.0={type: weld, a: {body: ground}, b: {atom: index 0}}'";
    assert_runs("eval %s", weld);
    assert_null(strstr(messages(), "warning"));
    assert_exit(kinemol("eval %s --set 'constraints.0.a.quat=[0, 1, 0, 0]'", weld), 0, "its rotation has no effect");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parallelogram_leaves_and_passes_its_flat_pose),
        cmocka_unit_test(a_slider_as_far_from_the_pin_as_the_axis_is_keeps_its_branch),
        cmocka_unit_test(adaptive_steps_suit_a_nanometre_and_an_orbit),
        cmocka_unit_test(a_tiny_model_is_assembled_before_it_moves),
        cmocka_unit_test(a_tiny_models_turns_count_towards_its_rank),
        cmocka_unit_test(masses_that_would_hide_a_constraint_are_refused),
        cmocka_unit_test(a_redundant_constraint_with_too_few_digits_is_told_apart),
        cmocka_unit_test(langevin_at_zero_temperature_only_damps),
        cmocka_unit_test(a_joint_spring_takes_the_usual_units),
        cmocka_unit_test(a_run_that_ends_in_dynamics_is_reported_in_that_steps_mobility),
        cmocka_unit_test(a_weld_to_an_atom_warns_that_it_takes_no_rotation),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
