#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"
#include "formats/structure/files.h"
#include "formats/structure/hybrid36.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The same two models in both formats: an atom with two locations, an insertion code, and a negative number. */
static const char pdb[] = "CRYST1   30.000   40.000   50.000  90.00  90.00 120.00 P 1           1\n"
                          "MODEL        1\n"
                          "ATOM      1  C1'B  G A  -3       1.000   2.000   3.000  0.40 10.00           C\n"
                          "ATOM      2  C1'A  G A  -3       1.500   2.000   3.000  0.60 10.00           C\n"
                          "HETATM    3 MG    MG A  -3A   -104.000-105.000-106.000  1.00 10.00          MG\n"
                          "ENDMDL\n"
                          "MODEL        2\n"
                          "ATOM      1  C1'   G A  -3       7.000   8.000   9.000  1.00 10.00           C\n"
                          "ENDMDL\n"
                          "END\n";

static const char mmcif[] =
    "# a comment\n"
    "data_sample\n"
    "_struct.title\n"
    ";loop_ _atom_site.id 'text\n"
    ";\n"
    "_struct.note 'a dog's life' _cell.length_a 30 _cell.length_b 40 _cell.length_c 50\n"
    "_cell.angle_alpha 90 _cell.angle_beta 90 _CELL.ANGLE_GAMMA 120\n"
    "loop_\n"
    "_atom_site.type_symbol _atom_site.label_atom_id _atom_site.label_alt_id _atom_site.label_comp_id\n"
    "_atom_site.label_asym_id _atom_site.label_seq_id _atom_site.pdbx_PDB_ins_code\n"
    "_atom_site.Cartn_x _atom_site.Cartn_y _atom_site.Cartn_z\n"
    "_atom_site.auth_seq_id _atom_site.auth_asym_id _atom_site.pdbx_PDB_model_num\n"
    "C \"C1'\" B G X 1 ? 1 2 3 -3 A 1\n"
    "C \"C1'\" A G X 1 ? 1.5 2 3 -3 A 1 # another\n"
    "MG MG . MG Y . A\n"
    "-104 -105 -1.06e2 -3 A 1\n"
    "C C1' . G X 1 ? 7 8 9 -3 A 2\n";

static km_structure read_result;

static km_status try_reading(const char *text, int model)
{
    km_arena_free(&read_result.arena);
    read_result = (km_structure){0};
    return km_read_structure(sample_file("sample", text), model, &(km_notes){0}, &read_result, &failure);
}

static void assert_reads_as_the_sample(const char *text)
{
    const km_structure *s = &read_result;
    assert_ok(try_reading(text, 1));
    assert_int_equal(s->n_atoms, 2);
    assert_string_equal(km_atom_label(s, 0).text, "C1' of G -3 in chain A");
    assert_string_equal(km_atom_label(s, 1).text, "MG of MG -3A in chain A");
    assert_int_equal(s->atoms[1].element, 12);
    assert_near(s->positions[0], ((km_vec3){0.1, 0.2, 0.3}), 0);
    assert_near(s->positions[1], ((km_vec3){-10.4, -10.5, -10.6}), 0);
    assert_near(s->box.row[1], ((km_vec3){-2, 2 * sqrt(3), 0}), 1e-14);
    assert_near(s->box.row[2], ((km_vec3){0, 0, 5}), 0);
    assert_ok(try_reading(text, 2));
    assert_int_equal(s->n_atoms, 1);
    assert_near(s->positions[0], ((km_vec3){0.7, 0.8, 0.9}), 0);
    assert_fails(try_reading(text, 3), KM_ERR_INPUT, "has no model 3; its models run from 1 to 2");
}

TEST(both_formats_read_alike_whatever_their_line_ends)
{
    const char *const texts[] = {pdb, mmcif};
    const char *const line_ends[] = {"\n", "\r\n", "\r", "  \n\n"};
    for (int format = 0; format < 2; format++)
        for (int k = 0; k < 4; k++)
            assert_reads_as_the_sample(replaced(texts[format], "\n", line_ends[k]));
    assert_reads_as_the_sample(replaced(mmcif, "# a comment", "\xEF\xBB\xBF"));
}

