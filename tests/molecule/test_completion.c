#include "support/check.h"
#include "support/samples.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "base/math/vec3.h"

#include <stdio.h>
#include <string.h>

static const char all_amino_acids[] =
    "ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL HYP ALA";
static const double charge_rounding = 1e-3; /* Amber's charges have four decimals */

static km_vec3 position(const km_molecules *m, int residue, const char *name)
{
    const int atom = km_find_atom(&m->structure, residue, name);
    assert_true(atom >= 0);
    return m->structure.positions[atom];
}

/* Positive if a, b and c run clockwise, seen from the side of the centre on which they are not. */
static double handedness(const km_molecules *m, int residue, const char *centre, const char *a, const char *b,
                         const char *c)
{
    const km_vec3 origin = position(m, residue, centre);
    return km_dot(km_sub(position(m, residue, a), origin),
                  km_cross(km_sub(position(m, residue, b), origin), km_sub(position(m, residue, c), origin)));
}

/* Bonds and angles are near the force field's, and other atoms do not collide. The largest misfit of a bond is in a
 * protonated acid, whose given C-O stays 0.011 nm short. */
static void assert_sound(const km_molecules *m)
{
    const km_vec3 *at = m->structure.positions;
    const km_parameters *p = &m->parameters;
    for (const km_bond_term *bond = p->bonds; bond < p->bonds + p->n_bonds; bond++)
        assert_close(km_distance(at[bond->atom[0]], at[bond->atom[1]]), bond->length, 0.012);
    for (const km_angle_term *angle = p->angles; angle < p->angles + p->n_angles; angle++) {
        const km_vec3 centre = at[angle->atom[1]];
        const double cosine =
            km_dot(km_unit(km_sub(at[angle->atom[0]], centre)), km_unit(km_sub(at[angle->atom[2]], centre)));
        assert_close(acos(cosine), angle->angle, 16 * KM_PI / 180); /* Amber wants 120 degrees in histidine's ring */
    }
    for (int i = 0; i < m->structure.n_atoms; i++)
        for (int j = 0; j < i; j++)
            if (km_distance(at[i], at[j]) < 0.14 && !km_are_bonded(&m->structure, i, j))
                fail_msg("%s hits %s", km_atom_label(&m->structure, i).text, km_atom_label(&m->structure, j).text);
}

static km_molecules *load_chain(const char *residues, km_molecule_def entry)
{
    entry.structure = sample_file("chain.pdb", ideal_chain(residues));
    return load_entry(entry);
}

static void assert_totals(km_molecules *m, int n_atoms, double charge)
{
    assert_int_equal(m->structure.n_atoms, n_atoms);
    assert_close(net_charge(m), charge, charge_rounding);
    km_molecules_destroy(m);
}

/* The expected hands are the CIP descriptors, with the three heavy neighbours in order of priority. */
TEST(side_chains_are_rebuilt_from_a_backbone_with_their_natural_hands)
{
    km_molecules *m = load_chain(all_amino_acids, (km_molecule_def){.select = "name N CA C"});
    assert_sound(m);
    for (int r = 0; r < m->structure.n_residues; r++)
        if (km_find_atom(&m->structure, r, "CB") >= 0)
            assert_true(handedness(m, r, "CA", "N", "C", "CB") > 0); /* L */
    assert_true(handedness(m, 9, "CB", "CA", "CG1", "CG2") > 0);     /* isoleucine is 3S */
    assert_true(handedness(m, 16, "CB", "OG1", "CA", "CG2") < 0);    /* threonine is 3R */
    assert_true(handedness(m, 20, "CG", "OD1", "CD", "CB") < 0);     /* hydroxyproline is 4R */
    /* The twenty have 324 atoms as neutral residues; then come HYP and ALA, and the water of the ends. */
    assert_totals(m, 324 + 15 + 10 + 3, 0);
}

