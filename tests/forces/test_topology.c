/* Molecules from arrays, against plain sums over those same arrays. */
#include "support/check.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "base/math/random.h"
#include "forces/bonded/terms.h"
#include "forces/field/field.h"
#include "forces/open/probe.h"
#include "molecule/species.h"
#include "support/samples.h"
#include "support/slopes.h"

#include <kinemol/kinemol.h>

#include <stdlib.h>
#include <string.h>

/* Chains of SIDE atoms along x, on a shaken lattice. Type 2 mixes to nothing, and type 3 is in no pair. */
enum { SIDE = 5, N = SIDE * SIDE * SIDE, TYPES = 4, MOST_ATOMS = 500 };
static const double sigmas[TYPES] = {0.3, 0.36, 0.25, 0.33}, epsilons[TYPES] = {0.4, 0.9, 0, 0.6};
static const km_type_pair_def type_pairs[] = {{{0, 1}, 0.28, 2.5}, {{2, 0}, 0.38, 0.7}, {{1, 1}, 0.31, 0}};
static const int exclusions[] = {0, 5, 31, 6, 0, 5, 60, 61}, scaled_atoms[] = {0, 5};
static const km_terms_def listed[] = {{"exclusion", 4, exclusions, NULL},
                                      {"pair", 1, scaled_atoms, (const double[]){1, 0.5}}};
static const km_mat3 box = {{{2.1, 0, 0}, {0, 2.1, 0}, {0, 0, 2.1}}};

typedef struct sample {
    km_vec3 positions[N];
    double masses[N];
    int types[N], bonds[2 * N];
    km_topology_def def;
} sample;

static void fill(sample *s)
{
    km_random random = {.seed = 3};
    s->def = (km_topology_def){.n_atoms = N,
                               .positions = s->positions,
                               .masses = s->masses,
                               .types = s->types,
                               .n_types = TYPES,
                               .sigmas = sigmas,
                               .epsilons = epsilons,
                               .type_pairs = type_pairs,
                               .n_type_pairs = 3,
                               .bonds = s->bonds,
                               .terms = listed,
                               .n_terms = 2};
    int *next = s->bonds;
    for (int i = 0; i < N; i++) {
        const div_t row = div(i, SIDE), layer = div(row.quot, SIDE);
        s->positions[i] =
            km_add_scaled(km_scale(0.42, (km_vec3){row.rem, layer.rem, layer.quot}), 0.02, km_random_vector(&random));
        s->masses[i] = 12;
        s->types[i] = i < 6 ? i % 2 : (int)(TYPES * km_random_uniform(&random));
        if (row.rem > 0)
            *next++ = i - 1, *next++ = i, s->def.n_bonds++;
    }
}

/* 4 epsilon (sigma/r)^power */
static double power_law(const sample *s, int i, int j, double r, int power)
{
    const int a = s->types[i], b = s->types[j];
    double sigma = (sigmas[a] + sigmas[b]) / 2, epsilon = sqrt(epsilons[a] * epsilons[b]);
    for (const km_type_pair_def *p = type_pairs; p < type_pairs + s->def.n_type_pairs; p++)
        if ((p->types[0] == a && p->types[1] == b) || (p->types[0] == b && p->types[1] == a))
            sigma = p->sigma, epsilon = p->epsilon;
    return 4 * epsilon * pow(sigma / r, power);
}

static double lennard_jones(const sample *s, int i, int j, double r)
{
    return power_law(s, i, j, r, 12) - power_law(s, i, j, r, 6);
}

static bool is_excluded(const sample *s, int i, int j)
{
    for (const int *pair = exclusions; s->def.n_terms > 0 && pair < exclusions + 8; pair += 2)
        if ((pair[0] == i && pair[1] == j) || (pair[0] == j && pair[1] == i))
            return true;
    return !s->def.only_listed_exclusions && i / SIDE == j / SIDE && abs(i - j) <= 3;
}

