/* A step's own strengths, temperature and interactions, and restraints as an input gives them. */
#include "app/study.h"

#include <math.h>
#include <string.h>

#define ETHANES INPUTS "ethanes.yaml --set protocol.1.integrator=langevin "

/* A unit mass, under a force of 2 along x and a spring of stiffness 3 that is stretched by 2 along y. */
static void write_puck(void)
{
    write_file("puck.yaml", "bodies: [{name: puck, mass: 1, mobilizer: translation, q: [0, 2, 0]}]\n"
                            "forces:\n"
                            "  - {type: force, name: push, at: {body: puck}, value: [1.5, 0, 0]}\n"
                            "  - {type: spring, name: tether, a: {body: ground}, b: {body: puck}, stiffness: 3}\n"
                            "  - {type: force, name: push, at: {body: puck}, value: [0.5, 0, 0]}\n"
                            "  - {type: drag, name: air, at: {body: puck}, linear: 1}\n");
}

TEST(a_strength_scales_the_energy_and_force_of_its_group_for_one_step)
{
    write_puck();
    assert_runs("run puck.yaml --json --set 'protocol=[{do: assemble, strengths: {push: 4, tether: 0.25}}]'");
    assert_close(number("energy.terms.spring"), 0.25 * 6, 1e-12);
    assert_close(number("bodies.puck.acceleration.0"), 8, 1e-12);
    assert_close(number("bodies.puck.acceleration.1"), -0.25 * 6, 1e-12);
    assert_runs("run puck.yaml --json --set 'protocol=[{do: assemble, strengths: {tether: 0}}, {do: assemble}]'");
    assert_close(number("energy.terms.spring"), 6, 1e-12);
}

TEST(a_ramp_is_even_in_time)
{
    write_puck();
    /* The acceleration is 2 + 2 t for 2 ps, after 1 ps at rest. */
    assert_runs("run puck.yaml --json --set 'protocol=[{do: dynamics, integrator: verlet, timestep: 0.1, duration: 1, "
                "strengths: {push: 0, tether: 0}}, {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 2, "
                "strengths: {push: [1, 3], tether: 0, air: 0}}]'");
    assert_close(number("bodies.puck.velocity.0"), 8, 1e-8);
    assert_close(number("bodies.puck.position.0"), 4 + 8.0 / 3, 1e-8);
}

TEST(a_scaled_drag_slows_at_the_scaled_rate)
{
    write_puck();
    assert_runs("run puck.yaml --json --set bodies.0.u=[1,0,0] --set 'protocol=[{do: dynamics, integrator: adaptive, "
                "accuracy: 1e-10, duration: 2, strengths: {push: 0, tether: 0, air: 0.3}}]'");
    assert_close(number("bodies.puck.velocity.0"), exp(-0.6), 1e-8);
}

TEST(the_bath_follows_a_ramp)
{
    write_puck();
    for (int bussi = 0; bussi < 2; bussi++) {
        assert_runs("run puck.yaml --json --set seed=1 --set bodies.0.u=[1,0,0] --set 'protocol=[{do: dynamics, %s, "
                    "timestep: 0.01, duration: "
                    "400, temperature: [100, 900], strengths: {push: 0, tether: 0, air: 0}}]'",
                    bussi ? "integrator: bussi, coupling_time: 0.01" : "friction: 100");
        /* Some 20000 independent samples of three speeds leave an error of 3 K. */
        assert_close(number("run.mean_temperature"), 500, 15);
    }
}

TEST(ramps_resume_exactly_and_keep_their_length)
{
#define RAMPS                                                                                                  \
    ETHANES "--set 'forces=[{type: spring, name: tie, a: {atom: index 0}, b: {body: ground}, stiffness: 9}]' " \
            "--set 'protocol.1.temperature=[500, 200]' --set 'protocol.1.strengths={tie: [0, 2]}' "
    assert_resumes_exactly("ramps", "", RAMPS "--set protocol.1.duration=2");
    assert_runs("run " RAMPS "--set protocol.1.duration=0.1 --set output.trajectory=short.h5md");
    assert_exit(kinemol("run " RAMPS "--set protocol.1.duration=0.2 --set output.trajectory=short.h5md --resume"), 2,
                "over which it ramps");
}

#define SOFT                                                                                                          \
    INPUTS "hairpin.yaml --set output.every=0.16 --set 'forces=[{type: helices}, {type: stacking}, {type: template, " \
           "name: shape}, "                                                                                           \
           "{type: base-pair, name: shape, a: 6, b: 9, family: Tsw}]' "                                               \
           "--set 'protocol=[{do: dynamics, interactions: soft, duration: 3, temperature: [900, 300], "               \
           "strengths: {shape: [0, 1], repulsion: [0, 1]}}, {do: minimize, interactions: soft, max_iterations: 5}]' "

