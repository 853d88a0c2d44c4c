/* Ligands, modified residues and cross-links get their chemistry and generic parameters. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/constants.h"
#include "base/math/vec3.h"
#include "molecule/chemistry/open_babel.h"
#include "molecule/elements.h"

#include <kinemol/kinemol.h>
#include <stdio.h>
#include <string.h>

static const double charge_rounding = 1e-3; /* Amber's charges have four decimals */

/* Heavy atoms at the minimum of MMFF94s. */
static const char aminopyrimidine_acid[] = "HETATM    1  O1  LIG     1       3.783   0.522  -0.716\n"
                                           "HETATM    2  C1  LIG     1       3.058   0.162   0.356\n"
                                           "HETATM    3  O2  LIG     1       3.580  -0.092   1.425\n"
                                           "HETATM    4  C2  LIG     1       1.622   0.117   0.078\n"
                                           "HETATM    5  C3  LIG     1       1.059   0.409  -1.141\n"
                                           "HETATM    6  N1  LIG     1      -0.272   0.361  -1.378\n"
                                           "HETATM    7  C4  LIG     1      -1.065   0.008  -0.356\n"
                                           "HETATM    8  N2  LIG     1      -2.402  -0.032  -0.621\n"
                                           "HETATM    9  C5  LIG     1      -3.360  -0.393   0.381\n"
                                           "HETATM   10  N3  LIG     1      -0.607  -0.294   0.870\n"
                                           "HETATM   11  C6  LIG     1       0.730  -0.234   1.062\n";
static const char nitrile_amine[] = "HETATM    1  N1  LIG     1       2.084   2.133  -0.393\n"
                                    "HETATM    2  C1  LIG     1       1.768   1.032  -0.203\n"
                                    "HETATM    3  C2  LIG     1       1.402  -0.379  -0.005\n"
                                    "HETATM    4  C3  LIG     1       0.042  -0.719  -0.621\n"
                                    "HETATM    5  C4  LIG     1      -1.147  -0.418   0.294\n"
                                    "HETATM    6  N2  LIG     1      -1.200   0.977   0.693\n";
static const char acetamide[] = "HETATM    1  C1  LIG     1       1.885  -0.017   0.015\n"
                                "HETATM    2  C2  LIG     1       0.485  -0.129  -0.525\n"
                                "HETATM    3  O1  LIG     1       0.253  -0.444  -1.687\n"
                                "HETATM    4  N1  LIG     1      -0.493   0.121   0.410\n"
                                "HETATM    5  C3  LIG     1      -1.888   0.040   0.063\n";

static void assert_molecule(km_molecules *m, int n_hydrogens, double charge)
{
    assert_int_equal(count_selected(m, "element H"), n_hydrogens);
    assert_close(net_charge(m), charge, charge_rounding);
    km_molecules_destroy(m);
}

static km_status try_ligand(const char *text, km_ligand_def ligand, km_molecules **out)
{
    ligand.select = "resname LIG";
    return try_entry((km_molecule_def){.structure = sample_file("l.pdb", text), .ligands = &ligand, .n_ligands = 1},
                     NULL, out);
}

static km_system *make_system(const km_molecules *m, km_mobility mobility)
{
    km_system *system;
    const km_mobility_def def = {.base = mobility};
    const km_forcefield_def vacuum = km_forcefield_def_default();
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, m, &def, &vacuum, &failure));
    assert_ok(km_system_finish(system, &failure));
    return system;
}

TEST(geometry_gives_bond_orders_and_the_protons_of_ph_7)
{
    assert_molecule(load_text(aminopyrimidine_acid), 6, -1);
    assert_noted("C6 H6 N3 O2, charge -1, by its geometry");
    assert_noted("generic parameters");
    assert_molecule(load_text(nitrile_amine), 9, 1);
}

TEST(a_written_ligand_is_read_back_by_its_hydrogens)
{
    km_molecules *m;
    assert_ok(try_ligand(aminopyrimidine_acid, (km_ligand_def){.smiles = "OC(O)=C1C=NC(=NC)N=C1"}, &m));
    assert_ok(km_molecules_write(m, NULL, sample_path("written.pdb"), &failure));
    assert_molecule(m, 7, 0);
    m = load_entry((km_molecule_def){.structure = sample_path("written.pdb")});
    assert_noted("hydrogens added: 0");
    assert_molecule(m, 7, 0);
}

