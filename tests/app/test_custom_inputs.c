/* Custom potentials in an input. */
#include "app/study.h"

#include <math.h>
#include <stdio.h>

#define CHAINS                                                                                                \
    "forcefield: calvados2\nmolecules: [{protein: MDVFMKGLSKAKEGVVAAAEKTKQGVAEAAGKTKEGVLYVGSK, copies: 3}]\n" \
    "temperature: 293\nsolvent: {salt: 0.15}\nbox: [9, 9, 9]\nseed: 1\n"

static void write_study(const char *forces)
{
    char text[2000];
    snprintf(text, sizeof text, CHAINS "forces:\n%s\n", forces);
    write_file("study.yaml", text);
}

#define AS_CALVADOS                                                                                            \
    "- {type: custom-bond, select: all, energy: k*(r-r0)^2/2, parameters: {k: 80.33 kJ/mol/A^2, r0: 3.8 A}}\n" \
    "- type: custom-pair\n"                                                                                    \
    "  energy: select(step(r - 2^(1/6)*s), l*lj, lj + e*(1 - l)); lj = 4*e*((s/r)^12 - (s/r)^6);\n"            \
    "    s = (sigma1 + sigma2)/2; l = (lambda1 + lambda2)/2\n"                                                 \
    "  parameters: {e: 0.2 kcal/mol}\n  cutoff: 2\n  shift: true\n"

TEST(a_bead_models_own_terms_can_be_written_out)
{
    write_study(AS_CALVADOS "protocol: [{do: dynamics, steps: 200}]");
    assert_runs("run study.yaml --json");
    assert_true(number("energy.terms.bond") > 1);
    assert_close(number("energy.terms.custom-bond"), number("energy.terms.bond"), 1e-9);
    assert_close(number("energy.terms.custom-pair"), number("energy.terms.vdw"), 1e-3); /* floats, for 1000 pairs */
}

TEST(terms_are_listed_by_index_or_by_selections_that_pair_off)
{
    write_study("- {type: custom-angle, energy: a + 0*theta, parameters: {a: 180 deg}, terms: [{atoms: [0, 5, 9]},\n"
                "   {atoms: [index 1-3, index 11-13, index 21-23], parameters: {a: 10}}]}\n"
                "- {type: custom-pair, energy: w1 + 10*w2 + 0*r, cutoff: 4, select: index 0, against: index 1 2,\n"
                "   exclude: none, parameters: {w: 1}, types: [{select: index 1 2, parameters: {w: 2}},\n"
                "   {select: index 2, parameters: {w: 3}}]}");
    assert_runs("eval study.yaml --json");
    assert_close(number("energy.terms.custom-angle"), M_PI + 30, 1e-12);
    assert_close(number("energy.terms.custom-pair"), 21 + 31, 1e-5);
}

TEST(a_run_resumes_exactly_with_slow_pairs_and_their_pressure)
{
    write_study(AS_CALVADOS "  slow: true\nprotocol: [{do: dynamics, steps: 400, pressure_every: 100}]\n"
                            "output: {every: 1}");
    assert_resumes_exactly("custom", "", "study.yaml");
}

TEST(a_minimization_backs_away_from_where_the_energy_has_no_value)
{
    write_study("- {type: custom-bond, terms: [{atoms: [0, 1]}], energy: -log(0.39 - r) - 1000*r}\n"
                "protocol: [{do: minimize, max_iterations: 30}]");
    assert_runs("run study.yaml --json");
    assert_true(number("energy.terms.custom-bond") < -382); /* it starts at -375.4 */
}

TEST(faults_are_named_with_their_line)
{
    static const char *const cases[][2] = {
        {"bond, select: all, energy: k*r", "study.yaml:8: forces.0: the expression \"k*r\" uses the unknown name"},
        {"bond, select: all, energy: r, parameters: {k: 1}", "does not depend on k"},
        {"angle, select: all, energy: '2'", "does not depend on theta"},
        {"bond, select: all, energy: r, parameters: {exp: 1}", "cannot be named \"exp\""},
        {"bond, select: all, energy: k*r, parameters: {k: 1 furlong}", "not a known unit"},
        {"torsion, select: index 0-2, energy: theta", "selects no 4 atoms that are bonded in a row"},
        {"bond, energy: r", "give it or 'terms'"},
        {"bond, energy: r, terms: [{atoms: [0, 1, 2]}]", "has 3 items, and must have 2"},
        {"bond, energy: r, terms: [{atoms: [0, 0]}]", "twice"},
        {"bond, energy: r, terms: [{atoms: [0, 999]}]", "selects no atoms"},
        {"bond, energy: r, terms: [{atoms: [0, index 1 2]}]", "they pair off"},
        {"bond, energy: k*r, terms: [{atoms: [0, 1]}, {atoms: [1, 2], parameters: {k: 1}}]", "no finite value of k"},
        {"pair, energy: r, cutoff: 5", "at least 10 nm between opposite faces"},
        {"pair, energy: charge1/r, cutoff: 1", "make it symmetric"},
        {"pair, energy: log(r - 0.1), cutoff: 1", "not a number at r = 0.09"},
        {"pair, energy: sin(1e7*r), cutoff: 1", "varies too fast"},
        {"pair, energy: r, cutoff: 1, select: all, against: index 3", "in both"},
        {"pair, energy: w1*w2*r, cutoff: 1, types: [{select: index 3, parameters: {w: 1}}]", "no finite value of w"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        char entry[200];
        snprintf(entry, sizeof entry, "- {type: custom-%s}", cases[k][0]);
        write_study(entry);
        assert_exit(kinemol("eval study.yaml"), 2, cases[k][1]);
    }
    write_study("- {type: custom-bond, select: all, energy: sqrt(0.1 - r)}");
    assert_exit(kinemol("eval study.yaml"), 1, "not finite at r = 0.38");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bead_models_own_terms_can_be_written_out),
        cmocka_unit_test(terms_are_listed_by_index_or_by_selections_that_pair_off),
        cmocka_unit_test(a_run_resumes_exactly_with_slow_pairs_and_their_pressure),
        cmocka_unit_test(a_minimization_backs_away_from_where_the_energy_has_no_value),
        cmocka_unit_test(faults_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
