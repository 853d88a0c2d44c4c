/* The sums in a box or within a cutoff, against closed forms and plain loops. */
#include "support/check.h"

#include "base/cpu/instruction_set.h"
#include "base/math/box.h"
#include "base/math/constants.h"
#include "base/math/random.h"
#include "forces/bonded/terms.h"
#include "forces/pairs/method.h"
#include "forces/pairs/virial.h"
#include "molecule/space/whole.h"
#include "support/synthetic.h"

#include <stdlib.h>
#include <string.h>

enum { MOLECULES = 3, EACH = 41, N = MOLECULES * EACH };

static const km_mat3 slanted = {{{2.3, 0, 0}, {0.9, 2.1, 0}, {-1.0, 0.8, 2.0}}};

typedef struct model {
    km_field *field;
    km_field_work *work;
    double *memory;
    double energies[KM_MOST_TERMS];
    km_vec3 forces[N];
} model;

static km_forcefield_def def_of(km_nonbonded method, double cutoff)
{
    km_forcefield_def def = km_forcefield_def_default();
    def.nonbonded = method;
    def.cutoff = cutoff;
    def.tolerance = 1e-6;
    def.dispersion_correction = false;
    return def;
}

static model create_with(const km_molecules *molecules, km_forcefield_def def, km_rigid_sets rigid, const km_mat3 *box,
                         int threads)
{
    model m = {0};
    assert_ok(km_field_create(molecules, &def, &rigid, box, &m.field, &failure));
    assert_ok(km_field_work_create(m.field, threads, &m.work, &failure));
    m.memory = calloc((size_t)km_field_memory_size(m.field) + 1, sizeof *m.memory);
    return m;
}

static model create(const km_molecules *molecules, km_forcefield_def def, const km_mat3 *box, int threads)
{
    return create_with(molecules, def, (km_rigid_sets){0}, box, threads);
}

static void destroy(const model *m)
{
    km_field_work_destroy(m->work);
    km_field_destroy(m->field);
    free(m->memory);
}

/* Returns the total energy. */
static double evaluate(model *m, const km_vec3 positions[], const km_mat3 *box, bool with_energies)
{
    memset(m->forces, 0, sizeof m->forces);
    assert_ok(km_field_evaluate(m->field, m->work, &(km_configuration){positions, box, m->memory, .time = 0}, m->forces,
                                with_energies ? m->energies : NULL, &failure));
    double total = 0;
    for (int term = 0; term < KM_MOST_TERMS; term++)
        total += m->energies[term];
    return total;
}

static model evaluate_once(const km_molecules *molecules, km_forcefield_def def, const km_mat3 *box)
{
    model m = create(molecules, def, box, 1);
    evaluate(&m, molecules->structure.positions, box, true);
    destroy(&m);
    return m;
}

/* Unbonded atoms that have only a charge. */
static km_molecules charges(int count)
{
    km_molecules molecules = synthetic_molecules(1, count, 1);
    for (int i = 0; i < count; i++)
        molecules.parameters.atoms[i].epsilon = 0;
    return molecules;
}

TEST(rock_salt_has_its_madelung_constant_in_a_cubic_and_a_slanted_cell)
{
    const double spacing = 0.4, side = 4 * spacing, madelung = 1.747564594633;
    const km_mat3 cells[] = {{{{side, 0, 0}, {0, side, 0}, {0, 0, side}}},
                             {{{side, 0, 0}, {2 * spacing, side, 0}, {spacing, -spacing, side}}}};
    km_molecules salt = charges(64);
    for (int i = 0; i < 64; i++) {
        const int x = i % 4, y = i / 4 % 4, z = i / 16;
        salt.structure.positions[i] = km_scale(spacing, (km_vec3){x + 0.123, y, z - 7});
        salt.parameters.atoms[i].charge = (x + y + z) % 2 ? 1 : -1;
    }
    for (int k = 0; k < 2; k++) {
        const model m = evaluate_once(&salt, def_of(KM_NONBONDED_PME, 0.75), &cells[k]);
        assert_close(-m.energies[KM_TERM_ELECTROSTATIC] * spacing / (32 * KM_COULOMB), madelung, 1e-5);
    }
    synthetic_free(&salt);
}

