/* Open systems through the command: a real fluid, the outputs, resuming, and what is refused. */
#include "app/open/fixture.h"
#include "app/study.h"

#include "base/math/constants.h"
#include "formats/hdf5/frames.h"

#include <math.h>
#include <string.h>

#define SMALL ARGON_INPUT " --set 'box=[2, 2, 2]' --set molecules.0.copies=80 --set output=null"
#define PROTOCOL(step) " --set 'protocol=[{do: minimize}, {do: dynamics, timestep: 20 fs, " step "}]'"

static const char salt[] =
    "molecules: [{structure: na.pdb, copies: 4}, {structure: cl.pdb, copies: 4}, {structure: water.pdb, copies: 3}]\n"
    "box: [3, 3, 3]\nsolvent: {model: screened}\ntemperature: 300\nseed: 2\n"
    "reservoir:\n"
    "  trials_every: 7\n"
    "  trials: 10\n"
    "  species:\n"
    "    - {name: na, select: resname NA, concentration: 0.3 M}\n"
    "    - {name: cl, select: resname CL, concentration: 0.3 M}\n"
    "    - {name: water, select: water, concentration: 0.2 M}\n"
    "protocol:\n"
    "  - {do: dynamics, timestep: 2 fs, duration: 1}\n"
    "  - {do: dynamics, timestep: 2 fs, duration: 1, mobility: {default: cartesian, constrain: h-bonds}}\n";

/* A closed run of N measures the chemical potential of going on to N + 1. The open one settles near that. */
TEST(argon_has_the_chemical_potential_that_test_insertion_gives)
{
    assert_runs("run " SMALL " --json --set reservoir.trials_every=10 --set reservoir.trials=50" PROTOCOL(
        "steps: 8000, reservoir: test"));
    assert_close(quantity("reservoir.argon.count"), 80, 0);
    const double excess = quantity("reservoir.argon.excess");
    assert_true(excess < -0.5 && quantity("reservoir.argon.excess_error") < 0.05);

    assert_runs("run " SMALL " --json --set reservoir.trials_every=10 --set reservoir.species.0.excess=%.9g "
                "--set reservoir.species.0.concentration=%.9g" PROTOCOL("steps: 8000"),
                excess, 81 / (8 * KM_PER_NM3_IN_A_MOLAR));
    assert_close(quantity("reservoir.argon.mean_count"), 81, 3);
    assert_close(number("run.mean_temperature"), 240, 6);
    assert_close(number("model.dof"), 3 * quantity("reservoir.argon.count"), 0);
}

static int count_words(const char *text, const char *word)
{
    int count = 0;
    for (; *text; text++)
        count += *text == *word && strncmp(text, word, strlen(word)) == 0;
    return count;
}

TEST(the_outputs_agree_on_who_is_present)
{
    write_file("salt.yaml", salt);
    assert_runs("run salt.yaml --json --set output.trajectory=salt.h5md");
    assert_close(quantity("reservoir.na.count"), quantity("reservoir.cl.count"), 0);
    const int count = (int)(2 * quantity("reservoir.na.count") + 3 * quantity("reservoir.water.count"));
    assert_int_equal(count_words(file_text("salt-final.pdb"), "HETATM"), count);
    assert_non_null(strstr(file_text("salt-energies.csv"), ",reservoir.na+cl.acceptance,"));

    km_frames frames;
    assert_ok(km_frames_open(&frames, "salt.h5md", &failure));
    assert_ok(km_frames_read(&frames, frames.count - 1, &failure));
    const hid_t series = km_frames_series(&frames, "kinemol/present/value", (hsize_t)frames.n_particles, 1);
    int flags[200], total = 0;
    assert_true(frames.n_particles <= 200);
    km_hdf5_read_rows(&frames.h5, series, H5T_NATIVE_INT, (hsize_t)frames.count - 1, 1, flags);
    assert_ok(km_hdf5_outcome(&frames.h5, &failure));
    for (int i = 0; i < frames.n_particles; i++) {
        assert_int_equal(flags[i], json_is_true(json_array_get(result("atoms.present"), (size_t)i)));
        assert_int_equal(flags[i], !isnan(frames.positions[i].x));
        total += flags[i];
    }
    assert_int_equal(total, count);
    H5Dclose(series);
    km_frames_close(&frames);

    assert_runs("convert salt.h5md -o salt.pdb");
    assert_true(count_words(file_text("salt.pdb"), "-999.000-999.000-999.000") > 0);
}

