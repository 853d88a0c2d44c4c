#include "support/check.h"
#include "support/mechanism.h"
#include "support/reference_field.h"
#include "support/samples.h"

#include "base/math/constants.h"
#include "base/math/dense.h"
#include "system/state/state.h"

#include <stdio.h>
#include <string.h>

static const double g = 9.81;
static char warnings[4096];

static void keep_warning(void *user, km_note_level level, const char *text)
{
    (void)user;
    if (level == KM_NOTE_WARNING)
        snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", text);
}

static km_modes *modes_of(km_state *state)
{
    km_modes_def def = km_modes_def_default();
    def.notes.write = keep_warning;
    warnings[0] = '\0';
    km_modes *modes;
    assert_ok(km_modes_create(state, &def, &modes, &failure));
    return modes;
}

static km_mode mode_of(km_modes *modes, int k)
{
    km_mode mode;
    assert_ok(km_modes_get(modes, k, &mode, &failure));
    return mode;
}

/* Mechanisms. Their differences are in double precision, and good to about 1e-10. */

/* A point mass that hangs `length` below a pin at `at` on its parent. */
static int add_bob(mechanism *m, int parent, km_vec3 at, double mass, double length, double angle)
{
    km_body_def def = plain_body(KM_MOBILIZER_PIN);
    memset(def.inertia, 0, sizeof def.inertia);
    def.parent = parent;
    def.mass = mass;
    def.in_parent.at = at;
    def.in_body.at = (km_vec3){0, length, 0};
    def.q = &angle;
    return add_body(m, def);
}

static void finish_under_gravity(mechanism *m)
{
    assert_ok(km_system_add_gravity(m->system, (km_vec3){0, -g, 0}, &failure));
    finish(m);
}

static void add_rod(mechanism *m, km_point a, km_point b)
{
    km_constraint_def rod = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
    rod.a = a;
    rod.b = b;
    assert_ok(km_system_add_constraint(m->system, &rod, &failure));
}

static km_point origin_of(int body) { return km_point_on_body(body, (km_vec3){0}); }

TEST(a_double_pendulum_has_its_two_textbook_modes)
{
    const double m1 = 2, m2 = 0.7, l1 = 0.9, l2 = 0.4;
    mechanism m = empty_mechanism();
    add_bob(&m, add_bob(&m, KM_GROUND, (km_vec3){0}, m1, l1, 0), (km_vec3){0}, m2, l2, 0);
    finish_under_gravity(&m);
    km_modes *modes = modes_of(m.state);
    assert_int_equal(km_modes_summary(modes).count, 2);
    assert_string_equal(warnings, "");

    const double a = m1 * l1 * l2, b = (m1 + m2) * g * (l1 + l2), c = (m1 + m2) * g * g;
    for (int k = 0; k < 2; k++) {
        const double square = (b + (2 * k - 1) * sqrt(b * b - 4 * a * c)) / (2 * a);
        const km_mode mode = mode_of(modes, k);
        assert_close(mode.angular_frequency, sqrt(square), 1e-8);
        const double upper = mode.shape[0], lower = mode.shape[0] + mode.shape[1];
        assert_close(lower / upper, square * l1 / (g - square * l2), 1e-7);
        assert_close(m1 * pow(l1 * upper, 2) + m2 * pow(l1 * upper + l2 * lower, 2), 1, 1e-12);
    }
    km_mode none;
    assert_fails(km_modes_get(modes, 2, &none, &failure), KM_ERR_INPUT, "there is no mode 2");
    km_modes_destroy(modes);
    discard(&m);
}

/* Gravity has no curvature in these coordinates: all the stiffness is the string's tension. */
TEST(a_mass_on_a_string_swings_by_the_multiplier_alone)
{
    mechanism m = empty_mechanism();
    km_body_def def = plain_body(KM_MOBILIZER_TRANSLATION);
    def.q = (double[]){0, -0.6, 0};
    add_rod(&m, origin_of(KM_GROUND), origin_of(add_body(&m, def)));
    finish_under_gravity(&m);
    km_modes *modes = modes_of(m.state);
    assert_int_equal(km_modes_summary(modes).count, 2);
    for (int k = 0; k < 2; k++)
        assert_close(mode_of(modes, k).angular_frequency, sqrt(g / 0.6), 1e-8);
    km_modes_destroy(modes);
    discard(&m);
}

