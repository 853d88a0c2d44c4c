/* `plumed`. The tests that need PLUMED itself are skipped where it cannot be loaded. */
#include "app/study.h"

#include "studies/dynamics/pressure.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ALANINE                                                                                  \
    "molecules: [{protein: A, caps: true}]\ntemperature: 300\nsolvent: {model: obc2}\nseed: 1\n" \
    "mobility: {default: torsion, hydrogen_mass: 3, added_inertia: 0.1}\n"
#define ARGON                                                                                     \
    "molecules: [{structure: " KM_SOURCE_DIR "/inputs/argon.pdb, copies: 20}]\n"                  \
    "forcefield: " KM_SOURCE_DIR "/inputs/argon.xml\nbox: [2.2, 2.3, 2.4, 80, 85, 75]\nseed: 1\n" \
    "temperature: 120\nnonbonded: {method: cutoff, cutoff: 0.8}\nsolvent: {model: vacuum}\n"
#define PHI "phi: TORSION ATOMS=2,7,8,9\n"

enum { MOST_ROWS = 20000 };

static void need_plumed(void)
{
    write_file("plumed.dat", PHI);
    write_file("alanine.yaml", ALANINE "plumed: plumed.dat\nprotocol:\n  - {do: minimize}\n"
                                       "  - {do: dynamics, timestep: 0.01, steps: 10, plumed: false}\n"
                                       "  - {do: dynamics, timestep: 0.01, steps: 200}\n");
    if (kinemol("run alanine.yaml --set protocol.2.steps=0") != 0 && strstr(messages(), "cannot load PLUMED") &&
        !getenv("PLUMED_KERNEL")) {
        print_message("PLUMED is not installed\n");
        skip();
    }
    assert_int_equal(system("rm -f HILLS* COLVAR* bck.*"), 0); // NOLINT(cert-env33-c)
}

/* A column of one of PLUMED's tables, from 0. Returns the number of rows. */
static int read_column(const char *path, int column, double out[])
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    int rows = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        char *at = line;
        assert_true(rows < MOST_ROWS && strchr(line, '\n'));
        for (int k = 0; k <= column && line[0] != '#'; k++)
            out[rows] = strtod(at, &at);
        rows += line[0] != '#';
    }
    fclose(file);
    return rows;
}

static void assert_times(const char *path, double first, double spacing, double last)
{
    static double times[MOST_ROWS];
    const int rows = read_column(path, 0, times);
    assert_int_equal(rows, lround((last - first) / spacing) + 1);
    for (int k = 0; k < rows; k++)
        assert_close(times[k], first + k * spacing, 1e-6); /* as printed */
}

static void assert_same_column(const char *path, const char *other, int column, double tolerance)
{
    static double one[MOST_ROWS], two[MOST_ROWS];
    const int rows = read_column(path, column, one);
    assert_true(rows > 0 && read_column(other, column, two) == rows);
    for (int k = 0; k < rows; k++)
        assert_close(one[k], two[k], tolerance);
}

#define OWN_BOND(a, b) \
    "--set 'forces=[{type: custom-bond, energy: 209.2*(r-0.4)^2, terms: [{atoms: [" #a ", " #b "]}]}]' "

/* 1 kcal/mol/A^2 is 418.4 kJ/mol/nm^2. The slow forces act at every other step, and the bias at each. */
TEST(a_restraint_in_other_units_moves_the_atoms_as_our_own_does)
{
    need_plumed();
    write_file("plumed.dat", "UNITS LENGTH=A ENERGY=kcal/mol TIME=fs\r\n\r\nd: DISTANCE ATOMS=1,18 # the caps\r\n"
                             "RESTRAINT ...\r\n ARG=d AT=4\r\n KAPPA=1\r\n... RESTRAINT\r\n"
                             "PRINT ARG=d STRIDE=20 FILE=COLVAR\r\n");
    const char *step = "--json --set 'protocol=[{do: dynamics, timestep: 0.005, slow_every: 2, steps: 40}]'";
    assert_runs("run alanine.yaml %s --set plumed=null " OWN_BOND(0, 17), step);
    const double x = number("atoms.position.0.0"), mean = number("run.mean_potential");
    assert_runs("run alanine.yaml %s --set plumed=null", step);
    assert_true(fabs(number("atoms.position.0.0") - x) > 1e-3);
    assert_runs("run alanine.yaml %s", step);
    assert_close(number("atoms.position.0.0"), x, 1e-6); /* the force field's floats round differently */
    assert_close(number("run.mean_potential"), mean, 1e-3);
    assert_times("COLVAR", 0, 100, 200);
}

