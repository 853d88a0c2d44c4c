/* Summing the slow forces only at some steps. */
#include "support/check.h"
#include "support/samples.h"

#include "base/cpu/instruction_set.h"
#include "system/state/state.h"

#include <kinemol/checkpoint.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_ATOMS = 500 };

typedef struct model {
    km_molecules *molecules;
    km_system *system;
    km_state *state;
    int n_atoms;
} model;

static model build(km_molecules *molecules, km_mobility base, km_solvent solvent, int threads)
{
    model m = {.molecules = molecules, .n_atoms = molecules->structure.n_atoms};
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = base;
    mobility.hydrogen_mass = molecules->beads ? 0 : 3;
    mobility.added_inertia = molecules->beads ? 0 : 0.1;
    km_forcefield_def field = km_forcefield_def_default();
    field.solvent = solvent;
    field.salt = solvent == KM_SOLVENT_OBC2 || molecules->beads ? 0.15 : 0;
    assert_ok(km_system_create(&m.system, &failure));
    assert_ok(km_system_add_molecules(m.system, molecules, &mobility, &field, &failure));
    assert_ok(km_system_finish(m.system, &failure));
    assert_ok(km_state_create(m.system, threads, &m.state, &failure));
    return m;
}

static model hairpin(km_mobility base, km_solvent solvent, int threads)
{
    return build(load_entry((km_molecule_def){.structure = HAIRPIN_FILE}), base, solvent, threads);
}

static model beads(void)
{
    km_molecules *molecules;
    assert_ok(try_entry((km_molecule_def){.protein = "MDVFMKGLSKAKEGVVAAAEKTKQGVAEAAGKTKEGVLYVGSKTKEGVVH"}, "calvados2",
                        &molecules));
    return build(molecules, KM_MOBILITY_CARTESIAN, KM_SOLVENT_VACUUM, 1);
}

static void destroy(model m)
{
    km_state_destroy(m.state);
    km_system_destroy(m.system);
    km_molecules_destroy(m.molecules);
}

static double weighted_forces(model m, double weight, km_vec3 out[MOST_ATOMS])
{
    double energy;
    km_state_weigh_slow_forces(m.state, weight);
    assert_ok(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_atom_forces(m.state, out, &failure));
    assert_ok(km_state_potential_energy(m.state, &energy, NULL, &failure));
    return energy;
}

static void assert_parts_add_up(model m)
{
    km_vec3 fast[MOST_ATOMS], whole[MOST_ATOMS], thrice[MOST_ATOMS];
    const double energy = weighted_forces(m, 1, whole);
    assert_close(weighted_forces(m, 0, fast), energy, 0);
    assert_close(weighted_forces(m, 3, thrice), energy, 0);
    double slow = 0;
    for (int i = 0; i < m.n_atoms; i++) {
        assert_near(thrice[i], km_add_scaled(fast[i], 3, km_sub(whole[i], fast[i])), 1e-9);
        slow += km_distance(whole[i], fast[i]);
    }
    assert_true(slow > 0.1 * m.n_atoms);
    destroy(m);
}

TEST(the_fast_and_the_slow_part_add_up_to_the_whole)
{
    assert_parts_add_up(hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_GBN2, 2));
    assert_parts_add_up(beads());
}

TEST(every_kernel_and_any_threads_give_the_same_fast_part)
{
    km_vec3 wanted[MOST_ATOMS], found[MOST_ATOMS];
    for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++) {
        if (!km_instruction_set_runs(set))
            continue;
        setenv("KINEMOL_KERNEL", km_instruction_set_name(set), 1);
        const model m = hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, set == KM_PLAIN ? 1 : 3);
        weighted_forces(m, 0, set == KM_PLAIN ? wanted : found);
        for (int i = 0; set != KM_PLAIN && i < m.n_atoms; i++)
            assert_near(found[i], wanted[i], 0.05); /* floats, in sums of terms up to 5,000 */
        destroy(m);
    }
    unsetenv("KINEMOL_KERNEL");
}

