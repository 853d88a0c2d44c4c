/* Positions are stored in single precision, so a length of a few nm is good to 1e-6. A PDB file has 1e-4. */
#include "support/check.h"
#include "support/made_trajectory.h"

#include "base/math/constants.h"
#include "base/math/rotation.h"
#include "formats/structure/files.h"

#include <string.h>

static const km_vec3 corners[] = {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}, {-1, 0, 0}, {0, -2, 0}, {0, 0, -3}};
static const double mean_square = 14.0 / 3;

static void tumble(int frame, int n_atoms, km_vec3 positions[])
{
    const km_pose motion = {km_rotation_about((km_vec3){0.6, 0, 0.8}, frame), {0.1 * frame, 1, 0}};
    for (int i = 0; i < n_atoms; i++)
        positions[i] = km_pose_apply(motion, positions[i]);
}

/* Odd frames are a tenth larger. */
static void breathe(int frame, int n_atoms, km_vec3 positions[])
{
    for (int i = 0; i < n_atoms; i++)
        positions[i] = km_scale(1 + 0.1 * (frame % 2), positions[i]);
    tumble(frame, n_atoms, positions);
}

static void add_octahedron(made_trajectory *made, const char *chain, int first_number)
{
    const char *const residues[] = {"ALA", "GLY", "SER", "LEU", "LYS", "ASP"};
    for (int k = 0; k < 6; k++) {
        add_residue(made, residues[k], chain, first_number + k);
        add_atom(made, "CA", corners[k]);
    }
}

TEST(a_tumbling_octahedron_shows_only_its_breathing)
{
    made_trajectory made = {.frames = 20, .move = breathe, .masses = (double[]){1, 1, 4, 1, 1, 4}};
    add_octahedron(&made, "A", 1);
    make_trajectory(&made);
    assert_ok(analyse(&made, km_analysis_def_default()));
    assert_close(mean_of(&made, "rmsd")->mean, 0.05 * sqrt(mean_square), 1e-6);
    assert_close(mean_of(&made, "rmsd")->spread, 0.05 * sqrt(mean_square), 1e-6);
    assert_close(mean_of(&made, "rg")->mean, 1.05 * sqrt((1 + 4 + 4 * 9) / 6.0), 1e-6);
    assert_close(mean_of(&made, "total_energy")->mean, 10.5, 0);
    for (int k = 0; k < 6; k++)
        assert_close(column_of(&made, "rmsf", "rmsf")->numbers[k], 0.05 * km_norm(corners[k]), 1e-6);

    assert_ok(analyse(&made, (km_analysis_def){.select = "resid 3", .fit = "not resid 3 6", .from = 3, .to = 3}));
    assert_int_equal(km_analysis_frame_count(made.analysis), 1);
    assert_close(mean_of(&made, "rmsd")->mean, 0.3, 1e-6);
    assert_fails(analyse(&made, (km_analysis_def){.from = 19.5}), KM_ERR_INPUT, "its last is at 19 ps");
    assert_fails(analyse(&made, (km_analysis_def){.select = "name P"}), KM_ERR_INPUT, "chooses no atom");
    assert_fails(analyse(&made, (km_analysis_def){.analyses = "rg,rmds"}), KM_ERR_INPUT, "'rmds' is not an analysis");
    assert_fails(analyse(&made, (km_analysis_def){.analyses = "pairs"}), KM_ERR_INPUT, "no selected nucleotide");
    assert_fails(analyse(&made, (km_analysis_def){.bin = 1}), KM_ERR_INPUT, "no periodic box");
    discard_trajectory(&made);
}