TEST(damage_is_reported_with_its_line)
{
    assert_fails(try_reading(replaced(pdb, "   1.500", "********"), 1), KM_ERR_INPUT,
                 "sample, line 4: columns 31 to 38");
    assert_fails(try_reading(replaced(pdb, "   1.500", "     nan"), 1), KM_ERR_INPUT, "line 4");
    assert_fails(try_reading(replaced(pdb, "A  -3A", "A  x3A"), 1), KM_ERR_INPUT, "line 5: columns 23 to 26");
    assert_fails(try_reading(replaced(pdb, "   9.000  1.00 10.00           C\nENDMDL\nEND\n", "   9.0"), 1),
                 KM_ERR_INPUT, "line 8");
    assert_fails(try_reading(replaced(pdb,
                                      "          MG\nENDMDL\nMODEL        2\nATOM      1  C1'   G A  -3       7.000   "
                                      "8.000   9.000  1.00 10.00           C\nENDMDL\nEND\n",
                                      ""),
                             1),
                 KM_ERR_INPUT, "line 5: the file ends inside");
    assert_fails(try_reading(replaced(mmcif, "9 -3 A 2\n", "9"), 1), KM_ERR_INPUT, "line 17: this row has only 10 of");
    assert_fails(try_reading(replaced(mmcif, "1 2 3", "1 ? 3"), 1), KM_ERR_INPUT, "line 13: _atom_site.Cartn_y");
    assert_fails(try_reading(replaced(mmcif, "\n;\n", "\n"), 1), KM_ERR_INPUT, "line 4: the text");
    assert_fails(try_reading(replaced(mmcif, "-3 A 1", "-3 ABCDEFGH 1"), 1), KM_ERR_INPUT, "longer than 7");
    assert_fails(try_reading(replaced(pdb, "HETATM", "\x1b[32mHETATM"), 1), KM_ERR_INPUT,
                 "line 5: this atom's record holds a tab");
    assert_fails(try_reading("<html>Not Found</html>\n", 1), KM_ERR_INPUT, "holds no atoms");
}

TEST(a_lost_value_or_line_end_is_found_on_its_own_line)
{
    assert_fails(try_reading(replaced(mmcif, "B G X 1 ? 1 2 3", "B G X 1 1 2 3"), 1), KM_ERR_INPUT, "line 13: ");
    assert_fails(try_reading(replaced(mmcif, "B G X 1 ? 1 2 3", "B G X 1 ? 1 2 3 4"), 1), KM_ERR_INPUT, "line 13: ");
    assert_fails(try_reading(replaced(pdb, "C\nHETATM", "CHETATM"), 1), KM_ERR_INPUT, "line 4: two atoms' records");

    const char *path = sample_file("padded.pdb", pdb);
    assert_int_equal(truncate(path, 4096), 0);
    assert_fails(try_entry((km_molecule_def){.structure = path}, NULL, NULL), KM_ERR_INPUT, "NUL bytes from line 11");
}

TEST(a_file_cut_between_two_atoms_is_warned_of)
{
    char text[4096];
    snprintf(text, sizeof text, "HEADER    PEPTIDE\n%s", ideal_chain("GLY GLY"));
    km_molecules_destroy(load_text(text));
    assert_noted("stops among its atoms at line 9");
    km_molecules_destroy(load_text(ideal_chain("GLY GLY")));
    assert_null(strstr(notes_of_load, "warning"));
    km_molecules_destroy(load_entry((km_molecule_def){.structure = HAIRPIN_FILE}));
    assert_null(strstr(notes_of_load, "warning"));
}

TEST(cif_has_text_fields_blocks_and_default_angles)
{
    assert_reads_as_the_sample(replaced(mmcif, "MG MG . MG", "MG\n;MG\n;\n. MG"));
    assert_reads_as_the_sample(replaced(mmcif, "MG MG . MG", "MG\r\n;MG\r\n;\r\n. MG"));
    assert_reads_as_the_sample(replaced(mmcif, "_cell.angle_alpha 90 _cell.angle_beta 90", ""));
    assert_ok(try_reading(replaced(mmcif, "angle_alpha 90", "angle_alpha ?"), 1));
    assert_false(read_result.has_box);
    assert_ok(try_reading(replaced(mmcif, "120\n", "120\ndata_another\n"), 1));
    assert_false(read_result.has_box);
}

