/* Umbrella sampling, from the input to the PMF and the Kd, against closed forms. */
#include "app/study.h"

#include "base/math/constants.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define KT (KM_BOLTZMANN * 300)

static double cell(const char *path, size_t row)
{
    const json_t *value = json_array_get(result(path), row);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

typedef double function(double x);

static double integrate(function *energy, function *jacobian, double from, double to)
{
    enum { POINTS = 2000 };
    double sum = 0;
    for (int i = 0; i < POINTS; i++) {
        const double x = from + (to - from) * (i + 0.5) / POINTS;
        sum += jacobian(x) * exp(-energy(x) / KT) * (to - from) / POINTS;
    }
    return sum;
}

static double zero(double x) { return 0 * x; }
static double one(double x) { return 1 + 0 * x; }
static double sphere(double r) { return 4 * KM_PI * r * r; }

static double exact_in_bin(function *energy, function *jacobian, double unit, size_t bin)
{
    const double middle = unit * cell("profile.value", bin);
    const double half = unit * (cell("profile.value", 1) - cell("profile.value", 0)) / 2;
    return -KT * log(integrate(energy, jacobian, middle - half, middle + half) /
                     integrate(zero, jacobian, middle - half, middle + half));
}

/* Each well-sampled bin is within three of its errors, after a shift that takes out the mean difference. The errors are
 * about the zero of the PMF, so that bin's own scatter is added to them. */
static void check_profile(function *energy, function *jacobian, double unit, double largest_error)
{
    enum { MANY = 100 };
    const size_t n = json_array_size(result("profile.value"));
    double shift = 0, count = 0, error = 0, worst = 0;
    for (size_t bin = 0; bin < n; bin++)
        if (cell("profile.samples", bin) >= MANY) {
            shift += cell("profile.pmf", bin) - exact_in_bin(energy, jacobian, unit, bin);
            error += cell("profile.error", bin);
            count++;
        }
    assert_true(count > 0.6 * (double)n);
    assert_true(error / count < largest_error);
    for (size_t bin = 0; bin < n; bin++)
        if (cell("profile.samples", bin) >= MANY) {
            const double miss = cell("profile.pmf", bin) - shift / count - exact_in_bin(energy, jacobian, unit, bin);
            assert_close(miss, 0, 3 * hypot(cell("profile.error", bin), error / count));
            worst = fmax(worst, fabs(miss));
        }
    if (is_thorough())
        print_message("off by at most %.3f kT, with errors of %.3f kT\n", worst / KT, error / count / KT);
}

/* Two atoms */

static double lennard_jones(double r) { return 4 * 20 * (pow(0.3 / r, 12) - pow(0.3 / r, 6)); }

static void write_pair(const char *second)
{
    char text[256];
    snprintf(text, sizeof text,
             "HETATM    1 AR    AR A   1       0.000   0.000   0.000  1.00  0.00          AR\n"
             "HETATM    2 AR   %3s B   2       3.400   0.000   0.000  1.00  0.00          AR\nEND\n",
             second);
    write_file("pair.pdb", text);
    write_file("pair.xml", "<ForceField><AtomTypes><Type name='Ar' class='Ar' element='Ar' mass='40'/></AtomTypes>"
                           "<Residues><Residue name='AR'><Atom name='AR' type='Ar'/></Residue>"
                           "<Residue name='AX'><Atom name='AR' type='Ar'/></Residue></Residues>"
                           "<NonbondedForce coulomb14scale='1' lj14scale='1'>"
                           "<Atom type='Ar' charge='0' sigma='0.3' epsilon='20'/></NonbondedForce></ForceField>\n");
    write_file("pair.yaml", "molecules: [{structure: pair.pdb}]\nforcefield: pair.xml\ntemperature: 300\nseed: 1\n"
                            "mobility: {default: cartesian}\n"
                            "umbrella: {variable: distance, a: {atom: index 0}, b: {atom: index 1},\n"
                            "           centres: [0.3, 0.4, 0.48, 0.56, 0.66, 0.8, 0.95, 1.1, 1.25]}\n"
                            "protocol: [{do: dynamics, duration: 100, timestep: 0.02, friction: 4}]\n"
                            "output: {trajectory: pair.h5md, every: 0.1}\n");
}

static void check_binding(const char *settings)
{
    write_pair("AX");
    assert_runs("run pair.yaml --overwrite --set protocol.0.duration=%d --set output.every=0.4 %s",
                is_thorough() ? 10000 : 800, settings);
    assert_runs("analyze pair.h5md --json --overwrite");
    check_profile(lennard_jones, sphere, 1, 0.2 * KT);
    const double from = number("binding.unbound_from"), to = number("binding.unbound_to");
    const double association = integrate(lennard_jones, sphere, 0.1, number("binding.cutoff"));
    const double exact = KT * log(1 / (association * KM_PER_NM3_IN_A_MOLAR));
    assert_true(from > 1 && to == 1.25 && number("binding.error") < 0.2 * KT);
    assert_close(number("binding.free_energy"), exact, 3 * number("binding.error") - lennard_jones(from));
    assert_close(KT * log(number("binding.kd")), number("binding.free_energy"), 1e-12);
    if (is_thorough())
        print_message("Kd %.5f +- %.5f, and exactly %.5f mol/L\n", number("binding.kd"), number("binding.kd_error"),
                      exp(exact / KT));
}

TEST(two_atoms_have_the_kd_of_their_potential)
{
    skip_if_sanitized();
    if (is_thorough())
        check_binding("");
    check_binding("--set exchange.every=0.4");
}

TEST(like_molecules_make_half_as_many_pairs)
{
    double kd[2];
    for (int k = 0; k < 2; k++) {
        write_pair(k ? "AR" : "AX");
        assert_runs("run pair.yaml --overwrite --set protocol.0.duration=40 --set output.every=0.4");
        assert_runs("analyze pair.h5md --json --overwrite");
        kd[k] = number("binding.kd");
    }
    assert_close(kd[1] / kd[0], 2, 1e-12);
}

TEST(the_analysis_takes_its_options)
{
    write_pair("AR");
    assert_runs("run pair.yaml --overwrite --set protocol.0.duration=40 --set output.every=0.4");
    assert_runs("analyze pair.h5md --overwrite");
    assert_non_null(strstr(file_text("pair-pmf.csv"), "value (nm),pmf (kJ/mol),error (kJ/mol)"));
    assert_exit(kinemol("analyze pair-004.h5md pmf"), 2, "pair-pmf.csv exists");
    assert_runs("analyze pair-004.h5md pmf --overwrite --from 10 --to 30 --cutoff 5A --bin 0.05");
    assert_non_null(strstr(printed(), "51 frames of each window, from 10 to 30 ps"));
    assert_non_null(strstr(printed(), "bound within 0.5 nm"));
}

TEST(a_kd_is_not_given_lightly)
{
    write_pair("AR");
    assert_runs("run pair.yaml --overwrite --set 'umbrella.centres=[0.37, 0.45, 0.53, 0.61, 0.69, 0.77]' --set "
                "protocol.0.duration=30");
    assert_exit(kinemol("analyze pair.h5md --overwrite"), 0, "add windows further in");
    assert_runs("run pair.yaml --overwrite --set 'umbrella.centres=[0.3, 0.36, 0.42, 0.48, 0.54]'");
    assert_exit(kinemol("analyze pair.h5md --overwrite"), 0, "add windows further out");
    assert_runs("run pair.yaml --overwrite --set 'umbrella.centres=[0.7, 0.85, 1, 1.15]' --set umbrella.stiffness=1000 "
                "--set protocol.0.duration=30");
    assert_exit(kinemol("analyze pair.h5md --overwrite --json"), 0, "no well");
    assert_null(json_object_get(result(""), "binding"));
    assert_runs("run pair.yaml --overwrite --set 'box=[2.2, 2.2, 2.2]' --set nonbonded.method=cutoff "
                "--set protocol.0.duration=5");
    assert_exit(kinemol("analyze pair.h5md --overwrite"), 0, "half the box");
}

/* Butane */

#define BUTANE    \
    "run " INPUTS \
    "butane-exchange.yaml --overwrite --set temperature=300 --set exchange=null --set mobility.default=torsion "
#define ENDS "a: {atom: index 0}, b: {atom: index 1}, c: {atom: index 2}"

static double torsion_energy(double phi)
{
    return 2.95188 * cos(phi) + 0.56696 * cos(2 * phi) + 6.57941 * cos(3 * phi);
}

TEST(a_torsion_has_its_potential_as_its_pmf_under_the_fixman_term)
{
    assert_runs(BUTANE "--set mobility.fixman=true --set protocol.0.duration=%d --set output.every=0.1 "
                       "--set exchange.every=0.5 --set 'umbrella={variable: torsion, " ENDS
                       ", d: {atom: index 3}, range: [-180 deg, 180 deg], windows: 12, stiffness: 80}'",
                is_thorough() ? 2000 : 100);
    assert_runs("analyze butane.h5md pmf --json --overwrite --bin 15deg");
    assert_int_equal(json_array_size(result("profile.value")), 24);
    assert_close(cell("windows.centre", 11), 150, 1e-9);
    check_profile(torsion_energy, one, KM_DEGREE, 0.2 * KT);
}

/* A pointer that turns freely has every direction alike, and so more of them near a right angle. */
TEST(an_angle_has_its_jacobian_taken_out)
{
    skip_if_sanitized();
    write_file("pointer.yaml",
               "bodies: [{name: pointer, mass: 1, inertia: [0.1, 0.1, 0.1], mobilizer: ball}]\n"
               "umbrella: {variable: angle, a: {body: ground, at: [0, 0, 1]}, b: {body: ground},\n"
               "           c: {body: pointer, at: [1, 0, 0]}, range: [0, 180 deg], windows: 7}\n"
               "temperature: 300\nseed: 1\nprotocol: [{do: dynamics, duration: 200, timestep: 0.02, friction: 10}]\n"
               "output: {trajectory: pointer.h5md, every: 0.1}\n");
    assert_runs("run pointer.yaml");
    assert_runs("analyze pointer.h5md --json --bin 15deg");
    check_profile(zero, sin, KM_DEGREE, 0.15 * KT);
    assert_close(cell("profile.free_energy", 0) - cell("profile.pmf", 0) - cell("profile.free_energy", 5) +
                     cell("profile.pmf", 5),
                 KT * log(cos(75 * KM_DEGREE) / (1 - cos(15 * KM_DEGREE))), 1e-9);
}

/* Variables of many atoms */

#define BEADS "eval " INPUTS "two-domains.yaml --json --set mobility=null "

static void keep_forces(double forces[3][3])
{
    for (size_t k = 0; k < 9; k++) /* beads 3, 33 and 63 */
        forces[k / 3][k % 3] =
            json_number_value(json_array_get(json_array_get(result("atoms.force"), 3 + 30 * (k / 3)), k % 3));
}

TEST(contacts_are_the_sum_of_their_switching_function)
{
    double plain[3][3], by_pairs[3][3], by_umbrella[3][3];
    assert_runs(BEADS);
    keep_forces(plain);
    assert_runs(BEADS "--set 'forces=[{type: custom-pair, energy: 1/(1+(r/0.8)^6), cutoff: 30, select: resid 1-20, "
                      "exclude: none, "
                      "against: resid 30-70}]'");
    const double count = number("energy.terms.custom-pair");
    keep_forces(by_pairs);
    assert_runs(BEADS "--set 'umbrella={variable: contacts, select: resid 1-20, against: resid 30-70, centres: [0, 1], "
                      "stiffness: 0.1}'");
    keep_forces(by_umbrella);
    assert_close(quantity("umbrella.value"), count, 1e-4 * count); /* the custom pairs have single precision */
    for (int k = 0; k < 9; k++)
        assert_close(by_umbrella[k / 3][k % 3] - plain[k / 3][k % 3],
                     0.1 * count * (by_pairs[k / 3][k % 3] - plain[k / 3][k % 3]), 1e-3 * count);

    /* Within one selection, each pair counts once. */
    assert_runs(BEADS "--set 'umbrella={variable: contacts, select: resid 5 30 35, centres: [0, 1]}'");
    const double within = quantity("umbrella.value");
    assert_runs(BEADS "--set 'forces=[{type: custom-pair, energy: 1/(1+(r/0.8)^6), cutoff: 30, exclude: none, "
                      "select: resid 5 30 35}]'");
    assert_close(within, number("energy.terms.custom-pair"), 1e-4);
}

#define DRAWN "run " INPUTS "two-domains.yaml --json --overwrite --set output=null --set protocol.0.friction=1 "

TEST(each_window_is_drawn_evenly_to_its_centre)
{
    const char *const variables[] = {"gyration", "rmsd, structure: two-domains.pdb"};
    for (int k = 0; k < 2; k++) {
        assert_runs(BEADS "--set 'umbrella={variable: %s, centres: [1, 2]}'", variables[k]);
        const double start = quantity("umbrella.value"), centre = (start + 2) / 2;
        assert_runs(DRAWN "--set protocol.0.duration=20 --set 'umbrella={variable: %s, centres: [2, 3], "
                          "stiffness: 1e5, approach: 40}'",
                    variables[k]);
        assert_close(quantity("umbrella.centre"), centre, 1e-9);
        assert_close(quantity("umbrella.value"), centre, 0.05);
    }
}

TEST(only_frames_of_the_final_conditions_count)
{
    write_pair("AR");
    assert_runs("run pair.yaml --overwrite --set umbrella.approach=2 --set 'protocol=["
                "{do: dynamics, duration: 3, timestep: 0.01, strengths: {umbrella: 0}},"
                "{do: dynamics, duration: 3, timestep: 0.01}, {do: dynamics, duration: 4, timestep: 0.01}]'");
    assert_runs("analyze pair.h5md --overwrite --json --from 0");
    assert_close(number("from"), 5.05, 0.051);
    assert_runs("run pair.yaml --overwrite --set 'protocol=[{do: dynamics, duration: 3, timestep: 0.01, "
                "temperature: [600, 300]}, {do: dynamics, duration: 4, timestep: 0.01, temperature: 350}]'");
    assert_runs("analyze pair.h5md --overwrite --json --from 0");
    assert_close(number("from"), 3.1, 1e-9);
    assert_close(number("temperature"), 350, 0);
}

TEST(all_windows_freeze_the_same_shapes_or_a_warning_says_so)
{
#define RELAXED BUTANE "--set 'umbrella={variable: angle, " ENDS ", centres: [1.5, 2.5], approach: 0}' --json "
    assert_runs(RELAXED "--set 'protocol=[{do: minimize, mobility: {default: cartesian}}, {do: dynamics, steps: 0}]'");
    assert_close(number("replicas.0.potential"), number("replicas.1.potential"), 0);
    assert_null(strstr(messages(), "other shapes"));
    assert_exit(kinemol(RELAXED "--set 'protocol=[{do: dynamics, steps: 1, mobility: {default: cartesian}}, "
                                "{do: dynamics, steps: 1}]'"),
                0, "other shapes");
}

TEST(faulty_windows_are_refused)
{
    write_pair("AR");
#define PAIR "run pair.yaml --overwrite --set protocol.0.duration=2 "
    assert_exit(kinemol(PAIR "--set 'umbrella.centres=[1]'"), 2, "from 2 to 1000");
    assert_exit(kinemol(PAIR "--set 'umbrella.centres=[1, 0.5]'"), 2, "above the one before");
    assert_exit(kinemol(PAIR "--set 'umbrella.centres=[-1, 0.5]'"), 2, "never negative");
    assert_exit(kinemol(PAIR "--set 'umbrella.stiffness=[1, 2]'"), 2, "one for each");
    assert_exit(kinemol(PAIR "--set replicas=3"), 2, "are the replicas");
    assert_exit(kinemol(PAIR "--set 'exchange.temperatures=[300, 400]'"), 2, "are the replicas");
    assert_exit(kinemol(PAIR "--set 'protocol.0.temperature=[300, 400]'"), 2, "no ramp");
    assert_exit(kinemol(PAIR "--set protocol.0.strengths.umbrella=0.5"), 2, "full strength");
    assert_exit(kinemol(BUTANE "--set 'umbrella={variable: angle, " ENDS ", range: [60, 120], windows: 3}'"), 2, "deg");

    assert_runs(PAIR "--set output.trajectory=other.h5md --set seed=2");
    assert_runs(PAIR);
    assert_exit(kinemol("analyze pair.h5md pmf rmsd"), 2, "alone");
    assert_exit(kinemol("analyze pair.h5md --from 1ns"), 2, "under two frames");
    assert_exit(kinemol("analyze pair.h5md --bin 1e-6"), 2, "wider");
    assert_int_equal(rename("other-003.h5md", "pair-003.h5md"), 0);
    assert_exit(kinemol("analyze pair.h5md"), 2, "pair-003.h5md is not window 3 of the same study");
    assert_runs(BUTANE "--set replicas=2 --set protocol.0.duration=1");
    assert_exit(kinemol("analyze butane-001.h5md pmf"), 2, "no window");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_atoms_have_the_kd_of_their_potential),
        cmocka_unit_test(like_molecules_make_half_as_many_pairs),
        cmocka_unit_test(the_analysis_takes_its_options),
        cmocka_unit_test(a_kd_is_not_given_lightly),
        cmocka_unit_test(a_torsion_has_its_potential_as_its_pmf_under_the_fixman_term),
        cmocka_unit_test(an_angle_has_its_jacobian_taken_out),
        cmocka_unit_test(contacts_are_the_sum_of_their_switching_function),
        cmocka_unit_test(each_window_is_drawn_evenly_to_its_centre),
        cmocka_unit_test(only_frames_of_the_final_conditions_count),
        cmocka_unit_test(all_windows_freeze_the_same_shapes_or_a_warning_says_so),
        cmocka_unit_test(faulty_windows_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
