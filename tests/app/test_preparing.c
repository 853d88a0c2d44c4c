/* Files of molecules in place of an input, and the commands init and build. */
#include "app/command.h"

#include <string.h>
#include <unistd.h>

TEST(a_structure_runs_with_no_input_and_says_what_was_chosen)
{
    assert_exit(kinemol("run " INPUTS "2koc.pdb --json --set protocol.0.max_iterations=5 "
                        "--set protocol.1.duration=0.05"),
                0, "solvent: {model: gbn2");
    assert_int_equal(number("model.atoms"), 447);
    assert_true(number("energy.terms.solvent") < 0);
    assert_int_equal(access("2koc.h5md", F_OK), 0);
}

TEST(init_writes_the_input_that_a_file_stands_for)
{
    write_file("it's \"odd\": #1.fa", ">peptide\nWEKD\n");
    assert_runs("eval it*1.fa --json");
    const double energy = number("energy.potential");
    assert_runs("init it*1.fa -o start.yaml");
    assert_runs("eval start.yaml --json");
    assert_close(number("energy.potential"), energy, 0);
    assert_exit(kinemol("init -o start.yaml"), 2, "--overwrite");
    assert_exit(kinemol("init absent.pdb"), 2, "absent.pdb");
    assert_runs("init -o start.yaml --overwrite");
    assert_runs("info start.yaml");
    assert_true(strlen(file_text("start.yaml")) < 600);
}

TEST(build_lists_its_changes_and_harms_no_file)
{
    write_file("pair.fasta", ">a\nGC\n");
    assert_runs("build pair.fasta -o pair.pdb");
    assert_non_null(strstr(printed(), "C 2 in chain A: added"));
    assert_exit(kinemol("build pair.fasta -o pair.pdb"), 2, "exists");
    assert_exit(kinemol("build pair.pdb -o pair.pdb --overwrite"), 2, "also an input");
    assert_exit(kinemol("build pair.pdb"), 2, "kinemol build INPUT -o FILE");
    assert_runs("build pair.pdb -o pair.cif");
    assert_null(strstr(printed(), "added"));
}

TEST(build_seed_decides_the_loops_whatever_the_seed)
{
    write_file("loop.dbn", "GGCACUUCGGUGCC\n(((((....)))))\n");
    assert_runs("build loop.dbn -o unseeded.pdb");
    assert_runs("build loop.dbn -o seeded.pdb --set seed=5");
    assert_runs("build loop.dbn -o repeated.pdb --set seed=5 --set build_seed=0");
    assert_string_not_equal(file_text("unseeded.pdb"), file_text("seeded.pdb"));
    assert_string_equal(file_text("unseeded.pdb"), file_text("repeated.pdb"));
}

TEST(a_notation_that_reads_as_another_sequence_draws_a_warning)
{
    const char *const doubtful[][2] = {{"molecules: [{rna: GU40}]", "has 2 residues; its numbers are ignored"},
                                       {"molecules: [{dna: 5'-GG-3' CC}]", "put & between strands"},
                                       {"molecules: [{protein: AlaGly}]", "has 6 residues; each letter"}};
    const char *const plain[] = {"molecules: [{rna: 1 gg 3 cc}]", "molecules: [{dna: 5'GG3' & 5'-CC-3'}]",
                                 "molecules: [{protein: ALAGGG}]"};
    for (int k = 0; k < 3; k++) {
        write_file("in.yaml", doubtful[k][0]);
        assert_exit(kinemol("info in.yaml"), 0, doubtful[k][1]);
        write_file("in.yaml", plain[k]);
        assert_runs("info in.yaml");
        assert_null(strstr(messages(), "warning"));
    }
}

TEST(vienna_files_are_read_as_programs_write_them)
{
    const char *const texts[] = {">hairpin\nGGCACUUCGGUGCC\n(((((....)))))\n",
                                 "GGCACUUCGGUGCC\n(((((....))))) ( -8.20)",
                                 "\xEF\xBB\xBF>h\r\n\r\nggcacuu\r\ncggugcc\r\n(((((..\r\n..))))) (-18.20)\r\n"};
    for (int k = 0; k < 3; k++) {
        write_file("hairpin.dbn", texts[k]);
        assert_runs("build hairpin.dbn -o hairpin%d.pdb", k);
    }
    assert_string_equal(file_text("hairpin0.pdb"), file_text("hairpin1.pdb"));
    assert_string_equal(file_text("hairpin0.pdb"), file_text("hairpin2.pdb"));
}

TEST(each_record_is_a_chain_of_the_polymer_that_its_letters_tell)
{
    write_file("mixed.fa", ">one\nMKWE*\n>two\nGAT\n>three\nGAU\n");
    assert_runs("build mixed.fa -o mixed.pdb");
    const char *text = file_text("mixed.pdb");
    assert_true(strstr(text, "TRP A   3") && strstr(text, " DT B   3") && strstr(text, "  U C   3"));
    write_file("cat.fa", ">cat\nCAT\n");
    assert_runs("build cat.fa -o cat.pdb --set molecules.0.polymer=protein");
    assert_non_null(strstr(file_text("cat.pdb"), "THR A   3"));
    write_file("empty.fa", ">one\nGAU\n>two\n");
    assert_exit(kinemol("info empty.fa"), 2, "line 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_structure_runs_with_no_input_and_says_what_was_chosen),
                                       cmocka_unit_test(init_writes_the_input_that_a_file_stands_for),
                                       cmocka_unit_test(build_lists_its_changes_and_harms_no_file),
                                       cmocka_unit_test(build_seed_decides_the_loops_whatever_the_seed),
                                       cmocka_unit_test(a_notation_that_reads_as_another_sequence_draws_a_warning),
                                       cmocka_unit_test(vienna_files_are_read_as_programs_write_them),
                                       cmocka_unit_test(each_record_is_a_chain_of_the_polymer_that_its_letters_tell)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
