/* `kinemol check`, and `analyze` of a structure, as a user runs them. */
#include "app/command.h"

#include "base/math/vec3.h"
#include "formats/structure/files.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define HAIRPIN INPUTS "2koc.pdb"

static km_structure hairpin;

static const char *text(const char *path)
{
    assert_true(json_is_string(result(path)));
    return json_string_value(result(path));
}

static void write_atom(FILE *file, const char *name, km_residue residue, km_vec3 at)
{
    fprintf(file, "ATOM      1 %-4s %3s %1s%4d    %8.3f%8.3f%8.3f  1.00  0.00\n", name, residue.name, residue.chain,
            residue.number, 10 * at.x, 10 * at.y, 10 * at.z);
}

/* Its heavy atoms, with each coordinate scaled. */
static void write_hairpin(FILE *file, km_vec3 scale)
{
    for (int i = 0; i < hairpin.n_atoms; i++) {
        const km_vec3 at = hairpin.positions[i];
        if (hairpin.atoms[i].name[0] != 'H')
            write_atom(file, hairpin.atoms[i].name, hairpin.residues[hairpin.atoms[i].residue],
                       (km_vec3){scale.x * at.x, scale.y * at.y, scale.z * at.z});
    }
}

static void write_scaled(const char *path, km_vec3 scale)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    write_hairpin(file, scale);
    fputs("END\n", file);
    assert_int_equal(fclose(file), 0);
}

static double gyration_radius(bool by_mass)
{
    km_vec3 sum = {0};
    double squares = 0, total = 0;
    for (int i = 0; i < hairpin.n_atoms; i++) {
        const char element = hairpin.atoms[i].name[0];
        const double mass = element == 'C' ? 12.011 : element == 'N' ? 14.007 : element == 'O' ? 15.999 : 30.974;
        const double weight = element == 'H' ? 0 : by_mass ? mass : 1;
        sum = km_add_scaled(sum, weight, hairpin.positions[i]);
        squares += weight * km_dot(hairpin.positions[i], hairpin.positions[i]);
        total += weight;
    }
    return sqrt(squares / total - km_dot(sum, sum) / (total * total));
}

/* The pair, the two C2'-endo sugars and the suite 1z are the marks of a UNCG loop. */
TEST(a_deposited_hairpin_has_its_stem_and_its_known_loop)
{
    assert_runs("check " HAIRPIN " --json");
    assert_string_equal(text("polymer"), "rna");
    assert_string_equal(text("sequence"), "GGCACUUCGGUGCC");
    assert_string_equal(text("dot_bracket"), "(((((....)))))");
    json_t *wanted = json_loads("[{\"type\": \"base-pair\", \"a\": 6, \"b\": 9, \"family\": \"tSW\"}]", 0, NULL);
    assert_true(json_equal(result("restraints"), wanted));
    json_decref(wanted);
    assert_string_equal(text("nucleotides.6.suite"), "1z");
    assert_string_equal(text("nucleotides.6.pucker"), "C2'-endo");
    assert_int_equal(number("puckers.south"), 2);
    assert_int_equal(number("suites.count"), 13);
    assert_int_equal(number("inverted_centres.judged"), 4 * 14);
    static const char *const faults[] = {"entanglements.count", "inverted_centres.count", "stretched_bonds.count",
                                         "threaded_rings.count", "puckers.outliers"};
    for (size_t k = 0; k < sizeof faults / sizeof *faults; k++)
        assert_int_equal(number(faults[k]), 0);
    assert_runs("check " HAIRPIN);
    assert_non_null(strstr(printed(), "  - {type: base-pair, a: 6, b: 9, family: tSW}\n"));
}

/* Pseudouridine is uridine with its ring turned over, so the same places get other names. */
TEST(a_pseudouridine_pairs_in_a_stem_as_its_parent_does)
{
    static const char *const twins[] = {"N1", "C5", "C2", "C4", "O2", "O4"};
    FILE *file = fopen("modified.pdb", "w");
    assert_non_null(file);
    for (int i = 0; i < hairpin.n_atoms; i++) {
        km_residue residue = hairpin.residues[hairpin.atoms[i].residue];
        const char *name = hairpin.atoms[i].name;
        if (residue.number == 11)
            km_copy_name(residue.name, "PSU");
        for (int k = 0; k < 6 && residue.number == 11; k++)
            name = strcmp(hairpin.atoms[i].name, twins[k]) == 0 ? twins[k ^ 1] : name;
        if (name[0] != 'H')
            write_atom(file, name, residue, hairpin.positions[i]);
    }
    assert_int_equal(fclose(file), 0);
    assert_runs("check modified.pdb --json");
    assert_string_equal(text("sequence"), "GGCACUUCGGUGCC");
    assert_string_equal(text("dot_bracket"), "(((((....)))))");
    assert_string_equal(text("pairs.list.3.b"), "A:PSU11");
}

