/* What the force field promises about rigid sets, bits, clashes and bad settings. */
#include "base/math/random.h"
#include "forces/field/field.h"
#include "forces/lists/anchors.h"
#include "support/check.h"
#include "support/reference_field.h"
#include "support/synthetic.h"

#include <float.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { N_MOLECULES = 3, EACH = 130, N = N_MOLECULES * EACH, N_SOLVENTS = 4 };

typedef struct result {
    km_vec3 forces[N];
    double energies[KM_N_TERMS];
} result;

typedef struct model {
    km_field *field;
    km_field_work *work;
    double *memory;
} model;

static km_molecules molecules;
static const km_rigid_sets cartesian;
static km_rigid_sets mixed;
static int owner[N];

static km_forcefield_def def_of(km_solvent solvent)
{
    km_forcefield_def def = km_forcefield_def_default();
    def.solvent = solvent;
    def.salt = solvent >= KM_SOLVENT_GBN2 ? 0.15 : 0;
    def.cutoff = solvent == KM_SOLVENT_SCREENED ? 0.7 : 0;
    return def;
}

static model create(km_solvent solvent, const km_rigid_sets *rigid, int threads)
{
    const km_forcefield_def def = def_of(solvent);
    model m = {0};
    assert_ok(km_field_create(&molecules, &def, rigid, NULL, &m.field, &failure));
    m.memory = calloc((size_t)km_field_memory_size(m.field) + 1, sizeof *m.memory);
    assert_ok(km_field_work_create(m.field, threads, &m.work, &failure));
    return m;
}

static void destroy(model m)
{
    km_field_work_destroy(m.work);
    km_field_destroy(m.field);
    free(m.memory);
}

static result evaluate(model m, const km_vec3 positions[], bool with_energies)
{
    result r = {0};
    assert_ok(km_field_evaluate(m.field, m.work, &(km_configuration){positions, NULL, m.memory, .time = 0}, r.forces,
                                with_energies ? r.energies : NULL, &failure));
    return r;
}

static result evaluate_once(km_solvent solvent, const km_rigid_sets *rigid, int threads, const km_vec3 positions[])
{
    const model m = create(solvent, rigid, threads);
    const result r = evaluate(m, positions, true);
    destroy(m);
    return r;
}

static void shake(km_vec3 out[N], const km_vec3 positions[N], uint64_t seed, double size)
{
    km_random random = {.seed = seed};
    for (int i = 0; i < N; i++)
        out[i] = km_add_scaled(positions[i], size, km_random_vector(&random));
}

static void assert_same_energies(const double found[], const double wanted[])
{
    for (int term = 0; term < KM_N_TERMS; term++) /* thousands of float pairs, in another order */
        assert_close(found[term], wanted[term], 2e-3 + 1e-6 * fabs(wanted[term]));
}

/* A large set in two pieces, a whole molecule, small sets that interleave, and Cartesian atoms. */
static int set_up(void **fixture)
{
    (void)fixture;
    molecules = synthetic_molecules(5, N_MOLECULES, EACH);
    for (int i = 0; i < N; i++)
        owner[i] = i < 2 * EACH ? 1 : 2 + (i - 2 * EACH) / 20 * 2 + i % 2;
    for (int i = 0; i < EACH; i++)
        owner[i] = i < 40 || i > 100 ? 0 : -1;
    mixed = synthetic_rigid_sets(&molecules, 16, owner);
    return 0;
}

static int tear_down(void **fixture)
{
    (void)fixture;
    synthetic_free(&molecules);
    return 0;
}

/* Forces within a set may be left out, so only what they do to the sets as a whole has to agree. The sets here own
 * their atoms outright, and share none. */
static void assert_same_wrenches(const result *a, const result *b, int n_sets)
{
    const km_vec3 *positions = molecules.structure.positions, zero = {0};
    for (int set = 0; set < n_sets; set++) {
        km_vec3 force = zero, torque = zero;
        for (int i = 0; i < N; i++) {
            const km_vec3 difference = owner[i] == set ? km_sub(a->forces[i], b->forces[i]) : zero;
            force = km_add(force, difference);
            torque = km_add(torque, km_cross(positions[i], difference));
        }
        assert_near(force, zero, 0.02); /* rounding in a hundred forces of up to 1e4 */
        assert_near(torque, zero, 0.02);
    }
    for (int i = 0; i < N; i++)
        if (owner[i] < 0)
            assert_near(a->forces[i], b->forces[i], 5e-3);
}

