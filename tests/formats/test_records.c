#include "support/check.h"
#include "support/deposited.h"
#include "support/samples.h"

#include "base/text/text.h"
#include "formats/structure/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const both_formats[] = {RECORDS_PDB, RECORDS_CIF};

static const char *pdb_with(const char *old, const char *with) { return replaced(contents_of(RECORDS_PDB), old, with); }
static const char *cif_with(const char *old, const char *with) { return replaced(contents_of(RECORDS_CIF), old, with); }

/* Such as "1: GLY1A SER4; ", for the gap after residue 1. */
static const char *gaps(void)
{
    static char text[512];
    char *end = text;
    *end = '\0';
    for (const km_residue *r = as_read.residues; r < as_read.residues + as_read.n_residues; r++)
        for (int k = 0; k < r->n_missing; k++) {
            const km_missing_residue *m = &records.missing[r->first_missing + k];
            if (k == 0)
                end += snprintf(end, 16, "%d:", m->gap_follows);
            end += snprintf(end, 24, " %s%d%.1s%s", m->name, m->number, &m->insertion_code,
                            k + 1 == r->n_missing ? "; " : "");
        }
    return text;
}

TEST(both_formats_give_the_same_atoms_links_and_gaps)
{
    for (int k = 0; k < 2; k++) {
        read_deposited(contents_of(both_formats[k]));
        const km_atom *zinc = &as_read.atoms[atom_labelled(&as_read, "ZN of ZN 101 in chain A")];
        assert_int_equal(zinc->charge, 2);
        assert_close(zinc->occupancy, 0.5, 0);
        assert_close(zinc->b_factor, 16, 0);
        assert_true(as_read.residues[zinc->residue].is_hetero && !as_read.residues[0].is_hetero);
        assert_string_equal(as_read.residues[zinc->residue].segment, k ? "Y" : "A");
        assert_int_equal(as_read.atoms[atom_labelled(&as_read, "O of ACT 1 in chain B")].charge, -1);

        assert_int_equal(as_read.n_bonds, 2); /* not CONECT's repeat, the hydrogen bond, or the bond to a mate */
        assert_true(lists_bond(&as_read, "SG of CYS 5 in chain A", "ZN of ZN 101 in chain A"));
        assert_true(lists_bond(&as_read, "CB of CYS 5 in chain A", "C of ACT 1 in chain B"));
        assert_close(as_read.positions[atom_labelled(&as_read, "C of ACT 1 in chain B")].z, 1.25, 0);
        assert_noted("kept location B of ACT 1 in chain B, which makes a declared bond");
        assert_string_equal(gaps(), "1: GLY1A SER4; ");

        const km_component *acetate = km_find_component(&records, "ACT");
        assert_true(acetate->has_formula);
        assert_memory_equal(acetate->formula, ((int[KM_N_ELEMENTS]){[1] = 3, [6] = 2, [8] = 2}),
                            sizeof acetate->formula);
        assert_int_equal(acetate->charge, -1);
        assert_int_equal(km_find_component(&records, "ZN")->charge, 2);
    }
}

TEST(ignoring_the_records_leaves_the_first_location_and_conect_alone)
{
    for (int k = 0; k < 2; k++) {
        assert_ok(try_deposited((km_molecule_def){.structure = both_formats[k], .ignore_records = true}));
        assert_int_equal(as_read.n_bonds, k == 0);
        assert_int_equal(as_read.atoms[atom_labelled(&as_read, "ZN of ZN 101 in chain A")].charge, 0);
        assert_close(as_read.positions[atom_labelled(&as_read, "C of ACT 1 in chain B")].z, 1.55, 0);
        assert_int_equal(records.n_mate_links, 0);
    }
}

TEST(a_link_of_a_dropped_location_or_to_a_mate_is_no_bond)
{
    read_deposited(pdb_with("3.800   0.000  15.500", "3.800   1.500  11.000")); /* the first location makes it too */
    assert_close(as_read.positions[atom_labelled(&as_read, "C of ACT 1 in chain B")].y, 0.15, 0);
    assert_int_equal(as_read.n_bonds, 2);
    read_deposited(pdb_with("SG  CYS A   5                ZN", "O  AACT B   1                ZN"));
    assert_false(lists_bond(&as_read, "O of ACT 1 in chain B", "ZN of ZN 101 in chain A"));
    read_deposited(replaced(pdb_with("CYS A    1                    ", "CYS A    5                    "),
                            "CONECT    5    6", "CONECT    2    5"));
    assert_false(lists_bond(&as_read, "SG of CYS 1 in chain A", "SG of CYS 5 in chain A"));
}