static double plain_sum(const sample *s, const km_forcefield_def *def, int count)
{
    const double cutoff = def->cutoff > 0 ? def->cutoff : INFINITY;
    double sum = s->def.n_terms > 0 ? 0.5 * lennard_jones(s, 0, 5, km_distance(s->positions[0], s->positions[5])) : 0;
    double tail = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j <= i; j++) {
            const double r = km_norm(km_nearest_image(s->def.box, km_sub(s->positions[i], s->positions[j])));
            if (j < i && r < cutoff && !is_excluded(s, i, j))
                sum += lennard_jones(s, i, j, r) -
                       (def->solvent == KM_SOLVENT_SCREENED ? lennard_jones(s, i, j, cutoff) : 0);
            tail += power_law(s, i, j, cutoff, 12) / 9 - power_law(s, i, j, cutoff, 6) / 3;
        }
    return sum + (s->def.box ? 4 * KM_PI * pow(cutoff, 3) * tail * count / (count + 1) / km_box_volume(&box) : 0);
}

typedef struct result {
    double total, terms[KM_MOST_TERMS];
    km_vec3 forces[MOST_ATOMS];
} result;

static result evaluate(const km_molecules *molecules, km_mobility mobility, const km_forcefield_def *def)
{
    km_system *system;
    km_state *state;
    result r = {0};
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, molecules, &(km_mobility_def){.base = mobility}, def, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(state, &r.total, r.terms, &failure));
    assert_ok(km_state_atom_forces(state, r.forces, &failure));
    km_state_destroy(state);
    km_system_destroy(system);
    return r;
}

static result evaluate_arrays(const km_topology_def *arrays, km_mobility mobility, const km_forcefield_def *def)
{
    km_molecules *molecules;
    assert_ok(km_molecules_from_arrays(arrays, &molecules, &failure));
    const result r = evaluate(molecules, mobility, def);
    km_molecules_destroy(molecules);
    return r;
}

static void check_sum(sample *s, km_solvent solvent, km_nonbonded method)
{
    km_forcefield_def def = km_forcefield_def_default();
    def.solvent = solvent, def.nonbonded = method, def.surface = false;
    const bool is_born = solvent == KM_SOLVENT_OBC2 || solvent == KM_SOLVENT_GBN2;
    def.cutoff = method == KM_NONBONDED_ALL_PAIRS ? 0 : is_born ? 4 : 0.9; /* there it must hold every pair */
    const double wanted = plain_sum(s, &def, N), step = 1e-7;
    const result found = evaluate_arrays(&s->def, KM_MOBILITY_CARTESIAN, &def);
    assert_close(found.total, wanted, 5e-4); /* floats, in a sum of some 200 kJ/mol */
    assert_close(evaluate_arrays(&s->def, KM_MOBILITY_RIGID, &def).total, wanted, 5e-4);
    for (int i = 0; i < N; i += 31) {
        const double y = s->positions[i].y;
        s->positions[i].y = y + step;
        const double ahead = plain_sum(s, &def, N);
        s->positions[i].y = y - step;
        assert_close(found.forces[i].y, (plain_sum(s, &def, N) - ahead) / (2 * step), 2e-3); /* of up to 100 */
        s->positions[i].y = y;
    }
}

TEST(every_method_follows_the_pair_table_and_the_exclusions)
{
    sample s;
    fill(&s);
    for (int only_listed = 0; only_listed < 2; only_listed++) {
        s.def.only_listed_exclusions = only_listed;
        check_sum(&s, KM_SOLVENT_VACUUM, KM_NONBONDED_ALL_PAIRS);
        check_sum(&s, KM_SOLVENT_OBC2, KM_NONBONDED_ALL_PAIRS);
        for (km_solvent solvent = KM_SOLVENT_VACUUM; solvent <= KM_SOLVENT_SCREENED; solvent++)
            check_sum(&s, solvent, KM_NONBONDED_CUTOFF);
    }
    s.def.box = &box;
    check_sum(&s, KM_SOLVENT_VACUUM, KM_NONBONDED_CUTOFF);
    check_sum(&s, KM_SOLVENT_VACUUM, KM_NONBONDED_PME);
}