TEST(the_hairpin_is_rebuilt_as_it_was)
{
    km_molecules *whole = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    assert_string_equal(notes_of_load, "");
    km_molecules *m = load_entry((km_molecule_def){.structure = HAIRPIN_FILE,
                                                   .select = "not (element H or name O2' OP1 OP2 N2 N4 N6 O4 O6 C8)"});
    assert_noted("hydrogens added: 153");
    for (int i = 0; i < whole->structure.n_atoms; i++) {
        const km_atom *atom = &whole->structure.atoms[i];
        if (strncmp(atom->name, "HO", 2) == 0) /* hydroxyls turn */
            continue;
        /* The file names the two hydrogens of CH2 and NH2 in no fixed order. A wrong hand is off by 0.17 nm. */
        const int carrier = whole->structure.neighbours[whole->structure.first_neighbour[i]];
        double distance = km_distance(position(m, atom->residue, atom->name), whole->structure.positions[i]);
        for (int k = 0; atom->name[0] == 'H' && k < whole->structure.n_atoms; k++)
            if (whole->structure.atoms[k].name[0] == 'H' && km_are_bonded(&whole->structure, carrier, k))
                distance =
                    fmin(distance, km_distance(position(m, atom->residue, atom->name), whole->structure.positions[k]));
        assert_close(distance, 0, 0.06);
    }
    km_molecules_destroy(whole);
    assert_totals(m, 447, -13);
}

TEST(strands_end_in_hydroxyls_unless_a_phosphate_is_asked_for)
{
    km_molecules *m = load_chain("DA DC DG DT", (km_molecule_def){0});
    assert_noted("a hydroxyl replaces the 5' phosphate of DA 1");
    assert_sound(m);
    assert_totals(m, 32 + 30 + 33 + 32 - 1, -3);

    m = load_chain("A C G U",
                   (km_molecule_def){.select = "not (resid 1 and name P OP?)", .five_prime_phosphate = true});
    assert_sound(m);
    assert_ok(km_molecules_write(m, NULL, sample_path("phosphate.pdb"), &failure));
    assert_totals(m, 33 + 31 + 34 + 30 + 3, -4);
    assert_totals(load_entry((km_molecule_def){.structure = sample_path("phosphate.pdb")}), 131, -4);
}

TEST(old_names_are_dna_where_the_chain_has_no_ribose)
{
    const char *text = replaced(replaced(replaced(ideal_chain("DA DT"), " DA A", "  A A"), " DT A", "THY A"), "'", "*");
    km_molecules *m = load_text(replaced(replaced(text, "OP1", "O1P"), "C7 ", "C5M"));
    assert_int_equal(count_selected(m, "resname DA DT and name C1' C7"), 3);
    assert_noted("O1P to OP1");
    assert_totals(m, 63, -1);
}

TEST(a_ter_parts_dna_from_rna_that_has_the_same_names_and_chain)
{
    static char text[1 << 14];
    const char *rna = replaced(replaced(ideal_chain("G C"), "  G A   1", "GUA A   3"), "  C A   2", "CYT A   4");
    snprintf(text, sizeof text, "%sTER\n%s",
             replaced(replaced(ideal_chain("DG DC"), " DG A", "GUA A"), " DC A", "CYT A"), rna);
    km_molecules *m = load_text(text);
    assert_int_equal(count_selected(m, "resname DG DC and resid 1 2 and name C1'"), 2);
    assert_int_equal(count_selected(m, "name O2'"), 2);
    km_molecules_destroy(m);
}

TEST(chains_of_two_letters_are_read_from_pdb)
{
    km_molecules *m = load_text(replaced(ideal_chain("ALA ALA"), "ALA A", "ALABc"));
    assert_int_equal(count_selected(m, "chain Bc and resname ALA"), 23);
    km_molecules_destroy(m);
    m = load_text(replaced(ideal_chain("DA"), "DA A", "DABc"));
    assert_int_equal(count_selected(m, "chain Bc and resname DA"), 31);
    km_molecules_destroy(m);
}

