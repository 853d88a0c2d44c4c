/* Residues are cut out of whole chains and built again. */
#include "support/check.h"
#include "support/models.h"

#include "base/math/vec3.h"
#include "molecule/elements.h"
#include "setup/gaps/gaps.h"

#include <stdio.h>
#include <string.h>

/* The builder lets atoms overlap by 0.055 nm, which leaves two oxygens 0.225 nm apart. */
static const double least_distance = 0.22, bond_tolerance = 0.016;

typedef struct cut {
    km_structure whole, source, built;
    km_missing_residue missing[40];
    km_records records;
    char range[32];
} cut;

/* Leaves out the residues from `first` to `last`, and whatever `kept` does not select. */
static void cut_out(cut *c, const char *path, const char *kept, int first, int last)
{
    char select[200];
    *c = (cut){.whole = read_model(path, NULL), .records = {.missing = c->missing, .n_missing = last - first + 1}};
    snprintf(c->range, sizeof c->range, "resid %d-%d", first, last);
    snprintf(select, sizeof select, "(%s) and not %s", kept, c->range);
    c->source = read_model(path, select);
    for (int number = first; number <= last; number++) {
        c->missing[number - first] = (km_missing_residue){.number = number, .gap_follows = first - 1};
        km_copy_name(c->missing[number - first].name, c->whole.residues[residue_numbered(&c->whole, number)].name);
    }
    c->source.residues[residue_numbered(&c->source, last + 1)].n_missing = last - first + 1;
}

static void build(cut *c, uint64_t seed)
{
    km_arena_free(&c->built.arena);
    c->built = (km_structure){0};
    assert_ok(km_build_gaps(shipped_shapes(), &c->records, &c->source, seed, fresh_notes(), &c->built, &failure));
}

static void discard(cut *c)
{
    km_arena_free(&c->whole.arena);
    km_arena_free(&c->source.arena);
    km_arena_free(&c->built.arena);
}

static void assert_given_atoms_stay(const cut *c)
{
    for (int i = 0; i < c->source.n_atoms; i++) {
        const km_atom *atom = &c->source.atoms[i];
        if (atom->element != KM_HYDROGEN)
            assert_near(position_of(&c->built, c->source.residues[atom->residue].number, atom->name),
                        c->source.positions[i], 0);
    }
}

static void assert_sound(cut *c)
{
    km_molecules *m = complete_model(&c->built);
    assert_int_equal(m->structure.n_molecules, 1);
    assert_close(worst_bond(m, c->range), 0, bond_tolerance);
    assert_true(closest_contact(m, c->range) > least_distance);
    assert_faultless(m);
    km_molecules_destroy(m);
    discard(c);
}

TEST(loops_of_a_protein_close_without_moving_a_given_atom)
{
    static const int ranges[][2] = {{42, 42}, {44, 45}, {42, 47}, {67, 73}, {77, 81}, {86, 95}, {94, 95}};
    for (size_t k = 0; k < sizeof ranges / sizeof *ranges; k++) {
        cut c;
        cut_out(&c, PROTEIN_FILE, "chain A", ranges[k][0], ranges[k][1]);
        build(&c, 0);
        assert_noted("info: built");
        assert_given_atoms_stay(&c);
        for (int number = ranges[k][0]; number <= ranges[k][1] + 1; number++) {
            const int residue = residue_numbered(&c.built, number);
            assert_string_equal(c.built.residues[residue].name, c.whole.residues[residue].name);
            assert_string_equal(c.built.residues[residue].chain, "A");
            assert_int_equal(c.built.residues[residue].n_atoms, c.whole.residues[residue].n_atoms);
            assert_int_equal(c.built.residues[residue].n_missing, 0);
            assert_angle(named_torsion(&c.built, number, "-CA -C N CA"), 180, 26);
        }
        assert_sound(&c);
    }
}

TEST(a_lone_residue_comes_back_where_it_was)
{
    cut c;
    cut_out(&c, PROTEIN_FILE, "chain A", 54, 54);
    build(&c, 0);
    static const char *const names[] = {"N", "CA", "C", "O", "CB"};
    for (int k = 0; k < 5; k++) /* the two peptide planes fix it, but for the error in the file's own angles */
        assert_near(position_of(&c.built, 54, names[k]), position_of(&c.whole, 54, names[k]), 0.05);
    assert_sound(&c);
}

TEST(a_hairpin_loop_closes_whatever_is_left_of_the_next_phosphate)
{
    static const char *const kept[] = {"all", "not (resid 10 and name OP1 OP2)", "not (resid 10 and name P OP1 OP2)"};
    for (int k = 0; k < 3; k++) {
        cut c;
        cut_out(&c, HAIRPIN_FILE, kept[k], 6, 9);
        build(&c, 0);
        assert_given_atoms_stay(&c);
        assert_sound(&c);
    }
}

TEST(a_strand_of_dna_closes)
{
    cut c;
    cut_out(&c, sample_file("dna.pdb", ideal_chain("DG DC DA DT DG DC DA")), "all", 3, 5);
    km_copy_name(c.missing[0].name, "A"); /* as old files have it */
    build(&c, 0);
    assert_string_equal(c.built.residues[2].name, "DA");
    assert_given_atoms_stay(&c);
    assert_sound(&c);
}

TEST(a_flank_without_its_backbone_is_rebuilt_with_a_warning)
{
    cut c;
    cut_out(&c, PROTEIN_FILE, "chain A and not (resid 42 and not name N)", 43, 46);
    build(&c, 0);
    assert_noted("were rebuilt: GLY 42 in chain A");
    assert_sound(&c);
}

