/* A study that is stopped and resumed is the study that was never stopped. */
#include "app/study.h"

#include <kinemol/forcefield.h>

#include <hdf5.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ETHANES INPUTS "ethanes.yaml --set protocol.1.integrator=langevin "
#define HAIRPIN INPUTS "hairpin.yaml --set protocol.0.max_iterations=30 --set output.every=0.16 "
#define FIXTURES KM_SOURCE_DIR "/tests/app/format-1/"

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
                                  "max_iterations: 20}, {do: dynamics, steps: 3000}]'");
    assert_resumes_exactly("slab", "",
                           INPUTS "protein-rna-slab.yaml --threads 2 --set output.every=0.5 "
                                  "--set 'protocol=[{do: minimize, max_iterations: 20}, {do: dynamics, steps: 200}]'");
    assert_resumes_exactly(
        "pairing", "", INPUTS "rna-folding.yaml --set output.every=5 --set 'protocol=[{do: dynamics, steps: 3000}]'");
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
    assert_resumes_exactly("exchange", "-000", INPUTS "butane-exchange.yaml --set protocol.0.duration=100");
    assert_same_frames("exchange-whole-003", "exchange-003");
}

TEST(a_finished_study_is_left_alone_until_it_is_made_longer)
{
#define LONGER "run " ETHANES "--json --set protocol.1.duration=%g --set output.trajectory=%s.h5md %s"
    assert_runs(LONGER, 1.0, "long", "");
    char *wanted = timeless_result();
    assert_runs(LONGER, 0.45, "grown", "--resume");
    char *short_result = timeless_result();
    assert_int_equal(unlink("grown-final.pdb"), 0);
    assert_exit(kinemol(LONGER, 0.45, "grown", "--resume"), 0, "nothing is done");
    assert_same_result(short_result);
    assert_int_not_equal(access("grown-final.pdb", F_OK), 0);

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
    assert_exit(kinemol(SAME "--set protocol.1.timestep=1fs"), 2, "protocol.1.timestep was 0.0005");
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

static void copy_fixtures(void) { assert_int_equal(system("cp '" FIXTURES "'* ."), 0); }

/* The fixtures were written by release 0.1.0, and are never to be made again. Half a picosecond is too short for
 * rounding to grow, so the run that goes on from them must agree with one from the start. */
static void check_fixture_resumes(const char *words)
{
    assert_runs("run old.yaml --json --set output=null --set protocol.0.duration=1");
    const double wanted = number("atoms.position.3.1");
    assert_exit(kinemol("run old.yaml --json --resume --set protocol.0.duration=1"), 0, words);
    assert_non_null(strstr(messages(), "at 0.5 ps"));
    assert_close(number("atoms.position.3.1"), wanted, 1e-5);
    assert_int_equal(count_frames("old.h5md"), 11);
}

TEST(the_first_formats_still_resume)
{
    copy_fixtures();
    assert_runs("convert old.h5md -o old.dcd");
    check_fixture_resumes("resuming");
}

static void change_checkpoint(const char *name, uint64_t value)
{
    const hid_t file = H5Fopen("old-checkpoint.h5", H5F_ACC_RDWR, H5P_DEFAULT),
                data = H5Dopen2(file, name, H5P_DEFAULT);
    assert_true(H5Dwrite(data, H5T_NATIVE_UINT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value) >= 0);
    assert_true(H5Dclose(data) >= 0 && H5Fclose(file) >= 0);
}

TEST(another_tree_resumes_from_the_atoms_and_a_later_format_is_refused)
{
    copy_fixtures();
    change_checkpoint("replicas/0/header/layout", 1);
    check_fixture_resumes("another tree of bodies");
    change_checkpoint("checkpoint_format", 2);
    assert_exit(kinemol("run old.yaml --resume"), 2, "checkpoint format 2");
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
        cmocka_unit_test(the_first_formats_still_resume),
        cmocka_unit_test(another_tree_resumes_from_the_atoms_and_a_later_format_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
