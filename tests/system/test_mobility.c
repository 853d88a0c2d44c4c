/* Molecules as bodies, mostly on the RNA hairpin in inputs/. */
#include "support/check.h"
#include "support/mechanism.h"
#include "support/models.h"

#include "base/math/constants.h"
#include "molecule/molecules.h"
#include "system/state/state.h"

enum { ATOMS = 447, NUCLEOTIDES = 14 };

static km_molecules *hairpin;

static int load_hairpin(void **fixture)
{
    (void)fixture;
    km_molecule_def entry = km_molecule_def_default();
    km_molecules_def def = km_molecules_def_default();
    entry.structure = KM_SOURCE_DIR "/inputs/2koc.pdb";
    def.entries = &entry;
    def.n_entries = 1;
    return km_molecules_create(&def, &hairpin, &failure);
}

static int free_hairpin(void **fixture)
{
    (void)fixture;
    km_molecules_destroy(hairpin);
    return 0;
}

static mechanism unfinished(const km_molecules *molecules, km_mobility_def mobility, bool with_field)
{
    mechanism m = empty_mechanism();
    km_forcefield_def field = km_forcefield_def_default();
    field.solvent = KM_SOLVENT_OBC2;
    assert_ok(km_system_add_molecules(m.system, molecules, &mobility, with_field ? &field : NULL, &failure));
    return m;
}

static mechanism model(km_mobility_def mobility, bool with_field)
{
    mechanism m = unfinished(hairpin, mobility, with_field);
    finish(&m);
    return m;
}

static int dof_of(mechanism *m)
{
    int rank = 0;
    assert_ok(km_state_realize(m->state, KM_STAGE_POSITION, &failure));
    assert_ok(km_state_independent_constraints(m->state, &rank, &failure));
    return m->nu - rank;
}

static const km_region stem[] = {{.select = "resid 1-5 10-14", .as = KM_MOBILITY_RIGID}};
static const km_region mixture[] = {{.select = "resid 1-3", .as = KM_MOBILITY_FIXED},
                                    {.select = "resid 7-8", .as = KM_MOBILITY_CARTESIAN},
                                    {.select = "resid 12-14", .as = KM_MOBILITY_RIGID}};

static const km_mobility_def mobilities[] = {
    {.base = KM_MOBILITY_TORSION},
    {.base = KM_MOBILITY_CARTESIAN},
    {.base = KM_MOBILITY_RIGID},
    {.base = KM_MOBILITY_FIXED},
    {.regions = stem, .n_regions = 1, .hydrogen_mass = 3, .added_inertia = 0.1},
    {.regions = stem, .n_regions = 1, .loops_by_forces = true},
    {.puckering = true},
    {.regions = mixture, .n_regions = 3, .constrain = KM_CONSTRAIN_H_BONDS},
    {.base = KM_MOBILITY_CARTESIAN, .constrain = KM_CONSTRAIN_ALL_BONDS},
};
enum { TORSION, CARTESIAN, RIGID, FIXED, STEM, STEM_BY_FORCES, PUCKERING, MIXTURE, ALL_BONDS, N_MOBILITIES };

TEST(freedoms_are_as_counted_by_hand)
{
    /* A nucleotide has six backbone bonds of which the sugar's is rigid, the glycosidic bond and the 2' hydroxyl.
     * The 5' end has no phosphate, so lacks two; eleven of the bases have an amino group. */
    const int turning = 7 * NUCLEOTIDES - 2 + 11;
    const int dof[] = {[TORSION] = 6 + turning, [CARTESIAN] = 3 * ATOMS, [RIGID] = 6, [FIXED] = 0};
    for (int k = TORSION; k <= FIXED; k++) {
        mechanism m = model(mobilities[k], false);
        assert_int_equal(dof_of(&m), dof[k]);
        discard(&m);
    }
    /* The loop UUCG keeps its own 7 each and 2 amino groups, and gains the bond to the stem; closing it takes 6. */
    mechanism m = model(mobilities[STEM], false);
    assert_int_equal(km_system_count(m.system).loops, 1);
    assert_int_equal(dof_of(&m), 6 + 7 * 4 + 2 + 1 - 6);
    discard(&m);
    m = model(mobilities[PUCKERING], false);
    assert_int_equal(km_system_count(m.system).loops, NUCLEOTIDES);
    assert_int_equal(dof_of(&m), dof[TORSION] + 3 * NUCLEOTIDES);
    discard(&m);
    m = model(mobilities[ALL_BONDS], false);
    assert_int_equal(dof_of(&m), 3 * ATOMS - hairpin->structure.n_bonds);
    discard(&m);
}