/* Each atom goes round an ellipse of its own, which takes many pairs across the edge of the fast part. */
TEST(the_fast_part_does_no_work_round_a_closed_path)
{
    enum { POINTS = 200 };
    const model m = hairpin(KM_MOBILITY_CARTESIAN, KM_SOLVENT_OBC2, 1);
    const km_vec3 *centre = m.molecules->structure.positions;
    double work = 0, effort = 0;
    for (int point = 0; point < POINTS; point++) {
        const double turn = 2 * M_PI / POINTS, angle = turn * point, size = 0.02;
        km_vec3 x[MOST_ATOMS], rate[MOST_ATOMS], forces[MOST_ATOMS];
        for (int i = 0; i < m.n_atoms; i++) {
            const km_vec3 a = {sin(9 * centre[i].y), sin(9 * centre[i].z), sin(9 * centre[i].x)}, b = {a.y, -a.z, a.x};
            x[i] = km_add_scaled(km_add_scaled(centre[i], size * cos(angle), a), size * sin(angle), b);
            rate[i] = km_add_scaled(km_scale(-size * sin(angle), a), size * cos(angle), b);
        }
        km_state_set_q(m.state, &x[0].x);
        weighted_forces(m, 0, forces);
        for (int i = 0; i < m.n_atoms; i++) {
            work += turn * km_dot(forces[i], rate[i]);
            effort += turn * fabs(km_dot(forces[i], rate[i]));
        }
    }
    assert_close(work, 0, 1e-6 * effort); /* the rounding of floats */
    destroy(m);
}

/* Takes the steps in `calls` parts, and reads the forces after each. */
static void run(model m, double time_step, int slow_every, int steps, int calls, km_vec3 end[MOST_ATOMS])
{
    km_dynamics_def def = km_dynamics_def_default();
    def.time_step = time_step;
    km_dynamics *dynamics;
    assert_ok(km_state_draw_velocities(m.state, 300, &failure));
    assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
    assert_ok(km_dynamics_set_slow_every(dynamics, slow_every, &failure));
    for (int call = 0; call < calls; call++) {
        km_vec3 seen[MOST_ATOMS], whole[MOST_ATOMS];
        assert_ok(km_dynamics_advance(dynamics, time_step * steps / calls, &failure));
        assert_ok(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure));
        assert_ok(km_state_atom_forces(m.state, seen, &failure));
        km_state_set_time(m.state, km_state_time(m.state));
        weighted_forces(m, 1, whole);
        assert_memory_equal(seen, whole, (size_t)m.n_atoms * sizeof *seen);
    }
    assert_ok(km_state_atom_positions(m.state, end, &failure));
    km_dynamics_destroy(dynamics);
    destroy(m);
}

static double error_of_splitting(int steps)
{
    km_vec3 plain[MOST_ATOMS] = {0}, split[MOST_ATOMS] = {0};
    run(hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1), 0.06 / steps, 1, steps, 1, plain);
    run(hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1), 0.06 / steps, 3, steps, 1, split);
    double sum = 0;
    for (int i = 0; i < MOST_ATOMS; i++)
        sum += km_distance(plain[i], split[i]);
    return sum;
}

TEST(the_error_is_of_second_order) { assert_close(error_of_splitting(24) / error_of_splitting(48), 4, 0.2); }

TEST(looking_at_the_state_within_a_cycle_gives_whole_forces_and_changes_nothing)
{
    km_vec3 unbroken[MOST_ATOMS] = {0}, watched[MOST_ATOMS] = {0};
    run(hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1), 0.008, 3, 14, 1, unbroken);
    run(hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1), 0.008, 3, 14, 14, watched);
    assert_memory_equal(unbroken, watched, sizeof watched);
    run(beads(), 0.01, 4, 1001, 1, unbroken);
    run(beads(), 0.01, 4, 1001, 143, watched);
    assert_memory_equal(unbroken, watched, sizeof watched);
}

