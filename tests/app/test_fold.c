/* `do: fold`, as a user runs it. */
#include "app/study.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define HAIRPIN "molecules: [{rna: GGCACUUCGGUGCC, pairs: '(((((....)))))'}]\n"
#define BRIEFLY "protocol: [{do: fold, starts: 16, steps: 600, models: 1}]\n"

static void assert_sound(const char *model)
{
    assert_runs("check %s --json", model);
    assert_int_equal(number("clashes.count") + number("entanglements.count") + number("inverted_centres.count"), 0);
    assert_true(number("suites.outliers") <= 0.1 * number("suites.count"));
}

TEST(a_uucg_loop_takes_its_known_shape_unasked)
{
    write_file("uucg.yaml", HAIRPIN BRIEFLY "output: {final: uucg.pdb}\n");
    assert_runs("run uucg.yaml --json");
    assert_int_equal(json_array_size(result("folded")), 1);
    assert_sound("uucg.pdb");
    assert_runs("check uucg.pdb --json --reference " INPUTS "2koc.pdb");
    assert_true(number("reference.rmsd") < 0.2);
    assert_int_equal(number("puckers.south"), 2);
    assert_int_equal(number("reference.canonical_pairs.shared"), 5);
}

TEST(the_models_do_not_depend_on_the_threads)
{
    write_file("short.yaml", "molecules: [{rna: GGCAUACC, pairs: '((....))'}]\nseed: 3\n"
                             "protocol: [{do: fold, starts: 32, steps: 100, models: 2}]\n");
    assert_runs("run short.yaml --set output.final=one.pdb");
    assert_runs("run short.yaml --set output.final=two.pdb --threads 2");
    assert_string_equal(file_text("one.pdb"), file_text("two.pdb"));
    assert_string_equal(file_text("one-rank2.pdb"), file_text("two-rank2.pdb"));
    assert_string_not_equal(file_text("one.pdb"), file_text("one-rank2.pdb"));

    assert_int_equal(unlink("one.pdb"), 0);
    assert_exit(kinemol("run short.yaml --set output.final=one.pdb"), 2, "one-rank2.pdb exists");
}

TEST(strands_pair_and_stack_as_they_are_told)
{
    write_file("nicked.yaml", "molecules: [{rna: GGCGAC&GUC&GCC, pairs: '...(((&)))&...'}]\n" BRIEFLY "forces:\n"
                              "  - {type: helices, select: chain C or (chain A and resid 1-3), pairs: ((()))}\n"
                              "  - {type: stack, a: chain B and resid 3, b: chain C and resid 1}\n"
                              "output: {final: nicked.pdb}\n");
    assert_runs("run nicked.yaml --json");
    assert_int_equal(number("folded.0.unmet_contacts"), 0);
    assert_sound("nicked.pdb");
    assert_string_equal(json_string_value(result("dot_bracket")), "((((((&)))&)))");
}

/* The pistol ribozyme, whose pseudoknot the builder cannot close with ideal helices. */
TEST(a_tight_pseudoknot_needs_no_builder)
{
    write_file("knot.yaml", "molecules: [{rna: CGUGGUUAGGGCCACGUUAAAUAGUUGCUUAAGCCCUAAGCGUUGAU&AUCAGGUGCAA, "
                            "pairs: '((((([[[[[[)))))..........((.....]]]]]]....(((.&.)))...))..'}]\n" BRIEFLY);
    assert_runs("info knot.yaml");
    assert_runs("build knot.yaml -o knot.pdb");
    assert_runs("check knot.pdb --json");
    assert_int_equal(number("pairs.canonical"), 0);
}

TEST(a_pair_out_of_register_and_a_distance_out_of_reach_are_warned_of)
{
    write_file("typo.yaml", HAIRPIN BRIEFLY "forces: [{type: base-pair, a: 2, b: 12, family: cWW}]\n");
    assert_exit(kinemol("run typo.yaml --json"), 0, "the first model lacks the cWW pair");
    assert_true(number("folded.0.unmet_contacts") >= 1);
    write_file("far.yaml", HAIRPIN BRIEFLY
               "forces: [{type: distance, a: {centre: resid 1}, b: {centre: resid 7}, length: [0, 0.5]}]\n");
    assert_exit(kinemol("run far.yaml"), 0, "not 0 to 0.5 nm");
}

