#include "support/check.h"
#include "support/deposited.h"
#include "support/samples.h"

#include "base/math/box.h"
#include "molecule/assemble/rearrange.h"
#include "molecule/assemble/repair.h"

#include <string.h>

enum { MOST_ATOMS = 512 };

static km_vec3 before[MOST_ATOMS];

static void remember_positions(void)
{
    assert_true(as_read.n_atoms <= MOST_ATOMS);
    memcpy(before, as_read.positions, (size_t)as_read.n_atoms * sizeof *before);
}

static void repair(void)
{
    notes_of_load[0] = '\0';
    assert_ok(km_repair_structure(&as_read, &kept_notes, &failure));
}

static void assert_same_but_for_a_translation(void)
{
    for (int i = 0; i < as_read.n_atoms; i++)
        assert_near(km_sub(as_read.positions[i], as_read.positions[0]), km_sub(before[i], before[0]), 1e-12);
}

/* Appends a shifted copy of the structure as chain B. */
static void add_second_chain(km_vec3 shift)
{
    km_structure copy = {0};
    assert_true(km_structure_append(&copy, &as_read, NULL));
    for (int i = 0; i < copy.n_atoms; i++)
        copy.positions[i] = km_add(copy.positions[i], shift);
    for (int r = 0; r < copy.n_residues; r++)
        km_copy_name(copy.residues[r].chain, "B");
    assert_true(km_structure_append(&as_read, &copy, NULL));
    km_arena_free(&copy.arena);
}

static void add_ion(km_vec3 position)
{
    assert_true(km_structure_add_residue(&as_read, (km_residue){.name = "NA", .number = 99}) &&
                km_structure_add_atom(&as_read, "NA", KM_SODIUM, position));
}

TEST(a_complex_wrapped_atom_by_atom_comes_together_wherever_the_faces_cut_it)
{
    for (int k = 0; k < 40; k++) {
        read_deposited(ideal_chain("ALA TRP LYS GLY SER"));
        add_second_chain((km_vec3){0, 0, 0.5});
        add_ion(km_add(as_read.positions[0], (km_vec3){0, 0, -0.3}));
        km_structure_set_cell(&as_read, (double[]){4, 4, 4, 60, 60, 90});
        remember_positions();
        const km_vec3 offset = km_scale(-1, as_read.positions[k % 30 + 1]), corner = {2.01, 2.01, 1.2};
        for (int i = 0; i < as_read.n_atoms; i++)
            as_read.positions[i] = km_nearest_image(&as_read.box, km_add(km_add(before[i], offset), corner));
        repair();
        assert_same_but_for_a_translation();
        assert_noted("wrapped into its cell");
    }
}

TEST(whole_chains_are_brought_together_in_a_simulation_but_not_in_a_crystal)
{
    for (int is_crystal = 0; is_crystal < 2; is_crystal++) {
        read_deposited(ideal_chain("ALA TRP LYS GLY SER"));
        as_read.atoms[4].element = KM_HYDROGEN;
        as_read.atoms[4].b_factor = (float)is_crystal;
        add_second_chain((km_vec3){0, 0, 5.4});
        km_structure_set_cell(&as_read, (double[]){5, 5, 5, 90, 90, 90});
        repair();
        assert_close(as_read.positions[as_read.n_atoms / 2].z - as_read.positions[0].z, is_crystal ? 5.4 : 0.4, 1e-12);
    }
}

TEST(a_chain_that_is_longer_than_its_cell_is_left_alone)
{
    read_deposited(ideal_chain("DG DC DA DT DG DC"));
    km_structure_set_cell(&as_read, (double[]){1.5, 1.5, 1.5, 90, 90, 90});
    remember_positions();
    repair();
    assert_memory_equal(as_read.positions, before, (size_t)as_read.n_atoms * sizeof *before);
    assert_string_equal(notes_of_load, "");
}

static const char *kept_of_two_chains(double apart, float first, float second)
{
    read_deposited(ideal_chain("ALA SER"));
    add_second_chain((km_vec3){0, 0, apart});
    for (int i = 0; i < as_read.n_atoms; i++)
        as_read.atoms[i].occupancy = i < as_read.n_atoms / 2 ? first : second;
    repair();
    return residues_of(&as_read);
}

TEST(of_overlapping_chains_the_most_occupied_stays)
{
    assert_string_equal(kept_of_two_chains(0.12, 0.4F, 0.6F), "B:ALA1 B:SER2");
    assert_noted("left out the polymer from ALA 1 in chain A (occupancy 0.40)");
    assert_string_equal(kept_of_two_chains(0.12, 0.5F, 0.5F), "A:ALA1 A:SER2");
    assert_string_equal(kept_of_two_chains(0.6, 0.4F, 0.6F), "A:ALA1 A:SER2 B:ALA1 B:SER2");
    assert_string_equal(kept_of_two_chains(0.15, 1, 1), "A:ALA1 A:SER2 B:ALA1 B:SER2"); /* a clash, for minimization */
    assert_string_equal(kept_of_two_chains(0, 1, 1), "A:ALA1 A:SER2");
    assert_noted("warning: kept");
}