TEST(caps_make_neutral_trans_ends)
{
    km_molecules *m = load_chain("PRO ALA", (km_molecule_def){.caps = true});
    assert_sound(m);
    assert_int_equal(count_selected(m, "resname ACE and resid 0 or resname NME and resid 3"), 12);
    assert_close(km_distance(position(m, 0, "CH3"), position(m, 1, "CA")), 0.38, 0.01); /* cis would be 0.29 */
    assert_close(km_distance(position(m, 2, "CA"), position(m, 3, "C")), 0.38, 0.01);
    assert_totals(m, 6 + 14 + 10 + 6, 0);
}

TEST(states_come_from_the_user_the_hydrogens_or_the_names)
{
    const char *chain = "GLY ASP GLU HIS LYS CYS GLY";
    const km_residue_state_def states[] = {
        {"resid 2", "ash"}, {"resname GLU", "GLH"}, {"resid 4", "HSP"}, {"resid 5", "LYN"}, {"resid 6", "CYM"}};
    assert_totals(load_chain(chain, (km_molecule_def){0}), 94, -1);
    km_molecules *m = load_chain(chain, (km_molecule_def){.states = states, .n_states = 5});
    assert_sound(m);
    const char *path = sample_path("states.pdb");
    assert_ok(km_molecules_write(m, NULL, path, &failure));
    assert_totals(m, 95, 0);
    assert_totals(load_entry((km_molecule_def){.structure = path}), 95, 0);
    assert_string_equal(notes_of_load, "");

    /* The acid's proton may sit on either oxygen. */
    assert_totals(load_text(replaced(replaced(replaced(contents_of(path), "OD1", "ODX"), "OD2", "OD1"), "ODX", "OD2")),
                  95, 0);
    assert_totals(load_text(replaced(ideal_chain(chain), "HIS", "HIP")), 95, 0);

    const km_residue_state_def wrong[] = {{"resid 2", "HIP"}, {"resid 6", "CYX"}, {"resid 60", "HIP"}};
    const char *const messages[] = {"its states are ASP, ASH", "no free cysteine", "matches no atom"};
    for (int k = 0; k < 3; k++)
        assert_fails(try_entry((km_molecule_def){.structure = path, .states = &wrong[k], .n_states = 1}, NULL, NULL),
                     KM_ERR_INPUT, messages[k]);
}

TEST(a_proton_that_alone_is_missing_is_added_with_a_warning)
{
    km_molecules *m = load_chain("GLY LYS CYS SER GLY", (km_molecule_def){0});
    assert_null(strstr(notes_of_load, "warning"));
    km_molecule_def entry = {.structure = sample_path("whole.pdb"), .select = "not name H3 HZ1 HG"};
    assert_ok(km_molecules_write(m, NULL, entry.structure, &failure));
    assert_totals(m, 61, 1);
    assert_totals(load_entry(entry), 61, 1);
    assert_noted("charge: H3 of GLY 1 in chain A, HZ1 of LYS 2 in chain A, HG of CYS 3 in chain A; to keep");

    /* The user's word settles it, and a chain that was cut has one hydrogen left of three. */
    const km_residue_state_def states[] = {{"resid 2", "LYN"}, {"resid 3", "CYS"}};
    entry.select = "not name H2 H3 HZ1 HG";
    entry.states = states;
    entry.n_states = 2;
    assert_totals(load_entry(entry), 60, 0);
    assert_null(strstr(notes_of_load, "warning"));
}

static const char *with_atom(const char *text, const char *names, km_vec3 at)
{
    static char joined[1 << 14];
    snprintf(joined, sizeof joined, "%sHETATM 9999 %s B   1    %8.3f%8.3f%8.3f\n", text, names, 10 * at.x, 10 * at.y,
             10 * at.z);
    return joined;
}

