/* Generalized Born in linear time, against the sum over all pairs. Forces are of order 1,000 kJ/mol/nm. */
#include "support/check.h"

#include "base/cpu/instruction_set.h"
#include "base/math/box.h"
#include "base/math/random.h"
#include "base/math/rotation.h"
#include "forces/bonded/terms.h"
#include "support/models.h"
#include "support/reference_field.h"
#include "support/synthetic.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 2000 };

static km_molecules *complex_; /* MDM2, and then a peptide that it binds */
static int n_atoms, n_receptor;

typedef struct model {
    km_field *field;
    km_field_work *work;
    double *memory;
    km_vec3 forces[MOST];
} model;

static km_forcefield_def def_of(km_solvent solvent, km_nonbonded method)
{
    km_forcefield_def def = km_forcefield_def_default();
    def.solvent = solvent, def.nonbonded = method, def.salt = 0.15;
    return def;
}

static model *create(const km_molecules *molecules, km_forcefield_def def, km_rigid_sets rigid, const km_mat3 *box,
                     int threads)
{
    model *m = calloc(1, sizeof *m);
    assert_ok(km_field_create(molecules, &def, &rigid, box, &m->field, &failure));
    assert_ok(km_field_work_create(m->field, threads, &m->work, &failure));
    m->memory = calloc((size_t)km_field_memory_size(m->field), sizeof *m->memory);
    return m;
}

static void destroy(model *m)
{
    km_field_work_destroy(m->work);
    km_field_destroy(m->field);
    free(m->memory);
    free(m);
}

static double evaluate(model *m, const km_vec3 x[], const km_mat3 *box)
{
    double energies[KM_MOST_TERMS] = {0}, total = 0;
    memset(m->forces, 0, sizeof m->forces);
    assert_ok(km_field_evaluate(m->field, m->work, &(km_configuration){x, box, m->memory, .time = 0}, m->forces,
                                energies, &failure));
    for (int term = 0; term < KM_MOST_TERMS; term++)
        total += energies[term];
    return total;
}

static double rms_difference(const model *a, const model *b, int first, int end)
{
    double sum = 0;
    for (int i = first; i < end; i++)
        sum += pow(km_distance(a->forces[i], b->forces[i]), 2);
    return sqrt(sum / (end - first));
}

static int load(void **state)
{
    (void)state;
    complex_ = load_entry((km_molecule_def){.structure = PROTEIN_FILE});
    n_atoms = complex_->structure.n_atoms, n_receptor = count_selected(complex_, "chain A");
    return n_atoms > MOST;
}

static int unload(void **state)
{
    (void)state;
    km_molecules_destroy(complex_);
    return 0;
}

/* Returns the error of the forces, as a share of what the tolerance allows. */
static double error_of(const km_molecules *molecules, km_forcefield_def def, const km_vec3 x[])
{
    model *near = create(molecules, def, (km_rigid_sets){0}, NULL, 1);
    def.nonbonded = KM_NONBONDED_ALL_PAIRS;
    model *all = create(molecules, def, (km_rigid_sets){0}, NULL, 1);
    const int count = molecules->structure.n_atoms;
    assert_close(evaluate(near, x, NULL), evaluate(all, x, NULL), 0.1 + 5 * def.tolerance * count);
    const double error = rms_difference(near, all, 0, count);
    destroy(near), destroy(all);
    return error / (2000 * def.tolerance);
}

TEST(it_converges_on_all_pairs_as_the_tolerance_is_tightened)
{
    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    for (km_solvent solvent = KM_SOLVENT_OBC2; solvent <= KM_SOLVENT_GBN2; solvent++) {
        km_forcefield_def def = def_of(solvent, KM_NONBONDED_CUTOFF);
        assert_true(error_of(complex_, def, complex_->structure.positions) < 1);
        def.tolerance = 2e-5;
        assert_true(error_of(complex_, def, complex_->structure.positions) < 1);
        def.tolerance = 5e-4, def.salt = 0;
        assert_true(error_of(hairpin, def, hairpin->structure.positions) < 1);
    }
    km_molecules_destroy(hairpin);
}

TEST(every_kernel_has_that_accuracy)
{
    km_molecules molecules = synthetic_molecules(2, 2, 130);
    for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++)
        if (km_instruction_set_runs(set)) {
            setenv("KINEMOL_KERNEL", km_instruction_set_name(set), 1);
            assert_ok(compare_born_cutoff(&molecules, 2, &failure));
        }
    unsetenv("KINEMOL_KERNEL");
    synthetic_free(&molecules);
}