TEST(a_formula_that_no_reading_has_draws_a_warning)
{
    char text[4096];
    snprintf(text, sizeof text, "FORMUL   1  LIG    C6 H7 N3 O2\n%s", aminopyrimidine_acid);
    km_molecules_destroy(load_text(text));
    assert_null(strstr(notes_of_load, "no reading"));
    km_molecules_destroy(load_text(replaced(text, "H7", "H30")));
    assert_noted("no reading of its geometry has the file's formula, C6 H30 N3 O2");
}

TEST(the_users_smiles_file_or_charge_overrules)
{
    km_molecules *m;
    assert_ok(try_ligand(aminopyrimidine_acid, (km_ligand_def){.smiles = "OC(=O)c1cnc(NC)nc1"}, &m));
    assert_molecule(m, 7, 0);
    assert_ok(try_ligand(aminopyrimidine_acid, (km_ligand_def){.has_charge = true, .charge = 1}, &m));
    assert_molecule(m, 8, 1);
    assert_ok(try_ligand(nitrile_amine, (km_ligand_def){.has_charge = true}, &m));
    assert_molecule(m, 8, 0);
    const char *imidic =
        "\n\n\n  5  4  0  0  0  0  0  0  0  0999 V2000\n"
        "    0.0000    0.0000    0.0000 C   0  0\n    1.0000    0.0000    0.0000 C   0  0\n"
        "    2.0000    1.0000    0.0000 O   0  5\n    2.0000   -1.0000    0.0000 N   0  0\n"
        "    3.0000   -1.0000    0.0000 C   0  0\n  1  2  1\n  2  3  1\n  2  4  2\n  4  5  1\nM  END\n";
    assert_ok(try_ligand(acetamide, (km_ligand_def){.file = sample_file("l.sdf", replaced(imidic, "\n", "\r\n"))}, &m));
    assert_molecule(m, 6, -1);

    assert_fails(try_ligand(acetamide, (km_ligand_def){.smiles = "CCO"}, &m), KM_ERR_INPUT, "do not fit the molecule");
    assert_fails(try_ligand(acetamide, (km_ligand_def){.smiles = "C1C["}, &m), KM_ERR_INPUT, "the SMILES C1C[");
    assert_fails(try_ligand(acetamide, (km_ligand_def){.has_charge = true, .charge = -3}, &m), KM_ERR_INPUT, "too few");
}

/* Halgren, J. Comput. Chem. 17, 520 (1996): the amide's bond increments. */
TEST(charges_are_mmff94s_and_terms_are_sages)
{
    km_molecules *m = load_text(acetamide);
    const int oxygen = only_atom(m, "element O"), nitrogen = only_atom(m, "element N");
    assert_close(m->parameters.atoms[oxygen].charge, -0.57, 1e-4);
    assert_close(m->parameters.atoms[nitrogen].charge, -0.7301, 1e-4);
    assert_close(m->parameters.atoms[oxygen].mass, 15.999, 1e-3);
    assert_int_equal(m->parameters.n_bonds, 11);
    assert_int_equal(m->parameters.n_angles, 18);
    assert_int_equal(m->parameters.n_pairs, 16);
    for (const km_bond_term *bond = m->parameters.bonds; bond < m->parameters.bonds + 11; bond++) {
        assert_close(km_distance(m->structure.positions[bond->atom[0]], m->structure.positions[bond->atom[1]]),
                     bond->length, 0.003);
        if (bond->atom[0] == oxygen || bond->atom[1] == oxygen)
            assert_close(bond->length, 0.1225, 0.0005);
    }
    km_molecules_destroy(m);
}

/* The two CH2-CH2 bonds and CH2-NH3, but not the bond along the nitrile, about which nothing has inertia. */
TEST(a_ligands_bonds_turn_unless_they_lie_in_a_line)
{
    km_molecules *m = load_text(nitrile_amine);
    km_system *system = make_system(m, KM_MOBILITY_TORSION);
    assert_int_equal(km_system_count(system).mobilities, 6 + 3);
    km_system_destroy(system);
    km_molecules_destroy(m);
}

