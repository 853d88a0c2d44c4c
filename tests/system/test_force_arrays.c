/* A force over whole arrays does what the same force does atom by atom. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"

#include <kinemol/force_arrays.h>
#include <kinemol/state.h>

enum { MOST_ATOMS = 64 };

static km_status pull_all(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)data, (void)workspace, (void)err;
    km_vec3 forces[MOST_ATOMS];
    for (int i = 0; i < km_force_atom_count(context); i++)
        forces[i] = km_scale(-100.0 * (i + 1), km_force_atom_positions(context)[i]);
    km_force_add_at_atoms(context, forces);
    return KM_OK;
}

static km_status pull_each(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    for (int i = 0; i < km_molecules_atom_count(data); i++) {
        const km_point atom = km_point_at_atom(i);
        km_force_add_at_point(context, atom, km_scale(-100.0 * (i + 1), km_force_position(context, atom)));
    }
    return KM_OK;
}

static void accelerate(km_molecules *molecules, km_mobility base, const km_force_def *force, km_vec3 out[])
{
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = base;
    const km_forcefield_def field = km_forcefield_def_default();
    km_system *system;
    km_state *state;
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, molecules, &mobility, &field, &failure));
    assert_ok(km_system_add_force(system, force, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));
    assert_ok(km_state_realize(state, KM_STAGE_ACCELERATION, &failure));
    assert_ok(km_state_atom_accelerations(state, out, &failure));
    km_state_destroy(state);
    km_system_destroy(system);
}

static void assert_alike(km_mobility base)
{
    km_molecules *molecules = load_entry((km_molecule_def){.protein = "AS"});
    assert_in_range(km_molecules_atom_count(molecules), 1, MOST_ATOMS);
    km_vec3 all[MOST_ATOMS], each[MOST_ATOMS];
    accelerate(molecules, base, &(km_force_def){.apply = pull_all}, all);
    accelerate(molecules, base, &(km_force_def){.apply = pull_each, .data = molecules}, each);
    for (int i = 0; i < km_molecules_atom_count(molecules); i++)
        assert_near(all[i], each[i], 1e-9);
    km_molecules_destroy(molecules);
}

TEST(on_cartesian_atoms) { assert_alike(KM_MOBILITY_CARTESIAN); }
TEST(on_the_atoms_of_bodies) { assert_alike(KM_MOBILITY_TORSION); }

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_cartesian_atoms), cmocka_unit_test(on_the_atoms_of_bodies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
