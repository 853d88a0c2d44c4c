/* The hairpin of inputs/2koc.pdb under amber14, against the Reference platform of OpenMM 8.6.1. Its system was made
 * from amber14-all.xml and the solvent's file in implicit/, with no constraints, and for PME with a cutoff of 1 nm and
 * an ewaldErrorTolerance of 1e-7. */
#include "support/chains.h"
#include "support/check.h"

#include "base/math/vec3.h"
#include "forces/bonded/terms.h"
#include "support/samples.h"

#include <kinemol/kinemol.h>

enum { ATOMS = 447, PROBED = 100 };

typedef struct reference {
    double nonbonded, solvent;
    km_vec3 force; /* on the atom PROBED */
} reference;

static void compare(km_forcefield_def def, km_mat3 box, reference wanted)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.structure = HAIRPIN_FILE;
    km_molecules_def load = km_molecules_def_default();
    load.entries = &entry, load.n_entries = 1, load.periodic = box.row[0].x > 0, load.box = box;
    km_molecules *molecules;
    assert_ok(km_molecules_create(&load, &molecules, &failure));
    assert_int_equal(km_molecules_atom_count(molecules), ATOMS);
    double terms[KM_N_TERMS];
    km_vec3 forces[ATOMS];
    cartesian_energy(molecules, def, terms, forces);

    /* The references have six decimals. Pairs are summed in floats, to about 1e-6 of sums of 1e4 kJ/mol. */
    assert_close(terms[KM_TERM_BOND], 106.697480, 1e-6);
    assert_close(terms[KM_TERM_ANGLE], 272.249386, 1e-6);
    assert_close(terms[KM_TERM_TORSION], 1238.129767, 1e-6);
    assert_close(terms[KM_TERM_VDW] + terms[KM_TERM_ELECTROSTATIC], wanted.nonbonded, load.periodic ? 0.1 : 0.02);
    assert_close(terms[KM_TERM_SOLVENT], wanted.solvent, 0.02);
    assert_near(forces[PROBED], wanted.force, 0.02);
    km_molecules_destroy(molecules);
}

TEST(vacuum_and_generalized_born_agree_with_openmm)
{
    const km_mat3 none = {0};
    km_forcefield_def def = km_forcefield_def_default();
    compare(def, none, (reference){-3601.677798, 0, {-236.5475, -30.6761, -118.2004}});
    def.solvent = KM_SOLVENT_OBC2;
    compare(def, none, (reference){-3601.677798, -11489.511916, {28.2232, 26.5407, -15.4701}});
    def.solvent = KM_SOLVENT_GBN2, def.gbn2_as_openmm = true;
    compare(def, none, (reference){-3601.677798, -11939.534582, {-35.7373, -322.1074, 87.6425}});
}

TEST(pme_agrees_with_openmm)
{
    km_forcefield_def def = km_forcefield_def_default();
    def.nonbonded = KM_NONBONDED_PME, def.cutoff = 1, def.tolerance = 1e-6;
    compare(def, (km_mat3){{{4, 0, 0}, {0, 4.2, 0}, {0, 0, 4.4}}},
            (reference){-10550.265257, 0, {-208.3127, -9.3739, -98.5284}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vacuum_and_generalized_born_agree_with_openmm),
        cmocka_unit_test(pme_agrees_with_openmm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