TEST(a_gap_starts_a_strand_and_the_restraints_suit_the_molecule_that_is_built)
{
    assert_runs("check " HAIRPIN " --select 'not resid 7' --json");
    assert_string_equal(text("sequence"), "GGCACU&CGGUGCC");
    assert_string_equal(text("dot_bracket"), "(((((.&..)))))");
    assert_string_equal(text("restraints.0.b"), "chain B and resid 2");
    json_t *input = json_pack("{s[{sO sO}] sO}", "molecules", "rna", result("sequence"), "pairs", result("dot_bracket"),
                              "forces", result("restraints"));
    assert_int_equal(json_dump_file(input, "built.yaml", 0), 0);
    json_decref(input);
    assert_runs("eval built.yaml --json");
    assert_true(number("energy.terms.pair-restraint") > 0);
}

/* Without one nucleotide, a duplex is two stems that stack by way of its partner. */
TEST(pseudoknots_dna_and_coaxial_stacks_are_read_back)
{
    write_file("knot.yaml", "molecules: [{rna: GGCGCGGCACCGUCCGCGGAACAAACGG, pairs: '..[[[[[..(((.]]]]].......)))'}]");
    assert_runs("build knot.yaml -o knot.cif");
    assert_runs("check knot.cif --json");
    assert_string_equal(text("dot_bracket"), "..(((((..[[[.))))).......]]]");
    write_file("duplex.yaml", "molecules: [{dna: GCTAGC&GCTAGC, pairs: '((((((&))))))'}]");
    assert_runs("build duplex.yaml -o duplex.pdb");
    assert_runs("check duplex.pdb --json");
    assert_string_equal(text("polymer"), "dna");
    assert_int_equal(number("suites.count"), 0);
    assert_runs("check duplex.pdb --json --select 'not (chain A and resid 3)'");
    assert_string_equal(text("sequence"), "GC&AGC&GCTAGC");
    assert_string_equal(text("dot_bracket"), "((&(((&))).))");
    assert_int_equal(json_array_size(result("restraints")), 2);
    assert_string_equal(text("restraints.0.type"), "stack");
    assert_string_equal(text("restraints.0.a"), "chain C and resid 3");
    assert_string_equal(text("restraints.1.b"), "chain C and resid 5");
}

TEST(a_mirror_image_a_shrunken_copy_and_a_swollen_one_show_their_faults)
{
    write_scaled("mirror.pdb", (km_vec3){-1, 1, 1});
    assert_runs("check mirror.pdb --json");
    assert_int_equal(number("inverted_centres.count"), 4 * 14);
    assert_int_equal(number("suites.outliers"), 13);
    const double own_clashes = number("clashes.count");
    write_scaled("small.pdb", (km_vec3){0.85, 0.85, 0.85});
    assert_runs("check small.pdb --json");
    assert_true(number("clashes.count") > own_clashes + 14);
    assert_true(number("clashes.list.0.overlap") >= number("clashes.list.1.overlap"));
    write_scaled("large.pdb", (km_vec3){1.5, 1.5, 1.5});
    assert_runs("check large.pdb --json");
    assert_int_equal(number("clashes.count"), 0);
    assert_true(number("stretched_bonds.count") > number("contents.atoms"));
}

/* Scaling needs no turn, so it moves the atoms by that share of the radius of gyration. Files have three decimals. */
TEST(the_rmsd_is_of_heavy_atoms_after_superposition)
{
    write_scaled("turned.pdb", (km_vec3){-1.02, -1.02, 1.02});
    assert_runs("check " HAIRPIN " --reference turned.pdb --json");
    assert_close(number("reference.rmsd"), 0.02 * gyration_radius(false), 1e-5);
    assert_int_equal(number("reference.missing_atoms"), 0);
    assert_int_equal(number("reference.canonical_pairs.shared"), 5);
    assert_close(number("reference.other_pairs.inf"), 1, 0);
    write_file("open.yaml", "molecules: [{rna: GGCACUUCGGUGCC, pairs: '(((........)))'}]");
    assert_runs("build open.yaml -o open.pdb");
    assert_runs("check open.pdb --reference " HAIRPIN " --json");
    assert_close(number("reference.canonical_pairs.inf"), 3 / sqrt(3 * 5.0), 1e-12);
}

/* A straight strand along the normal of the ring that the sugars of these residues make, so far aside from its middle.
 */
static void write_with_strand(const char *path, const int ring[], int count, double aside)
{
    km_vec3 corners[8], middle = {0}, normal = {0};
    for (int k = 0; k < count; k++) {
        corners[k] = hairpin.positions[km_find_atom(&hairpin, ring[k] - 1, "C1'")];
        middle = km_add_scaled(middle, 1.0 / count, corners[k]);
    }
    for (int k = 0; k < count; k++)
        normal = km_add(normal, km_cross(km_sub(corners[k], middle), km_sub(corners[(k + 1) % count], middle)));
    middle = km_add_scaled(middle, aside, km_unit(km_cross(normal, km_sub(corners[0], middle))));
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    write_hairpin(file, (km_vec3){1, 1, 1});
    fputs("TER\n", file);
    static const char *const names[] = {"P", "C4'", "O3'"};
    for (int k = 0; k < 3 * 15; k++)
        write_atom(file, names[k % 3], (km_residue){.name = "U", .chain = "B", .number = k / 3 + 1},
                   km_add_scaled(middle, 0.16 * (k - 22), km_unit(normal)));
    fputs("END\n", file);
    assert_int_equal(fclose(file), 0);
}