TEST(one_charge_in_its_background_has_the_energy_of_a_wigner_lattice)
{
    km_molecules ion = charges(1);
    ion.parameters.atoms[0].charge = 2;
    const km_mat3 cube = {{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}};
    const model m = evaluate_once(&ion, def_of(KM_NONBONDED_PME, 1), &cube);
    assert_close(m.energies[KM_TERM_ELECTROSTATIC], -2.837297479 * KM_COULOMB * 4 / (2 * 2), 4e-3);
    synthetic_free(&ion);
}

static double reaction_field(const km_molecules *molecules, const km_vec3 x[], const km_mat3 *box, double cutoff)
{
    const double k = 77.3 / (157.6 * pow(cutoff, 3));
    const km_atom_parameters *atoms = molecules->parameters.atoms;
    double energy = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < i; j++) {
            const double r = km_norm(km_nearest_image(box, km_sub(x[i], x[j])));
            if (r < cutoff)
                energy += KM_COULOMB * atoms[i].charge * atoms[j].charge *
                          (1 / r - 1 / cutoff + k * (r * r - cutoff * cutoff));
        }
    return energy;
}

TEST(a_kept_list_misses_no_image_as_atoms_wander_and_the_box_shrinks)
{
    km_molecules gas = charges(N);
    km_random random = {.seed = 5};
    km_vec3 x[N];
    for (int i = 0; i < N; i++)
        x[i] = km_scale(20, km_random_vector(&random));
    km_mat3 box = slanted;
    model m = create(&gas, def_of(KM_NONBONDED_CUTOFF, 0.8), &box, 1);
    for (int step = 0; step < 40; step++) {
        const double scale = 0.995, jitter = step < 20 ? 0.01 : 0;
        const km_mat3 strain = {{{scale, 0, 0}, {0, step % 2 ? scale : 1, 0}, {0, 0, step % 3 ? scale : 1.01}}};
        box = km_mat3_multiply(box, strain);
        for (int i = 0; i < N; i++)
            x[i] = km_add_scaled(km_mat3_apply(strain, x[i]), jitter, km_random_vector(&random));
        evaluate(&m, x, &box, true);
        assert_close(m.energies[KM_TERM_ELECTROSTATIC], reaction_field(&gas, x, &box, 0.8), 5e-3);
    }
    box = km_box_scaled(&box, 0.8);
    assert_fails(
        km_field_evaluate(m.field, m.work, &(km_configuration){x, &box, m.memory, .time = 0}, m.forces, NULL, &failure),
        KM_ERR_INPUT, "too long for the box");
    destroy(&m);
    synthetic_free(&gas);
}

/* Without Lennard-Jones, whose step at the cutoff would spoil a finite difference. */
static km_molecules smooth_molecules(void)
{
    km_molecules molecules = synthetic_molecules(7, MOLECULES, EACH);
    for (int i = 0; i < N; i++)
        molecules.parameters.atoms[i].epsilon = 0;
    return molecules;
}

static void check_gradient(const km_molecules *molecules, km_forcefield_def def, const km_mat3 *box)
{
    /* Whole molecules move, so that the bonded terms do not hide the rest. */
    const double step = 2e-3;
    const km_vec3 direction = {0.48, -0.6, 0.64};
    model m = create(molecules, def, box, 1);
    km_vec3 x[N];
    double energy[2], slope = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < N; i++)
            x[i] = km_add_scaled(molecules->structure.positions[i], i < EACH ? (2 * side - 1) * step : 0, direction);
        energy[side] = evaluate(&m, x, box, true);
    }
    evaluate(&m, molecules->structure.positions, box, false);
    for (int i = 0; i < EACH; i++)
        slope -= km_dot(m.forces[i], direction);
    assert_true(fabs(slope) > 1);
    assert_close((energy[1] - energy[0]) / (2 * step), slope, 0.1 + 2e-3 * fabs(slope));
    destroy(&m);
}

