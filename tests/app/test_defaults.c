/* What a run gives when its input leaves the choices to kinemol. */
#include "app/study.h"

#include "formats/hdf5/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BEADS "forcefield: calvados2\ntemperature: 293 K\nsolvent: {salt: 0.15 M}\nseed: 1\n"

/* NaN if the trajectory has no such series. */
static double mean_of(const char *trajectory, const char *observable)
{
    km_frames frames;
    km_record record;
    assert_ok(km_frames_open(&frames, trajectory, &failure));
    assert_ok(km_record_open(&record, &frames, &failure));
    double sum = 0, count = 0;
    for (int64_t f = 1; f < frames.count; f++) {
        assert_ok(km_record_read(&record, &frames, f, &failure));
        for (int k = 0; k < record.n_observables; k++)
            if (strcmp(record.observables[k].name, observable) == 0) {
                sum += record.observables[k].value;
                count++;
            }
    }
    km_record_close(&record);
    km_frames_close(&frames);
    return sum / count;
}

/* At the ends of such steps, the kinetic energy of a harmonic well is a quarter too low. */
TEST(the_temperature_of_frames_has_no_bias_from_a_long_step)
{
    write_file("well.yaml", "bodies: [{name: a, mass: 1, mobilizer: translation}]\ntemperature: 300 K\nseed: 1\n"
                            "forces: [{type: spring, a: {body: a}, b: {body: ground}, stiffness: 1}]\n"
                            "protocol: [{do: dynamics, timestep: 1, steps: 20000}]\n"
                            "output: {trajectory: well.h5md, every: 4}\n");
    assert_runs("run well.yaml");
    const double error = 300 * sqrt(2.0 / 3 / 5000); /* of 5000 frames that are nearly independent */
    assert_close(mean_of("well.h5md", "temperature"), 300, 4 * error);
    assert_close(mean_of("well.h5md", "kinetic_energy") / (1.5 * 0.00831446), 225, 4 * error);
}

TEST(a_mechanism_without_a_bath_has_no_temperature)
{
    assert_runs("run " INPUTS "four-bar.yaml --json --set output.trajectory=bar.h5md");
    assert_true(json_is_null(result("run.mean_temperature")));
    assert_true(isnan(mean_of("bar.h5md", "temperature")));
    assert_non_null(strstr(file_text("bar-energies.csv"), "\n0,0,,"));
    assert_runs("report bar.h5md");
}

TEST(large_rigid_bodies_are_minimized_to_the_end)
{
#define STEM                                                                                                        \
    "run " INPUTS "hairpin.yaml --json --set output=null --set 'mobility.regions=[{select: resid 1-6, as: rigid}, " \
    "{select: resid 9-14, as: rigid}]' --set 'protocol.1={do: minimize%s}'"
    assert_runs(STEM, ", tolerance: 0.01");
    const double lowest = number("energy.potential");
    assert_runs(STEM, "");
    assert_null(strstr(messages(), "did not converge"));
    assert_close(number("energy.potential"), lowest, 2.5); /* kT */
}

TEST(a_mechanism_is_minimized_whatever_the_size_of_its_forces)
{
    for (int power = -9; power <= 9; power += 9) {
        write_file(
            "hang.yaml",
            "units: si\nbodies: [{name: a, mass: 1, com: [0, -1, 0], inertia: [1, 1, 1], mobilizer: pin, q: [1]}]\n"
            "forces: [{type: gravity, g: [0, -1, 0]}]\nprotocol: [{do: minimize}]\n");
        assert_exit(kinemol("run hang.yaml --json --set forces.0.g.1=-1e%d", power), 0, "minimized");
        assert_close(number("bodies.a.q.0"), 0, 1e-7); /* the root of the energy's rounding */
    }
}

TEST(an_unstable_step_fails_and_a_stable_one_does_not)
{
    write_file("spring.yaml", "units: si\nbodies: [{name: a, mass: 1, mobilizer: slider, q: [0.1]}]\n"
                              "forces: [{type: joint-spring, body: a, stiffness: 10000}]\n"
                              "protocol: [{do: dynamics, integrator: verlet, timestep: 0.0199, steps: 300}]\n");
    const char *const drive = "--set 'forces.1={type: force, at: {body: a}, value: [\"sin(t)\", 0, 0]}'";
    assert_runs("run spring.yaml");
    assert_runs("run spring.yaml %s", drive);
    assert_exit(kinemol("run spring.yaml --set protocol.0.timestep=0.0201"), 1, "the time step is unstable");
    assert_exit(kinemol("run spring.yaml --set protocol.0.timestep=0.0201 %s", drive), 1, "change sign at every step");
    assert_exit(kinemol("run spring.yaml --set protocol.0.timestep=0.0201 --set protocol.0.integrator=langevin --set "
                        "temperature=300 --set protocol.0.friction=0.01"),
                1, "the time step is unstable");
    /* A resonance gains energy without end, and rightly. */
    assert_runs("run spring.yaml --set bodies.0.q.0=0 --set protocol.0.timestep=0.001 --set protocol.0.steps=20000 "
                "--set 'forces.1={type: force, at: {body: a}, value: [\"sin(100 * t)\", 0, 0]}'");
}

TEST(slow_forces_are_spaced_for_the_step_that_is_given)
{
    write_file("chain.yaml", BEADS "molecules: [{protein: GSGKGEGS}]\nprotocol: [{do: dynamics, steps: 8}]\n");
    assert_exit(kinemol("run chain.yaml --set protocol.0.timestep=10fs"), 0, "slow_every: 4");
    assert_exit(kinemol("run chain.yaml --set protocol.0.timestep=20fs"), 0, "slow_every: 2");
}

