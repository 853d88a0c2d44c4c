/* Identities of the tree and its constraints, on random mechanisms. */
#include "support/check.h"
#include "support/mechanism.h"

#include "multibody/constraints.h"
#include "system/state/state.h"

#include <string.h>

enum { SEEDS = 40 };

static mechanism falling(uint64_t seed, int n_loops)
{
    mechanism m = random_mechanism(seed, 12, n_loops);
    assert_ok(km_system_add_gravity(m.system, (km_vec3){1, -9.8, 2}, &failure));
    finish(&m);
    const km_assembly_def def = km_assembly_def_default();
    assert_ok(km_assemble(m.state, &def, &failure));
    assert_ok(km_state_realize(m.state, KM_STAGE_REPORT, &failure));
    return m;
}

/* A copy of the state, a time dt further along the tangent of its motion. */
static km_state *nudged(const mechanism *m, double dt)
{
    double q[MOST_Q], u[MOST_Q];
    assert_ok(km_state_q_dot(m->state, q, &failure));
    assert_ok(km_state_u_dot(m->state, u, &failure));
    for (int i = 0; i < m->nq; i++)
        q[i] = km_state_q(m->state)[i] + dt * q[i];
    for (int i = 0; i < m->nu; i++)
        u[i] = km_state_u(m->state)[i] + dt * u[i];
    km_state *copy;
    assert_ok(km_state_create(m->system, 1, &copy, &failure));
    km_state_set_q(copy, q);
    km_state_set_u(copy, u);
    assert_ok(km_state_realize(copy, KM_STAGE_VELOCITY, &failure));
    return copy;
}

static double dot(const double a[], const double b[], int n)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

TEST(velocities_and_accelerations_are_the_derivatives_of_the_poses)
{
    const double dt = 1e-6, tolerance = 1e-6; /* dt^2 times third derivatives of up to 1e5 */
    for (int seed = 0; seed < SEEDS; seed++) {
        mechanism m = falling(seed, 0);
        km_state *ends[2] = {nudged(&m, -dt), nudged(&m, dt)};
        for (int k = 1; k <= m.n_bodies; k++) {
            km_pose X[2];
            km_spatial V_end[2], V, A;
            for (int e = 0; e < 2; e++) {
                assert_ok(km_state_body_pose(ends[e], k, &X[e], &failure));
                assert_ok(km_state_body_velocity(ends[e], k, &V_end[e], &failure));
            }
            assert_ok(km_state_body_velocity(m.state, k, &V, &failure));
            assert_ok(km_state_body_acceleration(m.state, k, &A, &failure));
            const km_vec3 turn =
                km_quat_to_vector(km_quat_from_matrix(km_mat3_multiply(X[1].R, km_mat3_transpose(X[0].R))));
            assert_near(km_scale(0.5 / dt, turn), V.angular, tolerance);
            assert_near(km_scale(0.5 / dt, km_sub(X[1].p, X[0].p)), V.linear, tolerance);
            assert_near(km_scale(0.5 / dt, km_sub(V_end[1].angular, V_end[0].angular)), A.angular, tolerance);
            assert_near(km_scale(0.5 / dt, km_sub(V_end[1].linear, V_end[0].linear)), A.linear, tolerance);
        }
        km_state_destroy(ends[0]);
        km_state_destroy(ends[1]);
        discard(&m);
    }
}

TEST(the_mass_matrix_gives_the_kinetic_energy_and_its_inverse_undoes_it)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        mechanism m = falling(seed, seed % 2); /* both ignore the constraints */
        const double *u = km_state_u(m.state);
        double momentum[MOST_Q], back[MOST_Q], kinetic;
        assert_ok(km_state_multiply_by_mass(m.state, u, momentum, &failure));
        assert_ok(km_state_multiply_by_inverse_mass(m.state, momentum, back, &failure));
        assert_ok(km_state_kinetic_energy(m.state, &kinetic, &failure));
        assert_close(dot(u, momentum, m.nu) / 2, kinetic, 1e-12 * kinetic);
        for (int j = 0; j < m.nu; j++)
            assert_close(back[j], u[j], 1e-10);
        discard(&m);
    }
}