/* A bias of 10 kJ/mol/nm^3 times the volume is a pressure. */
TEST(the_barostat_and_the_pressure_tensor_see_the_bias)
{
    need_plumed();
    write_file("argon.yaml", ARGON "protocol: [{do: dynamics, timestep: 0.01, steps: 50, pressure_every: 5}]\n");
    const char *barostat = "--set protocol.0.barostat_every=2 --set protocol.0.pressure";
    assert_runs("run argon.yaml --json %s=%.12g", barostat, 1 + 10 / KM_BAR);
    const double volume = number("run.mean_volume"), pressure = number("run.mean_pressure");
    write_file("plumed.dat", "v: VOLUME\nRESTRAINT ARG=v AT=0 SLOPE=10\nPRINT ARG=v FILE=COLVAR\n");
    assert_runs("run argon.yaml --json --set plumed=plumed.dat %s=1", barostat);
    assert_close(number("run.mean_volume"), volume, 1e-9);
    assert_close(number("run.mean_pressure"), pressure - 10 / KM_BAR, 1e-6);
    assert_times("COLVAR", 0, 0.01, 0.5);

    /* Each step has printed the volume that the barostat left it, and not that of a trial. */
    static double volumes[MOST_ROWS];
    double sum = 0;
    for (int k = read_column("COLVAR", 1, volumes) - 1; k >= 0; k--)
        sum += volumes[k];
    assert_close(sum / 51, volume, 1e-6);
}

TEST(the_virial_of_a_distance_is_that_of_our_own_bond)
{
    need_plumed();
    write_file("argon.yaml", ARGON "protocol: [{do: dynamics, timestep: 0.01, steps: 10, pressure_every: 5}]\n");
    assert_runs("run argon.yaml --json " OWN_BOND(0, 7));
    const double xx = number("run.mean_pressure_tensor.0.0"), yz = number("run.mean_pressure_tensor.1.2");
    write_file("plumed.dat", "d: DISTANCE ATOMS=1,8\nRESTRAINT ARG=d AT=0.4 KAPPA=418.4\n");
    assert_runs("run argon.yaml --json --set plumed=plumed.dat");
    assert_true(fabs(xx) > 10 && fabs(yz) > 1);
    assert_close(number("run.mean_pressure_tensor.0.0"), xx, 1e-3); /* ours is by finite differences */
    assert_close(number("run.mean_pressure_tensor.1.2"), yz, 1e-3);
}

#define METAD PHI "m: METAD ARG=phi SIGMA=0.3 HEIGHT=1 PACE=5 BIASFACTOR=6 "
#define GRID "GRID_MIN=-pi GRID_MAX=pi GRID_BIN=300 "
#define PRINT "\nPRINT ARG=phi,m.bias STRIDE=2 FILE=COLVAR\n"

/* The jobs end before the first hill, just before another, on one, and just after one. Then one is as if it had been
 * killed. */
static void assert_resumes(const char *name)
{
    char run[256], checkpoint[64];
    snprintf(run, sizeof run, "run alanine.yaml --set output.trajectory=%s.h5md --resume --set protocol.2.steps", name);
    snprintf(checkpoint, sizeof checkpoint, "%s-checkpoint.h5", name);
    assert_runs("%s=3", run);
    assert_runs("%s=24", run);
    assert_runs("%s=30", run);
    assert_runs("%s=41", run);
    assert_int_equal(link(checkpoint, "kept.h5"), 0);
    assert_runs("%s=57", run);
    assert_int_equal(rename("kept.h5", checkpoint), 0);
    assert_runs("%s=60", run);
    assert_times("HILLS", 0.05, 0.05, 0.6);
    assert_times("COLVAR", 0, 0.02, 0.6);
    assert_same_column("HILLS", "whole.hills", 3, 1e-4); /* the files round what a restart reads */
    assert_same_column("COLVAR", "whole.colvar", 2, 1e-4);
}

