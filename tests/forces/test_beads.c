/* The bead models' forces against their formulas, and what a list of neighbours must not change. */
#include "support/check.h"
#include "support/reference_beads.h"
#include "support/samples.h"

#include "base/math/box.h"
#include "base/math/random.h"

#include <kinemol/kinemol.h>
#include <stdlib.h>
#include <string.h>

#define TWO_DOMAINS KM_SOURCE_DIR "/inputs/two-domains.pdb"
enum { MOST_BEADS = 1400 };

static const km_mat3 brick = {{{8.2, 0, 0}, {0, 9, 0}, {0, 0, 11}}}, skew = {{{10, 0, 0}, {3, 9.5, 0}, {-2, 2.5, 9}}};
static const km_molecule_def mixture[] = {{.protein = "KRHDEGYFWPSKKEEAMCLV", .copies = 8, .model = 1},
                                          {.rna = "GACUUAGC", .copies = 3, .model = 1}};
static const char *const domains[] = {"resid 1-60", "resid 81-140"};
static const km_molecule_def two_domains = {
    .structure = TWO_DOMAINS, .domains = domains, .n_domains = 2, .copies = 1, .model = 1};

static km_molecules *load(const char *model, const km_molecule_def entries[], int n_entries, const km_mat3 *box)
{
    km_molecules_def def = km_molecules_def_default();
    def.entries = entries;
    def.n_entries = n_entries;
    def.forcefields = &model;
    def.n_forcefields = 1;
    def.ph = 6.3;
    def.periodic = box != NULL;
    def.box = box ? *box : def.box;
    km_molecules *molecules;
    assert_ok(km_molecules_create(&def, &molecules, &failure));
    return molecules;
}

typedef struct model {
    km_system *system;
    km_state *state;
} model;

static model build(const km_molecules *molecules, const km_region regions[], int n_regions, int threads)
{
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = KM_MOBILITY_CARTESIAN;
    mobility.regions = regions;
    mobility.n_regions = n_regions;
    km_forcefield_def surroundings = km_forcefield_def_default();
    surroundings.salt = 0.05;
    model m;
    assert_ok(km_system_create(&m.system, &failure));
    assert_ok(km_system_add_molecules(m.system, molecules, &mobility, &surroundings, &failure));
    assert_ok(km_system_finish(m.system, &failure));
    assert_ok(km_state_create(m.system, threads, &m.state, &failure));
    return m;
}

static void discard(model m)
{
    km_state_destroy(m.state);
    km_system_destroy(m.system);
}

static void run(km_state *state, km_method method, double time_step, int steps)
{
    km_dynamics_def def = km_dynamics_def_default();
    def.method = method;
    def.time_step = time_step;
    km_dynamics *dynamics;
    assert_ok(km_dynamics_create(state, &def, &dynamics, &failure));
    assert_ok(km_dynamics_advance(dynamics, steps * time_step, &failure));
    km_dynamics_destroy(dynamics);
}

static double term(model m, const char *name)
{
    double total, terms[8];
    assert_ok(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(m.state, &total, terms, &failure));
    for (int k = 0; km_system_energy_term(m.system, k); k++)
        if (strcmp(km_system_energy_term(m.system, k), name) == 0)
            return terms[k];
    return 0;
}

/* Pairs are summed in single precision, and the reference's gas constant has five digits. */
static bead_energies check_energies(const bead_case *c, model m, km_vec3 x[])
{
    assert_ok(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_atom_positions(m.state, x, &failure));
    const bead_energies e = reference_bead_energies(c, x, -1);
    const char *const names[] = {"bond",    "angle", "torsion",       "stacking", "network",
                                 "contact", "vdw",   "electrostatic", "basepair"};
    const double wanted[] = {e.bond,    e.angle, e.torsion,       e.stacking, e.network,
                             e.contact, e.vdw,   e.electrostatic, e.basepair};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        assert_close(term(m, names[k]), wanted[k], 1e-3 + 1e-5 * fabs(wanted[k]));
    return e;
}

