/* FASTA files as databases and predictors write them, and sequences as people do. */
#include "support/check.h"
#include "support/samples.h"

#include "setup/sequence_entry.h"

#include <ctype.h>
#include <string.h>

static char letters[200], secondary[200];

/* Spells protein in capitals, RNA in small letters, and DNA in those after a d. */
static km_status read_entry(km_molecule_def entry, bool is_calvados)
{
    km_sequence sequence = {0};
    const km_status status = (is_calvados ? km_read_calvados_sequence : km_read_sequence_entry)(
        &entry, standard_shapes(), NULL, &sequence, &failure);
    char *next = letters;
    for (int r = 0; r < sequence.length; r++) {
        const km_monomer *m = &sequence.monomers[r];
        if (m->number == 1)
            next = stpcpy(stpcpy(next, r > 0 ? "&" : ""), m->polymer == KM_DNA ? "d" : "");
        *next++ = (char)(m->polymer == KM_PROTEIN ? m->shape->letter : tolower(m->shape->letter));
        secondary[r] = m->secondary;
    }
    *next = secondary[sequence.length] = '\0';
    km_arena_free(&sequence.arena);
    return status;
}

static km_molecule_def file_of(const char *text) { return (km_molecule_def){.fasta = sample_file("in.fasta", text)}; }

TEST(a_header_says_what_its_record_is)
{
    static const char *const cases[][2] = {
        {">1XYZ_1|Chains A, B[auth D], C|Kinase, putative|Homo sapiens (9606)\nMKV\n>1XYZ_2|Chain E|Tag, short|\nWW\n",
         "MKV&MKV&MKV&WW"},
        {">1XYZ_1|Chains A, B|DNA (5'-D(*CP*G)-3')|\r\nCG\r\n", "dcg&dcg"},
        {">1XYZ_1|Chain A|DNA polymerase|\nMKV\n", "MKV"},
        {">1xyz_A mol:protein length:4  DNA BINDER\nGAGA\n>1xyz_B mol:na length:2  DNA (5'-D(*GP*C)-3')\nGC\n>1xyz_C "
         "mol:na length:2  tRNA\nGC\n",
         "GAGA&dgc&gc"},
        {">A|protein|empty\nGAGA\n>B|dna\nGC\n>C|RNA|\nGT\n", "GAGA&dgc&gu"},
        {">protein|ligand\nGAGA\n>dna|name=x\nGC\n", "GAGA&dgc"},
        {">sp|P0|RNAS_BOVIN protein\nMKV\n>dna\nMKV\n>ligand\nMKV\n", "MKV&MKV&MKV"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        assert_ok(read_entry(file_of(cases[k][0]), false));
        assert_string_equal(letters, cases[k][1]);
    }
    km_molecule_def entry = file_of(">A|dna\nGC\n>1XYZ_1|Chains A, B|x|\nGG\n");
    entry.ignore_records = true;
    assert_ok(read_entry(entry, false));
    assert_string_equal(letters, "gc&gg");
    entry.polymer = "protein";
    entry.ignore_records = false;
    assert_ok(read_entry(entry, false));
    assert_string_equal(letters, "GC&GG&GG");
}

TEST(a_ligand_is_not_read_as_a_peptide)
{
    assert_fails(read_entry(file_of(">A|protein\nMKV\n>B|ccd\nSAH\n"), false), KM_ERR_INPUT,
                 "line 3: its header says ccd");
    assert_fails(read_entry(file_of(">B|smiles\nCC(=O)N\n"), false), KM_ERR_INPUT, "says smiles");
    assert_fails(read_entry(file_of(">ligand|name=x\nCCCN\n"), false), KM_ERR_INPUT, "says ligand");
}

TEST(secondary_structure_is_not_read_as_residues)
{
    static const char *const files[] = {
        ">x\nMKVLEEAI\nCHHHHTCC\n", "MKVL\nEEAI\n-HHH\nHT--\n", ">x\nMKVLEEAI \n.HHHHT..\n",
        ">1XYZ:A:sequence\nMKVLEE\nAI\n>1XYZ:A:secstr\n HHHHT\n  \n>1XYZ:A:disorder\nX-----\n--\n",
        ">1XYZ:A:sequence\nMKVLEEA\nI\n>1XYZ:A:secstr\n HHHHT\n"};
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        assert_ok(read_entry(file_of(files[k]), false));
        assert_string_equal(letters, "MKVLEEAI");
        assert_string_equal(secondary, "-HHHHT--");
    }
    static const char *const wrapped[][2] = {{">x\nMKVLEE\nHHHHHH\n", "MKVLEEHHHHHH"},
                                             {">x\nMKVLE\nGGGGS\n", "MKVLEGGGGS"},
                                             {">x\nMKVLE\nCGSIC\n", "MKVLECGSIC"},
                                             {">x\nAAGGT\nCTGGC\n", "daaggtctggc"}};
    for (size_t k = 0; k < sizeof wrapped / sizeof *wrapped; k++) {
        assert_ok(read_entry(file_of(wrapped[k][0]), false));
        assert_string_equal(letters, wrapped[k][1]);
    }
    assert_fails(read_entry(file_of(">1XYZ:A:secstr\n HH\n"), false), KM_ERR_INPUT, "no sequence before it");
}

TEST(only_calvados_writes_a_nucleotide_as_r)
{
    assert_ok(read_entry(file_of(">a\nRGR\n>b\nrrr\n>c\nmkr\n"), true));
    assert_string_equal(letters, "RGR&uuu&MKR");
    assert_ok(read_entry(file_of(">b\nrrr\n"), false));
    assert_string_equal(letters, "RRR");
    assert_fails(read_entry(file_of(">b\nKKrrr\n"), true), KM_ERR_INPUT, "all RNA or all protein");
}

TEST(names_repeats_and_strands_are_read_as_they_are_meant)
{
    static const struct {
        km_molecule_def entry;
        const char *letters;
    } cases[] = {{{.protein = "Ala-Gly-Trp"}, "AGW"},
                 {{.protein = "ALA GLY & his lys"}, "AG&HK"},
                 {{.protein = "MKV LEE"}, "MKVLEE"},
                 {{.protein = "ALA"}, "ALA"},
                 {{.protein = "M(GS)2 H3&K2"}, "MGSGSHHH&KK"},
                 {{.rna = "U4"}, "uuuu"},
                 {{.rna = "1 ggc 4 a"}, "ggca"},
                 {{.rna = "GGC3 AAU6"}, "ggcaau"},
                 {{.dna = "5'-GG-3' 5'-CC-3'"}, "dgg&dcc"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        assert_ok(read_entry(cases[k].entry, false));
        assert_string_equal(letters, cases[k].letters);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_says_what_its_record_is),
        cmocka_unit_test(a_ligand_is_not_read_as_a_peptide),
        cmocka_unit_test(secondary_structure_is_not_read_as_residues),
        cmocka_unit_test(only_calvados_writes_a_nucleotide_as_r),
        cmocka_unit_test(names_repeats_and_strands_are_read_as_they_are_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
