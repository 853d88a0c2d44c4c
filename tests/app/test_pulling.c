/* The moving spring, and the way that its quantities reach every output. */
#include "app/study.h"

#include "formats/hdf5/file.h"

#include <kinemol/kinemol.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char dragged[] =
    "bodies: [{name: bead, mass: 2, mobilizer: translation, q: [1, 0, 0]}]\n"
    "forces:\n"
    "  - {type: pull, name: tug, a: {body: ground}, b: {body: bead}, stiffness: 50, speed: 0.3}\n"
    "protocol: [{do: dynamics, integrator: adaptive, accuracy: 1e-9, duration: 3}]\n";

static const char ethanes[] = "molecules: [{structure: " KM_SOURCE_DIR "/inputs/ethanes.pdb}]\n"
                              "forcefield: " KM_SOURCE_DIR "/inputs/ethanes.xml\n"
                              "temperature: 300\n"
                              "seed: 3\n"
                              "forces:\n"
                              "  - {type: pull, name: tug, stiffness: 400, a: {centre: index 0-7},\n"
                              "     b: {centre: index 8-12}}\n"
                              "protocol:\n"
                              "  - {do: dynamics, timestep: 1 fs, duration: 0.2}\n"
                              "  - {do: dynamics, timestep: 1 fs, duration: 0.6, speeds: {tug: 1},\n"
                              "     mobility: {default: cartesian}}\n"
                              "  - {do: dynamics, timestep: 1 fs, duration: 0.2}\n";

static double total_energy(void) { return number("energy.kinetic") + number("energy.potential"); }

/* Without friction it lags by (v / w) sin(w t). */
TEST(a_dragged_particle_follows_its_closed_form)
{
    write_file("dragged.yaml", dragged);
    const double k = 50, v = 0.3, w = 5, t = 3, lag = v / w * sin(w * t);
    for (int along = 0; along < 2; along++) {
        assert_runs("run dragged.yaml --json %s", along ? "--set 'forces.0.direction=[2, 0, 0]'" : "");
        assert_close(quantity("tug.length"), 1 + v * t, 1e-12);
        assert_close(quantity("tug.extension"), 1 + v * t - lag, 1e-7);
        assert_close(quantity("tug.force"), k * lag, 1e-5);
        assert_close(quantity("tug.work"), k * v * v / (w * w) * (1 - cos(w * t)), 1e-6);
    }
}

/* In the end the force is the drag's, and the work is its heat and the energy that is stored. Since the integral of the
 * force is the momentum plus the drag's impulse, the work has a closed form too. */
TEST(a_particle_with_drag_settles_to_a_steady_lag)
{
    write_file("dragged.yaml", dragged);
    assert_runs("run dragged.yaml --json --set 'forces.1={type: drag, at: {body: bead}, linear: 20}' "
                "--set protocol.0.duration=6");
    const double k = 50, v = 0.3, drag = 20, t = 6;
    assert_close(quantity("tug.force"), drag * v, 1e-6);
    assert_close(quantity("tug.work"), v * (2 * v + drag * (v * t - drag * v / k)), 1e-6);
}

TEST(under_verlet_the_work_is_the_gain_in_energy)
{
    write_file("ethanes.yaml", ethanes);
    const char *const variants[] = {"", "--set 'forces.0.direction=[1, 2, -1]'",
                                    "--set 'protocol.0.strengths.tug=[0.2, 3]'"};
    for (size_t k = 0; k < sizeof variants / sizeof *variants; k++) {
        double energy[2];
        for (int after = 0; after < 2; after++) {
            assert_runs("run ethanes.yaml --json --set forces.0.speed=2 --set 'protocol=[{do: dynamics, integrator: "
                        "verlet, timestep: 0.5 fs, steps: %d}]' %s",
                        after * 1000, variants[k]);
            energy[after] = total_energy();
        }
        assert_true(quantity("tug.work") > 10);
        assert_close(quantity("tug.work"), energy[1] - energy[0], 0.02);
    }
}