TEST(inverse_dynamics_finds_no_force_missing_from_forward_dynamics)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        mechanism m = falling(seed, 0);
        double u_dot[MOST_Q], missing[MOST_Q];
        assert_ok(km_state_u_dot(m.state, u_dot, &failure));
        assert_ok(km_state_inverse_dynamics(m.state, u_dot, missing, &failure));
        for (int j = 0; j < m.nu; j++)
            assert_close(missing[j], 0, 1e-9);
        discard(&m);
    }
}

/* These two properties together determine the constrained acceleration. */
TEST(constraints_stay_met_and_act_only_through_their_multipliers)
{
    const double dt = 1e-7;
    for (int seed = 0; seed < 5 * SEEDS; seed++) {
        mechanism m = falling(seed, 1 + seed % 5);
        const km_kinematics *kin = &m.state->kin;
        double u_dot[MOST_Q], missing[MOST_Q], supplied[MOST_Q], change[6 * MOST_LOOPS] = {0};
        assert_ok(km_state_u_dot(m.state, u_dot, &failure));
        const double size = 1 + sqrt(dot(u_dot, u_dot, m.nu));
        for (int sign = -1; sign <= 1; sign += 2) {
            km_state *end = nudged(&m, sign * dt);
            km_constraints_add_rates(&end->kin, sign / (2 * dt), end->kin.V, end->kin.u, change);
            km_state_destroy(end);
        }
        for (int r = 0; r < kin->tree->n_rows; r++)
            assert_close(change[r], 0, 1e-6 * size);

        km_spatial wrenches[MOST_BODIES + 1];
        memset(wrenches, 0, sizeof wrenches);
        for (int end = 0; end < 2 * m.n_loops; end++) {
            km_spatial *on = &wrenches[kin->tree->constraints[end / 2].end[end % 2]];
            *on = km_spatial_add(*on, km_constraint_wrench(kin, end / 2, end % 2, m.state->multipliers));
        }
        km_kinematics_gather(kin, wrenches, supplied);
        assert_ok(km_state_inverse_dynamics(m.state, u_dot, missing, &failure));
        for (int j = 0; j < m.nu; j++)
            assert_close(missing[j], supplied[j], 1e-7 * size);
        discard(&m);
    }
}

/* By Gram-Schmidt on the rows of the dense Jacobian, the longest first. */
static int dense_rank(const km_kinematics *kin)
{
    static double G[6 * MOST_LOOPS][MOST_Q];
    const int nu = kin->tree->nu, n_rows = kin->tree->n_rows;
    for (int j = 0; j < nu; j++) {
        double u[MOST_Q] = {0}, column[6 * MOST_LOOPS] = {0};
        km_spatial V[MOST_BODIES + 1];
        u[j] = 1;
        km_kinematics_spread(kin, u, V);
        km_constraints_add_rates(kin, 1, V, u, column);
        for (int r = 0; r < n_rows; r++)
            G[r][j] = column[r];
    }
    for (int rank = 0;; rank++) {
        double pivot[MOST_Q] = {0}, longest = 0;
        for (int r = 0; r < n_rows; r++)
            if (dot(G[r], G[r], nu) > longest) {
                longest = dot(G[r], G[r], nu);
                memcpy(pivot, G[r], sizeof pivot);
            }
        if (longest < 1e-18)
            return rank;
        for (int r = 0; r < n_rows; r++) {
            const double along = dot(G[r], pivot, nu) / longest;
            for (int j = 0; j < nu; j++)
                G[r][j] -= along * pivot[j];
        }
    }
}

