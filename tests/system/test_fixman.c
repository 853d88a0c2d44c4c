/* The Fixman correction, and opened angles. */
#include "support/chains.h"
#include "support/check.h"
#include "support/samples.h"

#include "base/math/constants.h"
#include "multibody/constraints.h"
#include "studies/assembly.h"

#include <string.h>

#define WARM 300.0
#define KT (KM_BOLTZMANN * WARM)
#define SOFT_ANGLES \
    "<HarmonicAngleForce><Angle class1='C' class2='C' class3='C' angle='2.2' k='8'/></HarmonicAngleForce>"

static const km_region stem[] = {{.select = "resid 1-2 13-14", .as = KM_MOBILITY_RIGID}};
static const km_region ladder[] = {{.select = "resid 1 14", .as = KM_MOBILITY_FIXED},
                                   {.select = "resid 4 11", .as = KM_MOBILITY_RIGID},
                                   {.select = "resid 6 9", .as = KM_MOBILITY_RIGID},
                                   {.select = "resid 2 7 and name P", .as = KM_MOBILITY_BENDING}};
static const km_region loose_loop[] = {{.select = "resid 7-8", .as = KM_MOBILITY_CARTESIAN}};

static const km_mobility_def mobilities[] = {
    {.base = KM_MOBILITY_TORSION},
    {.puckering = true, .hydrogen_mass = 3, .added_inertia = 0.1},
    {.base = KM_MOBILITY_BENDING, .added_inertia = 0.05},
    {.regions = stem, .n_regions = 1, .added_inertia = 0.1},
    {.base = KM_MOBILITY_INTERNAL, .regions = stem, .n_regions = 1},
    {.regions = ladder, .n_regions = 4, .added_inertia = 0.02},
    {.regions = loose_loop, .n_regions = 1, .constrain = KM_CONSTRAIN_ALL_BONDS},
};

static double potential_of(km_state *state)
{
    double energy;
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(state, &energy, NULL, &failure));
    return energy;
}

/* By Gaussian elimination, which destroys the matrix. */
static double log_determinant(double A[], size_t n)
{
    double sum = 0;
    for (size_t p = 0; p < n; p++) {
        sum += log(A[p * n + p]);
        for (size_t i = p + 1; i < n; i++)
            for (size_t j = p + 1; j < n && A[i * n + p] != 0; j++)
                A[i * n + j] -= A[i * n + p] * A[p * n + j] / A[p * n + p];
    }
    return sum;
}

/* ln det M + ln det G M^-1 G', from dense matrices that are made a column at a time. */
static double dense_log_determinant(km_state *state)
{
    const km_tree *tree = state->kin.tree;
    const size_t n = (size_t)tree->nu, m = (size_t)tree->n_rows;
    km_arena arena = {0};
    double *M = KM_NEW(&arena, double, n *n), *G = KM_NEW(&arena, double, m *n), *L = KM_NEW(&arena, double, m *m);
    double *unit = KM_NEW(&arena, double, n), *column = KM_NEW(&arena, double, n + m);
    km_spatial *V = KM_NEW(&arena, km_spatial, tree->n_bodies);
    assert_false(arena.failed);
    for (size_t j = 0; j < n; j++) {
        unit[j] = 1;
        assert_ok(km_state_multiply_by_mass(state, unit, M + j * n, &failure));
        km_kinematics_spread(&state->kin, unit, V);
        memset(column, 0, m * sizeof *column);
        km_constraints_add_rates(&state->kin, 1, V, unit, column);
        for (size_t r = 0; r < m; r++)
            G[r * n + j] = column[r];
        unit[j] = 0;
    }
    for (size_t r = 0; r < m; r++) {
        assert_ok(km_state_multiply_by_inverse_mass(state, G + r * n, column, &failure));
        for (size_t s = 0; s < m; s++)
            for (size_t j = 0; j < n; j++)
                L[r * m + s] += G[s * n + j] * column[j];
    }
    double sum = log_determinant(M, n) + log_determinant(L, m);
    for (int p = 0; p < tree->n_particles; p++)
        sum -= 3 * log(tree->particle_mass[p]);
    km_arena_free(&arena);
    return sum;
}

/* The energy after a time at the state's speeds. Projection changes that path only at second order. */
static double potential_after(km_state *state, km_state *moved, double time)
{
    const km_tree *tree = state->kin.tree;
    assert_ok(km_state_copy(moved, state, &failure));
    for (int j = 0; j < tree->nu; j++)
        moved->kin.u[j] *= time;
    km_tree_move(tree, moved->kin.u, moved->kin.q);
    km_state_moved(moved);
    assert_ok(km_project(moved, &failure));
    return potential_of(moved);
}

static double power_of(km_state *state)
{
    double power = 0;
    km_problem_clear(&state->problem, state->kin.tree);
    km_state_add_body_loads(state, (km_span){1, state->kin.tree->n_bodies}, 1);
    for (int k = 1; k < state->kin.tree->n_bodies; k++)
        power += km_spatial_dot(state->problem.Z[k], state->kin.V[k]);
    for (int j = 0; j < state->kin.tree->nu; j++)
        power += state->of_position.mobility[j] * state->kin.u[j];
    return power;
}

