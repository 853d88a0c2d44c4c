/* Force-field files: their reading, the matching of their templates, and the terms that they give. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/constants.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A made-up molecule: the chain N-C1-C2-C3-S, with an oxygen on C1. */
static const char toy_field[] =
    "<ForceField>\n"
    "<Info><Reference>none</Reference></Info>\n"
    "<AtomTypes><Type name='n' class='N' element='N' mass='14'/><Type name='o' class='O' element='O' mass='16'/>\n"
    "<Type name='c' class='C' element='C' mass='12'/><Type name='s' class='S' element='S' mass='32'/></AtomTypes>\n"
    "<Residues><Residue name='TOY'>\n"
    "<Atom name='N' type='n' charge='-0.5'/><Atom name='C1' type='c' charge='0.4'/><Atom name='O' type='o' "
    "charge='-0.2'/>\n"
    "<Atom name='C2' type='c' charge='0.2'/><Atom name='C3' type='c' charge='0.1'/><Atom name='S' type='s' "
    "charge='0'/>\n"
    "<Bond from='0' to='1'/><Bond from='1' to='2'/><Bond from='1' to='3'/><Bond from='3' to='4'/>\n"
    "<Bond atomName1='C3' atomName2='S'/></Residue></Residues>\n"
    "<HarmonicBondForce><Bond type1='s' type2='c' length='0.18' k='2'/><Bond class1='' class2='C' length='0.15' "
    "k='1'/></HarmonicBondForce>\n"
    "<HarmonicAngleForce><Angle class1='' class2='C' class3='' angle='2' k='3'/></HarmonicAngleForce>\n"
    "<PeriodicTorsionForce ordering='amber'>\n"
    "<Proper class1='' class2='C' class3='C' class4='' periodicity1='3' phase1='0' k1='5'/>\n"
    "<Proper class1='C' class2='C' class3='C' class4='N' periodicity1='1' phase1='0.5' k1='6' periodicity2='2' "
    "phase2='0' k2='7'/>\n"
    "<Improper class1='C' class2='O' class3='N' class4='C' periodicity1='4' phase1='0' "
    "k1='8'/></PeriodicTorsionForce>\n"
    "<CMAPTorsionForce><Map>0 1 2 3 10 11 12 13\n20 21 22 23 30 31 32 33</Map>\n"
    "<Torsion map='0' type1='s' type2='c' type3='c' type4='c' type5='o'/></CMAPTorsionForce>\n"
    "<NonbondedForce coulomb14scale='0.75' lj14scale='0.25'><UseAttributeFromResidue name='charge'/>\n"
    "<Atom class='' sigma='0.3' epsilon='0.4'/><Atom type='s' sigma='0.35' epsilon='1'/></NonbondedForce>\n"
    "</ForceField>\n";

static const char toy[] = "HETATM    1  N   TOY A   1      -0.700   1.200   0.000\n"
                          "HETATM    2  C1  TOY A   1       0.000   0.000   0.000\n"
                          "HETATM    3  O   TOY A   1      -0.600  -1.100   0.000\n"
                          "HETATM    4  C2  TOY A   1       1.500   0.000   0.000\n"
                          "HETATM    5  C3  TOY A   1       2.100   1.000   1.000\n"
                          "HETATM    6  S   TOY A   1       3.900   1.000   1.000\n"
                          "END\n";

static km_status try_toy(const char *field, const char *structure, km_molecules **out)
{
    return try_entry((km_molecule_def){.structure = sample_file("toy.pdb", structure)}, sample_file("toy.xml", field),
                     out);
}

static const km_torsion_term *torsion_with(const km_molecules *m, int periodicity)
{
    const km_torsion_term *term = m->parameters.torsions;
    while (term + 1 < m->parameters.torsions + m->parameters.n_torsions && term->periodicity != periodicity)
        term++;
    assert_int_equal(term->periodicity, periodicity);
    return term;
}

static void assert_toy(const char *field, const char *structure)
{
    km_molecules *m;
    assert_ok(try_toy(field, structure, &m));
    const km_parameters *p = &m->parameters;
    const int counts[] = {p->n_bonds, p->n_angles, p->n_torsions, p->n_pairs, p->n_cmaps};
    assert_memory_equal(counts, ((int[]){5, 5, 5, 3, 1}), sizeof counts);
    for (int b = 0; b < p->n_bonds; b++)
        assert_close(p->bonds[b].length, p->bonds[b].atom[1] == 5 ? 0.18 : 0.15, 0);
    assert_memory_equal(torsion_with(m, 2)->atom, ((int[]){0, 1, 3, 4}), sizeof(int[4]));
    assert_close(torsion_with(m, 1)->phase, 0.5, 0);
    assert_close(p->pairs[0].coulomb_scale + 10 * p->pairs[0].vdw_scale, 3.25, 0);
    assert_close(p->atoms[3].charge, 0.2, 0);
    assert_close(p->atoms[4].sigma, 0.3, 0);
    assert_close(p->atoms[5].sigma, 0.35, 0);
    km_molecules_destroy(m);
}

