/* `kinemol analyze`, as a user runs it. tests/analysis checks the measures themselves. */
#include "app/study.h"
#include "support/edits.h"

#include <hdf5.h>
#include <kinemol/analysis.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define HAIRPIN \
    INPUTS "hairpin.yaml --set 'protocol=[{do: dynamics, timestep: 1 fs, steps: 4}]' --set output.every=1fs "

static int count_lines(const char *path)
{
    int count = 0;
    for (const char *c = file_text(path); *c; c++)
        count += *c == '\n';
    return count;
}

static void assert_starts(const char *path, const char *start)
{
    assert_memory_equal(file_text(path), start, strlen(start));
}

TEST(with_no_options_it_writes_all_that_suits_and_replaces_nothing)
{
    assert_runs("run " HAIRPIN "--set output.trajectory=all.h5md");
    assert_runs("analyze all.h5md");
    assert_non_null(strstr(printed(), "5 frames, from 0 to 0.004 ps"));
    assert_starts("all-series.csv", "time (ps),potential_energy (kJ/mol),kinetic_energy (kJ/mol),total_energy (kJ/mol),"
                                    "temperature (K),rmsd (nm),rg (nm),contacts,native_contacts,canonical_pairs,");
    assert_starts("all-pairs.csv", "a,b,index_a,index_b,fraction,native,family\nA:G1,A:C14,0,13,1,1,cWW\n");
    assert_int_equal(count_lines("all-series.csv"), 6);
    assert_int_equal(count_lines("all-torsions.csv"), 6);
    assert_int_equal(count_lines("all-puckers.csv"), 15);
    assert_exit(kinemol("analyze all.h5md"), 2, "all-series.csv exists");
    assert_exit(kinemol("analyze all.h5md rsmd -o never"), 2, "these are rmsd, rmsf");
    assert_exit(kinemol("analyze all.h5md --cutoff 4ps -o never"), 2, "--cutoff");
    assert_exit(kinemol("analyze all-topology.psf"), 2, "give the .h5md file");
    assert_exit(kinemol("analyze all.h5md -o missing/x"), 1, "cannot write missing/x-series.csv");
    assert_int_not_equal(access("never-series.csv", F_OK), 0);

    assert_runs("analyze all.h5md rmsd --json -o end --from 4fs --reference all-final.pdb");
    assert_close(number("frames"), 1, 0);
    assert_close(number("means.rmsd.mean"), 0, 1e-4);
    assert_true(json_is_null(result("means.rmsd.error")));
    assert_null(json_object_get(result("means"), "rg"));
}

/* The input moves mass to the hydrogens, which a radius of gyration must not show. */
TEST(a_trajectory_of_some_atoms_gives_what_those_atoms_give_in_the_whole)
{
    const char *const atoms = "name C1? C4 P";
    assert_runs("run " HAIRPIN "--set output.trajectory=whole.h5md");
    assert_runs("analyze whole.h5md rmsd rg contacts --json --select '%s' --cutoff 8A", atoms);
    const double rmsd = number("means.rmsd.mean"), rg = number("means.rg.mean"),
                 contacts = number("means.contacts.mean");
    assert_runs("run " HAIRPIN "--set output.trajectory=part.h5md --set 'output.select=%s'", atoms);
    assert_runs("analyze part.h5md --json --select all --cutoff 8A");
    assert_close(number("means.rmsd.mean"), rmsd, 0);
    assert_close(number("means.rg.mean"), rg, 0);
    assert_close(number("means.contacts.mean"), contacts, 0);
    assert_null(json_object_get(result("means"), "rg_of_molecules"));

    const hid_t file = H5Fopen("whole.h5md", H5F_ACC_RDWR, H5P_DEFAULT);
    assert_true(H5Ldelete(file, "kinemol/forcefield_mass", H5P_DEFAULT) >= 0 && H5Fclose(file) >= 0);
    assert_runs("analyze whole.h5md rg --json --overwrite --select '%s'", atoms);
    assert_close(number("means.rg.mean"), rg, 1e-6);
}

/* A cytosine has an N1 and a C2 too, but they are other atoms than an adenine's. */
TEST(of_a_mutated_residue_only_the_backbone_is_compared)
{
    write_file("stem.yaml", "molecules: [{rna: GGCAGC}]\noutput: {trajectory: stem.h5md}\n");
    assert_runs("run stem.yaml");
    assert_runs("build stem.yaml --set molecules.0.rna=GGCCGC -o mutant.pdb");
    assert_exit(kinemol("analyze stem.h5md rmsd --json --select 'resid 4 and not element H' --reference mutant.pdb"), 0,
                "rmsd: 12 atoms");
    assert_close(number("means.rmsd.mean"), 0, 0.01);
}

