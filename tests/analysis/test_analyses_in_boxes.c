#include "support/check.h"
#include "support/made_trajectory.h"

#include "analysis/measures/slab.h"
#include "base/math/box.h"
#include "base/math/random.h"

#include <stdio.h>
#include <string.h>

static const km_mat3 slanted = {{{4, 0, 0}, {1.9, 3.5, 0}, {-1.8, 1.6, 3}}};

static double shortest_by_search(km_vec3 a, km_vec3 b)
{
    double least = INFINITY;
    for (int image = 0; image < 11 * 11 * 11; image++) {
        const int edges[] = {image % 11 - 5, image / 11 % 11 - 5, image / 121 - 5};
        least = fmin(least, km_distance(a, km_add(b, km_box_shift(&slanted, (km_vec3){edges[0], edges[1], edges[2]}))));
    }
    return least;
}

enum { GAS = 40 };

/* Molecules of two atoms, scattered over several images. */
static void shoot_gas(made_trajectory *made)
{
    km_random random = {.seed = 3};
    *made = (made_trajectory){.frames = 1, .structure = {.has_box = true, .box = slanted}};
    for (int r = 0; r < GAS; r++) {
        const km_vec3 place = km_scale(2, km_random_vector(&random));
        add_residue(made, "GAS", "A", r);
        add_atom(made, "C", place);
        add_atom(made, "O", km_add_scaled(place, 0.3, km_random_vector(&random)));
    }
    make_trajectory(made);
}

TEST(distances_between_molecules_take_the_shortest_image)
{
    made_trajectory made;
    shoot_gas(&made);
    for (int i = 2; i < 2 * GAS; i += 2) {
        char text[40];
        snprintf(text, sizeof text, "index 0; index %d", i);
        assert_ok(analyse(
            &made, (km_analysis_def){
                       .analyses = "", .select = "resid 0", .measures = &(const char *){text}, .n_measures = 1}));
        const km_mean *distance = km_analysis_mean(made.analysis, km_analysis_series_count(made.analysis) - 1);
        assert_close(distance->mean, shortest_by_search(made.structure.positions[0], made.structure.positions[i]),
                     1e-5);
    }
    discard_trajectory(&made);
}

TEST(contacts_are_those_of_a_search_through_all_images)
{
    made_trajectory made;
    shoot_gas(&made);
    const km_vec3 *at = made.structure.positions;
    const double cutoff = 1.1;
    int any = 0, carbon_to_oxygen = 0;
    for (int a = 0; a < GAS; a++)
        for (int b = 0; b < a; b++) {
            bool touch[4];
            for (int k = 0; k < 4; k++)
                touch[k] = shortest_by_search(at[2 * a + k / 2], at[2 * b + k % 2]) <= cutoff;
            any += touch[0] || touch[1] || touch[2] || touch[3];
            carbon_to_oxygen += touch[1] || touch[2];
        }
    assert_true(any > carbon_to_oxygen && carbon_to_oxygen > 50);
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "contacts", .cutoff = cutoff}));
    assert_close(mean_of(&made, "contacts")->mean, any, 0);
    assert_close(mean_of(&made, "native_contacts")->mean, 1, 0);
    assert_int_equal(table_of(&made, "contacts")->n_rows, any);
    assert_ok(analyse(
        &made, (km_analysis_def){.analyses = "contacts", .select = "name C", .against = "name O", .cutoff = cutoff}));
    assert_close(mean_of(&made, "contacts")->mean, carbon_to_oxygen, 0);
    assert_fails(analyse(&made, (km_analysis_def){.cutoff = 1.6}), KM_ERR_INPUT, "over half the box");
    discard_trajectory(&made);
}

