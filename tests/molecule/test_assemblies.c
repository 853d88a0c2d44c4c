#include "support/check.h"
#include "support/deposited.h"
#include "support/samples.h"

#include "base/math/vec3.h"
#include "molecule/assemble/assembly.h"
#include "molecule/assemble/chain_names.h"

#include <stdio.h>
#include <string.h>

static km_structure made;

static km_status try_assembly(const char *text, int which)
{
    read_deposited(text);
    km_arena_free(&made.arena);
    made = (km_structure){0};
    return km_make_assembly(&records, &as_read, which, &kept_notes, &made, &failure);
}

static const char *pdb_with(const char *old, const char *with) { return replaced(contents_of(RECORDS_PDB), old, with); }

static const char *with_expression(const char *expression)
{
    char row[128];
    snprintf(row, sizeof row, "3 %s Z", expression);
    return replaced(contents_of(RECORDS_CIF), "3 (1) Z", row);
}

TEST(a_dimer_shares_the_ion_on_its_axis_and_gets_its_disulfide)
{
    const char *const files[] = {RECORDS_PDB, RECORDS_CIF};
    for (int k = 0; k < 2; k++) {
        assert_ok(try_assembly(contents_of(files[k]), KM_ASSEMBLY_AUTO));
        assert_string_equal(residues_of(&made), "A:CYS1 A:CYS5 A:ZN101 B:ACT1 C:CYS1 C:CYS5 D:ACT1");
        const int copy = atom_labelled(&made, "CA of CYS 1 in chain C");
        assert_near(made.positions[copy], ((km_vec3){-0.35, -0.1, 0}), 0);
        assert_close(made.atoms[copy].b_factor, 11, 0);
        assert_int_equal(made.residues[5].n_missing, 2);
        assert_int_equal(made.n_bonds, 5);
        assert_true(lists_bond(&made, "SG of CYS 1 in chain A", "SG of CYS 1 in chain C"));
        assert_true(lists_bond(&made, "SG of CYS 5 in chain C", "ZN of ZN 101 in chain A"));
        assert_true(lists_bond(&made, "CB of CYS 5 in chain C", "C of ACT 1 in chain D"));
        assert_true(as_read.has_box && !made.has_box);
        assert_noted("with the chains A B C D");
        assert_noted("left out ZN 101 in chain C");
        assert_null(strstr(notes_of_load, "symmetry mate"));
    }
}

TEST(with_no_assembly_the_notes_say_what_is_lacking)
{
    assert_ok(try_assembly(contents_of(RECORDS_PDB), KM_ASSEMBLY_NONE));
    assert_true(made.n_atoms == as_read.n_atoms && made.n_bonds == as_read.n_bonds && made.has_box);
    assert_noted("only part of its biological assembly, which `assembly: 1` makes");
    assert_noted("warning: the file bonds SG of CYS 1 in chain A to SG of CYS 1 in chain A of a symmetry mate");
}

TEST(an_assembly_leaves_out_the_chains_of_others_but_not_those_of_none)
{
    assert_ok(try_assembly(pdb_with("CONECT", "HETATM   11  C1  LIG L   1      20.000   0.000   0.000\nCONECT"), 3));
    assert_string_equal(residues_of(&made), "B:ACT1 L:LIG1");
    assert_noted("left out A");
    assert_noted("what no assembly names, in chain L");
}

TEST(a_ligand_across_the_axis_is_kept_once)
{
    assert_ok(try_assembly(pdb_with("CONECT", "HETATM   11  C1  LIG B   2      -1.200   0.300  20.000\n"
                                              "HETATM   12  C2  LIG B   2       0.100   0.700  20.000\n"
                                              "HETATM   13  N3  LIG B   2       1.300   0.100  20.000\n"
                                              "HETATM   14  O   HOH B   3       0.300   0.000  30.000\n"
                                              "HETATM   15  O   HOH B   4       1.400   0.000  35.000\nCONECT"),
                           1));
    assert_string_equal(residues_of(&made),
                        "A:CYS1 A:CYS5 A:ZN101 B:ACT1 B:LIG2 B:HOH3 B:HOH4 C:CYS1 C:CYS5 D:ACT1 D:HOH4");
}

TEST(the_last_factor_of_a_product_acts_first)
{
    assert_ok(try_assembly(with_expression("(T)(1,2)"), 3));
    assert_string_equal(residues_of(&made), "B:ACT1 C:ACT1");
    assert_near(made.positions[0], ((km_vec3){5.38, 0, 1.25}), 1e-14);
    assert_near(made.positions[2], ((km_vec3){4.62, 0, 1.25}), 1e-14);
    assert_ok(try_assembly(with_expression("'(2) (T)'"), 3));
    assert_near(made.positions[0], ((km_vec3){-5.38, 0, 1.25}), 1e-14);
    assert_ok(try_assembly(with_expression("(1-2)(1-2)"), 3)); /* four products, but two operators */
    assert_int_equal(made.n_residues, 2);
}