TEST(an_insertion_trial_follows_the_pair_table)
{
    sample s;
    fill(&s);
    s.def.box = &box, s.def.n_bonds = s.def.n_terms = 0, s.def.only_listed_exclusions = true, s.types[N - 1] = 0;
    km_forcefield_def def = km_forcefield_def_default();
    def.nonbonded = KM_NONBONDED_CUTOFF, def.cutoff = 0.9;
    km_molecules *molecules;
    km_probe *probe;
    bool present[N];
    for (int i = 0; i < N; i++)
        present[i] = i < N - 1;
    assert_ok(km_molecules_from_arrays(&s.def, &molecules, &failure));
    assert_ok(km_probe_create(molecules, &def, &box, 1, &probe, &failure));
    km_probe_load(probe, s.positions, &box, present);
    assert_close(km_probe_change(probe, &(km_guest){.atom = N - 1, .position = s.positions[N - 1]}, 1, 1),
                 plain_sum(&s, &def, N) - plain_sum(&s, &def, N - 1), 1e-5); /* floats, in a sum of a few kJ/mol */
    km_probe_destroy(probe);
    km_molecules_destroy(molecules);
}

static void check_form(const char *form, const double parameters[], double energy, km_vec3 positions[4])
{
    const km_forcefield_def def = km_forcefield_def_default();
    const km_topology_def arrays = {.n_atoms = 4,
                                    .positions = positions,
                                    .masses = (double[]){1, 1, 1, 1},
                                    .terms = &(km_terms_def){form, 1, (int[]){0, 1, 2, 3}, parameters},
                                    .n_terms = 1};
    assert_close(evaluate_arrays(&arrays, KM_MOBILITY_CARTESIAN, &def).total, energy, 1e-12);

    km_molecules *molecules;
    km_system *system;
    km_state *state;
    assert_ok(km_molecules_from_arrays(&arrays, &molecules, &failure));
    assert_ok(km_system_create(&system, &failure));
    assert_ok(
        km_system_add_molecules(system, molecules, &(km_mobility_def){.base = KM_MOBILITY_CARTESIAN}, &def, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));
    assert_close(worst_slope_error(state, 1e-6), 0, 1e-8); /* step^2, and rounding over the step */
    km_state_destroy(state);
    km_system_destroy(system);
    km_molecules_destroy(molecules);
}

