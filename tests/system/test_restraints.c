/* Each restraint's force against its energy, and its energy against a closed form. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/constants.h"
#include "base/math/random.h"
#include "base/math/rotation.h"
#include "molecule/residues/bases.h"

#include <kinemol/kinemol.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_ATOMS = 500 };

/* The hairpin, with every atom free and no force field. */
typedef struct scene {
    km_system *system;
    km_state *state;
    int n_atoms;
    km_vec3 at[MOST_ATOMS], forces[MOST_ATOMS];
} scene;

static km_molecules *hairpin;

static int load_hairpin(void **fixture)
{
    (void)fixture;
    hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    return 0;
}

static int free_hairpin(void **fixture)
{
    (void)fixture;
    km_molecules_destroy(hairpin);
    return 0;
}

static void begin_with(scene *s, const km_molecules *molecules, km_mobility base)
{
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = base;
    s->state = NULL;
    s->n_atoms = km_molecules_atom_count(molecules);
    assert_true(s->n_atoms <= MOST_ATOMS);
    memcpy(s->at, molecules->structure.positions, (size_t)s->n_atoms * sizeof *s->at);
    assert_ok(km_system_create(&s->system, &failure));
    assert_ok(km_system_add_molecules(s->system, molecules, &mobility, NULL, &failure));
}

static void begin(scene *s) { begin_with(s, hairpin, KM_MOBILITY_CARTESIAN); }

