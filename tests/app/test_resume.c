/* A study that is stopped and resumed is the study that was never stopped. */
#include "app/study.h"

#include <kinemol/forcefield.h>

#include <glob.h>
#include <hdf5.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ETHANES INPUTS "ethanes.yaml --set protocol.1.integrator=langevin "
#define HAIRPIN INPUTS "hairpin.yaml --set protocol.0.max_iterations=30 --set output.every=0.16 "
#define FIXTURES KM_SOURCE_DIR "/tests/releases/0.2.1/studies/"

TEST(torsion_space_resumes_exactly) { assert_resumes_exactly("torsion", "", HAIRPIN "--set protocol.1.duration=4"); }

TEST(loops_resume_exactly)
{
    assert_resumes_exactly("loops", "",
                           HAIRPIN "--set protocol.1.duration=1.6 --set protocol.1.timestep=8fs --threads 2 "
                                   "--set 'mobility.regions=[{select: resid 1 14, as: rigid}]'");
    assert_true(number("model.constraint_equations") > 0);
}

TEST(a_neighbour_list_resumes_exactly)
{
    assert_resumes_exactly("list", "",
                           HAIRPIN "--set protocol.1.duration=4 --set 'solvent={model: screened, salt: 0.5}'");
}

TEST(pme_and_the_barostat_resume_exactly)
{
    assert_resumes_exactly(
        "pme", "",
        HAIRPIN "--set solvent=null --set 'box=[4.5, 4.5, 4.5]' --set nonbonded.method=pme "
                "--set 'protocol.1={do: dynamics, timestep: 4 fs, steps: 200, pressure: 100, barostat_every: 7}'");
    assert_true(fabs(number("run.mean_volume") - 4.5 * 4.5 * 4.5) > 1e-3);
}

TEST(beads_resume_exactly)
{
    assert_resumes_exactly("beads", "",
                           INPUTS "two-domains.yaml --set output.every=5 --set 'protocol=[{do: minimize, "
                                  "max_iterations: 20}, {do: dynamics, steps: 1500}]'");
    assert_resumes_exactly("slab", "",
                           INPUTS "protein-rna-slab.yaml --threads 2 --set output.every=0.5 "
                                  "--set 'protocol=[{do: minimize, max_iterations: 20}, {do: dynamics, steps: 200}]'");
    assert_resumes_exactly(
        "pairing", "", INPUTS "rna-folding.yaml --set output.every=5 --set 'protocol=[{do: dynamics, steps: 1500}]'");
}

TEST(a_protocol_of_many_steps_resumes_exactly)
{
    assert_resumes_exactly(
        "steps", "",
        ETHANES "--set protocol.1.duration=1 --set output.checkpoint_every=0.37 "
                "--set 'protocol.2={do: dynamics, integrator: adaptive, accuracy: 1e-4, duration: 0.2}' "
                "--set 'protocol.3={do: dynamics, timestep: 0.5 fs, steps: 900, mobility: {default: cartesian}}' "
                "--set 'protocol.4={do: minimize}'");
    assert_resumes_exactly("linkage", "", INPUTS "four-bar.yaml");
}

TEST(replica_exchange_resumes_exactly)
{
    assert_resumes_exactly("exchange", "-000", INPUTS "butane-exchange.yaml --set protocol.0.duration=30");
    assert_same_frames("exchange-whole-003", "exchange-003");
}

TEST(a_finished_study_is_left_alone_until_it_is_made_longer)
{
#define LONGER "run " ETHANES "--json --set protocol.1.duration=%g --set output.trajectory=%s.h5md %s"
    assert_runs(LONGER, 1.0, "long", "");
    char *wanted = timeless_result();
    assert_runs(LONGER, 0.45, "grown", "--resume");
    char *short_result = timeless_result();
    assert_exit(kinemol(LONGER, 0.45, "grown", "--resume"), 0, "nothing is done");
    assert_same_result(short_result);

    assert_exit(kinemol(LONGER, 0.4, "grown", "--resume"), 2, "cannot be made shorter");
    assert_exit(kinemol(LONGER, 1.0, "grown", ""), 2, "pass --resume");
    assert_runs(LONGER, 1.0, "grown", "--resume");
    assert_same_result(wanted);
    assert_same_frames("long", "grown");
    assert_runs(LONGER, 1.0, "grown", "--resume --set 'protocol.2={do: dynamics, timestep: 1 fs, steps: 200}'");
    assert_int_equal(count_frames("grown.h5md"), 13);
    assert_runs("report grown.h5md");
    assert_non_null(strstr(file_text("grown.html"), "protocol.2={do: dynamics"));
    assert_exit(kinemol(LONGER, 2.0, "grown", "--resume --set 'protocol.2={do: dynamics, timestep: 1 fs, steps: 200}'"),
                2, "protocol.1.duration was 1, and is now 2");
}