TEST(bonds_may_come_from_the_template_from_distances_or_from_conect)
{
    assert_toy(toy_field, toy);
    const char *renamed = replaced(replaced(replaced(toy, "TOY", "UNL"), "C2", "C "), "C3", "C ");
    assert_toy(toy_field, renamed);
    assert_noted("UNL is taken for the force field's TOY");
    const char *stretched = replaced(renamed, "3.900", "4.600");
    assert_fails(try_toy(toy_field, stretched, NULL), KM_ERR_INPUT, "UNL 1 in chain A has no parameters");
    assert_toy(toy_field,
               replaced(stretched, "END", "CONECT    2    1    3    4\nCONECT    5    4    6\nCONECT    6    5"));
}

TEST(impropers_follow_their_files_ordering)
{
    static const struct {
        const char *ordering;
        int atoms[4];
    } cases[] = {
        {"amber", {2, 0, 1, 3}}, {"charmm", {1, 2, 0, 3}}, {"smirnoff", {1, 2, 0, 3}}, {"default", {2, 0, 1, 3}}};
    for (int k = 0; k < 4; k++) {
        km_molecules *m;
        assert_ok(try_toy(replaced(toy_field, "amber", cases[k].ordering), toy, &m));
        assert_memory_equal(torsion_with(m, 4)->atom, cases[k].atoms, sizeof cases[k].atoms);
        assert_int_equal(m->parameters.n_torsions, strcmp(cases[k].ordering, "smirnoff") == 0 ? 7 : 5);
        km_molecules_destroy(m);
    }
    /* With wildcards, Amber puts the first two in the template's order, and the default puts carbon first. */
    const char *wild = replaced(toy_field, "class2='O' class3='N' class4='C'", "class2='' class3='' class4='O'");
    for (int k = 0; k < 2; k++) {
        km_molecules *m;
        assert_ok(try_toy(k ? replaced(wild, "ordering='amber'", "") : wild, toy, &m));
        assert_memory_equal(torsion_with(m, 4)->atom, ((int[]){k ? 3 : 0, k ? 0 : 3, 1, 2}), sizeof(int[4]));
        km_molecules_destroy(m);
    }
}

TEST(a_cmap_runs_in_its_rules_direction_and_starts_at_minus_pi)
{
    km_molecules *m;
    assert_ok(try_toy(toy_field, toy, &m));
    assert_memory_equal(m->parameters.cmaps[0].atom, ((int[]){5, 4, 3, 1, 2}), sizeof(int[5]));
    /* The sample's value is phi + 10 psi, in quarter turns from 0. */
    for (int phi = 0; phi < 4; phi++)
        for (int psi = 0; psi < 4; psi++)
            assert_close(m->parameters.cmap_grids[0].energy[4 * phi + psi], (phi + 2) % 4 + 10 * ((psi + 2) % 4), 0);
    km_molecules_destroy(m);
}

TEST(included_files_are_read_once_and_may_be_shipped_ones)
{
    sample_file("inner.xml", replaced(toy_field, "<Info>", "<Include file='toy.xml'/><Info>"));
    const char *outer = "<ForceField><Include file='inner.xml'/><Include file='./inner.xml'/><Include "
                        "file='amber14.xml'/></ForceField>";
    assert_toy(outer, toy);
    assert_ok(try_toy(outer, "HETATM    1  O   HOH A   1       0.000   0.000   0.000\n", NULL));
}