/* After some dynamics, so that the list is an old one and nothing is at rest. The forces on a few beads are checked
 * against differences of the reference's energy. */
static bead_energies check_against_formulas(bead_case c, int steps)
{
    static km_vec3 x[MOST_BEADS], forces[MOST_BEADS];
    c.temperature = 300;
    c.salt = 0.05;
    c.native = c.molecules->structure.positions;
    const model m = build(c.molecules, NULL, 0, 1);
    assert_ok(km_state_draw_velocities(m.state, 300, &failure));
    run(m.state, KM_METHOD_LANGEVIN, c.molecules->beads->time_step, steps);
    const bead_energies e = check_energies(&c, m, x);
    assert_ok(km_state_atom_forces(m.state, forces, &failure));
    km_random random = {.seed = 1};
    const int n = c.molecules->structure.n_atoms;
    for (int i = 1; i < n; i += n / 8) {
        const km_vec3 direction = km_unit(km_random_vector(&random)), start = x[i];
        const double h = 1e-6;
        x[i] = km_add_scaled(start, h, direction);
        const double ahead = reference_bead_energies(&c, x, i).total;
        x[i] = km_add_scaled(start, -h, direction);
        assert_close(km_dot(forces[i], direction), (reference_bead_energies(&c, x, i).total - ahead) / (2 * h), 2e-3);
        x[i] = start;
    }
    discard(m);
    return e;
}

TEST(calvados_follows_its_formulas_in_every_box_and_kernel)
{
    const km_mat3 *boxes[] = {NULL, &brick, &skew};
    for (int k = 0; k < 3; k++) {
        km_molecules *molecules = load("calvados2", mixture, 2, boxes[k]);
        for (int plain = 0; plain < 2; plain++) {
            setenv("KINEMOL_KERNEL", plain ? "plain" : "", 1);
            const bead_energies e = check_against_formulas((bead_case){.molecules = molecules}, 130);
            assert_true(e.stacking < 0 && e.angle > 0 && fabs(e.electrostatic) > 1 && fabs(e.vdw) > 1);
        }
        km_molecules_destroy(molecules);
    }
    unsetenv("KINEMOL_KERNEL");
}

/* A pair's vdw and electrostatic energies in HPS or Mpipi, in the published forms, at 300 K and 0.05 M. */
static void add_one_bead_pair(const km_molecules *molecules, int i, int j, double r, double energies[2])
{
    const km_bead_model *file = molecules->beads;
    const km_bead_type *a = km_find_bead_type(file, molecules->structure.residues[i].name);
    const km_bead_type *b = km_find_bead_type(file, molecules->structure.residues[j].name);
    const km_bead_pair pair = file->pairs.of[a - file->types][b - file->types];
    const bool is_hps = file->name[0] == 'h';
    if (is_hps && r < 2 * (a->sigma + b->sigma)) {
        const double lambda = (a->lambda + b->lambda) / 2 - (strcmp(file->name, "hps-urry") == 0 ? 0.08 : 0);
        const double sixth = pow((a->sigma + b->sigma) / 2 / r, 6), lj = 4 * 0.8368 * sixth * (sixth - 1);
        energies[0] += sixth > 0.5 ? lj + 0.8368 * (1 - lambda) : lambda * lj;
    } else if (!is_hps && r < 3 * pair.sigma) {
        const double s = pow(3, 2 * pair.mu), u = pow(pair.sigma / r, 2 * pair.mu);
        energies[0] += pair.epsilon * 2 * s * pow(1.5 / (s - 1), 3) * (u - 1) * pow(s * u - 1, 2);
    }
    if (r < 3.5 && file->has_yukawa)
        energies[1] += pair.yukawa * exp(-r * 0.736410) / r;
    else if (r < 3.5)
        energies[1] += 138.935458 / 80 * a->charge * b->charge * exp(-r * (is_hps ? 1 : 1.26)) / r;
}