static void run_whole(void)
{
    assert_runs("run alanine.yaml --set protocol.2.steps=60");
    assert_int_equal(rename("HILLS", "whole.hills") | rename("COLVAR", "whole.colvar"), 0);
}

TEST(a_resumed_run_has_each_hill_once)
{
    need_plumed();
    write_file("plumed.dat", METAD PRINT);
    run_whole();
    assert_resumes("hills");

    const char *more = "run alanine.yaml --set output.trajectory=hills.h5md --resume --set protocol.2.steps=70";
    write_file("HILLS", "#! FIELDS time phi sigma_phi height biasf\n");
    assert_exit(kinemol("%s", more), 2, "HILLS no longer starts with");
    write_file("plumed.dat", METAD GRID PRINT);
    assert_exit(kinemol("%s", more), 2, "plumed was a file with checksum");
}

TEST(a_grid_that_is_read_again_goes_back_to_the_checkpoint)
{
    need_plumed();
    write_file("plumed.dat", METAD GRID "GRID_WFILE=first.grid GRID_WSTRIDE=1000\n");
    assert_runs("run alanine.yaml --set protocol.2.steps=20");
    write_file("plumed.dat", METAD GRID "GRID_RFILE=bias.grid GRID_WFILE=bias.grid GRID_WSTRIDE=1000" PRINT);
    write_file("bias.grid", file_text("first.grid"));
    run_whole();
    write_file("bias.grid", file_text("first.grid"));
    assert_resumes("grid");
}

TEST(a_kill_loses_no_hill_and_repeats_none)
{
    need_plumed();
    write_file("plumed.dat", METAD GRID PRINT "FLUSH STRIDE=1\n");
    const char *run = "run alanine.yaml --json --resume --set output.trajectory=shot.h5md --set output.every=1 "
                      "--set output.checkpoint_every=0.77 --set protocol.2.steps";
    const pid_t process = start_kinemol("", "%s=30000", run);
    struct stat found = {0};
    for (int tries = 0; stat("HILLS", &found) != 0 || found.st_size < 5000; tries++) {
        assert_true(tries < 30000);
        nap(0.002);
    }
    assert_int_equal(kill(process, SIGKILL), 0);
    await_kinemol(process);
    assert_exit(kinemol("%s=30000 --max-time 0.000001s", run), 75, "resuming");
    const long steps = 10 * lround(number("time") / 0.1) + 20;
    assert_runs("%s=%ld", run, steps);
    assert_times("HILLS", 0.05, 0.05, 0.01 * (double)steps);
    assert_times("COLVAR", 0, 0.02, 0.01 * (double)steps);
}

TEST(each_replica_has_its_own_files_and_values)
{
    need_plumed();
    write_file("variables.dat", PHI "c: CONSTANT VALUE=@replicas:1.5,{-2}\n");
    write_file("plumed.dat", "INCLUDE FILE=variables.dat\nMETAD ARG=phi SIGMA=0.3 HEIGHT=1 PACE=5 BIASFACTOR=6\n"
                             "PRINT ARG=c STRIDE=10 FILE=colvar.dat\n");
    const char *run = "run alanine.yaml --threads 2 --resume --set replicas=2 --set protocol.2.steps";
    assert_runs("%s=14", run);
    assert_runs("%s=30", run);
    static double values[MOST_ROWS];
    const char *const hills[] = {"HILLS.0", "HILLS.1"}, *const printed_to[] = {"colvar.0.dat", "colvar.1.dat"};
    for (int k = 0; k < 2; k++) {
        assert_times(hills[k], 0.05, 0.05, 0.3);
        assert_int_equal(read_column(printed_to[k], 1, values), 4);
        assert_close(values[3], k == 0 ? 1.5 : -2, 0);
    }
    write_file("variables.dat", PHI "c: CONSTANT VALUE=@replicas:1.5,3\n");
    assert_exit(kinemol("%s=40", run), 2, "the input of PLUMED with its includes was");
}

