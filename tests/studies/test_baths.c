/* Rigid water, the barostat and the rescaling thermostat. */
#include "support/check.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "studies/dynamics/barostat.h"
#include "studies/dynamics/rescaling.h"
#include "support/synthetic.h"

#include <kinemol/kinemol.h>
#include <string.h>

#define BAR 0.0602214076 /* kJ/mol/nm^3 */

typedef struct run {
    km_system *system;
    km_state *state;
} run;

static run finish(km_system *system, int threads)
{
    run r = {.system = system};
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, threads, &r.state, &failure));
    return r;
}

static km_system *system_of(const km_molecules *molecules, km_mobility base, const km_forcefield_def *forcefield)
{
    km_system *system;
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = base;
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, molecules, &mobility, forcefield, &failure));
    return system;
}

static void destroy(run r)
{
    km_state_destroy(r.state);
    km_system_destroy(r.system);
}

static km_dynamics_report advance(run r, km_dynamics_def def, int steps)
{
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(r.state, &def, &dynamics, &failure));
    assert_ok(km_dynamics_advance(dynamics, steps * def.time_step, &failure));
    const km_dynamics_report report = km_dynamics_summary(dynamics);
    km_dynamics_destroy(dynamics);
    return report;
}

static km_dynamics_def def_of(km_method method, double time_step, int barostat_every)
{
    km_dynamics_def def = km_dynamics_def_default();
    def.method = method;
    def.time_step = time_step;
    def.barostat_every = barostat_every;
    return def;
}

/* A few hundred atoms: a short peptide in a small, slanted box of salt water. */
static km_molecules *solvated_peptide(void)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.protein = "DG";
    km_solvate_def solvate = km_solvate_def_default();
    solvate.salt = 0.5;
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry;
    def.n_entries = 1;
    def.periodic = true;
    def.box = (km_mat3){{{1.7, 0, 0}, {0.3, 1.7, 0}, {0.5, -0.4, 1.6}}};
    def.solvate = &solvate;
    km_molecules *molecules;
    assert_ok(km_molecules_create(&def, &molecules, &failure));
    return molecules;
}

static int count_selected(const km_molecules *molecules, const char *selection)
{
    bool chosen[1000];
    int count = 0;
    assert_in_range(km_molecules_atom_count(molecules), 1, 1000);
    assert_ok(km_molecules_select(molecules, selection, chosen, &failure));
    for (int i = 0; i < km_molecules_atom_count(molecules); i++)
        count += chosen[i];
    return count;
}

static km_system *in_water(const km_molecules *molecules)
{
    km_forcefield_def forcefield = km_forcefield_def_default();
    forcefield.nonbonded = KM_NONBONDED_PME;
    forcefield.cutoff = 0.7;
    return system_of(molecules, KM_MOBILITY_TORSION, &forcefield);
}

static void relax(run r)
{
    km_minimize_def def = km_minimize_def_default();
    def.max_iterations = 15;
    assert_ok(km_minimize(r.state, &def, NULL, &failure));
    assert_ok(km_state_draw_velocities(r.state, 300, &failure));
}

TEST(solvent_is_neutral_salted_and_clear_of_the_solute)
{
    km_molecules *molecules = solvated_peptide();
    const km_structure *s = &molecules->structure;
    double charge = 0;
    for (int i = 0; i < s->n_atoms; i++)
        charge += molecules->parameters.atoms[i].charge;
    assert_close(charge, 0, 1e-6);
    assert_int_equal(count_selected(molecules, "resname NA"), 2);
    assert_int_equal(count_selected(molecules, "resname CL"), 1);
    assert_close(count_selected(molecules, "water") / 3.0 / km_box_volume(&s->box), 29, 4); /* 33 less the gaps */
    for (int i = 0; i < s->n_atoms; i++)
        for (int j = 0; j < i; j++)
            if (s->molecule[i] != s->molecule[j] && s->atoms[i].element > 1 && s->atoms[j].element > 1)
                assert_true(km_norm(km_nearest_image(&s->box, km_sub(s->positions[i], s->positions[j]))) > 0.23);
    km_molecules_destroy(molecules);
}