TEST(soft_steps_resume_exactly_and_replicas_are_ranked)
{
    assert_resumes_exactly("soft", "-000", SOFT "--set replicas=3");
    assert_close(number("energy.terms.electrostatic"), 0, 0);
    double before = -INFINITY;
    for (size_t k = 0; k < 3; k++) {
        const size_t replica = (size_t)json_integer_value(json_array_get(result("ranking"), k));
        const double potential =
            json_number_value(json_object_get(json_array_get(result("replicas"), replica), "potential"));
        assert_true(potential > before);
        before = potential;
    }
}

#define RESTRAINED(force) "eval " INPUTS "hairpin.yaml --json --set 'forces=[" force "]'"

TEST(a_template_is_matched_by_number_or_in_order)
{
    assert_runs(RESTRAINED("{type: position, structure: 2koc.pdb}"));
    assert_close(number("energy.terms.position-restraint"), 0, 1e-9);
    /* One strand of the stem has the backbone of the other, to within 0.1 nm, but not its bases. */
    assert_exit(kinemol(RESTRAINED("{type: template, structure: 2koc.pdb, select: resid 2-4 and not element H, "
                                   "residues: resid 11-13, stiffness: 1}")),
                0, "left free");
    const double energy = number("energy.terms.template-restraint");
    assert_true(energy > 0 && energy < 70 * 0.1 * 0.1 / 2);
    assert_exit(kinemol(RESTRAINED("{type: template, structure: 2koc.pdb, residues: resid 1-3}")), 2,
                "as many in each");
}

TEST(copies_are_restrained_each_to_its_own_place)
{
    write_file("copies.yaml", "molecules: [{protein: AGA, copies: 3}]\nbox: [5, 5, 5]\n"
                              "nonbonded: {method: cutoff, cutoff: 1}\n");
    assert_runs("build copies.yaml -o copies.pdb");
    assert_runs("eval copies.yaml --json --set 'forces=[{type: position, structure: copies.pdb}]'");
    assert_close(number("energy.terms.position-restraint"), 0, 1e-3); /* the file has 0.0001 nm */
    assert_runs("build copies.yaml --set molecules.0.copies=1 -o one.pdb");
    assert_exit(kinemol("eval copies.yaml --set 'forces=[{type: template, structure: one.pdb, select: index 60-89}]'"),
                0, "");
}

TEST(counterions_are_not_part_of_a_shape)
{
    write_file("na.pdb", "HETATM    1 NA    NA S   1      40.000   0.000   0.000\n");
    write_file("salted.yaml", "molecules: [{protein: AA}, {structure: na.pdb}]\ntemperature: 300\n"
                              "mobility: {default: rigid}\nforces: [{type: template, stiffness: 0}]\n"
                              "protocol: [{do: dynamics, timestep: 2 fs, steps: 200}]\n");
    assert_runs("run salted.yaml --json");
    assert_close(quantity("template.rmsd"), 0, 1e-6);
    assert_runs("run salted.yaml --json --set forces.0.select=all");
    assert_true(quantity("template.rmsd") > 1e-3);
}

TEST(beads_at_centres_of_mass_are_not_held_to_atoms)
{
    assert_exit(kinemol("eval " INPUTS "pull-p53.yaml --set forcefield=calvados3 --set 'solvent={salt: 0.1 M}' "
                        "--set 'forces=[{type: template, structure: 1ycr.pdb.gz}]'"),
                2, "give a file of beads");
}

TEST(faulty_restraints_are_refused)
{
    assert_exit(kinemol(RESTRAINED("{type: distance, a: {atom: index 3}, b: {atom: index 3}, length: 1}")), 2,
                "sites are the same");
    assert_exit(kinemol(RESTRAINED("{type: base-pair, a: 1, b: 14, family: WC}")), 2, "no family");
    assert_exit(kinemol(RESTRAINED("{type: stack, a: resid 1-2, b: 14}")), 2, "name one nucleotide");
    assert_exit(kinemol(RESTRAINED("{type: stack, a: 99, b: 14}")), 2, "selects no atoms");
    assert_exit(kinemol(RESTRAINED("{type: helices, pairs: (..)}")), 2, "give one for each");
    assert_exit(
        kinemol(RESTRAINED("{type: angle, a: {centre: resid 1}, b: {centre: resid 2}, c: {body: ground}, angle: 90}")),
        2, "for degrees");
    assert_exit(kinemol(RESTRAINED("{type: distance, a: {centre: resid 1}, b: {body: ground}, length: [2, 1]}")), 2,
                "lower end first");
}

