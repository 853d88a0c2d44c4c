#include "support/check.h"
#include "support/samples.h"

#include <stdlib.h>
#include <string.h>

/* Glycines -2, 8, 8A and 9 (9, 7, 7 and 8 atoms), then a water and a sodium ion in chain a. */
static km_molecules *sample(void)
{
    const char *text = replaced(ideal_chain("GLY GLY GLY GLY"), "A   1 ", "A  -2 ");
    text = replaced(replaced(replaced(text, "A   2 ", "A   8 "), "A   3 ", "A   8A"), "A   4 ", "A   9 ");
    char *whole = calloc(strlen(text) + 256, 1);
    stpcpy(stpcpy(whole, text), "HETATM   90  O   HOH a   8      30.000  30.000  30.000\n"
                                "HETATM   91 NA    NA a 100      40.000  30.000  30.000\n");
    km_molecules *molecules = load_text(whole);
    free(whole);
    return molecules;
}

TEST(each_keyword_chooses_the_atoms_counted_by_hand)
{
    static const struct {
        const char *selection;
        int count;
    } cases[] = {{"all", 35},
                 {"protein", 31},
                 {"nucleic", 0},
                 {"water", 3},
                 {"backbone", 17},
                 {"helices", 0},
                 {"name CA", 4},
                 {"name ca n", 8},
                 {"name H*", 16},
                 {"name HA?", 8},
                 {"name \"CA\"", 4},
                 {"resname hoh NA", 4},
                 {"resname HOH \"RESI\"", 3},
                 {"resname G*", 31},
                 {"chain A", 31},
                 {"chain a", 4},
                 {"element O", 6},
                 {"element na", 1},
                 {"index 0", 1},
                 {"index 3-5 30:99", 8},
                 {"resid 8", 10},
                 {"resid 8A", 7},
                 {"resid 8a,9", 15},
                 {"resid -2", 9},
                 {"resid -5--1", 9},
                 {"resid -2-8", 19},
                 {"resid 8-9", 25},
                 {"resid 8A to 100", 16},
                 {"PROTEIN AND NOT Element H", 17},
                 {"not not water", 3},
                 {"water or protein and name CA", 7},
                 {"(water or protein)and(name CA)", 4},
                 {"not (protein or water)", 1},
                 {"not protein or water", 4}};
    km_molecules *molecules = sample();
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        if (count_selected(molecules, cases[k].selection) != cases[k].count)
            fail_msg("'%s' chooses %d atoms", cases[k].selection, count_selected(molecules, cases[k].selection));
    km_molecules_destroy(molecules);
}

TEST(primes_are_part_of_names)
{
    km_molecules *molecules = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    assert_int_equal(count_selected(molecules, "name H5' H5'' C1'"), 3 * 14);
    assert_int_equal(count_selected(molecules, "nucleic and backbone"), 8 * 14 - 3);
    km_molecules_destroy(molecules);
}

TEST(mistakes_are_named)
{
    static const char *const cases[][2] = {{"", "ends where a keyword"},
                                           {"protien", "'protien' is not a keyword"},
                                           {"name", "'name' needs a value"},
                                           {"water and", "ends where a keyword"},
                                           {"(water", "parentheses"},
                                           {"water)", "parentheses"},
                                           {"name CA resid 8", "needed before 'resid'"},
                                           {"chain A & resi 1-5", "'resi' is not a keyword"},
                                           {"name != CA", "put 'not' before"},
                                           {"resid 9-1", "backwards"},
                                           {"resid x", "'x' is not a number"},
                                           {"resid 99999999999", "not a number"},
                                           {"resid 1 to", "last number"},
                                           {"index -1", "from 0"},
                                           {"element Xx", "'Xx'"},
                                           {"name \"CA", "not closed"}};
    km_molecules *molecules = sample();
    bool chosen[35];
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_fails(km_molecules_select(molecules, cases[k][0], chosen, &failure), KM_ERR_INPUT, cases[k][1]);

    static char text[100000];
    memset(text, '(', 1000);
    assert_fails(km_molecules_select(molecules, text, chosen, &failure), KM_ERR_INPUT, "nested more than 32");
    memset(text, ' ', sizeof text - 1);
    assert_fails(km_molecules_select(molecules, text, chosen, &failure), KM_ERR_INPUT, "longer than");
    km_molecules_destroy(molecules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_keyword_chooses_the_atoms_counted_by_hand),
        cmocka_unit_test(primes_are_part_of_names),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
