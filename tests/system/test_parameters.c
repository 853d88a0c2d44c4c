/* Named parameters: a state in which one is set behaves as a system that was built with that value. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"

#include <kinemol/kinemol.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In the order in which `build` reads them. */
static const struct {
    const char *name;
    double first, second;
} rows[] = {{"distance.stiffness", 100, 250},
            {"distance.target", 0.5, 0.7},
            {"torsion.from", 3, -0.1},
            {"torsion.to", -3, -2},
            {"position.stiffness", 10, 20},
            {"position.tolerance", 0, 0.01},
            {"template.stiffness", 30, 0},
            {"template.to", 0.01, 0.02},
            {"gyration.from", 2, 2.5},
            {"base-pair.stiffness", 500, 100},
            {"stack.stiffness", 200, 300},
            {"helices.stiffness", 50, 70},
            {"tug-2.target", 0.5, 0.4},
            {"tug.stiffness", 40, 60},
            {"tug.speed", 0.1, -2}};
enum { N_ROWS = sizeof rows / sizeof *rows, NONE = -1, MOST_ATOMS = 500 };

static km_molecules *hairpin;

typedef struct model {
    km_system *system;
    km_state *state;
} model;

static void add_restraints(km_system *system, const double v[N_ROWS])
{
    km_restraint_def r = {KM_MEASURE_DISTANCE, .from = v[1], .to = v[1], .well = {v[0], INFINITY}};
    for (int k = 0; k < 4; k++)
        r.sites[k].point = km_point_at_atom(100 * k);
    assert_ok(km_system_add_restraint(system, &r, &failure));
    km_restraint_def torsion = r;
    torsion.measure = KM_MEASURE_TORSION;
    torsion.from = v[2];
    torsion.to = v[3];
    torsion.well.stiffness = 20;
    assert_ok(km_system_add_restraint(system, &torsion, &failure));
    const km_reference_def held = {"name P", NULL, v[5], {v[4], 5}}, shaped = {"name P", NULL, v[7], {v[6], INFINITY}};
    assert_ok(km_system_add_position_restraint(system, &held, &failure));
    assert_ok(km_system_add_template_restraint(system, &shaped, &failure));
    assert_ok(km_system_add_gyration_restraint(system, NULL, v[8], INFINITY, (km_well){10, INFINITY}, &failure));
    assert_ok(km_system_add_base_pair(system, "resid 4", "resid 8", "cWW", (km_well){v[9], 300}, &failure));
    assert_ok(km_system_add_stack(system, "resid 2", "resid 6", (km_well){v[10], 300}, &failure));
    assert_ok(km_system_add_helices(system, NULL, "(((((....)))))", (km_well){v[11], 300}, &failure));
    assert_ok(km_system_name_forces(system, "tug", &failure));
    r.from = r.to = v[12];
    r.well.stiffness = 15;
    assert_ok(km_system_add_restraint(system, &r, &failure));
    const km_pull_def pull = {{.centre = "resid 1"}, {.centre = "resid 7"}, {0, 0, 0}, v[13], 1, v[14]};
    assert_ok(km_system_add_pull(system, &pull, &failure));
}

/* With the second value of one row, and its atoms away from their references. */
static model build(int changed, km_mobility base)
{
    double values[N_ROWS];
    for (int k = 0; k < N_ROWS; k++)
        values[k] = k == changed ? rows[k].second : rows[k].first;
    model m;
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = base;
    assert_ok(km_system_create(&m.system, &failure));
    assert_ok(km_system_add_molecules(m.system, hairpin, &mobility, NULL, &failure));
    add_restraints(m.system, values);
    assert_ok(km_system_finish(m.system, &failure));
    assert_ok(km_state_create(m.system, 1, &m.state, &failure));
    km_vec3 at[MOST_ATOMS];
    for (int i = 0; i < hairpin->structure.n_atoms; i++)
        at[i] = km_scale(1.05, hairpin->structure.positions[i]);
    assert_ok(km_state_set_atom_positions(m.state, at, &failure));
    return m;
}

static void destroy(model m)
{
    km_state_destroy(m.state);
    km_system_destroy(m.system);
}

static double energy_of(model m)
{
    double energy;
    assert_ok(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(m.state, &energy, NULL, &failure));
    return energy;
}

static double energy_after_steps(model m)
{
    km_dynamics_def def = km_dynamics_def_default();
    def.method = KM_METHOD_VERLET;
    def.time_step = 0.001;
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
    assert_ok(km_dynamics_advance(dynamics, 0.005, &failure));
    km_dynamics_destroy(dynamics);
    return energy_of(m);
}

static km_status set(model m, const char *name, double value)
{
    return km_state_set_parameter(m.state, km_system_find_parameter(m.system, name), value, &failure);
}

static double get(model m, const char *name)
{
    return km_state_parameter(m.state, km_system_find_parameter(m.system, name));
}