static void count_match(void *user, int pattern, const int atoms[4])
{
    (void)atoms;
    ((int *)user)[pattern]++;
}

TEST(a_ring_size_in_a_pattern_is_that_of_the_smallest_ring)
{
    km_arena arena = {0};
    km_compound fused = {0};
    int counts[2] = {0};
    assert_ok(km_read_compound("C1CC2CCCC12", "smi", &arena, &fused, &failure));
    assert_ok(km_match_smarts(&fused, KM_MDL, (const char *[]){"[r4:1]", "[r5:1]"}, 2, count_match, counts, &failure));
    assert_int_equal(counts[0], 4);
    assert_int_equal(counts[1], 3);
    km_arena_free(&arena);
}

TEST(every_shipped_smiles_is_read)
{
    int count = 0;
    for (const char *line = contents_of(KM_SOURCE_DIR "/forcefields/components.txt");
         (line = strstr(line, "\nsmiles ")); count++) {
        const char *end = strchr(++line, '\n'), *start = end;
        char smiles[256];
        while (start[-1] != ' ')
            start--;
        snprintf(smiles, sizeof smiles, "%.*s", (int)(end - start), start);
        km_arena arena = {0};
        km_compound compound = {0};
        assert_ok(km_read_compound(smiles, "smi", &arena, &compound, &failure));
        km_arena_free(&arena);
    }
    assert_true(count > 100);
}

/* Residues of chains */

/* The chain's records, with one more heavy atom in place of a hydrogen of the completed chain. */
static const char *with_substituent(const char *residues, const char *hydrogen, const char *name, const char *residue,
                                    int number)
{
    static char text[1 << 14];
    km_molecules *m = load_text(ideal_chain(residues));
    const km_structure *s = &m->structure;
    const int atom = only_atom(m, hydrogen), carrier = s->neighbours[s->first_neighbour[atom]];
    const km_vec3 at = km_scale(
        10, km_add_scaled(s->positions[carrier], 0.145, km_unit(km_sub(s->positions[atom], s->positions[carrier]))));
    snprintf(text, sizeof text, "%sHETATM  999  %-3s %3s A%4d    %8.3f%8.3f%8.3f\n", ideal_chain(residues), name,
             residue, number, at.x, at.y, at.z);
    km_molecules_destroy(m);
    return text;
}

static double charge_of(const km_molecules *m, const char *atom)
{
    return m->parameters.atoms[only_atom(m, atom)].charge;
}

TEST(a_modified_nucleotide_keeps_its_parents_backbone)
{
    const char *text =
        replaced(with_substituent("G C", "resid 2 and name H5", "CM5", "5MC", 2), "  C A   2", "5MC A   2");
    km_molecules *parent = load_text(ideal_chain("G C")), *m = load_text(text);
    assert_int_equal(m->structure.n_atoms, parent->structure.n_atoms + 3);
    assert_close(net_charge(m), -1, charge_rounding);
    assert_string_equal(m->structure.residues[1].name, "5MC");
    static const char *const unchanged[] = {"resid 2 and name P", "resid 2 and name C1'", "resid 2 and name N4"};
    for (int k = 0; k < 3; k++)
        assert_close(charge_of(m, unchanged[k]), charge_of(parent, unchanged[k]), 0);
    km_molecules_destroy(m);

    m = load_entry((km_molecule_def){.structure = sample_file("m.pdb", text), .replace_modified = true});
    assert_int_equal(m->structure.n_atoms, parent->structure.n_atoms);
    km_molecules_destroy(m);
    km_molecules_destroy(parent);
}

TEST(a_modified_residue_that_ends_a_chain_gets_its_carboxylate)
{
    km_molecules *m = load_text(replaced(with_substituent("GLY LYS", "name HZ1", "CM", "MLZ", 2), "LYS A", "MLZ A"));
    assert_int_equal(count_selected(m, "name OXT"), 1);
    assert_molecule(m, 20, 1);
}

