/* GROMACS systems. The reference values are those of GROMACS 2026.3, from benchmarks/validate_gromacs.py. */
#include "app/study.h"

#include "base/math/vec3.h"
#include "support/samples.h"

#include <kinemol/kinemol.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SAMPLES KM_SOURCE_DIR "/tests/formats/gromacs/"

static const char *original(const char *name)
{
    char path[512];
    snprintf(path, sizeof path, SAMPLES "%s", name);
    return file_text(path);
}

/* Copies the sample here, with `old` replaced in one of its files. */
static void copy_sample(const char *edited, const char *old, const char *with)
{
    static const char *const names[] = {"forms.top", "forms.gro", "forms.mdp", "reference.gro",
                                        "types.ff/forcefield.itp"};
    mkdir("types.ff", 0777);
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        write_file(names[k],
                   edited && strstr(names[k], edited) ? replaced(original(names[k]), old, with) : original(names[k]));
    write_file("in.yaml", "molecules: [{top: forms.top, reference: reference.gro}]\nseed: 1");
}

static km_vec3 vector_of(const char *name, int atom)
{
    double v[3];
    for (int k = 0; k < 3; k++) {
        char path[64];
        snprintf(path, sizeof path, "atoms.%s.%d.%d", name, atom, k);
        v[k] = number(path);
    }
    return (km_vec3){v[0], v[1], v[2]};
}

static double distance(int a, int b) { return km_distance(vector_of("position", a), vector_of("position", b)); }

TEST(every_function_type_has_the_energy_that_gromacs_gives_it)
{
    static const struct {
        const char *old, *with;
        double energy;
    } cases[] = {{"-DPOSRES -D", "-DGEOMETRIC -D", 124.4143},
                 {"hbonds", "all-bonds", 145.6622},
                 {"title", "refcoord-scaling = all ;", 154.0056},
                 {"title", "refcoord-scaling = com ;", 150.0355},
                 {"Reaction-Field", "cut-off\nvdw-modifier = none", 150.4674},
                 {"Cut-off", "Shift\nrvdw_switch = 0.6", 150.2177},
                 {"title", "title", 150.0355}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        copy_sample("mdp", cases[k].old, cases[k].with);
        assert_runs("eval in.yaml --json");
        assert_close(number("energy.potential"), cases[k].energy, 3e-4); /* GROMACS has positions in single precision */
    }
    assert_near(vector_of("force", 4), ((km_vec3){48.5895, -95.0507, 18.1785}), 2e-3);
    assert_near(vector_of("force", 17), ((km_vec3){1.56367, -33.3833, 108.994}), 2e-3);
    assert_near(vector_of("force", 21), ((km_vec3){14.2288, 30.5909, 39.7204}), 2e-3);
    assert_int_equal(number("model.constraint_equations"), 12);
    assert_non_null(strstr(messages(), "Sites: dropped 4 terms"));
}

TEST(bonds_and_angles_place_the_hydrogens_that_have_no_parameters)
{
    write_file("plain.mdp", "coulombtype = cut-off");
    write_file("in.yaml", "molecules: [{top: " SAMPLES "hydrogens.top, mdp: plain.mdp}]");
    assert_runs("eval in.yaml --json");
    assert_close(number("energy.potential"), -38.2461, 3e-4);
    assert_close(distance(0, 2), 0.102, 1e-9);
    assert_close(distance(8, 9), 0.111, 1e-9);
    assert_int_equal(remove("plain.mdp"), 0);
}

TEST(the_factor_that_martinize_gives_a_spring_counts_for_nothing_as_in_gromacs)
{
    for (int k = 0; k < 2; k++) {
        copy_sample("top", "3  4  1  0.3  400",
                    k ? "3 4 1 0.3 400*0.5" : "#define RUBBER_FC 400\n3 4 1 0.3 RUBBER_FC*1.000");
        assert_runs("eval in.yaml --json");
        assert_close(number("energy.potential"), 150.0355, 3e-4);
        assert_int_equal(strstr(messages(), "written as products") != NULL, k);
    }
}