/* A redundant constraint on the last water sends them all to the general solver. */
TEST(water_in_closed_form_moves_as_the_general_solver_has_it)
{
    km_molecules *molecules = solvated_peptide();
    const int n = km_molecules_atom_count(molecules);
    km_system *general = in_water(molecules);
    km_constraint_def again = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
    again.a = km_point_at_atom(n - 3), again.b = km_point_at_atom(n - 2), again.length = 0.09572;
    assert_ok(km_system_add_constraint(general, &again, &failure));
    const run runs[] = {finish(in_water(molecules), 1), finish(general, 1)};
    assert_int_equal(3 * runs[0].system->tree.n_waters, count_selected(molecules, "water"));
    assert_int_equal(runs[1].system->tree.n_waters, 0);

    km_dynamics_report reports[2];
    for (int k = 0; k < 2; k++) {
        relax(runs[k]);
        reports[k] = advance(runs[k], def_of(KM_METHOD_LANGEVIN, 0.002, 0), 5);
        assert_ok(km_state_realize(runs[k].state, KM_STAGE_ACCELERATION, &failure));
    }
    assert_int_equal(reports[0].dof, reports[1].dof);
    assert_close(reports[0].mean_temperature, reports[1].mean_temperature, 0.05);
    const km_vec3 *x = runs[0].state->atom_positions;
    for (int i = 0; i < n; i++)
        assert_near(x[i], runs[1].state->atom_positions[i], 1e-4);
    for (int j = runs[0].system->tree.particle_u; j < runs[0].system->tree.nu; j++)
        assert_close(runs[0].state->u_dot[j], runs[1].state->u_dot[j], 1); /* of hundreds */
    assert_close(km_distance(x[n - 2], x[n - 1]), 2 * 0.09572 * sin(104.52 * KM_PI / 360), 1e-7);
    destroy(runs[0]);
    destroy(runs[1]);
    km_molecules_destroy(molecules);
}

TEST(a_copy_goes_on_bit_for_bit_at_constant_pressure_on_several_threads)
{
    km_molecules *molecules = solvated_peptide();
    const run first = finish(in_water(molecules), 2);
    run copy = first;
    assert_ok(km_state_create(first.system, 2, &copy.state, &failure));
    km_dynamics_def def = def_of(KM_METHOD_BUSSI, 0.002, 2);
    def.coupling = KM_SEMI_ISOTROPIC;
    relax(first);
    advance(first, def, 6);
    assert_ok(km_state_copy(copy.state, first.state, &failure));
    advance(first, def, 14);
    def.pressure_every = 3; /* which only looks */
    assert_int_equal(advance(copy, def, 14).pressure_samples, 4);
    const km_vec3 *edge = km_state_box(first.state)->row;
    assert_true(edge[0].x != 1.7 && edge[0].x == edge[1].y && fabs(edge[2].z / edge[0].x - 1.6 / 1.7) > 1e-6);
    assert_memory_equal(km_state_box(first.state), km_state_box(copy.state), sizeof(km_mat3));
    assert_memory_equal(km_state_q(first.state), km_state_q(copy.state),
                        (size_t)first.system->tree.nq * sizeof(double));
    km_state_destroy(copy.state);
    destroy(first);
    km_molecules_destroy(molecules);
}

static double potential_of(km_state *state)
{
    double energy;
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(state, &energy, NULL, &failure));
    return energy;
}

/* With bodies, joints, rigid water and PME. A hot barostat accepts nearly any trial. */
TEST(the_pressure_is_the_slope_of_the_energy_by_the_barostats_own_strain)
{
    km_molecules *molecules = solvated_peptide();
    km_forcefield_def forcefield = km_forcefield_def_default();
    forcefield.nonbonded = KM_NONBONDED_PME, forcefield.cutoff = 0.7, forcefield.tolerance = 1e-5;
    forcefield.vdw_modifier = KM_VDW_POTENTIAL_SHIFT, forcefield.coulomb_modifier = KM_COULOMB_SHIFTED;
    const run r = finish(system_of(molecules, KM_MOBILITY_TORSION, &forcefield), 1);
    relax(r);
    assert_ok(km_state_draw_velocities(r.state, 0, &failure));
    km_arena arena = {0};
    km_pressure_units units;
    km_pressure_units_find(&units, r.system, &arena);
    for (int axis = 0; axis < 3; axis++) {
        km_dynamics_def def = def_of(KM_METHOD_LANGEVIN, 0.002, 1);
        def.coupling = KM_ANISOTROPIC, def.temperature = 1e9;
        def.fixed_axes[(axis + 1) % 3] = def.fixed_axes[(axis + 2) % 3] = true;
        km_barostat barostat;
        km_barostat_reserve(&barostat, r.system, &units, &def, &arena);
        barostat.step = 1e-3;
        double energy[2], volume[2], mean = 0;
        for (int end = 0; end < 2; end++) {
            for (int k = 0; end && k < 100 && fabs(km_box_volume(km_state_box(r.state)) / volume[0] - 1) < 1e-3; k++)
                assert_ok(km_barostat_try(&barostat, r.state, &failure));
            km_mat3 pressure;
            assert_ok(km_state_pressure(r.state, &pressure, &failure));
            mean += km_dot(pressure.row[axis], km_mat3_identity().row[axis]) / 2;
            energy[end] = potential_of(r.state), volume[end] = km_box_volume(km_state_box(r.state));
        }
        const double work = mean * BAR * (volume[1] - volume[0]);
        assert_true(fabs(work) > 1);
        assert_close(energy[0] - energy[1], work, 4e-3); /* the rounding of the energies */
    }
    km_arena_free(&arena);
    destroy(r);
    km_molecules_destroy(molecules);
}

