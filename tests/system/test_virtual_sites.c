/* Virtual sites, against the formulas of the GROMACS manual and against finite differences. */
#include "support/check.h"

#include "base/math/box.h"
#include "molecule/molecules.h"
#include "molecule/space/whole.h"
#include "molecule/virtual_sites.h"
#include "support/samples.h"
#include "support/slopes.h"
#include "system/state/state.h"

#include <kinemol/kinemol.h>

#include <stdlib.h>
#include <string.h>

/* Atom 0 is a site that rests on two others. Then come a chain, and a site of each kind on its atoms I to L. */
enum { I = 2, J, K, L, CHAIN = 6, FIRST_SITE = CHAIN + 1, KINDS = KM_SITE_4FDN + 1, MEAN = FIRST_SITE + KINDS, N };
static const double a = 0.3, b = -0.45, c = 0.2;
static const km_vec3 chain[CHAIN] = {{0, 0, 0},          {0.15, 0, 0},       {0.2, 0.14, 0},
                                     {0.35, 0.15, 0.05}, {0.38, 0.25, 0.16}, {0.53, 0.27, 0.14}};

/* Springs tie each site to an end of the chain. */
static km_molecules *unfinished_chain(void)
{
    km_vec3 positions[N] = {{0}};
    double masses[N] = {0};
    int bonds[2 * CHAIN];
    for (int i = 0, *next = bonds; i < CHAIN; i++) {
        positions[i + 1] = chain[i];
        masses[i + 1] = 12;
        *next++ = i + 1, *next++ = i + 2;
    }
    const km_topology_def def = {
        .n_atoms = N, .positions = positions, .masses = masses, .bonds = bonds, .n_bonds = CHAIN - 1};
    km_molecules *m;
    assert_ok(km_molecules_from_arrays(&def, &m, &failure));
    km_add_virtual_site(&m->parameters, KM_SITE_3OUT, 0, (int[]){MEAN, I, FIRST_SITE + KM_SITE_3OUT},
                        (double[]){a, b, c});
    for (int kind = 0; kind < KINDS; kind++)
        km_add_virtual_site(&m->parameters, kind, FIRST_SITE + kind, (int[]){I, J, K, L}, (double[]){a, b, c});
    km_add_average_site(&m->parameters, MEAN, 3, (int[]){J, K, L}, (double[]){1, 2, 5});
    for (int i = 0; i < N; i++)
        if (masses[i] == 0)
            km_parameters_add_bond(&m->parameters, (km_bond_term){{i, i % 2 ? 1 : CHAIN}, 100 + 10 * i, 0.1});
    return m;
}

static km_molecules *finished_chain(void)
{
    km_molecules *m = unfinished_chain();
    assert_ok(km_finish_virtual_sites(&m->structure, &m->parameters, NULL, &failure));
    return m;
}

static km_vec3 out_of_plane(km_vec3 i, km_vec3 j, km_vec3 k)
{
    const km_vec3 ij = km_sub(j, i), ik = km_sub(k, i);
    return km_add_scaled(km_add_scaled(km_add_scaled(i, a, ij), b, ik), c, km_cross(ij, ik));
}

static void assert_as_in_the_manual(const km_vec3 x[])
{
    const km_vec3 ij = km_sub(x[J], x[I]), ik = km_sub(x[K], x[I]), il = km_sub(x[L], x[I]), jk = km_sub(x[K], x[J]);
    const km_vec3 across = km_add_scaled(jk, -km_dot(ij, jk) / km_dot(ij, ij), ij);
    const km_vec3 from_i[KINDS] = {
        [KM_SITE_2] = km_scale(a, ij),
        [KM_SITE_2FD] = km_scale(a, km_unit(ij)),
        [KM_SITE_3] = km_add_scaled(km_scale(a, ij), b, ik),
        [KM_SITE_3FD] = km_scale(b, km_unit(km_add_scaled(ij, a, jk))),
        [KM_SITE_3FAD] = km_add_scaled(km_scale(b * cos(a), km_unit(ij)), b * sin(a), km_unit(across)),
        [KM_SITE_3OUT] = km_sub(out_of_plane(x[I], x[J], x[K]), x[I]),
        [KM_SITE_4FD] = km_scale(c, km_unit(km_add_scaled(km_add_scaled(ij, a, jk), b, km_sub(x[L], x[J])))),
        [KM_SITE_4FDN] = km_scale(c, km_unit(km_cross(km_sub(km_scale(a, ik), ij), km_sub(km_scale(b, il), ij))))};
    for (int kind = 0; kind < KINDS; kind++)
        assert_near(x[FIRST_SITE + kind], km_add(x[I], from_i[kind]), 1e-13);
    assert_near(x[MEAN], km_scale(1.0 / 8, km_add_scaled(km_add_scaled(x[J], 2, x[K]), 5, x[L])), 1e-13);
    assert_near(x[0], out_of_plane(x[MEAN], x[I], x[FIRST_SITE + KM_SITE_3OUT]), 1e-13);
}