TEST(other_line_ends_and_an_installed_force_field_change_nothing)
{
    copy_sample(NULL, NULL, NULL);
    assert_runs("eval in.yaml --json");
    const double energy = number("energy.potential");
    for (int k = 0; k < 4; k++) {
        copy_sample((const char *[]){"top", "forms.gro", "mdp", "itp"}[k], "\n", "\r\n");
        assert_runs("eval in.yaml --json");
        assert_close(number("energy.potential"), energy, 0);
    }
    assert_int_equal(remove("types.ff/forcefield.itp"), 0);
    assert_exit(kinemol("eval in.yaml"), 2, "forms.top, line 2: cannot find types.ff/forcefield.itp");
    assert_int_equal(await_kinemol(start_kinemol("env GMXLIB='absent:" SAMPLES "'", "eval in.yaml --json")), 0);
    assert_close(number("energy.potential"), energy, 0);
}

TEST(what_is_lacking_or_wrong_is_refused_by_name)
{
    static const char *const cases[][4] = {
        {"top", "Unused  0", "Unused  1", "line 10: function 8 (tabulated) of [ bonds ] is not supported"},
        {"top", "[ cmap ]", "[ polarization ]", "[ polarization ] is not supported"},
        {"top", "[ cmap ]", "[ cmaps ]", "no directive [ cmaps ]"},
        {"top", "stiff_bond", "1 stif_bond", "a parameter is 'stif_bond'"},
        {"top", "0.28  20  8", "0.28  20", "(Morse) of [ bonds ] takes 3 parameters, not 2"},
        {"top", "1  2  3  1\n", "2  3  4  1\n", "[ angletypes ] has no line of function 1 for C N C"},
        {"top", "1  0.2  0.5", "1", "the bonds and angles of Sites do not place the virtual site 8"},
        {"top", "1  3  1  0.48", "4  8  1  0.48", "the constraint 4 8 of Sites is on a virtual site"},
        {"top", "Chain   2", "Chain   3", "forms.gro has 38 atoms, but forms.top has 48"},
        {"top", "#endif", "", "has no #endif"},
        {"top", "#ifdef", "#if", "#if POSRES is not supported"},
        {"top", "types.ff/forcefield.itp", "forms.top", "includes itself"},
        {"itp", "1  0.30  900", "stiff_bond", "stands for itself"},
        {"itp", "1  2  yes", "2  2  yes", "Buckingham"},
        {"itp", "0.0  V", "0.0  S", "shell"},
        {"forms.gro", "   38\n", "   39\n", "line 41: columns 29 to 36"},
        {"mdp", "free_energy = no", "free_energy = yes", "line 19: free_energy = yes is not supported"},
        {"mdp", "title = forms", "freezegrps = Protein", "`as: fixed`"},
        {"mdp", "title = forms", "E-z = 1 0.5 0", "electric field"},
        {"mdp", "Cut-off", "PME", "vdw_type = PME is not supported"},
        {"mdp", "ref_t = 280", "ref_t = 280 300", "share one thermostat"},
        {"mdp", "rvdw", "rvwd", "rvwd = 1.1 sets no key that is known"},
        {"mdp", "title = forms", "Epsilon-R = 1", "was given on line 2"}};
    km_molecule_def entry = km_molecule_def_default();
    entry.top = "forms.top", entry.coordinates = "forms.gro", entry.mdp = "forms.mdp";
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        km_molecules *molecules;
        copy_sample(cases[k][0], cases[k][1], cases[k][2]);
        assert_fails(try_entry(entry, NULL, &molecules), KM_ERR_INPUT, cases[k][3]);
    }
    copy_sample(NULL, NULL, NULL);
    assert_exit(kinemol("eval in.yaml --set forcefield=amber14"), 2, "a whole system with its own force field");
    write_file("other.top", original("forms.top"));
    assert_exit(kinemol("eval other.top"), 2, "several .gro files lie beside other.top: forms.gro, reference.gro");
}

