/* The files that a run writes. */
#include "app/command.h"

#include "formats/hdf5/file.h"

#include <signal.h>
#include <stdlib.h>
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
    assert_exit(kinemol(ETHANES "--set 'output={energies: plain.csv.gz}'"), 0, "written as plain text");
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

TEST(a_selection_is_written_with_its_own_topology)
{
    assert_runs(ETHANES "--json --set output.trajectory=part.h5md --set 'output.select=resid 2 4 and not name H*'");
    assert_int_equal(read_dataset("part.h5md", "particles/trajectory/position/value"), 3 * 4 * 3);
    assert_close(values[2 * 4 * 3], number("atoms.position.8.0"), 1e-6);
    assert_close(values[3 * 4 * 3 - 1], number("atoms.position.25.2"), 1e-6);
    assert_int_equal(read_dataset("part.h5md", "connectivity/bonds"), 4);
    assert_close(values[3], 3, 0);
    assert_int_equal(read_dataset("part.h5md", "particles/trajectory/mass"), 4);
    assert_close(values[3], 15.999, 0);
    assert_null(strstr(file_text("part-topology.pdb"), "H11"));
    assert_non_null(strstr(file_text("part-final.pdb"), "H11"));
    assert_exit(kinemol(ETHANES "--set 'output.select=resid 9'"), 2, "no atom");
}

static double stored_bytes(const char *path)
{
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    const hid_t data = H5Dopen2(file, "particles/trajectory/position/value", H5P_DEFAULT);
    const double bytes = (double)H5Dget_storage_size(data);
    H5Dclose(data);
    H5Fclose(file);
    return bytes;
}

TEST(compression_keeps_the_precision_that_was_asked_for)
{
#define STILL "run " INPUTS "hairpin.yaml --json --set protocol=null "
    enum { LAST = 3 * 447 - 1 };
    assert_runs(STILL "--set 'output={trajectory: exact.h5md, compress: true}'");
    read_dataset("exact.h5md", "particles/trajectory/position/value");
    assert_close(values[LAST], (float)number("atoms.position.446.2"), 0);
    assert_true(stored_bytes("exact.h5md") < 12 * 447);
    assert_runs(STILL "--set 'output={trajectory: rounded.h5md, precision: 0.01 A}'");
    read_dataset("rounded.h5md", "particles/trajectory/position/value");
    assert_close(values[LAST], number("atoms.position.446.2"), 0.0005);
    assert_true(stored_bytes("rounded.h5md") < 0.75 * stored_bytes("exact.h5md"));
}

TEST(a_trajectory_converts_to_dcd_and_pdb)
{
    assert_runs(ETHANES "--json --set output.trajectory=movie.h5md");
    const double last_z = 10 * number("atoms.position.25.2");
    assert_runs("convert movie.h5md -o movie.dcd");
    int32_t words[512];
    FILE *file = fopen("movie.dcd", "rb");
    assert_non_null(file);
    const size_t count = fread(words, sizeof *words, 512, file);
    fclose(file);
    assert_int_equal(count,
                     (21 + 2) + (21 + 2) + (1 + 2) + 3 * 3 * (26 + 2)); /* each record lies between two lengths */
    assert_memory_equal(&words[1], "CORD", 4);
    assert_int_equal(words[2], 3);
    float z;
    memcpy(&z, &words[count - 2], sizeof z);
    assert_close(z, last_z, 1e-5);

    assert_exit(kinemol("convert movie.h5md -o movie.dcd"), 2, "exists");
    assert_exit(kinemol("convert movie.h5md -o movie.trr"), 2, ".xtc");
    assert_exit(kinemol("convert movie-energies.csv -o other.dcd"), 2, "another kind of file");
    assert_exit(kinemol("convert movie.h5md -o movie.pdb --topology " INPUTS "2koc.pdb"), 2, "has 26");
    assert_runs("convert movie.h5md -o movie.pdb");
    const char *model = strstr(file_text("movie.pdb"), "MODEL        3\n");
    assert_non_null(model);
    assert_close(strtod(strstr(model, " O2  OXY") + 34, NULL), last_z, 0.00051);
}

