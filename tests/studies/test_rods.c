/* Distance constraints between Cartesian atoms, in groups of their own and on the tree. */
#include "support/check.h"

#include "studies/dynamics/driver.h"

#include <kinemol/kinemol.h>
#include <kinemol/topology.h>

enum { MOST_ATOMS = 200 };

typedef struct outcome {
    km_vec3 positions[MOST_ATOMS];
    double kinetic, violation;
    bool used_rods;
} outcome;

static outcome run(const km_molecules *molecules, km_method method, bool by_the_tree)
{
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = KM_MOBILITY_CARTESIAN, mobility.constrain = KM_CONSTRAIN_ALL_BONDS;
    const km_forcefield_def forcefield = km_forcefield_def_default();
    km_system *system;
    km_state *state;
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, molecules, &mobility, &forcefield, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));
    assert_ok(km_state_draw_velocities(state, 300, &failure));

    km_dynamics_def def = km_dynamics_def_default();
    def.method = method, def.time_step = 0.002, def.friction = 20;
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(state, &def, &dynamics, &failure));
    if (by_the_tree)
        dynamics->verlet.rods.n_groups = 0;
    assert_ok(km_dynamics_advance(dynamics, 20 * def.time_step, &failure));
    outcome result = {.kinetic = dynamics->verlet.kinetic, .used_rods = dynamics->verlet.uses_rods};
    assert_in_range(km_molecules_atom_count(molecules), 1, MOST_ATOMS);
    assert_ok(km_state_atom_positions(state, result.positions, &failure));
    assert_ok(km_state_constraint_error(state, &result.violation, &failure));
    km_dynamics_destroy(dynamics);
    km_state_destroy(state);
    km_system_destroy(system);
    return result;
}

TEST(a_peptide_with_rings_takes_the_same_path_as_on_the_tree)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.protein = "WPK";
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry, def.n_entries = 1;
    km_molecules *molecules;
    assert_ok(km_molecules_create(&def, &molecules, &failure));
    for (int k = 0; k < 2; k++) {
        const km_method method = k ? KM_METHOD_LANGEVIN : KM_METHOD_VERLET;
        const outcome own = run(molecules, method, false), tree = run(molecules, method, true);
        assert_true(own.used_rods && !tree.used_rods);
        assert_true(own.violation < 1e-7);
        /* Both stop iterating at about 1e-8 nm in a step, and the forces are floats. */
        assert_close(own.kinetic, tree.kinetic, 1e-4 * tree.kinetic);
        for (int i = 0; i < km_molecules_atom_count(molecules); i++)
            assert_near(own.positions[i], tree.positions[i], 1e-5);
    }
    km_molecules_destroy(molecules);
}

TEST(redundant_rods_are_left_to_the_tree)
{
    enum { ATOMS = 5, RODS = 10 }; /* nine make them rigid */
    const km_vec3 positions[ATOMS] = {{0, 0, 0}, {0.3, 0, 0}, {0, 0.3, 0}, {0, 0, 0.3}, {0.3, 0.25, 0.35}};
    const double masses[ATOMS] = {10, 20, 30, 40, 50}, zeros[ATOMS] = {0};
    int ends[RODS][2], count = 0;
    double lengths[RODS];
    for (int a = 0; a < ATOMS; a++)
        for (int b = 0; b < a; b++, count++)
            ends[count][0] = a, ends[count][1] = b, lengths[count] = km_distance(positions[a], positions[b]);
    const km_terms_def rods = {"fixed_length", RODS, ends[0], lengths};
    const km_topology_def def = {.n_atoms = ATOMS,
                                 .positions = positions,
                                 .masses = masses,
                                 .sigmas = zeros,
                                 .epsilons = zeros,
                                 .terms = &rods,
                                 .n_terms = 1};
    km_molecules *molecules;
    assert_ok(km_molecules_from_arrays(&def, &molecules, &failure));
    const outcome result = run(molecules, KM_METHOD_VERLET, false);
    assert_false(result.used_rods);
    assert_true(result.violation < 1e-7);
    km_molecules_destroy(molecules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_peptide_with_rings_takes_the_same_path_as_on_the_tree),
        cmocka_unit_test(redundant_rods_are_left_to_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