TEST(histidine_gives_its_hydrogen_to_an_acceptor_and_its_lone_pair_to_a_metal)
{
    const char *text = ideal_chain("GLY HIS GLY");
    km_molecules *m = load_text(replaced(text, "HIS", "HIP"));
    const km_vec3 delta = position(m, 1, "ND1"), from_delta = km_unit(km_sub(position(m, 1, "HD1"), delta));
    const km_vec3 epsilon = position(m, 1, "NE2"), from_epsilon = km_unit(km_sub(position(m, 1, "HE2"), epsilon));
    km_molecules_destroy(m);
    const struct {
        const char *names;
        km_vec3 at;
        const char *hydrogen;
    } cases[] = {{" O   HOH", km_add_scaled(delta, 0.28, from_delta), "HD1"},
                 {" O   HOH", km_add_scaled(epsilon, 0.28, from_epsilon), "HE2"},
                 {"ZN    ZN", km_add_scaled(delta, 0.21, from_delta), "HE2"},
                 {"ZN    ZN", km_add_scaled(epsilon, 0.21, from_epsilon), "HD1"}};
    for (int k = 0; k < 4; k++) {
        m = load_text(with_atom(text, cases[k].names, cases[k].at));
        assert_string_equal(m->structure.atoms[only_atom(m, "name HD1 HE2")].name, cases[k].hydrogen);
        km_molecules_destroy(m);
    }
}

/* A chain and its image in a half turn, with their sulfurs this far apart. */
static km_molecules *load_cysteine_pair(double separation)
{
    km_molecules *one = load_chain("GLY CYS GLY", (km_molecule_def){0});
    const km_vec3 sulfur = position(one, 1, "SG"), outward = km_unit(km_sub(sulfur, position(one, 1, "CA")));
    const km_vec3 centre = km_add_scaled(sulfur, separation / 2, outward),
                  axis = km_unit(km_cross(outward, (km_vec3){0, 0, 1}));
    km_vec3 turned[64];
    for (int i = 0; i < one->structure.n_atoms; i++) {
        const km_vec3 arm = km_sub(one->structure.positions[i], centre);
        turned[i] = km_add_scaled(km_sub(centre, arm), 2 * km_dot(arm, axis), axis);
    }
    assert_ok(km_molecules_write(one, turned, sample_path("turned.pdb"), &failure));
    km_molecules_destroy(one);
    static char both[1 << 14];
    snprintf(both, sizeof both, "%s%s", ideal_chain("GLY CYS GLY"),
             replaced(contents_of(sample_path("turned.pdb")), " A   ", " B   "));
    return load_entry((km_molecule_def){.structure = sample_file("pair.pdb", both), .select = "not element H"});
}

TEST(sulfurs_within_reach_form_a_disulfide)
{
    km_molecules *m = load_cysteine_pair(0.29);
    assert_noted("found 1 disulfide");
    assert_int_equal(m->structure.n_molecules, 1);
    assert_totals(m, 54, 0);
    assert_totals(load_cysteine_pair(0.31), 56, 0);
}

TEST(a_cross_link_that_is_not_made_draws_a_warning)
{
    km_molecules_destroy(load_cysteine_pair(0.205));
    assert_null(strstr(notes_of_load, "warning"));
    const km_residue_state_def reduced = {"resid 2", "CYS"};
    assert_totals(
        load_entry((km_molecule_def){.structure = sample_path("pair.pdb"), .states = &reduced, .n_states = 1}), 56, 0);
    assert_noted("not bonded: 1, the first SG of CYS 2 in chain A and SG of CYS 2 in chain B at 0.205 nm");
}