TEST(the_count_of_independent_constraints_is_the_rank_of_their_jacobian)
{
    int redundant = 0;
    for (int seed = 0; seed < 25 * SEEDS; seed++) {
        mechanism m = falling(seed, 1 + seed % MOST_LOOPS);
        int rank;
        assert_ok(km_state_independent_constraints(m.state, &rank, &failure));
        assert_int_equal(rank, dense_rank(&m.state->kin));
        assert_int_equal(rank, m.state->factor.rank);
        redundant += rank < km_system_count(m.system).constraint_equations;
        discard(&m);
    }
    assert_true(redundant > SEEDS);
}

TEST(compliance_is_the_diagonal_of_the_inverse_mass)
{
    mechanism m = falling(3, 0);
    km_sym6 of_body[MOST_BODIES + 1];
    double of_mobility[MOST_Q];
    km_factor_compliance(&m.state->factor, &m.state->kin, of_body, of_mobility);
    for (int j = 0; j < m.nu; j++) {
        double f[MOST_Q] = {0}, response[MOST_Q];
        f[j] = 1;
        assert_ok(km_state_multiply_by_inverse_mass(m.state, f, response, &failure));
        assert_close(of_mobility[j], response[j], 1e-10 * response[j]);
    }
    discard(&m);
}

/* A bob of mass 2 passes under its pivot at 3 rad/s on an arm of 0.5, so the tension is m (g + w^2 l). */
TEST(a_pin_and_a_rod_both_carry_a_pendulums_tension)
{
    mechanism m = empty_mechanism();
    km_body_def on_pin = plain_body(KM_MOBILIZER_PIN), on_rod = plain_body(KM_MOBILIZER_TRANSLATION);
    on_pin.mass = on_rod.mass = 2;
    on_pin.in_body.at.y = 0.5;
    on_pin.u = (const double[]){3};
    on_rod.q = (const double[]){0, -0.5, 0};
    on_rod.u = (const double[]){1.5, 0, 0};
    add_body(&m, on_pin);
    km_constraint_def rod = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
    rod.b.index = add_body(&m, on_rod);
    assert_ok(km_system_add_constraint(m.system, &rod, &failure));
    assert_ok(km_system_add_gravity(m.system, (km_vec3){0, -10, 0}, &failure));
    finish(&m);

    const km_vec3 tension = {0, 2 * (10 + 9 * 0.5), 0}, none = {0};
    km_spatial reaction;
    assert_ok(km_state_realize(m.state, KM_STAGE_REPORT, &failure));
    assert_ok(km_state_joint_reaction(m.state, 1, &reaction, &failure));
    assert_near(reaction.linear, tension, 1e-12);
    assert_near(reaction.angular, none, 1e-12);
    assert_ok(km_state_constraint_reaction(m.state, 0, &reaction, &failure));
    assert_near(reaction.linear, tension, 1e-12);
    assert_ok(km_state_joint_reaction(m.state, 2, &reaction, &failure));
    assert_near(reaction.linear, none, 1e-12);
    discard(&m);
}

TEST(a_mobility_that_moves_no_mass_is_named)
{
    mechanism m = empty_mechanism();
    km_body_def point = km_body_def_default();
    point.mass = 1;
    point.com = (km_vec3){0.3, 0.1, -0.7};
    add_body(&m, point);
    finish(&m);
    assert_fails(km_state_realize(m.state, KM_STAGE_ACCELERATION, &failure), KM_ERR_INPUT,
                 "\"b1\" can move on its free");
    discard(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(velocities_and_accelerations_are_the_derivatives_of_the_poses),
        cmocka_unit_test(the_mass_matrix_gives_the_kinetic_energy_and_its_inverse_undoes_it),
        cmocka_unit_test(inverse_dynamics_finds_no_force_missing_from_forward_dynamics),
        cmocka_unit_test(constraints_stay_met_and_act_only_through_their_multipliers),
        cmocka_unit_test(the_count_of_independent_constraints_is_the_rank_of_their_jacobian),
        cmocka_unit_test(compliance_is_the_diagonal_of_the_inverse_mass),
        cmocka_unit_test(a_pin_and_a_rod_both_carry_a_pendulums_tension),
        cmocka_unit_test(a_mobility_that_moves_no_mass_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
