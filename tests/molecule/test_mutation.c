#include "support/check.h"
#include "support/models.h"

#include "base/math/vec3.h"
#include "molecule/edit/mutate.h"

#include <stdio.h>
#include <string.h>

static const double file_rounding = 0.3; /* degrees, from a PDB file's three decimals */

static km_status try_mutations(const km_structure *source, const km_mutation_def mutations[], int count)
{
    km_structure out = {0};
    const km_status status = km_mutate(shipped_shapes(), source, mutations, count, fresh_notes(), &out, &failure);
    km_arena_free(&out.arena);
    return status;
}

static km_molecules *mutant(const km_structure *source, int number, const char *to)
{
    char select[32];
    km_structure out = {0};
    snprintf(select, sizeof select, "resid %d", number);
    const km_mutation_def mutation = {select, to};
    assert_ok(km_mutate(shipped_shapes(), source, &mutation, 1, fresh_notes(), &out, &failure));
    km_molecules *m = complete_model(&out);
    assert_close(worst_bond(m, select), 0, 0.01);
    return m;
}

static void assert_becomes(km_molecules *m, int number, const char *name)
{
    assert_string_equal(m->structure.residues[residue_numbered(&m->structure, number)].name, name);
    assert_faultless(m);
    km_molecules_destroy(m);
}

TEST(every_amino_acid_can_become_every_other)
{
    static const char names[] = "ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL";
    static const char letters[] = "ARNDCQEGHILKMFPSTWYV";
    km_molecules *whole = load_text(ideal_chain(names)); /* with hydrogens, which must go where they no longer fit */
    for (int k = 0; k < 20; k++) {
        km_structure out = {0};
        const km_mutation_def all = {"all", (char[]){letters[k], '\0'}};
        assert_ok(km_mutate(shipped_shapes(), &whole->structure, &all, 1, NULL, &out, &failure));
        km_molecules *m = complete_model(&out);
        for (int r = 0; r < 20; r++) {
            assert_memory_equal(m->structure.residues[r].name, names + 4 * k, 3);
            assert_near(position_of(&m->structure, r + 1, "O"), position_of(&whole->structure, r + 1, "O"), 1e-4);
        }
        assert_close(worst_bond(m, "all"), 0, 0.01);
        assert_faultless(m);
        km_molecules_destroy(m);
    }
    km_molecules_destroy(whole);
}

TEST(a_side_chain_keeps_its_chi_angles)
{
    km_structure s = read_model(PROTEIN_FILE, "chain A");
    km_molecules *m = mutant(&s, 55, "tyr"); /* from PHE */
    assert_noted("mutated PHE 55 in chain A to TYR, keeping chi1 and chi2");
    assert_angle(named_torsion(&m->structure, 55, "N CA CB CG"), named_torsion(&s, 55, "N CA CB CG"), 1);
    assert_angle(named_torsion(&m->structure, 55, "CA CB CG CD1"), named_torsion(&s, 55, "CA CB CG CD1"), 1);
    assert_becomes(m, 55, "TYR");

    m = mutant(&s, 54, "S"); /* from LEU */
    assert_angle(named_torsion(&m->structure, 54, "N CA CB OG"), named_torsion(&s, 54, "N CA CB CG"), 1);
    assert_becomes(m, 54, "SER");

    m = mutant(&s, 93, "T"); /* from VAL, whose two methyl groups threonine's branches replace */
    assert_near(position_of(&m->structure, 93, "OG1"), position_of(&s, 93, "CG2"), 0.03);
    assert_near(position_of(&m->structure, 93, "CG2"), position_of(&s, 93, "CG1"), 0.03);
    assert_becomes(m, 93, "THR");
    km_arena_free(&s.arena);
}

TEST(a_buried_tryptophan_threads_no_ring)
{
    km_structure s = read_model(PROTEIN_FILE, "chain A");
    static const int buried[] = {34, 37, 41, 53, 57, 58, 61, 75, 82, 85};
    for (size_t k = 0; k < sizeof buried / sizeof *buried; k++)
        assert_becomes(mutant(&s, buried[k], "TRP"), buried[k], "TRP");
    km_arena_free(&s.arena);
}