TEST(faulty_schedules_are_refused)
{
    write_puck();
    assert_exit(kinemol("run puck.yaml --set 'protocol=[{do: minimize, strengths: {pull: 1}}]'"), 2,
                "the names are push, tether, air");
    assert_exit(kinemol("run puck.yaml --set 'protocol=[{do: minimize, strengths: {push: [0, 1]}}]'"), 2,
                "only a dynamics step");
    assert_exit(kinemol("run puck.yaml --set 'protocol=[{do: minimize, strengths: {push: -1}}]'"), 2, "negative");
    assert_exit(kinemol("run puck.yaml --set 'protocol=[{do: minimize, strengths: 2}]'"), 2, "must be a mapping");
    assert_exit(kinemol("run " INPUTS "butane-exchange.yaml --set protocol.0.temperature=300"), 2, "`exchange` sets");
}

TEST(friction_stops_a_body_whatever_its_names_and_strengths)
{
    write_file("brake.yaml", "bodies: [{name: sled, mass: 1, mobilizer: slider, u: [2]}]\n"
                             "forces:\n"
                             "  - {type: joint-friction, name: a, body: sled, limit: 3}\n"
                             "protocol: [{do: dynamics, integrator: verlet, timestep: 0.01, duration: 1}]\n");
    assert_runs("run brake.yaml --json --set forces.0.limit=24");
    const double distance = number("bodies.sled.q.0");
    assert_close(distance, 2.0 * 2 / (2 * 24), 0.01);

    assert_runs("run brake.yaml --json --set protocol.0.strengths.a=8");
    assert_close(number("bodies.sled.u.0"), 0, 1e-12);
    assert_close(number("bodies.sled.q.0"), distance, 1e-12);
    assert_runs("run brake.yaml --json --set protocol.0.strengths.a=2 "
                "--set 'forces.1={type: joint-friction, name: b, body: sled, limit: 10}' "
                "--set 'forces.2={type: joint-friction, body: sled, limit: 8}'");
    assert_close(number("bodies.sled.u.0"), 0, 1e-12);
    assert_close(number("bodies.sled.q.0"), distance, 1e-12);
}

TEST(a_minimization_says_when_a_force_without_energy_stalls_it)
{
    write_puck();
    assert_exit(kinemol("run puck.yaml --set 'protocol=[{do: minimize, tolerance: 1e-6}]'"), 0, "no energy to descend");
    assert_exit(kinemol("run puck.yaml --set 'protocol=[{do: minimize, tolerance: 1e-6, strengths: {push: 0}}]'"), 0,
                "minimized to");
}

TEST(a_step_without_a_thermostat_keeps_the_temperature_of_the_last)
{
    const char *const study = INPUTS "hairpin.yaml --json --set output=null --set temperature=300 --set "
                                     "'protocol.1={do: dynamics, duration: 2, friction: 10, "
                                     "mobility: {default: cartesian, constrain: h-bonds}}' --set 'protocol.2={do: "
                                     "dynamics, integrator: verlet, steps: 300}'";
    assert_runs("run %s", study);
    assert_close(number("run.mean_temperature"), 300, 45); /* twice the spread of a canonical state's, at 90 freedoms */
    assert_runs("run %s --set protocol.2.velocities=keep", study);
    assert_true(number("run.mean_temperature") > 345);
}

TEST(a_soft_step_has_no_slow_forces)
{
    assert_exit(kinemol("run " INPUTS "hairpin.yaml --set output=null "
                        "--set 'protocol=[{do: dynamics, interactions: soft, slow_every: 2, steps: 2}]'"),
                2, "the soft model has no slow forces");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strength_scales_the_energy_and_force_of_its_group_for_one_step),
        cmocka_unit_test(a_ramp_is_even_in_time),
        cmocka_unit_test(a_scaled_drag_slows_at_the_scaled_rate),
        cmocka_unit_test(the_bath_follows_a_ramp),
        cmocka_unit_test(ramps_resume_exactly_and_keep_their_length),
        cmocka_unit_test(soft_steps_resume_exactly_and_replicas_are_ranked),
        cmocka_unit_test(a_template_is_matched_by_number_or_in_order),
        cmocka_unit_test(copies_are_restrained_each_to_its_own_place),
        cmocka_unit_test(counterions_are_not_part_of_a_shape),
        cmocka_unit_test(beads_at_centres_of_mass_are_not_held_to_atoms),
        cmocka_unit_test(faulty_restraints_are_refused),
        cmocka_unit_test(faulty_schedules_are_refused),
        cmocka_unit_test(friction_stops_a_body_whatever_its_names_and_strengths),
        cmocka_unit_test(a_minimization_says_when_a_force_without_energy_stalls_it),
        cmocka_unit_test(a_step_without_a_thermostat_keeps_the_temperature_of_the_last),
        cmocka_unit_test(a_soft_step_has_no_slow_forces),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