/* Two rods end to end, which together are longer than half the box; the file has the second an edge away. */
TEST(a_complex_is_gathered_where_it_touches_and_a_molecule_is_never_folded_back)
{
    made_trajectory made = {.frames = 1, .structure = {.has_box = true, .box = {{{8, 0, 0}, {0, 3, 0}, {0, 0, 3}}}}};
    for (int k = 0; k < 14; k++) {
        add_residue(&made, "GLY", k < 11 ? "A" : "B", k);
        add_atom(&made, "CA", (km_vec3){0.5 * k - (k < 11 ? 0 : 8), k < 11 ? 0 : 3, 0});
    }
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){.measures = &(const char *){"resid 0; resid 10"}, .n_measures = 1}));
    assert_close(mean_of(&made, "rg")->mean, 0.5 * sqrt((14 * 14 - 1) / 12.0), 1e-6);
    assert_close(mean_of(&made, "rg_of_molecules")->mean, 0.5 * (sqrt(10) + sqrt(2 / 3.0)) / 2, 1e-6);
    assert_close(mean_of(&made, "distance[resid 0; resid 10]")->mean, 5, 1e-6);
    assert_close(mean_of(&made, "contacts")->mean, 1, 0);

    const char *to_centre = "resid 0; all";
    assert_ok(analyse(&made, (km_analysis_def){.measures = &to_centre, .n_measures = 1}));
    assert_close(mean_of(&made, "distance[resid 0; all]")->mean, 3.25, 1e-6);
    assert_ok(analyse(&made, (km_analysis_def){.select = "chain A", .measures = &to_centre, .n_measures = 1}));
    assert_close(mean_of(&made, "distance[resid 0; all]")->mean, 3.25, 1e-6);

    made.structure.positions[10].x -= 8; /* as a program that wraps each atom would leave it */
    assert_ok(analyse(&made, (km_analysis_def){.reference = write_reference(&made, &made.structure)}));
    assert_close(mean_of(&made, "rmsd")->mean, 0, 1e-5);
    assert_close(mean_of(&made, "native_contacts")->mean, 1, 0);
    discard_trajectory(&made);
}

static void pull_apart(int frame, int n_atoms, km_vec3 positions[]) { positions[n_atoms - 1].x += frame; }

TEST(molecules_that_part_for_other_images_give_a_warning)
{
    made_trajectory made = {
        .frames = 5, .move = pull_apart, .structure = {.has_box = true, .box = {{{5, 0, 0}, {0, 5, 0}, {0, 0, 5}}}}};
    for (int k = 0; k < 3; k++) {
        add_residue(&made, "GLY", k < 2 ? "A" : "B", k);
        add_atom(&made, "CA", (km_vec3){0.4 * k, 0, 0});
    }
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){0}));
    assert_non_null(strstr(made.notes, "have parted"));
    const km_analysis_def unharmed[] = {{.to = 1}, {.select = "chain A"}, {.analyses = "contacts"}};
    for (int k = 0; k < 3; k++) {
        assert_ok(analyse(&made, unharmed[k]));
        assert_null(strstr(made.notes, "have parted"));
    }
    discard_trajectory(&made);
}

/* As from a prmtop: two strands side by side, with no chains' names and one row of numbers. The file has the second an
 * edge away. */
TEST(chains_that_are_numbered_in_a_row_are_separate_molecules)
{
    const char *const kinds[][3] = {{"GLY", "N", "C"}, {"GLY", "CA", "O"}, {"DA", "O5'", "O3'"}};
    for (int kind = 0; kind < 3; kind++) {
        made_trajectory made = {.frames = 1,
                                .structure = {.has_box = true, .box = {{{5, 0, 0}, {0, 5, 0}, {0, 0, 5}}}}};
        for (int k = 0; k < 6; k++) {
            const km_vec3 place = {k < 3 ? 0.4 * k : 0.4 * (5 - k), k < 3 ? 0 : 5.42, 0};
            add_residue(&made, kinds[kind][0], "", k + 1);
            add_atom(&made, kinds[kind][1], place);
            add_atom(&made, kinds[kind][2], km_add(place, (km_vec3){k < 3 ? 0.2 : -0.2, 0, 0}));
        }
        make_trajectory(&made);
        assert_ok(analyse(
            &made,
            (km_analysis_def){.cutoff = 0.43, .measures = &(const char *){"index 4; index 6"}, .n_measures = 1}));
        assert_close(mean_of(&made, "distance[index 4; index 6]")->mean, 0.42, 1e-5);
        assert_close(mean_of(&made, "rg_of_molecules")->mean, 0.2 * sqrt(35 / 12.0), 1e-5);
        assert_close(mean_of(&made, "contacts")->mean, 5, 0);
        discard_trajectory(&made);
    }
}

