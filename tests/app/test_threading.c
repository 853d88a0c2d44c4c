/* Sequences on templates: an RNA hairpin, and MDM2 with its peptide. */
#include "app/command.h"

#include "base/math/vec3.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HAIRPIN "structure: " KM_SOURCE_DIR "/inputs/2koc.pdb" /* GGCACUUCGGUGCC */
#define MDM2 "structure: " KM_SOURCE_DIR "/inputs/1ycr.pdb.gz"
#define SHARED KM_SOURCE_DIR "/../shared/data/"

/* Chain A, in parts. */
#define START "ETLVRPKPLLLKLLKSV"
#define MIDDLE "YTMKEVLFYLGQYIMTKRLYDEKQQHIVYCSNDLLGDLF"
#define END "SFSVKEHRKIYTMIYRNLVV"

static int thread(const char *template, const char *keys)
{
    char text[2000];
    snprintf(text, sizeof text, "molecules: [{%s, thread: {%s}}]\nseed: 1\n", template, keys);
    write_file("thread.yaml", text);
    return kinemol("build thread.yaml -o model.pdb --overwrite");
}

static void assert_says(int status, const char *words)
{
    if (status != 0 || !strstr(printed(), words))
        fail_msg("wanted \"%s\", found status %d with %s%s", words, status, printed(), messages());
}

/* Of the first chain that has the number. */
static km_vec3 position_in(const char *path, int residue, const char *name)
{
    char wanted[8];
    snprintf(wanted, sizeof wanted, " %-3s", name);
    for (const char *line = strstr(file_text(path), "\nATOM"); line; line = strstr(line + 1, "\nATOM"))
        if (strncmp(line + 13, wanted, 4) == 0 && strtol(line + 23, NULL, 10) == residue)
            return km_scale(0.1, (km_vec3){strtod(line + 31, NULL), strtod(line + 39, NULL), strtod(line + 47, NULL)});
    fail_msg("%s has no %s in residue %d", path, name, residue);
    return (km_vec3){0};
}

static void assert_stays(const char *template, int old, int new, const char *name)
{
    assert_close(km_distance(position_in(template, old, name), position_in("model.pdb", new, name)), 0, 0);
}

/* A gap would show as & in a sequence, or as a stretched bond. */
static void assert_sound(void)
{
    assert_runs("check model.pdb --json");
    assert_close(number("stretched_bonds.count"), 0, 0);
    assert_close(number("inverted_centres.count"), 0, 0);
    assert_close(number("threaded_rings.count"), 0, 0);
}

static void assert_folds_as(const char *sequence, const char *pairs)
{
    assert_sound();
    assert_string_equal(json_string_value(result("sequence")), sequence);
    assert_string_equal(json_string_value(result("dot_bracket")), pairs);
}

static void assert_one_chain(int length)
{
    assert_sound();
    assert_close(number("cis_peptides.count"), 0, 0);
    assert_close(number("contents.amino_acids"), length, 0);
    for (int r = 1; r < length; r++)
        assert_close(km_distance(position_in("model.pdb", r, "C"), position_in("model.pdb", r + 1, "N")), 0.133, 0.02);
}

TEST(other_base_pairs_take_the_places_of_the_old)
{
    assert_says(thread(HAIRPIN, "rna: GAGACUUCGGUCUC"), "10 kept, 4 mutated, 0 rebuilt, 0 inserted and 0 deleted");
    assert_non_null(strstr(printed(), "mutated: G2A C3G G12C C13U\n"));
    assert_folds_as("GAGACUUCGGUCUC", "(((((....)))))");
    assert_stays(KM_SOURCE_DIR "/inputs/2koc.pdb", 3, 3, "P");
    assert_stays(KM_SOURCE_DIR "/inputs/2koc.pdb", 7, 7, "O4");
}

TEST(a_stem_grows_at_its_tip_or_at_its_foot_without_given_pairs)
{
    assert_says(thread(HAIRPIN, "alignment: [GGCACAGUCGAAAGACUGUGCC, GGCAC----UUCG----GUGCC]"),
                "nucleotides 6-9 can pair with 14-17");
    assert_folds_as("GGCACAGUCGAAAGACUGUGCC", "(((((((((....)))))))))");
    assert_stays(KM_SOURCE_DIR "/inputs/2koc.pdb", 10, 18, "C1'");
    assert_says(thread(HAIRPIN, "rna: AACUAGGGCACUUCGGUGCCCUAGA"), "inserted: 1-6 21-25");
    assert_folds_as("AACUAGGGCACUUCGGUGCCCUAGA", "..(((((((((....))))))))).");
    assert_stays(KM_SOURCE_DIR "/inputs/2koc.pdb", 7, 13, "O4");
}