TEST(a_parallelogram_with_a_redundant_rod_swings_as_one_pendulum)
{
    mechanism m = empty_mechanism();
    for (int k = 0; k < 3; k++)
        add_bob(&m, KM_GROUND, (km_vec3){k, 0.3 * k * k, 0}, 1 + k, 0.8, 0);
    for (int k = 0; k < 3; k++)
        add_rod(&m, origin_of(1 + k), origin_of(1 + (k + 1) % 3));
    finish_under_gravity(&m);
    km_modes *modes = modes_of(m.state);
    assert_int_equal(km_modes_summary(modes).count, 1);
    assert_close(mode_of(modes, 0).angular_frequency, sqrt(g / 0.8), 1e-8);

    assert_ok(km_modes_displace(modes, 0, 0.3 / mode_of(modes, 0).shape[0], m.state, &failure));
    for (int k = 0; k < 3; k++)
        assert_close(km_state_q(m.state)[k], 0.3, 1e-9);
    km_modes_destroy(modes);
    discard(&m);
}

TEST(a_top_hung_from_a_ball_spins_freely_and_an_upturned_pendulum_falls)
{
    mechanism m = empty_mechanism();
    km_body_def top = plain_body(KM_MOBILIZER_BALL);
    top.com = (km_vec3){0, -0.5, 0};
    add_body(&m, top);
    add_bob(&m, KM_GROUND, (km_vec3){3, 0, 0}, 1, 2, KM_PI);
    finish_under_gravity(&m);
    km_modes *modes = modes_of(m.state);
    const km_modes_report report = km_modes_summary(modes);
    assert_true(report.count == 3 && report.free_motions == 1 && report.negative == 1);
    assert_close(mode_of(modes, 0).angular_frequency, -sqrt(g / 2), 1e-8);
    assert_close(mode_of(modes, 2).angular_frequency, sqrt(g * 0.5 / 1.25), 1e-8);
    assert_non_null(strstr(warnings, "the energy falls along 1 of the 3 modes"));
    assert_null(strstr(warnings, "not a minimum"));
    km_modes_destroy(modes);
    discard(&m);
}

TEST(states_out_of_equilibrium_are_warned_of)
{
    mechanism m = empty_mechanism();
    add_bob(&m, KM_GROUND, (km_vec3){0}, 1, 2, 0.2);
    finish_under_gravity(&m);
    km_modes *modes = modes_of(m.state);
    assert_close(km_modes_summary(modes).distance, 2 * tan(0.2), 1e-8);
    assert_non_null(strstr(warnings, "this is not a minimum"));
    km_modes_destroy(modes);
    discard(&m);

    m = empty_mechanism();
    add_body(&m, plain_body(KM_MOBILIZER_FREE));
    finish_under_gravity(&m);
    modes = modes_of(m.state);
    assert_true(km_modes_summary(modes).count == 0 && km_modes_summary(modes).free_motions == 6);
    assert_non_null(strstr(warnings, "a force drives a motion that nothing resists"));
    km_modes_destroy(modes);
    discard(&m);
}

/* With joints and constraints of every kind under load, a small push along a mode must swing back in half a period. */
TEST(loaded_mechanisms_swing_as_their_modes_say)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mechanism m = random_mechanism(seed, 10, 3);
        for (int body = 1; body <= m.n_bodies; body++)
            assert_ok(km_system_add_spring(m.system, km_point_on_body(KM_GROUND, (km_vec3){cos(body), 2, sin(body)}),
                                           km_point_on_body(body, (km_vec3){0.3, 0.2, -0.4}), 5, 0, 0, &failure));
        finish_under_gravity(&m);
        km_minimize_def descent = km_minimize_def_default();
        descent.tolerance = 1e-9;
        assert_ok(km_minimize(m.state, &descent, NULL, &failure));
        km_modes *modes = modes_of(m.state);
        assert_string_equal(warnings, "");

        const km_mode mode = mode_of(modes, km_modes_summary(modes).count / 2);
        double start[MOST_Q];
        for (int j = 0; j < m.nu; j++)
            start[j] = 1e-5 * mode.shape[j];
        km_state_set_u(m.state, start);
        run_for(m.state, adaptive_steps(1e-12), KM_PI / mode.angular_frequency);
        for (int j = 0; j < m.nu; j++) /* the next order in the amplitude is about 1e-10 */
            assert_close(km_state_u(m.state)[j], -start[j], 1e-8);
        km_modes_destroy(modes);
        discard(&m);
    }
}