/* Of all pairs, or of those of one bead. */
static double sum_one_bead_pairs(const km_molecules *molecules, const km_vec3 x[], int only, double energies[2])
{
    energies[0] = energies[1] = 0;
    for (int j = 0; j < molecules->structure.n_atoms; j++)
        for (int i = 0; i < j; i++)
            if ((only < 0 || i == only || j == only) && !km_are_bonded(&molecules->structure, i, j))
                add_one_bead_pair(molecules, i, j, km_norm(km_nearest_image(&brick, km_sub(x[i], x[j]))), energies);
    return energies[0] + energies[1];
}

static void check_one_bead_model(const km_molecules *molecules)
{
    static km_vec3 x[MOST_BEADS], forces[MOST_BEADS];
    const model m = build(molecules, NULL, 0, 1);
    double wanted[2];
    assert_ok(km_state_draw_velocities(m.state, 300, &failure));
    run(m.state, KM_METHOD_LANGEVIN, 0.01, 200);
    const double vdw = term(m, "vdw");
    assert_ok(km_state_atom_positions(m.state, x, &failure));
    assert_ok(km_state_atom_forces(m.state, forces, &failure));
    sum_one_bead_pairs(molecules, x, -1, wanted);
    assert_true(fabs(wanted[0]) > 1 && fabs(wanted[1]) > 1);
    assert_close(vdw, wanted[0], 1e-3);
    assert_close(term(m, "electrostatic"), wanted[1], 1e-3);
    const km_parameters *p = &molecules->parameters;
    for (const km_bond_term *bond = p->bonds; bond < p->bonds + p->n_bonds; bond++) {
        const km_vec3 d = km_sub(x[bond->atom[1]], x[bond->atom[0]]);
        const double tension = bond->k * (1 - bond->length / km_norm(d));
        forces[bond->atom[0]] = km_add_scaled(forces[bond->atom[0]], -tension, d);
        forces[bond->atom[1]] = km_add_scaled(forces[bond->atom[1]], tension, d);
    }
    for (int i = 0; i < molecules->structure.n_atoms; i += 7) {
        x[i].x += 1e-7;
        const double ahead = sum_one_bead_pairs(molecules, x, i, wanted);
        x[i].x -= 2e-7;
        assert_close(forces[i].x, (sum_one_bead_pairs(molecules, x, i, wanted) - ahead) / 2e-7, 2e-3);
    }
    discard(m);
}

TEST(hps_and_mpipi_follow_their_formulas_in_every_kernel)
{
    const km_molecule_def entries[] = {{.protein = "KRHDEGYFWPSIIQNTAMCLV", .copies = 10, .model = 1},
                                       {.rna = "UUUUUU", .copies = 3, .model = 1},
                                       {.rna = "GACGAC", .copies = 3, .model = 1}};
    const char *const names[] = {"hps-kr", "hps-urry", "mpipi-recharged", "mpipi"};
    for (int k = 0; k < 4; k++) {
        km_molecules *molecules = load(names[k], entries, k > 0 ? k : 1, &brick);
        for (int plain = 0; plain < 2; plain++) {
            setenv("KINEMOL_KERNEL", plain ? "plain" : "", 1);
            check_one_bead_model(molecules);
        }
        km_molecules_destroy(molecules);
    }
    unsetenv("KINEMOL_KERNEL");
}

TEST(folded_rna_rests_in_its_structure)
{
    const km_molecule_def hairpin = {
        .structure = HAIRPIN_FILE, .domains = (const char *[]){"all"}, .n_domains = 1, .copies = 1, .model = 1};
    km_molecules *molecules = load("calvados2", &hairpin, 1, NULL);
    const km_vec3 *x = molecules->structure.positions;
    double stacking = 0;
    int n_near = 0;
    for (int j = 2; j < molecules->structure.n_atoms; j++) {
        for (int i = 0; i < j - 2; i++)
            n_near += km_distance(x[i], x[j]) <= 0.9 && !(i == j - 4 && j % 2 == 0);
        const double sixth = pow(km_distance(x[j - 2], x[j]) / 2, 6) / 2;
        stacking -= j % 2 * 15 * 0.8368 * 0.13 * (1 + 4 * sixth * (sixth - 1));
    }
    const model m = build(molecules, NULL, 0, 1);
    assert_true(n_near > 20 && molecules->parameters.n_terms[KM_NETWORK] == n_near);
    assert_close(term(m, "bond") + term(m, "angle") + term(m, "network"), 0, 1e-12);
    assert_close(term(m, "stacking"), stacking, 1e-9);
    assert_close(molecules->parameters.atoms[1].lambda, 0.13, 0);
    discard(m);
    km_molecules_destroy(molecules);
}

