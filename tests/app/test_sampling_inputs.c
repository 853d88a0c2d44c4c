/* `do: sample`, `fixman` and `angles`, as a user meets them. */
#include "app/study.h"

#include <math.h>
#include <string.h>

#define ALANINE INPUTS "alanine-sample.yaml --set protocol.1.duration=0.5 "
#define SAMPLE(keys) "run " ALANINE "--overwrite --set 'protocol.2={do: sample, " keys "}' "
#define DYNAMICS(keys) "run " ALANINE "--overwrite --set 'protocol.2={do: dynamics, duration: 1, " keys "}' "

TEST(the_default_moves_are_accepted_and_recorded)
{
    assert_runs(SAMPLE("cycles: 40") "--json");
    assert_int_equal(count_frames("alanine.h5md"), 42);
    assert_int_equal(json_array_size(result("run.moves")), 2);
    assert_close(number("run.moves.0.mobilities"), 13, 0);
    assert_close(number("run.moves.1.mobilities"), 66, 0);
    assert_true(number("run.moves.0.acceptance") > 0.6 && number("run.moves.1.acceptance") > 0.6);
    assert_true(number("run.moves.0.jump_acceptance") > 0.2);
    assert_true(json_is_null(result("run.moves.1.jump_acceptance")));
    assert_null(strstr(messages(), "warning"));
}

TEST(fixed_atoms_stay_where_they_are)
{
    const char *const fixed = "--set 'mobility.regions=[{select: resname ACE, as: fixed}]' --json";
    assert_runs(SAMPLE("cycles: 0") "%s", fixed);
    const double held = number("atoms.position.0.0"), loose = number("atoms.position.21.0");
    assert_runs(SAMPLE("cycles: 5") "%s", fixed);
    assert_close(number("atoms.position.0.0"), held, 1e-12);
    assert_true(fabs(number("atoms.position.21.0") - loose) > 1e-4);
    assert_null(strstr(messages(), "warning"));
}

/* Left alone, these atoms are 0.32 to 0.47 nm apart. The spring allows them 0.005 nm either way. */
TEST(a_sample_feels_a_pull_where_dynamics_left_it)
{
    assert_runs(SAMPLE("cycles: 20") "--json --set protocol.1.duration=2 --set protocol.1.speeds.tug=-0.05 --set "
                                     "'forces=[{type: pull, name: tug, stiffness: 1e5, length: 0.44, "
                                     "a: {atom: resname ACE and name C}, b: {atom: resname NME and name N}}]'");
    assert_close(quantity("tug.length"), 0.34, 1e-9);
    assert_close(quantity("tug.extension"), 0.34, 4 * 0.005);
}

TEST(sampling_resumes_exactly)
{
    assert_resumes_exactly("sample", "", ALANINE "--set protocol.2.duration=40");
    assert_resumes_exactly("exchange", "-000",
                           ALANINE "--set protocol.2.duration=15 --set 'exchange.temperatures=[300, 350]'");
    assert_true(number("exchange.acceptance.0") > 0);
}

TEST(a_finished_sample_can_be_made_longer)
{
    assert_runs(SAMPLE("cycles: 3") "--set output.trajectory=longer.h5md");
    assert_runs("run " ALANINE "--set 'protocol.2={do: sample, cycles: 7}' --set output.trajectory=longer.h5md "
                "--resume --json");
    assert_close(number("run.steps"), 7, 0);
}

TEST(doubtful_moves_are_warned_of)
{
    assert_exit(kinemol(SAMPLE("cycles: 1, moves: [{duration: 0.5}]")), 0, "is Cartesian in no move");
    assert_exit(kinemol(SAMPLE("cycles: 6, moves: [{mobility: {default: cartesian}, timestep: 20 fs, steps: 25}]")), 0,
                "only 0 of the 6 paths");
}

TEST(one_step_with_the_correction_gives_every_frame_its_column)
{
    assert_runs(DYNAMICS("mobility: {default: torsion, angles: backbone, fixman: true}") "--json");
    assert_non_null(strstr(messages(), "protocol.2: chose timestep: 10 fs"));
    assert_close(number("model.mobilities"), 13 + 2 * 6, 0);
    assert_true(fabs(number("energy.terms.fixman")) > 1);
    assert_non_null(strstr(file_text("alanine-energies.csv"), ",fixman (kJ/mol)\n"));
}

TEST(what_would_give_another_ensemble_is_refused)
{
    assert_exit(kinemol(SAMPLE("cycles: 1, moves: [{mobility: {default: cartesian, constrain: h-bonds}}]")), 2,
                "without `constrain`");
    assert_exit(kinemol(SAMPLE("cycles: 1") "--set 'forces=[{type: drag, at: {atom: name CA}, linear: 1}]'"), 2,
                "slope of an energy");
    assert_exit(kinemol(SAMPLE("cycles: 1, moves: [{steps: 0}]")), 2, "add a move with steps");
    assert_exit(kinemol(SAMPLE("cycles: 1") "--set temperature=0"), 2, "above zero");
    assert_exit(kinemol(DYNAMICS("temperature: 350") "--set mobility.fixman=true"), 2, "one temperature");
    assert_exit(kinemol(DYNAMICS("mobility: {default: rigid, angles: backbone}")), 2, "default: torsion");
    assert_exit(kinemol("eval " INPUTS "hairpin.yaml --set mobility.default=torsion --set mobility.angles=backbone"), 2,
                "no protein backbone");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_moves_are_accepted_and_recorded),
        cmocka_unit_test(fixed_atoms_stay_where_they_are),
        cmocka_unit_test(a_sample_feels_a_pull_where_dynamics_left_it),
        cmocka_unit_test(sampling_resumes_exactly),
        cmocka_unit_test(a_finished_sample_can_be_made_longer),
        cmocka_unit_test(doubtful_moves_are_warned_of),
        cmocka_unit_test(one_step_with_the_correction_gives_every_frame_its_column),
        cmocka_unit_test(what_would_give_another_ensemble_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