TEST(a_given_stem_of_its_own_is_built_and_joined)
{
    assert_says(thread(HAIRPIN, "rna: GGCACUUCGGUGCCAAAGACGGAAACGUC, pairs: '(((((....)))))...((((....))))'"),
                "inserted: 15-29");
    assert_folds_as("GGCACUUCGGUGCCAAAGACGGAAACGUC", "(((((....)))))...((((....))))");
    assert_exit(thread(HAIRPIN, "rna: GGCACUUCGGUGCC, pairs: '((...)).(...).'"), 0, "no way to form these pairs");
}

TEST(a_given_pair_is_formed_or_named)
{
    assert_says(thread(HAIRPIN, "rna: GGCAUCUUCGGGUGCC, pairs: '((((((....))))))'"), "");
    assert_null(strstr(messages(), "these pairs"));
    assert_folds_as("GGCAUCUUCGGGUGCC", "((((((....))))))");
    assert_says(thread(HAIRPIN, "alignment: [GGCACCUUUCGGUGCC, GGCACU--UCGGUGCC], pairs: '((((((....))))))'"), "");
    assert_folds_as("GGCACCUUUCGGUGCC", "((((((....))))))");
    assert_exit(thread(HAIRPIN, "rna: GGCACCUCGGUGCC, pairs: '((((((..))))))'"), 0, "draw together: 6-9\n");
    assert_exit(thread(HAIRPIN, "rna: GUCACUUCGGUGGC, pairs: '(((((....)))))'"), 0, "and check it: 2-13\n");
}

TEST(given_pairs_align_with_the_stems_of_the_template)
{
    assert_says(thread(HAIRPIN, "rna: CCGUGUUCGCACGG, pairs: '(((((....)))))'"), "4 kept, 10 mutated, 0 rebuilt");
    assert_folds_as("CCGUGUUCGCACGG", "(((((....)))))");
}

TEST(a_dna_lies_on_an_rna)
{
    assert_says(thread(HAIRPIN, "dna: GGCACTTCGGTGCC"), "100% identity");
    assert_null(strstr(file_text("model.pdb"), "O2'"));
    assert_folds_as("GGCACTTCGGTGCC", "(((((....)))))");
}

TEST(a_protein_gains_and_loses_residues_and_keeps_its_frame)
{
    write_file("template.yaml", "molecules: [{" MDM2 ", select: chain A}]\n");
    assert_runs("build template.yaml -o template.pdb --overwrite");
    assert_says(thread(MDM2 ", select: chain A", "protein: MSGS" START "GAQKGSGDT" MIDDLE "GP"
                                                 "SFSVKEHRKLYAMIYRNLVVGS"),
                "1 deleted");
    assert_non_null(strstr(printed(), "mutated: I81L T83A\n"));
    assert_non_null(strstr(printed(), "inserted: 1-4 26-28 92-93\n"));
    assert_non_null(strstr(printed(), "deleted, by the template's numbers: 88\n"));
    assert_one_chain(93);
    assert_stays("template.pdb", 33, 13, "CD1");
    assert_stays("template.pdb", 57, 40, "CD1");
    assert_stays("template.pdb", 99, 81, "CA");
}

TEST(a_long_insertion_is_built_with_a_warning)
{
    assert_exit(thread(MDM2 ", select: chain B",
                       "alignment: [ETFSDLWGSGSGSGSGSGSGSGSGSGSGSGSGSKLLPEN, ETFSDLW--------------------------KLLPEN]"),
                0, "have no template, and their shape is no prediction");
    assert_one_chain(39);
}

TEST(each_chain_finds_its_own_template_and_the_others_stay)
{
    assert_says(thread(MDM2, "protein: ETFAELWKLLPEN"), "on chain B");
    assert_non_null(strstr(printed(), "leaves them out: chain A\n"));
    assert_non_null(strstr(file_text("model.pdb"), "VAL A 109"));
    assert_says(thread(MDM2, "protein: ETFAELWKLLPEN&" START "GAQKDT" MIDDLE "GVP" END), "85 kept");
    assert_null(strstr(printed(), "leaves them out"));
}

