/* Every writer, on a disk that is full and into a pipe that is closed. A limit on the size of files stands for the
 * disk. test_output and test_stopping fill it in the middle of a trajectory and of a checkpoint. */
#include "app/command.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BUTANE "butane.yaml "
#define FIND_MODES \
    "--set molecules.0.copies=1 --set protocol='[{do: minimize, tolerance: 1e-6}, {do: modes, count: 1}]'"
#define CRAMPED "prlimit --fsize=300" /* enough for the message */

static int prepare(void **fixture)
{
    if (enter_scratch_folder(fixture) != 0)
        return -1;
    write_file("butane.yaml",
               "forcefield: " KM_SOURCE_DIR "/inputs/butane.xml\n"
               "molecules: [{structure: " KM_SOURCE_DIR "/inputs/butane.pdb, copies: 8}]\n"
               "temperature: 300\nseed: 1\nprotocol: [{do: dynamics, timestep: 0.002, duration: 0.02}]\n");
    return kinemol("run " BUTANE "--set output.trajectory=run.h5md");
}

static void assert_no_drafts(void)
{
    glob_t found;
    assert_int_equal(glob("*.part*", 0, NULL, &found), GLOB_NOMATCH);
    assert_int_equal(glob(".[!.]*", 0, NULL, &found), GLOB_NOMATCH);
}

TEST(a_full_disk_is_an_error_and_spares_the_old_file)
{
    static const char *const writers[][2] = {
        {"build " BUTANE, "old.pdb"},    {"build " BUTANE, "old.cif"},
        {"build " BUTANE, "old.pdb.gz"}, {"convert run.h5md", "old.dcd"},
        {"convert run.h5md", "old.pdb"}, {"map run-final.pdb --resolution 0.8", "old.mrc"},
        {"report run.h5md", "old.html"}};
    for (size_t k = 0; k < sizeof writers / sizeof *writers; k++) {
        write_file(writers[k][1], "precious");
        assert_exit(await_kinemol(start_kinemol(CRAMPED, "%s -o %s --overwrite", writers[k][0], writers[k][1])), 1,
                    "File too large");
        assert_string_equal(file_text(writers[k][1]), "precious");
        assert_no_drafts();
    }
    assert_exit(await_kinemol(start_kinemol(CRAMPED, "analyze run.h5md rg")), 1, "File too large");
    assert_no_drafts();
    assert_exit(await_kinemol(start_kinemol(CRAMPED, "init -o new.yaml")), 1, "cannot write new.yaml");
    assert_int_not_equal(access("new.yaml", F_OK), 0);
}

TEST(a_full_disk_stops_a_run_whichever_file_meets_it)
{
    static const char *const outputs[] = {"energies=new.csv", "final=new.pdb", "checkpoint=new.h5",
                                          "trajectory=new.h5md",
                                          ("modes=modes.csv --set mobility.default=torsion " FIND_MODES)};
    for (size_t k = 0; k < sizeof outputs / sizeof *outputs; k++) {
        assert_exit(await_kinemol(start_kinemol(CRAMPED, "run " BUTANE "--set output.%s", outputs[k])), 1,
                    "File too large");
        assert_no_drafts();
    }
}

/* A launcher that gives the command a pipe with no reader in the place of one of its streams. */
static const char *with_closed_pipe(int stream)
{
    enum { SPARE = 9 };
    static char launcher[64];
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(dup2(ends[1], SPARE), SPARE);
    close(ends[0]);
    close(ends[1]);
    snprintf(launcher, sizeof launcher, "sh -c 'exec \"$@\" %d>&%d' sh", stream, SPARE);
    return launcher;
}

TEST(a_report_that_cannot_be_printed_is_an_error)
{
    static const char *const commands[] = {"run " BUTANE,         "run --json " BUTANE,
                                           "eval --json " BUTANE, "info " BUTANE,
                                           "info --json " BUTANE, "init",
                                           "generate man",        "--help"};
    for (size_t k = 0; k < sizeof commands / sizeof *commands; k++) {
        assert_exit(await_kinemol(start_kinemol(with_closed_pipe(STDOUT_FILENO), "%s", commands[k])), 1,
                    "cannot write to standard output");
        assert_exit(await_kinemol(start_kinemol("sh -c 'exec \"$@\" >/dev/full' sh", "%s", commands[k])), 1,
                    "cannot write to standard output");
    }
}

TEST(a_run_outlives_the_reader_of_its_messages)
{
    const char *launcher = with_closed_pipe(STDERR_FILENO);
    assert_exit(await_kinemol(start_kinemol(launcher, "run " BUTANE "--set seed=null --set output.final=end.pdb")), 0,
                "");
    assert_non_null(strstr(file_text("end.pdb"), "END\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_full_disk_is_an_error_and_spares_the_old_file),
                                       cmocka_unit_test(a_full_disk_stops_a_run_whichever_file_meets_it),
                                       cmocka_unit_test(a_report_that_cannot_be_printed_is_an_error),
                                       cmocka_unit_test(a_run_outlives_the_reader_of_its_messages)};
    return cmocka_run_group_tests(tests, prepare, leave_scratch_folder);
}