TEST(setting_a_parameter_is_like_building_with_it)
{
    const model plain = build(NONE, KM_MOBILITY_CARTESIAN);
    const double unchanged = energy_after_steps(plain);
    for (int k = 0; k < N_ROWS; k++) {
        const model built = build(k, KM_MOBILITY_CARTESIAN), changed = build(NONE, KM_MOBILITY_CARTESIAN);
        energy_of(changed); /* so that there are forces to go stale */
        assert_close(get(changed, rows[k].name), rows[k].first, 0);
        assert_ok(set(changed, rows[k].name, rows[k].second));
        assert_close(get(changed, rows[k].name), rows[k].second, 0);
        assert_close(energy_of(changed), energy_of(built), 0);
        assert_close(energy_after_steps(changed), energy_after_steps(built), 0);
        assert_true(energy_of(built) != unchanged);
        assert_ok(set(changed, rows[k].name, NAN));
        assert_close(get(changed, rows[k].name), rows[k].first, 0);
        destroy(built);
        destroy(changed);
    }
    destroy(plain);
}

TEST(the_older_functions_reach_the_same_parameters)
{
    const model m = build(NONE, KM_MOBILITY_CARTESIAN);
    assert_ok(km_state_ramp_strength(m.state, 0, 1, 3, 2, &failure));
    km_state_set_time(m.state, 1);
    assert_close(get(m, "tug.strength"), 2, 0);
    assert_ok(set(m, "tug.strength", 0.25));
    km_state_set_time(m.state, 2);
    assert_close(km_state_strength(m.state, 0), 0.25, 0);
    assert_ok(km_state_set_pull_speed(m.state, "tug", 7, &failure));
    assert_close(get(m, "tug.speed"), 7, 0);
    destroy(m);
}

TEST(each_has_its_own_name_and_refuses_bad_values)
{
    const model m = build(NONE, KM_MOBILITY_CARTESIAN);
    const int count = km_system_parameter_count(m.system);
    assert_true(count > N_ROWS);
    for (int p = 0; p < count; p++)
        assert_int_equal(km_system_find_parameter(m.system, km_system_parameter(m.system, p)->name), p);
    assert_null(km_system_parameter(m.system, count));
    assert_true(isnan(get(m, "tug.colour")));
    assert_fails(set(m, "tug.colour", 1), KM_ERR_INPUT, "no parameter");
    assert_fails(set(m, "tug.stiffness", -1), KM_ERR_INPUT, "tug.stiffness cannot be -1");
    assert_fails(set(m, "distance.target", INFINITY), KM_ERR_INPUT, "distance.target");
    assert_fails(set(m, "torsion.to", 60), KM_ERR_INPUT, "torsion.to");
    assert_ok(set(m, "gyration.to", 1));
    assert_fails(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure), KM_ERR_INPUT, "gyration.from is 2");
    destroy(m);
}

TEST(copies_and_checkpoints_carry_them)
{
    char path[] = "/tmp/kinemol-parameters-XXXXXX";
    close(mkstemp(path));
    const model from = build(NONE, KM_MOBILITY_CARTESIAN), loaded = build(NONE, KM_MOBILITY_CARTESIAN),
                recut = build(NONE, KM_MOBILITY_TORSION);
    const model copied = build(NONE, KM_MOBILITY_TORSION);
    for (int k = 0; k < N_ROWS; k++)
        assert_ok(set(from, rows[k].name, rows[k].second));
    assert_ok(km_checkpoint_save(path, from.state, NULL, &failure));
    assert_ok(km_checkpoint_load(path, 0, loaded.state, NULL, NULL, &failure));
    assert_ok(km_checkpoint_load(path, 0, recut.state, NULL, NULL, &failure));
    assert_ok(km_state_copy(copied.state, from.state, &failure));
    for (int k = 0; k < N_ROWS; k++) {
        assert_close(get(loaded, rows[k].name), rows[k].second, 0);
        assert_close(get(recut, rows[k].name), rows[k].second, 0);
        assert_close(get(copied, rows[k].name), rows[k].second, 0);
    }
    remove(path);
    destroy(from);
    destroy(loaded);
    destroy(recut);
    destroy(copied);
}

TEST(a_copy_leaves_those_that_were_never_set_as_built)
{
    const model from = build(NONE, KM_MOBILITY_CARTESIAN), to = build(0, KM_MOBILITY_CARTESIAN);
    assert_ok(km_state_copy(to.state, from.state, &failure));
    assert_close(get(to, rows[0].name), rows[0].second, 0);
    destroy(from);
    destroy(to);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_a_parameter_is_like_building_with_it),
        cmocka_unit_test(the_older_functions_reach_the_same_parameters),
        cmocka_unit_test(each_has_its_own_name_and_refuses_bad_values),
        cmocka_unit_test(copies_and_checkpoints_carry_them),
        cmocka_unit_test(a_copy_leaves_those_that_were_never_set_as_built),
    };
    hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    km_molecules_destroy(hairpin);
    return failed;
}
