/* The parts of the folding of RNA: the coarse model's forces and statistics, and the backbone that is fitted to it. */
#include "support/check.h"

#include "base/math/random.h"
#include "setup/shipped.h"
#include "studies/folding/anneal.h"
#include "studies/folding/backbone.h"

#include <string.h>

enum { MOST = 16 };

static const bool one_strand[MOST] = {false, true, true, true, true, true, true, true,
                                      true,  true, true, true, true, true, true, true};

static km_coarse_model model_of(const km_rna *rna, km_arena *arena)
{
    km_library library;
    km_coarse_model model;
    assert_true(km_unpack_library(arena, &library) && km_make_coarse_model(rna, &library, arena, &model));
    return model;
}

static double energy_after(const km_anneal_kernel *kernel, const km_coarse_model *model, km_anneal_point point,
                           const km_coarse_nucleotide start[], int nucleotide, int part, km_vec3 move)
{
    km_coarse_nucleotide moved[MOST], *one = &moved[nucleotide];
    km_conformation conformation = {.nucleotides = moved};
    km_vec3 forces[MOST][3];
    memcpy(moved, start, (size_t)model->rna->length * sizeof *moved);
    if (part == 0)
        one->origin = km_add(one->origin, move);
    else if (part == 1)
        one->rotation = km_quat_multiply(km_quat_from_vector(move), one->rotation);
    else
        one->phosphorus = km_add(one->phosphorus, move);
    assert_true(kernel->evaluate(model, point, &conformation, forces));
    return conformation.energy;
}

TEST(the_forces_and_torques_are_the_slopes_of_the_energy)
{
    KM_SCRATCH km_arena arena = {0};
    const km_base_contact contacts[] = {{0, 9, {"cWW"}}, {1, 8, {"cWW"}}, {3, 6, {"tSH"}}, {2, 7, {""}}};
    const km_site_share first[] = {{0, 0.5, 0.2, {0.1, 0.3, 0}}, {1, 0.3, 0, {0, 0.6, 0.1}}},
                        second = {5, 0.9, 0.1, {0, 0, 0}};
    km_known_distance distance = {{2, 1}, {first, &second}, km_restraint_def_default(KM_MEASURE_DISTANCE)};
    distance.restraint.from = distance.restraint.to = 0.3;
    const km_rna rna = {10, "GCAGAAAUGC", one_strand, 4, 1, contacts, &distance};
    km_coarse_model model = model_of(&rna, &arena);
    model.radius = 0.3F;

    /* A helical strand that is shaken and squeezed, so that every term acts. */
    km_random random = {.seed = 1};
    km_coarse_nucleotide start[MOST];
    for (int i = 0; i < rna.length; i++) {
        const km_pose X_GB = km_base_in_helix(false, i % 5, "GC", 0);
        const km_vec3 origin = km_add_scaled(km_pose_apply(X_GB, KM_COARSE_ORIGIN), 0.1, km_random_vector(&random));
        const km_quat shake = km_quat_from_vector(km_scale(0.2, km_random_vector(&random)));
        start[i] = (km_coarse_nucleotide){origin, km_quat_multiply(shake, km_quat_from_matrix(X_GB.R)),
                                          km_add_scaled(origin, 0.4, km_random_vector(&random))};
    }
    const km_anneal_point point = {.sharpness = 0.7F, .repulsion = 0.3F, .attraction = 0.9F, .progress = 2};
    for (km_instruction_set set = 0; set < KM_N_INSTRUCTION_SETS; set++) {
        if (!km_instruction_set_runs(set))
            continue;
        const km_anneal_kernel *kernel = KM_KERNEL_FOR(set, km_anneal_kernels);
        km_vec3 forces[MOST][3];
        assert_true(kernel->evaluate(&model, point, &(km_conformation){.nucleotides = start}, forces));
        for (int k = 0; k < 3 * rna.length; k++) {
            const double step = 2e-3;
            const km_vec3 way = km_unit(km_random_vector(&random));
            const double drop = energy_after(kernel, &model, point, start, k / 3, k % 3, km_scale(-step, way)) -
                                energy_after(kernel, &model, point, start, k / 3, k % 3, km_scale(step, way));
            /* An energy of some hundreds is rounded to 3e-5 at each of many additions. Forces are in the tens. */
            assert_close(km_dot(forces[k / 3][k % 3], way), drop / (2 * step), 0.15);
        }
    }
}