TEST(cif_numbers_may_have_uncertainties_and_only_loop_itself_is_reserved)
{
    assert_reads_as_the_sample(replaced(replaced(mmcif, "-1.06e2", "-1.06(12)e2"), "length_b 40", "length_b 40(1)"));
    assert_reads_as_the_sample(replaced(mmcif, "'a dog's life'", "loop_region"));
    assert_fails(try_reading(replaced(mmcif, "-105", "-10(1)5"), 1), KM_ERR_INPUT, "Cartn_y should be a coordinate");
}

static void assert_cut_is_noted(const char *text, const char *words)
{
    km_molecules_destroy(load_text(text));
    if (words)
        assert_noted(words);
    else
        assert_null(strstr(notes_of_load, "cut short"));
}

#define WATERS                                                                                                      \
    "#\nloop_ _atom_site.label_atom_id _atom_site.label_comp_id _atom_site.label_asym_id _atom_site.label_seq_id\n" \
    "_atom_site.Cartn_x _atom_site.Cartn_y _atom_site.Cartn_z _atom_site.pdbx_PDB_model_num\n"                      \
    "O HOH A 1 0 0 0 1\nO HOH B 2 5 0 0 1\n"
#define ARCHIVED "data_a\n#\n_audit_conform.dict_name mmcif_pdbx.dic\n"

TEST(an_mmcif_file_cut_between_rows_is_warned_of_where_it_shows)
{
    assert_cut_is_noted("data_a\n" WATERS, NULL);
    assert_cut_is_noted(ARCHIVED WATERS "#\n", NULL);
    assert_cut_is_noted(ARCHIVED WATERS, "stops among its atoms at line 8, without the #");
    assert_cut_is_noted(replaced(ARCHIVED WATERS, "#", ""), NULL);
    assert_cut_is_noted("data_a\nloop_ _struct_asym.id A B\n" WATERS, NULL);
    assert_cut_is_noted("data_a\nloop_ _struct_asym.id A B C\n" WATERS, "without all the chains");
    assert_cut_is_noted("data_a\n" WATERS "O HOH A 1 0 0 0 2\n", "fewer in its last model");

    km_molecules *m = load_text("data_a\n" WATERS);
    assert_ok(km_molecules_write(m, NULL, sample_path("ours.cif"), &failure));
    km_molecules_destroy(m);
    assert_cut_is_noted(contents_of(sample_path("ours.cif")), NULL);
    assert_cut_is_noted(replaced(contents_of(sample_path("ours.cif")), " 1\n#\n", " 1\n"), "without the #");
}

TEST(hydrogens_listed_last_join_their_residues)
{
    assert_ok(try_reading("HETATM    1  O   HOH A   1       0.000   0.000   0.000\n"
                          "HETATM    2  O   HOH A   2       5.000   0.000   0.000\n"
                          "HETATM    3  H   HOH A   1       1.000   0.000   0.000\n"
                          "HETATM    4  O   HOH A   2       9.000   0.000   0.000\n"
                          "CONECT    1    3\n",
                          1));
    assert_int_equal(read_result.n_residues, 3); /* a number that comes again with heavy atoms is another residue */
    assert_int_equal(read_result.residues[0].n_atoms, 2);
    assert_memory_equal(read_result.bonds[0].atom, ((int[]){0, 1}), sizeof(int[2]));
}

TEST(hybrid_36_has_its_published_landmarks_and_is_one_to_one)
{
    static const struct {
        const char *text;
        int value;
    } landmarks[] = {{"-999", -999},    {"9999", 9999},    {"A000", 10000},   {"A00Z", 10035},    {"ZZZZ", 1223055},
                     {"a000", 1223056}, {"zzzz", 2436111}, {"A0000", 100000}, {"zzzzz", 87440031}};
    char text[6];
    int value;
    for (size_t k = 0; k < sizeof landmarks / sizeof *landmarks; k++) {
        assert_true(km_hybrid36_write(landmarks[k].value, (int)strlen(landmarks[k].text), text));
        assert_string_equal(text, landmarks[k].text);
    }
    for (int number = -999; number <= 2436111; number += 97) {
        assert_true(km_hybrid36_write(number, 4, text) && km_hybrid36_read(text, 4, &value));
        assert_int_equal(value, number);
    }
    assert_false(km_hybrid36_write(2436112, 4, text) || km_hybrid36_write(-1000, 4, text));
    assert_false(km_hybrid36_read("Aa00", 4, &value) || km_hybrid36_read("1A00", 4, &value));
}