TEST(a_changed_model_is_refused_by_name)
{
#define CHANGED "run " ETHANES "--set protocol.1.duration=0.2 --set output.trajectory=changed.h5md --resume "
    assert_exit(kinemol(CHANGED "--set seed=null"), 0, "chose seed");
    assert_exit(kinemol(CHANGED "--set seed=9000000000"), 2, "and is now 9000000000");
#define SAME CHANGED "--set seed=null "
    assert_exit(kinemol(SAME "--set temperature=150"), 2, "temperature was 100, and is now 150");
    assert_exit(kinemol(SAME "--set mobility.regions.0.as=rigid"), 2, "mobility.regions.0.as was torsion");
    assert_exit(kinemol(SAME "--set protocol.1.friction=2"), 2, "protocol.1.friction was absent");
    assert_exit(kinemol(SAME "--set output.final=mine.pdb"), 2, "output.final was absent");
    assert_exit(kinemol(SAME "--set output.trajectory=./changed.h5md"), 0, "finished");
    assert_exit(kinemol(SAME "--set replicas=2"), 2, "replicas was absent");
    assert_exit(kinemol(SAME "--set protocol.1.timestep=0.0005 --set output.checkpoint_minutes=1"), 0, "finished");

    char folder[512], *text = strdup(file_text(KM_SOURCE_DIR "/inputs/ethanes.xml"));
    assert_non_null(getcwd(folder, sizeof folder));
    write_file("copy.xml", text);
    assert_exit(kinemol(SAME "--set 'forcefield=%s/copy.xml'", folder), 0, "finished");
    strstr(text, "0.65")[3] = '6';
    write_file("copy.xml", text);
    free(text);
    assert_exit(kinemol(SAME "--set 'forcefield=%s/copy.xml'", folder), 2, "forcefield was a file with checksum");
}

TEST(other_threads_and_kernels_resume_with_a_warning)
{
#define MOVED "run " ETHANES "--json --set output.trajectory=moved.h5md --resume --set protocol.1.duration="
    assert_runs(MOVED "0.1");
    assert_exit(kinemol(MOVED "0.2 --threads 2"), 0, "another number of threads");
    const bool is_plain = strcmp(km_kernel_name(), "plain") == 0;
    assert_exit(await_kinemol(start_kinemol("env KINEMOL_KERNEL=plain", MOVED "0.3 --threads 2")), 0,
                is_plain ? "resuming" : "other kernels");
    assert_int_equal(count_frames("moved.h5md"), 4);
}

TEST(lost_and_damaged_files_are_refused)
{
#define HARMED "run " ETHANES "--set output.trajectory=harmed.h5md --resume --set protocol.1.duration="
    assert_runs(HARMED "0.2");
    assert_int_equal(rename("harmed.h5md", "away.h5md"), 0);
    assert_exit(kinemol(HARMED "0.4"), 2, "cannot read harmed.h5md");
    assert_int_equal(rename("away.h5md", "harmed.h5md"), 0);
    assert_int_equal(truncate("harmed-checkpoint.h5", 20000), 0);
    assert_int_equal(truncate("harmed-checkpoint.h5.previous", 20000), 0);
    assert_exit(kinemol(HARMED "0.4"), 2, "cannot resume from harmed-checkpoint.h5");
    assert_int_equal(unlink("harmed-checkpoint.h5"), 0);
    assert_exit(kinemol(HARMED "0.4"), 2, "harmed.h5md exists");
    assert_int_equal(count_frames("harmed.h5md"), 3);
}

TEST(the_trajectory_of_another_run_is_not_continued)
{
#define MIXED "run " ETHANES "--set output.trajectory=mixed.h5md --set protocol.1.duration="
    assert_runs(MIXED "0.2 --set seed=1");
    assert_int_equal(rename("mixed-checkpoint.h5", "kept.h5"), 0);
    assert_runs(MIXED "0.6 --set seed=2 --overwrite");
    assert_int_equal(rename("kept.h5", "mixed-checkpoint.h5"), 0);
    assert_exit(kinemol(MIXED "0.4 --set seed=1 --resume"), 2, "mixed.h5md is of another run: its seed is 2");
    assert_int_equal(count_frames("mixed.h5md"), 7);
}