/* A swap that is judged by the wrong energies shifts the means, as does a replica that has the wrong ones. */
TEST(each_replica_of_an_exchange_has_the_energy_of_its_own_temperature)
{
    write_file("pair.yaml", BEADS "molecules: [{protein: EEEKKK}]\n"
                                  "protocol: [{do: dynamics, duration: 4 ns, friction: 2/ps}]\n");
    const char *const ladder = "--set 'exchange={temperatures: [270 K, 450 K], every: 0.2 ps}'";
    assert_runs("run pair.yaml --json %s --set output.trajectory=pair.h5md --set output.every=1", ladder);
    assert_true(number("exchange.acceptance.0") > 0.05 && number("exchange.acceptance.0") < 0.95);
    const double exchanged[] = {number("replicas.0.mean_potential"), number("replicas.1.mean_potential")};
    for (int k = 0; k < 2; k++) {
        assert_runs("run pair.yaml --json --set temperature=%d", k ? 450 : 270);
        assert_close(exchanged[k], number("run.mean_potential"), 0.3);
    }
    assert_runs("run pair.yaml --json %s --set exchange.screening=shared --set protocol.0.duration=1ns", ladder);
    assert_true(fabs(number("replicas.1.mean_potential") - exchanged[1]) > 0.6);
    assert_resumes_exactly(
        "salted", "-000",
        "pair.yaml --set protocol.0.duration=20 --set 'exchange={temperatures: [270, 350, 450], every: 0.2}'");
}

TEST(a_step_has_the_energy_of_its_own_temperature)
{
    write_file("warm.yaml", BEADS "molecules: [{protein: EEEKKK}]\nprotocol: [{do: dynamics, steps: 0}]\n");
    assert_runs("run warm.yaml --json");
    const double cold = number("energy.potential");
    assert_runs("run warm.yaml --json --set temperature=360");
    const double warm = number("energy.potential");
    assert_true(fabs(warm - cold) > 0.01);
    assert_runs("run warm.yaml --json --set protocol.0.temperature=360");
    assert_close(number("energy.potential"), warm, 1e-6);
    assert_runs("run warm.yaml --json --set protocol.0.temperature=360 --set protocol.0.screening=shared");
    assert_close(number("energy.potential"), cold, 1e-6);
}

TEST(a_minimization_before_modes_goes_as_far_as_they_need)
{
    write_file("modes.yaml", "molecules: [{protein: A, caps: true}]\nmobility: {default: cartesian}\n"
                             "protocol: [{do: minimize}, {do: modes}]\n");
    assert_runs("run modes.yaml --json");
    assert_true(number("modes.rms_force") <= 0.1);
}

TEST(a_missing_lapacke_is_found_before_the_dynamics)
{
    assert_int_equal(system("mkdir empty && touch empty/liblapacke.so.3 empty/liblapacke.so"), 0);
    assert_exit(await_kinemol(start_kinemol("env \"LD_LIBRARY_PATH=$PWD/empty:$LD_LIBRARY_PATH\"",
                                            "run " INPUTS "ethanes.yaml --set 'protocol.2={do: modes}'")),
                1, "cannot load LAPACKE");
    assert_int_not_equal(access("ethanes.h5md", F_OK), 0);
}

TEST(a_path_may_start_at_the_home_folder)
{
    assert_int_equal(system("mkdir home && cp " INPUTS "2koc.pdb home"), 0);
    write_file("home.yaml", "molecules: [{structure: ~/2koc.pdb}]\noutput: {trajectory: ~/run.h5md}\n");
    assert_exit(await_kinemol(start_kinemol("env \"HOME=$PWD/home\"", "run ./home.yaml")), 0, "");
    assert_exit(await_kinemol(start_kinemol("env \"HOME=$PWD/home\"", "convert home/run.h5md --output=~/run.dcd")), 0,
                "");
    assert_true(access("home/run-checkpoint.h5", F_OK) == 0 && access("home/run.dcd", F_OK) == 0);
}

TEST(replicas_beyond_the_limit_of_open_files_are_refused_before_any_is_written)
{
#define FEW_FILES "sh -c 'ulimit -n 64 && exec \"$0\" \"$@\"'"
    write_file("many.yaml", BEADS "molecules: [{protein: GS}]\nprotocol: [{do: dynamics, steps: 2}]\n"
                                  "output: {trajectory: many.h5md}\n");
    assert_exit(await_kinemol(start_kinemol(FEW_FILES, "run many.yaml --set replicas=32")), 2, "ulimit -n");
    assert_int_not_equal(access("many-000.h5md", F_OK), 0);
    assert_exit(await_kinemol(start_kinemol(FEW_FILES, "run many.yaml --set replicas=20")), 0, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_temperature_of_frames_has_no_bias_from_a_long_step),
        cmocka_unit_test(a_mechanism_without_a_bath_has_no_temperature),
        cmocka_unit_test(large_rigid_bodies_are_minimized_to_the_end),
        cmocka_unit_test(a_mechanism_is_minimized_whatever_the_size_of_its_forces),
        cmocka_unit_test(an_unstable_step_fails_and_a_stable_one_does_not),
        cmocka_unit_test(slow_forces_are_spaced_for_the_step_that_is_given),
        cmocka_unit_test(each_replica_of_an_exchange_has_the_energy_of_its_own_temperature),
        cmocka_unit_test(a_step_has_the_energy_of_its_own_temperature),
        cmocka_unit_test(a_minimization_before_modes_goes_as_far_as_they_need),
        cmocka_unit_test(a_missing_lapacke_is_found_before_the_dynamics),
        cmocka_unit_test(a_path_may_start_at_the_home_folder),
        cmocka_unit_test(replicas_beyond_the_limit_of_open_files_are_refused_before_any_is_written),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