TEST(a_disulfide_is_found_across_the_box_that_its_chains_were_wrapped_into)
{
    km_molecules *m = load_cysteine_pair(0.205);
    const double edge = 4;
    km_vec3 wrapped[64];
    for (int i = 0; i < m->structure.n_atoms; i++)
        wrapped[i] = km_add(m->structure.positions[i], (km_vec3){.y = m->structure.atoms[i].residue < 3 ? 0 : edge});
    km_molecule_def entries[] = {km_molecule_def_default(), km_molecule_def_default()};
    entries[0].structure = sample_file("ion.pdb", "CRYST1   90.000   90.000   90.000  90.00  90.00  90.00\n"
                                                  "HETATM    1 NA    NA I   1      30.000  30.000  30.000\n");
    entries[1].structure = sample_path("wrapped.pdb");
    const km_mat3 unit = km_mat3_identity(), box = km_box_scaled(&unit, edge);
    assert_ok(km_molecules_write_in_box(m, wrapped, &box, entries[1].structure, &failure));
    km_molecules_destroy(m);

    km_molecules_def def = km_molecules_def_default();
    def.entries = entries;
    def.n_entries = 2;
    def.periodic = true;
    assert_ok(km_molecules_create(&def, &m, &failure));
    assert_int_equal(m->structure.n_molecules, 2);
    assert_close(km_distance(position(m, 2, "SG"), position(m, 5, "SG")), 0.205, 1e-3);
    assert_totals(m, 1 + 54, 1);
}

TEST(a_gap_is_reported_and_not_bridged_whatever_the_numbers)
{
    const char *text = replaced(ideal_chain("ALA ALA GLY ALA ALA"), "ALA A   4", "ALA A   3");
    km_molecules *m =
        load_entry((km_molecule_def){.structure = sample_file("gap.pdb", text), .select = "not resname GLY"});
    assert_noted("warning: the chain breaks between ALA 2 in chain A and ALA 3 in chain A");
    assert_int_equal(m->structure.n_molecules, 2);
    assert_totals(m, 46, 0);
    assert_totals(load_text(text), 50, 0);
    assert_null(strstr(notes_of_load, "warning"));
}

TEST(a_gap_whose_ends_are_finished_is_still_reported)
{
    const char *path = sample_file("gap.pdb", ideal_chain("ALA ALA GLY ALA ALA"));
    km_molecules *m = load_entry((km_molecule_def){.structure = path, .select = "not resname GLY"});
    assert_ok(km_molecules_write(m, NULL, path, &failure));
    km_molecules_destroy(m);
    assert_totals(load_entry((km_molecule_def){.structure = path}), 46, 0);
    assert_noted("warning: the chain breaks between ALA 2 in chain A and ALA 4 in chain A");
}

TEST(selenomethionine_and_on_request_any_modified_residue_becomes_its_parent)
{
    assert_totals(load_text(replaced(replaced(ideal_chain("GLY MET GLY"), "MET", "MSE"), " SD ", "SE  ")), 34, 0);
    assert_noted("MSE 2 by MET");
    assert_noted("SE to SD");

    /* The file's own word for a parent counts too. Threonine's CG2 is what serine lacks. */
    static char text[1 << 13];
    snprintf(text, sizeof text, "MODRES 0XXX XYZ A    2  SER\n%s",
             replaced(replaced(ideal_chain("GLY THR GLY"), "THR", "XYZ"), "OG1", "OG "));
    assert_totals(load_entry((km_molecule_def){.structure = sample_file("m.pdb", text), .replace_modified = true}), 28,
                  0);
    assert_noted("dropped CG2");
    assert_totals(load_text(text), 31, 0);
    assert_totals(load_text(strchr(text, '\n')), 31, 0);
}

TEST(hydrogens_are_known_by_where_they_sit)
{
    const char *text =
        replaced(replaced(replaced(contents_of(HAIRPIN_FILE), " H2' ", "H2'' "), "HO2' ", " H2' "), "H5''", "2H5*");
    km_molecules *whole = load_entry((km_molecule_def){.structure = HAIRPIN_FILE}), *m = load_text(text);
    assert_noted("hydrogens added: 0");
    assert_memory_equal(m->structure.atoms, whole->structure.atoms, 447 * sizeof(km_atom));
    km_molecules_destroy(whole);
    assert_totals(m, 447, -13);
}

