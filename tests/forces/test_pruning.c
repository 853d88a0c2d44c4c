/* The pruned list of a dense liquid with a pair table: several blocks, batches and palettes. */
#include "support/check.h"

#include "base/cpu/instruction_set.h"
#include "base/math/box.h"
#include "base/math/random.h"
#include "forces/field/field.h"

#include <kinemol/topology.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 12, N = SIDE * SIDE * SIDE, TYPES = 28, STEPS = 12 };
#define SPACING 0.22
#define CUTOFF 1.2

static km_vec3 start[N];
static int types[N];

static double sigma_of(int a, int b) { return 0.1 + 0.001 * ((a * b + a + b) % 31); }
static double epsilon_of(int a, int b) { return 1 + 0.1 * ((a + 3) * (b + 3) % 17); }

/* One layer has all the types, and the rest mostly three. */
static km_molecules *liquid(const km_mat3 *box)
{
    static double masses[N], sigmas[TYPES], epsilons[TYPES];
    static km_type_pair_def pairs[TYPES * TYPES];
    km_random random = {.seed = 3};
    for (int i = 0; i < N; i++) {
        const int layer = i / (SIDE * SIDE), row = i / SIDE % SIDE;
        start[i] = km_add_scaled(km_scale(SPACING, (km_vec3){i % SIDE, row, layer}), 0.01, km_random_vector(&random));
        types[i] = layer == 0 ? i % TYPES : i % 11 == 0 ? 3 + i % 13 : i % 3;
        masses[i] = 10;
    }
    int n_pairs = 0;
    for (int a = 0; a < TYPES; a++)
        for (int b = 0; b <= a; b++)
            pairs[n_pairs++] = (km_type_pair_def){{a, b}, sigma_of(a, b), epsilon_of(a, b)};
    const km_topology_def def = {.n_atoms = N,
                                 .positions = start,
                                 .masses = masses,
                                 .types = types,
                                 .n_types = TYPES,
                                 .sigmas = sigmas,
                                 .epsilons = epsilons,
                                 .type_pairs = pairs,
                                 .n_type_pairs = n_pairs,
                                 .box = box};
    km_molecules *molecules;
    assert_ok(km_molecules_from_arrays(&def, &molecules, &failure));
    return molecules;
}

static km_vec3 force_on(int i, const km_vec3 x[], const km_mat3 *box)
{
    km_vec3 sum = {0};
    for (int j = 0; j < N; j++) {
        const km_vec3 d = km_nearest_image(box, km_sub(x[i], x[j]));
        const double square = km_dot(d, d);
        if (j == i || square >= CUTOFF * CUTOFF)
            continue;
        const double sixth = pow(pow(sigma_of(types[i], types[j]), 2) / square, 3);
        sum = km_add_scaled(sum, 24 * epsilon_of(types[i], types[j]) * sixth * (2 * sixth - 1) / square, d);
    }
    return sum;
}

static void check_kernel(const km_molecules *molecules, km_mat3 box)
{
    static km_vec3 x[N], velocity[N], forces[2][N];
    km_forcefield_def def = km_forcefield_def_default();
    def.nonbonded = KM_NONBONDED_CUTOFF, def.cutoff = CUTOFF;
    km_field *field;
    km_field_work *work[2];
    assert_ok(km_field_create(molecules, &def, &(km_rigid_sets){0}, &box, &field, &failure));
    double *memory = calloc((size_t)km_field_memory_size(field), sizeof *memory);
    km_random random = {.seed = 4};
    for (int i = 0; i < N; i++)
        x[i] = start[i], velocity[i] = km_scale(0.003, km_random_vector(&random));
    for (int k = 0; k < 2; k++)
        assert_ok(km_field_work_create(field, 1, &work[k], &failure));

    for (int step = 0; step < STEPS; step++) {
        const double scale = step % 4 == 3 ? 0.995 : 1;
        box = km_box_scaled(&box, scale);
        for (int i = 0; i < N; i++)
            x[i] = km_add(km_scale(scale, x[i]), velocity[i]);
        km_field_reshape(work[1]); /* which then prunes at every step */
        memset(forces, 0, sizeof forces);
        for (int k = 0; k < 2; k++)
            assert_ok(km_field_evaluate(field, work[k], &(km_configuration){x, &box, memory, .time = 0}, forces[k],
                                        NULL, &failure));
        assert_memory_equal(forces[0], forces[1], sizeof forces[0]);
    }
    for (int i = 0; i < N; i += 7) {
        const km_vec3 expected = force_on(i, x, &box);
        /* A float's 1e-7 nm, in forces that go as r^-13 from 0.1 nm on. */
        assert_near(forces[0][i], expected, 1e-3 + 5e-5 * km_norm(expected));
    }
    for (int k = 0; k < 2; k++)
        km_field_work_destroy(work[k]);
    km_field_destroy(field);
    free(memory);
}

TEST(forces_are_those_of_a_plain_loop_and_have_the_same_bits_whenever_the_list_was_pruned)
{
    const double edge = SIDE * SPACING;
    const km_mat3 box = {{{edge, 0, 0}, {2 * SPACING, edge, 0}, {-SPACING, 3 * SPACING, edge}}};
    km_molecules *molecules = liquid(&box);
    for (km_instruction_set set = 0; set < KM_N_INSTRUCTION_SETS; set++)
        if (km_instruction_set_runs(set)) {
            setenv("KINEMOL_KERNEL", km_instruction_set_name(set), 1);
            check_kernel(molecules, box);
        }
    unsetenv("KINEMOL_KERNEL");
    km_molecules_destroy(molecules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forces_are_those_of_a_plain_loop_and_have_the_same_bits_whenever_the_list_was_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