TEST(forces_are_gradients_in_every_kernel)
{
    km_molecules molecules = smooth_molecules();
    for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++) {
        if (!km_instruction_set_runs(set))
            continue;
        setenv("KINEMOL_KERNEL", km_instruction_set_name(set), 1);
        check_gradient(&molecules, def_of(KM_NONBONDED_PME, 0.9), &slanted);
        km_forcefield_def def = def_of(KM_NONBONDED_CUTOFF, 0.9);
        def.salt = 0.15, def.tolerance = 5e-4;
        for (def.solvent = KM_SOLVENT_OBC2; def.solvent <= KM_SOLVENT_GBN2; def.solvent++)
            check_gradient(&molecules, def, &slanted);
    }
    unsetenv("KINEMOL_KERNEL");
    synthetic_free(&molecules);
}

TEST(the_ewald_sum_does_not_depend_on_its_splitting)
{
    km_molecules molecules = smooth_molecules();
    km_forcefield_def coarse = def_of(KM_NONBONDED_PME, 0.9);
    coarse.tolerance = 5e-4;
    const model a = evaluate_once(&molecules, def_of(KM_NONBONDED_PME, 0.7), &slanted);
    const model b = evaluate_once(&molecules, def_of(KM_NONBONDED_PME, 1), &slanted);
    const model c = evaluate_once(&molecules, coarse, &slanted);
    assert_close(a.energies[KM_TERM_ELECTROSTATIC], b.energies[KM_TERM_ELECTROSTATIC], 0.03);
    for (int i = 0; i < N; i++) {
        assert_near(a.forces[i], b.forces[i], 0.05);
        assert_near(c.forces[i], b.forces[i], 5);
    }
    synthetic_free(&molecules);
}

TEST(the_dispersion_correction_is_the_mean_tail_of_all_pairs)
{
    km_molecules molecules = synthetic_molecules(7, MOLECULES, EACH);
    const km_atom_parameters *atoms = molecules.parameters.atoms;
    double sum = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j <= i; j++) {
            const double s6 = pow((atoms[i].sigma + atoms[j].sigma) / 2, 6);
            sum += sqrt(atoms[i].epsilon * atoms[j].epsilon) * (s6 * s6 / 9 - s6 / 3); /* at a cutoff of 1 */
        }
    km_forcefield_def def = def_of(KM_NONBONDED_CUTOFF, 1);
    const double without = evaluate_once(&molecules, def, &slanted).energies[KM_TERM_VDW];
    def.dispersion_correction = true;
    assert_close(evaluate_once(&molecules, def, &slanted).energies[KM_TERM_VDW] - without,
                 16 * KM_PI * N / (N + 1) * sum / km_box_volume(&slanted), 1e-12 * fabs(without) + 1e-9);
    synthetic_free(&molecules);
}

/* Twenty types, of which one only repels, one only attracts and one does neither; a third of the atoms have none. */
static km_molecules typed_molecules(void)
{
    enum { TYPES = 20 };
    km_molecules molecules = synthetic_molecules(7, MOLECULES, EACH);
    km_parameters *p = &molecules.parameters;
    memset(p->n_terms, 0, sizeof p->n_terms);
    km_pair_table_start(p, TYPES, p->atoms);
    for (int i = 0; i < N; i++) {
        const double charge = i % 4 ? p->atoms[i].charge : 0;
        if (i % 3)
            p->atoms[i] = p->table.types[i < 2 * EACH ? i % 4 : i % TYPES];
        p->atoms[i].charge = charge;
    }
    for (int a = 1; a <= TYPES; a++)
        for (int b = 1; b <= a; b++) {
            const km_lj_pair pair = km_lj_of(0.2 + 0.003 * a, 0.3 + 0.1 * b);
            km_pair_table_set(&p->table, a, b,
                              (km_lj_pair){b == 1 || b == 3 ? 0 : pair.c6, b == 1 || b == 2 ? 0 : pair.c12});
        }
    return molecules;
}

/* r^-n, by the formulas of GROMACS's manual. */
static double modified_power(const km_forcefield_def *def, int n, double r)
{
    const double rc = def->vdw_cutoff, r1 = def->vdw_switch, s = fmax(r - r1, 0), x = s / (rc - r1);
    const double A = -n * ((n + 4) * rc - (n + 1) * r1) / (pow(rc, n + 2) * pow(rc - r1, 2));
    const double B = n * ((n + 3) * rc - (n + 1) * r1) / (pow(rc, n + 2) * pow(rc - r1, 3));
    const double C = pow(rc, -n) - A / 3 * pow(rc - r1, 3) - B / 4 * pow(rc - r1, 4);
    const double powers[] = {[KM_VDW_PLAIN] = pow(r, -n),
                             [KM_VDW_POTENTIAL_SHIFT] = pow(r, -n) - pow(rc, -n),
                             [KM_VDW_FORCE_SWITCH] = pow(r, -n) - A / 3 * pow(s, 3) - B / 4 * pow(s, 4) - C,
                             [KM_VDW_POTENTIAL_SWITCH] = pow(r, -n) * (1 - pow(x, 3) * (10 - 15 * x + 6 * x * x))};
    return r < rc ? powers[def->vdw_modifier] : 0;
}

