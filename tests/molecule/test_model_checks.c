/* Faults are put into sound structures by moving atoms. */
#include "support/check.h"
#include "support/models.h"

#include "base/math/vec3.h"
#include "molecule/complete/faults.h"

#include <string.h>

static km_status check(const km_molecules *m, bool refuse_threading)
{
    return km_check_model(shipped_shapes(), &m->structure, refuse_threading, fresh_notes(), &failure);
}

static km_vec3 *position(km_molecules *m, int residue, const char *name)
{
    return &m->structure.positions[km_find_atom(&m->structure, residue, name)];
}

static void swap_atoms(km_molecules *m, int residue, const char *first, const char *second)
{
    const km_vec3 kept = *position(m, residue, first);
    *position(m, residue, first) = *position(m, residue, second);
    *position(m, residue, second) = kept;
}

TEST(sound_structures_draw_no_warning)
{
    const char *const paths[] = {HAIRPIN_FILE, PROTEIN_FILE};
    for (int k = 0; k < 2; k++) {
        km_molecules *m = load_entry((km_molecule_def){.structure = paths[k]});
        assert_faultless(m);
        km_molecules_destroy(m);
    }
}

TEST(inverted_centres_are_named_unless_the_residue_is_meant_to_have_them)
{
    km_molecules *m = load_text(ideal_chain("ALA ALA THR ILE VAL LEU"));
    swap_atoms(m, 4, "CG1", "CG2");
    swap_atoms(m, 5, "CD1", "CD2");
    assert_faultless(m);
    km_copy_name(m->structure.residues[1].name, "DAL");
    assert_ok(check(m, true));
    assert_noted("1 chiral centre is inverted, and will stay so: CA of DAL 2");
    swap_atoms(m, 1, "CB", "HA");
    assert_faultless(m);

    km_copy_name(m->structure.residues[1].name, "ALA");
    swap_atoms(m, 2, "OG1", "CG2");
    swap_atoms(m, 3, "CG1", "CG2");
    assert_ok(check(m, true));
    assert_noted("CA of ALA 2 in chain A, CB of THR 3 in chain A, CB of ILE 4 in chain A;");
    km_molecules_destroy(m);
}

TEST(an_arabinose_is_inverted_only_under_the_name_of_a_ribose)
{
    km_molecules *m = load_text(ideal_chain("G C G"));
    swap_atoms(m, 1, "O2'", "H2'");
    assert_ok(check(m, true));
    assert_noted("warning: 1 chiral centre is inverted, and will stay so: C2' of C 2");
    km_copy_name(m->structure.residues[1].name, "CAR");
    assert_faultless(m);
    km_molecules_destroy(m);
}

/* Turns the residues from this one on by half a turn about the peptide bond before it. */
static void make_cis(km_molecules *m, int residue)
{
    const km_vec3 origin = *position(m, residue, "N"), axis = km_unit(km_sub(origin, *position(m, residue - 1, "C")));
    for (int i = m->structure.residues[residue].first_atom; i < m->structure.n_atoms; i++) {
        const km_vec3 arm = km_sub(m->structure.positions[i], origin);
        m->structure.positions[i] = km_add_scaled(km_sub(origin, arm), 2 * km_dot(arm, axis), axis);
    }
}

TEST(a_cis_peptide_draws_a_warning_except_before_proline)
{
    km_molecules *m = load_text(ideal_chain("GLY GLY GLY GLY PRO"));
    make_cis(m, 4);
    assert_faultless(m);
    assert_noted("detail: cis peptide bonds before proline or the like: GLY 4 in chain A to PRO 5");
    make_cis(m, 1);
    assert_ok(check(m, true));
    assert_noted("warning: 1 peptide bond is cis, and will stay so: GLY 1 in chain A to GLY 2 in chain A");
    km_molecules_destroy(m);
}

/* Puts a methionine's SD and CE on the two sides of a ring, at a fraction of the way from its centre to an atom. */
static void thread(km_molecules *m, int methionine, int ring, const char *const names[3], double fraction)
{
    const km_vec3 a = *position(m, ring, names[0]), b = *position(m, ring, names[1]), c = *position(m, ring, names[2]);
    const km_vec3 centre = km_scale(1.0 / 3, km_add(a, km_add(b, c)));
    const km_vec3 normal = km_unit(km_cross(km_sub(b, a), km_sub(c, a)));
    const km_vec3 point = km_add_scaled(centre, fraction, km_sub(a, centre));
    *position(m, methionine, "SD") = km_add_scaled(point, 0.05, normal);
    *position(m, methionine, "CE") = km_add_scaled(point, -0.13, normal);
}

TEST(every_bond_through_a_ring_is_listed)
{
    static const char *const benzene[] = {"CZ", "CD1", "CD2"}, *const pyrrolidine[] = {"CG", "N", "CA"};
    km_molecules *m = load_text(ideal_chain("PHE GLY GLY PRO GLY GLY MET GLY MET"));
    thread(m, 6, 0, benzene, 1.2);
    assert_faultless(m);
    thread(m, 6, 0, benzene, 0.7);
    thread(m, 8, 3, pyrrolidine, 0.1);
    const char *listed =
        "2 bonds pass through a ring, which no minimization can undo: SD-CE of MET 7 in chain A through "
        "the ring of PHE 1 in chain A; SD-CE of MET 9 in chain A through the ring of PRO 4 in chain A.";
    assert_fails(check(m, true), KM_ERR_INPUT, listed);
    assert_ok(check(m, false));
    assert_noted(listed);
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_structures_draw_no_warning),
        cmocka_unit_test(inverted_centres_are_named_unless_the_residue_is_meant_to_have_them),
        cmocka_unit_test(an_arabinose_is_inverted_only_under_the_name_of_a_ribose),
        cmocka_unit_test(a_cis_peptide_draws_a_warning_except_before_proline),
        cmocka_unit_test(every_bond_through_a_ring_is_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