/* Molecules */

static mechanism unfinished_molecules(const km_molecules *molecules, km_mobility base, km_solvent solvent)
{
    mechanism m = empty_mechanism();
    km_mobility_def mobility = km_mobility_def_default();
    km_forcefield_def field = km_forcefield_def_default();
    mobility.base = base;
    field.solvent = solvent;
    assert_ok(km_system_add_molecules(m.system, molecules, &mobility, &field, &failure));
    return m;
}

static km_molecules *carbon_monoxide(void)
{
    const char *forcefield = sample_file(
        "co.xml", "<ForceField><AtomTypes><Type name='C' class='C' element='C' mass='12'/>"
                  "<Type name='O' class='O' element='O' mass='16'/></AtomTypes><Residues><Residue name='CMO'>"
                  "<Atom name='C' type='C'/><Atom name='O' type='O'/><Bond atomName1='C' atomName2='O'/></Residue>"
                  "</Residues><HarmonicBondForce><Bond type1='C' type2='O' length='0.11' k='1e6'/></HarmonicBondForce>"
                  "<NonbondedForce coulomb14scale='1' lj14scale='1'><Atom type='C' charge='0' sigma='0.3' epsilon='0'/>"
                  "<Atom type='O' charge='0' sigma='0.3' epsilon='0'/></NonbondedForce></ForceField>");
    const char *structure =
        sample_file("co.pdb", "HETATM    1  C   CMO A   1       1.000   2.000   3.000  1.00  0.00           C\n"
                              "HETATM    2  O   CMO A   1       1.600   2.600   3.700  1.00  0.00           O\nEND\n");
    km_molecules *molecules;
    assert_ok(try_entry((km_molecule_def){.structure = structure}, forcefield, &molecules));
    return molecules;
}

TEST(a_diatomic_has_one_mode_and_its_b_factors)
{
    km_molecules *molecules = carbon_monoxide();
    mechanism m = unfinished_molecules(molecules, KM_MOBILITY_CARTESIAN, KM_SOLVENT_VACUUM);
    finish(&m);
    km_modes *modes = modes_of(m.state);
    assert_true(km_modes_summary(modes).count == 1 && km_modes_summary(modes).free_motions == 5);
    const double omega = sqrt(1e6 * (1.0 / 12 + 1.0 / 16));
    assert_close(mode_of(modes, 0).angular_frequency, omega, 1e-5 * omega);

    double b_factors[2];
    assert_ok(km_modes_b_factors(modes, 300, b_factors, &failure));
    const double of_bond = 8 * KM_PI * KM_PI / 3 * KM_BOLTZMANN * 300 / 1e6;
    assert_close(b_factors[0], of_bond * pow(16.0 / 28, 2), 1e-5 * of_bond);
    assert_close(b_factors[1], of_bond * pow(12.0 / 28, 2), 1e-5 * of_bond);
    km_modes_destroy(modes);
    discard(&m);
    km_molecules_destroy(molecules);
}

TEST(a_tethered_molecule_keeps_its_motions_as_a_whole)
{
    km_molecules *molecules = carbon_monoxide();
    mechanism m = unfinished_molecules(molecules, KM_MOBILITY_CARTESIAN, KM_SOLVENT_VACUUM);
    for (int atom = 0; atom < 2; atom++) { /* springs in proportion to the masses */
        const km_point anchor = km_point_on_body(KM_GROUND, molecules->structure.positions[atom]);
        assert_ok(
            km_system_add_spring(m.system, anchor, km_point_at_atom(atom), 100 * (12 + 4 * atom), 0, 0, &failure));
    }
    finish(&m);
    km_modes *modes = modes_of(m.state);
    assert_int_equal(km_modes_summary(modes).count, 6);
    for (int k = 0; k < 5; k++) /* the step is 1/200 of the bond, and the bond is 1000 times stiffer than these */
        assert_close(mode_of(modes, k).angular_frequency, 10, 0.1);
    km_modes_destroy(modes);
    discard(&m);
    km_molecules_destroy(molecules);
}