static km_pair_energies gromacs_pair(const km_parameters *p, const km_forcefield_def *def, int i, int j, bool excluded,
                                     double r)
{
    const km_lj_pair lj = km_lj_between(&p->table, &p->atoms[i], &p->atoms[j]);
    const double rc = def->cutoff,
                 k = (def->epsilon_rf - def->epsilon_r) / (2 * def->epsilon_rf + def->epsilon_r) / pow(rc, 3);
    const double charges = r < rc ? KM_COULOMB / def->epsilon_r * p->atoms[i].charge * p->atoms[j].charge : 0;
    return (km_pair_energies){.vdw = excluded ? 0
                                              : lj.c12 * modified_power(def, 12, r) - lj.c6 * modified_power(def, 6, r),
                              .electrostatic = charges * ((excluded ? 0 : 1 / r) + k * (r * r - rc * rc) - 1 / rc)};
}

static bool is_excluded(const km_exclusions *exclusions, int i, int j)
{
    for (int k = exclusions->first[i]; k < exclusions->first[i + 1]; k++)
        if (exclusions->partners[k] == j)
            return true;
    return false;
}

static model gromacs_by_plain_loops(km_molecules *molecules, const km_forcefield_def *def, const km_mat3 *box)
{
    const km_parameters *p = &molecules->parameters;
    const km_vec3 *x = molecules->structure.positions;
    km_exclusions exclusions;
    assert_true(km_exclusions_find(molecules, 0, NULL, &molecules->parameters.arena, &exclusions));
    model m = {0};
    for (int i = 0; i < N; i++) {
        m.energies[KM_TERM_ELECTROSTATIC] += gromacs_pair(p, def, i, i, true, 0).electrostatic / 2;
        for (int j = 0; j < i; j++) {
            const km_vec3 d = km_nearest_image(box, km_sub(x[i], x[j]));
            const double r = km_norm(d), h = 1e-7;
            const bool excluded = is_excluded(&exclusions, i, j);
            const km_pair_energies here = gromacs_pair(p, def, i, j, excluded, r),
                                   on = gromacs_pair(p, def, i, j, excluded, r + h);
            const double slope = (on.vdw - here.vdw + on.electrostatic - here.electrostatic) / h;
            m.energies[KM_TERM_VDW] += here.vdw;
            m.energies[KM_TERM_ELECTROSTATIC] += here.electrostatic;
            m.forces[i] = km_add_scaled(m.forces[i], -slope / r, d);
            m.forces[j] = km_add_scaled(m.forces[j], slope / r, d);
        }
    }
    return m;
}

static km_forcefield_def gromacs_def(km_vdw_modifier modifier, double vdw_cutoff)
{
    km_forcefield_def def = def_of(KM_NONBONDED_CUTOFF, 0.9);
    def.vdw_modifier = modifier, def.vdw_cutoff = vdw_cutoff, def.vdw_switch = 0.5;
    def.epsilon_r = 2.5, def.epsilon_rf = 60, def.as_gromacs = true;
    return def;
}