TEST(the_energy_and_the_positions_do_not_depend_on_the_mobility)
{
    double first = 0;
    for (int k = 0; k < N_MOBILITIES; k++) {
        mechanism m = model(mobilities[k], true);
        const double energy = total_energy(m.state);
        first = k ? first : energy;
        assert_close(energy, first, 2e-6 * fabs(first)); /* single precision in the pairs */
        km_vec3 x[ATOMS];
        assert_ok(km_state_atom_positions(m.state, x, &failure));
        for (int i = 0; i < ATOMS; i++)
            assert_near(x[i], hairpin->structure.positions[i], 1e-12);
        discard(&m);
    }
}

static km_spatial momentum_of(const mechanism *m)
{
    km_vec3 x[ATOMS], v[ATOMS];
    km_spatial sum = {0};
    assert_ok(km_state_realize(m->state, KM_STAGE_VELOCITY, &failure));
    assert_ok(km_state_atom_positions(m->state, x, &failure));
    assert_ok(km_state_atom_velocities(m->state, v, &failure));
    for (int i = 0; i < ATOMS; i++) {
        const km_vec3 p = km_scale(km_system_atom_masses(m->system)[i], v[i]);
        sum = (km_spatial){km_add(sum.angular, km_cross(x[i], p)), km_add(sum.linear, p)};
    }
    return sum;
}

TEST(free_flight_keeps_momentum_bond_lengths_and_angles)
{
    km_mobility_def mobility = mobilities[STEM];
    mobility.added_inertia = 0;
    mechanism m = model(mobility, false);
    assert_ok(km_state_draw_velocities(m.state, 300, &failure));
    const km_spatial before = momentum_of(&m);
    const double energy = total_energy(m.state);
    run_for(m.state, fixed_steps(KM_METHOD_VERLET, 0.004), 2);
    assert_near(momentum_of(&m).linear, before.linear, 1e-5 * km_norm(before.linear));
    assert_near(momentum_of(&m).angular, before.angular, 1e-5 * km_norm(before.angular));
    assert_close(total_energy(m.state), energy, 1e-3 * energy);

    km_vec3 x[ATOMS];
    const km_vec3 *start = hairpin->structure.positions;
    assert_ok(km_state_atom_positions(m.state, x, &failure));
    for (int a = 0; a < hairpin->parameters.n_angles; a++)
        for (int side = 0; side < 3; side++) {
            const int i = hairpin->parameters.angles[a].atom[side],
                      j = hairpin->parameters.angles[a].atom[(side + 1) % 3];
            assert_close(km_distance(x[i], x[j]), km_distance(start[i], start[j]), 1e-6);
        }
    discard(&m);
}

/* A second-order method's error in energy falls fourfold when the step is halved. */
TEST(every_mobility_conserves_energy_to_second_order)
{
    for (int k = 0; k < N_MOBILITIES; k++) {
        mechanism m = model(mobilities[k], true);
        run_for(m.state, fixed_steps(KM_METHOD_VERLET, 1e-4), 0); /* assembles */
        assert_ok(km_state_draw_velocities(m.state, 300, &failure));
        const double start = total_energy(m.state);
        double error[2];
        for (int halved = 0; halved < 2; halved++) {
            km_state *copy;
            assert_ok(km_state_create(m.system, 1, &copy, &failure));
            assert_ok(km_state_copy(copy, m.state, &failure));
            run_for(copy, fixed_steps(KM_METHOD_VERLET, halved ? 5e-4 : 1e-3), 0.012);
            error[halved] = total_energy(copy) - start;
            km_state_destroy(copy);
        }
        assert_close(error[1], error[0] / 4, 0.05 * fabs(error[0]) + 0.02); /* the field's rounding */
        discard(&m);
    }
}