static void copy_fixtures(const char *pattern)
{
    char line[1024];
    snprintf(line, sizeof line, "cp '%s'%s .", FIXTURES, pattern);
    assert_int_equal(system(line), 0);
}

static void change_checkpoint(const char *path, const char *name, uint64_t value)
{
    const hid_t file = H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT), data = H5Dopen2(file, name, H5P_DEFAULT);
    assert_true(H5Dwrite(data, H5T_NATIVE_UINT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value) >= 0);
    assert_true(H5Dclose(data) >= 0 && H5Fclose(file) >= 0);
}

/* A quarter of a picosecond is too short for rounding to grow. */
TEST(another_tree_resumes_from_the_atoms_and_a_later_format_is_refused)
{
#define TORSIONS "run torsions.yaml --json --resume --set protocol.1.duration=0.75"
    copy_fixtures("torsions*");
    assert_runs(TORSIONS);
    const double wanted = number("atoms.position.3.1");
    copy_fixtures("torsions*");
    change_checkpoint("torsions-checkpoint.h5", "replicas/0/header/layout", 1);
    assert_exit(kinemol(TORSIONS), 0, "another tree of bodies");
    assert_close(number("atoms.position.3.1"), wanted, 1e-4);
    change_checkpoint("torsions-checkpoint.h5", "checkpoint_format", 3);
    assert_exit(kinemol(TORSIONS), 2, "checkpoint format 3");
}

TEST(a_released_run_with_no_input_file_keeps_its_starter_and_says_what_has_changed)
{
#define DIMER "--json --resume --set output.every=0.5 --set protocol.1.duration="
    copy_fixtures("dimer*");
    assert_exit(kinemol("run dimer.pdb " DIMER "1.5"), 0, "molecules.0.metals: free, now bonded");
    assert_close(number("model.atoms"), 20, 0); /* one chain of the assembly's two */
    assert_int_equal(system("gzip dimer.pdb"), 0);
    assert_exit(kinemol("run dimer.pdb.gz " DIMER "2"), 0, "at 1.5 ps");
    assert_close(number("model.atoms"), 20, 0);
    assert_int_equal(count_frames("dimer.h5md"), 5);
}

/* The checkpoint is given other defaults than today's, as one of an earlier release would have. */
static void record_defaults(const char *path, const char *text)
{
    const hid_t file = H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT),
                space = H5Screate_simple(1, (hsize_t[]){strlen(text)}, NULL);
    assert_true(H5Ldelete(file, "defaults", H5P_DEFAULT) >= 0);
    const hid_t data = H5Dcreate2(file, "defaults", H5T_NATIVE_UCHAR, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    assert_true(H5Dwrite(data, H5T_NATIVE_UCHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, text) >= 0);
    assert_true(H5Dclose(data) >= 0 && H5Sclose(space) >= 0 && H5Fclose(file) >= 0);
}

TEST(recorded_defaults_fill_in_only_what_the_input_leaves_out)
{
#define SALTED                                                                                 \
    "--json --set 'solvent={model: obc2, salt: 0.1}' --set output.trajectory=kept.h5md --set " \
    "protocol.1.duration=0.16 "
    assert_runs("run " HAIRPIN SALTED);
    const double potential = number("energy.potential");
    record_defaults("kept-checkpoint.h5", "{\"solvent.salt\": \"2\"}");
    assert_exit(kinemol("run " HAIRPIN SALTED "--resume"), 0, "nothing is done");
    assert_close(number("energy.potential"), potential, 0);
    record_defaults("kept-checkpoint.h5", "{\"solvent.surface\": \"none\"}");
    assert_exit(kinemol("run " HAIRPIN SALTED "--resume"), 0, "nothing is done");
    assert_true(number("energy.potential") < potential - 10);
}

/* A choice that is filled in must give the model that it gave as a default. */
TEST(every_study_is_the_same_with_its_recorded_defaults)
{
    assert_int_equal(
        system("mkdir again && cp '" KM_SOURCE_DIR "/tests/releases/studies'/* '" FIXTURES "water-topology.pdb' again"),
        0);
    write_file("again/cell.yaml",
               "molecules: [{structure: water-topology.pdb}]\nnonbonded: {method: pme, cutoff: 0.6}\n"
               "protocol: [{do: minimize, max_iterations: 2}]\n");
    glob_t inputs;
    assert_int_equal(glob("again/*.yaml", 0, NULL, &inputs), 0);
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        assert_runs("run %s --json --resume --set 'output={checkpoint: again/%zu.h5}'", inputs.gl_pathv[i], i);
        char *wanted = timeless_result();
        assert_exit(kinemol("run %s --json --resume --set 'output={checkpoint: again/%zu.h5}'", inputs.gl_pathv[i], i),
                    0, "nothing is done");
        assert_null(strstr(messages(), "bit for bit"));
        assert_same_result(wanted);
    }
    globfree(&inputs);
}