TEST(a_pair_table_and_each_modifier_follow_the_formulas_of_gromacs_in_every_kernel)
{
    km_molecules molecules = typed_molecules();
    const km_forcefield_def defs[] = {gromacs_def(KM_VDW_PLAIN, 0.7), gromacs_def(KM_VDW_POTENTIAL_SHIFT, 0.9),
                                      gromacs_def(KM_VDW_FORCE_SWITCH, 1), gromacs_def(KM_VDW_POTENTIAL_SWITCH, 0.9)};
    for (int k = 0; k < 4; k++) {
        const model wanted = gromacs_by_plain_loops(&molecules, &defs[k], &slanted);
        for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++) {
            if (!km_instruction_set_runs(set))
                continue;
            setenv("KINEMOL_KERNEL", km_instruction_set_name(set), 1);
            const model m = evaluate_once(&molecules, defs[k], &slanted);
            for (int term = 0; term < KM_N_TERMS; term++) /* floats, and a twelfth power */
                assert_close(m.energies[term], wanted.energies[term], 1e-3 + 1e-5 * fabs(wanted.energies[term]));
            for (int i = 0; i < N; i++)
                assert_near(m.forces[i], wanted.forces[i], 5e-3 + 2e-5 * km_norm(wanted.forces[i]));
        }
    }
    unsetenv("KINEMOL_KERNEL");
    synthetic_free(&molecules);
}

TEST(all_pairs_take_a_pure_repulsion_or_attraction_from_the_table)
{
    km_molecules molecules = typed_molecules();
    const model all = evaluate_once(&molecules, def_of(KM_NONBONDED_ALL_PAIRS, 0), NULL);
    const model cut = evaluate_once(&molecules, def_of(KM_NONBONDED_CUTOFF, 100), NULL);
    assert_close(all.energies[KM_TERM_VDW], cut.energies[KM_TERM_VDW], 1e-5 * fabs(cut.energies[KM_TERM_VDW]));
    synthetic_free(&molecules);
}

TEST(the_dispersion_correction_of_gromacs_restores_what_each_modifier_takes)
{
    km_molecules molecules = typed_molecules();
    const km_parameters *p = &molecules.parameters;
    km_exclusions exclusions;
    assert_true(km_exclusions_find(&molecules, 0, NULL, &molecules.parameters.arena, &exclusions));
    double c6 = 0, count = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < i; j++)
            if (!is_excluded(&exclusions, i, j))
                c6 += km_lj_between(&p->table, &p->atoms[i], &p->atoms[j]).c6, count++;
    for (km_vdw_modifier modifier = KM_VDW_PLAIN; modifier <= KM_VDW_POTENTIAL_SWITCH; modifier++) {
        km_forcefield_def def = gromacs_def(modifier, 0.9);
        const double near = pow(0.5, -6) - modified_power(&def, 6, 0.5), h = 0.4 / 1000;
        double integral = 4 * KM_PI / 3 * (near * pow(0.5, 3) + pow(0.9, -3));
        for (int k = 0; k < 1000; k++) {
            const double r = 0.5 + (k + 0.5) * h;
            integral += 4 * KM_PI * r * r * h * (pow(r, -6) - modified_power(&def, 6, r));
        }
        const double without = evaluate_once(&molecules, def, &slanted).energies[KM_TERM_VDW];
        const double wanted = -c6 / count * N / 2 * (N / km_box_volume(&slanted) * integral - near);
        def.dispersion_correction = def.dispersion_omits_repulsion = true;
        assert_close(evaluate_once(&molecules, def, &slanted).energies[KM_TERM_VDW] - without, wanted,
                     1e-5 * fabs(wanted));
    }
    synthetic_free(&molecules);
}

TEST(joined_pair_tables_keep_their_pairs_and_mix_between_them)
{
    km_parameters parts[2] = {0}, whole = {0};
    for (int k = 0; k < 2; k++) {
        const km_atom_parameters atom = {.sigma = 0.3 + 0.1 * k, .epsilon = 1, .type = 1};
        km_pair_table_start(&parts[k], 1, &atom);
        km_pair_table_set(&parts[k].table, 1, 1, (km_lj_pair){k + 1, 0});
        parts[k].atoms = parts[k].table.types;
    }
    for (int i = 0; i < 4; i++)
        km_parameters_append(&whole, i, &parts[i % 2], 1);
    assert_int_equal(whole.table.n_types, 2);
    assert_close(km_lj_between(&whole.table, &whole.atoms[0], &whole.atoms[2]).c6, 1, 0);
    assert_close(km_lj_between(&whole.table, &whole.atoms[1], &whole.atoms[3]).c6, 2, 0);
    assert_close(km_lj_between(&whole.table, &whole.atoms[0], &whole.atoms[3]).c6, 4 * pow(0.35, 6), 1e-15);
    km_arena_free(&whole.arena);
    for (int k = 0; k < 2; k++)
        km_arena_free(&parts[k].arena);
}