TEST(an_excluded_pair_stays_excluded_beyond_the_cutoff)
{
    km_molecules pair = synthetic_molecules(1, 1, 2);
    memset(pair.parameters.n_terms, 0, sizeof pair.parameters.n_terms);
    pair.parameters.atoms[0].charge = 1, pair.parameters.atoms[1].charge = -1;
    for (int k = 0; k < 12; k++) {
        const km_vec3 x[] = {{0.1, 0.2, 0.3}, {1.1 + 0.06 * k, 0.2, 0.3}};
        assert_true(error_of(&pair, def_of(KM_SOLVENT_OBC2, KM_NONBONDED_CUTOFF), x) < 1); /* of forces near 70 */
    }
    synthetic_free(&pair);
}

enum { IN_CELL = 16 };

/* Unbonded atoms in a block of `side` cells each way, with the middle cell first. */
static model *evaluate_block(int side, const km_mat3 *cell, bool is_periodic)
{
    km_molecules one = synthetic_molecules(4, 1, IN_CELL), block = synthetic_molecules(4, side * side * side, IN_CELL);
    memset(block.parameters.n_terms, 0, sizeof block.parameters.n_terms);
    for (int i = 0; i < block.structure.n_atoms; i++) {
        const int image = i / IN_CELL, half = side / 2;
        const int edges[] = {(image + half) % side, (image / side + half) % side, (image / side / side + half) % side};
        block.parameters.atoms[i] = (km_atom_parameters){.charge = one.parameters.atoms[i % IN_CELL].charge,
                                                         .born_radius = 0.17,
                                                         .born_screen = 0.8,
                                                         .only_listed_exclusions = true};
        block.structure.positions[i] =
            km_add(one.structure.positions[i % IN_CELL],
                   km_box_shift(cell, (km_vec3){edges[0] - half, edges[1] - half, edges[2] - half}));
    }
    km_forcefield_def def = def_of(KM_SOLVENT_OBC2, is_periodic ? KM_NONBONDED_AUTO : KM_NONBONDED_ALL_PAIRS);
    def.salt = 0.5, def.tolerance = 1e-4;
    model *m = create(&block, def, (km_rigid_sets){0}, is_periodic ? cell : NULL, 1);
    evaluate(m, block.structure.positions, is_periodic ? cell : NULL);
    synthetic_free(&one), synthetic_free(&block);
    return m;
}

/* The descreening from beyond a block falls as the inverse of its side, so two blocks give the limit. */
TEST(a_box_gives_the_forces_in_the_middle_of_an_endless_block_of_its_images)
{
    const km_mat3 box = {{{1.6, 0, 0}, {0.4, 1.5, 0}, {-0.3, 0.3, 1.5}}};
    model *periodic = evaluate_block(1, &box, true), *alone = evaluate_block(1, &box, false);
    model *small = evaluate_block(3, &box, false), *limit = evaluate_block(5, &box, false);
    for (int i = 0; i < IN_CELL; i++)
        limit->forces[i] = km_add_scaled(limit->forces[i], 1.5, km_sub(limit->forces[i], small->forces[i]));
    assert_true(rms_difference(periodic, limit, 0, IN_CELL) < 0.05 * rms_difference(alone, limit, 0, IN_CELL));
    destroy(periodic), destroy(alone), destroy(small), destroy(limit);
}

/* Bodies. The receptor is one, which is fixed or free, and the peptide is loose. */

static km_rigid_sets rigid_receptor(bool is_fixed)
{
    static int owner[MOST];
    for (int i = 0; i < n_atoms; i++)
        owner[i] = i < n_receptor ? 0 : -1;
    km_rigid_sets rigid = synthetic_rigid_sets(complex_, 1, owner);
    rigid.has_fixed = is_fixed;
    return rigid;
}

static km_vec3 middle_of(const km_vec3 x[], int first, int end)
{
    km_vec3 sum = {0};
    for (int i = first; i < end; i++)
        sum = km_add(sum, x[i]);
    return km_scale(1.0 / (end - first), sum);
}

/* The peptide, lifted out of its groove and carried about the receptor. */
static void carry_peptide(double lift, double angle, km_vec3 x[])
{
    const km_vec3 *start = complex_->structure.positions, centre = middle_of(start, 0, n_receptor);
    const km_vec3 up = km_unit(km_sub(middle_of(start, n_receptor, n_atoms), centre));
    const km_mat3 turn = km_rotation_about(km_unit(km_cross(up, (km_vec3){1, 0, 0})), angle);
    for (int i = 0; i < n_atoms; i++)
        x[i] = i < n_receptor ? start[i]
                              : km_add(centre, km_mat3_apply(turn, km_add_scaled(km_sub(start[i], centre), lift, up)));
}