TEST(the_forms_have_their_formulas_and_their_forces_are_the_slopes)
{
    /* Bonds of r, 0.3 and 0.35 nm, with angles of theta and next, and a torsion of phi. */
    const double r = 0.4, theta = 1.9, next = 2.2, phi = 2.5, x = 0.3 / r, lj = 4 * (pow(x, 12) - pow(x, 6));
    const double span = sqrt(r * r + 0.09 - 0.6 * r * cos(theta)), c = cos(phi), bend = theta - 2;
    km_vec3 at[4] = {{r * sin(theta), 0, r * cos(theta)},
                     {0, 0, 0},
                     {0, 0, 0.3},
                     {0.35 * sin(next) * c, 0.35 * sin(next) * sin(phi), 0.3 - 0.35 * cos(next)}};
    const double off_line = km_norm(km_add_scaled(km_scale(0.4, at[0]), 0.6, at[2]));
    const struct {
        const char *form;
        double parameters[10], energy;
    } cases[] = {
        {"bond", {50, 0.3}, 0.25},
        {"urey_bradley", {50, 0.3}, 0.25},
        {"network", {70, 0.3, 1}, 0.35},
        {"explicit_pair", {-0.2, 0.3, 1.5}, 1.5 * lj - 0.2 * KM_COULOMB / r},
        {"coefficient_pair", {0.1, -1e-3, 2e-5, 1}, 0.1 * KM_COULOMB / r + 1e-3 / pow(r, 6) + 2e-5 / pow(r, 12)},
        {"contact", {2, 0.3}, 2 * (5 * pow(x, 12) - 6 * pow(x, 10))},
        {"stacking", {2, 0.3, 0.7, 0.1}, 2 * 0.7 * lj + 0.1},
        {"quartic_bond", {400, 0.3}, 0.49},
        {"morse", {3, 20, 0.3}, 3 * pow(1 - exp(-2), 2)},
        {"cubic_bond", {50, -2, 0.3}, 0.4},
        {"fene", {8, 0.5}, -log(0.36)},
        {"flat_bond", {50, 0.5, 0.6, 0.7}, 0.25},
        {"flat_bond", {50, 0.1, 0.3, 0.7}, 0.25},
        {"flat_bond", {50, 0.1, 0.2, 0.3}, 0.75},
        {"angle", {8, 2}, 0.04},
        {"quartic_angle", {2, 1, 2, 3, 4, 5}, 1 + 2 * bend + 3 * pow(bend, 2) + 4 * pow(bend, 3) + 5 * pow(bend, 4)},
        {"cosine_angle", {8, -0.5}, 4 * pow(cos(theta) + 0.5, 2)},
        {"restricted_angle", {8, -0.5}, 4 * pow((cos(theta) + 0.5) / sin(theta), 2)},
        {"linear_angle", {8, 0.4}, 4 * off_line * off_line},
        {"cross_term", {7, 9, 0.3, 0.25, 0.5}, 7 * 0.1 * 0.05 + 9 * (span - 0.5) * 0.15},
        {"improper", {8, -3}, 4 * pow(2 * KM_PI - 5.5, 2)},
        {"flat_torsion", {8, 2, 0.2}, 0.36},
        {"restricted_torsion", {8, -0.5}, 4 * pow((c + 0.5) / sin(phi), 2)},
        {"bending_torsion",
         {1, 2, 3, 4, 5},
         pow(sin(theta) * sin(next), 3) * (1 + 2 * c + 3 * c * c + 4 * pow(c, 3) + 5 * pow(c, 4))},
        {"position", {8, 5, 0, 0, at[0].x, 0.2, 9}, 0.1},
        {"position", {8, 8, 0, 0.2, at[0].x + 0.3, 0.4, 9}, 0.36},
        {"position", {8, 8, 0, -0.6, at[0].x + 0.3, 0.4, 9}, 0.04}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        check_form(cases[k].form, cases[k].parameters, cases[k].energy, at);
}

/* An open system's field is made anew from the atoms that are present, and its energies must keep their places. */
TEST(a_part_reports_the_terms_of_the_whole)
{
    sample s;
    fill(&s);
    s.def.terms = &(km_terms_def){"contact", 1, scaled_atoms, sigmas}, s.def.n_terms = 1;
    km_molecules *whole, part;
    km_field *field;
    const km_forcefield_def def = km_forcefield_def_default();
    int place[N], count;
    assert_ok(km_molecules_from_arrays(&s.def, &whole, &failure));
    assert_true(km_molecules_part(whole, (bool[N]){[N - 1] = true}, place, &part));
    assert_ok(km_field_create(&part, &def, &(km_rigid_sets){0}, NULL, &field, &failure));
    const char *const *names = km_field_terms(field, &count);
    assert_string_equal(names[count - 1], "contact");
    km_field_destroy(field);
    km_molecules_part_free(&part);
    km_molecules_destroy(whole);
}

/* GBn2's parameters and the joints of torsion space depend on the residues' kinds, which must be found again. */
TEST(a_hairpin_that_goes_through_arrays_keeps_its_energy)
{
    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    const km_parameters *p = &hairpin->parameters;
    static km_vec3 positions[MOST_ATOMS];
    static double masses[MOST_ATOMS], charges[MOST_ATOMS], sigma[MOST_ATOMS], epsilon[MOST_ATOMS],
        values[KM_N_FORMS][1 << 13];
    static const char *names[MOST_ATOMS], *elements[MOST_ATOMS], *residues[MOST_ATOMS];
    static int numbers[MOST_ATOMS], bonds[4 * MOST_ATOMS], atoms[KM_N_FORMS][1 << 14];
    for (int i = 0; i < km_molecules_atom_count(hairpin); i++) {
        km_atom_info a;
        assert_ok(km_molecules_atom(hairpin, i, &a, &failure));
        positions[i] = a.position, masses[i] = a.mass, charges[i] = a.charge, numbers[i] = a.residue_number;
        names[i] = a.name, elements[i] = a.element, residues[i] = a.residue_name;
        sigma[i] = p->atoms[i].sigma, epsilon[i] = p->atoms[i].epsilon;
    }
    km_molecules_bonds(hairpin, bonds);
    km_terms_def terms[KM_N_FORMS];
    for (km_form form = 0; form < KM_N_FORMS; form++) {
        const km_form_info *info = km_bonded_form((int)form);
        terms[form] = (km_terms_def){info->name, p->n_terms[form], atoms[form], values[form]};
        for (int k = 0; k < p->n_terms[form] * info->n_atoms; k++)
            atoms[form][k] = km_term_atoms(p, form, k / info->n_atoms)[k % info->n_atoms];
        for (int k = 0; k < p->n_terms[form] * info->n_parameters; k++)
            values[form][k] = km_term_parameters(p, form, k / info->n_parameters)[k % info->n_parameters];
    }
    assert_null(km_bonded_form(KM_N_FORMS));
    const km_topology_def arrays = {.n_atoms = km_molecules_atom_count(hairpin),
                                    .positions = positions,
                                    .masses = masses,
                                    .charges = charges,
                                    .names = names,
                                    .elements = elements,
                                    .residue_names = residues,
                                    .residue_numbers = numbers,
                                    .sigmas = sigma,
                                    .epsilons = epsilon,
                                    .bonds = bonds,
                                    .n_bonds = km_molecules_bond_count(hairpin),
                                    .terms = terms,
                                    .n_terms = KM_N_FORMS};
    km_forcefield_def def = km_forcefield_def_default();
    def.solvent = KM_SOLVENT_GBN2;
    assert_close(evaluate_arrays(&arrays, KM_MOBILITY_TORSION, &def).total,
                 evaluate(hairpin, KM_MOBILITY_TORSION, &def).total, 0);
    km_molecules_destroy(hairpin);
}

#define assert_refused(change, words)                                                              \
    do {                                                                                           \
        fill(&s);                                                                                  \
        change;                                                                                    \
        assert_fails(km_molecules_from_arrays(&s.def, &molecules, &failure), KM_ERR_INPUT, words); \
        assert_null(molecules);                                                                    \
    } while (0)

TEST(bad_arrays_are_refused_by_name)
{
    sample s;
    km_molecules *molecules;
    const int atoms[] = {0, 1, 2, 3, 4};
    const km_terms_def unknown[] = {{"quartic", 1, atoms, sigmas}, {"torsion", 1, atoms, sigmas}};
    const km_terms_def gridless[] = {{"cmap", 1, atoms, epsilons + 2}, {"bond", 1, atoms, NULL}};
    assert_refused(s.def.masses = NULL, "masses");
    assert_refused(s.positions[7].z = NAN, "position of atom 7");
    assert_refused(s.masses[2] = -1, "mass of atom 2");
    assert_refused(s.types[9] = TYPES, "atom 9 has type 4");
    assert_refused(s.def.n_types = 2, "type pair 1 has type 2");
    assert_refused(s.bonds[3] = N, "bond 1 has atom 125");
    assert_refused(s.bonds[3] = 0, "twice");
    assert_refused(s.def.terms = unknown, "no form 'quartic'; the forms are bond, angle");
    assert_refused((s.def.terms = unknown + 1, s.def.n_terms = 1), "periodicity 0.3");
    assert_refused(s.def.terms = gridless, "grid 0");
    assert_refused((s.def.terms = gridless + 1, s.def.n_terms = 1), "bond: the count is 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_follows_the_pair_table_and_the_exclusions),
        cmocka_unit_test(an_insertion_trial_follows_the_pair_table),
        cmocka_unit_test(the_forms_have_their_formulas_and_their_forces_are_the_slopes),
        cmocka_unit_test(a_part_reports_the_terms_of_the_whole),
        cmocka_unit_test(a_hairpin_that_goes_through_arrays_keeps_its_energy),
        cmocka_unit_test(bad_arrays_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