enum { MOST_ATOMS = 32, MOST_COORDINATES = 3 * MOST_ATOMS, MOST_SPEEDS = 24 };

/* The dense route: K = J' H J + gradient . (d^2 x / dq^2), with H from the plain formulas in double precision. */
typedef struct dense {
    const km_molecules *molecules;
    km_state *state;
    int n, nu;
    double q[MOST_Q], x[MOST_COORDINATES];
    double gradient[MOST_COORDINATES], H[MOST_COORDINATES][MOST_COORDINATES], J[MOST_SPEEDS][MOST_COORDINATES];
} dense;

static double energy_at(const dense *d, int i, double step_i, int j, double step_j)
{
    km_vec3 moved[MOST_ATOMS];
    double x[MOST_COORDINATES], terms[KM_N_TERMS];
    memcpy(x, d->x, sizeof x);
    x[i] += step_i;
    x[j] += step_j;
    memcpy(moved, x, sizeof x);
    const km_forcefield_def vacuum = km_forcefield_def_default();
    return reference_energies(d->molecules, &vacuum, moved, terms);
}

static void positions_at(const dense *d, int a, double step_a, int b, double step_b, double x[])
{
    double step[MOST_SPEEDS] = {0}, q[MOST_Q];
    km_vec3 positions[MOST_ATOMS] = {0};
    step[a] += step_a;
    step[b] += step_b;
    memcpy(q, d->q, sizeof q);
    km_tree_move(d->state->kin.tree, step, q);
    km_state_set_q(d->state, q);
    assert_ok(km_state_realize(d->state, KM_STAGE_POSITION, &failure));
    assert_ok(km_state_atom_positions(d->state, positions, &failure));
    memcpy(x, positions, sizeof positions);
}

static void differentiate(dense *d)
{
    const double h = 1e-5;
    positions_at(d, 0, 0, 0, 0, d->x);
    for (int i = 0; i < d->n; i++) {
        d->gradient[i] = (energy_at(d, i, h, i, 0) - energy_at(d, i, -h, i, 0)) / (2 * h);
        for (int j = 0; j <= i; j++)
            d->H[i][j] = d->H[j][i] = (energy_at(d, i, h, j, h) - energy_at(d, i, h, j, -h) -
                                       energy_at(d, i, -h, j, h) + energy_at(d, i, -h, j, -h)) /
                                      (4 * h * h);
    }
    for (int a = 0; a < d->nu; a++) {
        double behind[MOST_COORDINATES];
        positions_at(d, a, h, a, 0, d->J[a]);
        positions_at(d, a, -h, a, 0, behind);
        for (int i = 0; i < d->n; i++)
            d->J[a][i] = (d->J[a][i] - behind[i]) / (2 * h);
    }
}

static double stiffness(const dense *d, int a, int b, bool with_curvature)
{
    const double h = 1e-3;
    double sum = 0, x[MOST_COORDINATES];
    for (int i = 0; i < d->n; i++)
        for (int j = 0; j < d->n; j++)
            sum += d->J[a][i] * d->H[i][j] * d->J[b][j];
    for (int corner = 0; with_curvature && corner < 4; corner++) {
        const double along_a = corner & 1 ? h : -h, along_b = corner & 2 ? h : -h;
        positions_at(d, a, along_a, b, along_b, x);
        for (int i = 0; i < d->n; i++)
            sum += d->gradient[i] * (x[i] - d->x[i]) / (4 * along_a * along_b);
    }
    return sum;
}

/* The eigenvalues of K against M = J' m J, by way of M's own eigenvectors. */
static void dense_squares(const dense *d, bool with_curvature, double out[])
{
    const int nu = d->nu;
    double M[MOST_SPEEDS * MOST_SPEEDS] = {0}, K[MOST_SPEEDS * MOST_SPEEDS], half[MOST_SPEEDS * MOST_SPEEDS];
    for (int a = 0; a < nu; a++)
        for (int b = 0; b < nu; b++) {
            K[a + nu * b] = stiffness(d, a, b, with_curvature);
            for (int i = 0; i < d->n; i++)
                M[a + nu * b] += d->molecules->parameters.atoms[i / 3].mass * d->J[a][i] * d->J[b][i];
        }
    assert_ok(km_dense_eigen(nu, M, out, &failure));
    for (int a = 0; a < nu * nu; a++)
        M[a] /= sqrt(out[a / nu]);
    assert_ok(km_dense_multiply(false, nu, nu, nu, K, M, half, &failure));
    assert_ok(km_dense_multiply(true, nu, nu, nu, M, half, K, &failure));
    assert_ok(km_dense_eigen(nu, K, out, &failure));
}

