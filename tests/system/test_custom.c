/* Custom potentials, on short chains of a made-up lattice, against built-in forms and plain loops. */
#include "support/check.h"
#include "support/slopes.h"

#include "base/math/box.h"
#include "base/math/random.h"

#include <kinemol/kinemol.h>
#include <stdlib.h>

enum { SIDE = 6, ATOMS = SIDE * SIDE * SIDE };

static const km_mat3 skew = {{{2.7, 0, 0}, {0.45, 2.7, 0}, {-0.45, 0.45, 2.7}}};
static km_vec3 start[ATOMS];
static double charges[ATOMS], sizes[ATOMS];

typedef struct model {
    km_molecules *molecules;
    km_system *system;
    km_state *state;
} model;

/* `own` may be NULL. Without it there is no force field. */
static model begin(const km_mat3 *box, const km_terms_def *own, km_mobility base)
{
    km_random random = {.seed = 3};
    double masses[ATOMS];
    int bonds[2 * ATOMS], n_bonds = 0;
    for (int i = 0; i < ATOMS; i++) {
        const int y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        start[i] = km_add_scaled(km_scale(0.45, (km_vec3){i % SIDE, y, z}), 0.04, km_random_vector(&random));
        masses[i] = 50, charges[i] = own ? 0 : i % 3 - 1, sizes[i] = 0.3 + 0.02 * (i % 5);
        if (i % SIDE > 0)
            bonds[2 * (size_t)n_bonds] = i - 1, bonds[2 * (size_t)n_bonds++ + 1] = i;
    }
    const km_topology_def def = {.n_atoms = ATOMS,
                                 .positions = start,
                                 .masses = masses,
                                 .charges = charges,
                                 .bonds = bonds,
                                 .n_bonds = n_bonds,
                                 .terms = own,
                                 .n_terms = own != NULL,
                                 .box = box};
    km_forcefield_def field = km_forcefield_def_default();
    field.nonbonded = box ? KM_NONBONDED_CUTOFF : field.nonbonded;
    model m;
    assert_ok(km_molecules_from_arrays(&def, &m.molecules, &failure));
    assert_ok(km_system_create(&m.system, &failure));
    assert_ok(km_system_add_molecules(m.system, m.molecules, &(km_mobility_def){.base = base}, own ? &field : NULL,
                                      &failure));
    return m;
}

static void finish(model *m)
{
    assert_ok(km_system_finish(m->system, &failure));
    assert_ok(km_state_create(m->system, 2, &m->state, &failure));
}

static void discard(model *m)
{
    km_state_destroy(m->state);
    km_system_destroy(m->system);
    km_molecules_destroy(m->molecules);
}