static double energy_at(km_state *state, const double q[])
{
    double energy;
    km_state_set_q(state, q);
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(state, &energy, NULL, &failure));
    return energy;
}

static void check_gradient(const km_molecules *molecules, km_vec3 direction)
{
    enum { ATOMS = 26 };
    km_system *system;
    km_state *state;
    km_pull_def def = km_pull_def_default();
    def.a = (km_site){.centre = "index 0 1 4 9"};
    def.b = (km_site){.centre = "index 8 9 15"};
    def.direction = direction, def.stiffness = 300, def.length = 1.5;
    assert_int_equal(km_molecules_atom_count(molecules), ATOMS);
    assert_ok(km_system_create(&system, &failure));
    assert_ok(
        km_system_add_molecules(system, molecules, &(km_mobility_def){.base = KM_MOBILITY_CARTESIAN}, NULL, &failure));
    assert_ok(km_system_add_pull(system, &def, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));

    double q[3 * ATOMS], forces[3 * ATOMS];
    km_vec3 on_atoms[ATOMS];
    memcpy(q, km_state_q(state), sizeof q);
    assert_true(energy_at(state, q) > 10);
    assert_ok(km_state_atom_forces(state, on_atoms, &failure));
    memcpy(forces, on_atoms, sizeof forces);
    for (int j = 0; j < 3 * ATOMS; j++) {
        const double middle = q[j], h = 1e-5;
        q[j] = middle + h;
        const double ahead = energy_at(state, q);
        q[j] = middle - h;
        assert_close(forces[j], (energy_at(state, q) - ahead) / (2 * h), 1e-5);
        q[j] = middle;
    }
    km_state_destroy(state);
    km_system_destroy(system);
}

TEST(the_force_is_the_slope_of_the_energy)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.structure = KM_SOURCE_DIR "/inputs/ethanes.pdb";
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry, def.n_entries = 1;
    def.forcefields = (const char *[]){KM_SOURCE_DIR "/inputs/ethanes.xml"}, def.n_forcefields = 1;
    km_molecules *molecules;
    assert_ok(km_molecules_create(&def, &molecules, &failure));
    check_gradient(molecules, (km_vec3){0});
    check_gradient(molecules, (km_vec3){1, -2, 0.5});
    km_molecules_destroy(molecules);
}

enum { FRAMES = 11 };

static void read_series(const char *file, const char *name, double out[FRAMES])
{
    char path[64];
    km_hdf5 h5 = {.path = file};
    snprintf(path, sizeof path, "observables/%s/value", name);
    km_hdf5_open(&h5, file, H5F_ACC_RDONLY);
    const hid_t series = km_hdf5_check(&h5, H5Dopen2(h5.file, path, H5P_DEFAULT));
    km_hdf5_read_rows(&h5, series, H5T_NATIVE_DOUBLE, 0, FRAMES, out);
    H5Dclose(series);
    km_hdf5_close(&h5);
    assert_ok(km_hdf5_outcome(&h5, &failure));
}

TEST(it_moves_only_in_its_step_and_every_output_says_so)
{
    write_file("ethanes.yaml", ethanes);
    assert_runs("run ethanes.yaml --json --set output.trajectory=steps.h5md --set output.every=0.1");
    double length[FRAMES], work[FRAMES];
    read_series("steps.h5md", "tug.length", length);
    read_series("steps.h5md", "tug.work", work);
    for (int frame = 0; frame < FRAMES; frame++)
        assert_close(length[frame] - length[0], 0.1 * fmin(6, fmax(0, frame - 2)), 1e-9);
    assert_true(work[2] == 0 && work[8] > 1 && work[10] == work[8]);
    assert_close(quantity("tug.work"), work[10], 0);

    const char *table = file_text("steps-energies.csv");
    assert_non_null(strstr(table, ",tug.extension (nm),tug.length (nm),tug.force (kJ/mol/nm),tug.work (kJ/mol)\n"));
    assert_close(strtod(strrchr(table, ',') + 1, NULL), work[10], 1e-9);
}