TEST(an_alternative_may_be_listed_in_the_chain_that_it_overlaps)
{
    read_deposited(ideal_chain("ALA SER"));
    add_second_chain((km_vec3){0, 0, 0.12});
    for (int i = 0; i < as_read.n_atoms; i++) {
        km_residue *residue = &as_read.residues[as_read.atoms[i].residue];
        as_read.atoms[i].occupancy = i < as_read.n_atoms / 2 ? 0.3F : 0.7F;
        residue->number = as_read.atoms[i].residue + 1;
        km_copy_name(residue->chain, "A");
    }
    repair();
    assert_string_equal(residues_of(&as_read), "A:ALA3 A:SER4");
}

TEST(ions_ligands_and_waters_yield_only_to_their_alternatives)
{
    read_deposited("HETATM    1 MG    MG A   1       0.000   0.000   0.000  0.30  9.00          MG\n"
                   "HETATM    2 MN    MN A   2       0.400   0.000   0.000  0.70  9.00          MN\n"
                   "HETATM    3  O   HOH A   3       2.400   0.000   0.000  0.70  9.00           O\n"
                   "HETATM    4  O   HOH A   4       9.000   0.500   0.000  0.80  9.00           O\n"
                   "HETATM    5  C1  AAA A   5       9.000   0.000   0.000  0.20  9.00           C\n"
                   "HETATM    6  C2  AAA A   5      10.500   0.000   0.000  0.20  9.00           C\n"
                   "HETATM    7  C1  BBB A   6      12.000   0.000   0.000  0.20  9.00           C\n"
                   "HETATM    8  C2  BBB A   6      13.500   0.000   0.000  0.20  9.00           C\n");
    repair();
    assert_string_equal(residues_of(&as_read), "A:MN2 A:HOH3 A:AAA5 A:BBB6");
    assert_noted("left out MG 1 in chain A (occupancy 0.30) and 1 water");
}

TEST(residues_in_any_order_are_listed_from_five_prime_with_their_bonds)
{
    const int orders[][4] = {{3, 2, 1, 0}, {0, 2, 3, 1}, {1, 3, 0, 2}};
    for (int k = 0; k < 3; k++) {
        read_deposited(ideal_chain("DG DC DA DT"));
        assert_true(km_structure_add_bond(&as_read, 0, as_read.n_atoms - 1));
        remember_positions();
        assert_true(km_rearrange(&as_read, (km_rearrangement){.order = orders[k]}));
        repair();
        assert_string_equal(residues_of(&as_read), "A:DG1 A:DC2 A:DA3 A:DT4");
        assert_same_but_for_a_translation();
        assert_memory_equal(as_read.bonds[0].atom, ((int[]){0, as_read.n_atoms - 1}), sizeof(int[2]));
        assert_noted("5' to 3'");
    }
}

TEST(a_cyclic_chain_keeps_its_start)
{
    read_deposited(ideal_chain("GLY ALA SER"));
    as_read.positions[km_find_atom(&as_read, 2, "C")] =
        km_add(as_read.positions[km_find_atom(&as_read, 0, "N")], (km_vec3){0, 0, 0.133});
    repair();
    assert_string_equal(residues_of(&as_read), "A:GLY1 A:ALA2 A:SER3");
    assert_string_equal(notes_of_load, "");
}

TEST(a_residue_listed_in_parts_or_twice_over_becomes_one)
{
    read_deposited("ATOM      1  CA  SER A   1       0.000   0.000   0.000  1.00\n"
                   "ATOM      1  CA  SER A   1       0.000   0.000   0.000  1.00\n"
                   "HETATM    2  C   LIG A   2       9.000   0.000   0.000  0.50\n"
                   "HETATM    3  C   LIG A   2      10.500   0.000   0.000  0.50\n"
                   "ATOM      4  CB  SER A   1       1.500   0.000   0.000  1.00\n"
                   "ATOM      5  OG  SER A   1       2.000   1.300   0.000  0.30\n"
                   "ATOM      6  OG  SER A   1       2.000  -1.300   0.000  0.70\n"
                   "TER\n"
                   "ATOM      7  N   SER A   1      20.000   0.000   0.000  1.00\n");
    repair();
    assert_string_equal(residues_of(&as_read), "A:SER1 A:LIG2 A:SER1"); /* the last is too far to be a part */
    assert_int_equal(as_read.residues[0].n_atoms, 3);
    assert_int_equal(as_read.residues[1].n_atoms, 2);
    assert_close(as_read.positions[2].y, -0.13, 0);
    assert_noted("lists in parts, such as SER 1");
    assert_noted("dropped 2 atoms");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_complex_wrapped_atom_by_atom_comes_together_wherever_the_faces_cut_it),
        cmocka_unit_test(whole_chains_are_brought_together_in_a_simulation_but_not_in_a_crystal),
        cmocka_unit_test(a_chain_that_is_longer_than_its_cell_is_left_alone),
        cmocka_unit_test(of_overlapping_chains_the_most_occupied_stays),
        cmocka_unit_test(an_alternative_may_be_listed_in_the_chain_that_it_overlaps),
        cmocka_unit_test(ions_ligands_and_waters_yield_only_to_their_alternatives),
        cmocka_unit_test(residues_in_any_order_are_listed_from_five_prime_with_their_bonds),
        cmocka_unit_test(a_cyclic_chain_keeps_its_start),
        cmocka_unit_test(a_residue_listed_in_parts_or_twice_over_becomes_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