TEST(rigid_sets_change_neither_the_energies_nor_the_wrenches)
{
    int first[17] = {0}, atoms[N];
    for (int set = 0; set < mixed.n_sets; set++) {
        first[set + 1] = first[set];
        for (int i = 0; i < N; i++)
            if (owner[i] == set)
                atoms[first[set + 1]++] = i;
    }
    const km_rigid_sets apart = {mixed.n_sets, first, atoms, .owner = owner};
    const km_vec3 *positions = molecules.structure.positions;
    for (int solvent = 0; solvent < N_SOLVENTS; solvent++) {
        const result flexible = evaluate_once(solvent, &cartesian, 1, positions);
        const result jointed = evaluate_once(solvent, &mixed, 2, positions);
        const result separate = evaluate_once(solvent, &apart, 1, positions);
        assert_same_energies(jointed.energies, flexible.energies);
        assert_same_energies(separate.energies, flexible.energies);
        assert_same_wrenches(&separate, &flexible, apart.n_sets);
    }
}

TEST(constant_terms_are_summed_again_after_a_reshape)
{
    km_vec3 positions[N];
    shake(positions, molecules.structure.positions, 1, 0.004);
    for (int solvent = 0; solvent < N_SOLVENTS; solvent++) {
        const model m = create(solvent, &mixed, 1);
        evaluate(m, molecules.structure.positions, true);
        memset(m.memory, 0, (size_t)km_field_memory_size(m.field) * sizeof *m.memory);
        km_field_reshape(m.work);
        const result found = evaluate(m, positions, true), wanted = evaluate_once(solvent, &cartesian, 1, positions);
        assert_same_energies(found.energies, wanted.energies);
        destroy(m);
    }
}

TEST(bits_depend_neither_on_energies_nor_on_the_threads_granted)
{
    const km_vec3 *positions = molecules.structure.positions;
    const int levels = omp_get_max_active_levels();
    for (int solvent = 0; solvent < N_SOLVENTS; solvent++) {
        const model m = create(solvent, &mixed, 3);
        const result with = evaluate(m, positions, true), without = evaluate(m, positions, false);
        omp_set_max_active_levels(0); /* every team gets one thread */
        const result alone = evaluate_once(solvent, &mixed, 3, positions);
        omp_set_max_active_levels(levels);
        assert_memory_equal(with.forces, without.forces, sizeof with.forces);
        assert_memory_equal(&with, &alone, sizeof with);
        destroy(m);
    }
}

TEST(bits_depend_on_history_only_through_the_anchors)
{
    km_vec3 earlier[N];
    shake(earlier, molecules.structure.positions, 2, 0.02);
    for (int solvent = 0; solvent < N_SOLVENTS; solvent++) {
        const model used = create(solvent, &mixed, 1), fresh = create(solvent, &mixed, 1);
        evaluate(used, earlier, true);
        assert_true((km_field_memory_size(used.field) > 3 * (int64_t)N) == (solvent == KM_SOLVENT_SCREENED));
        memcpy(fresh.memory, used.memory, (size_t)km_field_memory_size(used.field) * sizeof *used.memory);
        const result a = evaluate(used, molecules.structure.positions, false);
        const result b = evaluate(fresh, molecules.structure.positions, false);
        assert_memory_equal(a.forces, b.forces, sizeof a.forces);
        destroy(used);
        destroy(fresh);
    }
}

TEST(a_kept_list_misses_no_pair_as_molecules_pass_through_each_other)
{
    const km_forcefield_def def = def_of(KM_SOLVENT_SCREENED);
    const model m = create(KM_SOLVENT_SCREENED, &cartesian, 1);
    km_vec3 positions[N], last_anchor = {0};
    int builds = 0;
    const int steps = 45;
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < N; i++) /* the outer two come at each other */
            positions[i] = km_add_scaled(molecules.structure.positions[i], molecules.structure.molecule[i] - 1,
                                         (km_vec3){2.1 - 0.049 * step, 0, 0});
        double wanted[KM_N_TERMS];
        reference_energies(&molecules, &def, positions, wanted);
        const result found = evaluate(m, positions, true);
        assert_close(found.energies[KM_TERM_ELECTROSTATIC], wanted[KM_TERM_ELECTROSTATIC], 1e-4);
        const km_anchors *anchors = (km_anchors *)(m.memory + km_field_memory_size(m.field) - km_anchors_size(N));
        builds += km_distance(last_anchor, anchors->positions[0]) > 0;
        last_anchor = anchors->positions[0];
    }
    assert_in_range(builds, 2, steps / 3);
    destroy(m);
}