TEST(a_reference_is_matched_whatever_its_chains_and_numbers)
{
    made_trajectory made = {.frames = 3, .move = tumble};
    add_octahedron(&made, "A", 1);
    make_trajectory(&made);
    const struct {
        const char *chain, *way;
        int first_number;
    } cases[] = {{"A", "by chain and number", 1}, {"B", "by number", 1}, {"A", "in order", 3}, {"C", "in order", 103}};
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        made_trajectory other = {0};
        add_residue(&other, "TRP", "Z", 50);
        add_atom(&other, "CA", (km_vec3){5, 5, 5});
        add_octahedron(&other, cases[c].chain, cases[c].first_number);
        breathe(1, other.structure.n_atoms, other.structure.positions);
        assert_ok(analyse(&made, (km_analysis_def){.reference = write_reference(&made, &other.structure)}));
        assert_close(mean_of(&made, "rmsd")->mean, 0.1 * sqrt(mean_square), 1e-4);
        assert_non_null(strstr(made.notes, cases[c].way));
        km_arena_free(&other.structure.arena);
    }
    assert_fails(analyse(&made, (km_analysis_def){.reference = KM_SOURCE_DIR "/inputs/2koc.pdb"}), KM_ERR_INPUT,
                 "are not those of");
    discard_trajectory(&made);
}

static void add_helix(made_trajectory *into, const char *residue, const char *chain, int length, double x)
{
    for (int k = 1; k <= length; k++) {
        add_residue(into, residue, chain, k);
        add_atom(into, "CA", (km_vec3){x + 0.23 * cos(1.75 * k), 0.23 * sin(1.75 * k), 0.15 * k});
    }
}

/* By number alone, the peptide would be paired with the start of the protein, and over 80% would still agree. */
TEST(the_chains_of_a_reference_may_have_other_names_and_another_order)
{
    made_trajectory made = {.frames = 1}, other = {0};
    add_helix(&made, "ALA", "A", 40, 0);
    add_helix(&made, "SER", "B", 3, 1);
    make_trajectory(&made);
    add_helix(&other, "SER", "A", 3, 1);
    add_helix(&other, "SER", "Q", 3, 7);
    add_helix(&other, "ALA", "P", 40, 0);
    assert_ok(analyse(&made, (km_analysis_def){.reference = write_reference(&made, &other.structure)}));
    assert_close(mean_of(&made, "rmsd")->mean, 0, 1e-4);
    assert_non_null(strstr(made.notes, "paired 43 residues by number, in chains of the same sequence"));
    km_arena_free(&other.structure.arena);
    discard_trajectory(&made);
}

/* 2KOC, the UUCG hairpin, with bonds between all heavy atoms that are near enough. */
static void read_hairpin(made_trajectory *made)
{
    km_structure *s = &made->structure;
    assert_ok(km_read_structure(KM_SOURCE_DIR "/inputs/2koc.pdb", 1, NULL, s, &failure));
    for (int i = 0; i < s->n_atoms; i++)
        for (int j = 0; j < i; j++)
            if (s->atoms[i].name[0] != 'H' && s->atoms[j].name[0] != 'H' &&
                km_distance(s->positions[i], s->positions[j]) < 0.18)
                km_structure_add_bond(s, j, i);
}

TEST(atoms_are_matched_by_their_names_old_or_new_and_missing_ones_are_told)
{
    made_trajectory made = {.frames = 2, .move = tumble}, other = {0};
    read_hairpin(&made);
    make_trajectory(&made);
    const km_structure *s = &made.structure;
    for (const km_residue *r = s->residues + 1; r < s->residues + s->n_residues; r++) {
        add_residue(&other, r->name, r->chain, r->number);
        for (int i = r->first_atom + r->n_atoms - 1; i >= r->first_atom; i--)
            add_atom(&other, strcmp(s->atoms[i].name, "OP1") == 0 ? "O1P" : s->atoms[i].name, s->positions[i]);
    }
    assert_ok(analyse(
        &made, (km_analysis_def){.select = "name OP1 C1'", .reference = write_reference(&made, &other.structure)}));
    assert_close(mean_of(&made, "rmsd")->mean, 0, 1e-5);
    assert_non_null(strstr(made.notes, "rmsd: 26 atoms"));
    assert_non_null(strstr(made.notes, "that the reference lacks"));
    assert_close(mean_of(&made, "native_pairs")->mean, 1, 0);
    km_arena_free(&other.structure.arena);
    discard_trajectory(&made);
}

/* What is known of this loop: its two middle sugars are south, its G is syn, and that pairs with the first U's sugar
 * edge. */
