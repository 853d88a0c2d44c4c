/* `do: modes`, the map force and `kinemol map`, as a user runs them. */
#include "app/command.h"

#include <kinemol/density.h>

#include "base/math/constants.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PENDULUM                                                                              \
    "units: si\nbodies: [{name: bob, mass: 2, mobilizer: pin, in_body: {at: [0, 0.5, 0]}}]\n" \
    "forces: [{type: gravity, g: [0, -8, 0]}]\nprotocol: [{do: modes}]\noutput: {trajectory: swing.h5md}\n"

#define PEPTIDE "molecules: [{protein: A, caps: true}]\ntemperature: 300\nseed: 1\n"
#define DESCENT "{do: minimize, tolerance: 0.01}"

static int count_in(const char *text, const char *word)
{
    int count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

TEST(a_mechanism_reports_its_modes_and_again_when_resumed)
{
    write_file("swing.yaml", PENDULUM);
    for (int resumed = 0; resumed < 2; resumed++) {
        assert_runs("run swing.yaml --json --resume");
        assert_close(number("modes.frequencies.0"), 4 / (2 * KM_PI), 1e-9);
        assert_close(number("modes.lowest.0.angular_frequency"), 4, 1e-8);
        assert_close(number("modes.lowest.0.shape.bob.0"), sqrt(2), 1e-12);
    }
    assert_non_null(strstr(file_text("swing-modes.csv"), "error (Hz)\n1,0.636619772,4,"));
    assert_int_equal(access("swing-modes-1.h5md", F_OK), 0);

    assert_runs("run swing.yaml --set replicas=2 --set output.trajectory=many.h5md");
    assert_string_equal(file_text("many-001-modes.csv"), file_text("swing-modes.csv"));
}

TEST(modes_refuse_what_they_cannot_do_before_any_work)
{
    write_file("swing.yaml", PENDULUM);
    assert_exit(kinemol("run swing.yaml --set 'protocol.1={do: minimize}'"), 2, "must be the protocol's last step");
    assert_exit(kinemol("run swing.yaml --set protocol=null --set output.modes=a.csv"), 2, "ends in `do: modes`");
    write_file("taken-1.h5md", "precious");
    assert_exit(kinemol("run swing.yaml --set 'output={modes: taken.csv}'"), 2, "taken-1.h5md exists");
    write_file("big.yaml", "molecules: [{protein: GGGGGGGGGG, copies: 270}]\nforcefield: calvados2\ntemperature: 300\n"
                           "solvent: {salt: 0.1}\nbox: [40, 40, 40]\nprotocol: [{do: minimize}, {do: modes}]\n");
    assert_exit(kinemol("run big.yaml"), 2, "8100 mobilities, and the limit for modes is 8000");
}

TEST(a_molecule_gets_tables_and_animations)
{
    write_file("ala.yaml", PEPTIDE "protocol: [" DESCENT ", {do: modes, count: 2}]\noutput: {modes: ala.csv}\n");
    assert_runs("run ala.yaml --json");
    assert_null(strstr(messages(), "warning"));
    assert_close(number("modes.count"), number("model.dof") - 6, 0);
    assert_close(number("modes.lowest.1.wavenumber"), 33.35641 * number("modes.frequencies.1"), 1e-4);
    assert_true(number("modes.lowest.0.error") < 1e-2 * number("modes.frequencies.0"));
    assert_int_equal(count_in(file_text("ala.csv"), "\n"), 1 + (int)number("modes.count"));
    assert_int_equal(count_in(file_text("ala-atoms.csv"), "\n"), 1 + 22);
    assert_int_equal(count_in(file_text("ala-2.pdb"), "ENDMDL"), 20);
    char column[16];
    snprintf(column, sizeof column, "  1.00%6.2f ", number("modes.b_factors.21"));
    assert_true(number("modes.b_factors.21") > 1 && count_in(file_text("ala-1.pdb"), column) >= 20);
    assert_int_not_equal(access("ala-3.pdb", F_OK), 0);

    assert_exit(kinemol("run ala.yaml --overwrite --set protocol.0=null"), 0, "this is not a minimum");
    assert_exit(kinemol("run ala.yaml --overwrite --set mobility.fixman=true"), 0, "the Fixman term shifts");
}

TEST(modes_take_given_masses_and_not_chosen_ones)
{
    write_file("ala.yaml", PEPTIDE "protocol: [" DESCENT ", {do: modes}]\n");
    assert_runs("run ala.yaml --json");
    const double true_frequency = number("modes.frequencies.0");
    assert_runs("run ala.yaml --json --set mobility.added_inertia=0.1");
    assert_true(number("modes.frequencies.0") < 0.9 * true_frequency);
    write_file("ala.yaml", PEPTIDE "protocol: [{do: dynamics, steps: 0}, " DESCENT ", {do: modes}]\n");
    assert_exit(kinemol("run ala.yaml --json"), 0, "added_inertia");
    assert_close(number("modes.frequencies.0"), true_frequency, 0.01 * true_frequency);
}

static double correlation(void)
{
    return json_number_value(json_object_get(json_object_get(result("quantities"), "map.correlation"), "value"));
}

static void write_fit(void)
{
    write_file("fit.yaml", "molecules: [{structure: " KM_SOURCE_DIR "/inputs/2koc.pdb}]\nmobility: {default: rigid}\n"
                           "forces: [{type: map, file: hairpin.mrc.gz, resolution: 6 A}]\n"
                           "protocol: [{do: minimize, tolerance: 0.01}]\noutput: {trajectory: fit.h5md}\n");
    assert_runs("map " INPUTS "2koc.pdb --resolution 0.6nm -o hairpin.mrc.gz --overwrite");
}

TEST(a_displaced_molecule_is_pulled_back_into_its_map)
{
    write_fit();
    assert_runs("eval fit.yaml --json");
    assert_close(correlation(), 1, 1e-6);
    assert_null(strstr(messages(), "warning"));
    const double home = number("atoms.position.0.0");

    write_file("push.yaml", "molecules: [{structure: " KM_SOURCE_DIR "/inputs/2koc.pdb}]\nmobility: {default: rigid}\n"
                            "forces: [{type: gravity, g: [0.6, 0, 0]}]\noutput: {final: moved.pdb}\n"
                            "protocol: [{do: dynamics, integrator: verlet, timestep: 0.1, duration: 1}]\n");
    assert_runs("run push.yaml --json");
    assert_close(number("atoms.position.0.0"), home + 0.3, 1e-6);
    assert_exit(kinemol("run fit.yaml --json --set molecules.0.structure=moved.pdb"), 0,
                "protocol.0: map.correlation is");
    assert_true(correlation() > 0.999);
    assert_close(number("atoms.position.0.0"), home, 0.02);
    assert_non_null(strstr(file_text("fit-energies.csv"), "map (kJ/mol),map.correlation\n"));
}

TEST(a_raised_solvent_raises_the_threshold)
{
    write_fit();
    km_density *map;
    assert_ok(km_density_read("hairpin.mrc.gz", NULL, &map, &failure));
    const km_density_grid grid = km_density_describe(map);
    for (int k = 0; k < grid.size[0] * grid.size[1] * grid.size[2]; k++)
        ((float *)grid.values)[k] += 1e4f;
    assert_ok(km_density_write(map, "raised.mrc", &failure));
    km_density_destroy(map);
    assert_exit(kinemol("eval fit.yaml --json --set forces.0.file=raised.mrc --set forces.0.depth=10"), 0,
                "so the `threshold` is 1.0");
    const double chosen = number("energy.terms.map");
    assert_runs(
        "eval fit.yaml --json --set forces.0.file=raised.mrc --set forces.0.depth=10 --set forces.0.threshold=0");
    assert_true(chosen > 5 * number("energy.terms.map"));
}

/* One bright point far from the atoms would weaken a fixed depth fourfold. */
TEST(the_chosen_depth_pulls_alike_whatever_the_highest_value)
{
    write_fit();
    km_density *map;
    assert_ok(km_density_read("hairpin.mrc.gz", NULL, &map, &failure));
    const km_density_grid grid = km_density_describe(map);
    float highest = 0;
    for (int k = 0; k < grid.size[0] * grid.size[1] * grid.size[2]; k++)
        highest = fmaxf(highest, grid.values[k]);
    ((float *)grid.values)[0] = 4 * highest;
    assert_ok(km_density_write(map, "bright.mrc", &failure));
    km_density_destroy(map);
    double depth[2];
    for (int bright = 0; bright < 2; bright++) {
        assert_exit(kinemol("eval fit.yaml %s", bright ? "--set forces.0.file=bright.mrc" : ""), 0, "chose depth: ");
        depth[bright] = strtod(strstr(messages(), "chose depth: ") + strlen("chose depth: "), NULL);
    }
    assert_close(depth[1] / depth[0], 4, 0.2); /* each has two digits */
}

static void write_helix(void)
{
    write_file("helix.yaml", "molecules: [{protein: AAAAAAAAAAAA, secondary: HHHHHHHHHHHH}]\n");
    assert_runs("build helix.yaml -o helix.pdb --overwrite");
    write_file("melt.yaml", "molecules: [{structure: helix.pdb}]\nsolvent: {model: screened}\nseed: 1\n"
                            "temperature: 300\nmobility: {default: torsion}\n"
                            "forces:\n"
                            "  - {type: map, structure: helix.pdb, resolution: 0.6, depth: 0}\n"
                            "  - {type: distance, a: {atom: resid 2 and name CA}, b: {atom: resid 11 and name CA},\n"
                            "     length: 3, max_force: 350}\n"
                            "  - {type: template, stiffness: 0, select: resid 2-11 and name CA}\n"
                            "protocol: [{do: dynamics, timestep: 4 fs, duration: 8}]\n");
}

TEST(a_helix_is_held_unless_it_is_freed)
{
    write_helix();
    assert_runs("eval melt.yaml --json");
    assert_close(number("energy.terms.secondary-restraint"), 0, 0);
    assert_runs("run melt.yaml --json");
    assert_true(quantity("template.rmsd") < 0.15);
    assert_runs("run melt.yaml --json --set forces.0.secondary=free");
    assert_true(quantity("template.rmsd") > 0.3);
}

TEST(holding_a_helix_conserves_energy)
{
    write_helix();
    double energy[2];
    for (int after = 0; after < 2; after++) {
        assert_runs("run melt.yaml --json --set forces.1.max_force=1000 "
                    "--set 'protocol=[{do: dynamics, integrator: verlet, timestep: 0.5 fs, steps: %d}]'",
                    after * 800);
        energy[after] = number("energy.kinetic") + number("energy.potential");
    }
    assert_true(number("energy.terms.secondary-restraint") > 20);
    assert_close(energy[1], energy[0], 0.5);
}

TEST(a_residue_that_the_map_lacks_has_the_worst_fit_and_b_factor)
{
    write_fit();
    write_file("part.yaml", "molecules: [{structure: " KM_SOURCE_DIR "/inputs/2koc.pdb, select: not resid 14}]\n");
    assert_runs("build part.yaml -o part.pdb --overwrite");
    assert_runs("map part.pdb --resolution 0.6nm -o hairpin.mrc.gz --overwrite");
    assert_runs("run fit.yaml --overwrite --set protocol=null");
    assert_non_null(strstr(printed(), "of C 14 in chain A"));
    for (int cif = 0; cif < 2; cif++) {
        assert_runs("run fit.yaml --json --overwrite --set protocol=null --set output.final=fit.%s",
                    cif ? "cif" : "pdb");
        assert_int_equal(json_array_size(result("residue_fits")), 14);
        assert_close(number("residue_fits.6.correlation"), 1, 1e-3);
        assert_true(number("residue_fits.13.correlation") < 0.7); /* the customary bound of a poor fit */
        char columns[16];
        snprintf(columns, sizeof columns, cif ? " 1.00 %.2f " : " 1.00%6.2f ", number("residue_fits.13.correlation"));
        assert_int_equal(count_in(file_text(cif ? "fit.cif" : "fit.pdb"), columns), 32); /* its atoms */
    }
}

TEST(a_threshold_under_the_solvent_is_warned_of)
{
    write_fit();
    assert_exit(kinemol("eval fit.yaml --set forces.0.threshold=-1000"), 0, "lies above the threshold of -1000");
}

TEST(a_map_is_neither_swapped_nor_overwritten_unnoticed)
{
    write_fit();
    assert_runs("run fit.yaml --overwrite");
    assert_exit(kinemol("run fit.yaml --overwrite --set output.energies=hairpin.mrc.gz"), 2, "also an input");
    assert_exit(kinemol("map " INPUTS "2koc.pdb --resolution 0.7nm -o hairpin.mrc.gz"), 2, "exists");
    assert_exit(kinemol("map " INPUTS "2koc.pdb --resolution 7fs -o other.mrc"), 2, "--resolution");
    assert_exit(kinemol("map " INPUTS "2koc.pdb --resolution 0.7 -o other.pdb"), 2, "end the name");
    assert_runs("map " INPUTS "2koc.pdb --resolution 0.7nm -o hairpin.mrc.gz --overwrite");
    assert_exit(kinemol("run fit.yaml --resume"), 2, "forces.0.file was a map with checksum");
    assert_runs("map " INPUTS "butane.pdb --resolution 0.7nm -o hairpin.mrc.gz --overwrite");
    assert_exit(kinemol("eval fit.yaml"), 0, "hardly overlap");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mechanism_reports_its_modes_and_again_when_resumed),
        cmocka_unit_test(modes_refuse_what_they_cannot_do_before_any_work),
        cmocka_unit_test(a_molecule_gets_tables_and_animations),
        cmocka_unit_test(modes_take_given_masses_and_not_chosen_ones),
        cmocka_unit_test(a_displaced_molecule_is_pulled_back_into_its_map),
        cmocka_unit_test(a_raised_solvent_raises_the_threshold),
        cmocka_unit_test(the_chosen_depth_pulls_alike_whatever_the_highest_value),
        cmocka_unit_test(a_helix_is_held_unless_it_is_freed),
        cmocka_unit_test(holding_a_helix_conserves_energy),
        cmocka_unit_test(a_residue_that_the_map_lacks_has_the_worst_fit_and_b_factor),
        cmocka_unit_test(a_threshold_under_the_solvent_is_warned_of),
        cmocka_unit_test(a_map_is_neither_swapped_nor_overwritten_unnoticed),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
