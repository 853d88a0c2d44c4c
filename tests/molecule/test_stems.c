#include "support/check.h"
#include "support/samples.h"

#include "molecule/residues/stems.h"

/* A letter for each residue's stem, or a dot. */
static void assert_stems(km_molecule_def entry, const char *wanted)
{
    entry.structure = HAIRPIN_FILE;
    km_molecules *molecules = load_entry(entry);
    char found[16] = {0};
    for (int r = 0; r < molecules->structure.n_residues; r++)
        found[r] = ".abcdefg"[molecules->structure.residues[r].stem + 1];
    km_molecules_destroy(molecules);
    assert_string_equal(found, wanted);
}

/* The U and G of the UUCG loop touch too, but not as a wobble pair. */
TEST(the_hairpin_has_its_one_stem) { assert_stems((km_molecule_def){0}, "aaaaa....aaaaa"); }

TEST(a_stem_needs_two_pairs_and_unbroken_strands)
{
    assert_stems((km_molecule_def){.select = "not resid 6-9"}, "aaaaaaaaaa");
    assert_stems((km_molecule_def){.select = "not resid 3"}, "aabb....bb.aa");
    assert_stems((km_molecule_def){.select = "not resid 13"}, "..aaa....aaa.");
}

TEST(given_pairs_replace_those_of_the_coordinates)
{
    assert_stems((km_molecule_def){.pairs = ".((.(....).))."}, ".aa........aa.");
    assert_stems((km_molecule_def){.pairs = "((..[[.))...]]"}, "aa..bb.aa...bb");
    assert_noted("far apart");
    assert_fails(try_entry((km_molecule_def){.structure = HAIRPIN_FILE, .pairs = "((..))"}, NULL, NULL), KM_ERR_INPUT,
                 "6 characters, but there are 14");
}

TEST(helices_selects_the_residues_of_stems)
{
    km_molecules *molecules = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    assert_int_equal(count_selected(molecules, "helices and name C1'"), 10);
    assert_int_equal(count_selected(molecules, "helices and resid 6-9"), 0);
    km_molecules_destroy(molecules);
}

TEST(brackets_of_different_kinds_cross_and_strands_are_marked)
{
    const int partners[] = {5, 4, 7, 8, 1, 0, KM_UNPAIRED, 2, 3};
    km_arena arena = {0};
    km_dot_bracket pairs;
    assert_ok(km_parse_dot_bracket("((<A & )).>a\r\n", 9, &arena, &pairs, &failure));
    assert_int_equal(pairs.length, 9);
    for (int k = 0; k < pairs.length; k++) {
        assert_int_equal(pairs.partner[k], partners[k]);
        assert_int_equal(pairs.starts_strand[k], k == 0 || k == 4);
    }
    assert_fails(km_parse_dot_bracket("(.))", 4, &arena, &pairs, &failure), KM_ERR_INPUT,
                 "')' at nucleotide 4 closes nothing");
    assert_fails(km_parse_dot_bracket(".[()", 4, &arena, &pairs, &failure), KM_ERR_INPUT,
                 "'[' at nucleotide 2 is never closed");
    assert_fails(km_parse_dot_bracket("(?)", 3, &arena, &pairs, &failure), KM_ERR_INPUT, "nucleotide 2");
    km_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hairpin_has_its_one_stem),
        cmocka_unit_test(a_stem_needs_two_pairs_and_unbroken_strands),
        cmocka_unit_test(given_pairs_replace_those_of_the_coordinates),
        cmocka_unit_test(helices_selects_the_residues_of_stems),
        cmocka_unit_test(brackets_of_different_kinds_cross_and_strands_are_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
