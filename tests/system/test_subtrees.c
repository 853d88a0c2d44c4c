/* One large molecule, whose subtrees and batches of bodies go to different threads. */
#include "support/check.h"
#include "support/mechanism.h"
#include "support/samples.h"

#include "system/state/state.h"

#define CHAIN "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG"

static km_molecules *protein;

static int build_protein(void **fixture)
{
    (void)fixture;
    km_molecule_def entry = km_molecule_def_default();
    entry.protein = CHAIN CHAIN "AAAAAAAAAAAAAAAAAAAAW" CHAIN; /* the largest group is far from the middle */
    protein = load_entry(entry);
    return 0;
}

static int free_protein(void **fixture)
{
    (void)fixture;
    km_molecules_destroy(protein);
    return 0;
}

static const km_region loop_in_each_half[] = {{.select = "resid 10 16", .as = KM_MOBILITY_RIGID},
                                              {.select = "resid 220 226", .as = KM_MOBILITY_RIGID},
                                              {.select = "resid 40 and name CA", .as = KM_MOBILITY_BENDING}};
static const km_region middle_fixed[] = {{.select = "resid 80-90", .as = KM_MOBILITY_FIXED}};
static const km_region ends_joined[] = {{.select = "resid 1 249", .as = KM_MOBILITY_FIXED}};

static mechanism model(const km_region regions[], int n_regions, bool with_fixman)
{
    mechanism m = empty_mechanism();
    const km_mobility_def mobility = {.regions = regions, .n_regions = n_regions, .added_inertia = 0.1};
    assert_ok(km_system_add_molecules(m.system, protein, &mobility, NULL, &failure));
    if (with_fixman)
        assert_ok(km_system_add_fixman(m.system, 300, &failure));
    finish(&m);
    return m;
}

static void assert_same_path(mechanism m)
{
    assert_int_equal(m.state->kin.tree->n_trunks, 1);
    assert_int_equal(m.state->kin.tree->n_parts, 2);
    run_for(m.state, fixed_steps(KM_METHOD_LANGEVIN, 0.005), 0.025);
    for (int threads = 2; threads <= 5; threads += 3) { /* as many as the parts, and more */
        km_state *threaded;
        assert_ok(km_state_create(m.system, threads, &threaded, &failure));
        run_for(threaded, fixed_steps(KM_METHOD_LANGEVIN, 0.005), 0.025);
        assert_memory_equal(km_state_q(threaded), km_state_q(m.state), m.nq * sizeof(double));
        assert_memory_equal(threaded->atom_positions, m.state->atom_positions, m.system->n_atoms * sizeof(km_vec3));
        km_state_destroy(threaded);
    }
    discard(&m);
}

TEST(the_halves_of_a_chain_give_the_same_bits_on_any_number_of_threads)
{
    assert_same_path(model(NULL, 0, false));
    assert_same_path(model(loop_in_each_half, 3, true));
    assert_same_path(model(middle_fixed, 1, false));
}

TEST(a_loop_through_both_halves_keeps_them_in_one_part)
{
    mechanism m = model(ends_joined, 1, false);
    assert_int_equal(m.state->kin.tree->n_parts, 1);
    assert_int_equal(m.state->kin.tree->n_trunks, 0);
    discard(&m);
}

TEST(a_divided_tree_conserves_energy_under_the_fixman_force)
{
    mechanism m = model(loop_in_each_half, 3, true);
    assert_ok(km_state_draw_velocities(m.state, 300, &failure));
    const double start = total_energy(m.state), kinetic = km_state_find_kinetic(m.state);
    run_for(m.state, fixed_steps(KM_METHOD_VERLET, 0.001), 0.03);
    const double exchanged = fabs(km_state_find_kinetic(m.state) - kinetic);
    assert_true(exchanged > 0.1);
    assert_close(total_energy(m.state), start, 0.02 * exchanged); /* of second order in the step */
    discard(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_halves_of_a_chain_give_the_same_bits_on_any_number_of_threads),
        cmocka_unit_test(a_loop_through_both_halves_keeps_them_in_one_part),
        cmocka_unit_test(a_divided_tree_conserves_energy_under_the_fixman_force),
    };
    return cmocka_run_group_tests(tests, build_protein, free_protein);
}