TEST(at_strength_zero_it_waits_and_is_then_hooked_on_slack)
{
    write_file("dragged.yaml", dragged);
    assert_runs("run dragged.yaml --json --set 'bodies.0.u=[0.3, 0, 0]' --set protocol.0.strengths.tug=0 "
                "--set 'protocol.1={do: dynamics, integrator: verlet, timestep: 0.01, duration: 2}'");
    assert_close(quantity("tug.length"), 1 + 0.3 * 5, 1e-9);
    assert_close(quantity("tug.force"), 0, 1e-8);
    assert_close(quantity("tug.work"), 0, 1e-8);
}

TEST(the_work_survives_resuming)
{
    write_file("ethanes.yaml", ethanes);
    assert_resumes_exactly("pulled", "", "ethanes.yaml");
    assert_true(quantity("tug.work") > 1);
}

TEST(faults_are_named)
{
    write_file("ethanes.yaml", ethanes);
    assert_exit(kinemol("run ethanes.yaml --set protocol.0.speeds.rope=1"), 2, "no `pull` has this name");
    assert_exit(kinemol("eval ethanes.yaml --set 'forces.0.a.centre=name XX'"), 2, "no atom");
    assert_exit(kinemol("eval ethanes.yaml --set 'forces.0.direction=[0, 0, 0]'"), 2, "points nowhere");
    assert_exit(kinemol("eval ethanes.yaml --set forces.0.name=a/b --set protocol=null"), 2, "letters, digits");
}

TEST(under_a_ramp_from_zero_it_moves_at_once_and_counts_all_its_work)
{
    write_file("dragged.yaml", dragged);
    assert_runs("run dragged.yaml --json --set 'protocol.0.strengths.tug=[0, 0.1]'");
    assert_close(quantity("tug.length"), 1 + 0.3 * 3, 1e-12);
    assert_close(quantity("tug.work"), total_energy(), 1e-6);
    assert_runs("run dragged.yaml --json --set 'protocol.0={do: dynamics, integrator: verlet, timestep: 0.01, "
                "duration: 3, strengths: {tug: [0, 0.1]}}'");
    assert_close(quantity("tug.length"), 1 + 0.3 * 3, 1e-12);
}

/* From the later starts, the rounded time falls just short of the ramp's end. */
TEST(a_ramp_to_zero_lets_go_whenever_it_begins)
{
    write_file("dragged.yaml", dragged);
    const double starts[] = {0.2, 0.7, 2.3};
    for (size_t k = 0; k < sizeof starts / sizeof *starts; k++) {
        assert_runs("run dragged.yaml --json --set 'protocol=[&hold {do: dynamics, integrator: verlet, timestep: 0.01, "
                    "duration: %g}, {<<: *hold, duration: 0.3, strengths: {tug: [1, 0]}}, {do: assemble}]'",
                    starts[k]);
        assert_close(quantity("tug.force"), 0, 0);
    }
}

TEST(a_distance_that_runs_below_zero_is_warned_of)
{
    write_file("dragged.yaml", dragged);
    assert_exit(kinemol("run dragged.yaml --set forces.0.speed=-0.34"), 0, "warning: tug.length has run to -0.02,");
    assert_runs("run dragged.yaml --set forces.0.speed=-0.34 --set 'forces.0.direction=[1, 0, 0]'");
    assert_null(strstr(messages(), "warning"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dragged_particle_follows_its_closed_form),
        cmocka_unit_test(a_particle_with_drag_settles_to_a_steady_lag),
        cmocka_unit_test(under_verlet_the_work_is_the_gain_in_energy),
        cmocka_unit_test(the_force_is_the_slope_of_the_energy),
        cmocka_unit_test(it_moves_only_in_its_step_and_every_output_says_so),
        cmocka_unit_test(at_strength_zero_it_waits_and_is_then_hooked_on_slack),
        cmocka_unit_test(the_work_survives_resuming),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(under_a_ramp_from_zero_it_moves_at_once_and_counts_all_its_work),
        cmocka_unit_test(a_ramp_to_zero_lets_go_whenever_it_begins),
        cmocka_unit_test(a_distance_that_runs_below_zero_is_warned_of),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