static void check_term_and_forces(mechanism m)
{
    km_state *moved;
    assert_ok(km_state_create(m.system, 1, &moved, &failure));
    assert_ok(km_assemble(m.state, &(km_assembly_def){.tolerance = 1e-12}, &failure));
    const double energy = potential_of(m.state);
    assert_close(energy, KT / 2 * dense_log_determinant(m.state), 1e-6);
    for (int trial = 0; trial < 4; trial++) {
        const double time = 1e-5;
        assert_ok(km_state_draw_velocities(m.state, WARM, &failure));
        const double slope =
            (potential_after(m.state, moved, time) - potential_after(m.state, moved, -time)) / (2 * time);
        potential_of(m.state);
        assert_true(fabs(slope) > 1e-3);
        assert_close(power_of(m.state), -slope, 1e-4 * (1 + fabs(slope)));
    }
    km_state_destroy(moved);
    discard(&m);
}

TEST(the_term_is_the_dense_determinant_and_its_forces_are_its_slope)
{
    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    for (size_t k = 0; k < sizeof mobilities / sizeof *mobilities; k++)
        check_term_and_forces(molecular_model(hairpin, mobilities[k], false, WARM));
    km_molecules_destroy(hairpin);
}

/* The hairpin with a Cartesian loop, beside a free body and a pendulum of two. */
static mechanism constrained_hairpin(const km_molecules *hairpin, km_constraint_type type, km_point a, km_point b)
{
    mechanism m = empty_mechanism();
    add_body(&m, plain_body(KM_MOBILIZER_FREE));
    km_body_def lower = plain_body(KM_MOBILIZER_BALL);
    lower.parent = add_body(&m, plain_body(KM_MOBILIZER_PIN));
    add_body(&m, lower);
    const km_mobility_def mobility = {.base = KM_MOBILITY_INTERNAL, .regions = loose_loop, .n_regions = 1};
    assert_ok(km_system_add_molecules(m.system, hairpin, &mobility, NULL, &failure));
    km_constraint_def constraint = km_constraint_def_default(type);
    constraint.a = a;
    constraint.b = b;
    assert_ok(km_system_add_constraint(m.system, &constraint, &failure));
    assert_ok(km_system_add_fixman(m.system, WARM, &failure));
    finish(&m);
    return m;
}