static km_mat3 virial_of(model *m, const km_vec3 positions[], const km_mat3 *box)
{
    km_mat3 virial;
    assert_ok(km_field_virial(m->field, m->work, &(km_configuration){positions, box, m->memory, .time = 0}, m->forces,
                              &virial, &failure));
    return virial;
}

/* Every component, against a stretch or a shear of the box and all in it. The tolerance is the energies' rounding over
 * the step. */
static void check_virial(const km_molecules *molecules, km_forcefield_def def, double tolerance)
{
    const double step = 5e-4;
    const km_mat3 axes = km_mat3_identity();
    model m = create(molecules, def, &slanted, 2);
    const km_mat3 virial = virial_of(&m, molecules->structure.positions, &slanted);
    for (int b = 0; b < 3; b++)
        for (int a = 0; a <= b; a++) {
            double slope = 0;
            for (int sign = -1; sign <= 1; sign += 2) {
                km_mat3 strain = axes;
                strain.row[a] = km_add_scaled(strain.row[a], sign * step, axes.row[b]);
                const km_mat3 box = km_mat3_multiply(slanted, km_mat3_transpose(strain));
                km_vec3 x[N];
                for (int i = 0; i < N; i++)
                    x[i] = km_mat3_apply(strain, molecules->structure.positions[i]);
                slope += sign * evaluate(&m, x, &box, true) / (2 * step);
            }
            assert_close(km_dot(virial.row[a], axes.row[b]), -slope, tolerance);
            assert_close(km_dot(virial.row[b], axes.row[a]), -slope, tolerance);
        }
    destroy(&m);
}

TEST(the_virial_is_the_slope_of_the_energy_by_a_strain)
{
    km_molecules molecules = typed_molecules();
    for (int i = 0; i < EACH; i++)
        molecules.structure.positions[i] =
            km_add(molecules.structure.positions[i], km_box_shift(&slanted, (km_vec3){3, -1, 2}));
    km_forcefield_def def = gromacs_def(KM_VDW_FORCE_SWITCH, 0.9);
    def.epsilon_rf = INFINITY, def.dispersion_correction = true;
    check_virial(&molecules, def, 0.5);
    def.nonbonded = KM_NONBONDED_PME, def.epsilon_r = 1;
    km_parameters_add_bond(&molecules.parameters, (km_bond_term){{0, 1}, 1000, 0.1});
    check_virial(&molecules, def, 0.5);
    km_parameters_add(&molecules.parameters, KM_NETWORK, (int[]){0, N - 1}, (double[]){500, 0.3, 1});
    check_virial(&molecules, def, 0.5);
    synthetic_free(&molecules);

    molecules = smooth_molecules();
    def = def_of(KM_NONBONDED_CUTOFF, 0.9);
    def.solvent = KM_SOLVENT_OBC2;
    check_virial(&molecules, def, 3); /* of thousands: its energies are larger, and it takes differences too */
    synthetic_free(&molecules);
}

/* What moves a rigid set of the first `count` atoms, and what it adds to the pressure. */
static void assert_same_load(model *a, model *b, const km_vec3 x[], const km_mat3 *box, int count)
{
    km_mat3 virial = virial_of(a, x, box);
    km_add_matrix(&virial, -1, virial_of(b, x, box));
    km_vec3 force = {0};
    for (int i = 0; i < N; i++) {
        const km_vec3 excess = km_sub(a->forces[i], b->forces[i]);
        km_add_outer(&virial, -1, x[i], excess);
        force = km_add(force, excess);
        if (i >= count)
            assert_near(excess, (km_vec3){0}, 1e-2 + 1e-5 * km_norm(a->forces[i]));
    }
    assert_near(force, (km_vec3){0}, 0.1);
    for (int k = 0; k < 3; k++)
        assert_near(virial.row[k], (km_vec3){0}, 0.3);
}