TEST(a_strand_through_a_step_or_a_loop_is_found_and_one_beside_it_is_not)
{
    write_with_strand("step.pdb", (int[]){2, 3, 12, 13}, 4, 0);
    assert_runs("check step.pdb --json");
    assert_int_equal(number("entanglements.count"), 1);
    assert_string_equal(text("entanglements.list.0.through"), "step");
    assert_string_equal(text("entanglements.list.0.a"), "A:G2");
    assert_string_equal(text("entanglements.list.0.strand"), "B:U8");
    write_with_strand("loop.pdb", (int[]){5, 6, 7, 8, 9, 10}, 6, 0);
    assert_runs("check loop.pdb --json");
    assert_int_equal(number("entanglements.count"), 1);
    assert_string_equal(text("entanglements.list.0.through"), "loop");
    assert_int_equal(number("entanglements.list.0.size"), 6);
    write_with_strand("beside.pdb", (int[]){2, 3, 12, 13}, 4, 4);
    assert_runs("check beside.pdb --json");
    assert_int_equal(number("entanglements.count"), 0);
}

TEST(proteins_and_ligands_need_no_force_field)
{
    assert_runs("check " INPUTS "1ycr.pdb.gz --json");
    assert_null(result("sequence"));
    assert_int_equal(number("contents.amino_acids"), 98);
    assert_true(number("inverted_centres.judged") > 90);
    assert_int_equal(number("inverted_centres.count") + number("cis_peptides.count"), 0);
    assert_runs("check " INPUTS "butane.pdb --reference " INPUTS "butane.pdb --json");
    assert_int_equal(number("clashes.count"), 0);
    assert_close(number("reference.rmsd"), 0, 1e-7);
}

TEST(bad_requests_are_refused_with_their_cause)
{
    assert_exit(kinemol("check"), 2, "a structure");
    assert_exit(kinemol("check " INPUTS "hairpin.yaml"), 2, "holds no atoms");
    assert_exit(kinemol("check " HAIRPIN " --model 2"), 2, "has no model 2");
    assert_exit(kinemol("check " HAIRPIN " --select 'chain Z'"), 2, "select");
    assert_exit(kinemol("check " HAIRPIN " --reference " INPUTS "1ycr.pdb.gz"), 2, "the same molecules");
    assert_exit(kinemol("analyze " HAIRPIN " --topology " HAIRPIN), 2, "names its own atoms");
}

TEST(the_models_of_a_structure_are_frames)
{
    FILE *file = fopen("models.pdb", "w");
    assert_non_null(file);
    for (int model = 1; model <= 3; model++) {
        const double scale = 1 + 0.01 * (model - 1);
        fprintf(file, "MODEL     %4d\n", model);
        write_hairpin(file, (km_vec3){scale, scale, scale});
        if (model == 3)
            write_atom(file, "O", (km_residue){.name = "HOH", .chain = "W", .number = 1}, (km_vec3){5, 5, 5});
        fputs("ENDMDL\n", file);
    }
    assert_int_equal(fclose(file), 0);
    assert_exit(kinemol("analyze models.pdb --json"), 0, "model 3 has other atoms");
    assert_int_equal(number("frames"), 2);
    assert_close(number("means.rg.mean"), 1.005 * gyration_radius(true), 1e-5);
    assert_close(number("means.canonical_pairs.mean"), 5, 0);
    assert_string_equal(text("files.puckers"), "models-puckers.csv");
    assert_runs("report models.pdb");
    assert_runs("check models.pdb --model 3 --reference " HAIRPIN " --json");
    assert_close(number("reference.rmsd"), 0.02 * gyration_radius(false), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deposited_hairpin_has_its_stem_and_its_known_loop),
        cmocka_unit_test(a_pseudouridine_pairs_in_a_stem_as_its_parent_does),
        cmocka_unit_test(a_gap_starts_a_strand_and_the_restraints_suit_the_molecule_that_is_built),
        cmocka_unit_test(pseudoknots_dna_and_coaxial_stacks_are_read_back),
        cmocka_unit_test(a_mirror_image_a_shrunken_copy_and_a_swollen_one_show_their_faults),
        cmocka_unit_test(the_rmsd_is_of_heavy_atoms_after_superposition),
        cmocka_unit_test(a_strand_through_a_step_or_a_loop_is_found_and_one_beside_it_is_not),
        cmocka_unit_test(proteins_and_ligands_need_no_force_field),
        cmocka_unit_test(bad_requests_are_refused_with_their_cause),
        cmocka_unit_test(the_models_of_a_structure_are_frames)};
    if (km_read_structure(KM_SOURCE_DIR "/inputs/2koc.pdb", 1, NULL, &hairpin, NULL) != KM_OK)
        return 1;
    const int n_failed = cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
    km_arena_free(&hairpin.arena);
    return n_failed;
}