TEST(a_distance_bends_a_strand)
{
    write_file("bent.yaml",
               "molecules: [{rna: AAAAAAAA}]\n" BRIEFLY
               "forces: [{type: distance, a: {atom: resid 2 and name P}, b: {centre: resid 8}, length: 0.8}]\n");
    assert_exit(kinemol("run bent.yaml --json"), 0, "no base pairs are given");
    assert_true(number("energy.terms.distance-restraint") < 1000 * 0.1 * 0.1 / 2); /* stacked, they are 2 nm apart */
}

TEST(a_long_fold_stops_at_the_end_of_the_job)
{
    write_file("long.yaml", HAIRPIN "protocol: [{do: fold, steps: 10000000}]\noutput: {final: long.pdb}\n");
    kinemol("run long.yaml --max-time 0.5s");
    assert_non_null(strstr(messages(), "stopped by --max-time"));
    assert_int_not_equal(access("long.pdb", F_OK), 0);
}

TEST(what_cannot_be_folded_is_refused)
{
    static const char *const cases[][2] = {
        {"molecules: [{dna: GGCA}]\n" BRIEFLY, "DG 1 in chain A is none of them"},
        {"molecules: [{rna: GGCA}, {protein: AG}]\n" BRIEFLY, "ALA 1 in chain B is none of them"},
        {HAIRPIN "forcefield: sis-rna\ntemperature: 300\n" BRIEFLY, "not of beads"},
        {"bodies: [{name: b, mass: 1, mobilizer: translation}]\n" BRIEFLY, "needs an RNA"},
        {HAIRPIN "protocol: [{do: fold, interactions: soft}]\n", "its own models"},
        {HAIRPIN "protocol: [{do: fold, models: 51}]\n", "from 1 to 50"},
        {HAIRPIN "forces: [{type: base-pair, a: 1, b: 8, family: cWW}]\n" BRIEFLY, "is in two Watson-Crick pairs"},
        {HAIRPIN "forces: [{type: distance, a: {atom: index 0}, b: {body: ground}, length: 1}]\n" BRIEFLY,
         "only within the RNA"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        write_file("bad.yaml", cases[k][0]);
        assert_exit(kinemol("run bad.yaml"), 2, cases[k][1]);
    }
    write_file("other.yaml", HAIRPIN "forces: [{type: strands}]\n" BRIEFLY);
    assert_exit(kinemol("info other.yaml"), 0, "`strands` plays no part in `fold`");
}

TEST(a_trna_folds_to_its_crystal_structure)
{
    const char *crystal = KM_SOURCE_DIR "/../shared/data/1ehz.cif.gz";
    if (!is_thorough() || access(crystal, R_OK) != 0) {
        print_message("this needs KINEMOL_THOROUGH, and %s\n", crystal);
        skip();
    }
    assert_runs("run " INPUTS "trna-folding.yaml");
    assert_sound("trna.pdb");
    assert_runs("check trna.pdb --json --reference '%s'", crystal);
    assert_true(number("reference.rmsd") < 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uucg_loop_takes_its_known_shape_unasked),
        cmocka_unit_test(the_models_do_not_depend_on_the_threads),
        cmocka_unit_test(strands_pair_and_stack_as_they_are_told),
        cmocka_unit_test(a_tight_pseudoknot_needs_no_builder),
        cmocka_unit_test(a_pair_out_of_register_and_a_distance_out_of_reach_are_warned_of),
        cmocka_unit_test(a_distance_bends_a_strand),
        cmocka_unit_test(a_long_fold_stops_at_the_end_of_the_job),
        cmocka_unit_test(what_cannot_be_folded_is_refused),
        cmocka_unit_test(a_trna_folds_to_its_crystal_structure)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