/* The def, with which a reader of the checkpoint makes its dynamics, has no place for slow_every. */
TEST(a_checkpoint_from_within_a_cycle_carries_the_cycle)
{
    const model first = hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1);
    const model second = hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1);
    km_dynamics_def def = km_dynamics_def_default();
    def.time_step = 0.004;
    km_dynamics *unbroken, *resumed;
    assert_ok(km_dynamics_create(first.state, &def, &unbroken, &failure));
    assert_ok(km_dynamics_set_slow_every(unbroken, 3, &failure));
    assert_ok(km_dynamics_advance(unbroken, 4 * def.time_step, &failure));
    assert_ok(km_checkpoint_save(sample_path("cycle.h5"), first.state, unbroken, &failure));
    assert_ok(km_dynamics_advance(unbroken, 9 * def.time_step, &failure));

    assert_ok(km_dynamics_create(second.state, &def, &resumed, &failure));
    assert_ok(km_checkpoint_load(sample_path("cycle.h5"), 0, second.state, resumed, NULL, &failure));
    assert_ok(km_dynamics_advance(resumed, 9 * def.time_step, &failure));
    for (int i = 0; i < km_system_count(first.system).coordinates; i++)
        assert_close(km_state_q(second.state)[i], km_state_q(first.state)[i], 0);
    assert_close(km_dynamics_summary(resumed).mean_potential, km_dynamics_summary(unbroken).mean_potential, 0);
    km_dynamics_destroy(unbroken), km_dynamics_destroy(resumed);
    destroy(first), destroy(second);
}

TEST(only_slow_vibrations_get_a_cycle_by_default)
{
    const model torsion = hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1), chain = beads();
    const model cartesian = hairpin(KM_MOBILITY_CARTESIAN, KM_SOLVENT_OBC2, 1);
    assert_int_equal(km_choose_slow_every(torsion.system, 1.0 / 63), 2);
    assert_int_equal(km_choose_slow_every(torsion.system, 0.02), 1);
    assert_int_equal(km_choose_slow_every(cartesian.system, 0.001), 1);
    assert_int_equal(km_choose_slow_every(chain.system, 0.01), 4);
    assert_int_equal(km_choose_slow_every(chain.system, 0.02), 2);
    destroy(torsion), destroy(cartesian), destroy(chain);
}

TEST(a_nucleic_acid_gets_its_longest_step_only_with_the_heavier_masses)
{
    const model m = hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_OBC2, 1);
    km_mobility_def mobility = km_mobility_def_default();
    double step;
    assert_ok(km_choose_time_step(m.molecules, &mobility, true, true, &step, &failure));
    assert_true(mobility.hydrogen_mass == 4 && mobility.added_inertia == 0.15 && step == 1.0 / 60);
    assert_int_equal(km_choose_slow_every(m.system, step), 1); /* which has the lighter ones */
    mobility.hydrogen_mass = 3;
    assert_ok(km_choose_time_step(m.molecules, &mobility, false, true, &step, &failure));
    assert_close(step, 1.0 / 72, 0);
    destroy(m);
}

TEST(a_model_without_slow_forces_is_refused)
{
    const model m = hairpin(KM_MOBILITY_TORSION, KM_SOLVENT_VACUUM, 1);
    km_dynamics_def def = km_dynamics_def_default();
    def.time_step = 0.004;
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
    assert_fails(km_dynamics_set_slow_every(dynamics, 2, &failure), KM_ERR_INPUT, "leave slow_every out");
    assert_fails(km_dynamics_set_slow_every(dynamics, 0, &failure), KM_ERR_INPUT, "give from 1");
    km_dynamics_destroy(dynamics);
    destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_and_the_slow_part_add_up_to_the_whole),
        cmocka_unit_test(every_kernel_and_any_threads_give_the_same_fast_part),
        cmocka_unit_test(the_fast_part_does_no_work_round_a_closed_path),
        cmocka_unit_test(the_error_is_of_second_order),
        cmocka_unit_test(looking_at_the_state_within_a_cycle_gives_whole_forces_and_changes_nothing),
        cmocka_unit_test(a_checkpoint_from_within_a_cycle_carries_the_cycle),
        cmocka_unit_test(only_slow_vibrations_get_a_cycle_by_default),
        cmocka_unit_test(a_nucleic_acid_gets_its_longest_step_only_with_the_heavier_masses),
        cmocka_unit_test(a_model_without_slow_forces_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