static void assert_finite(const result *r)
{
    for (int i = 0; i < N; i++)
        assert_true(km_is_finite(r->forces[i]));
    for (int term = 0; term < KM_N_TERMS; term++)
        assert_true(isfinite(r->energies[term]));
}

TEST(clashes_and_straight_lines_give_finite_forces)
{
    km_vec3 together[N] = {0}, crowded[N], line[N];
    shake(crowded, together, 3, 0.03);
    for (int i = 0; i < N; i++)
        line[i] = (km_vec3){0.125 * i, 0, 0};
    const km_vec3 *shapes[] = {together, crowded, line};
    for (int solvent = 0; solvent < N_SOLVENTS; solvent++)
        for (int k = 0; k < 3; k++) {
            const result r = evaluate_once(solvent, &cartesian, 1, shapes[k]);
            assert_finite(&r);
        }
}

TEST(a_blown_up_position_shows_and_is_then_forgotten)
{
    km_vec3 positions[N];
    memcpy(positions, molecules.structure.positions, sizeof positions);
    positions[7].y = NAN;
    for (int solvent = 0; solvent < N_SOLVENTS; solvent++) {
        const model m = create(solvent, &mixed, 1);
        result r = {0};
        const km_status status = km_field_evaluate(
            m.field, m.work, &(km_configuration){positions, NULL, m.memory, .time = 0}, r.forces, r.energies, &failure);
        assert_true(status == KM_ERR_NUMERIC || !km_is_finite(r.forces[7]));
        r = evaluate(m, molecules.structure.positions, true);
        assert_finite(&r);
        destroy(m);
    }
}

TEST(the_caller_keeps_its_denormal_numbers)
{
    evaluate_once(KM_SOLVENT_OBC2, &cartesian, 2, molecules.structure.positions);
    volatile double small = DBL_MIN;
    small /= 4;
    assert_true(small * 4 == DBL_MIN);
}

static void assert_refused(km_forcefield_def def, const char *words)
{
    km_field *field = NULL;
    assert_fails(km_field_create(&molecules, &def, &cartesian, NULL, &field, &failure), KM_ERR_INPUT, words);
    assert_null(field);
}

TEST(bad_settings_are_refused)
{
    assert_refused((km_forcefield_def){.solvent = KM_SOLVENT_OBC2, .dielectric = 0.5}, "dielectric is 0.5");
    assert_refused((km_forcefield_def){.solvent = KM_SOLVENT_OBC2, .dielectric = 80, .salt = NAN}, "salt is");
    assert_refused((km_forcefield_def){.solvent = KM_SOLVENT_OBC2, .dielectric = 80, .salt = 0.1}, "temperature");
    assert_refused((km_forcefield_def){.dielectric = 80, .salt = 0.1}, "salt needs a solvent");
    assert_refused((km_forcefield_def){.solvent = KM_SOLVENT_GBN2, .dielectric = 80, .cutoff = 2}, "has no cutoff");
    assert_refused((km_forcefield_def){.solvent = KM_SOLVENT_SCREENED, .dielectric = 80, .cutoff = -1}, "cutoff is -1");
    molecules.parameters.atoms[3].born_radius = 0.001;
    assert_refused(def_of(KM_SOLVENT_OBC2), "Born radius of 0.001");
    molecules.parameters.atoms[3].born_radius = 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rigid_sets_change_neither_the_energies_nor_the_wrenches),
        cmocka_unit_test(constant_terms_are_summed_again_after_a_reshape),
        cmocka_unit_test(bits_depend_neither_on_energies_nor_on_the_threads_granted),
        cmocka_unit_test(bits_depend_on_history_only_through_the_anchors),
        cmocka_unit_test(a_kept_list_misses_no_pair_as_molecules_pass_through_each_other),
        cmocka_unit_test(clashes_and_straight_lines_give_finite_forces),
        cmocka_unit_test(a_blown_up_position_shows_and_is_then_forgotten),
        cmocka_unit_test(the_caller_keeps_its_denormal_numbers),
        cmocka_unit_test(bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