TEST(a_program_gets_the_run_parameters)
{
    copy_sample("mdp", "title",
                "mass-repartition-factor = 1.5\npcoupl = Berendsen\npcoupltype = surface-tension\n"
                "ref-p = 40 2\ncompressibility = 1e-4 0 ;");
    km_molecules *molecules =
        load_entry((km_molecule_def){.top = "forms.top", .coordinates = "forms.gro", .mdp = "forms.mdp"});
    km_forcefield_def forcefield;
    km_dynamics_def dynamics;
    assert_true(km_molecules_run_parameters(molecules, &forcefield, &dynamics));
    assert_true(forcefield.epsilon_r == 2.5 && isinf(forcefield.epsilon_rf) && forcefield.cutoff == 1.1);
    assert_true(dynamics.method == KM_METHOD_LANGEVIN && dynamics.friction == 2 && dynamics.temperature == 280);
    assert_true(dynamics.coupling == KM_SEMI_ISOTROPIC && dynamics.surface_tension == 40 && dynamics.pressure == 2);
    assert_true(dynamics.fixed_axes[2] && !dynamics.fixed_axes[1]);
    const km_atom_parameters *atoms = molecules->parameters.atoms;
    assert_true(atoms[8].mass == 3 && atoms[7].mass == 11 && atoms[36].mass == 2); /* SETTLE is no bond */
    km_molecules_destroy(molecules);
}

TEST(the_mdp_gives_the_defaults_of_a_run_and_the_input_overrules_them)
{
    copy_sample("mdp", "title", "pcoupl = c-rescale\nref-p = 1\ncompressibility = 1e-4 ;");
    const double volume = 3.0 * 3.2 * 3.4;
    assert_runs("run forms.top --json --overwrite --set seed=1 --set protocol.0.barostat_every=2");
    assert_close(number("time"), 50 * 0.002, 1e-12);
    assert_int_equal(count_frames("forms.h5md"), 6);
    assert_true(fabs(number("run.mean_volume") - volume) > 1e-3);
    assert_runs("run forms.top --json --overwrite --set protocol.0.pressure=null --set protocol.0.timestep=1fs");
    assert_close(number("time"), 50 * 0.001, 1e-12);
    assert_close(number("run.mean_volume"), volume, 1e-9);
    assert_runs("run in.yaml --json --set 'protocol=[{do: dynamics, integrator: bussi, steps: 30, pressure: null}]'");
    assert_close(number("run.mean_volume"), volume, 1e-9);
    assert_runs("run forms.top --overwrite --set output.trajectory=named.h5md");
    assert_int_equal(count_frames("named.h5md"), 6);
}

TEST(what_a_run_cannot_take_from_the_mdp_is_said)
{
    copy_sample("mdp", "title", "gen-vel = yes\ngen-temp = 100\ntinit = 50 ;");
    assert_exit(kinemol("run forms.top --overwrite"), 0, "not at gen-temp = 100");
    assert_non_null(strstr(messages(), "not at the 50 ps of tinit"));
    write_file("forms.mdp", replaced(file_text("forms.mdp"), "nsteps = 50", "nsteps = 60"));
    assert_exit(kinemol("run forms.top --resume"), 2, "--set protocol.0.duration");
    copy_sample("mdp", "nsteps = 50", "nsteps = -1");
    assert_exit(kinemol("run forms.top --overwrite"), 2, "nsteps = -1");
    copy_sample("mdp", "nsteps = 50", "nsteps = 0");
    assert_runs("eval forms.top");
    assert_exit(kinemol("eval in.yaml --set 'molecules=[{structure: forms.gro}]' --set forcefield=amber14"), 2,
                "goes with its GROMACS topology");
}

/* Atoms that a spring pulls to their references, and that feel nothing else. */
static void write_held_atoms(int count, const char *mdp, const char *gro, const char *reference)
{
    char top[400];
    snprintf(top, sizeof top,
             "[defaults]\n1 2\n[atomtypes]\nX 40 0 A 0 0\n[moleculetype]\nM 1\n[atoms]\n1 X 1 M X 1\n"
             "[position_restraints]\n1 1 100 100 100\n[system]\nheld\n[molecules]\nM %d\n",
             count);
    mkdir("held", 0777);
    write_file("held/held.top", top);
    write_file("held/held.mdp", mdp);
    write_file("held/held.gro", gro);
    write_file("held/reference.gro", reference);
}

#define HELD "held/held.top --json --set molecules.0.reference=reference.gro"
#define ATOM_AT(place) "    1M        X    1" place "\n"
#define ORIGIN ATOM_AT("   0.000   0.000   0.000")
#define DODECAHEDRON "8 8 5.657 0 0 0 0 4 4\n"

