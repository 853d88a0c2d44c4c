/* What CHARMM's files and four-site waters need of OpenMM's XML. The made-up molecule is a seed of the fuzzer: two
 * residues with a cap and a link, which have a virtual site of each kind. */
#include "support/chains.h"
#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"
#include "forces/bonded/terms.h"

#include <kinemol/kinemol.h>
#include <string.h>

enum { ATOMS = 19 };

static char field[6000];
static const char *structure;

static int read_sample(void **fixture)
{
    (void)fixture;
    strncpy(field, contents_of(KM_SOURCE_DIR "/tests/fuzz/inputs/forcefield/patched"), sizeof field - 1);
    char *end = strchr(field, '\f');
    *end = '\0';
    structure = end + 1;
    return 0;
}

static km_status try_field(const char *xml, km_molecules **out)
{
    return try_entry((km_molecule_def){.structure = sample_file("toy.pdb", structure)}, sample_file("toy.xml", xml),
                     out);
}

/* The references are from the Reference platform of OpenMM 8.6.1, which has Urey-Bradley terms among its bonds. */
static void assert_as_in_openmm(const char *xml)
{
    km_molecules *molecules;
    assert_ok(try_field(xml, &molecules));
    assert_int_equal(km_molecules_atom_count(molecules), ATOMS);
    double terms[KM_N_TERMS];
    km_vec3 forces[ATOMS];
    cartesian_energy(molecules, km_forcefield_def_default(), terms, forces);

    /* They have six decimals, and pairs are summed in floats. */
    assert_close(terms[KM_TERM_BOND] + terms[KM_TERM_ANGLE], 30.878583 + 23.802303, 2e-6);
    assert_close(terms[KM_TERM_TORSION], 0.037706 + 3.278581, 2e-6);
    assert_close(terms[KM_TERM_VDW], -2.107059 - 0.702150, 1e-5);
    assert_close(terms[KM_TERM_ELECTROSTATIC], 134.514197, 1e-4);
    assert_near(forces[2], ((km_vec3){-235.303504, 100.357072, -132.571420}), 1e-4);
    assert_near(forces[14], ((km_vec3){-671.699363, -409.924447, 594.470515}), 1e-4);
    assert_near(molecules->structure.positions[9], ((km_vec3){0.212951, 0.173287, 0.116719}), 1e-6);
    km_molecules_destroy(molecules);
}

TEST(sites_patches_and_charmms_terms_agree_with_openmm)
{
    assert_as_in_openmm(field);
    assert_noted("TOY-CAP-LINK");
}

TEST(other_spellings_give_the_same)
{
    assert_as_in_openmm(replaced(replaced(field, "<AllowPatch name=\"CAP\"/>", ""), "<AddAtom",
                                 "<ApplyToResidue name=\"TOY\"/><AddAtom"));
    assert_as_in_openmm(
        replaced(field, "siteName=\"M1\" atomName1=\"O\" atomName2=\"C1\"", "index=\"5\" atom1=\"2\" atom2=\"1\""));
    assert_as_in_openmm(replaced(field, "k*(theta-theta0)^2",
                                 "k*min(dtheta, 2*pi-dtheta)^2; dtheta = abs(theta-theta0); pi = 3.141592653589793"));
}

