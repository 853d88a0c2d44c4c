/* Targeted dynamics: a peptide is led from a strand to a helix. */
#include "app/study.h"

#include <math.h>
#include <string.h>

static double start_morph(void)
{
    write_file("helix.yaml", "molecules: [{protein: AAAAAAAA, secondary: HHHHHHHH}]\n");
    assert_runs("build helix.yaml -o helix.pdb --overwrite");
    write_file("morph.yaml", "molecules: [{protein: AAAAAAAA}]\n"
                             "temperature: 300\nseed: 1\nsolvent: {model: screened}\nmobility: {default: torsion}\n"
                             "forces: [{type: morph, name: coil, structure: helix.pdb, stiffness: 2000}]\n"
                             "protocol: [{do: dynamics, timestep: 4 fs, duration: 8}]\n");
    assert_runs("eval morph.yaml --json");
    assert_close(number("energy.terms.morph"), 0, 0);
    assert_true(quantity("coil.rmsd") > 0.4);
    return quantity("coil.rmsd");
}

TEST(the_rmsd_follows_a_target_that_falls_evenly)
{
    const double start = start_morph();
    for (int quarter = 1; quarter < 4; quarter++) {
        assert_runs("run morph.yaml --json --set forces.0.duration=8 --set protocol.0.duration=%d", 2 * quarter);
        assert_close(quantity("coil.target"), start * (1 - quarter / 4.0), 1e-9);
        assert_close(quantity("coil.rmsd"), quantity("coil.target"), 0.03); /* its thermal spread is 0.006 */
    }
}

TEST(it_arrives_as_its_step_ends_and_then_holds)
{
    start_morph();
    assert_runs("run morph.yaml --json --set forces.0.tolerance=0.1");
    assert_close(quantity("coil.target"), 0.1, 1e-9);
    const double work = quantity("coil.work");
    assert_runs("run morph.yaml --json --set forces.0.tolerance=0.1 "
                "--set 'protocol.1={do: dynamics, timestep: 4 fs, duration: 1}'");
    assert_close(quantity("coil.target"), 0.1, 1e-9);
    assert_close(quantity("coil.rmsd"), 0.1, 0.03);
    assert_close(quantity("coil.work"), work, 1e-6);
}

TEST(it_waits_while_it_is_off_or_paused)
{
    const double start = start_morph();
    assert_runs("run morph.yaml --json --set protocol.0.duration=1 --set protocol.0.strengths.coil=0");
    assert_close(quantity("coil.target"), quantity("coil.rmsd"), 0);
    assert_runs("run morph.yaml --json --set protocol.0.duration=1 --set protocol.0.speeds.coil=0");
    assert_close(quantity("coil.target"), start, 1e-9);
    assert_runs("run morph.yaml --json --set protocol.0.duration=0.2 --set protocol.0.speeds.coil=0 "
                "--set forces.0.tolerance=0.3 --set 'protocol.1={do: dynamics, timestep: 4 fs, duration: 1}'");
    assert_close(quantity("coil.target"), 0.3, 1e-9);
}

/* The target stops between two steps. */
TEST(under_verlet_the_work_is_the_gain_in_energy)
{
    start_morph();
    double energy[2];
    for (int after = 0; after < 2; after++) {
        assert_runs("run morph.yaml --json --set forces.0.duration=0.6003 --set forces.0.tolerance=0.3 "
                    "--set 'protocol=[{do: dynamics, integrator: verlet, timestep: 1 fs, steps: %d}]'",
                    after * 800);
        energy[after] = number("energy.kinetic") + number("energy.potential");
    }
    assert_true(quantity("coil.work") > 20);
    assert_close(quantity("coil.work"), energy[1] - energy[0], 0.01 * quantity("coil.work"));
}

TEST(it_resumes_exactly)
{
    start_morph();
    assert_resumes_exactly("morph", "", "morph.yaml --set protocol.0.duration=3");
}

TEST(faults_are_named)
{
    start_morph();
    assert_exit(kinemol("run morph.yaml --set forces.0.structure=null"), 2, "structure");
    assert_exit(kinemol("run morph.yaml --set 'forces.0.select=resid 1 2 and name CA'"), 2, "at least 3 atoms");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_rmsd_follows_a_target_that_falls_evenly),
                                       cmocka_unit_test(it_arrives_as_its_step_ends_and_then_holds),
                                       cmocka_unit_test(it_waits_while_it_is_off_or_paused),
                                       cmocka_unit_test(under_verlet_the_work_is_the_gain_in_energy),
                                       cmocka_unit_test(it_resumes_exactly),
                                       cmocka_unit_test(faults_are_named)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