TEST(a_damaged_assembly_is_refused_only_if_it_is_asked_for)
{
    assert_fails(try_assembly(contents_of(RECORDS_PDB), 2), KM_ERR_INPUT, "one that it has: 1, 3");
    assert_fails(try_assembly(ideal_chain("GLY"), 1), KM_ERR_INPUT, "describes no biological assembly");
    assert_fails(try_assembly(with_expression("(1-3)"), 3), KM_ERR_INPUT, "at line 17, oper_expression names an");
    assert_fails(try_assembly(with_expression("(1"), 3), KM_ERR_INPUT, "brackets");
    assert_ok(try_assembly(with_expression("(1"), 1));
    assert_fails(try_assembly(pdb_with("2  0.000000 -1.000000", "2  0.000000  1.000000"), 1), KM_ERR_INPUT,
                 "not a rotation");
    const char *cut = pdb_with("REMARK 350   BIOMT3   2", "REMARK 351   BIOMT3   2");
    assert_fails(try_assembly(cut, 1), KM_ERR_INPUT, "at line 8, BIOMT lacks a row");
    assert_ok(try_assembly(cut, KM_ASSEMBLY_AUTO));
    assert_int_equal(made.n_atoms, as_read.n_atoms);
    assert_noted("warning: biological assembly 1 is not made");
}

/* A row of copies of a chain with 100 heavy atoms, repeated `n_chains` times in the file. */
static const char *row_of_copies(int n_copies, int n_chains)
{
    static char text[1 << 20];
    char *end = text + snprintf(text, 80, "REMARK 350 BIOMOLECULE: 1\nREMARK 350 APPLY THE FOLLOWING TO CHAINS: A\n");
    for (int k = 0; k < 3 * n_copies; k++)
        end += snprintf(end, 80, "REMARK 350 BIOMT%d %d %d %d %d %d\n", k % 3 + 1, k / 3, k % 3 == 0, k % 3 == 1,
                        k % 3 == 2, k % 3 ? 0 : 40 * k);
    for (int k = 0; k < n_chains; k++)
        end += snprintf(end, 8000, "%s", ideal_chain("TRP TRP TRP TRP TRP TRP TYR GLY"));
    return text;
}

TEST(a_large_assembly_must_be_asked_for_and_a_vast_one_is_refused)
{
    assert_ok(try_assembly(row_of_copies(1500, 1), KM_ASSEMBLY_AUTO));
    assert_int_equal(made.n_atoms, KM_MOST_AUTO_ASSEMBLY_ATOMS / 2);
    assert_ok(try_assembly(row_of_copies(1501, 1), KM_ASSEMBLY_AUTO));
    assert_int_equal(made.n_atoms, 100);
    assert_noted("about 300200 atoms");
    assert_ok(try_assembly(row_of_copies(1501, 1), 1));
    assert_int_equal(made.n_atoms, 150100);
    assert_fails(try_assembly(row_of_copies(KM_MOST_ASSEMBLY_COPIES + 1, 1), 1), KM_ERR_INPUT, "2,000 operators");
    assert_fails(try_assembly(row_of_copies(1001, 50), 1), KM_ERR_INPUT, "5,000,000 atoms");
}

TEST(copies_take_every_free_letter_before_two)
{
    read_deposited(contents_of(RECORDS_PDB));
    km_arena arena = {0};
    km_chain_names names = km_start_chain_names(&as_read, &arena);
    const char *const wanted[63] = {[0] = "B", [1] = "C", [25] = "a", [60] = "9", [61] = "AA", [62] = "AB"};
    for (int copy = 0; copy < 63; copy++) {
        char chain[KM_NAME_SIZE] = "B";
        km_name_chain_copy(&names, copy, chain);
        if (wanted[copy])
            assert_string_equal(chain, wanted[copy]);
    }
    km_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dimer_shares_the_ion_on_its_axis_and_gets_its_disulfide),
        cmocka_unit_test(with_no_assembly_the_notes_say_what_is_lacking),
        cmocka_unit_test(an_assembly_leaves_out_the_chains_of_others_but_not_those_of_none),
        cmocka_unit_test(a_ligand_across_the_axis_is_kept_once),
        cmocka_unit_test(the_last_factor_of_a_product_acts_first),
        cmocka_unit_test(a_damaged_assembly_is_refused_only_if_it_is_asked_for),
        cmocka_unit_test(a_large_assembly_must_be_asked_for_and_a_vast_one_is_refused),
        cmocka_unit_test(copies_take_every_free_letter_before_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