static void minimize(km_state *state)
{
    km_minimize_def descent = km_minimize_def_default();
    descent.tolerance = 0.01;
    assert_ok(km_minimize(state, &descent, NULL, &failure));
}

/* Bonds and angles stay strained at a minimum in torsion space, so the joints' curvature counts. */
TEST(a_peptide_in_torsion_space_matches_the_projected_cartesian_hessian)
{
    km_molecules *molecules = load_entry((km_molecule_def){.protein = "S", .caps = true});
    mechanism m = unfinished_molecules(molecules, KM_MOBILITY_TORSION, KM_SOLVENT_VACUUM);
    finish(&m);
    minimize(m.state);
    km_modes *modes = modes_of(m.state);
    assert_string_equal(warnings, "");
    assert_true(km_modes_summary(modes).count == m.nu - 6 && km_modes_summary(modes).free_motions == 6);

    static dense d;
    d = (dense){.molecules = molecules, .state = m.state, .n = 3 * molecules->structure.n_atoms, .nu = m.nu};
    assert_true(d.n <= MOST_COORDINATES && d.nu <= MOST_SPEEDS);
    memcpy(d.q, km_state_q(m.state), (size_t)m.nq * sizeof *d.q);
    differentiate(&d);
    double squares[MOST_SPEEDS], flat[MOST_SPEEDS], worst = 0, worst_if_flat = 0;
    dense_squares(&d, true, squares);
    dense_squares(&d, false, flat);
    for (int k = 6; k < m.nu; k++) {
        const double omega = mode_of(modes, k - 6).angular_frequency;
        worst = fmax(worst, fabs(omega / sqrt(squares[k]) - 1));
        worst_if_flat = fmax(worst_if_flat, fabs(omega / sqrt(fabs(flat[k])) - 1));
    }
    print_message("frequencies differ by at most %.2g, or %.2g without the joints' curvature\n", worst, worst_if_flat);
    assert_true(worst < 1e-3 && worst_if_flat > 0.05);
    km_modes_destroy(modes);
    discard(&m);
    km_molecules_destroy(molecules);
}

TEST(a_peptide_on_one_tether_turns_freely_about_it)
{
    km_molecules *molecules = load_entry((km_molecule_def){.protein = "AS", .caps = true});
    mechanism m = unfinished_molecules(molecules, KM_MOBILITY_TORSION, KM_SOLVENT_VACUUM);
    assert_ok(km_system_add_spring(m.system, origin_of(KM_GROUND), km_point_at_atom(1), 1000, 0, 0, &failure));
    finish(&m);
    minimize(m.state);
    km_modes *modes = modes_of(m.state);
    assert_string_equal(warnings, "");
    assert_int_equal(km_modes_summary(modes).free_motions, 3);
    km_modes_destroy(modes);
    discard(&m);
    km_molecules_destroy(molecules);
}

/* Three rods make water a rigid body, so the same dimer can be had from particles with constraints, or from bodies. */
TEST(constrained_atoms_vibrate_as_the_rigid_bodies_that_they_form)
{
    km_molecules *molecules =
        load_text("HETATM    1  O   HOH A   1       0.000   0.000   0.000  1.00  0.00           O\n"
                  "HETATM    2  O   HOH A   2       2.700   0.500   0.300  1.00  0.00           O\nEND\n");
    mechanism rods = empty_mechanism(), bodies = unfinished_molecules(molecules, KM_MOBILITY_RIGID, KM_SOLVENT_VACUUM);
    km_mobility_def mobility = {.base = KM_MOBILITY_CARTESIAN, .constrain = KM_CONSTRAIN_H_BONDS};
    const km_forcefield_def vacuum = km_forcefield_def_default();
    assert_ok(km_system_add_molecules(rods.system, molecules, &mobility, &vacuum, &failure));
    finish(&rods);
    finish(&bodies);
    minimize(rods.state);
    assert_ok(km_state_copy(bodies.state, rods.state, &failure));
    km_modes *of_rods = modes_of(rods.state), *of_bodies = modes_of(bodies.state);
    assert_true(km_modes_summary(of_rods).count == 6 && km_modes_summary(of_bodies).count == 6);
    for (int k = 0; k < 6; k++)
        assert_close(mode_of(of_rods, k).angular_frequency / mode_of(of_bodies, k).angular_frequency, 1, 1e-3);
    km_modes_destroy(of_rods);
    km_modes_destroy(of_bodies);
    discard(&rods);
    discard(&bodies);
    km_molecules_destroy(molecules);
}