/* A kill between two writes leaves the positions longer than `step`. */
TEST(the_frame_that_a_kill_left_unfinished_is_not_counted)
{
    assert_runs("run " HAIRPIN "--set output.trajectory=cut.h5md");
    const hid_t file = H5Fopen("cut.h5md", H5F_ACC_RDWR, H5P_DEFAULT);
    const hid_t steps = H5Dopen2(file, "particles/trajectory/position/step", H5P_DEFAULT);
    assert_true(H5Dset_extent(steps, (hsize_t[]){3}) >= 0 && H5Dclose(steps) >= 0 && H5Fclose(file) >= 0);
    assert_runs("analyze cut.h5md --json");
    assert_close(number("frames"), 3, 0);
    assert_int_equal(unlink("cut-topology.pdb"), 0);
    assert_exit(kinemol("analyze cut.h5md --overwrite"), 0, "109 backbone atoms"); /* by the PSF file */
    assert_int_equal(unlink("cut-topology.psf"), 0);
    assert_exit(kinemol("analyze cut.h5md --overwrite"), 0, "pass --topology");
}

TEST(a_topology_of_as_many_other_atoms_gives_a_warning)
{
    assert_runs("run " HAIRPIN "--set output.trajectory=heavy.h5md --set 'output.select=name C6'");
    assert_runs("run " HAIRPIN "--set output.trajectory=light.h5md --set \"output.select=name H1'\"");
    assert_runs("analyze light.h5md rg");
    assert_null(strstr(messages(), "warning"));
    assert_exit(kinemol("analyze heavy.h5md rg --topology light-topology.pdb"), 0, "may be of other atoms");
}

static void resize(hid_t file, const char *path, hsize_t frames)
{
    hsize_t shape[3];
    const hid_t data = H5Dopen2(file, path, H5P_DEFAULT), space = H5Dget_space(data);
    assert_true(H5Sget_simple_extent_dims(space, shape, NULL) > 0);
    shape[0] = frames;
    assert_true(H5Dset_extent(data, shape) >= 0 && H5Sclose(space) >= 0 && H5Dclose(data) >= 0);
}

TEST(what_other_programs_add_is_passed_over_and_damage_is_refused)
{
    assert_runs("run " HAIRPIN "--set output.trajectory=edited.h5md");
    hid_t file = H5Fopen("edited.h5md", H5F_ACC_RDWR, H5P_DEFAULT);
    assert_true(H5Ocopy(file, "observables/temperature", file, "observables/mine", H5P_DEFAULT, H5P_DEFAULT) >= 0);
    assert_true(H5Ocopy(file, "kinemol/input", file, "observables/remark", H5P_DEFAULT, H5P_DEFAULT) >= 0);
    resize(file, "observables/mine/step", 2);
    resize(file, "observables/mine/value", 2);
    assert_true(H5Fclose(file) >= 0);
    assert_runs("analyze edited.h5md rg --json");
    assert_close(number("frames"), 5, 0);

    file = H5Fopen("edited.h5md", H5F_ACC_RDWR, H5P_DEFAULT);
    assert_true(H5Ldelete(file, "kinemol", H5P_DEFAULT) >= 0 && H5Fclose(file) >= 0);
    assert_exit(kinemol("report edited.h5md"), 2, "was not written by kinemol");

    file = H5Fopen("edited.h5md", H5F_ACC_RDWR, H5P_DEFAULT);
    resize(file, "particles/trajectory/position/step", 1000000000);
    resize(file, "particles/trajectory/position/time", 1000000000);
    resize(file, "particles/trajectory/position/value", 1000000000);
    assert_true(H5Fclose(file) >= 0);
    assert_exit(kinemol("report edited.h5md"), 2, "is damaged");
}