TEST(so_they_are_with_any_constraint_on_atoms_and_bodies)
{
    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    const int in_stem = only_atom(hairpin, "resid 3 and name C4'");
    const km_point stem_atom = km_point_at_atom(in_stem);
    const km_point other_strand = km_point_at_atom(only_atom(hairpin, "resid 11 and name P"));
    const km_point particle = km_point_at_atom(only_atom(hairpin, "resid 7 and name C4'"));
    const km_point ground = km_point_on_body(KM_GROUND, hairpin->structure.positions[in_stem]);
    const km_point free_body = km_point_on_body(1, (km_vec3){0.1, 0.2, 0.3});
    const km_point pendulum = km_point_on_body(3, (km_vec3){0.3, 0.1, 0.2});
    const struct {
        km_constraint_type type;
        km_point ends[2];
    } cases[] = {{KM_CONSTRAINT_DISTANCE, {stem_atom, other_strand}}, {KM_CONSTRAINT_DISTANCE, {stem_atom, particle}},
                 {KM_CONSTRAINT_DISTANCE, {ground, other_strand}},    {KM_CONSTRAINT_DISTANCE, {pendulum, stem_atom}},
                 {KM_CONSTRAINT_BALL, {ground, stem_atom}},           {KM_CONSTRAINT_BALL, {free_body, particle}},
                 {KM_CONSTRAINT_BALL, {free_body, stem_atom}},        {KM_CONSTRAINT_WELD, {ground, stem_atom}},
                 {KM_CONSTRAINT_WELD, {free_body, stem_atom}}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        for (int side = 0; side < 2; side++)
            check_term_and_forces(
                constrained_hairpin(hairpin, cases[k].type, cases[k].ends[side], cases[k].ends[1 - side]));
    km_molecules_destroy(hairpin);
}

/* The means of cos a and cos 2a, for an angle a of a chain that has no forces but the correction. */
static void find_harmonics(int length, km_mobility_def mobility, double fixman, double (*angle)(const km_vec3 x[]),
                           estimate harmonics[2])
{
    enum { COUNT = 20000 };
    static double values[2][COUNT];
    km_molecules *chain = united_chain(length, false, SOFT_ANGLES);
    mechanism m = molecular_model(chain, mobility, false, fixman);
    km_dynamics_def def = fixed_steps(KM_METHOD_LANGEVIN, 0.02);
    def.temperature = WARM;
    def.friction = 2;
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
    for (int i = 0; i < COUNT; i++) {
        assert_ok(km_dynamics_advance(dynamics, 0.1, &failure));
        for (int k = 0; k < 2; k++)
            values[k][i] = cos((k + 1) * angle(m.state->atom_positions));
    }
    for (int k = 0; k < 2; k++)
        harmonics[k] = estimate_mean(values[k], COUNT);
    km_dynamics_destroy(dynamics);
    discard(&m);
    km_molecules_destroy(chain);
}

TEST(a_free_torsion_is_uniform_only_with_the_correction)
{
    estimate plain[2], corrected[2];
    find_harmonics(4, km_mobility_def_default(), 0, torsion_of, plain);
    find_harmonics(4, km_mobility_def_default(), WARM, torsion_of, corrected);
    print_message("<cos 2 phi> is %.4f +- %.4f without it, and %.4f +- %.4f with it\n", plain[1].mean, plain[1].error,
                  corrected[1].mean, corrected[1].error);
    assert_true(fabs(plain[1].mean) > 5 * plain[1].error);
    for (int k = 0; k < 2; k++)
        assert_close(corrected[k].mean, 0, 4 * corrected[k].error);
}

static double summed_torque(km_state *state)
{
    double sum = 0;
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
    for (int j = 0; j < state->kin.tree->nu; j++)
        sum += (j % 7 + 1) * state->of_position.mobility[j];
    return sum;
}

/* With no force field there is no other force. */
TEST(internal_brings_the_correction_at_the_temperature_of_its_dynamics)
{
    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    const km_mobility_def internal = {.base = KM_MOBILITY_INTERNAL};
    mechanism m = molecular_model(hairpin, internal, false, 0),
              as_term = molecular_model(hairpin, internal, false, 400);
    assert_close(summed_torque(m.state), 0, 0);

    km_dynamics_def def = fixed_steps(KM_METHOD_LANGEVIN, 0.01);
    def.temperature = WARM;
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
    assert_ok(km_dynamics_ramp_temperature(dynamics, WARM, 500, 0.2, &failure));
    assert_ok(km_dynamics_advance(dynamics, 0.1, &failure));
    km_variables_copy(&as_term.state->variables, &m.state->variables); /* the same frames for the balls */
    km_state_replaced(as_term.state);
    const double wanted = summed_torque(as_term.state);
    assert_true(fabs(wanted) > 1);
    assert_close(summed_torque(m.state), wanted, 1e-9 * fabs(wanted));
    assert_close(potential_of(m.state), 0, 0);
    km_dynamics_destroy(dynamics);
    discard(&as_term);
    discard(&m);
    km_molecules_destroy(hairpin);
}

static double middle_angle(const km_vec3 x[]) { return acos(cosine_of_angle(x + 1)); }

/* A bond that swings freely covers the sphere evenly. So <cos 2 theta> is -1/3, and not the 0 of a uniform angle. */
TEST(an_opened_angle_has_the_weight_of_its_sine)
{
    estimate found[2];
    find_harmonics(5, (km_mobility_def){.base = KM_MOBILITY_BENDING, .added_inertia = 0.02}, WARM, middle_angle, found);
    assert_true(found[1].error < 0.02);
    assert_close(found[0].mean, 0, 4 * found[0].error);
    assert_close(found[1].mean, -1.0 / 3, 4 * found[1].error);
}

TEST(what_has_no_correction_is_refused)
{
    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    const km_region locked[] = {
        {.select = "resid 5 and name C3' O3' or resid 6 and name C5' C4'", .as = KM_MOBILITY_RIGID}};
    mechanism m = molecular_model(hairpin, (km_mobility_def){.regions = locked, .n_regions = 1}, false, WARM);
    assert_fails(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure), KM_ERR_NUMERIC, "loops: forces");
    discard(&m);

    m = empty_mechanism();
    assert_fails(km_system_add_fixman(m.system, WARM, &failure), KM_ERR_INPUT, "add them first");
    add_body(&m, plain_body(KM_MOBILIZER_UNIVERSAL));
    assert_ok(km_system_add_molecules(m.system, hairpin, mobilities, NULL, &failure));
    assert_fails(km_system_add_fixman(m.system, NAN, &failure), KM_ERR_INPUT, "temperature");
    assert_ok(km_system_add_fixman(m.system, WARM, &failure));
    assert_fails(km_system_add_fixman(m.system, WARM, &failure), KM_ERR_INPUT, "already");
    assert_ok(km_system_finish(m.system, &failure));
    assert_fails(km_state_create(m.system, 1, &m.state, &failure), KM_ERR_INPUT, "universal");
    discard(&m);
    km_molecules_destroy(hairpin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_term_is_the_dense_determinant_and_its_forces_are_its_slope),
        cmocka_unit_test(so_they_are_with_any_constraint_on_atoms_and_bodies),
        cmocka_unit_test(a_free_torsion_is_uniform_only_with_the_correction),
        cmocka_unit_test(internal_brings_the_correction_at_the_temperature_of_its_dynamics),
        cmocka_unit_test(an_opened_angle_has_the_weight_of_its_sine),
        cmocka_unit_test(what_has_no_correction_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
