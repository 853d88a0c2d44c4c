/* Input past each limit is refused, by a process that may have only 1 GB. benchmarks/limits.py times the refusals. */
#include "app/command.h"
#include "support/edits.h"

#include <stdlib.h>
#include <string.h>

/* The address sanitizer reserves terabytes, so it is asked to watch what is really used. */
#ifdef KM_SANITIZED
#define IN_ONE_GIGABYTE "env ASAN_OPTIONS=hard_rss_limit_mb=1000"
#else
#define IN_ONE_GIGABYTE "prlimit --as=1000000000"
#endif

TEST(each_excess_is_refused_by_name)
{
    assert_int_equal(system("'" KM_SOURCE_DIR "/tests/faults/write-excess' >cases.txt"), 0);
    char *cases = strdup(file_text("cases.txt")), *rest = NULL;
    int count = 0;
    for (char *name = strtok_r(cases, " ", &rest); name; name = strtok_r(NULL, " ", &rest), count++) {
        const char *words = strtok_r(NULL, "\n", &rest);
        assert_exit(await_kinemol(start_kinemol(IN_ONE_GIGABYTE, "eval %s", name)), 2, words);
    }
    free(cases);
    assert_true(count >= 28);
}

/* HDF5 makes up what was never written, so a small file may claim any size. */
TEST(a_stored_file_may_not_claim_more_than_it_holds)
{
    assert_int_equal(system("cp '" KM_SOURCE_DIR "/tests/releases/0.2.1/studies'/linkage* ."), 0);
    edit_hdf5_file("linkage.h5md", "make particles/trajectory/position/value f4 5 2000000000 3");
    assert_exit(await_kinemol(start_kinemol(IN_ONE_GIGABYTE, "report linkage.h5md")), 2, "2000 times the file's size");
    edit_hdf5_file("linkage.h5md", "make particles/trajectory/position/value f4 0 2000000000 3");
    assert_exit(await_kinemol(start_kinemol(IN_ONE_GIGABYTE, "report linkage.h5md")), 2, "2000 times the file's size");
    edit_hdf5_file("linkage-checkpoint.h5", "make identity i1 2000000000");
    assert_exit(await_kinemol(start_kinemol(IN_ONE_GIGABYTE, "run linkage.yaml --resume")), 2,
                "2000 times the file's size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_excess_is_refused_by_name),
                                       cmocka_unit_test(a_stored_file_may_not_claim_more_than_it_holds)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
