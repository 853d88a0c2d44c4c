/* A state that is given a box has the energy of a system that was made with it. */
#include "support/check.h"

#include <kinemol/box.h>

static km_mat3 box_of(double a, double c) { return (km_mat3){{{a, 0, 0}, {0, a, 0}, {0, 0, c}}}; }

/* The box is so small that the peptide meets its images. */
static km_status find_energy(km_mat3 made_with, const km_mat3 *given, double *energy)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.protein = "KAAAD";
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry;
    def.n_entries = 1;
    const km_mobility_def mobility = km_mobility_def_default();
    km_forcefield_def field = km_forcefield_def_default();
    field.nonbonded = KM_NONBONDED_CUTOFF;
    field.cutoff = 1;
    km_molecules *molecules;
    km_system *system;
    km_state *state;
    assert_ok(km_molecules_create(&def, &molecules, &failure));
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_set_box(system, made_with, &failure));
    assert_ok(km_system_add_molecules(system, molecules, &mobility, &field, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
    const km_status status = given ? km_state_set_box(state, *given, &failure) : KM_OK;
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, NULL));
    assert_ok(km_state_potential_energy(state, energy, NULL, NULL));
    km_state_destroy(state);
    km_system_destroy(system);
    km_molecules_destroy(molecules);
    return status;
}

TEST(the_energy_is_that_of_the_new_box)
{
    const km_mat3 large = box_of(4, 4), small = box_of(2.2, 2.2);
    double before, after, wanted;
    assert_ok(find_energy(large, NULL, &before));
    assert_ok(find_energy(small, NULL, &wanted));
    assert_true(before > wanted + 0.1 || before < wanted - 0.1);
    assert_ok(find_energy(large, &small, &after));
    assert_close(after, wanted, 1e-3);
    assert_ok(find_energy(small, &large, &after));
    assert_close(after, before, 1e-3);
}

TEST(a_box_may_be_stretched_but_not_slanted_or_far_in_size)
{
    const km_mat3 cube = box_of(3, 3), tall = box_of(3, 4), huge = box_of(7, 7), flat = box_of(3, 0);
    km_mat3 slanted = cube;
    slanted.row[1].x = 0.5;
    double energy, wanted;
    assert_ok(find_energy(tall, NULL, &wanted));
    assert_ok(find_energy(cube, &tall, &energy));
    assert_close(energy, wanted, 1e-3);
    assert_fails(find_energy(cube, &slanted, &energy), KM_ERR_INPUT, "shape");
    assert_fails(find_energy(cube, &huge, &energy), KM_ERR_INPUT, "from a half to two");
    assert_fails(find_energy(cube, &flat, &energy), KM_ERR_INPUT, "positive volume");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_energy_is_that_of_the_new_box),
                                       cmocka_unit_test(a_box_may_be_stretched_but_not_slanted_or_far_in_size)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