/* Gravity at half strength, which acts on the fixed atoms too. */
static mechanism partly_fixed(bool with_field)
{
    mechanism m = unfinished(hairpin, (km_mobility_def){KM_MOBILITY_TORSION, mixture, .n_regions = 3}, with_field);
    assert_ok(km_system_name_forces(m.system, "weight", &failure));
    assert_ok(km_system_add_gravity(m.system, (km_vec3){0, 0, -2}, &failure));
    finish(&m);
    assert_ok(km_state_set_strength(m.state, 0, 0.5, &failure));
    return m;
}

TEST(dynamics_neither_places_the_fixed_atoms_nor_sums_their_forces)
{
    mechanism m = partly_fixed(false);
    assert_ok(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure));
    double energy, of_atoms = 0;
    assert_ok(km_state_potential_energy(m.state, &energy, NULL, &failure));
    for (int i = 0; i < ATOMS; i++)
        of_atoms += km_system_atom_masses(m.system)[i] * m.state->atom_positions[i].z;
    assert_close(energy, of_atoms, 1e-9);

    m.state->atom_positions[0].x = m.state->of_position.atom[0].x = 123;
    run_for(m.state, fixed_steps(KM_METHOD_LANGEVIN, 1e-3), 0.02);
    assert_close(m.state->atom_positions[0].x, 123, 0);
    assert_close(m.state->of_position.atom[0].x, 123, 0);
    discard(&m);
}

TEST(the_fixed_atoms_have_their_forces_when_asked_and_asking_changes_no_path)
{
    mechanism watched = partly_fixed(true), alone = partly_fixed(true);
    static km_vec3 forces[2][ATOMS];
    for (int leg = 0; leg < 2; leg++) {
        assert_ok(km_state_realize(watched.state, KM_STAGE_REPORT, &failure));
        run_for(watched.state, fixed_steps(KM_METHOD_VERLET, 1e-3), 0.01);
        run_for(alone.state, fixed_steps(KM_METHOD_VERLET, 1e-3), 0.01);
    }
    assert_memory_equal(km_state_u(watched.state), km_state_u(alone.state), (size_t)alone.nu * sizeof(double));
    assert_fails(km_state_atom_forces(alone.state, forces[0], &failure), KM_ERR_STAGE, "fixed atoms");

    km_state *fresh;
    assert_ok(km_state_create(alone.system, 1, &fresh, &failure));
    assert_ok(km_state_copy(fresh, alone.state, &failure));
    km_spatial reaction[2];
    for (int k = 0; k < 2; k++) {
        km_state *used = k ? fresh : alone.state;
        assert_ok(km_state_realize(used, KM_STAGE_REPORT, &failure));
        assert_ok(km_state_atom_forces(used, forces[k], &failure));
        assert_ok(km_state_joint_reaction(used, 1, &reaction[k], &failure));
    }
    assert_true(km_norm(forces[0][0]) > 1);
    assert_memory_equal(forces[0], forces[1], sizeof forces[0]);
    assert_memory_equal(&reaction[0], &reaction[1], sizeof reaction[0]);
    km_state_destroy(fresh);
    discard(&watched);
    discard(&alone);
}