TEST(faults_are_named)
{
    static const char *const cases[][3] = {
        {"k*(theta-theta0)^2", "k*(theta-theta0)^4", "only as the improper"},
        {"\"average2\"", "\"average9\"", "none of average2"},
        {"weight1=\"1.3\"", "weight1=\"1.4\"", "must sum to 1"},
        {"siteName=\"M2\" atomName1=\"N\"", "siteName=\"M2\" atomName1=\"M1\"", "rests on another site"},
        {"mass=\"0\"", "mass=\"1\"", "has a mass"},
        {"\"2:S\" type", "\"3:S\" type", "raise `residues`"},
        {"<AllowPatch name=\"CAP\"/>", "", "extra atom C3"},
        {"<Atom class=\"N\" sigma=\"1\" epsilon=\"0\"", "<Atom class=\"N\" sigma=\"1\" epsilon=\"1\"", "an epsilon in"},
        {"<NBFixPair", "<NBFixPair class1=\"S\" class2=\"O\" sigma=\"0.3\" epsilon=\"2\"/><NBFixPair", "keep one"},
        {"</ForceField>", "<Script>sys.addForce(more)</Script></ForceField>", "this <Script> is not supported"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_fails(try_field(replaced(field, cases[k][0], cases[k][1]), NULL), KM_ERR_INPUT, cases[k][2]);
}

/* OPC, of Izadi, Anandakrishnan and Onufriev, J. Phys. Chem. Lett. 5, 3863 (2014). */
static const char water_field[] =
    "<ForceField><AtomTypes><Type name='o' class='O' element='O' mass='16'/>"
    "<Type name='h' class='H' element='H' mass='1.008'/><Type name='m' class='M' mass='0'/></AtomTypes>"
    "<Residues><Residue name='HOH'><Atom name='O' type='o'/><Atom name='H1' type='h'/><Atom name='H2' type='h'/>"
    "<Atom name='M' type='m'/><VirtualSite type='average3' siteName='M' atomName1='O' atomName2='H1' atomName3='H2' "
    "weight1='0.70456' weight2='0.14772' weight3='0.14772'/>"
    "<Bond atomName1='O' atomName2='H1'/><Bond atomName1='O' atomName2='H2'/></Residue></Residues>"
    "<HarmonicBondForce><Bond class1='O' class2='H' length='0.08724' k='5e5'/></HarmonicBondForce>"
    "<HarmonicAngleForce><Angle class1='H' class2='O' class3='H' angle='1.80816' k='600'/></HarmonicAngleForce>"
    "<NonbondedForce coulomb14scale='0.8' lj14scale='0.5'><Atom type='o' charge='0' sigma='0.316655' epsilon='0.89'/>"
    "<Atom type='h' charge='0.6791' sigma='1' epsilon='0'/><Atom type='m' charge='-1.3582' sigma='1' epsilon='0'/>"
    "</NonbondedForce></ForceField>";

TEST(solvate_makes_the_force_fields_water_and_a_files_own_sites_give_way)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.structure = sample_file("water.pdb", "HETATM    1  OW  SOL A   1       0.000   0.000   0.000\n"
                                               "HETATM    2  HW1 SOL A   1       0.686   0.540   0.000\n"
                                               "HETATM    3  HW2 SOL A   1      -0.686   0.540   0.000\n"
                                               "HETATM    4  MW  SOL A   1       0.000   0.700   0.000\n");
    const char *path = sample_file("water.xml", water_field);
    const km_solvate_def solvate = km_solvate_def_default();
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry, def.n_entries = 1, def.forcefields = &path, def.n_forcefields = 1;
    def.periodic = true, def.solvate = &solvate;
    km_molecules *m;
    assert_ok(km_molecules_create(&def, &m, &failure));
    const km_structure *s = &m->structure;
    assert_true(s->n_residues > 300);
    assert_int_equal(s->n_atoms, 4 * s->n_residues);
    assert_int_equal(s->n_molecules, s->n_residues);
    assert_close(net_charge(m), 0, 1e-9);
    assert_near(s->positions[3], ((km_vec3){0, 0.01595, 0}), 1e-5);
    for (const km_vec3 *p = s->positions; p < s->positions + s->n_atoms; p += 4)
        assert_near(p[3], km_add_scaled(km_scale(0.70456, p[0]), 0.14772, km_add(p[1], p[2])), 1e-12);
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sites_patches_and_charmms_terms_agree_with_openmm),
        cmocka_unit_test(other_spellings_give_the_same),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(solvate_makes_the_force_fields_water_and_a_files_own_sites_give_way),
    };
    return cmocka_run_group_tests(tests, read_sample, NULL);
}