static km_vec3 load_on_receptor(const model *m) { return km_scale(n_receptor, middle_of(m->forces, 0, n_receptor)); }

TEST(a_body_answers_as_a_neighbour_leaves_and_comes_to_its_other_side)
{
    static const double path[][2] = {{0, 0}, {0.1, 0}, {0.4, 0}, {3, 0}, {2, 3}, {1.3, 3}, {0.05, 0}};
    static km_vec3 x[MOST];
    const km_mat3 box = {{{7, 0, 0}, {1, 7, 0}, {0, 0, 7}}};
    for (int k = 0; k < 4; k++) {
        const km_solvent solvent = k == 1 ? KM_SOLVENT_GBN2 : KM_SOLVENT_OBC2;
        const km_mat3 *cell = k == 3 ? &box : NULL;
        model *held = create(complex_, def_of(solvent, KM_NONBONDED_CUTOFF), rigid_receptor(k < 2), cell, 1 + k % 2);
        model *all = create(complex_, def_of(solvent, cell ? KM_NONBONDED_CUTOFF : KM_NONBONDED_ALL_PAIRS),
                            (km_rigid_sets){0}, cell, 1);
        double offset = 0;
        for (size_t p = 0; p < sizeof path / sizeof *path; p++) {
            carry_peptide(path[p][0], path[p][1], x);
            const double excess = evaluate(held, x, cell) - evaluate(all, x, cell);
            offset = p == 0 ? excess : offset;
            assert_close(excess, offset, 1); /* frozen radii would be off by tens */
            assert_true(rms_difference(held, all, n_receptor, n_atoms) < 0.5);
            assert_near(load_on_receptor(held), load_on_receptor(all), 3);
        }
        destroy(held), destroy(all);
    }
}

TEST(with_a_body_the_forces_are_the_gradient)
{
    static km_vec3 x[MOST];
    const double step = 2e-3;
    for (int is_fixed = 0; is_fixed < 2; is_fixed++) {
        model *m = create(complex_, def_of(KM_SOLVENT_OBC2, KM_NONBONDED_CUTOFF), rigid_receptor(is_fixed), NULL, 1);
        evaluate(m, complex_->structure.positions, NULL);
        double energy[2], slope = 0;
        static km_vec3 sides[2][MOST];
        for (int side = 0; side < 2; side++) {
            carry_peptide(0.6 + (2 * side - 1) * step, 0, sides[side]);
            energy[side] = evaluate(m, sides[side], NULL);
        }
        carry_peptide(0.6, 0, x);
        evaluate(m, x, NULL);
        for (int i = n_receptor; i < n_atoms; i++)
            slope -= km_dot(m->forces[i], km_sub(sides[1][i], sides[0][i])) / (2 * step);
        assert_true(fabs(slope) > 20);
        assert_close((energy[1] - energy[0]) / (2 * step), slope, 2e-3 * fabs(slope)); /* from the curvature */
        destroy(m);
    }
}

TEST(the_memory_is_all_that_a_resumed_run_needs)
{
    static km_vec3 x[MOST];
    for (int is_fixed = 0; is_fixed < 2; is_fixed++) {
        const km_forcefield_def def = def_of(KM_SOLVENT_OBC2, KM_NONBONDED_CUTOFF);
        model *first = create(complex_, def, rigid_receptor(is_fixed), NULL, 1);
        model *resumed = create(complex_, def, rigid_receptor(is_fixed), NULL, 1);
        for (int k = 0; k < 3; k++) {
            carry_peptide(k ? 1.3 : 0, 1.5 * k, x);
            evaluate(first, x, NULL);
        }
        memcpy(resumed->memory, first->memory, (size_t)km_field_memory_size(first->field) * sizeof(double));
        carry_peptide(1.31, 3, x);
        assert_close(evaluate(resumed, x, NULL), evaluate(first, x, NULL), 0);
        assert_memory_equal(resumed->forces, first->forces, sizeof first->forces);
        destroy(first), destroy(resumed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_converges_on_all_pairs_as_the_tolerance_is_tightened),
        cmocka_unit_test(every_kernel_has_that_accuracy),
        cmocka_unit_test(an_excluded_pair_stays_excluded_beyond_the_cutoff),
        cmocka_unit_test(a_box_gives_the_forces_in_the_middle_of_an_endless_block_of_its_images),
        cmocka_unit_test(a_body_answers_as_a_neighbour_leaves_and_comes_to_its_other_side),
        cmocka_unit_test(with_a_body_the_forces_are_the_gradient),
        cmocka_unit_test(the_memory_is_all_that_a_resumed_run_needs),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