TEST(a_ligand_at_bond_length_from_a_side_chain_is_bonded_to_it)
{
    char text[1 << 14];
    const char *methylated = with_substituent("GLY SER GLY", "name HG", "C1", "LIG", 9);
    km_molecules *m = load_text(methylated);
    assert_int_equal(m->structure.n_molecules, 1);
    assert_int_equal(count_selected(m, "name HG"), 0);
    assert_molecule(m, 15, 0);

    snprintf(text, sizeof text, "LINK         OG  SER A   2                 C1  LIG A   9     1555   1555  1.45\n%s",
             methylated);
    km_molecules_destroy(load_text(text));
    assert_noted("1 that the file declares");
}

TEST(a_free_amino_acid_is_a_zwitterion_and_no_protein)
{
    km_molecules *m = load_text(replaced(ideal_chain("GLY"), "ATOM  ", "HETATM"));
    assert_int_equal(count_selected(m, "protein"), 0);
    assert_molecule(m, 5, 0);
}

TEST(dna_joins_rna_under_ambers_own_terms)
{
    static const char *const strands[] = {"DG DC A U", "G C DA DT"};
    for (int k = 0; k < 2; k++) {
        km_molecules *m = load_text(ideal_chain(strands[k]));
        assert_null(strstr(notes_of_load, "generic"));
        assert_close(net_charge(m), -3, charge_rounding);
        const int path[] = {only_atom(m, "resid 2 and name C3'"), only_atom(m, "resid 2 and name O3'"),
                            only_atom(m, "resid 3 and name P"), only_atom(m, "resid 3 and name O5'")};
        int n_waves = 0;
        for (int t = 0; t < m->parameters.n_torsions; t++)
            n_waves += memcmp(m->parameters.torsions[t].atom, path, sizeof path) == 0;
        assert_true(n_waves >= 2); /* zeta, in both OL15 and OL3 */
        km_molecules_destroy(m);
    }
}

TEST(additives_are_dropped_unless_they_are_asked_for)
{
    char text[1 << 14];
    snprintf(text, sizeof text,
             "%sHETATM  901  C   MOH A 101      30.000  30.000  30.000\nHETATM  902  O   MOH A 101      31.420  30.000 "
             " 30.000\n",
             ideal_chain("GLY GLY"));
    assert_molecule(load_text(text), 8, 0);
    assert_noted("dropped 1 MOH");
    assert_molecule(load_entry((km_molecule_def){.structure = sample_file("a.pdb", text), .keep_additives = true}), 12,
                    0);
}

TEST(one_refusal_lists_every_residue_and_its_select_works)
{
    char select[1024];
    const char *text = replaced(ideal_chain("ALA SER ALA SER GLY GLY"), " OG  SER", " OQ  SER");
    assert_fails(try_text(text), KM_ERR_INPUT, "SER 2 in chain A, SER 4 in chain A");
    const char *start = strstr(failure.message, "select: \"");
    assert_int_equal(sscanf(start, "select: \"%1000[^\"]", select), 1);
    km_molecules *m = load_entry((km_molecule_def){.structure = sample_file("r.pdb", text), .select = select});
    assert_int_equal(count_selected(m, "resname SER"), 0);
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(geometry_gives_bond_orders_and_the_protons_of_ph_7),
        cmocka_unit_test(a_written_ligand_is_read_back_by_its_hydrogens),
        cmocka_unit_test(a_formula_that_no_reading_has_draws_a_warning),
        cmocka_unit_test(the_users_smiles_file_or_charge_overrules),
        cmocka_unit_test(charges_are_mmff94s_and_terms_are_sages),
        cmocka_unit_test(a_ligands_bonds_turn_unless_they_lie_in_a_line),
        cmocka_unit_test(a_ring_size_in_a_pattern_is_that_of_the_smallest_ring),
        cmocka_unit_test(every_shipped_smiles_is_read),
        cmocka_unit_test(a_modified_nucleotide_keeps_its_parents_backbone),
        cmocka_unit_test(a_modified_residue_that_ends_a_chain_gets_its_carboxylate),
        cmocka_unit_test(a_ligand_at_bond_length_from_a_side_chain_is_bonded_to_it),
        cmocka_unit_test(a_free_amino_acid_is_a_zwitterion_and_no_protein),
        cmocka_unit_test(dna_joins_rna_under_ambers_own_terms),
        cmocka_unit_test(additives_are_dropped_unless_they_are_asked_for),
        cmocka_unit_test(one_refusal_lists_every_residue_and_its_select_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