/* Whether the first atoms of two selections are in one body, with all else Cartesian. */
static void assert_joined(const km_molecules *molecules, km_region region, const char *a, const char *b, bool joined)
{
    km_cut cut;
    const km_mobility_def mobility = {KM_MOBILITY_CARTESIAN, &region, .n_regions = 1};
    assert_ok(km_cut_create(molecules, &mobility, &cut, &failure));
    km_atom_set first, second;
    assert_ok(km_list_selected(&molecules->structure, a, &cut.arena, &first, &failure));
    assert_ok(km_list_selected(&molecules->structure, b, &cut.arena, &second, &failure));
    assert_true(cut.owner[first.atoms[0]] >= 0 && cut.owner[second.atoms[0]] >= 0);
    assert_int_equal(cut.owner[first.atoms[0]] == cut.owner[second.atoms[0]], joined);
    km_arena_free(&cut.arena);
}

TEST(a_chain_is_one_body_across_its_gaps_and_apart_from_its_namesakes)
{
    km_molecule_def entries[] = {km_molecule_def_default(), km_molecule_def_default()};
    entries[0].structure = entries[1].structure = PROTEIN_FILE;
    entries[0].select = "protein and not (chain A and resid 60-70)";
    entries[0].open_gaps = true;
    entries[1].select = "chain B";
    km_molecules_def def = km_molecules_def_default();
    def.entries = entries;
    def.n_entries = 2;
    km_molecules *molecules;
    assert_ok(km_molecules_create(&def, &molecules, &failure));
    assert_int_equal(molecules->structure.n_molecules, 4);
    char last[32];
    snprintf(last, sizeof last, "index %d", molecules->structure.n_atoms - 1);
    const km_region chains = {.select = "all", .as = KM_MOBILITY_RIGID, .per_chain = true};
    assert_joined(molecules, chains, "chain A and resid 30", "chain A and resid 100", true);
    assert_joined(molecules, chains, "chain A", "chain B", false);
    assert_joined(molecules, chains, "chain B", last, false);
    km_molecules_destroy(molecules);
}

/* The residues are those of MDTraj's DSSP. */
TEST(secondary_makes_a_body_of_each_helix_and_each_sheet)
{
    km_molecules *kinase = load_entry((km_molecule_def){.structure = KM_SOURCE_DIR "/inputs/adk-open.pdb.gz"});
#define HELICES "13-24 31-40 44-54 61-71 76-78 90-98 113-121 161-188 202-213"
#define SHEETS "2-7 28-30 81-84 105-110 192-197 123-126 131-134"
    assert_int_equal(count_selected(kinase, "secondary"), count_selected(kinase, "resid " HELICES " " SHEETS));
    assert_int_equal(count_selected(kinase, "secondary and not resid " HELICES " " SHEETS), 0);
    const km_region region = {.select = "secondary", .as = KM_MOBILITY_RIGID};
    assert_joined(kinase, region, "resid 28", "resid 197", true);  /* the edges of a parallel sheet */
    assert_joined(kinase, region, "resid 123", "resid 134", true); /* a hairpin */
    assert_joined(kinase, region, "resid 161", "resid 188", true);
    assert_joined(kinase, region, "resid 30", "resid 31", false);
    assert_joined(kinase, region, "resid 2", "resid 123", false);
    assert_joined(kinase, region, "resid 13", "resid 44", false);
    km_molecules_destroy(kinase);

    const km_mobility_def mobility = {KM_MOBILITY_TORSION, &region, .n_regions = 1};
    mechanism m = empty_mechanism();
    assert_fails(km_system_add_molecules(m.system, hairpin, &mobility, NULL, &failure), KM_ERR_INPUT, "protein");
    km_system_destroy(m.system);
}

