/* Open systems without a force field, whose statistics have closed forms. */
#include "app/open/fixture.h"

#include "base/math/constants.h"
#include "system/open/pools.h"

#include <math.h>

enum { MOST = 64 };

#define TEMPERATURE 300.0
#define KT (KM_BOLTZMANN * TEMPERATURE)
#define MOLAR_FOR_ONE (1 / (27 * KM_PER_NM3_IN_A_MOLAR)) /* one molecule in the box */
#define BOX "box: [3, 3, 3]\nnonbonded: {method: cutoff}\n"

typedef struct gas {
    loaded in;
    km_system *system;
    km_state *state;
    km_dynamics *dynamics;
    km_dynamics_def def;
} gas;

static km_dynamics_def thermostat(km_method method)
{
    km_dynamics_def def = km_dynamics_def_default();
    def.method = method, def.time_step = 0.004, def.temperature = TEMPERATURE, def.friction = 20;
    def.coupling_time = 0.05;
    return def;
}

/* A round follows every step. */
static void start(gas *g, const char *input, km_mobility_def mobility, km_reservoir_def reservoir)
{
    load(&g->in, input);
    assert_ok(km_system_create(&g->system, &failure));
    assert_ok(km_system_add_molecules(g->system, g->in.model.molecules, &mobility, NULL, &failure));
    assert_ok(km_system_finish(g->system, &failure));
    assert_ok(km_state_create(g->system, 1, &g->state, &failure));
    assert_ok(km_state_draw_velocities(g->state, TEMPERATURE, &failure));
    assert_ok(km_dynamics_create(g->state, &g->def, &g->dynamics, &failure));
    reservoir.every = 1;
    assert_ok(km_dynamics_connect(g->dynamics, &reservoir, &failure));
}

static void finish(gas *g)
{
    km_dynamics_destroy(g->dynamics);
    km_state_destroy(g->state);
    km_system_destroy(g->system);
    unload(&g->in);
}

static void advance(gas *g, int steps)
{
    assert_ok(km_dynamics_advance(g->dynamics, steps * g->def.time_step, &failure));
}

static double reported(gas *g, const char *name)
{
    double values[MOST];
    assert_ok(km_state_quantities(g->state, values, &failure));
    assert_true(km_system_find_quantity(g->system, name) >= 0);
    return values[km_system_find_quantity(g->system, name)];
}

/* Holds the counts of the first species against weights, by Pearson's statistic, within four standard deviations. */
static void check_distribution(gas *g, const double weights[MOST], int rounds)
{
    double seen[MOST] = {0}, total = 0, statistic = 0;
    for (int round = 0; round < rounds; round++) {
        advance(g, 1);
        seen[km_count_present(g->state, 0)]++;
    }
    for (int n = 0; n < MOST; n++)
        total += weights[n];
    int bins = 0;
    for (int n = 0; n < MOST; n++) {
        const double expected = rounds * weights[n] / total;
        bins += expected >= 5;
        statistic += expected >= 5 ? pow(seen[n] - expected, 2) / expected : 0;
    }
    print_message("chi squared %.1f in %d bins\n", statistic, bins);
    assert_true(bins >= 5 && statistic < bins + 4 * sqrt(2.0 * bins));
}

static const km_mobility_def cartesian = {.base = KM_MOBILITY_CARTESIAN};

TEST(the_numbers_of_an_ideal_gas_are_poisson)
{
    gas g = {.def = thermostat(KM_METHOD_LANGEVIN)};
    const double mean = 4;
    start(&g, "molecules: [{structure: water.pdb}]\nreservoir: {species: [{name: w, select: all, spares: 25}]}\n" BOX,
          (km_mobility_def){.base = KM_MOBILITY_RIGID},
          (km_reservoir_def){.trials = 60,
                             .concentrations = (double[]){mean / 2 * MOLAR_FOR_ONE},
                             .excesses = (double[]){KT * log(2)}});
    double weights[MOST];
    for (int n = 0; n < MOST; n++)
        weights[n] = pow(mean, n) / tgamma(n + 1);
    check_distribution(&g, weights, 5000);
    assert_close(reported(&g, "reservoir.w.mean_count"), mean, 0.1);
    assert_close(reported(&g, "reservoir.w.concentration_error"), sqrt(mean / 5000) * MOLAR_FOR_ONE,
                 0.5 * sqrt(mean / 5000) * MOLAR_FOR_ONE);
    assert_close(reported(&g, "reservoir.w.excess"), 0, 1e-9);
    finish(&g);
}

