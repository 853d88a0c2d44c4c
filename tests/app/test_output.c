/* The files that a run writes. */
#include "app/command.h"

#include <hdf5.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define ETHANES "run " INPUTS "ethanes.yaml --set protocol.1.duration=0.2 "

static double values[4096];

/* Reads a dataset into `values`, and returns how many it holds. */
static int read_dataset(const char *path, const char *name)
{
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT), data = H5Dopen2(file, name, H5P_DEFAULT);
    const hid_t space = H5Dget_space(data);
    const int count = (int)H5Sget_simple_extent_npoints(space);
    assert_in_range(count, 1, sizeof values / sizeof *values);
    assert_true(H5Dread(data, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    H5Sclose(space);
    H5Dclose(data);
    H5Fclose(file);
    return count;
}

TEST(frames_keep_to_one_grid_across_steps)
{
    assert_runs(ETHANES "--json --set output.trajectory=grid.h5md --set protocol.1.duration=0.25 "
                        "--set 'protocol.2={do: dynamics, integrator: adaptive, accuracy: 1e-3, duration: 0.12}' "
                        "--set 'protocol.3={do: dynamics, timestep: 0.25 fs, duration: 0.13}'");
    assert_int_equal(read_dataset("grid.h5md", "particles/trajectory/position/time"), 6);
    for (int frame = 0; frame < 6; frame++)
        assert_close(values[frame], 0.1 * frame, 1e-12);
    assert_int_equal(read_dataset("grid.h5md", "particles/trajectory/position/step"), 6);
    assert_close(values[2], 400, 0);
    assert_int_equal(read_dataset("grid.h5md", "particles/trajectory/position/value"), 6 * 26 * 3);
    assert_close(values[6 * 26 * 3 - 1], number("atoms.position.25.2"), 1e-6);
    assert_int_equal(read_dataset("grid.h5md", "observables/potential_energy/value"), 6);
    assert_close(values[5], number("energy.potential"), 1e-6);
    assert_int_equal(read_dataset("grid.h5md", "connectivity/bonds"), 2 * (3 * 7 + 1));

    assert_non_null(strstr(file_text("grid-energies.csv"), "\n400,0.2,"));
    assert_non_null(strstr(file_text("grid-topology.pdb"), "OXY A   4"));
    assert_string_not_equal(file_text("grid-final.pdb"), file_text("grid-topology.pdb"));
}

TEST(bodies_are_written_with_their_orientations)
{
    assert_runs("run " INPUTS "pendulums-free.yaml --json --set output.trajectory=swing.h5md");
    assert_int_equal(read_dataset("swing.h5md", "kinemol/bodies/position/value"), 101 * 2 * 3);
    assert_close(values[101 * 2 * 3 - 3], number("bodies.east.position.0"), 1e-12);
    read_dataset("swing.h5md", "particles/trajectory/position/value");
    assert_close(values[0], 0.8e9, 100); /* in nm, and single precision */
    read_dataset("swing.h5md", "kinemol/bodies/orientation/value");
    assert_close(values[0] * values[3], 0.5, 1e-12); /* a quarter turn about z */
}

TEST(nothing_is_overwritten_unasked)
{
    write_file("kept-final.pdb", "precious");
    assert_exit(kinemol(ETHANES "--set output.trajectory=kept.h5md"), 2, "kept-final.pdb exists");
    assert_null(strstr(messages(), "minimized"));
    assert_int_not_equal(access("kept.h5md", F_OK), 0);
    assert_string_equal(file_text("kept-final.pdb"), "precious");
    assert_runs(ETHANES "--set output.trajectory=kept.h5md --overwrite");
    assert_exit(kinemol(ETHANES "--set output.trajectory=kept.h5md"), 2, "kept.h5md exists");

    write_file("in.yaml", "bodies: [{name: a, mass: 1, mobilizer: slider}]\noutput: {energies: ./in.yaml}\n");
    assert_exit(kinemol("run in.yaml --overwrite"), 2, "also an input");
}

TEST(faulty_outputs_are_found_before_any_work)
{
    assert_exit(kinemol(ETHANES "--set output.final=absent/end.pdb"), 1, "cannot write absent/end.pdb");
    assert_null(strstr(messages(), "minimized"));
    assert_exit(kinemol(ETHANES "--set output.final=end.xyz"), 2, "end.xyz");
    assert_exit(kinemol(ETHANES "--set output.final=a.pdb --set output.topology=./a.pdb"), 2, "different names");
    assert_exit(kinemol(ETHANES "--set output.every=0.1fs"), 2, "less than the timestep");
    assert_exit(kinemol(ETHANES "--set output.trajectory=run.dcd"), 2, ".h5md");
}

TEST(a_run_that_blows_up_keeps_its_frames)
{
    assert_exit(kinemol(ETHANES "--set output.trajectory=blown.h5md "
                                "--set 'protocol.2={do: dynamics, integrator: verlet, timestep: 20 fs, steps: 500}'"),
                1, "blown.h5md keeps");
    assert_true(read_dataset("blown.h5md", "particles/trajectory/position/step") >= 3);
    assert_int_not_equal(access("blown-final.pdb", F_OK), 0);
}

TEST(a_run_that_runs_out_of_space_keeps_its_frames)
{
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){200000, usual.rlim_max}), 0);
    signal(SIGXFSZ, SIG_IGN);
    const int status = kinemol(ETHANES "--set 'output={trajectory: full.h5md, every: 0.5 fs}'");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_exit(status, 1, "cannot write full.h5md");
    const int frames = read_dataset("full.h5md", "particles/trajectory/position/step");
    assert_in_range(frames, 10, 400);
    assert_close(values[frames - 1], frames - 1, 0);
}

TEST(atoms_beyond_the_columns_of_pdb_are_saved_as_mmcif)
{
    assert_exit(kinemol(ETHANES "--set 'output={final: far.pdb}' --set protocol.0=null --set protocol.0.duration=5 "
                                "--set 'forces=[{type: gravity, g: [-10, 0, 0]}]'"),
                0, "far.pdb.cif");
    assert_non_null(strstr(file_text("far.pdb.cif"), "_atom_site"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_keep_to_one_grid_across_steps),
        cmocka_unit_test(bodies_are_written_with_their_orientations),
        cmocka_unit_test(nothing_is_overwritten_unasked),
        cmocka_unit_test(faulty_outputs_are_found_before_any_work),
        cmocka_unit_test(a_run_that_blows_up_keeps_its_frames),
        cmocka_unit_test(a_run_that_runs_out_of_space_keeps_its_frames),
        cmocka_unit_test(atoms_beyond_the_columns_of_pdb_are_saved_as_mmcif),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