TEST(a_large_rigid_set_has_its_whole_energy_whether_or_not_it_meets_its_image)
{
    enum { IN_SET = 2 * EACH };
    km_molecules molecules = smooth_molecules();
    const km_vec3 *x = molecules.structure.positions;
    int owner[N];
    for (int i = 0; i < N; i++)
        owner[i] = i < IN_SET ? 0 : -1;
    km_rigid_sets rigid = synthetic_rigid_sets(&molecules, 1, owner);
    const km_forcefield_def defs[] = {def_of(KM_NONBONDED_PME, 0.9), gromacs_def(KM_VDW_PLAIN, 0.9)};
    const double scales[] = {2.5, 1, 0.97, 2.4, 1};
    for (int k = 0; k < 4; k++) {
        rigid.has_fixed = k / 2;
        model loose = create(&molecules, defs[k % 2], &slanted, 1);
        model held = create_with(&molecules, defs[k % 2], rigid, &slanted, 2);
        for (int s = 0; s < 5; s++) {
            const km_mat3 box = km_box_scaled(&slanted, scales[s]);
            assert_close(evaluate(&held, x, &box, true), evaluate(&loose, x, &box, true), 5e-3);
            if (scales[s] > 2 || rigid.has_fixed) /* then it has left out the pairs within the set */
                assert_true(km_distance(held.forces[0], loose.forces[0]) > 1);
            assert_same_load(&held, &loose, x, &box, IN_SET);
        }
        destroy(&loose);
        destroy(&held);
    }
    synthetic_free(&molecules);
}

TEST(forces_have_the_same_bits_with_and_without_energies)
{
    km_molecules molecules = synthetic_molecules(7, MOLECULES, EACH);
    km_forcefield_def defs[] = {def_of(KM_NONBONDED_PME, 0.9), def_of(KM_NONBONDED_CUTOFF, 0.9)};
    defs[1].solvent = KM_SOLVENT_GBN2, defs[1].tolerance = 5e-4;
    for (int k = 0; k < 2; k++) {
        model m = create(&molecules, defs[k], &slanted, 1);
        evaluate(&m, molecules.structure.positions, &slanted, false);
        const model with = evaluate_once(&molecules, defs[k], &slanted);
        assert_memory_equal(m.forces, with.forces, sizeof m.forces);
        destroy(&m);
    }
    synthetic_free(&molecules);
}

TEST(wrapped_molecules_are_made_whole)
{
    km_molecules molecules = synthetic_molecules(7, MOLECULES, EACH);
    km_structure *s = &molecules.structure;
    km_vec3 whole[N];
    for (int i = 0; i < N; i++) {
        whole[i] = s->positions[i];
        s->positions[i] = km_nearest_image(&slanted, km_add(whole[i], (km_vec3){1, 1, 1}));
    }
    int moved = 0;
    assert_ok(km_make_molecules_whole(s, &slanted, &moved, &failure));
    assert_true(moved > 0);
    for (int i = 0, first = 0; i < N; i++, first = i - i % EACH)
        assert_near(km_sub(s->positions[i], s->positions[first]), km_sub(whole[i], whole[first]), 1e-12);
    synthetic_free(&molecules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rock_salt_has_its_madelung_constant_in_a_cubic_and_a_slanted_cell),
        cmocka_unit_test(one_charge_in_its_background_has_the_energy_of_a_wigner_lattice),
        cmocka_unit_test(a_kept_list_misses_no_image_as_atoms_wander_and_the_box_shrinks),
        cmocka_unit_test(forces_are_gradients_in_every_kernel),
        cmocka_unit_test(the_ewald_sum_does_not_depend_on_its_splitting),
        cmocka_unit_test(the_dispersion_correction_is_the_mean_tail_of_all_pairs),
        cmocka_unit_test(a_pair_table_and_each_modifier_follow_the_formulas_of_gromacs_in_every_kernel),
        cmocka_unit_test(all_pairs_take_a_pure_repulsion_or_attraction_from_the_table),
        cmocka_unit_test(the_dispersion_correction_of_gromacs_restores_what_each_modifier_takes),
        cmocka_unit_test(joined_pair_tables_keep_their_pairs_and_mix_between_them),
        cmocka_unit_test(the_virial_is_the_slope_of_the_energy_by_a_strain),
        cmocka_unit_test(a_large_rigid_set_has_its_whole_energy_whether_or_not_it_meets_its_image),
        cmocka_unit_test(forces_have_the_same_bits_with_and_without_energies),
        cmocka_unit_test(wrapped_molecules_are_made_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