TEST(the_atoms_that_ended_the_chain_at_the_gap_are_dropped)
{
    cut c;
    cut_out(&c, PROTEIN_FILE, "chain A", 43, 46);
    static const char *const halves[] = {"chain A and resid 1-42", "chain A and resid 47-200"};
    km_arena_free(&c.source.arena);
    c.source = (km_structure){0};
    for (int k = 0; k < 2; k++) {
        km_molecules *half = load_entry((km_molecule_def){.structure = PROTEIN_FILE, .select = halves[k]});
        assert_true(km_structure_append(&c.source, &half->structure, NULL));
        km_molecules_destroy(half);
    }
    c.source.residues[residue_numbered(&c.source, 47)].n_missing = 4;
    assert_true(km_has_atom(&c.source, residue_numbered(&c.source, 42), "OXT"));
    build(&c, 0);
    assert_false(km_has_atom(&c.built, residue_numbered(&c.built, 42), "OXT"));
    assert_false(km_has_atom(&c.built, residue_numbered(&c.built, 47), "H2"));
    assert_true(km_has_atom(&c.built, residue_numbered(&c.built, 47), "HA"));
    assert_sound(&c);
}

TEST(a_modified_residue_is_built_as_its_parent_and_an_unknown_one_is_not)
{
    cut c;
    cut_out(&c, PROTEIN_FILE, "chain A", 43, 46);
    km_copy_name(c.missing[1].name, "MSE");
    build(&c, 0);
    assert_noted("MSE 44 as MET");
    km_copy_name(c.missing[1].name, "XYZ");
    build(&c, 0);
    assert_noted("not built, since XYZ 44 is no standard residue");
    assert_int_equal(c.built.n_atoms, c.source.n_atoms);
    discard(&c);
}

TEST(a_gap_that_is_too_long_too_wide_or_made_by_a_selection_stays)
{
    cut c;
    cut_out(&c, PROTEIN_FILE, "chain A", 40, 65);
    km_residue *after = &c.source.residues[residue_numbered(&c.source, 66)];
    build(&c, 0);
    assert_noted("warning: the 26 residues missing between LYS 39 in chain A and LEU 66 in chain A are not built");
    assert_int_equal(c.built.n_atoms, c.source.n_atoms);

    after->n_missing = 1;
    build(&c, 0);
    assert_noted("out of reach");
    assert_int_equal(c.built.n_atoms, c.source.n_atoms);

    c.missing[0].gap_follows = 64;
    build(&c, 0);
    assert_string_equal(notes_of_load, "");
    assert_int_equal(c.built.n_atoms, c.source.n_atoms);
    discard(&c);
}

TEST(waters_in_the_way_are_dropped_and_bonds_carry_over)
{
    cut c;
    cut_out(&c, PROTEIN_FILE, "chain A", 54, 54);
    const km_vec3 in_the_way = position_of(&c.whole, 54, "CA");
    for (int k = 0; k < 2; k++) {
        const km_vec3 at = km_add(in_the_way, (km_vec3){5.0 * k, 0, 0});
        km_structure_add_residue(&c.source, (km_residue){.name = "HOH", .number = 900 + k, .kind = KM_RESIDUE_WATER});
        km_structure_add_atom(&c.source, "O", KM_OXYGEN, at);
        km_structure_add_atom(&c.source, "H1", KM_HYDROGEN, km_add(at, (km_vec3){0.1, 0, 0}));
        km_structure_add_bond(&c.source, c.source.n_atoms - 2, c.source.n_atoms - 1);
    }
    c.source.atoms[c.source.n_atoms - 2].b_factor = 12;
    build(&c, 0);
    assert_noted("dropped 1 water");
    assert_int_equal(c.built.n_residues, c.source.n_residues);
    assert_int_equal(c.built.residues[c.built.n_residues - 1].number, 901);
    assert_close(c.built.atoms[c.built.n_atoms - 2].b_factor, 12, 0);
    assert_int_equal(c.built.n_bonds, 1);
    assert_int_equal(c.built.bonds[0].atom[1], c.built.n_atoms - 1);
    discard(&c);
}

TEST(the_seed_alone_decides_the_loop)
{
    cut c;
    km_vec3 found[3];
    cut_out(&c, PROTEIN_FILE, "chain A", 67, 73);
    for (int k = 0; k < 3; k++) {
        build(&c, k / 2);
        found[k] = position_of(&c.built, 70, "CA");
    }
    assert_near(found[0], found[1], 0);
    assert_true(km_distance(found[0], found[2]) > 0.001);
    discard(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_of_a_protein_close_without_moving_a_given_atom),
        cmocka_unit_test(a_lone_residue_comes_back_where_it_was),
        cmocka_unit_test(a_hairpin_loop_closes_whatever_is_left_of_the_next_phosphate),
        cmocka_unit_test(a_strand_of_dna_closes),
        cmocka_unit_test(a_flank_without_its_backbone_is_rebuilt_with_a_warning),
        cmocka_unit_test(the_atoms_that_ended_the_chain_at_the_gap_are_dropped),
        cmocka_unit_test(a_modified_residue_is_built_as_its_parent_and_an_unknown_one_is_not),
        cmocka_unit_test(a_gap_that_is_too_long_too_wide_or_made_by_a_selection_stays),
        cmocka_unit_test(waters_in_the_way_are_dropped_and_bonds_carry_over),
        cmocka_unit_test(the_seed_alone_decides_the_loop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