TEST(the_steps_and_pairs_of_a_stem_are_those_of_the_a_form)
{
    KM_SCRATCH km_arena arena = {0};
    const km_base_contact contacts[] = {{0, 7, {"cWW"}}, {1, 6, {"cWW"}}, {2, 5, {"cWW"}}, {3, 4, {"cWW"}}};
    const bool follows[] = {false, true, true, true, false, true, true, true};
    const km_rna rna = {8, "GACUAGUC", follows, 4, 0, contacts, NULL};
    const km_coarse_model model = model_of(&rna, &arena);
    km_coarse_nucleotide ideal[8];
    for (int i = 0; i < 8; i++) {
        const int level = i < 4 ? i : 7 - i;
        const km_pose X_GB =
            km_base_in_helix(false, level, (char[]){rna.letters[level], rna.letters[7 - level]}, i >= 4);
        ideal[i] =
            (km_coarse_nucleotide){km_pose_apply(X_GB, KM_COARSE_ORIGIN), km_quat_from_matrix(X_GB.R), {0, 0, 0}};
    }
    assert_int_equal(model.n_relations, 6 + 4);
    for (const km_relation *r = model.relations; r < model.relations + model.n_relations; r++) {
        const km_coarse_nucleotide b = km_place_by_pose(&ideal[r->a], &r->poses[0].pose, r->metric);
        const km_quat turn = km_quat_multiply(km_quat_conjugate(b.rotation), ideal[r->b].rotation);
        /* Crystals differ from the fibre model by less than their own scatter, of 0.1 nm and 10 degrees. */
        assert_near(b.origin, ideal[r->b].origin, 0.1);
        assert_close(km_norm(km_quat_to_vector(turn)), 0, 0.17);
    }
}

/* The library ends in the UUCG hairpin 2KOC, whose loop has two C2'-endo sugars and a syn guanine (Nozinovic et al.,
 * Nucleic Acids Res. 38, 683, 2010). The fit sees only its bases and phosphorus atoms. */
TEST(the_backbone_of_a_tetraloop_is_found_from_its_bases)
{
    KM_SCRATCH km_arena arena = {0};
    km_shapes shapes = {0};
    km_library library;
    assert_ok(km_read_shipped_shapes(&shapes, &failure));
    assert_true(km_unpack_library(&arena, &library));
    const int first = library.rna.length - 14;
    const km_rna rna = {.length = 14, .letters = library.rna.letters + first, .follows = one_strand};
    assert_string_equal(rna.letters, "GGCACUUCGGUGCC");
    km_backbone_choice choices[14];
    assert_true(
        km_choose_backbone(km_make_backbone_fitter(&shapes, &arena), &rna, library.nucleotides + first, choices));
    for (int i = 0; i < rna.length; i++) {
        assert_int_equal(choices[i].is_south, i == 6 || i == 7);
        assert_int_equal(choices[i].chi < 90, i == 8);
    }
    assert_string_equal(km_suite_conformers[choices[6].conformer].name, "1z");
    assert_string_equal(km_suite_conformers[choices[7].conformer].name, "2[");
    km_arena_free(&shapes.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_forces_and_torques_are_the_slopes_of_the_energy),
                                       cmocka_unit_test(the_steps_and_pairs_of_a_stem_are_those_of_the_a_form),
                                       cmocka_unit_test(the_backbone_of_a_tetraloop_is_found_from_its_bases)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