TEST(a_state_passes_to_a_freer_mobility_and_back_unchanged)
{
    mechanism bodies = model(mobilities[STEM], false), atoms = model(mobilities[CARTESIAN], false);
    assert_ok(km_state_draw_velocities(bodies.state, 300, &failure));
    run_for(bodies.state, fixed_steps(KM_METHOD_VERLET, 0.01), 0.2);
    km_vec3 x[2][ATOMS], v[2][ATOMS];
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(km_state_realize(bodies.state, KM_STAGE_VELOCITY, &failure));
        assert_ok(km_state_atom_positions(bodies.state, x[pass], &failure));
        assert_ok(km_state_atom_velocities(bodies.state, v[pass], &failure));
        assert_ok(km_state_copy(atoms.state, bodies.state, &failure));
        assert_ok(km_state_copy(bodies.state, atoms.state, &failure));
    }
    for (int i = 0; i < ATOMS; i++) {
        assert_near(x[1][i], x[0][i], 1e-12);
        assert_near(v[1][i], v[0][i], 1e-5); /* the loop was open by up to 1e-7 nm */
    }
    assert_close(km_state_time(atoms.state), 0.2, 1e-15);
    discard(&bodies);
    discard(&atoms);
}

TEST(thermal_velocities_give_each_freedom_its_share)
{
    enum { DRAWS = 200 };
    for (int k = STEM; k <= MIXTURE; k++) {
        mechanism m = model(mobilities[k], false);
        double sum = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            assert_ok(km_state_draw_velocities(m.state, 300, &failure));
            sum += total_energy(m.state);
        }
        const double samples = DRAWS * dof_of(&m);
        assert_close(2 * sum / samples / KM_BOLTZMANN, 300, 4 * 300 * sqrt(2 / samples));
        discard(&m);
    }
}

TEST(minimization_lowers_the_energy_within_the_mobility)
{
    mechanism m = model(mobilities[STEM], true);
    const double start = total_energy(m.state);
    km_minimize_def def = km_minimize_def_default();
    def.tolerance = 1;
    km_minimize_report report;
    assert_ok(km_minimize(m.state, &def, &report, &failure));
    assert_true(report.converged && report.energy < start);

    km_vec3 a[ATOMS];
    double squares = 0, violation;
    assert_ok(km_state_realize(m.state, KM_STAGE_ACCELERATION, &failure));
    assert_ok(km_state_atom_accelerations(m.state, a, &failure));
    assert_ok(km_state_constraint_error(m.state, &violation, &failure));
    for (int i = 0; i < ATOMS; i++)
        squares += pow(km_system_atom_masses(m.system)[i] * km_norm(a[i]), 2);
    assert_true(sqrt(squares / (3 * ATOMS)) < 1.2); /* the minimizer takes a body's atoms as equal in mass */
    assert_true(violation < 1e-6);
    discard(&m);
}

TEST(constraints_hold_atoms_whatever_carries_them)
{
    for (int k = TORSION; k <= CARTESIAN; k++) {
        mechanism m = unfinished(hairpin, mobilities[k], false);
        km_constraint_def rod = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
        km_constraint_def ball = km_constraint_def_default(KM_CONSTRAINT_BALL);
        rod.a = ball.a = km_point_at_atom(5);
        rod.b = km_point_at_atom(400);
        rod.length = 1;
        ball.b.index = add_body(&m, plain_body(KM_MOBILIZER_SLIDER));
        assert_ok(km_system_add_constraint(m.system, &rod, &failure));
        assert_ok(km_system_add_constraint(m.system, &ball, &failure));
        finish(&m);
        km_vec3 x[ATOMS];
        run_for(m.state, fixed_steps(KM_METHOD_LANGEVIN, 0.002), 0.2);
        assert_ok(km_state_atom_positions(m.state, x, &failure));
        assert_close(km_distance(x[5], x[400]), 1, 1e-6);
        assert_near(x[5], ((km_vec3){km_state_q(m.state)[0], 0, 0}), 1e-6);
        discard(&m);
    }
}

