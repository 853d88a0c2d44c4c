/* Periodic inputs, as a user gives them. */
#include "app/command.h"

#include <string.h>

#define WATER "molecules: [{structure: '" KM_SOURCE_DIR "/forcefields/water.pdb'}]\ntemperature: 300\nseed: 1\n"
#define HAIRPIN "molecules: [{structure: '" KM_SOURCE_DIR "/inputs/2koc.pdb'}]\n"

TEST(impossible_boxes_and_methods_are_refused_with_the_reason)
{
    const char *const cases[][2] = {
        {HAIRPIN "nonbonded: {method: pme, cutoff: 2.1}\nbox: [5, 4, 5]", "too long for the box"},
        {"molecules: [{protein: AG}]\nnonbonded: {method: pme}", "needs a box"},
        {HAIRPIN "nonbonded: {method: pme}\nbox: [5, 5, 5]\nsolvent: {model: obc2}", "implicit solvent"},
        {HAIRPIN "solvate: {}\nsolvent: {model: obc2}", "implicit solvent"},
        {HAIRPIN "box: [5, 5, 5]", "not all-pairs"},
        {HAIRPIN "nonbonded: {method: cutoff}\nbox: [5, 5, 5, 20, 20, 90]", "no volume"},
        {HAIRPIN "nonbonded: {method: pme, tolerance: 0.5}\nbox: [5, 5, 5]", "tolerance is 0.5"},
        {HAIRPIN "nonbonded: {method: pme}\nbox: [500, 500, 500]", "would need a grid"},
        {HAIRPIN "mobility: {default: rigid}\nnonbonded: {method: cutoff, cutoff: 0.2}", ":3: nonbonded: the cutoff"},
        {HAIRPIN "solvate: {padding: 90}", "check the padding"},
        {HAIRPIN "solvate: {padding: 1}\nbox: [5, 5, 5]", "keep one"},
        {HAIRPIN "temperature: 300\nprotocol: [{do: dynamics, steps: 1, pressure: 1}]", "needs a periodic system"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        write_file("bad.yaml", cases[k][0]);
        assert_exit(kinemol("eval bad.yaml"), 2, cases[k][1]);
    }
}

TEST(angles_may_be_in_degrees_or_radians)
{
    write_file("box.yaml", HAIRPIN "nonbonded: {method: cutoff}\nbox: [3, 3, 3, 60 deg, 60 deg, 90 deg]");
    assert_runs("eval box.yaml --json");
    const double wanted = number("energy.terms.electrostatic");
    assert_runs("eval box.yaml --json --set 'box=[30 A, 3, 3, 60, 1.0471975512, 90]'");
    assert_close(number("energy.terms.electrostatic"), wanted, 1e-2);
}

TEST(the_final_structure_has_the_final_box)
{
    write_file("water.yaml", WATER "nonbonded: {method: pme, cutoff: 0.7}\n"
                                   "protocol: [{do: dynamics, steps: 16, pressure: 1 bar, barostat_every: 2}]\n"
                                   "output: {trajectory: water.h5md}");
    assert_runs("run water.yaml --json");
    assert_non_null(strstr(messages(), "timestep: 6.66667 fs"));
    assert_close(number("model.dof"), 6 * 512, 0);
    assert_close(number("run.mean_density"), 0.985, 0.04);
    const double wanted = number("energy.potential");
    assert_true(strncmp(strstr(file_text("water-final.pdb"), "CRYST1"),
                        strstr(file_text("water-topology.pdb"), "CRYST1"), 15) != 0);
    assert_runs("eval water.yaml --json --set molecules.0.structure=water-final.pdb");
    assert_close(number("energy.potential"), wanted, 20); /* the file rounds the positions */
}

TEST(a_cell_that_is_found_to_be_full_of_water_can_have_a_barostat)
{
    write_file("found.yaml", WATER "protocol: [{do: dynamics, steps: 2, pressure: 1 bar}]");
    assert_runs("run found.yaml --json");
    assert_close(number("run.mean_density"), 0.985, 0.04);
}

TEST(a_blowup_names_a_clash_across_a_face)
{
    write_file("three.pdb", "HETATM    1 AR    AR A   1       0.100   0.000   0.000\n"
                            "HETATM    2 AR    AR A   2      15.000   0.000   0.000\n"
                            "HETATM    3 AR    AR A   3      29.600   0.000   0.000\n");
    write_file("three.yaml", "molecules: [{structure: three.pdb}]\nforcefield: '" KM_SOURCE_DIR "/inputs/argon.xml'\n"
                             "box: [3, 3, 3]\nnonbonded: {method: cutoff}\n"
                             "protocol: [{do: dynamics, integrator: verlet, timestep: 10 fs, steps: 5}]\n");
    assert_exit(kinemol("run three.yaml"), 1, "0.050 nm from");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impossible_boxes_and_methods_are_refused_with_the_reason),
        cmocka_unit_test(angles_may_be_in_degrees_or_radians),
        cmocka_unit_test(the_final_structure_has_the_final_box),
        cmocka_unit_test(a_cell_that_is_found_to_be_full_of_water_can_have_a_barostat),
        cmocka_unit_test(a_blowup_names_a_clash_across_a_face),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
