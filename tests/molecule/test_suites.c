#include "support/check.h"

#include "molecule/check/secondary.h"
#include "molecule/residues/stems.h"
#include "molecule/residues/suites.h"

#include <math.h>
#include <string.h>

static const char *name_of(km_suite suite)
{
    return suite.conformer < 0 ? "!!" : km_suite_conformers[suite.conformer].name;
}

TEST(each_conformer_is_found_at_its_own_mean)
{
    for (int c = 0; c < KM_SUITE_CONFORMERS; c++) {
        const km_suite suite = km_classify_suite(km_suite_conformers[c].torsions);
        assert_int_equal(suite.conformer, c);
        assert_close(suite.suiteness, 1, 1e-12);
    }
}

/* The names and figures are those that Suitename 1.1 gives, to its three decimals. */
TEST(satellites_rims_and_outliers_are_told_as_suitename_tells_them)
{
    static const struct {
        double torsions[KM_SUITE_TORSIONS];
        const char *name;
        double suiteness;
    } cases[] = {{{81, 215, 290, 294, 200, 55, 83}, "1a", 0.694},  {{81, 215, 290, 294, 210, 55, 83}, "1m", 0.902},
                 {{83, 230, 278, 299, 155, 57, 80}, "1a", 0.683},  {{84, 240, 272, 302, 143, 60, 80}, "1L", 0.966},
                 {{82, 200, 275, 295, 178, 52, 81}, "1a", 0.805},  {{82, 194, 268, 295, 180, 52, 81}, "&a", 0.987},
                 {{147, 240, 152, 290, 163, 49, 84}, "0a", 0.753}, {{147, 250, 162, 294, 166, 50, 84}, "4a", 0.903},
                 {{81, 200, 292, 162, 165, 177, 84}, "1c", 0.608}, {{85, 205, 60, 165, 150, 50, 145}, "5z", 0.939},
                 {{81, 212, 289, 295, 174, 88, 81}, "1a", 0.010},  {{81, 212, 289, 295, 174, 91, 81}, "!!", 0.000},
                 {{115, 212, 289, 295, 174, 54, 81}, "!!", 0.000}, {{81, 140, 289, 295, 174, 54, 81}, "!!", 0.000},
                 {{81, 212, 289, 295, 174, 300, 81}, "!!", 0.000}, {{81, 212, 120, 160, 260, 54, 146}, "!!", 0.000}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        const km_suite suite = km_classify_suite(cases[k].torsions);
        assert_string_equal(name_of(suite), cases[k].name);
        assert_close(suite.suiteness, cases[k].suiteness, 0.00051);
    }
    assert_int_equal(km_classify_suite((double[]){NAN, 212, 289, 295, 174, 54, 81}).conformer, -1);
}

/* In the second and third, taking the longest stem first would leave fewer pairs uncrossed. */
TEST(the_most_pairs_that_do_not_cross_get_the_first_brackets)
{
    static const char *const cases[][2] = {{"[[[..((..]]]..))", "(((..[[..)))..]]"},
                                           {"[[.(((.]].[[.))).]]", "((.[[[.)).((.]]].))"},
                                           {"{{.[[.(((.]].[[.))).]].}}", "((.((.[[[.)).((.]]].)).))"},
                                           {"AAA.{{.<.aaa.}}.>", "(((.[[.{.))).]].}"},
                                           {"....", "...."}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        KM_SCRATCH km_arena arena = {0};
        const int length = (int)strlen(cases[k][0]);
        km_dot_bracket pairs;
        assert_ok(km_parse_dot_bracket(cases[k][0], length, &arena, &pairs, &failure));
        const int *order = km_order_pairs(length, pairs.partner, &arena);
        for (int r = 0; r < length; r++)
            assert_int_equal(order[r] < 0 ? '.' : km_bracket(order[r], pairs.partner[r] > r), cases[k][1][r]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_conformer_is_found_at_its_own_mean),
                                       cmocka_unit_test(satellites_rims_and_outliers_are_told_as_suitename_tells_them),
                                       cmocka_unit_test(the_most_pairs_that_do_not_cross_get_the_first_brackets)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
