/* What kinemol chooses and says for large bodies, long runs and many threads. */
#include "app/study.h"

#include <string.h>

#define COMPLEX "molecules: [{structure: '" KM_SOURCE_DIR "/inputs/1ycr.pdb.gz'}]\n"
#define SCREENED "solvent: {model: screened, salt: 0.15 M}\ntemperature: 300 K\nseed: 1\n"

static double chosen_step(const char *settings)
{
    assert_runs("run chains.yaml --json --set protocol.0.max_iterations=1 --set protocol.1.steps=2 %s", settings);
    return number("time") / 2;
}

TEST(large_bodies_take_long_steps_unless_something_else_acts_or_moves)
{
    write_file("chains.yaml",
               COMPLEX SCREENED "mobility: {regions: [{select: all, as: rigid, per: chain}]}\n"
                                "protocol: [{do: minimize, mobility: {default: cartesian}}, {do: dynamics}]\n");
    const double ordinary = 1.0 / 72;
    assert_close(chosen_step(""), 0.04, 1e-12);
    assert_close(chosen_step("--set 'mobility.regions.1={select: chain B and resid 29, as: torsion}'"), ordinary,
                 1e-12);
    assert_close(chosen_step("--set 'forces=[{type: gravity, g: [0, 0, 1]}]'"), ordinary, 1e-12);
    assert_close(chosen_step("--set protocol.1.temperature=900K"), ordinary, 1e-12);
    assert_close(chosen_step("--set output.energies=e.csv --set output.every=0.03"), ordinary, 1e-12);
    assert_true(chosen_step("--set 'mobility.regions.1={select: chain B, as: fixed}'") > 0.05);
}

TEST(the_long_step_of_two_chains_conserves_energy)
{
    write_file("drift.yaml",
               COMPLEX SCREENED "mobility: {regions: [{select: all, as: rigid, per: chain}]}\n"
                                "protocol: [{do: minimize, mobility: {default: cartesian}, tolerance: 300},"
                                " {do: minimize, max_iterations: 20},"
                                " {do: dynamics, integrator: verlet, duration: 12 ps}]\n");
    assert_exit(kinemol("run drift.yaml --json"), 0, "timestep: 40 fs");
    /* In 12 ps the slope is the noise of the energy's oscillation: under a twentieth of kT over the run. */
    assert_close(number("run.energy_drift") * 0.012, 0, 0.05 * 2.5);
}

TEST(only_a_long_run_says_how_long_it_should_take)
{
#define BUTANE "run " INPUTS "butane-exchange.yaml --set exchange=null --set output=null "
    assert_runs(BUTANE "--set protocol.0.duration=1");
    assert_null(strstr(messages(), "should take"));
    assert_exit(kinemol(BUTANE "--set protocol.0.duration=1e10 --max-time 2s"), 75, "protocol.0: should take about");
    assert_non_null(strstr(messages(), " days\n"));
}

TEST(replicas_share_out_the_threads_and_each_is_the_run_that_its_threads_give)
{
    write_file("pair.yaml", COMPLEX SCREENED "mobility: {default: torsion}\noutput: {every: 2 fs}\n"
                                             "protocol: [{do: dynamics, timestep: 1 fs, steps: 4}]\n");
    assert_exit(kinemol("run pair.yaml --json --set replicas=2 --threads 5 --set output.trajectory=many.h5md"), 0,
                "running 2 of 2 replicas at a time, each on 2 threads");
    const long long seed = json_integer_value(result("replicas.1.seed"));
    assert_runs("run pair.yaml --threads 2 --set seed=%lld --set output.trajectory=alone.h5md", seed);
    assert_same_frames("many-001", "alone");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_bodies_take_long_steps_unless_something_else_acts_or_moves),
        cmocka_unit_test(the_long_step_of_two_chains_conserves_energy),
        cmocka_unit_test(only_a_long_run_says_how_long_it_should_take),
        cmocka_unit_test(replicas_share_out_the_threads_and_each_is_the_run_that_its_threads_give),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
