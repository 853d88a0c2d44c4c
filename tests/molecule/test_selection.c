#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"
#include "molecule/selection/selection.h"

#include <stdio.h>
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
                 {"secondary", 0},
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
                                           {"chain C to A", "backwards"},
                                           {"chain A to", "name at each end"},
                                           {"chain A* to C", "name at each end"},
                                           {"name N to C", "take a range"},
                                           {"within 5 of water", "with its unit"},
                                           {"within 5 ps of water", "with its unit"},
                                           {"same chain as water", "residue as"},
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

TEST(a_range_of_chains_holds_those_between_its_ends)
{
    char sequence[3 * 28];
    for (int chain = 0; chain < 28; chain++)
        stpcpy(sequence + 3 * chain, chain < 27 ? "GG&" : "GG");
    km_molecules *molecules = load_entry((km_molecule_def){.protein = sequence});
    static const struct {
        const char *chains;
        int count;
    } cases[] = {{"A to C", 3}, {"A-C", 3}, {"B:E", 4}, {"A - C X", 4}, {"Y to AB", 4}, {"A to Z", 26}, {"A*", 3}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        char selection[64];
        snprintf(selection, sizeof selection, "name OXT and chain %s", cases[k].chains);
        assert_int_equal(count_selected(molecules, selection), cases[k].count);
    }
    km_molecules_destroy(molecules);
}

TEST(surroundings_are_those_that_a_loop_over_all_atoms_finds)
{
    km_molecules *molecules = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    const km_structure *s = &molecules->structure;
    const km_vec3 centre = s->positions[only_atom(molecules, "resid 7 and name P")];
    int near = 0, in_near_residues = 0;
    for (const km_residue *r = s->residues; r < s->residues + s->n_residues; r++) {
        const int before = near;
        for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
            near += km_distance(s->positions[i], centre) <= 0.7;
        in_near_residues += near > before ? r->n_atoms : 0;
    }
    assert_in_range(near, 20, in_near_residues - 20);
    assert_int_equal(count_selected(molecules, "within 0.7 nm of resid 7 and name P"), near);
    assert_int_equal(count_selected(molecules, "same residue as within 7A of (resid 7 and name P)"), in_near_residues);
    km_molecules_destroy(molecules);
}

TEST(the_index_finds_what_trying_every_atom_does)
{
    static const char *const selections[] = {"name CA and resid 8-9",
                                             "resid 8 8 8-8A or index 2 34-99",
                                             "chain a",
                                             "resname hoh or element N and not resid 9",
                                             "(resid 9 or name H*) and protein",
                                             "resid 77",
                                             "all or all"};
    km_molecules *molecules = sample();
    km_atom_index index = {.structure = &molecules->structure};
    km_arena arena = {0};
    for (size_t k = 0; k < 3 * sizeof selections / sizeof *selections; k++) {
        const char *selection = selections[k % (sizeof selections / sizeof *selections)];
        km_atom_set found, wanted;
        assert_ok(km_look_up_atoms(&index, selection, &arena, &found, &failure));
        assert_ok(km_list_selected(index.structure, selection, &arena, &wanted, &failure));
        assert_int_equal(found.count, wanted.count);
        assert_memory_equal(found.atoms, wanted.atoms, (size_t)found.count * sizeof *found.atoms);
    }
    assert_non_null(index.sorted[KM_PROPERTY_RESID]);
    km_arena_free(&arena);
    km_arena_free(&index.arena);
    km_molecules_destroy(molecules);
}

static void keep_note(void *user, km_note_level level, const char *text)
{
    snprintf(user, 300, "%s: %s", level == KM_NOTE_WARNING ? "warning" : "note", strrchr(text, '"') + 2);
}

TEST(values_that_match_nothing_are_reported)
{
    static const char *const cases[][2] = {
        {"resid 8 999", "warning: gets no atom from resid 999;"},
        {"name CA CX H?Z", "warning: gets no atom from name CX, name H?Z;"},
        {"chain A Z or resid 20 to 30", "warning: gets no atom from chain Z, resid 20 to 30;"},
        {"chain A and resid 9 100", "warning: gets no atom from resid 100;"},
        {"within 1 nm of resid 9 10", "warning: gets no atom from resid 10;"},
        {"not resname SO4 HOH", "note: finds no resname SO4 to leave out"},
        {"not nucleic and resid 1-999 and not name H*", ""},
        {"name CA and not resname HOH", ""}};
    km_molecules *molecules = sample();
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        char note[300] = "";
        assert_ok(km_note_unmatched(&molecules->structure, cases[k][0], &(km_notes){keep_note, note}, &failure));
        note[cases[k][1][0] ? strlen(cases[k][1]) : sizeof note - 1] = '\0';
        assert_string_equal(note, cases[k][1]);
    }
    km_molecules_destroy(molecules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_keyword_chooses_the_atoms_counted_by_hand),
        cmocka_unit_test(primes_are_part_of_names),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_range_of_chains_holds_those_between_its_ends),
        cmocka_unit_test(surroundings_are_those_that_a_loop_over_all_atoms_finds),
        cmocka_unit_test(the_index_finds_what_trying_every_atom_does),
        cmocka_unit_test(values_that_match_nothing_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