static km_state *state_of(const km_molecules *m, km_mobility_def mobility, km_forcefield_def field, int threads)
{
    km_system *system;
    km_state *state;
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, m, &mobility, &field, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, threads, &state, &failure));
    return state;
}

static void discard(km_state *state)
{
    km_system *system = (km_system *)state->system;
    km_state_destroy(state);
    km_system_destroy(system);
}

/* Moves on for a time at the state's acceleration, to second order. */
static void move_on(km_state *state, const km_state *from, double time)
{
    const km_tree *tree = from->kin.tree;
    double step[3 * N];
    km_state_set_q(state, from->kin.q);
    for (int j = 0; j < tree->nu; j++) {
        step[j] = time * (from->kin.u[j] + time / 2 * from->u_dot[j]);
        state->kin.u[j] = from->kin.u[j] + time * from->u_dot[j];
    }
    km_tree_move(tree, step, state->kin.q);
    km_state_place(state, KM_STAGE_VELOCITY);
}

static void assert_motion_is_the_rate_of_the_positions(km_state *state)
{
    const double time = 1e-6;
    km_vec3 velocity[N], acceleration[N], x[2][N], v[2][N];
    km_state *other;
    assert_ok(km_state_draw_velocities(state, 300, &failure));
    assert_ok(km_state_realize(state, KM_STAGE_ACCELERATION, &failure));
    assert_ok(km_state_atom_velocities(state, velocity, &failure));
    assert_ok(km_state_atom_accelerations(state, acceleration, &failure));
    assert_ok(km_state_create(state->system, 1, &other, &failure));
    for (int side = 0; side < 2; side++) {
        move_on(other, state, side ? time : -time);
        assert_ok(km_state_atom_positions(other, x[side], &failure));
        assert_ok(km_state_atom_velocities(other, v[side], &failure));
        assert_as_in_the_manual(x[side]);
    }
    for (int i = 0; i < N; i++) { /* the square of the time, by rates of up to 30/ps, and rounding over the time */
        assert_near(velocity[i], km_scale(0.5 / time, km_sub(x[1][i], x[0][i])), 1e-7);
        assert_near(acceleration[i], km_scale(0.5 / time, km_sub(v[1][i], v[0][i])), 1e-5);
    }
    km_state_destroy(other);
}

TEST(sites_follow_their_parents_and_pass_on_their_forces_in_any_mobility)
{
    static const km_region first_five = {.select = "not index 6", .as = KM_MOBILITY_RIGID};
    static const km_region first_three = {.select = "index 1 to 3", .as = KM_MOBILITY_FIXED};
    const km_mobility_def mobilities[] = {{.base = KM_MOBILITY_CARTESIAN},
                                          {.base = KM_MOBILITY_TORSION},
                                          {.base = KM_MOBILITY_CARTESIAN, .regions = &first_five, .n_regions = 1},
                                          {.base = KM_MOBILITY_CARTESIAN, .regions = &first_three, .n_regions = 1}};
    const int dof[] = {18, 9, 9, 9};
    km_molecules *m = finished_chain();
    assert_int_equal(m->structure.n_molecules, 1);
    assert_as_in_the_manual(m->structure.positions);
    double energies[4];
    for (int k = 0; k < 4; k++) {
        km_state *state = state_of(m, mobilities[k], km_forcefield_def_default(), 1);
        km_vec3 forces[N];
        assert_int_equal(state->kin.tree->nu, dof[k]);
        assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
        assert_ok(km_state_potential_energy(state, &energies[k], NULL, &failure));
        assert_close(energies[k], energies[0], 1e-10);
        assert_ok(km_state_atom_forces(state, forces, &failure));
        assert_close(km_norm(forces[0]) + km_norm(forces[MEAN]), 0, 0);
        assert_close(worst_slope_error(state, 1e-6), 0, 1e-8);
        assert_motion_is_the_rate_of_the_positions(state);
        discard(state);
    }
    km_molecules_destroy(m);
}

TEST(a_site_is_built_from_a_molecule_that_the_box_has_cut)
{
    const km_mat3 box = {{{3, 0, 0}, {1, 3, 0}, {0, 0, 3}}};
    km_molecules *m = unfinished_chain();
    km_vec3 *x = m->structure.positions;
    x[J] = km_add(x[J], box.row[1]);
    x[L] = km_sub(x[L], box.row[2]);
    int moved = 0;
    assert_ok(km_finish_virtual_sites(&m->structure, &m->parameters, &box, &failure));
    assert_ok(km_make_molecules_whole(&m->structure, &box, &moved, &failure));
    assert_as_in_the_manual(x);
    km_molecules_destroy(m);
}