TEST(a_later_step_that_is_changed_gets_new_defaults)
{
#define LATER "run " HAIRPIN "--json --set output.trajectory=later.h5md --resume --set protocol.1.duration=0.16 "
    assert_exit(kinemol(LATER "--set 'protocol.2={do: dynamics, steps: 5}' --max-time 0.000001s"), 75, "stopped");
    assert_runs(LATER
                "--set 'protocol.2={do: dynamics, integrator: verlet, steps: 5, mobility: {default: cartesian}}'");
    assert_non_null(strstr(messages(), "protocol.2: chose timestep: 1 fs"));
}

TEST(a_change_in_an_included_file_is_refused)
{
#define INCLUDING  \
    "run " ETHANES \
    "--set \"forcefield=$PWD/outer.xml\" --set output.trajectory=included.h5md --resume --set protocol.1.duration="
    char *text = strdup(file_text(KM_SOURCE_DIR "/inputs/ethanes.xml"));
    write_file("outer.xml", "<ForceField><Include\n file='middle.xml'/></ForceField>");
    write_file("middle.xml", "<ForceField><Include file=\"inner.xml\"/></ForceField>");
    write_file("inner.xml", text);
    assert_runs(INCLUDING "0.1");
    strstr(text, "0.65")[3] = '6';
    write_file("inner.xml", text);
    free(text);
    assert_exit(kinemol(INCLUDING "0.2"), 2, "what is included by forcefield was 2 files");
}

TEST(outputs_of_another_run_with_the_same_seed_are_not_continued)
{
#define TWIN "run " ETHANES "--set output.trajectory=%s.h5md --resume --set protocol.1.duration=%g %s"
    assert_runs(TWIN, "cold", 0.2, "");
    assert_runs(TWIN, "hot", 0.2, "--set temperature=400");
    assert_int_equal(system("mv cold.h5md own.h5md && cp hot.h5md cold.h5md"), 0);
    assert_exit(kinemol(TWIN, "cold", 0.4, ""), 2, "cold.h5md is of another run");
    assert_int_equal(system("mv own.h5md cold.h5md && cp hot-energies.csv cold-energies.csv"), 0);
    assert_exit(kinemol(TWIN, "cold", 0.4, ""), 2, "cold-energies.csv is of another run");
}

TEST(energies_that_were_saved_again_are_continued)
{
    assert_runs(TWIN, "plain", 0.4, "");
    assert_runs(TWIN, "saved", 0.2, "");
    assert_int_equal(
        system("printf %s \"$(sed 's/$/\\r/' saved-energies.csv)\" | head -c -1 >s && mv s saved-energies.csv"), 0);
    assert_runs(TWIN, "saved", 0.4, "");
    assert_int_equal(system("sed 's/$/\\r/' plain-energies.csv | cmp -s - saved-energies.csv"), 0);
    assert_int_equal(system("sed -i 's/,/;/g' saved-energies.csv"), 0);
    assert_exit(kinemol(TWIN, "saved", 0.6, ""), 2, "saved-energies.csv:1: there are 1 columns");
}

TEST(a_finished_study_writes_lost_structures_again_and_misses_lost_frames)
{
    assert_runs(TWIN, "gone", 0.2, "");
    const char *final = file_text("gone-final.pdb"), *topology = file_text("gone-topology.pdb");
    assert_true(unlink("gone-final.pdb") == 0 && unlink("gone-topology.pdb") == 0);
    assert_exit(kinemol(TWIN, "gone", 0.2, ""), 0, "wrote gone-final.pdb");
    assert_string_equal(file_text("gone-final.pdb"), final);
    assert_int_equal(strlen(file_text("gone-topology.pdb")), strlen(topology));
    assert_int_equal(unlink("gone-energies.csv"), 0);
    assert_exit(kinemol(TWIN, "gone", 0.2, ""), 2, "gone-energies.csv is missing");
    assert_int_equal(unlink("gone.h5md"), 0);
    assert_exit(kinemol(TWIN, "gone", 0.2, ""), 2, "cannot read gone.h5md");
}