TEST(point_masses_have_their_modes_at_any_scale)
{
    const double lengths[] = {2e-6, 2e9};
    for (int k = 0; k < 4; k++) {
        const double length = lengths[k / 2];
        mechanism m = empty_mechanism();
        km_body_def def = plain_body(KM_MOBILIZER_TRANSLATION);
        def.q = (double[]){0, -length, 0};
        const km_point bob = origin_of(add_body(&m, def));
        if (k % 2)
            add_rod(&m, origin_of(KM_GROUND), bob);
        else
            assert_ok(
                km_system_add_spring(m.system, origin_of(KM_GROUND), bob, 2 * g / length, length / 2, 0, &failure));
        const km_point far_above = km_point_on_body(KM_GROUND, (km_vec3){0, 1e4 * length, 0});
        assert_ok(km_system_add_spring(m.system, far_above, bob, 0, length, 0, &failure));
        finish_under_gravity(&m);
        km_modes *modes = modes_of(m.state);
        assert_close(mode_of(modes, 0).angular_frequency / sqrt(g / length), 1, 1e-8);
        km_modes_destroy(modes);
        discard(&m);
    }
}

static mechanism pushed_by(const char *const value[3])
{
    mechanism m = empty_mechanism();
    const km_point bob = origin_of(add_body(&m, plain_body(KM_MOBILIZER_TRANSLATION)));
    assert_ok(km_system_add_point_force(m.system, bob, value, &failure));
    finish(&m);
    return m;
}

TEST(the_error_shows_a_step_that_is_too_long)
{
    mechanism m = pushed_by((const char *[]){"-1e-5 * tanh(1e5 * x)", "0", "0"});
    km_modes *modes = modes_of(m.state);
    double error;
    assert_ok(km_modes_error(modes, 0, &error, &failure));
    const double true_error = 1 - mode_of(modes, 0).angular_frequency;
    assert_true(true_error > 0.1);
    assert_true(error > true_error / 2 && error < true_error); /* the shorter step errs the same way, by less */
    km_modes_destroy(modes);
    discard(&m);
}

TEST(a_force_that_circulates_is_warned_of)
{
    for (int circulates = 0; circulates < 2; circulates++) {
        mechanism m = pushed_by((const char *[]){"y - 4 * x", circulates ? "-x - y" : "x - y", "-z"});
        km_modes_destroy(modes_of(m.state));
        assert_int_equal(strstr(warnings, "not the slope of an energy") != NULL, circulates);
        discard(&m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_double_pendulum_has_its_two_textbook_modes),
        cmocka_unit_test(a_mass_on_a_string_swings_by_the_multiplier_alone),
        cmocka_unit_test(a_parallelogram_with_a_redundant_rod_swings_as_one_pendulum),
        cmocka_unit_test(a_top_hung_from_a_ball_spins_freely_and_an_upturned_pendulum_falls),
        cmocka_unit_test(states_out_of_equilibrium_are_warned_of),
        cmocka_unit_test(loaded_mechanisms_swing_as_their_modes_say),
        cmocka_unit_test(a_diatomic_has_one_mode_and_its_b_factors),
        cmocka_unit_test(a_tethered_molecule_keeps_its_motions_as_a_whole),
        cmocka_unit_test(a_peptide_in_torsion_space_matches_the_projected_cartesian_hessian),
        cmocka_unit_test(a_peptide_on_one_tether_turns_freely_about_it),
        cmocka_unit_test(constrained_atoms_vibrate_as_the_rigid_bodies_that_they_form),
        cmocka_unit_test(point_masses_have_their_modes_at_any_scale),
        cmocka_unit_test(the_error_shows_a_step_that_is_too_long),
        cmocka_unit_test(a_force_that_circulates_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