TEST(a_position_restraint_takes_the_nearest_image_in_a_slanted_box)
{
    write_held_atoms(1, "nsteps = 1", "\n1\n" ATOM_AT("   3.900   3.800   2.700") DODECAHEDRON,
                     "\n1\n" ORIGIN DODECAHEDRON);
    assert_runs("eval " HELD);
    assert_close(number("energy.potential"), 50 * (0.1 * 0.1 + 0.2 * 0.2 + 2.957 * 2.957), 1e-6);
}

/* At the start the largest force is 15, and the RMS force is 5. */
TEST(a_minimization_meets_emtol_on_every_atom_within_nsteps)
{
    write_held_atoms(3, "integrator = steep\nemtol = 12\nnsteps = -1",
                     "\n3\n" ATOM_AT("   0.150   0.000   0.000") ATOM_AT("   2.000   0.000   0.000")
                         ATOM_AT("   4.000   0.000   0.000") DODECAHEDRON,
                     "\n3\n" ORIGIN ATOM_AT("   2.000   0.000   0.000") ATOM_AT("   4.000   0.000   0.000")
                         DODECAHEDRON);
    assert_exit(kinemol("run --overwrite " HELD), 0, "{do: minimize}");
    assert_true(km_norm(vector_of("force", 0)) <= 12);
    write_file("held/held.mdp", "integrator = steep\nemtol = 0.01\nnsteps = 100");
    assert_runs("run --overwrite " HELD);
    assert_true(km_norm(vector_of("force", 0)) <= 0.01);
    copy_sample("mdp", "= sd", "= steep\nemtol = 0");
    assert_exit(kinemol("run forms.top --overwrite"), 0, "after 50 iterations");
    assert_exit(kinemol("run forms.top --overwrite --set protocol.0.max_iterations=3"), 0, "after 3 iterations");
}

/* Atoms 4 and 6 of a chain are constrained, and so is the bond from 8 to the hydrogen. */
TEST(constraints_hold_between_bodies_and_free_atoms_and_energy_is_conserved)
{
    static const char *const mobilities[] = {
        "{regions: [{select: index 0-3, as: rigid}]}",
        "{regions: [{select: index 0-3, as: rigid}, {select: index 5-7, as: rigid}]}",
        "{regions: [{select: index 0-3, as: fixed}]}"};
    copy_sample("mdp", "rvdw = 1.1", "rvdw = 1.1\nvdw-modifier = force-switch");
    for (size_t k = 0; k < sizeof mobilities / sizeof *mobilities; k++) {
        double total[2];
        for (int late = 0; late < 2; late++) {
            assert_runs("run in.yaml --json --set 'mobility=%s' --set 'protocol=[{do: dynamics, integrator: verlet, "
                        "timestep: 0.5 fs, steps: %d}]'",
                        mobilities[k], late ? 1000 : 1);
            total[late] = number("energy.kinetic") + number("energy.potential");
        }
        assert_close(total[1], total[0], 0.1); /* of some 300 kJ/mol, at the second order of the step */
        assert_close(distance(3, 5), 0.5, 1e-7);
        assert_close(distance(7, 8), 0.28, 1e-7);
        assert_close(distance(36, 37), 0.1633, 1e-7);
    }
}

TEST(a_run_resumes_exactly_unless_an_included_file_has_changed)
{
    copy_sample(NULL, NULL, NULL);
    write_file("in.yaml", "molecules: [{top: forms.top}]\nseed: 1\nprotocol: [{do: dynamics}]\n"
                          "mobility: {regions: [{select: index 0-3, as: rigid}]}\noutput: {trajectory: a.h5md}");
    assert_runs("run in.yaml --json --overwrite --set protocol.0.steps=40");
    const double energy = number("energy.potential");
    assert_runs("run in.yaml --overwrite --set protocol.0.steps=20");
    assert_runs("run in.yaml --json --resume --set protocol.0.steps=40");
    assert_close(number("energy.potential"), energy, 0);
    write_file("types.ff/forcefield.itp", replaced(original("types.ff/forcefield.itp"), "0.31  800", "0.31  801"));
    assert_exit(kinemol("run in.yaml --resume"), 2, "the topology with its includes");
}

#define MARTINI KM_SOURCE_DIR "/inputs/martini-domains"