TEST(faults_in_a_force_field_are_named)
{
    static const char *const cases[][3] = {
        {"</ForceField>", "<CustomNonbondedForce/></ForceField>",
         "line 21: <CustomNonbondedForce> in <ForceField> is not supported"},
        {"</Residue>", "<Other/></Residue>", "<Other> in <Residue> is not supported"},
        {"</ForceField>", "<Script>1</Script></ForceField>", "<Script>"},
        {"</ForceField>", "", "not valid XML"},
        {"ForceField", "html", "not an OpenMM <ForceField>"},
        {"<Info>", "<Include file='absent.xml'/><Info>", "absent.xml"},
        {"<ForceField>", "<!DOCTYPE a [<!ENTITY more SYSTEM 'more.xml'>]><ForceField>&more;", "lies outside this file"},
        {"<ForceField>", "<!DOCTYPE a SYSTEM 'a.dtd'><ForceField>&more;", "line 1: the entity 'more' lies outside"},
        {"length='0.18'", "length='0,18'", "line 10: length=\"0,18\" in <Bond> is not a number"},
        {"angle='2' ", "", "<Angle> needs the attribute angle"},
        {"type='o' charge", "type='x' charge", "type 'x', which no <Type> defines"},
        {" charge='0.4'", "", "atom C1 of the residue TOY lacks the charge"},
        {"from='3' to='4'", "from='3' to='6'", "from 0 to 5"},
        {" 33<", "<", "15 values"},
        {"amber", "other", "ordering 'other'"},
        {"</Residues>", "<Residue name='TOY'/></Residues>", "TOY was defined before"},
        {"class1='' class2='C' length", "class1='C' class2='C' length", "no <Bond> for the types n, c"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_fails(try_toy(replaced(toy_field, cases[k][0], cases[k][1]), toy, NULL), KM_ERR_INPUT, cases[k][2]);
    assert_fails(try_entry((km_molecule_def){.structure = HAIRPIN_FILE}, "amber41", NULL), KM_ERR_INPUT,
                 "amber41 is neither");
}

TEST(an_entity_of_the_file_itself_is_expanded)
{
    const char *declared = replaced(toy_field, "<ForceField>", "<!DOCTYPE a [<!ENTITY long '0.18'>]><ForceField>");
    assert_toy(replaced(declared, "length='0.18'", "length='&long;'"), toy);
}

TEST(a_misfit_is_told_its_missing_and_extra_atoms)
{
    assert_fails(try_toy(toy_field, replaced(toy, " S   TOY", " P   TOY"), NULL), KM_ERR_INPUT,
                 "missing S and it has the extra atom P");
    assert_fails(try_toy(toy_field, replaced(toy, "3.900", "9.900"), NULL), KM_ERR_INPUT,
                 "other bonds or elements at C3 S");
    assert_fails(try_text("HETATM    1 FE   XFE A   1       0.000   0.000   0.000\n"), KM_ERR_INPUT,
                 "both the templates FE and FE2");
}

/* In a five-ring all pairs are within two bonds, and in a six-ring the opposite atoms are three apart by two paths. */
TEST(scaled_pairs_count_once_and_only_at_three_bonds)
{
    for (int size = 5; size <= 7; size++) {
        char residue[1024] = "<Residue name='RNG'>", structure[1024] = "";
        for (int k = 0; k < size; k++) {
            const double radius = 0.75 / sin(KM_PI / size), angle = 2 * KM_PI * k / size;
            snprintf(strchr(residue, '\0'), 64, "<Atom name='C%d' type='c' charge='0'/>", k);
            snprintf(strchr(structure, '\0'), 82, "HETATM%5d  C%d  RNG A   1    %8.3f%8.3f   0.000\n", k + 1, k,
                     radius * cos(angle), radius * sin(angle));
        }
        for (int k = 0; k < size; k++)
            snprintf(strchr(residue, '\0'), 64, "<Bond from='%d' to='%d'/>", k, (k + 1) % size);
        snprintf(strchr(residue, '\0'), 64, "</Residue></Residues>");
        km_molecules *m;
        assert_ok(try_toy(replaced(toy_field, "</Residues>", residue), structure, &m));
        assert_int_equal(m->parameters.n_torsions, size);
        assert_int_equal(m->parameters.n_pairs, size * (size - 5) / 2);
        km_molecules_destroy(m);
    }
}

TEST(entries_are_joined_with_their_terms_renumbered)
{
    km_molecule_def entries[] = {km_molecule_def_default(), km_molecule_def_default()};
    entries[0].structure = entries[1].structure = sample_file("toy.pdb", toy);
    entries[1].keep_overlap = true;
    const char *field = sample_file("toy.xml", toy_field);
    km_molecules *m;
    assert_ok(km_molecules_create(
        &(km_molecules_def){.entries = entries, .n_entries = 2, .forcefields = &field, .n_forcefields = 1}, &m,
        &failure));
    assert_int_equal(m->structure.n_molecules, 2);
    assert_int_equal(m->parameters.n_torsions, 10);
    assert_memory_equal(m->parameters.cmaps[1].atom, ((int[]){11, 10, 9, 7, 8}), sizeof(int[5]));
    assert_int_equal(m->parameters.cmaps[1].grid, 1);
    km_atom_info atom;
    assert_ok(km_molecules_atom(m, 11, &atom, &failure));
    assert_string_equal(atom.element, "S");
    assert_close(atom.mass + atom.position.x, 32.39, 1e-12);
    assert_fails(km_molecules_atom(m, 12, &atom, &failure), KM_ERR_INPUT, "no atom 12");
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bonds_may_come_from_the_template_from_distances_or_from_conect),
        cmocka_unit_test(impropers_follow_their_files_ordering),
        cmocka_unit_test(a_cmap_runs_in_its_rules_direction_and_starts_at_minus_pi),
        cmocka_unit_test(included_files_are_read_once_and_may_be_shipped_ones),
        cmocka_unit_test(faults_in_a_force_field_are_named),
        cmocka_unit_test(an_entity_of_the_file_itself_is_expanded),
        cmocka_unit_test(a_misfit_is_told_its_missing_and_extra_atoms),
        cmocka_unit_test(scaled_pairs_count_once_and_only_at_three_bonds),
        cmocka_unit_test(entries_are_joined_with_their_terms_renumbered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