TEST(an_open_run_resumes_exactly)
{
    write_file("salt.yaml", salt);
    assert_resumes_exactly("resumed", "", "salt.yaml");
    assert_resumes_exactly("pair", "-000",
                           "salt.yaml --set replicas=2 --set solvent=null --set nonbonded.method=pme "
                           "--set protocol.1=null --set protocol.0.duration=0.3 "
                           "--set reservoir.species.0.excess=-400");
}

TEST(a_box_can_start_and_end_empty)
{
    assert_runs("run " SMALL " --json --set reservoir.species.0.present=0" PROTOCOL("steps: 100"));
    assert_true(quantity("reservoir.argon.count") > 5);
    assert_runs(
        "run " SMALL
        " --json --set reservoir.species.0.concentration=1e-9 --set output.final=none.pdb" PROTOCOL("steps: 500"));
    assert_close(quantity("reservoir.argon.count") + number("energy.potential") + number("energy.kinetic"), 0, 0);
}

TEST(a_pool_that_runs_out_ends_the_run)
{
    assert_exit(kinemol("run " SMALL " --set reservoir.species.0.spares=2" PROTOCOL("steps: 5000")), 1,
                "start again with more `spares`");
}

TEST(what_would_bias_the_trials_is_refused)
{
    static const char *const cases[][2] = {
        {"--set solvent.model=obc2 --set 'nonbonded={method: cutoff, cutoff: 1}' --set molecules.2=null --set "
         "reservoir.species.2=null",
         "generalized Born"},
        {"--set box=null", "needs a volume"},
        {"--set 'forces=[{type: gravity, g: [0, 0, 1]}]'", "keep all `forces` to the atoms that stay"},
        {"--set 'constraints=[{type: ball, a: {atom: index 0}, b: {body: ground}}]'", "may come and go"},
        {"--set protocol.1.mobility.constrain=none", "must be free, rigid"},
        {"--set reservoir.species.1=null", "add its counterion"},
        {"--set solvent=null --set nonbonded.method=pme --set reservoir.species.0.singly=true", "background charge"},
        {"--set protocol.0.pressure=1", "no size of its own"},
        {"--set 'exchange.temperatures=[300, 310]'", "cannot `exchange`"},
        {"--set 'reservoir.species.2.select=name O'", "select whole molecules"},
        {"--set 'reservoir.species.0.select=resname NA CL'", "make a species of each"},
        {"--set 'reservoir.species.1.select=resname NA'", "belongs to the species na"},
        {"--set reservoir.species.0.concentration=null", "give it a positive `concentration`"},
        {"--set reservoir.species.0.present=5", "the selection holds 4"},
        {"--set reservoir.species.0.name=a,b", "letters, digits"},
        {"--set reservoir=null --set protocol.0.reservoir=test", "a `reservoir` at the top"},
    };
    write_file("salt.yaml", salt);
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_exit(kinemol("run salt.yaml %s", cases[k][0]), 2, cases[k][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(argon_has_the_chemical_potential_that_test_insertion_gives),
        cmocka_unit_test(the_outputs_agree_on_who_is_present),
        cmocka_unit_test(an_open_run_resumes_exactly),
        cmocka_unit_test(a_box_can_start_and_end_empty),
        cmocka_unit_test(a_pool_that_runs_out_ends_the_run),
        cmocka_unit_test(what_would_bias_the_trials_is_refused),
    };
    return cmocka_run_group_tests(tests, write_molecules, leave_scratch_folder);
}