/* With three chlorides more than neutrality needs, n magnesiums have 2 n + 3. */
TEST(a_salt_keeps_its_charge_and_has_the_weights_of_both_ions)
{
    gas g = {.def = thermostat(KM_METHOD_LANGEVIN)};
    start(&g,
          "molecules: [{structure: mg.pdb}, {structure: cl.pdb, copies: 5}]\n" BOX "reservoir: {species: [\n"
          "  {name: mg, select: resname MG, spares: 20}, {name: cl, select: resname CL, spares: 40}]}\n",
          cartesian,
          (km_reservoir_def){.trials = 40,
                             .concentrations = (double[]){5 * MOLAR_FOR_ONE, 10 * MOLAR_FOR_ONE},
                             .excesses = (double[]){0, 0}});
    double weights[MOST];
    for (int n = 0; n < MOST; n++)
        weights[n] = pow(5 * 10 * 10, n) / (tgamma(n + 1) * tgamma(2 * n + 4));
    check_distribution(&g, weights, 3000);
    assert_close(reported(&g, "reservoir.cl.mean_count"), 2 * reported(&g, "reservoir.mg.mean_count") + 3, 1e-9);
    assert_true(reported(&g, "reservoir.mg+2cl.acceptance") > 0.3);
    finish(&g);
}

/* Each molecule lives for a few steps, so the temperature is that at which they are launched. */
TEST(absent_molecules_count_in_no_temperature)
{
    const km_mobility_def mobilities[] = {{.base = KM_MOBILITY_RIGID},
                                          {.base = KM_MOBILITY_CARTESIAN, .constrain = KM_CONSTRAIN_H_BONDS}};
    for (int k = 0; k < 4; k++) {
        gas g = {.def = thermostat(k < 2 ? KM_METHOD_LANGEVIN : KM_METHOD_BUSSI)};
        start(&g,
              "molecules: [{structure: water.pdb, copies: 10}]\n" BOX
              "reservoir: {species: [{name: w, select: all, spares: 30}]}\n",
              mobilities[k % 2],
              (km_reservoir_def){
                  .trials = 8, .concentrations = (double[]){10 * MOLAR_FOR_ONE}, .excesses = (double[]){0}});
        advance(&g, 1200);
        const km_dynamics_report report = km_dynamics_summary(g.dynamics);
        assert_int_equal(report.dof, 6 * km_count_present(g.state, 0));
        assert_close(report.mean_temperature, TEMPERATURE, 12);
        km_vec3 velocities[3 * MOST];
        assert_ok(km_state_realize(g.state, KM_STAGE_VELOCITY, &failure));
        assert_ok(km_state_atom_velocities(g.state, velocities, &failure));
        for (int i = 0; i < g.system->n_atoms; i++)
            assert_true(km_state_presence(g.state)[i] == (km_norm(velocities[i]) > 0));
        finish(&g);
    }
}

/* The open species gives its own share of the pressure, and the N that stay give the rest: (N + 1) kT / <V>. */
TEST(a_barostat_feels_only_those_that_are_present)
{
    gas g = {.def = thermostat(KM_METHOD_LANGEVIN)};
    const double bar_for_one = KT / 27 / 0.0602214076;
    g.def.barostat_every = 1;
    g.def.pressure = (20 + 5) * bar_for_one;
    start(&g,
          "molecules: [{structure: cl.pdb, copies: 19}, {structure: na.pdb}]\n" BOX
          "reservoir: {species: [{name: na, select: resname NA, spares: 30, singly: true}]}\n",
          cartesian,
          (km_reservoir_def){.trials = 4, .concentrations = (double[]){5 * MOLAR_FOR_ONE}, .excesses = (double[]){0}});
    advance(&g, 20000);
    assert_close(km_dynamics_summary(g.dynamics).mean_volume, 27, 1.5);
    assert_close(reported(&g, "reservoir.na.concentration"), 5 * MOLAR_FOR_ONE, 0.15 * MOLAR_FOR_ONE);
    /* The volume cancels from the excess, but for the uneven numbers of insertions in the rounds. */
    const double error = reported(&g, "reservoir.na.excess_error"), expected = KT * sqrt(1.0 / 20 / 4 / 20000);
    assert_close(error, expected, 0.4 * expected);
    assert_close(reported(&g, "reservoir.na.excess"), 0, 4 * error);
    finish(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_of_an_ideal_gas_are_poisson),
        cmocka_unit_test(a_salt_keeps_its_charge_and_has_the_weights_of_both_ions),
        cmocka_unit_test(absent_molecules_count_in_no_temperature),
        cmocka_unit_test(a_barostat_feels_only_those_that_are_present),
    };
    return cmocka_run_group_tests(tests, write_molecules, leave_scratch_folder);
}