TEST(what_cannot_be_completed_is_refused_with_the_select_that_cures_it)
{
    const char *chain = ideal_chain("ALA ALA");
    const char *path = sample_file("ligand.pdb", with_atom(chain, " Q1  LIG", (km_vec3){3, 3, 3}));
    assert_fails(try_entry((km_molecule_def){.structure = path}, NULL, NULL), KM_ERR_INPUT,
                 "select: \"not resname LIG\"");
    assert_fails(try_entry((km_molecule_def){.structure = path, .select = "chain A B"}, NULL, NULL), KM_ERR_INPUT,
                 "select: \"(chain A B) and not resname LIG\"");
    assert_totals(load_entry((km_molecule_def){.structure = path, .select = "(chain A B) and not resname LIG"}), 23, 0);
    assert_fails(try_entry((km_molecule_def){.structure = path, .select = "name CA"}, NULL, NULL), KM_ERR_INPUT,
                 "it has only CA");
    assert_fails(try_entry((km_molecule_def){.structure = path, .select = "water"}, NULL, NULL), KM_ERR_INPUT,
                 "matches no atom");
    assert_fails(try_text(replaced(chain, " CB  ALA A   2", " CX  ALA A   2")), KM_ERR_INPUT,
                 "ALA 2 in chain A has the extra or repeated atom CX");
}

TEST(waters_and_ions_load_under_other_programs_names)
{
    km_molecules *m = load_text("ATOM      1  OH2 TIP3W   1       0.000   0.000   0.000\n"
                                "ATOM      2  SOD SOD I   1       2.300   0.000   0.000\n"
                                "ATOM      3 Cl-  Cl- I   2      -3.100   0.000   0.000\n"
                                "ATOM      4 CA    CA I   3       9.000   0.000   0.000\n");
    assert_sound(m);
    assert_true(position(m, 0, "H1").x < 0.01 && position(m, 0, "H2").x < 0.01); /* away from the cation */
    assert_int_equal(count_selected(m, "water or element Na Cl Ca"), 6);
    assert_totals(m, 6, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(side_chains_are_rebuilt_from_a_backbone_with_their_natural_hands),
        cmocka_unit_test(the_hairpin_is_rebuilt_as_it_was),
        cmocka_unit_test(strands_end_in_hydroxyls_unless_a_phosphate_is_asked_for),
        cmocka_unit_test(old_names_are_dna_where_the_chain_has_no_ribose),
        cmocka_unit_test(a_ter_parts_dna_from_rna_that_has_the_same_names_and_chain),
        cmocka_unit_test(chains_of_two_letters_are_read_from_pdb),
        cmocka_unit_test(caps_make_neutral_trans_ends),
        cmocka_unit_test(states_come_from_the_user_the_hydrogens_or_the_names),
        cmocka_unit_test(a_proton_that_alone_is_missing_is_added_with_a_warning),
        cmocka_unit_test(histidine_gives_its_hydrogen_to_an_acceptor_and_its_lone_pair_to_a_metal),
        cmocka_unit_test(sulfurs_within_reach_form_a_disulfide),
        cmocka_unit_test(a_cross_link_that_is_not_made_draws_a_warning),
        cmocka_unit_test(a_disulfide_is_found_across_the_box_that_its_chains_were_wrapped_into),
        cmocka_unit_test(a_gap_is_reported_and_not_bridged_whatever_the_numbers),
        cmocka_unit_test(a_gap_whose_ends_are_finished_is_still_reported),
        cmocka_unit_test(selenomethionine_and_on_request_any_modified_residue_becomes_its_parent),
        cmocka_unit_test(hydrogens_are_known_by_where_they_sit),
        cmocka_unit_test(what_cannot_be_completed_is_refused_with_the_select_that_cures_it),
        cmocka_unit_test(waters_and_ions_load_under_other_programs_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