/* All of these touch. Of the ten pairs, 1-2, 2-4, 30-30A are too near in the chain. */
TEST(residues_that_were_not_recorded_still_keep_the_others_apart)
{
    made_trajectory made = {.frames = 1};
    const int numbers[] = {1, 2, 4, 30, 30};
    for (int k = 0; k < 5; k++) {
        add_residue(&made, "GLY", "A", numbers[k]);
        add_atom(&made, "CA", (km_vec3){0.1 * k, 0, 0});
    }
    made.structure.residues[4].insertion_code = 'A';
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "contacts"}));
    assert_close(mean_of(&made, "contacts")->mean, 7, 0);
    discard_trajectory(&made);
}

TEST(the_fit_recovers_a_slab)
{
    enum { BINS = 151 };
    const km_slab slabs[] = {{400, 2, 20.3, 2.7}, {1, 0, 6, 1}, {900, 300, 60, 0.6}};
    for (const km_slab *slab = slabs; slab < slabs + 3; slab++) {
        double profile[BINS];
        for (int b = 0; b < BINS; b++)
            profile[b] = slab->dilute + (slab->dense - slab->dilute) *
                                            (1 - tanh((fabs(b - 75.0) - slab->half_thickness) / slab->width)) / 2;
        const km_slab found = km_fit_slab(profile, BINS);
        assert_close(found.half_thickness, slab->half_thickness, 0.01);
        assert_close(found.width, slab->width, 0.01);
        assert_close(found.dense, slab->dense, 1e-3 * slab->dense);
    }
}

static void drift(int frame, int n_atoms, km_vec3 positions[])
{
    for (int i = 0; i < n_atoms; i++)
        positions[i].z += 7.3 * frame + 40 * (i % 3);
}

/* Each bin of 1 nm has one dimer of 20 Da, and the ten in the slab have 9 more of another kind. */
TEST(a_slab_that_drifts_through_the_box_keeps_its_two_concentrations)
{
    made_trajectory made = {
        .frames = 12, .move = drift, .structure = {.has_box = true, .box = {{{4, 0, 0}, {0, 5, 0}, {0, 0, 40}}}}};
    for (int bin = 0; bin < 40; bin++)
        for (int copy = 0; copy < (bin < 10 ? 10 : 1); copy++)
            for (int r = 1; r <= 2; r++) {
                add_residue(&made, copy ? "TYR" : "GLY", copy ? "B" : "A", r);
                add_atom(&made, "CA", (km_vec3){0.4 * r, 0.4 * copy, bin + 0.5});
            }
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){.bin = 1}));
    const double one_in_a_bin = 1e27 / 6.02214076e23 / 20; /* mM */
    assert_close(mean_of(&made, "dense")->mean, 10 * one_in_a_bin * 20e-3, 1e-6);
    assert_close(mean_of(&made, "dilute")->mean, one_in_a_bin * 20e-3, 1e-6);
    assert_close(mean_of(&made, "dense")->error, 0, 1e-12);
    assert_close(mean_of(&made, "dense_molarity[chain B]")->mean, 9 * one_in_a_bin, 1e-5);
    assert_close(mean_of(&made, "dilute_molarity[chain A]")->mean, one_in_a_bin, 1e-5);
    assert_true(isnan(mean_of(&made, "dilute[chain B]")->mean) &&
                isnan(mean_of(&made, "dilute_molarity[chain B]")->error));
    assert_non_null(strstr(made.notes, "dilute[chain B] is not known"));
    assert_close(mean_of(&made, "slab_thickness")->mean, 10, 0.1);
    assert_close(column_of(&made, "density", "z")->numbers[0], -19.5, 1e-12);

    assert_ok(analyse(&made, (km_analysis_def){.analyses = "density", .select = "chain A", .bin = 4, .axis = "z"}));
    assert_non_null(strstr(made.notes, "no slab"));
    discard_trajectory(&made);
}

