/* The command line and the input reader. */
#include "app/command.h"

#include "simulation/input/keys.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define BOB "bodies: [{name: bob, mass: 1, mobilizer: slider}]\n"
#define ETHANES INPUTS "ethanes.yaml --set output=null --set protocol.1.duration=0.1 "

TEST(bad_input_is_refused_with_its_line_and_cause)
{
    const char *const faults[][2] = {
        {BOB "\nprotocl: []", "in.yaml:3: protocl: unknown key; the nearest known key is 'protocol'"},
        {BOB "seed: 1\nseed: 2", "in.yaml:3: the key 'seed' is given twice"},
        {BOB "seed: 1.5", "not a whole number"},
        {BOB "placement: {}", "box"},
        {BOB "solvent: {model: obc2}", "applies only together with 'molecules'"},
        {BOB "protocol: [{do: dynamics, integrator: verlet, friction: 1}]", "does not apply with `integrator: verlet`"},
        {"{molecules: [{protein: G}], solvate: {}, nonbonded: {cutoff: 1}}", "`method` is given as cutoff or pme;"},
        {BOB "protocol: [{do: dynamics, integrator: verlet, steps: 1, duration: 1}]", "not both"},
        {BOB "protocol: [{do: dynamics, timestep: 1, steps: 1}]", "needs a `temperature`"},
        {BOB "protocol: [{do: dynamics, integrator: adaptive, duration: 1 nm}]", "wrong kind of unit"},
        {BOB "protocol: [{do: dynamics, integrator: adaptive, duration: 1, until: {at: {body: bob}, zero_of: w}}]",
         "protocol.0.until.zero_of"},
        {BOB "forces: [{g: [0, 0, 1]}]", "'type' is missing"},
        {BOB "forces: [{type: gravity, g: [0, 1]}]", "forces.0.g: this list has 2 items"},
        {BOB "---\n" BOB, "second YAML document"},
        {"bodies: [{name: a, mass: 1, mobilizer: line}]", "'line' is not known"},
        {"bodies: [{name: a, mass: 1, parent: b}, {name: b, mass: 1, parent: a}]", "its own ancestor"},
        {"bodies: [{name: a, mass: 1, mobilizer: pin, q: [1 nm]}]", "bodies.0.q.0"},
        {"bodies: [", "not valid YAML"},
        {"", "nothing to simulate"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        write_file("in.yaml", faults[i][0]);
        assert_exit(kinemol("eval in.yaml --json"), 2, faults[i][1]);
        assert_non_null(strstr(json_string_value(result("error.message")), faults[i][1]));
    }
}

TEST(merges_follow_yaml_and_leave_their_anchors_whole)
{
    write_file("in.yaml", "bodies:\n- {<<: &slider {name: x, mass: 2, mobilizer: slider, u: [3]}, name: a}\n"
                          "- {<<: [{mass: 4}, *slider], name: b}\n- *slider\n");
    assert_runs("eval in.yaml --json");
    assert_close(number("energy.kinetic"), (2 + 4 + 2) * 9 / 2.0, 1e-12);
    assert_close(number("bodies.x.u.0"), 3, 0);
}

TEST(an_alias_means_the_last_anchor_of_its_name_to_have_begun)
{
    write_file("in.yaml", "bodies:\n- &m {name: a, mass: &m 2, mobilizer: slider}\n"
                          "- {name: b, mass: *m, mobilizer: slider, u: [3]}\n");
    assert_runs("eval in.yaml --json");
    assert_close(number("energy.kinetic"), 9, 1e-12);
    write_file("in.yaml", "seed: &m 1\nbodies: &m [*m]\n");
    assert_exit(kinemol("eval in.yaml"), 2, "no anchor that is complete here");
}

TEST(bad_usage_is_refused)
{
    write_file("in.yaml", BOB);
    assert_exit(kinemol("run"), 2, "give an input");
    assert_exit(kinemol("walk in.yaml"), 2, "unknown command 'walk'");
    assert_exit(kinemol("run in.yaml --fast"), 2, "'--fast'");
    assert_exit(kinemol("run in.yaml --resume --max-time 5"), 2, "with its unit");
    assert_exit(kinemol("run in.yaml --threads 0"), 2, "--threads");
    assert_exit(kinemol("run absent.yaml"), 2, "absent.yaml");
    assert_exit(kinemol("run in.yaml --set bodies.5.mass=1"), 2, "no place in a list of 1");
    assert_exit(kinemol("run in.yaml --set bodies.0.mas=1"), 2, "--set bodies.0.mas=1: bodies.0.mas: unknown key");
    assert_runs("--version");
    assert_non_null(strstr(printed(), km_version()));
}

TEST(set_changes_adds_and_removes)
{
    write_file("in.yaml", "\uFEFFbodies:\r\n  - {name: bob, mass: 1, mobilizer: Slider, u: [2]}\r\n");
    assert_runs("eval in.yaml --json --set bodies.0.mass=3 --set forces.0.type=gravity --set 'forces.0.g=[5, 0, 0]'");
    assert_close(number("energy.kinetic"), 6, 1e-12);
    assert_close(number("bodies.bob.acceleration.0"), 5, 1e-12);
    assert_runs("eval in.yaml --json --set bodies.0.u=null --set output.every=null");
    assert_close(number("energy.kinetic"), 0, 0);
}

TEST(a_child_may_come_first_and_reactions_carry_the_weight)
{
    write_file("in.yaml", "units: si\n"
                          "bodies: [{name: low, parent: high, mass: 2, mobilizer: weld, in_parent: {at: [0, -1, 0]}},\n"
                          "         {name: high, mass: 1, mobilizer: weld, in_parent: {at: [0, 50 cm, 0]}},\n"
                          "         {name: hung, mass: 500 g, mobilizer: translation, q: [0, -1, 0]}]\n"
                          "constraints: [{type: distance, a: {body: ground}, b: {body: hung}}]\n"
                          "forces: [{type: gravity, g: [0, -10, 0]}]\n");
    assert_runs("eval in.yaml --json");
    assert_close(number("bodies.low.position.1"), -0.5, 1e-12);
    assert_close(number("bodies.high.reaction.force.1"), 30, 1e-9);
    assert_close(number("constraints.0.reaction.force.1"), 5, 1e-9);
}

TEST(a_printed_seed_repeats_the_run_whatever_is_written)
{
    const char *thermostat = "--set protocol.1.integrator=langevin --json";
    assert_exit(kinemol("run " ETHANES "%s --set seed=null", thermostat), 0, "chose seed: ");
    json_t *first = json_incref(result("atoms"));
    const char *seed = strstr(messages(), "chose seed: ") + strlen("chose seed: ");
    assert_runs("run " ETHANES "%s --set seed=%.*s --set 'output={energies: e.csv, every: 3.5 fs}'", thermostat,
                (int)strcspn(seed, ",\n"), seed);
    assert_true(json_equal(first, result("atoms")));
    assert_runs("run " ETHANES "%s --set seed=5000000000", thermostat);
    assert_false(json_equal(first, result("atoms")));
    json_decref(first);
}

TEST(a_steps_mobility_frees_the_regions_for_that_step_alone)
{
    const char *frozen =
        "--json --set protocol.1=null --set mobility.regions.1.as=rigid --set 'mobility.regions.0.select=resid 1-2'";
    assert_runs("run " ETHANES "%s", frozen);
    const double strain = number("energy.terms.bond"), dof = number("model.dof");
    assert_runs("run " ETHANES "%s --set protocol.0.mobility.default=cartesian --set protocol.0.tolerance=0.1", frozen);
    assert_true(fabs(number("energy.terms.bond") - strain) > 1e-4);
    assert_close(number("model.dof"), dof, 0);
    assert_close(dof, 7 + 7 + 6 + 5, 0);
}

TEST(choices_and_shortfalls_are_reported)
{
    assert_exit(kinemol("run " ETHANES "--set protocol.1.timestep=null"), 0, "protocol.1: chose timestep");
    assert_exit(kinemol("run " ETHANES "--set protocol.0.max_iterations=1"), 0, "did not converge");
}

static void check_documented(const char *manual, const km_key keys[])
{
    for (const km_key *key = keys; key && key->name; key++) {
        char quoted[64];
        snprintf(quoted, sizeof quoted, "`%s`", key->name);
        if (!strstr(manual, quoted))
            fail_msg("docs/input.md does not mention %s", quoted);
        check_documented(manual, key->keys);
        for (const km_choice *choice = key->choices; choice && choice->name; choice++)
            check_documented(manual, choice->keys);
    }
}

TEST(the_manual_names_every_key) { check_documented(file_text(KM_SOURCE_DIR "/docs/input.md"), km_input_keys); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_is_refused_with_its_line_and_cause),

        cmocka_unit_test(merges_follow_yaml_and_leave_their_anchors_whole),
        cmocka_unit_test(an_alias_means_the_last_anchor_of_its_name_to_have_begun),
        cmocka_unit_test(bad_usage_is_refused),
        cmocka_unit_test(set_changes_adds_and_removes),
        cmocka_unit_test(a_child_may_come_first_and_reactions_carry_the_weight),
        cmocka_unit_test(a_printed_seed_repeats_the_run_whatever_is_written),
        cmocka_unit_test(a_steps_mobility_frees_the_regions_for_that_step_alone),
        cmocka_unit_test(choices_and_shortfalls_are_reported),
        cmocka_unit_test(the_manual_names_every_key),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