static void assert_survives_writing(const km_molecules *m, const char *name)
{
    assert_ok(km_molecules_write(m, NULL, sample_path(name), &failure));
    km_molecules *again = load_entry((km_molecule_def){.structure = sample_path(name)});
    assert_int_equal(again->structure.n_atoms, m->structure.n_atoms);
    for (int i = 0; i < m->structure.n_atoms; i++) {
        assert_string_equal(km_atom_label(&again->structure, i).text, km_atom_label(&m->structure, i).text);
        assert_near(again->structure.positions[i], m->structure.positions[i], 1e-12);
    }
    for (int k = 0; k < 3; k++)
        assert_near(again->structure.box.row[k], m->structure.box.row[k], 1e-12);
    km_molecules_destroy(again);
}

TEST(what_is_written_reads_back_the_same)
{
    km_molecules *m = load_text(replaced(contents_of(HAIRPIN_FILE), " A   2 ", " A   1B"));
    km_structure_set_cell(&m->structure, (double[]){4, 5, 6, 60, 70, 90});
    const char *const names[] = {"out.pdb", "out.CIF", "out.pdb.gz", "out.cif.gz"};
    for (int k = 0; k < 4; k++)
        assert_survives_writing(m, names[k]);
    assert_non_null(strstr(contents_of(sample_path("out.CIF")), "_cell.entry_id model\n"));
    assert_non_null(strstr(contents_of(sample_path("out.CIF")), "_atom_site.label_entity_id\n"));
    assert_ok(try_reading(contents_of(sample_path("out.pdb")), 1));
    assert_int_equal(read_result.n_bonds, m->structure.n_bonds);
    km_molecules_destroy(m);

    struct stat file;
    assert_int_equal(stat(sample_path("out.cif.gz"), &file), 0);
    assert_int_equal(truncate(sample_path("out.cif.gz"), file.st_size / 2), 0);
    assert_fails(try_entry((km_molecule_def){.structure = sample_path("out.cif.gz")}, NULL, NULL), KM_ERR_INPUT,
                 "cut short");
}

TEST(what_overflows_pdb_needs_hybrid_36_or_mmcif)
{
    km_molecules *m = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    assert_true(km_molecules_fit_pdb(m, NULL));
    m->structure.residues[13].number = 123456;
    assert_false(km_molecules_fit_pdb(m, NULL));
    assert_survives_writing(m, "out.pdb");

    const km_mat3 vast = {{{1e4, 0, 0}, {0, 5, 0}, {0, 0, 5}}};
    assert_fails(km_molecules_write_in_box(m, NULL, &vast, sample_path("out.pdb"), &failure), KM_ERR_INPUT,
                 "the box overflows");

    const char *before = contents_of(sample_path("out.pdb"));
    for (int r = 0; r < m->structure.n_residues; r++)
        km_copy_name(m->structure.residues[r].chain, "_A' 2");
    assert_fails(km_molecules_write(m, NULL, sample_path("out.pdb"), &failure), KM_ERR_INPUT, "write a .cif file");
    assert_string_equal(contents_of(sample_path("out.pdb")), before);
    assert_survives_writing(m, "out.cif");
    assert_fails(km_molecules_write(m, NULL, sample_path("out.xyz"), &failure), KM_ERR_INPUT, ".pdb, .cif or .gro");
    assert_fails(km_molecules_write(m, NULL, sample_path("absent/out.cif"), &failure), KM_ERR_IO, "cannot write");
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_formats_read_alike_whatever_their_line_ends),
        cmocka_unit_test(damage_is_reported_with_its_line),
        cmocka_unit_test(a_lost_value_or_line_end_is_found_on_its_own_line),
        cmocka_unit_test(a_file_cut_between_two_atoms_is_warned_of),
        cmocka_unit_test(cif_has_text_fields_blocks_and_default_angles),
        cmocka_unit_test(cif_numbers_may_have_uncertainties_and_only_loop_itself_is_reserved),
        cmocka_unit_test(an_mmcif_file_cut_between_rows_is_warned_of_where_it_shows),
        cmocka_unit_test(hydrogens_listed_last_join_their_residues),
        cmocka_unit_test(hybrid_36_has_its_published_landmarks_and_is_one_to_one),
        cmocka_unit_test(what_is_written_reads_back_the_same),
        cmocka_unit_test(what_overflows_pdb_needs_hybrid_36_or_mmcif),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