TEST(a_lone_atom_has_three_freedoms_and_a_straight_molecule_five)
{
    km_molecules lone = {0};
    km_structure *s = &lone.structure;
    *s = (km_structure){.n_atoms = 3,
                        .n_bonds = 1,
                        .atoms = (km_atom[3]){{.element = 8}, {.element = 8}, {.element = 11}},
                        .positions = (km_vec3[]){{0, 0, 0}, {0.04, 0.08, 0.08}, {1, 0, 0}},
                        .bonds = (km_bond[]){{{0, 1}}}};
    lone.parameters.atoms = (km_atom_parameters[]){{.mass = 16}, {.mass = 16}, {.mass = 23}};
    assert_true(km_structure_connect(s));
    mechanism m = unfinished(&lone, mobilities[TORSION], false);
    finish(&m);
    assert_int_equal(dof_of(&m), 8);

    const km_vec3 across = {0.4, -0.2, 0}; /* at right angles to the bond, which is 0.12 long */
    assert_ok(km_state_set_atom_velocities(m.state, (km_vec3[]){across, km_neg(across), {0, 0, 0}}, &failure));
    const double half_turn = KM_PI * 0.06 / km_norm(across);
    run_for(m.state, fixed_steps(KM_METHOD_VERLET, half_turn / 100), half_turn);
    km_vec3 x[3];
    assert_ok(km_state_atom_positions(m.state, x, &failure));
    assert_near(x[0], s->positions[1], 1e-7);
    discard(&m);
    km_arena_free(&s->arena);
}

TEST(a_region_that_selects_nothing_and_a_mass_too_great_are_refused)
{
    mechanism m = empty_mechanism();
    km_mobility_def mobility = {.regions = &(km_region){.select = "resid 99"}, .n_regions = 1};
    assert_fails(km_system_add_molecules(m.system, hairpin, &mobility, NULL, &failure), KM_ERR_INPUT,
                 "selects no atoms");
    mobility = (km_mobility_def){.hydrogen_mass = 8};
    assert_fails(km_system_add_molecules(m.system, hairpin, &mobility, NULL, &failure), KM_ERR_INPUT,
                 "lower hydrogen_mass");
    discard(&m);
}

TEST(too_long_a_step_stops_at_once_and_names_atoms)
{
    for (int k = TORSION; k <= CARTESIAN; k++) {
        mechanism m = model(mobilities[k], true);
        const km_dynamics_def def = fixed_steps(KM_METHOD_LANGEVIN, 0.05);
        km_dynamics *dynamics;
        assert_ok(km_dynamics_create(m.state, &def, &dynamics, &failure));
        assert_fails(km_dynamics_advance(dynamics, 100, &failure), KM_ERR_NUMERIC, "in chain A");
        assert_true(km_dynamics_summary(dynamics).steps < 50);
        km_dynamics_destroy(dynamics);
        discard(&m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(freedoms_are_as_counted_by_hand),
        cmocka_unit_test(the_energy_and_the_positions_do_not_depend_on_the_mobility),
        cmocka_unit_test(free_flight_keeps_momentum_bond_lengths_and_angles),
        cmocka_unit_test(every_mobility_conserves_energy_to_second_order),
        cmocka_unit_test(dynamics_neither_places_the_fixed_atoms_nor_sums_their_forces),
        cmocka_unit_test(the_fixed_atoms_have_their_forces_when_asked_and_asking_changes_no_path),
        cmocka_unit_test(a_chain_is_one_body_across_its_gaps_and_apart_from_its_namesakes),
        cmocka_unit_test(secondary_makes_a_body_of_each_helix_and_each_sheet),
        cmocka_unit_test(a_state_passes_to_a_freer_mobility_and_back_unchanged),
        cmocka_unit_test(thermal_velocities_give_each_freedom_its_share),
        cmocka_unit_test(minimization_lowers_the_energy_within_the_mobility),
        cmocka_unit_test(constraints_hold_atoms_whatever_carries_them),
        cmocka_unit_test(a_lone_atom_has_three_freedoms_and_a_straight_molecule_five),
        cmocka_unit_test(a_region_that_selects_nothing_and_a_mass_too_great_are_refused),
        cmocka_unit_test(too_long_a_step_stops_at_once_and_names_atoms),
    };
    return cmocka_run_group_tests(tests, load_hairpin, free_hairpin);
}