TEST(a_network_ties_the_beads_of_a_domain_that_are_near)
{
    km_molecules *molecules = load("calvados3", &two_domains, 1, NULL);
    const km_vec3 *x = molecules->structure.positions;
    bool in_domain[140];
    int n_near = 0;
    for (int j = 0; j < 140; j++) {
        in_domain[j] = j < 60 || j >= 80;
        for (int i = j < 60 ? 0 : 80; i <= j - 2; i++)
            n_near += km_distance(x[i], x[j]) <= 0.9;
    }
    assert_int_equal(molecules->parameters.n_terms[KM_NETWORK], n_near);
    assert_true(check_against_formulas((bead_case){.molecules = molecules, .in_domain = in_domain}, 100).network > 50);
    km_molecules_destroy(molecules);
}

TEST(sis_rna_follows_its_formulas_and_starts_with_its_pairs)
{
    const km_molecule_def hairpins = {
        .rna = "AGGCGUACUUUUGUGCGCCA", .pairs = ".(((((((....))))))).", .copies = 3, .model = 1};
    km_molecules *molecules = load("sis-rna", &hairpins, 1, &(km_mat3){{{7, 0, 0}, {0, 7, 0}, {0, 0, 7}}});
    assert_true(check_against_formulas((bead_case){.molecules = molecules}, 100).basepair < -100);
    km_molecules_destroy(molecules);
}

TEST(the_go_model_follows_its_formulas_and_rests_in_its_structure)
{
    km_molecule_def entry = {.protein = "AEAAAKEALLKEAWAKA", .secondary = "HHHHHHHHHHHHHHHHH"};
    km_molecules *atoms = load_entry(entry);
    assert_ok(km_molecules_write(atoms, NULL, sample_path("helix.pdb"), &failure));
    km_molecules_destroy(atoms);
    entry = (km_molecule_def){.structure = sample_path("helix.pdb"), .copies = 1, .model = 1};
    km_molecules *molecules = load("go-ca", &entry, 1, NULL);
    assert_true(molecules->parameters.n_terms[KM_CONTACT] >=
                13); /* each residue of a helix touches the fourth after it */
    const model m = build(molecules, NULL, 0, 1);
    assert_close(term(m, "bond") + term(m, "angle") + term(m, "torsion"), 0, 1e-9);
    assert_close(term(m, "contact"), -3 * molecules->parameters.n_terms[KM_CONTACT], 1e-9);
    discard(m);
    assert_true(check_against_formulas((bead_case){.molecules = molecules}, 100).torsion > 1);
    km_molecules_destroy(molecules);
}

TEST(rigid_domains_change_no_term_and_are_free_bodies_even_side_by_side)
{
    const km_region regions[] = {{"resid 1-60", KM_MOBILITY_RIGID, .per_molecule = true},
                                 {"resid 61-70", KM_MOBILITY_RIGID, .per_molecule = true}};
    bool in_domain[140];
    for (int i = 0; i < 140; i++)
        in_domain[i] = i < 60 || i >= 80;
    for (int periodic = 0; periodic < 2; periodic++) {
        km_molecules *molecules = load("calvados3", &two_domains, 1, periodic ? &skew : NULL);
        const model m = build(molecules, regions, 2, 1);
        assert_int_equal(km_system_count(m.system).mobilities, 2 * 6 + 70 * 3);
        assert_ok(km_state_draw_velocities(m.state, 300, &failure));
        run(m.state, KM_METHOD_LANGEVIN, 0.01, 100);
        km_vec3 x[140];
        check_energies(&(bead_case){molecules, molecules->structure.positions, in_domain, 300, 0.05}, m, x);
        discard(m);
        km_molecules_destroy(molecules);
    }
}