TEST(locations_make_room_for_a_ligand_and_keep_the_chain_whole)
{
    read_deposited("ATOM      1  OG ASER A   1       0.000   0.000   0.000\n"
                   "ATOM      2  OG BSER A   1       0.000   3.000   0.000\n"
                   "ATOM      3  C  ASER A   1       5.000   0.000   0.000\n"
                   "ATOM      4  C  BSER A   1       5.000   3.000   0.000\n"
                   "ATOM      5  N  AGLY A   2       6.300   0.000   0.000\n"
                   "ATOM      6  N  BGLY A   2       6.300   3.000   0.000\n"
                   "ATOM      7  OG ASER A   9       0.000   0.000   9.000\n"
                   "ATOM      8  OG BSER A   9       0.000   3.000   9.000\n"
                   "HETATM    9  C1 BLIG A  10       0.500   0.000   0.000\n");
    const double wanted[] = {0.3, 0.3, 0.3, 0, 0};
    assert_int_equal(as_read.n_atoms, 5);
    for (int i = 0; i < 5; i++)
        assert_close(as_read.positions[i].y, wanted[i], 0);
    assert_noted("location B of SER 1 in chain A, which leaves room for a ligand");
    assert_noted("location B of GLY 2 in chain A, which keeps its chain whole");
}

/* A trace of alpha carbons along x, such as "ALA1 GLY2 / SER5", in which / is a break. */
static const char *gaps_of_trace(const char *sequence, const char *trace)
{
    char text[2048], *end = text + snprintf(text, 100, "SEQRES   1 A    0  %s\n", sequence);
    for (double x = 0; *trace; trace += strspn(trace, " ")) {
        x += *trace == '/' ? 10 : 3.8;
        char *rest = NULL;
        const long number = *trace == '/' ? 0 : strtol(trace + 3, &rest, 10);
        if (rest)
            end += snprintf(end, 82, "%-6s    1  CA  %.3s A%4ld%c   %8.3f   0.000   0.000\n",
                            strncmp(trace, "MSE", 3) ? "ATOM" : "HETATM", trace, number, *rest ? *rest : ' ', x);
        trace += strcspn(trace, " ");
    }
    snprintf(end, 100, "TER\nHETATM    1  CA  LYS A 900       0.000  30.000   0.000\n");
    read_deposited(text);
    return gaps();
}

TEST(gaps_follow_from_the_sequence_and_the_bonds_whatever_the_numbers)
{
    const char *sequence = "MET ALA GLY GLY SER MSE VAL LEU PRO LYS";
    assert_string_equal(gaps_of_trace(sequence, "ALA2 GLY3 / MSE6 VAL7"), "3: GLY4 SER5; ");
    assert_string_equal(gaps_of_trace(sequence, "ALA2 GLY30 GLY30A SER7 MSE6 VAL70"), "");
    assert_string_equal(gaps_of_trace(sequence, "ALA2 GLY3 / GLY40 SER41"), "");
    assert_string_equal(gaps_of_trace(sequence, "ALA1 GLY2 / MSE3 VAL4"), "2: GLY2A SER2B; ");
    assert_string_equal(gaps_of_trace(sequence, "ALA2 GLY3 VAL7 LEU8"), ""); /* the depositor bonded them */
    /* Either glycine would do, and the numbers tell which. */
    assert_string_equal(gaps_of_trace(sequence, "MET1 / GLY3 / VAL7"), "1: ALA2; 3: GLY4 SER5 MSE6; ");
    assert_string_equal(gaps_of_trace(sequence, "MET1 / GLY4 / VAL7"), "1: ALA2 GLY3; 4: SER5 MSE6; ");
    assert_string_equal(gaps_of_trace(sequence, "MET1 ALA2 TRP3 / MSE6 VAL7"), "3: GLY4 SER5; "); /* a mutant */
    assert_string_equal(gaps_of_trace(sequence, "TRP1 TRP2 / TRP6 VAL7"), "");
    assert_noted("does not match the sequence");
}

TEST(mmcif_gaps_need_no_scheme_and_no_true_label_seq_id)
{
    read_deposited(cif_with("_pdbx_poly_seq_scheme.", "_other."));
    assert_string_equal(gaps(), "1: GLY2 SER3; ");
    read_deposited(cif_with("CYS X 1 5 ", "CYS X 1 3 "));
    assert_string_equal(gaps(), "1: GLY1A SER4; ");
}