TEST(a_damaged_checkpoint_falls_back_on_the_one_before)
{
#define OFTEN "--set output.checkpoint_every=0.15"
    assert_runs(TWIN, "sound", 0.6, OFTEN);
    assert_runs(TWIN, "torn", 0.4, OFTEN);
    assert_int_equal(truncate("torn-checkpoint.h5", 20000), 0);
    assert_exit(kinemol(TWIN, "torn", 0.6, OFTEN), 0, "torn-checkpoint.h5.previous, in protocol.1 at 0.3 ps");
    assert_same_frames("sound", "torn");
}

TEST(a_blow_up_is_resumed_with_a_shorter_step)
{
    write_file(
        "stiffening.yaml",
        "bodies: [{name: a, mass: 1, mobilizer: slider, u: [1]}]\n"
        "forces: [{type: joint-spring, name: spring, body: a, stiffness: 100}]\n"
        "protocol: [{do: dynamics, integrator: verlet, timestep: 0.1, duration: 100, strengths: {spring: [1, 5]}}]\n"
        "output: {trajectory: stiffening.h5md, every: 1, checkpoint_every: 19}\n");
    assert_exit(kinemol("run stiffening.yaml"), 1, "--resume goes on"); /* unstable from a strength of 4, at 75 */
    assert_exit(kinemol("run stiffening.yaml --json --resume --set protocol.0.timestep=0.01"), 0, "at 57 ps");
    assert_close(number("time"), 100, 1e-9);
    assert_close(number("run.steps"), 570 + 4300, 0);
    assert_true(number("energy.kinetic") + number("energy.potential") < 10);
    assert_int_equal(count_frames("stiffening.h5md"), 101);
}

TEST(an_exchange_goes_on_with_another_step)
{
#define EXCHANGED                                                                                    \
    "run " INPUTS "butane-exchange.yaml --json --resume --set output.trajectory=stepped.h5md --set " \
    "protocol.0.duration="
    assert_runs(EXCHANGED "2.1");
    assert_exit(kinemol(EXCHANGED "6 --set protocol.0.timestep=3fs"), 0, "goes on with a timestep of 0.003");
    assert_close(number("time"), 6, 0.003);
}

TEST(a_minimization_resumes_exactly)
{
#define RELAXED                                                                                             \
    "run " INPUTS "hairpin.yaml --json --set 'protocol=[{do: minimize, max_iterations: 4, tolerance: 0.1, " \
    "mobility: {default: cartesian}}, {do: minimize, max_iterations: 4}]' --set output=null "
    assert_runs(RELAXED);
    char *wanted = timeless_result();
    int stops = 0;
    while (kinemol(RELAXED "--resume --max-time 0.000001s") == 75)
        assert_true(++stops < 20);
    assert_int_equal(stops, 9); /* after every iteration but the last */
    assert_same_result(wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(torsion_space_resumes_exactly),
        cmocka_unit_test(loops_resume_exactly),
        cmocka_unit_test(a_neighbour_list_resumes_exactly),
        cmocka_unit_test(pme_and_the_barostat_resume_exactly),
        cmocka_unit_test(beads_resume_exactly),
        cmocka_unit_test(a_protocol_of_many_steps_resumes_exactly),
        cmocka_unit_test(replica_exchange_resumes_exactly),
        cmocka_unit_test(a_finished_study_is_left_alone_until_it_is_made_longer),
        cmocka_unit_test(a_changed_model_is_refused_by_name),
        cmocka_unit_test(other_threads_and_kernels_resume_with_a_warning),
        cmocka_unit_test(lost_and_damaged_files_are_refused),
        cmocka_unit_test(the_trajectory_of_another_run_is_not_continued),
        cmocka_unit_test(another_tree_resumes_from_the_atoms_and_a_later_format_is_refused),
        cmocka_unit_test(a_released_run_with_no_input_file_keeps_its_starter_and_says_what_has_changed),
        cmocka_unit_test(recorded_defaults_fill_in_only_what_the_input_leaves_out),
        cmocka_unit_test(every_study_is_the_same_with_its_recorded_defaults),
        cmocka_unit_test(a_later_step_that_is_changed_gets_new_defaults),
        cmocka_unit_test(a_change_in_an_included_file_is_refused),
        cmocka_unit_test(outputs_of_another_run_with_the_same_seed_are_not_continued),
        cmocka_unit_test(energies_that_were_saved_again_are_continued),
        cmocka_unit_test(a_finished_study_writes_lost_structures_again_and_misses_lost_frames),
        cmocka_unit_test(a_damaged_checkpoint_falls_back_on_the_one_before),
        cmocka_unit_test(a_blow_up_is_resumed_with_a_shorter_step),
        cmocka_unit_test(an_exchange_goes_on_with_another_step),
        cmocka_unit_test(a_minimization_resumes_exactly),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