static km_vec3 centre_of_mass(km_trajectory *trajectory, int frame, const km_molecules *molecules)
{
    const int n = km_trajectory_atom_count(trajectory);
    km_vec3 *x = calloc((size_t)n, sizeof *x), sum = {0};
    assert_ok(km_trajectory_read(trajectory, frame, NULL, x, NULL, NULL));
    double mass = 0;
    for (int i = 0; i < n; i++) {
        sum = km_add_scaled(sum, molecules->parameters.atoms[i].mass, x[i]);
        mass += molecules->parameters.atoms[i].mass;
    }
    free(x);
    return km_scale(1 / mass, sum);
}

TEST(a_martini_run_does_not_drift_and_is_analysed_as_beads)
{
    write_file("in.yaml", "molecules: [{top: " MARTINI ".top}]\nseed: 1\n"
                          "mobility: {regions: [{select: resid 1-60 and backbone, as: rigid}]}\n"
                          "protocol: [{do: minimize, max_iterations: 25, mobility: {default: cartesian}},\n"
                          "  {do: dynamics, timestep: 5 fs, steps: 10, pressure: null}]\n"
                          "output: {trajectory: martini.h5md, every: 0.025}");
    assert_runs("run in.yaml --json");
    assert_int_equal(number("model.bodies"), 1);
    km_molecules *molecules =
        load_entry((km_molecule_def){.top = MARTINI ".top", .coordinates = MARTINI ".gro.gz", .mdp = MARTINI ".mdp"});
    km_trajectory *trajectory;
    assert_ok(km_trajectory_open("martini.h5md", NULL, NULL, &trajectory, NULL));
    const int last = (int)km_trajectory_frame_count(trajectory) - 1;
    /* Thermal motion would take it some 1e-4 nm. */
    assert_near(centre_of_mass(trajectory, last, molecules), centre_of_mass(trajectory, last - 2, molecules), 1e-6);
    km_trajectory_close(trajectory);
    km_molecules_destroy(molecules);

    assert_runs("analyze martini.h5md --json");
    assert_non_null(strstr(messages(), "rmsd: 130 backbone atoms"));
    assert_non_null(strstr(messages(), "contacts: residues within 0.8 nm"));
    assert_null(strstr(messages(), "warning"));
    assert_runs("analyze martini.h5md rmsd --json --overwrite --select 'resid 1-60 and backbone' "
                "--reference " MARTINI ".gro.gz");
    assert_true(number("means.rmsd.mean") > 0 && number("means.rmsd.mean") < 0.1); /* it was only minimized */
}

TEST(joints_between_beads_get_inertia_unless_the_input_gives_it)
{
    static const char *const given[] = {"", ", added_inertia: 0.1", ", added_inertia: 0"};
    double energy[3];
    copy_sample(NULL, NULL, NULL);
    for (int k = 0; k < 3; k++) {
        assert_runs("run in.yaml --json --set 'mobility={regions: [{select: index 0-3, as: torsion}]%s}' "
                    "--set 'protocol=[{do: dynamics, steps: 5}]'",
                    given[k]);
        energy[k] = number("energy.potential");
    }
    assert_true(energy[0] == energy[1] && energy[0] != energy[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_type_has_the_energy_that_gromacs_gives_it),
        cmocka_unit_test(bonds_and_angles_place_the_hydrogens_that_have_no_parameters),
        cmocka_unit_test(the_factor_that_martinize_gives_a_spring_counts_for_nothing_as_in_gromacs),
        cmocka_unit_test(other_line_ends_and_an_installed_force_field_change_nothing),
        cmocka_unit_test(what_is_lacking_or_wrong_is_refused_by_name),
        cmocka_unit_test(a_program_gets_the_run_parameters),
        cmocka_unit_test(the_mdp_gives_the_defaults_of_a_run_and_the_input_overrules_them),
        cmocka_unit_test(what_a_run_cannot_take_from_the_mdp_is_said),
        cmocka_unit_test(a_position_restraint_takes_the_nearest_image_in_a_slanted_box),
        cmocka_unit_test(a_minimization_meets_emtol_on_every_atom_within_nsteps),
        cmocka_unit_test(constraints_hold_between_bodies_and_free_atoms_and_energy_is_conserved),
        cmocka_unit_test(a_run_resumes_exactly_unless_an_included_file_has_changed),
        cmocka_unit_test(a_martini_run_does_not_drift_and_is_analysed_as_beads),
        cmocka_unit_test(joints_between_beads_get_inertia_unless_the_input_gives_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