TEST(components_have_their_tables_and_smiles_or_none)
{
    read_deposited(contents_of(RECORDS_CIF));
    const km_component *acetate = km_find_component(&records, "ACT");
    assert_string_equal(acetate->smiles, "CC(=O)[O-]");
    assert_null(km_find_component(&records, "ZN")->smiles);
    assert_int_equal(acetate->table.n_atoms, 3);
    assert_int_equal(acetate->table.n_bonds, 2);
    assert_string_equal(acetate->table.atoms[acetate->table.bonds[1].atom[1]].name, "OXT");
    assert_int_equal(acetate->table.bonds[1].order, 2);
    read_deposited(cif_with("ACT C OXT DOUB", "ACT C O9 DOUB"));
    assert_int_equal(km_find_component(&records, "ACT")->table.n_atoms, 0);
    assert_noted("line 13: this record is damaged");
}

TEST(formulas_are_read_in_each_spelling)
{
    const char *const sulfates[] = {"4(O4 S 2-)", "O4 S -2", " *12(O4 S1 --)", "O4S -2"};
    const char *const faulty[] = {"", "?", "2(O4 S", "O4 Qq", "O99999"};
    km_component c;
    for (int k = 0; k < 4; k++) {
        km_set_formula(&c, sulfates[k]);
        assert_true(c.has_formula && c.formula[KM_OXYGEN] == 4 && c.formula[KM_SULFUR] == 1 && c.charge == -2);
    }
    for (int k = 0; k < 5; k++) {
        km_set_formula(&c, faulty[k]);
        assert_false(c.has_formula);
    }
    km_set_formula(&c, "C H2 CL2");
    assert_true(c.formula[KM_CARBON] == 1 && c.formula[KM_CHLORINE] == 2);
}

TEST(a_damaged_optional_record_is_passed_over_with_a_warning)
{
    read_deposited(pdb_with("ZN A 101     1555", "ZN A 1?1     1555"));
    assert_noted("line 24: this record is damaged");
    read_deposited(pdb_with("SEQRES   1", "SEQRES   2"));
    assert_string_equal(gaps(), "");
    assert_noted("line 19: this record is damaged");
    read_deposited(pdb_with("CYS GLY SER", "CYS GY SER"));
    assert_string_equal(gaps(), "");
    assert_noted("line 19: this record is damaged");
    read_deposited(pdb_with("  0.50 16.00          ZN2+", "  ?.?? 16.00          ZN12"));
    assert_true(as_read.atoms[5].occupancy == 0 && as_read.atoms[5].charge == 0);
}

TEST(a_line_that_would_lose_an_atom_is_refused)
{
    const char *const starts[] = {"strayATOM      2", "ATOX      2", "TOM      2",
                                  "TERATOM      2",   "      2",     "ATOMS     2"};
    for (size_t k = 0; k < sizeof starts / sizeof *starts; k++) {
        km_molecule_def entry = {.structure = sample_file("a.pdb", pdb_with("ATOM      2", starts[k]))};
        assert_fails(try_deposited(entry), KM_ERR_INPUT, "a.pdb, line 28: this line holds an atom");
        entry.ignore_records = true;
        assert_ok(try_deposited(entry));
        assert_int_equal(as_read.n_atoms, 7);
    }
    read_deposited(pdb_with("ATOM      2", "REMARK ATOM      2"));
    assert_int_equal(as_read.n_atoms, 7);
}

TEST(a_line_that_has_lost_a_character_is_refused)
{
    const char *const lines[] = {"CYS A   5       3.800   0.000  1.000", "CS A   5       3.800   0.000  11.000"};
    for (int k = 0; k < 2; k++) {
        const char *text = pdb_with("CYS A   5       3.800   0.000  11.000", lines[k]);
        assert_fails(try_deposited((km_molecule_def){.structure = sample_file("a.pdb", text)}), KM_ERR_INPUT,
                     "line 30: this atom's record has lost a character");
    }
}