static double energy_of(scene *s)
{
    if (!s->state) {
        assert_ok(km_system_finish(s->system, &failure));
        assert_ok(km_state_create(s->system, 1, &s->state, &failure));
    }
    double energy;
    assert_ok(km_state_set_atom_positions(s->state, s->at, &failure));
    assert_ok(km_state_realize(s->state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(s->state, &energy, NULL, &failure));
    assert_ok(km_state_atom_forces(s->state, s->forces, &failure));
    return energy;
}

static void end(scene *s)
{
    km_state_destroy(s->state);
    km_system_destroy(s->system);
}

static km_vec3 random_vector(km_random *random)
{
    const double x = km_random_normal(random), y = km_random_normal(random), z = km_random_normal(random);
    return (km_vec3){x, y, z};
}

static void shift(scene *s, double by, const km_vec3 way[])
{
    for (int i = 0; i < s->n_atoms; i++)
        s->at[i] = km_add_scaled(s->at[i], by, way[i]);
}

/* Along random directions from shaken poses, to this part of the forces' size. */
static void assert_slopes(scene *s, double step, double tolerance)
{
    km_random random = {.seed = 7};
    for (int trial = 0; trial < 6; trial++) {
        km_vec3 way[MOST_ATOMS] = {0};
        for (int i = 0; i < s->n_atoms; i++) {
            s->at[i] = km_add_scaled(s->at[i], 0.01, random_vector(&random));
            way[i] = random_vector(&random);
        }
        assert_true(energy_of(s) != 0);
        double slope = 0, squares = 0;
        for (int i = 0; i < s->n_atoms; i++) {
            slope -= km_dot(s->forces[i], way[i]);
            squares += km_dot(s->forces[i], s->forces[i]);
        }
        shift(s, step, way);
        const double ahead = energy_of(s);
        shift(s, -2 * step, way);
        assert_close((ahead - energy_of(s)) / (2 * step), slope, tolerance * sqrt(squares));
    }
}

static void assert_balanced(const scene *s)
{
    km_vec3 force = {0}, torque = {0};
    for (int i = 0; i < s->n_atoms; i++) {
        force = km_add(force, s->forces[i]);
        torque = km_add(torque, km_cross(s->at[i], s->forces[i]));
    }
    assert_close(km_norm(force) + km_norm(torque), 0, 1e-7);
}

static void check_internal_force(scene *s)
{
    assert_slopes(s, 1e-6, 1e-6);
    assert_balanced(s);
    end(s);
}

static km_site site_at(const char *atom) { return (km_site){.point = km_point_at_atom(only_atom(hairpin, atom))}; }

TEST(measures_pull_down_their_slopes)
{
    const km_site sites[] = {site_at("resid 2 and name P"),
                             {.centre = "resid 5-6"},
                             site_at("resid 9 and name N1"),
                             {.centre = "resid 13 and backbone"}};
    for (km_measure measure = KM_MEASURE_DISTANCE; measure <= KM_MEASURE_TORSION; measure++)
        for (int above = 0; above < 2; above++) {
            scene s;
            begin(&s);
            km_restraint_def def = km_restraint_def_default(measure);
            memcpy(def.sites, sites, sizeof sites);
            def.from = above ? 0.01 : 3.1;
            def.to = def.from + 0.02;
            def.well.max_force = above ? 50 : INFINITY;
            assert_ok(km_system_add_restraint(s.system, &def, &failure));
            check_internal_force(&s);
        }
}

/* Of four atoms whose distance a-b is 0.5, angle a-b-c is 90 degrees, and torsion is +170 degrees. */
static double energy_of_range(km_measure measure, double from, double to, km_well well)
{
    scene s;
    begin(&s);
    const double torsion = 170 * KM_PI / 180;
    const km_vec3 corners[] = {{0.5, 0, 0}, {0, 0, 0}, {0, 0, 1}, {cos(torsion), sin(torsion), 1}};
    km_restraint_def def = {.measure = measure, .from = from, .to = to, .well = well};
    for (int k = 0; k < 4; k++) {
        s.at[k] = corners[k];
        def.sites[k].point = km_point_at_atom(k);
    }
    assert_ok(km_system_add_restraint(s.system, &def, &failure));
    const double energy = energy_of(&s);
    end(&s);
    return energy;
}

TEST(a_range_is_flat_and_a_torsion_goes_the_shorter_way)
{
    const km_well spring = {2, INFINITY};
    const double degree = KM_PI / 180;
    assert_close(energy_of_range(KM_MEASURE_DISTANCE, 0.4, 0.6, spring), 0, 0);
    assert_close(energy_of_range(KM_MEASURE_DISTANCE, 0.1, 0.2, spring), 0.09, 1e-12);
    assert_close(energy_of_range(KM_MEASURE_DISTANCE, 0.9, 2, spring), 0.16, 1e-12);
    assert_close(energy_of_range(KM_MEASURE_DISTANCE, 0, 0.1, (km_well){10, 3}), 3 * (0.5 - 0.3), 1e-12);
    assert_close(energy_of_range(KM_MEASURE_ANGLE, 1, 1, spring), pow(KM_PI / 2 - 1, 2), 1e-12);
    assert_close(energy_of_range(KM_MEASURE_TORSION, -170 * degree, -90 * degree, spring), pow(20 * degree, 2), 1e-12);
    assert_close(energy_of_range(KM_MEASURE_TORSION, 160 * degree, -160 * degree, spring), 0, 0);
    assert_close(energy_of_range(KM_MEASURE_TORSION, -160 * degree, 160 * degree, spring), pow(10 * degree, 2), 1e-12);
}

TEST(positions_hold_each_atom_and_a_template_only_the_shape)
{
    km_reference_def def = km_reference_def_default();
    def.select = "name P";
    def.tolerance = 0.005;
    scene held, shaped;
    begin(&held);
    begin(&shaped);
    assert_ok(km_system_add_position_restraint(held.system, &def, &failure));
    assert_ok(km_system_add_template_restraint(shaped.system, &def, &failure));
    const km_pose away = {km_rotation_about((km_vec3){0.6, 0, 0.8}, 2), {1, 2, 3}};
    for (int i = 0; i < held.n_atoms; i++) {
        held.at[i].x += 0.105;
        shaped.at[i] = km_pose_apply(away, shaped.at[i]);
    }
    assert_close(energy_of(&held), count_selected(hairpin, "name P") * 1000 * 0.01 / 2, 1e-9);
    assert_close(energy_of(&shaped), 0, 0);
    assert_slopes(&held, 1e-6, 1e-6);
    end(&held);
    check_internal_force(&shaped);
}

/* Atoms of one mass have the square of their radius as half the mean square of their distances. */
TEST(a_radius_of_gyration_is_held_within_its_range)
{
    scene s;
    begin(&s);
    assert_ok(km_system_add_gyration_restraint(s.system, "name P", 0.1, 0.2, (km_well){300, INFINITY}, &failure));
    const km_atom *atoms = hairpin->structure.atoms;
    double squares = 0, radius;
    for (int i = 0; i < s.n_atoms; i++)
        for (int j = 0; j < i; j++)
            if (strcmp(atoms[i].name, "P") == 0 && strcmp(atoms[j].name, "P") == 0)
                squares += pow(km_distance(s.at[i], s.at[j]), 2);
    const double wanted = sqrt(squares) / count_selected(hairpin, "name P");
    assert_close(energy_of(&s), 300 * pow(wanted - 0.2, 2) / 2, 1e-10);
    assert_ok(km_state_quantities(s.state, &radius, &failure));
    assert_close(radius, wanted, 1e-14);
    check_internal_force(&s);

    begin(&s);
    assert_ok(km_system_add_gyration_restraint(s.system, NULL, 3, 3, (km_well){300, 50}, &failure));
    check_internal_force(&s);
}

static const char *const families[] = {"cWW", "tWW", "cWH", "tWH", "cWS", "tWS", "cHH", "tHH", "cHS",
                                       "tHS", "cSS", "tSS", "cHW", "tHW", "cSW", "tSW", "cSH", "tSH"};
enum { N_FAMILIES = sizeof families / sizeof *families };

TEST(restraints_on_bases_pull_down_their_slopes)
{
    scene s;
    for (int k = 0; k < N_FAMILIES; k++) {
        begin(&s);
        assert_ok(
            km_system_add_base_pair(s.system, "resid 4", "resid 8", families[k], km_base_well_default(), &failure));
        check_internal_force(&s);
    }
    for (int near = 0; near < 2; near++) {
        begin(&s);
        assert_ok(
            km_system_add_stack(s.system, "resid 2", near ? "resid 3" : "resid 7", km_base_well_default(), &failure));
        check_internal_force(&s);
    }
    begin(&s);
    assert_ok(km_system_add_helices(s.system, NULL, "((((((..))))))", km_base_well_default(), &failure));
    check_internal_force(&s);
    begin(&s);
    assert_ok(km_system_add_strands(s.system, NULL, km_strand_well_default(), &failure));
    check_internal_force(&s);
    begin(&s);
    assert_ok(km_system_add_stacking(s.system, NULL, 20, &failure));
    check_internal_force(&s);
}

TEST(every_ideal_pair_is_flat_reversible_and_its_own_nearest)
{
    for (int k = 0; k < N_FAMILIES * 16; k++) {
        const char a = "ACGU"[k % 4], b = "ACGU"[k / 4 % 4];
        km_family family;
        assert_true(km_parse_family(families[k / 16], &family));
        const km_family reversed = {{family.text[0], family.text[2], family.text[1]}};
        const km_pose X_AB = km_ideal_pair(family, a, b);
        const double reach = km_distance(km_base_form_of(a)->centre, km_pose_apply(X_AB, km_base_form_of(b)->centre));
        assert_true(reach > 0.5 && reach < 1.15);
        double deviation;
        const km_family nearest = km_nearest_family(X_AB, a, b, &deviation);
        assert_string_equal(nearest.text, family.text);
        assert_close(deviation, 0, 1e-12);
        const km_family from_b = km_nearest_family(km_pose_inverse(X_AB), b, a, &deviation);
        assert_string_equal(from_b.text, reversed.text);
    }
}

TEST(the_pairs_of_a_real_hairpin_are_near_the_ideal_ones)
{
    const km_structure *s = &hairpin->structure;
    for (int k = 0; k < 6; k++) {
        km_base a = {0}, b = {0};
        assert_true(km_find_base(s, k, &a) && km_find_base(s, k < 5 ? 13 - k : 8, &b));
        const km_pose X_AB =
            km_pose_multiply(km_pose_inverse(km_base_pose(&a, s->positions)), km_base_pose(&b, s->positions));
        double deviation;
        const km_family family = km_nearest_family(X_AB, a.letter, b.letter, &deviation);
        assert_string_equal(family.text, k < 5 ? "cWW" : "tSW"); /* the U-G of the UUCG loop */
        assert_true(deviation < (k < 5 ? KM_PAIR_DEVIATION : 0.4));
    }
}

/* To close the backbone, the builder moves bases a little off the ideal helix: most beside a G-U, and in the B form. */
TEST(a_built_helix_meets_its_restraint)
{
    const km_molecule_def duplexes[] = {{.rna = "GGCAC&GUGCC", .pairs = "(((((&)))))"},
                                        {.rna = "GGUAC&GUGCC", .pairs = "(((((&)))))"},
                                        {.dna = "GATC&GATC", .pairs = "((((&))))"}};
    const double ties[] = {13, 13, 10}, most_missed[] = {0.01, 0.05, 0.05};
    for (int k = 0; k < 3; k++) {
        km_molecules *duplex = load_entry(duplexes[k]);
        scene s;
        begin_with(&s, duplex, KM_MOBILITY_CARTESIAN);
        assert_ok(km_system_add_helices(s.system, NULL, NULL, km_base_well_default(), &failure));
        assert_close(sqrt(2 * energy_of(&s) / (1000 * ties[k])), 0, most_missed[k]);
        end(&s);
        km_molecules_destroy(duplex);
    }
}

static double soft_radius(int element) { return element == 8 ? 0.14 : element == 7 ? 0.15 : 0.175; }

static bool are_within_bonds(const km_structure *s, int a, int b, int bonds)
{
    for (int k = s->first_neighbour[a]; bonds > 0 && k < s->first_neighbour[a + 1]; k++)
        if (s->neighbours[k] == b || are_within_bonds(s, s->neighbours[k], b, bonds - 1))
            return true;
    return false;
}

static double plain_repulsion(const km_structure *s, const km_vec3 at[])
{
    double energy = 0;
    for (int i = 0; i < s->n_atoms; i++)
        for (int j = 0; j < i; j++) {
            const int a = s->atoms[i].element, b = s->atoms[j].element;
            const double overlap = soft_radius(a) + soft_radius(b) - km_distance(at[i], at[j]);
            if (a != 1 && b != 1 && overlap > 0 && !are_within_bonds(s, i, j, 3))
                energy += 1000 * overlap * overlap;
        }
    return energy;
}

TEST(the_soft_repulsion_is_the_plain_sum_in_any_mobility)
{
    for (km_mobility base = KM_MOBILITY_TORSION; base <= KM_MOBILITY_RIGID; base++) {
        scene s;
        begin_with(&s, hairpin, base);
        assert_ok(km_system_add_soft_model(s.system, &failure));
        for (int i = 0; i < s.n_atoms; i++)
            s.at[i].x *= 0.6;
        const double whole = energy_of(&s), wanted = plain_repulsion(&hairpin->structure, s.at);
        assert_ok(km_state_set_strength(s.state, km_system_find_force_group(s.system, "repulsion"), 0, &failure));
        assert_true(wanted > 1000);
        assert_close(whole - energy_of(&s), wanted, 1e-5 * wanted);
        end(&s);
    }
}

TEST(the_soft_model_pulls_down_its_slope)
{
    scene s;
    begin(&s);
    assert_ok(km_system_add_soft_model(s.system, &failure));
    energy_of(&s);
    /* So strong that it outweighs the bonds. Its sums are in single precision. */
    assert_ok(km_state_set_strength(s.state, 0, 1e4, &failure));
    assert_slopes(&s, 1e-4, 2e-3);
    end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_pull_down_their_slopes),
        cmocka_unit_test(a_range_is_flat_and_a_torsion_goes_the_shorter_way),
        cmocka_unit_test(positions_hold_each_atom_and_a_template_only_the_shape),
        cmocka_unit_test(a_radius_of_gyration_is_held_within_its_range),
        cmocka_unit_test(restraints_on_bases_pull_down_their_slopes),
        cmocka_unit_test(every_ideal_pair_is_flat_reversible_and_its_own_nearest),
        cmocka_unit_test(the_pairs_of_a_real_hairpin_are_near_the_ideal_ones),
        cmocka_unit_test(a_built_helix_meets_its_restraint),
        cmocka_unit_test(the_soft_repulsion_is_the_plain_sum_in_any_mobility),
        cmocka_unit_test(the_soft_model_pulls_down_its_slope),
    };
    return cmocka_run_group_tests(tests, load_hairpin, free_hairpin);
}