TEST(faulty_sites_are_refused)
{
    const char *const words[] = {"constructed twice", "has a mass", "circle of sites", "has no position"};
    for (int fault = 0; fault < 4; fault++) {
        km_molecules *m = unfinished_chain();
        km_virtual_sites *all = &m->parameters.virtual_sites;
        if (fault < 2)
            km_add_virtual_site(&m->parameters, KM_SITE_1, fault ? 1 : MEAN, (int[]){I}, NULL);
        else if (fault == 2)
            all->parents[all->n_parents - 1].atom = 0;
        else
            m->structure.positions[J] = m->structure.positions[I];
        assert_fails(km_finish_virtual_sites(&m->structure, &m->parameters, NULL, &failure), KM_ERR_INPUT,
                     words[fault]);
        km_molecules_destroy(m);
    }

    km_molecules *m = finished_chain();
    km_system *system;
    km_constraint_def ball = km_constraint_def_default(KM_CONSTRAINT_BALL);
    ball.b = km_point_at_atom(MEAN);
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, m, &(km_mobility_def){0}, NULL, &failure));
    assert_fails(km_system_add_constraint(system, &ball, &failure), KM_ERR_INPUT, "is a virtual site");
    km_system_destroy(system);
    km_molecules_destroy(m);
}

/* Four-site waters on a lattice, with a spring from each site to the next water in place of the nonbonded terms. */
static km_molecules *waters(int count)
{
    static const char *const names[] = {"O", "H1", "H2", "M"}, *const elements[] = {"O", "H", "H", ""};
    const km_vec3 positions[] = {{0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 0}};
    const km_terms_def terms[] = {{"bond", 2, (int[]){0, 1, 0, 2}, (double[]){1e5, 0.1, 1e5, 0.1}},
                                  {"angle", 1, (int[]){1, 0, 2}, (double[]){400, acos(0)}}};
    const km_topology_def def = {.n_atoms = 4,
                                 .positions = positions,
                                 .masses = (double[]){16, 1, 1, 0},
                                 .names = names,
                                 .elements = elements,
                                 .residue_names = (const char *[]){"HOH", "HOH", "HOH", "HOH"},
                                 .bonds = terms[0].atoms,
                                 .n_bonds = 2,
                                 .terms = terms,
                                 .n_terms = 2};
    km_molecules *one, *all = calloc(1, sizeof *all);
    assert_ok(km_molecules_from_arrays(&def, &one, &failure));
    km_add_virtual_site(&one->parameters, KM_SITE_3, 3, (int[]){0, 1, 2}, (double[]){0.13, 0.13});
    for (int w = 0; w < count; w++) {
        const div_t row = div(w, 17), layer = div(row.quot, 17);
        for (int i = 0; i < 4; i++)
            one->structure.positions[i] = km_add_scaled(positions[i], 0.6, (km_vec3){row.rem, layer.rem, layer.quot});
        km_parameters_append(&all->parameters, 4 * w, &one->parameters, 4);
        km_structure_append(&all->structure, &one->structure, NULL);
        if (row.rem > 0)
            km_parameters_add_bond(&all->parameters, (km_bond_term){{4 * w - 1, 4 * w}, 500, 0.5});
    }
    all->periodic = true;
    all->structure.box = (km_mat3){{{11, 0, 0}, {0, 11, 0}, {0, 0, 11}}};
    assert_ok(km_finish_virtual_sites(&all->structure, &all->parameters, NULL, &failure));
    km_molecules_destroy(one);
    return all;
}

TEST(four_site_water_stays_rigid_and_resumes_to_the_bit_on_other_threads)
{
    enum { COUNT = 4200 }; /* enough for the sites to be divided */
    km_molecules *m = waters(COUNT);
    km_forcefield_def field = km_forcefield_def_default();
    field.nonbonded = KM_NONBONDED_CUTOFF;
    field.cutoff = 0.5;
    km_dynamics_def def = km_dynamics_def_default();
    def.time_step = 0.002;
    const char *path = sample_file("sites.checkpoint", "");
    km_state *states[2];
    for (int k = 0; k < 2; k++) {
        km_dynamics *dynamics;
        states[k] = state_of(m, (km_mobility_def){.base = KM_MOBILITY_TORSION, .hydrogen_mass = 3}, field, k + 1);
        assert_int_equal(states[k]->kin.tree->n_waters, COUNT);
        assert_int_equal(states[k]->system->n_site_parts, 3);
        assert_ok(km_dynamics_create(states[k], &def, &dynamics, &failure));
        if (k == 0) {
            assert_ok(km_dynamics_advance(dynamics, 0.004, &failure));
            assert_ok(km_checkpoint_save(path, states[k], dynamics, &failure));
        } else {
            assert_ok(km_checkpoint_load(path, 0, states[k], dynamics, NULL, &failure));
        }
        assert_ok(km_dynamics_advance(dynamics, 0.004, &failure));
        assert_int_equal(km_dynamics_summary(dynamics).dof, 6 * COUNT);
        km_dynamics_destroy(dynamics);
    }
    assert_true(km_distance(states[0]->atom_positions[3], m->structure.positions[3]) > 1e-5);
    assert_memory_equal(states[0]->atom_positions, states[1]->atom_positions, sizeof(km_vec3) * 4 * COUNT);
    discard(states[0]);
    discard(states[1]);
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sites_follow_their_parents_and_pass_on_their_forces_in_any_mobility),
        cmocka_unit_test(a_site_is_built_from_a_molecule_that_the_box_has_cut),
        cmocka_unit_test(faulty_sites_are_refused),
        cmocka_unit_test(four_site_water_stays_rigid_and_resumes_to_the_bit_on_other_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