TEST(the_uucg_hairpin_has_its_known_pairs_puckers_and_torsions)
{
    made_trajectory made = {.frames = 3, .move = tumble};
    read_hairpin(&made);
    make_trajectory(&made);
    assert_ok(analyse(&made, km_analysis_def_default()));
    assert_close(mean_of(&made, "canonical_pairs")->mean, 5, 0);
    assert_int_equal(table_of(&made, "pairs")->n_rows, 6);
    for (int row = 0; row < 6; row++) {
        assert_close(column_of(&made, "pairs", "index_a")->numbers[row], row, 0);
        assert_close(column_of(&made, "pairs", "index_b")->numbers[row], 13 - row, 0);
        assert_string_equal(column_of(&made, "pairs", "family")->texts[row], row < 5 ? "cWW" : "tSW");
    }
    for (int r = 0; r < 14; r++)
        assert_close(column_of(&made, "puckers", "north")->numbers[r], r != 6 && r != 7, 0);
    assert_close(mean_of(&made, "chi[A:G9]")->mean, 60, 30);
    assert_close(mean_of(&made, "chi[A:C3]")->mean, -160, 15);
    const char *const names[] = {"alpha[A:C3]", "beta[A:C3]",    "gamma[A:C3]",
                                 "delta[A:C3]", "epsilon[A:C3]", "zeta[A:C3]"};
    const double a_form[] = {-68, 178, 54, 82, -153, -71};
    for (int k = 0; k < 6; k++)
        assert_close(remainder(mean_of(&made, names[k])->mean - a_form[k], 360), 0, 20);
    discard_trajectory(&made);
}

/* An envelope has a mirror, so its phase is exact, and each of the ten lies 36 degrees from the last. Seen from the
 * base's side, which is that of the endo forms, the ring runs clockwise from C1' to O4'. */
TEST(each_envelope_of_a_pentagon_has_its_phase)
{
    const char *const ring[] = {"C1'", "C2'", "C3'", "C4'", "O4'"};
    const char *const forms[] = {"C3'-endo", "C4'-exo",  "O4'-endo", "C1'-exo",  "C2'-endo",
                                 "C3'-exo",  "C4'-endo", "O4'-exo",  "C1'-endo", "C2'-exo"};
    made_trajectory made = {.frames = 2};
    for (int r = 0; r < 10; r++) {
        add_residue(&made, "U", "A", r + 1);
        for (int k = 0; k < 5; k++) {
            const double angle = -0.4 * KM_PI * k, height = k != (r + 2) % 5 ? 0 : r % 2 ? -0.05 : 0.05;
            add_atom(&made, ring[k], (km_vec3){0.13 * cos(angle), 0.13 * sin(angle), r + height});
            km_structure_add_bond(&made.structure, 5 * r + k, 5 * r + (k + 1) % 5);
        }
    }
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "torsions"}));
    for (int r = 0; r < 10; r++) {
        assert_close(column_of(&made, "puckers", "phase")->numbers[r], 18 + 36 * r, 1e-3);
        assert_string_equal(column_of(&made, "puckers", "form")->texts[r], forms[r]);
    }
    discard_trajectory(&made);
}

/* The last atom swings from 170 to 200 degrees about the z axis, clockwise as seen along it. */
static void swing(int frame, int n_atoms, km_vec3 positions[])
{
    const double angle = (frame % 2 ? 200 : 170) * KM_PI / 180;
    positions[3] = (km_vec3){0.15 * cos(angle), 0.15 * sin(angle), 0.15};
    tumble(frame, n_atoms, positions);
}