enum { GAS_MOLECULES = 3, GAS_EDGE = 5 };

/* The volume scatters by half of itself, and takes about 70 trials to forget: the tolerance is four standard errors. */
static km_dynamics_report check_ideal_gas(km_dynamics_def def, double pressure, km_mat3 *last_box)
{
    km_molecules gas = synthetic_molecules(3, GAS_MOLECULES, 4);
    gas.periodic = true;
    gas.structure.box = km_box_scaled(&(km_mat3){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, GAS_EDGE);
    const run r = finish(system_of(&gas, KM_MOBILITY_RIGID, NULL), 1);
    km_state_place(r.state, KM_STAGE_POSITION);
    const double span = km_distance(r.state->atom_positions[0], r.state->atom_positions[3]);
    const double wanted = (GAS_MOLECULES + 1) * KM_BOLTZMANN * 300 / (BAR * pressure);
    const km_dynamics_report report = advance(r, def, 50000);
    assert_close(report.mean_volume, wanted, 0.08 * wanted);
    km_state_place(r.state, KM_STAGE_POSITION);
    assert_close(km_distance(r.state->atom_positions[0], r.state->atom_positions[3]), span, 1e-9);
    *last_box = *km_state_box(r.state);
    destroy(r);
    synthetic_free(&gas);
    return report;
}

TEST(an_ideal_gas_takes_the_volume_that_its_molecules_not_its_atoms_ask_for)
{
    km_mat3 box;
    km_dynamics_def def = def_of(KM_METHOD_LANGEVIN, 0.002, 1);
    def.friction = 20, def.pressure_every = 10;
    const km_dynamics_report report = check_ideal_gas(def, 1, &box);
    assert_close(report.mean_pressure.row[0].x, 1, 0.1); /* N kT <1 / V> */
    assert_true(box.row[0].x == box.row[1].y && box.row[0].x == box.row[2].z);
}

TEST(at_constant_height_a_surface_tension_acts_as_a_lower_pressure)
{
    km_mat3 box;
    km_dynamics_def def = def_of(KM_METHOD_LANGEVIN, 0.002, 1);
    def.coupling = KM_SEMI_ISOTROPIC, def.fixed_axes[2] = true;
    def.axis_pressures[0] = def.axis_pressures[1] = 3, def.surface_tension = 5;
    check_ideal_gas(def, 3 - 5.0 / GAS_EDGE, &box);
    assert_true(box.row[0].x == box.row[1].y && box.row[2].z == GAS_EDGE);

    def.axis_pressures[1] = 2;
    assert_fails(km_barostat_check(&def, &failure), KM_ERR_INPUT, "x and y are scaled alike");
    def.coupling = KM_ANISOTROPIC;
    assert_fails(km_barostat_check(&def, &failure), KM_ERR_INPUT, "needs semi-isotropic");
}

TEST(rescaling_gives_the_kinetic_energy_its_canonical_mean_and_variance)
{
    enum { ATOMS = 2, DOF = 3 * ATOMS, DRAWS = 40000 };
    km_molecules gas = synthetic_molecules(3, ATOMS, 1);
    const run r = finish(system_of(&gas, KM_MOBILITY_CARTESIAN, NULL), 1);
    assert_ok(km_state_draw_velocities(r.state, 10, &failure));
    double mean = 0, square = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        km_state_place(r.state, KM_STAGE_VELOCITY);
        double kinetic;
        assert_ok(km_state_kinetic_energy(r.state, &kinetic, &failure));
        km_rescale_velocities(r.state, kinetic, DOF, 300, 1);
        mean += kinetic / (KM_BOLTZMANN * 300) / DRAWS;
        square += pow(kinetic / (KM_BOLTZMANN * 300), 2) / DRAWS;
    }
    assert_close(mean, DOF / 2.0, 0.05);
    assert_close(square - mean * mean, DOF / 2.0, 0.15);
    destroy(r);
    synthetic_free(&gas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvent_is_neutral_salted_and_clear_of_the_solute),
        cmocka_unit_test(water_in_closed_form_moves_as_the_general_solver_has_it),
        cmocka_unit_test(a_copy_goes_on_bit_for_bit_at_constant_pressure_on_several_threads),
        cmocka_unit_test(the_pressure_is_the_slope_of_the_energy_by_the_barostats_own_strain),
        cmocka_unit_test(at_constant_height_a_surface_tension_acts_as_a_lower_pressure),
        cmocka_unit_test(an_ideal_gas_takes_the_volume_that_its_molecules_not_its_atoms_ask_for),
        cmocka_unit_test(rescaling_gives_the_kinetic_energy_its_canonical_mean_and_variance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