TEST(a_base_keeps_its_chi_between_purine_and_pyrimidine)
{
    km_structure s = read_model(HAIRPIN_FILE, NULL);
    km_molecules *m = mutant(&s, 9, "U"); /* the syn G of the UUCG loop */
    assert_angle(named_torsion(&m->structure, 9, "O4' C1' N1 C2"), named_torsion(&s, 9, "O4' C1' N9 C4"),
                 file_rounding);
    assert_near(position_of(&m->structure, 9, "H1'"), position_of(&s, 9, "H1'"), 1e-4);
    assert_becomes(m, 9, "U");

    m = mutant(&s, 7, "a");
    assert_angle(named_torsion(&m->structure, 7, "O4' C1' N9 C4"), named_torsion(&s, 7, "O4' C1' N1 C2"),
                 file_rounding);
    assert_becomes(m, 7, "A");
    km_arena_free(&s.arena);
}

TEST(a_letter_follows_the_sugar_and_a_name_may_give_a_state)
{
    km_structure s = read_model(sample_file("dna.pdb", ideal_chain("DG DC DA")), NULL);
    assert_becomes(mutant(&s, 2, "T"), 2, "DT");
    assert_fails(try_mutations(&s, &(km_mutation_def){"resid 2", "U"}, 1), KM_ERR_INPUT, "since it is DNA");
    km_arena_free(&s.arena);

    s = read_model(sample_file("peptide.pdb", ideal_chain("ALA SER ALA")), NULL);
    km_molecules *m = mutant(&s, 2, "HIP");
    assert_close(net_charge(m), 1, 1e-3);
    assert_becomes(m, 2, "HIS");
    km_arena_free(&s.arena);
}

TEST(a_modified_residue_gives_its_angles_and_loses_its_extra_atoms)
{
    const char *text = replaced(replaced(ideal_chain("ALA MET ALA"), "SD  MET", "SE  MET"), "MET", "MSE");
    km_structure s = read_model(sample_file("selenium.pdb", text), NULL);
    km_molecules *m = mutant(&s, 2, "MET");
    assert_noted("keeping chi1 to chi3");
    assert_near(position_of(&m->structure, 2, "CE"), position_of(&s, 2, "CE"), 1e-3);
    assert_becomes(m, 2, "MET");
    km_arena_free(&s.arena);
}

TEST(strain_and_collisions_draw_warnings)
{
    km_structure s = read_model(PROTEIN_FILE, "chain A");
    assert_ok(try_mutations(&s, &(km_mutation_def){"resid 42", "P"}, 1)); /* a glycine with positive phi */
    assert_noted("proline's ring needs about -65");
    km_arena_free(&s.arena);

    s = read_model(HAIRPIN_FILE, NULL);
    assert_ok(try_mutations(&s, &(km_mutation_def){"resid 3", "G"}, 1)); /* opposite a G */
    assert_noted("has no room for G");
    assert_ok(try_mutations(&s, (km_mutation_def[]){{"resid 3", "G"}, {"resid 12", "C"}}, 2));
    assert_null(strstr(notes_of_load, "warning"));
    km_arena_free(&s.arena);
}

TEST(what_cannot_be_done_is_refused_with_its_cause)
{
    km_structure s = read_model(PROTEIN_FILE, "chain A");
    assert_fails(try_mutations(&s, &(km_mutation_def){"resid 999", "A"}, 1), KM_ERR_INPUT, "selects no amino acid");
    assert_fails(try_mutations(&s, &(km_mutation_def){"resid 54", "DG"}, 1), KM_ERR_INPUT,
                 "LEU 54 in chain A cannot become 'DG'");
    assert_fails(try_mutations(&s, &(km_mutation_def){"resid 54", NULL}, 1), KM_ERR_INPUT, "needs both");
    assert_fails(try_mutations(&s, (km_mutation_def[]){{"resid 54", "A"}, {"resid 50-60", "G"}}, 2), KM_ERR_INPUT,
                 "both ALA and GLY");
    km_arena_free(&s.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_amino_acid_can_become_every_other),
                                       cmocka_unit_test(a_side_chain_keeps_its_chi_angles),
                                       cmocka_unit_test(a_buried_tryptophan_threads_no_ring),
                                       cmocka_unit_test(a_base_keeps_its_chi_between_purine_and_pyrimidine),
                                       cmocka_unit_test(a_letter_follows_the_sugar_and_a_name_may_give_a_state),
                                       cmocka_unit_test(a_modified_residue_gives_its_angles_and_loses_its_extra_atoms),
                                       cmocka_unit_test(strain_and_collisions_draw_warnings),
                                       cmocka_unit_test(what_cannot_be_done_is_refused_with_its_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