TEST(a_torsion_that_crosses_the_cut_has_a_circular_mean)
{
    made_trajectory made = {.frames = 20, .move = swing};
    add_residue(&made, "GLY", "A", 1);
    add_atom(&made, "N", (km_vec3){0.15, 0, -0.15});
    add_atom(&made, "CA", (km_vec3){0, 0, 0});
    add_atom(&made, "C", (km_vec3){0, 0, 0.15});
    add_residue(&made, "GLY", "A", 2);
    add_atom(&made, "N", (km_vec3){0, 0.15, 0.15});
    for (int i = 0; i < 3; i++)
        km_structure_add_bond(&made.structure, i, i + 1);
    make_trajectory(&made);
    const char *const measures[] = {"index 0; index 1 2", "index 0;index 1;index 2", "index 0;index 1;index 2;index 3",
                                    "all"};
    assert_ok(analyse(&made, (km_analysis_def){.measures = measures, .n_measures = 3}));
    assert_close(mean_of(&made, "distance[index 0; index 1 2]")->mean, hypot(0.15, 0.225), 1e-6);
    assert_close(mean_of(&made, "angle[index 0;index 1;index 2]")->mean, 135, 1e-3);
    assert_close(mean_of(&made, "torsion[index 0;index 1;index 2;index 3]")->mean, -175, 1e-3);
    assert_close(mean_of(&made, "psi[A:GLY1]")->mean, -175, 1e-3);
    assert_close(mean_of(&made, "psi[A:GLY1]")->spread, sqrt(-2 * log(cos(KM_PI / 12))) * 180 / KM_PI, 1e-3);
    assert_fails(analyse(&made, (km_analysis_def){.measures = measures, .n_measures = 4}), KM_ERR_INPUT, "semicolons");
    discard_trajectory(&made);
}

/* The first and last bases of a GAAA loop, from a frame of our own run. N2 and N7 are bonded, and N3 and N6 are not. */
TEST(the_opened_sheared_pair_of_a_gnra_loop_is_a_pair)
{
    static const struct {
        const char *name;
        km_vec3 at;
    } guanine[] = {{"C1'", {5.107, 7.553, 10.319}}, {"N9", {5.114, 7.656, 10.213}}, {"C8", {5.084, 7.790, 10.220}},
                   {"N7", {5.120, 7.860, 10.116}},  {"C5", {5.176, 7.764, 10.031}}, {"C6", {5.237, 7.775, 9.901}},
                   {"O6", {5.254, 7.876, 9.831}},   {"N1", {5.280, 7.655, 9.849}},  {"C2", {5.267, 7.536, 9.914}},
                   {"N2", {5.315, 7.431, 9.854}},   {"N3", {5.211, 7.521, 10.034}}, {"C4", {5.168, 7.639, 10.088}}},
      adenine[] = {{"C1'", {5.573, 6.957, 9.697}}, {"N9", {5.470, 7.012, 9.789}},  {"C8", {5.412, 7.137, 9.792}},
                   {"N7", {5.321, 7.152, 9.884}},  {"C5", {5.316, 7.026, 9.945}},  {"C6", {5.239, 6.968, 10.049}},
                   {"N6", {5.143, 7.030, 10.115}}, {"N1", {5.255, 6.841, 10.084}}, {"C2", {5.347, 6.770, 10.019}},
                   {"N3", {5.426, 6.810, 9.920}},  {"C4", {5.406, 6.941, 9.887}}};
    made_trajectory made = {.frames = 3, .move = tumble};
    add_residue(&made, "G", "A", 1);
    for (size_t k = 0; k < sizeof guanine / sizeof *guanine; k++)
        add_atom(&made, guanine[k].name, guanine[k].at);
    add_residue(&made, "A", "A", 4);
    for (size_t k = 0; k < sizeof adenine / sizeof *adenine; k++)
        add_atom(&made, adenine[k].name, adenine[k].at);
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "pairs"}));
    assert_close(mean_of(&made, "native_pairs")->mean, 1, 0);
    assert_string_equal(column_of(&made, "pairs", "family")->texts[0], "tSH");
    discard_trajectory(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tumbling_octahedron_shows_only_its_breathing),
        cmocka_unit_test(a_reference_is_matched_whatever_its_chains_and_numbers),
        cmocka_unit_test(the_chains_of_a_reference_may_have_other_names_and_another_order),
        cmocka_unit_test(atoms_are_matched_by_their_names_old_or_new_and_missing_ones_are_told),
        cmocka_unit_test(the_uucg_hairpin_has_its_known_pairs_puckers_and_torsions),
        cmocka_unit_test(each_envelope_of_a_pentagon_has_its_phase),
        cmocka_unit_test(a_torsion_that_crosses_the_cut_has_a_circular_mean),
        cmocka_unit_test(the_opened_sheared_pair_of_a_gnra_loop_is_a_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