/* The alignment is not the one that would be made: it moves the peptide along by one residue. */
TEST(every_format_of_one_alignment_gives_one_model)
{
    static const char *const files[] = {
        ">mine\nETFSDLWKLLPD-\n>1ycr_B\n-ETFSDLWKLLPE\n",
        "\xEF\xBB\xBF>other\r\nEAFADLAKALPAA\r\n\r\n>1ycr_B\r\n.etfsdl\r\nwkllpe\r\n>mine\r\nETFSDLWKLLPD.\r\n",
        ">P1;1ycr\nstructureX:1ycr:17:B:29:B::::\n-ETFSDLWKLLPE*\n>P1;mine\nsequence:mine::::::::\nETFSDLWKLLPD-*\n",
        "CLUSTAL W\n\nmine  ETFSDLW 7\n1ycr  -ETFSDL 6\n        :  . \n\nmine  KLLPD- 12\n1ycr  WKLLPE 12\n        *   "
        "\n",
        "# STOCKHOLM 1.0\n#=GS mine DE x\nmine ETFSDLWKLLPD.\n1ycr/17-28 .ETFSDLWKLLPE\n#=GC SS_cons "
        "<<<...>>>....\n//\n"};
    assert_says(thread(MDM2, "protein: ETFSDLWKLLPD, alignment: [ETFSDLWKLLPD-, -ETFSDLWKLLPE]"), "E2T T3F");
    const char *wanted = file_text("model.pdb");
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        write_file("both.aln", files[k]);
        assert_says(thread(MDM2, "protein: ETFSDLWKLLPD, alignment: both.aln"), "");
        assert_string_equal(file_text("model.pdb"), wanted);
    }
}

TEST(faults_are_named)
{
    assert_exit(thread(HAIRPIN, "protein: GGCACW"), 2, "the template has no protein chain");
    assert_exit(thread(HAIRPIN, "rna: GGCACUUCGGUGCC&GGC"), 2, "left for chain 2");
    assert_exit(thread(HAIRPIN, "pairs: (.)"), 2, "give the sequence");
    assert_exit(thread(HAIRPIN, "alignment: [GGCAC, GGCACUUCGGUGCC]"), 2, "has 5 columns");
    assert_exit(thread(HAIRPIN, "rna: AAAAA, alignment: [GGCACUUCGGUGCC, GGCACUUCGGUGCC]"), 2, "no row of");
    assert_exit(thread(HAIRPIN, "rna: GGCACUUCGGUGCC, alignment: [GGCACUUCGGUGCC, GGAAAAUCGAUGCC]"), 2, "no other row");
    assert_exit(thread(HAIRPIN ", select: name P", "rna: GGCACUUCGGUGCC"), 2, "all its backbone atoms");
    assert_exit(thread(HAIRPIN ", pairs: (.)", "rna: GGCACUUCGGUGCC"), 2, "inside `thread`");
    write_file("both.aln", ">a\nGGC\n>b\nG(C\n");
    assert_exit(thread(HAIRPIN, "alignment: both.aln"), 2, "both.aln:4: the row b has '('");
    write_file("both.aln", "GGC\nGGC\n");
    assert_exit(thread(HAIRPIN, "alignment: both.aln"), 2, "is no alignment");
    assert_exit(kinemol("eval thread.yaml --set forcefield=sis-rna"), 2, "write the model with `kinemol build`");
}

/* The bound is the median of the blind submissions. */
TEST(the_fourth_rna_puzzle_threads_on_its_relative)
{
    if (access(SHARED "puzzles/rp04.pdb.gz", R_OK) != 0) {
        print_message("the puzzles are not in ../shared\n");
        skip();
    }
    assert_says(
        thread("structure: " SHARED "modelling/2gis.pdb.gz, select: nucleic",
               "rna: GGCUUAUCAAGAGAGGUGGAGGGACUGGCCCGAUGAAACCCGGCAACCACUAGUCUAGCGUCAGCUUCGGCUGACGCUAGGCUAGUGGUGC"
               "CAAUUCCUGCAGCGGAAACGUUGAAAGAUGAGCCA"),
        "32 inserted");
    assert_runs("check model.pdb --json --reference '" SHARED "puzzles/rp04.pdb.gz'");
    assert_true(number("reference.rmsd") < 0.42);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(other_base_pairs_take_the_places_of_the_old),
                                       cmocka_unit_test(a_stem_grows_at_its_tip_or_at_its_foot_without_given_pairs),
                                       cmocka_unit_test(a_given_stem_of_its_own_is_built_and_joined),
                                       cmocka_unit_test(a_given_pair_is_formed_or_named),
                                       cmocka_unit_test(given_pairs_align_with_the_stems_of_the_template),
                                       cmocka_unit_test(a_dna_lies_on_an_rna),
                                       cmocka_unit_test(a_protein_gains_and_loses_residues_and_keeps_its_frame),
                                       cmocka_unit_test(a_long_insertion_is_built_with_a_warning),
                                       cmocka_unit_test(each_chain_finds_its_own_template_and_the_others_stay),
                                       cmocka_unit_test(every_format_of_one_alignment_gives_one_model),
                                       cmocka_unit_test(faults_are_named),
                                       cmocka_unit_test(the_fourth_rna_puzzle_threads_on_its_relative)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