TEST(its_errors_are_ours)
{
    need_plumed();
    write_file("plumed.dat", PHI "\nMETAD ARG=psi\n");
    assert_exit(kinemol("run alanine.yaml"), 2, "plumed.dat:3: PLUMED: ERROR in input to action METAD");
    write_file("plumed.dat",
               "d: DISTANCE ATOMS=1,18\nMETAD ARG=d SIGMA=0.01 HEIGHT=1 PACE=5 GRID_MIN=0 GRID_MAX=0.1\n");
    assert_exit(kinemol("run alanine.yaml"), 1, "outside the grid");
    assert_string_equal(printed(), "");
}

/* These need no PLUMED. */
TEST(what_would_go_wrong_is_refused_by_name)
{
    static const struct {
        const char *script, *options, *words;
    } cases[] = {
        {"e: ENERGY", "", "plumed.dat:1: ENERGY is not supported"},
        {PHI "RESTRAINT ARG=phi AT=0 KAPPA=1 STRIDE=2", "", "plumed.dat:2: multiple time stepping"},
        {METAD "WALKERS_MPI", "", "multiple walkers"},
        {METAD "restart=no", "", "RESTART set to NO"},
        {METAD "GRID_RFILE=old.grid", "", "name the copy in both GRID_RFILE and GRID_WFILE"},
        {"OPES_METAD STATE_RFILE=s STATE_WFILE=s STATE_WSTRIDE=500", "", "remove STATE_WSTRIDE"},
        {PHI "PRINT ARG=phi FILE=COLVAR.gz", "", "leave out the .gz"},
        {PHI "RESTRAINT ARG=phi AT=@replicas:0,1 KAPPA=1", "--set replicas=3", "each of the 3 replicas"},
        {"METAD ...\nARG=phi", "", "plumed.dat:1: this action never ends"},
        {"INCLUDE FILE=plumed.dat", "", "does one include itself?"},
        {"# nothing", "", "has no action"},
        {"MOLINFO STRUCTURE=bare.pdb", "", "bare.pdb:1 has N as atom 3, where this system has"},
        {PHI, "--set 'exchange={temperatures: [300, 400]}'", "cannot go with replica exchange"},
        {PHI, "--set 'protocol=[{do: sample, cycles: 1}]'", "cannot bias `do: sample`"},
        {PHI, "--set 'protocol=[{do: dynamics, integrator: adaptive, duration: 1}]'", "needs a fixed time step"},
        {PHI, "--set protocol.0.plumed=false --set protocol.1.plumed=false", "leaves it none"},
        {PHI, "--set protocol.1.timestep=0.005", "PLUMED has one time step"}};
    write_file("bare.pdb", "ATOM      3  N   ALA A   2       0.000   0.000   0.000\n");
    write_file("refused.yaml", ALANINE "plumed: plumed.dat\nprotocol: [{do: dynamics, timestep: 0.01, steps: 1}, "
                                       "{do: dynamics, timestep: 0.01, steps: 1}]\n");
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        write_file("plumed.dat", cases[k].script);
        assert_exit(kinemol("run refused.yaml %s", cases[k].options), 2, cases[k].words);
    }
    write_file("plumed.dat", PHI);
    assert_exit(await_kinemol(start_kinemol("env PLUMED_KERNEL=./none.so", "run refused.yaml")), 1,
                "-c conda-forge 'plumed=");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restraint_in_other_units_moves_the_atoms_as_our_own_does),
        cmocka_unit_test(the_barostat_and_the_pressure_tensor_see_the_bias),
        cmocka_unit_test(the_virial_of_a_distance_is_that_of_our_own_bond),
        cmocka_unit_test(a_resumed_run_has_each_hill_once),
        cmocka_unit_test(a_grid_that_is_read_again_goes_back_to_the_checkpoint),
        cmocka_unit_test(a_kill_loses_no_hill_and_repeats_none),
        cmocka_unit_test(each_replica_has_its_own_files_and_values),
        cmocka_unit_test(its_errors_are_ours),
        cmocka_unit_test(what_would_go_wrong_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