TEST(an_added_observable_counts_only_as_one_number_at_each_frame)
{
    assert_runs("run " HAIRPIN "--set output.trajectory=added.h5md");
    const hid_t file = H5Fopen("added.h5md", H5F_ACC_RDWR, H5P_DEFAULT);
    const char *const names[] = {"observables/alike", "observables/vector", "observables/later", "observables/words"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        assert_true(H5Ocopy(file, "observables/temperature", file, names[k], H5P_DEFAULT, H5P_DEFAULT) >= 0);
    assert_true(H5Fclose(file) >= 0);
    edit_hdf5_file("added.h5md", "make observables/vector/value f8 5 3\nset observables/later/step 4 99\n"
                                 "make observables/words/value text 5\n");
    assert_runs("analyze added.h5md rg --json");
    assert_close(number("means.alike.mean"), number("means.temperature.mean"), 0);
    const json_t *means = result("means");
    assert_false(json_object_get(means, "vector") || json_object_get(means, "later") ||
                 json_object_get(means, "words"));
}

TEST(times_that_are_not_as_kinemol_writes_them_are_told)
{
    assert_runs("run " HAIRPIN "--set output.trajectory=joined.h5md");
    edit_hdf5_file("joined.h5md", "set particles/trajectory/position/time 3 0");
    assert_exit(kinemol("analyze joined.h5md rg"), 0, "the time runs backwards at frame 3");
    edit_hdf5_file("joined.h5md", "make particles/trajectory/position/time f8"); /* H5MD's fixed increment */
    assert_exit(kinemol("convert joined.h5md -o joined.dcd"), 2, "position/time is one number");
}

TEST(an_option_that_no_named_analysis_uses_is_told)
{
    assert_runs("run " HAIRPIN "--set output.trajectory=idle.h5md");
    assert_exit(kinemol("analyze idle.h5md rg --cutoff 0.5 --fit backbone"), 0, "uses `cutoff`; name contacts too");
    assert_non_null(strstr(messages(), "uses `fit`"));
    assert_runs("analyze idle.h5md rmsf contacts --cutoff 0.5 --fit backbone --overwrite");
    assert_null(strstr(messages(), "none of these"));
}

TEST(a_released_trajectory_is_analysed_and_reported)
{
#define RELEASED "'" KM_SOURCE_DIR "/tests/releases/0.2.1/studies/torsions.h5md'"
    assert_runs("analyze " RELEASED " --json -o old --measure 'index 0;index 1'");
    assert_close(number("frames"), 3, 0);
    assert_close(number("means.distance[index 0;index 1].spread"), 0, 1e-6); /* a bond, in torsion space */
    assert_runs("report " RELEASED " -o old.html");
}

TEST(a_mechanism_is_measured_in_metres_and_its_names_stay_text)
{
    write_file("fall.yaml",
               "units: si\n"
               "bodies: [{name: '=1+1,\"', mass: 1, mobilizer: translation}, {name: post, mass: 1, mobilizer: weld}]\n"
               "forces: [{type: gravity, g: [0, -10, 0]}]\n"
               "protocol: [{do: dynamics, integrator: adaptive, duration: 2}]\n"
               "output: {trajectory: fall.h5md, every: 0.5}\n");
    assert_runs("run fall.yaml");
    assert_runs("analyze fall.h5md rmsf --json --from 2000ms --measure 'index 0; name post'");
    assert_close(number("means.distance[index 0; name post].mean"), 20, 1e-5);
    assert_starts(
        "fall-series.csv",
        "time (s),potential_energy (J),kinetic_energy (J),total_energy (J),\"distance[index 0; name post] (m)\"\n2,");
    assert_non_null(strstr(file_text("fall-rmsf.csv"), "\n0,0,\"'=1+1,\"\"\",0\n"));

    km_trajectory *trajectory;
    km_vec3 origins[2];
    assert_ok(km_trajectory_open("fall.h5md", NULL, NULL, &trajectory, &failure));
    assert_int_equal(km_trajectory_atom_count(trajectory), 2);
    assert_ok(km_trajectory_read(trajectory, 2, NULL, origins, NULL, &failure));
    assert_close(origins[0].y, -5, 1e-5);
    assert_fails(km_trajectory_read(trajectory, km_trajectory_frame_count(trajectory), NULL, NULL, NULL, &failure),
                 KM_ERR_INPUT, "has no frame 5");
    km_trajectory_close(trajectory);
}

TEST(absent_atoms_have_no_part_in_the_density)
{
    assert_runs("run " INPUTS
                "open-argon.yaml --set output.every=0.5ps --set 'protocol=[{do: minimize, tolerance: 100},"
                "{do: dynamics, timestep: 10 fs, duration: 1 ps}]'");
    assert_runs("analyze open-argon.h5md density --json --bin 0.75nm");
    double mass = 0;
    for (size_t bin = 0; bin < 4; bin++)
        mass += json_number_value(json_array_get(result("tables.density.density.values"), bin)) / 1.66053907 * 27 / 4;
    const json_t *count = json_object_get(json_object_get(result("means"), "reservoir.argon.count"), "mean");
    assert_close(mass / json_number_value(count), 39.95, 0.01);
    assert_runs("report open-argon.h5md");
    assert_exit(kinemol("analyze open-argon.h5md rmsf -o fitted"), 2, "is absent from some frames");
    assert_runs("analyze open-argon.h5md --select 'index 0-59' -o few");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_options_it_writes_all_that_suits_and_replaces_nothing),
        cmocka_unit_test(a_trajectory_of_some_atoms_gives_what_those_atoms_give_in_the_whole),
        cmocka_unit_test(a_topology_of_as_many_other_atoms_gives_a_warning),
        cmocka_unit_test(of_a_mutated_residue_only_the_backbone_is_compared),
        cmocka_unit_test(the_frame_that_a_kill_left_unfinished_is_not_counted),
        cmocka_unit_test(what_other_programs_add_is_passed_over_and_damage_is_refused),
        cmocka_unit_test(an_added_observable_counts_only_as_one_number_at_each_frame),
        cmocka_unit_test(times_that_are_not_as_kinemol_writes_them_are_told),
        cmocka_unit_test(an_option_that_no_named_analysis_uses_is_told),
        cmocka_unit_test(a_released_trajectory_is_analysed_and_reported),
        cmocka_unit_test(a_mechanism_is_measured_in_metres_and_its_names_stay_text),
        cmocka_unit_test(absent_atoms_have_no_part_in_the_density),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