static double evaluate(const model *m, km_vec3 forces[ATOMS])
{
    double energy;
    assert_ok(km_state_realize(m->state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(m->state, &energy, NULL, &failure));
    assert_ok(km_state_atom_forces(m->state, forces, &failure));
    return energy;
}

TEST(terms_along_bonds_equal_the_built_in_forms)
{
    static const struct {
        const char *form, *energy;
        double values[3];
    } cases[] = {{"morse", "a*(1 - exp(-b*(r - c)))^2", {30, 4, 0.4}},
                 {"restricted_angle", "c*a*(cos(theta) - b)^2 / (2*s*s); s = sin(theta)", {0.01, -0.5, 1}},
                 {"torsion", "b*(1 + cos(a*theta - c))", {3, 2, 0.7}}};
    for (int n = 2; n <= 4; n++) {
        const double *given = cases[n - 2].values;
        int atoms[4 * ATOMS], count = 0;
        double values[3 * ATOMS];
        for (int i = 0; i < ATOMS; i++)
            for (int k = 0; k < n && i % SIDE + n <= SIDE; k++)
                atoms[count++] = i + k;
        for (int k = 0; k < 3 * ATOMS; k++)
            values[k] = given[k % (n == 3 ? 2 : 3)];
        model built_in =
            begin(&skew, &(km_terms_def){cases[n - 2].form, count / n, atoms, values}, KM_MOBILITY_CARTESIAN);
        model own = begin(&skew, NULL, KM_MOBILITY_CARTESIAN);
        km_custom_terms_def def = km_custom_terms_def_default(n);
        def.energy = cases[n - 2].energy, def.select = "all", def.n_parameters = 3;
        def.parameters = (km_custom_parameter[]){{"a", given[0], NULL}, {"b", given[1], NULL}, {"c", given[2], NULL}};
        assert_ok(km_system_add_custom_terms(own.system, &def, &failure));
        finish(&built_in), finish(&own);
        km_vec3 wanted[ATOMS], found[ATOMS];
        const double energy = evaluate(&built_in, wanted);
        assert_close(evaluate(&own, found), energy, 1e-10 * energy);
        for (int i = 0; i < ATOMS; i++)
            assert_near(found[i], wanted[i], 1e-9 * (1 + km_norm(wanted[i])));
        discard(&built_in), discard(&own);
    }
}

/* The pressure at rest is the energy's fall as whole chains follow a stretch of the box along z. */
static void assert_pressure(const model *m, double tolerance)
{
    km_mat3 pressure;
    assert_ok(km_state_pressure(m->state, &pressure, &failure));
    const double step = 1e-3;
    double energy[2];
    for (int side = 0; side < 2; side++) {
        km_vec3 moved[ATOMS], forces[ATOMS];
        km_mat3 box = skew;
        box.row[2].z *= side ? 1 + step : 1 - step;
        for (int i = 0; i < ATOMS; i++) {
            moved[i] = start[i];
            for (int k = i - i % SIDE; k < i - i % SIDE + SIDE; k++)
                moved[i].z += (side ? step : -step) * start[k].z / SIDE;
        }
        assert_ok(km_state_set_box(m->state, box, &failure));
        assert_ok(km_state_set_atom_positions(m->state, moved, &failure));
        energy[side] = evaluate(m, forces);
    }
    const double wanted = 16.605391 * (energy[0] - energy[1]) / (2 * step * km_box_volume(&skew));
    assert_true(fabs(wanted) > 1);
    assert_close(pressure.row[2].z, wanted, tolerance * fabs(wanted));
}

TEST(listed_terms_have_their_own_values_and_reach_across_the_box)
{
    const int last_layer = ATOMS - SIDE * SIDE, atoms[] = {0, last_layer, 1, 7};
    const double lengths[] = {0.2, 0.3};
    model m = begin(&skew, NULL, KM_MOBILITY_TORSION);
    km_custom_terms_def def = km_custom_terms_def_default(2);
    def.energy = "k*(r - r0)^4", def.n_terms = 2, def.atoms = atoms, def.n_parameters = 2;
    def.parameters = (km_custom_parameter[]){{"r0", 0, lengths}, {"k", 10, NULL}};
    assert_ok(km_system_add_custom_terms(m.system, &def, &failure));
    finish(&m);
    assert_int_equal(km_system_parameter_count(m.system), 1);
    assert_ok(km_state_set_parameter(m.state, km_system_find_parameter(m.system, "custom-bond.k"), 50, &failure));
    const double across = km_distance(km_add(start[0], skew.row[2]), start[last_layer]);
    km_vec3 forces[ATOMS];
    assert_close(evaluate(&m, forces), 50 * (pow(across - 0.2, 4) + pow(km_distance(start[1], start[7]) - 0.3, 4)),
                 1e-9);
    assert_close(worst_slope_error(m.state, 1e-5), 0, 1e-7); /* step^2, and rounding over the step */
    assert_pressure(&m, 1e-4);                               /* likewise */
    discard(&m);
}

/* It has a kink at 0.5 nm, a jump at 0.7 nm, a narrow well at 0.9 nm, and no value beyond 1.2 nm. */
#define ROUGH                                                                                                        \
    "4*((s/r)^12 - (s/r)^6) + q*charge1*charge2*exp(-r)/r + 3*abs(r - 0.5) + step(0.7 - r) - exp(-((r-0.9)/0.01)^2)" \
    " + (1.2 - r)^2.5; s = (size1 + size2)/2"

static double rough(double r, double q, int i, int j)
{
    const double sixth = pow((sizes[i] + sizes[j]) / 2 / r, 6);
    return 4 * sixth * (sixth - 1) + q * charges[i] * charges[j] * exp(-r) / r + 3 * fabs(r - 0.5) + (r <= 0.7) -
           exp(-pow((r - 0.9) / 0.01, 2)) + pow(1.2 - r, 2.5);
}

static void assert_rough_pairs(const model *m, const km_custom_pairs_def *def, double q)
{
    km_vec3 found[ATOMS];
    double energy = 0, size = 0;
    const double total = evaluate(m, found), h = 1e-9;
    for (int i = 0; i < ATOMS; i++) {
        km_vec3 wanted = {0};
        double tolerance = 1e-5;
        for (int j = 0; j < ATOMS; j++) {
            const km_vec3 d = km_nearest_image(km_state_box(m->state), km_sub(start[i], start[j]));
            const double r = km_norm(d);
            const bool is_bonded = i / SIDE == j / SIDE && abs(i - j) <= 3;
            if (i == j || r >= 1.2 || (is_bonded && !def->with_bonded) || (def->against && (i < 60) == (j < 60)))
                continue;
            const double slope = (rough(r + h, q, i, j) - rough(r - h, q, i, j)) / (2 * h);
            energy += (rough(r, q, i, j) - (def->shift ? rough(1.2, q, i, j) : 0)) / 2;
            size += fabs(rough(r, q, i, j)) / 2;
            /* The tables' tolerance, and the bottom of the well's curvature times the rounding of r in a float. */
            tolerance += 1e-5 * fabs(slope) + (fabs(r - 0.9) < 0.03 ? 2e4 * 2e-7 : 0);
            wanted = km_add_scaled(wanted, -slope / r, d);
        }
        assert_near(found[i], wanted, tolerance);
    }
    assert_close(total, energy, 1e-6 * size);
}

TEST(pairs_equal_a_plain_loop_however_rough_their_energy_is)
{
    for (int k = 0; k < 4; k++) {
        model m = begin(k % 2 ? &skew : NULL, NULL, KM_MOBILITY_CARTESIAN);
        km_custom_pairs_def def = km_custom_pairs_def_default();
        def.energy = ROUGH, def.cutoff = 1.2, def.n_parameters = 2;
        def.parameters = (km_custom_parameter[]){{"size", 0, sizes}, {"q", 2, NULL}};
        def.shift = k == 1, def.with_bonded = k == 2;
        if (k == 3)
            def.select = "index 0-59", def.against = "not index 0-59";
        assert_ok(km_system_add_custom_pairs(m.system, &def, &failure));
        finish(&m);
        assert_rough_pairs(&m, &def, 2);
        assert_ok(km_state_set_parameter(m.state, km_system_find_parameter(m.system, "custom-pair.q"), -3, &failure));
        assert_rough_pairs(&m, &def, -3);
        discard(&m);
    }
}

TEST(pairs_count_in_the_pressure_at_their_strength)
{
    model m = begin(&skew, NULL, KM_MOBILITY_CARTESIAN);
    km_custom_pairs_def def = km_custom_pairs_def_default();
    def.energy = "20*(1 - r)^3", def.cutoff = 1;
    assert_ok(km_system_name_forces(m.system, "soft", &failure));
    assert_ok(km_system_add_custom_pairs(m.system, &def, &failure));
    finish(&m);
    assert_ok(km_state_set_strength(m.state, 0, 0.5, &failure));
    assert_pressure(&m, 1e-3); /* a float's rounding over the step */
    discard(&m);
}

TEST(atoms_that_coincide_have_finite_forces)
{
    model m = begin(NULL, NULL, KM_MOBILITY_CARTESIAN);
    km_custom_pairs_def def = km_custom_pairs_def_default();
    def.energy = "(0.4/r)^50", def.cutoff = 1;
    assert_ok(km_system_add_custom_pairs(m.system, &def, &failure));
    finish(&m);
    start[100] = start[0], start[101] = km_add(start[1], (km_vec3){0.02, 0, 0});
    assert_ok(km_state_set_atom_positions(m.state, start, &failure));
    km_vec3 forces[ATOMS];
    assert_true(isfinite(evaluate(&m, forces)));
    assert_true(km_is_finite(forces[100]) && km_is_finite(forces[101]) && forces[101].x > 1e20);
    discard(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_along_bonds_equal_the_built_in_forms),
        cmocka_unit_test(listed_terms_have_their_own_values_and_reach_across_the_box),
        cmocka_unit_test(pairs_equal_a_plain_loop_however_rough_their_energy_is),
        cmocka_unit_test(pairs_count_in_the_pressure_at_their_strength),
        cmocka_unit_test(atoms_that_coincide_have_finite_forces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