TEST(the_models_of_an_assembly_file_are_read_together)
{
    static const char text[] = "SSBOND   1 CYS A    1    CYS A    1                          1555   2555\n"
                               "CRYST1   40.000   40.000   40.000  90.00  90.00  90.00\n"
                               "MODEL        1\n"
                               "ATOM      1  SG  CYS A   1       1.020   0.000   0.000\n"
                               "HETATM    2 ZN    ZN B   2       3.300   0.000   0.000\n"
                               "ENDMDL\nMODEL        2\n"
                               "ATOM      1  SG  CYS A   1      -1.020   0.000   0.000\n"
                               "HETATM    2 ZN    ZN B   2      -3.300   0.000   0.000\n"
                               "ENDMDL\nCONECT    1    2\nEND\n";
    km_molecule_def entry = {.structure = sample_file("dimer.pdb12", text)};
    assert_ok(try_deposited(entry));
    assert_string_equal(residues_of(&as_read), "A:CYS1 B:ZN2 C:CYS1 D:ZN2");
    assert_true(records.is_assembly && !as_read.has_box);
    assert_int_equal(as_read.n_bonds, 3);
    assert_true(lists_bond(&as_read, "SG of CYS 1 in chain C", "ZN of ZN 2 in chain D"));
    assert_true(lists_bond(&as_read, "SG of CYS 1 in chain C", "SG of CYS 1 in chain A"));
    entry.model = 2;
    assert_fails(try_deposited(entry), KM_ERR_INPUT, "takes no `model`");
    entry.ignore_records = true;
    assert_ok(try_deposited(entry));
    assert_string_equal(residues_of(&as_read), "A:CYS1 B:ZN2");
}

TEST(written_files_keep_charges_links_parents_and_hetero_residues)
{
    const char *const names[] = {"again.pdb", "again.cif"};
    for (int k = 0; k < 2; k++) {
        read_deposited(contents_of(RECORDS_PDB));
        km_copy_name(as_read.residues[1].name, "XYZ");
        as_read.residues[1].is_hetero = true;
        assert_true(km_structure_add_bond(&as_read, 1, 4) && km_structure_connect(&as_read));
        assert_ok(km_molecules_write(&(km_molecules){.structure = as_read}, NULL, sample_path(names[k]), &failure));

        km_structure again = {0};
        km_records unused = {0};
        const km_molecule_def entry = {.structure = sample_path(names[k]), .model = 1};
        assert_ok(km_read_deposited(&entry, NULL, &again, &unused, &failure));
        assert_string_equal(residues_of(&again), "A:CYS1 A:XYZ5 A:ZN101 B:ACT1");
        for (int i = 0; i < again.n_atoms; i++)
            assert_int_equal(again.atoms[i].charge, as_read.atoms[i].charge);
        for (int r = 0; r < again.n_residues; r++)
            assert_int_equal(again.residues[r].is_hetero, r > 0);
        assert_string_equal(again.residues[1].parent, "CYS");
        assert_int_equal(again.n_bonds, 3);
        assert_true(lists_bond(&again, "CB of XYZ 5 in chain A", "C of ACT 1 in chain B"));
        km_arena_free(&again.arena);
        km_arena_free(&unused.arena);
    }
    assert_non_null(strstr(contents_of(sample_path("again.cif")), " polymer\n3 non-polymer\n4 non-polymer\n"));
}

TEST(short_decimals_are_read_to_the_same_bits_as_by_strtod)
{
    for (uint64_t k = 0; k < 100000; k++) {
        char text[32];
        const double value = (double)(km_hash_word(k) % 2000000000) / 1e4 - 1e5;
        snprintf(text, sizeof text, "%.*f", (int)(k % 13), value);
        double found;
        assert_true(km_parse_real(text, &found));
        assert_close(found, strtod(text, NULL), 0);
    }
    assert_false(km_parse_real(".", &(double){0}) || km_parse_real("-", &(double){0}) ||
                 km_parse_real("1.2.3", &(double){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_formats_give_the_same_atoms_links_and_gaps),
        cmocka_unit_test(ignoring_the_records_leaves_the_first_location_and_conect_alone),
        cmocka_unit_test(a_link_of_a_dropped_location_or_to_a_mate_is_no_bond),
        cmocka_unit_test(locations_make_room_for_a_ligand_and_keep_the_chain_whole),
        cmocka_unit_test(gaps_follow_from_the_sequence_and_the_bonds_whatever_the_numbers),
        cmocka_unit_test(mmcif_gaps_need_no_scheme_and_no_true_label_seq_id),
        cmocka_unit_test(components_have_their_tables_and_smiles_or_none),
        cmocka_unit_test(formulas_are_read_in_each_spelling),
        cmocka_unit_test(a_damaged_optional_record_is_passed_over_with_a_warning),
        cmocka_unit_test(a_line_that_would_lose_an_atom_is_refused),
        cmocka_unit_test(a_line_that_has_lost_a_character_is_refused),
        cmocka_unit_test(the_models_of_an_assembly_file_are_read_together),
        cmocka_unit_test(written_files_keep_charges_links_parents_and_hetero_residues),
        cmocka_unit_test(short_decimals_are_read_to_the_same_bits_as_by_strtod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