TEST(a_chain_that_reaches_out_of_a_slab_is_no_dilute_phase)
{
    made_trajectory made = {.frames = 12, .structure = {.has_box = true, .box = {{{4, 0, 0}, {0, 5, 0}, {0, 0, 40}}}}};
    for (int chain = 0; chain < 100; chain++)
        for (int r = 1; r <= 20; r++) {
            const int rising = chain == 9 && r > 12 ? r - 12 : 0;
            add_residue(&made, "GLY", "A", r);
            add_atom(&made, "CA", (km_vec3){0.38 * (r - rising), 0, chain % 10 + 0.5 + 0.38 * rising});
        }
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "density", .bin = 1}));
    assert_true(column_of(&made, "density", "density")->numbers[27] > 0);
    assert_true(isnan(mean_of(&made, "dilute")->mean) && mean_of(&made, "dense")->mean > 0);
    discard_trajectory(&made);
}

/* A bilayer in a box that is wider than tall, whose heads are nearer each other across the water. */
TEST(a_bilayer_is_profiled_along_its_normal_and_its_heads_are_no_slab)
{
    made_trajectory made = {.frames = 2, .structure = {.has_box = true, .box = {{{9, 0, 0}, {0, 10, 0}, {0, 0, 7}}}}};
    for (int k = 0; k < 180; k++) {
        const int column = k / 2 % 9, row = k / 18;
        add_residue(&made, "LIP", "A", k + 1);
        for (int bead = 0; bead < 5; bead++)
            add_atom(&made, bead ? "C" : "P", (km_vec3){column, row, 1 + (k % 2 ? 1 : -1) * (2.25 - 0.5 * bead)});
    }
    make_trajectory(&made);
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "density", .bin = 0.5}));
    assert_close(column_of(&made, "density", "z")->numbers[0], -3.25, 1e-12);
    assert_close(mean_of(&made, "slab_thickness")->mean, 5, 0.2);
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "density", .select = "name P", .bin = 0.5}));
    assert_close(mean_of(&made, "peak_distance")->mean, 4.5, 1e-9);
    assert_non_null(strstr(made.notes, "no slab is fitted"));
    assert_ok(analyse(&made, (km_analysis_def){.axis = "x", .bin = 0.5}));
    assert_close(column_of(&made, "density", "x")->numbers[0], -4.25, 1e-12);
    assert_fails(analyse(&made, (km_analysis_def){.axis = "w"}), KM_ERR_INPUT, "give x, y or z");
    discard_trajectory(&made);
}

TEST(a_molecule_has_one_image_in_all_the_selections_of_a_measure)
{
    made_trajectory made;
    shoot_gas(&made);
    km_vec3 mean = {0};
    for (int i = 0; i < 2 * GAS; i += 2)
        mean = km_add_scaled(mean, 1.0 / GAS, km_sub(made.structure.positions[i + 1], made.structure.positions[i]));
    assert_ok(analyse(&made, (km_analysis_def){.analyses = "",
                                               .select = "resid 0",
                                               .measures = &(const char *){"name C; name O"},
                                               .n_measures = 1}));
    assert_close(mean_of(&made, "distance[name C; name O]")->mean, km_norm(mean), 1e-5);
    assert_non_null(strstr(made.notes, "atoms of 40 molecules"));
    discard_trajectory(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_between_molecules_take_the_shortest_image),
        cmocka_unit_test(contacts_are_those_of_a_search_through_all_images),
        cmocka_unit_test(a_complex_is_gathered_where_it_touches_and_a_molecule_is_never_folded_back),
        cmocka_unit_test(molecules_that_part_for_other_images_give_a_warning),
        cmocka_unit_test(chains_that_are_numbered_in_a_row_are_separate_molecules),
        cmocka_unit_test(residues_that_were_not_recorded_still_keep_the_others_apart),
        cmocka_unit_test(the_fit_recovers_a_slab),
        cmocka_unit_test(a_slab_that_drifts_through_the_box_keeps_its_two_concentrations),
        cmocka_unit_test(a_chain_that_reaches_out_of_a_slab_is_no_dilute_phase),
        cmocka_unit_test(a_bilayer_is_profiled_along_its_normal_and_its_heads_are_no_slab),
        cmocka_unit_test(a_molecule_has_one_image_in_all_the_selections_of_a_measure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