TEST(a_copy_goes_on_bit_for_bit_and_threads_change_only_the_rounding)
{
    const km_molecule_def entries[] = {{.protein = "KRHDEGYFWPSKKEEAMCLV", .copies = 60, .model = 1}, mixture[1]};
    km_molecules *molecules = load("calvados2", entries, 2, &(km_mat3){{{12, 0, 0}, {0, 12, 0}, {0, 0, 12}}});
    const model m = build(molecules, NULL, 0, 1);
    km_state *copy, *threaded;
    assert_ok(km_state_create(m.system, 1, &copy, &failure));
    assert_ok(km_state_create(m.system, 2, &threaded, &failure));
    assert_ok(km_state_draw_velocities(m.state, 300, &failure));
    run(m.state, KM_METHOD_LANGEVIN, 0.01, 33);
    assert_ok(km_state_copy(copy, m.state, &failure));
    assert_ok(km_state_copy(threaded, m.state, &failure));
    run(m.state, KM_METHOD_LANGEVIN, 0.01, 40);
    run(threaded, KM_METHOD_LANGEVIN, 0.01, 40);
    for (int k = 0; k < 8; k++) /* each of these ends with a step that computes the energies */
        run(copy, KM_METHOD_LANGEVIN, 0.01, 5);
    const int nq = km_system_count(m.system).coordinates;
    assert_memory_equal(km_state_q(copy), km_state_q(m.state), (size_t)nq * sizeof(double));
    for (int k = 0; k < nq; k++) /* other random numbers would move a bead by 0.01 nm */
        assert_close(km_state_q(threaded)[k], km_state_q(m.state)[k], 1e-5);
    km_state_destroy(copy);
    km_state_destroy(threaded);
    discard(m);
    km_molecules_destroy(molecules);
}

TEST(the_energy_is_as_exact_far_from_the_origin)
{
    static km_vec3 x[MOST_BEADS];
    for (int periodic = 0; periodic < 2; periodic++) {
        km_molecules *molecules = load("calvados2", mixture, 2, periodic ? &brick : NULL);
        const model m = build(molecules, NULL, 0, 1);
        const double vdw = term(m, "vdw"), electrostatic = term(m, "electrostatic");
        for (int i = 0; i < molecules->structure.n_atoms; i++)
            x[i] = km_add(molecules->structure.positions[i], (km_vec3){-31415.9, 27182.8, 14142.1});
        assert_ok(km_state_set_atom_positions(m.state, x, &failure));
        assert_close(term(m, "vdw"), vdw, 1e-4);
        assert_close(term(m, "electrostatic"), electrostatic, 1e-4);
        x[0].x = 1e9;
        assert_ok(km_state_set_atom_positions(m.state, x, &failure));
        assert_fails(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure), KM_ERR_NUMERIC, "box");
        discard(m);
        km_molecules_destroy(molecules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calvados_follows_its_formulas_in_every_box_and_kernel),
        cmocka_unit_test(hps_and_mpipi_follow_their_formulas_in_every_kernel),
        cmocka_unit_test(folded_rna_rests_in_its_structure),
        cmocka_unit_test(a_network_ties_the_beads_of_a_domain_that_are_near),
        cmocka_unit_test(sis_rna_follows_its_formulas_and_starts_with_its_pairs),
        cmocka_unit_test(the_go_model_follows_its_formulas_and_rests_in_its_structure),
        cmocka_unit_test(rigid_domains_change_no_term_and_are_free_bodies_even_side_by_side),
        cmocka_unit_test(a_copy_goes_on_bit_for_bit_and_threads_change_only_the_rounding),
        cmocka_unit_test(the_energy_is_as_exact_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