/* Replaces an attribute, as another program might have written it. */
static void put_attribute(const char *path, const char *object, const char *name, hid_t type, const void *value)
{
    km_hdf5 file = {.path = path};
    km_hdf5_open(&file, path, H5F_ACC_RDWR);
    km_hdf5_check(&file, H5Adelete_by_name(file.file, object, name, H5P_DEFAULT));
    if (type == H5T_C_S1)
        km_hdf5_put_label(&file, object, name, value);
    else
        km_hdf5_put_attribute(&file, object, name, type, 0, value);
    km_hdf5_close(&file);
    assert_ok(km_hdf5_outcome(&file, &failure));
}

TEST(conversion_heeds_a_trajectorys_units_and_format)
{
    assert_runs("run " INPUTS "apple.yaml --set 'output={trajectory: fall.h5md, every: 0.5 s}'");
    assert_runs("convert fall.h5md -o fall.dcd");
    float words[12];
    FILE *file = fopen("fall.dcd", "rb");
    assert_non_null(file);
    assert_int_equal(fread(words, sizeof words, 1, file), 1);
    fclose(file);
    assert_close(words[11] * 48.88821e-15, 0.5, 1e-6); /* CHARMM's unit of time */

    put_attribute("fall.h5md", "particles/trajectory/position/value", "unit", H5T_C_S1, "Angstrom");
    assert_exit(kinemol("convert fall.h5md -o other.dcd"), 2, "its positions in 'Angstrom'");
    put_attribute("fall.h5md", "kinemol", "format", H5T_NATIVE_INT, &(int){99});
    assert_exit(kinemol("convert fall.h5md -o other.dcd"), 2, "has format 99");
}

TEST(a_converted_chain_is_still_a_polymer_even_as_a_trace)
{
    write_file("trace.yaml", "molecules: [{protein: AGS}]\noutput: {trajectory: trace.h5md, select: name CA}\n");
    assert_runs("run trace.yaml");
    assert_runs("convert trace.h5md -o trace.pdb");
    const char *text = file_text("trace.pdb"), *last = strstr(text, "ATOM      3  CA  SER");
    assert_non_null(last);
    assert_null(strstr(text, "HETATM"));
    assert_true(strstr(text, "TER              SER A   3 \n") > last);
}

TEST(bench_accounts_for_a_whole_step_and_writes_nothing)
{
    assert_runs("bench " INPUTS "ethanes.yaml --json --set output.trajectory=timed.h5md");
    assert_int_equal(json_array_size(result("timings")), 1);
    assert_close(number("timings.0.ns_per_day") * number("timings.0.seconds_per_step"), 86400 * 0.5e-6, 1e-9);
    assert_true(number("timings.0.shares.pairs") > 0 && number("timings.0.shares.drift") > 0);
    assert_close(number("timings.0.shares.mesh"), 0, 0);
    assert_int_not_equal(access("timed.h5md", F_OK), 0);
    assert_exit(kinemol("bench " INPUTS "ethanes.yaml --set protocol.1=null"), 2, "nothing to time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_keep_to_one_grid_across_steps),
        cmocka_unit_test(bodies_are_written_with_their_orientations),
        cmocka_unit_test(a_selection_is_written_with_its_own_topology),
        cmocka_unit_test(compression_keeps_the_precision_that_was_asked_for),
        cmocka_unit_test(a_trajectory_converts_to_dcd_and_pdb),
        cmocka_unit_test(conversion_heeds_a_trajectorys_units_and_format),
        cmocka_unit_test(a_converted_chain_is_still_a_polymer_even_as_a_trace),
        cmocka_unit_test(bench_accounts_for_a_whole_step_and_writes_nothing),
        cmocka_unit_test(nothing_is_overwritten_unasked),
        cmocka_unit_test(faulty_outputs_are_found_before_any_work),
        cmocka_unit_test(a_run_that_blows_up_keeps_its_frames),
        cmocka_unit_test(a_run_that_runs_out_of_space_keeps_its_frames),
        cmocka_unit_test(atoms_beyond_the_columns_of_pdb_are_saved_as_mmcif),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
