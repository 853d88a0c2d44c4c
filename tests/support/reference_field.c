#include "support/reference_field.h"

#include "base/error.h"
#include "base/math/constants.h"
#include "base/math/random.h"
#include "forces/bonded/cmap.h"
#include "forces/born/born_atoms.h"
#include "forces/born/neck.h"
#include "support/geometry.h"

#include <stdlib.h>
#include <string.h>

static double torsion_angle(const km_vec3 p[], const int atom[4])
{
    return torsion_between(p[atom[0]], p[atom[1]], p[atom[2]], p[atom[3]]);
}

static void add_bonded(const km_parameters *terms, const km_vec3 p[], km_arena *arena, double energies[])
{
    for (const km_bond_term *t = terms->bonds; t < terms->bonds + terms->n_bonds; t++)
        energies[KM_TERM_BOND] += t->k / 2 * pow(km_distance(p[t->atom[0]], p[t->atom[1]]) - t->length, 2);
    for (const km_angle_term *t = terms->angles; t < terms->angles + terms->n_angles; t++)
        energies[KM_TERM_ANGLE] +=
            t->k / 2 * pow(angle_between(p[t->atom[0]], p[t->atom[1]], p[t->atom[2]]) - t->angle, 2);
    for (const km_torsion_term *t = terms->torsions; t < terms->torsions + terms->n_torsions; t++)
        energies[KM_TERM_TORSION] += t->k * (1 + cos(t->periodicity * torsion_angle(p, t->atom) - t->phase));
    for (int grid = 0; grid < terms->n_cmap_grids; grid++) {
        km_cmap map;
        if (!km_cmap_fit(&terms->cmap_grids[grid], arena, &map))
            abort();
        for (const km_cmap_term *t = terms->cmaps; t < terms->cmaps + terms->n_cmaps; t++)
            if (t->grid == grid)
                energies[KM_TERM_CMAP] +=
                    km_cmap_at(&map, torsion_angle(p, t->atom), torsion_angle(p, t->atom + 1)).energy;
    }
}

static double lennard_jones(const km_atom_parameters *a, const km_atom_parameters *b, double r)
{
    const double ratio = (a->sigma + b->sigma) / (2 * r), cube = ratio * ratio * ratio;
    return 4 * sqrt(a->epsilon * b->epsilon) * cube * cube * (cube * cube - 1);
}

/* Marks the atoms up to three bonds from atom i with i + 1. */
static void mark_bonded(const km_structure *s, int i, int marks[])
{
    const int *first = s->first_neighbour, *next = s->neighbours;
    for (int a = first[i]; a < first[i + 1]; a++)
        for (int b = first[next[a]]; b < first[next[a] + 1]; b++)
            for (int c = first[next[b]]; c < first[next[b] + 1]; c++)
                marks[next[a]] = marks[next[b]] = marks[next[c]] = i + 1;
}

static void add_pairs(const km_molecules *molecules, const km_forcefield_def *def, const km_vec3 p[], int marks[],
                      double energies[])
{
    const km_parameters *terms = &molecules->parameters;
    const bool screened = def->solvent == KM_SOLVENT_SCREENED;
    const double coulomb = screened ? KM_COULOMB / def->dielectric : KM_COULOMB;
    const double cutoff = screened ? def->cutoff : INFINITY;
    const double kappa = screened ? 502.903707 * sqrt(def->salt / (def->dielectric * def->temperature)) : 0;
    const double shift = screened ? exp(-kappa * cutoff) / cutoff : 0;
    for (int i = 0; i < molecules->structure.n_atoms; i++) {
        mark_bonded(&molecules->structure, i, marks);
        for (int j = 0; j < i; j++) {
            const km_atom_parameters *a = &terms->atoms[i], *b = &terms->atoms[j];
            const double r = km_distance(p[i], p[j]);
            if (marks[j] == i + 1 || r >= cutoff)
                continue;
            energies[KM_TERM_VDW] += lennard_jones(a, b, r) - lennard_jones(a, b, cutoff);
            energies[KM_TERM_ELECTROSTATIC] += coulomb * a->charge * b->charge * (exp(-kappa * r) / r - shift);
        }
    }
    for (const km_scaled_pair *t = terms->pairs; t < terms->pairs + terms->n_pairs; t++) {
        const km_atom_parameters *a = &terms->atoms[t->atom[0]], *b = &terms->atoms[t->atom[1]];
        const double r = km_distance(p[t->atom[0]], p[t->atom[1]]);
        energies[KM_TERM_VDW] += t->vdw_scale * lennard_jones(a, b, r);
        energies[KM_TERM_ELECTROSTATIC] += t->coulomb_scale * coulomb * a->charge * b->charge / r;
    }
}

static double descreening(const km_born_atom *of, const km_born_atom *by, double r, bool with_neck)
{
    const double s = by->scaled_radius, U = r + s, L = fmax(of->inner_radius, fabs(r - s));
    double integral = 0;
    if (U >= of->inner_radius)
        integral = (1 / L - 1 / U + (r - s * s / r) / 4 * (1 / (U * U) - 1 / (L * L)) + log(L / U) / (2 * r)) / 2;
    if (with_neck && r <= of->radius + by->radius + KM_NECK_GAP) {
        const km_neck neck = km_neck_between(of->radius, by->radius);
        const double d2 = (r - neck.distance) * (r - neck.distance);
        integral += neck.height / (1 + 100 * d2 + 3e5 * d2 * d2 * d2);
    }
    return integral;
}

static double solvation(const km_molecules *molecules, const km_forcefield_def *def, const km_vec3 p[], km_arena *arena)
{
    const int n = molecules->structure.n_atoms;
    km_born_atom *atoms = KM_NEW(arena, km_born_atom, n);
    double *B = KM_NEW(arena, double, n);
    if (!atoms || !B)
        abort();
    for (int i = 0; i < n; i++)
        atoms[i] = km_born_atom_of(molecules, def, i);

    const double kappa = 367.4349 * sqrt(def->salt / (def->dielectric * def->temperature));
    double energy = 0;
    for (int i = 0; i < n; i++) {
        const km_born_atom *a = &atoms[i];
        double psi = 0;
        for (int j = 0; j < n; j++)
            if (j != i)
                psi += a->inner_radius *
                       descreening(a, &atoms[j], km_distance(p[i], p[j]), def->solvent == KM_SOLVENT_GBN2);
        B[i] = 1 / (1 / a->inner_radius - tanh(psi * (a->alpha - psi * (a->beta - psi * a->gamma))) / a->radius);
        if (def->surface)
            energy += 28.3919551 * pow(a->radius + 0.14, 2) * pow(a->radius / B[i], 6);
        for (int j = 0; j <= i; j++) {
            const double r = km_distance(p[i], p[j]), f = sqrt(r * r + B[i] * B[j] * exp(-r * r / (4 * B[i] * B[j])));
            const double qq = molecules->parameters.atoms[i].charge * molecules->parameters.atoms[j].charge;
            energy -= (i == j ? 0.5 : 1) * KM_COULOMB * qq * (1 - exp(-kappa * f) / def->dielectric) / f;
        }
    }
    return energy;
}

double reference_energies(const km_molecules *molecules, const km_forcefield_def *def, const km_vec3 positions[],
                          double energies[KM_N_TERMS])
{
    km_arena arena = {0};
    int *marks = KM_NEW(&arena, int, molecules->structure.n_atoms);
    if (!marks)
        abort();
    memset(energies, 0, KM_N_TERMS * sizeof *energies);
    add_bonded(&molecules->parameters, positions, &arena, energies);
    add_pairs(molecules, def, positions, marks, energies);
    if (def->solvent == KM_SOLVENT_OBC2 || def->solvent == KM_SOLVENT_GBN2)
        energies[KM_TERM_SOLVENT] = solvation(molecules, def, positions, &arena);
    km_arena_free(&arena);
    double total = 0;
    for (int term = 0; term < KM_N_TERMS; term++)
        total += energies[term];
    return total;
}

typedef struct comparison {
    const km_molecules *molecules;
    const km_forcefield_def *def;
    km_vec3 *forces, *ahead, *behind;
    double energies[KM_N_TERMS];
} comparison;

static km_status evaluate(comparison *c, int threads, km_error *err)
{
    km_field *field = NULL;
    km_field_work *work = NULL;
    KM_TRY(km_field_create(c->molecules, c->def, &(km_rigid_sets){0}, NULL, &field, err));
    km_arena arena = {0};
    const km_configuration now = {c->molecules->structure.positions, NULL,
                                  KM_NEW(&arena, double, km_field_memory_size(field)), .time = 0};
    km_status status = km_field_work_create(field, threads, &work, err);
    if (status == KM_OK)
        status = km_field_evaluate(field, work, &now, c->forces, c->energies, err);
    km_field_work_destroy(work);
    km_field_destroy(field);
    km_arena_free(&arena);
    return status;
}

static km_status compare_energies(const comparison *c, km_error *err)
{
    double wanted[KM_N_TERMS];
    reference_energies(c->molecules, c->def, c->molecules->structure.positions, wanted);
    for (int term = 0; term < KM_N_TERMS; term++) {
        /* Each atom has pairs of up to 100 kJ/mol, at a float's precision; the bonded terms are in double. */
        const double allowed = term < KM_TERM_VDW ? 1e-9 * (1 + fabs(wanted[term]))
                                                  : 1e-5 * c->molecules->structure.n_atoms + 1e-6 * fabs(wanted[term]);
        if (!(fabs(c->energies[term] - wanted[term]) <= allowed))
            return km_fail(err, KM_ERR_NUMERIC, "term %d is %.9g, not %.9g", term, c->energies[term], wanted[term]);
    }
    return KM_OK;
}

/* The work done along a random direction of all atoms. An error in any one force shows in it at full size. */
static km_status compare_forces(const comparison *c, km_random *random, km_error *err)
{
    const km_structure *structure = &c->molecules->structure;
    const double step = 1e-7;
    double work = 0, square = 0, terms[KM_N_TERMS];
    for (int i = 0; i < structure->n_atoms; i++) {
        const km_vec3 direction = km_random_vector(random);
        c->ahead[i] = km_add_scaled(structure->positions[i], step, direction);
        c->behind[i] = km_add_scaled(structure->positions[i], -step, direction);
        work += km_dot(c->forces[i], km_sub(c->ahead[i], c->behind[i]));
        square += km_dot(c->forces[i], c->forces[i]);
    }
    const double fall = reference_energies(c->molecules, c->def, c->behind, terms) -
                        reference_energies(c->molecules, c->def, c->ahead, terms);
    /* The forces are good to about 2e-6 of their norm. */
    if (!(fabs(work - fall) <= 2 * step * (1e-5 * sqrt(square) + 1e-4)))
        return km_fail(err, KM_ERR_NUMERIC, "the forces do work %.9g, but the energy falls by %.9g", work, fall);
    return KM_OK;
}

static km_status compare(comparison *c, int threads, km_error *err)
{
    km_random random = {.seed = 1};
    memset(c->forces, 0, (size_t)c->molecules->structure.n_atoms * sizeof *c->forces);
    KM_TRY(evaluate(c, threads, err));
    KM_TRY(compare_energies(c, err));
    KM_TRY(compare_forces(c, &random, err));
    return compare_forces(c, &random, err);
}

km_status compare_with_reference(const km_molecules *molecules, int threads, km_error *err)
{
    static const km_forcefield_def defs[] = {
        {.solvent = KM_SOLVENT_VACUUM, .dielectric = 78.5, .temperature = 300},
        {.solvent = KM_SOLVENT_OBC2, .dielectric = 78.5, .temperature = 300, .surface = true},
        {.solvent = KM_SOLVENT_OBC2, .dielectric = 4, .salt = 0.05, .temperature = 280},
        {.solvent = KM_SOLVENT_GBN2, .dielectric = 78.5, .salt = 0.15, .temperature = 300, .surface = true},
        {.solvent = KM_SOLVENT_SCREENED, .dielectric = 4, .salt = 0.02, .temperature = 300, .cutoff = 0.6},
        {.solvent = KM_SOLVENT_SCREENED, .dielectric = 78.5, .temperature = 300, .cutoff = 5},
    };
    const int n = molecules->structure.n_atoms;
    km_arena arena = {0};
    comparison c = {.molecules = molecules,
                    .forces = KM_NEW(&arena, km_vec3, n),
                    .ahead = KM_NEW(&arena, km_vec3, n),
                    .behind = KM_NEW(&arena, km_vec3, n)};
    km_status status = arena.failed ? km_no_memory(err, "the comparison") : KM_OK;
    for (size_t k = 0; status == KM_OK && k < sizeof defs / sizeof *defs; k++) {
        c.def = &defs[k];
        status = compare(&c, threads, err);
        if (status != KM_OK)
            km_error_prefix(err, "%s kernel, %d atoms, solvent %zu: ", km_kernel_name(), n, k);
    }
    km_arena_free(&arena);
    return status;
}

km_status compare_born_cutoff(const km_molecules *molecules, int threads, km_error *err)
{
    const int n = molecules->structure.n_atoms;
    km_arena arena = {0};
    km_vec3 *forces[] = {KM_NEW(&arena, km_vec3, n), KM_NEW(&arena, km_vec3, n)};
    km_status status = arena.failed ? km_no_memory(err, "the comparison") : KM_OK;
    km_forcefield_def def = km_forcefield_def_default();
    def.solvent = KM_SOLVENT_GBN2, def.salt = 0.15;
    for (int k = 0; status == KM_OK && k < 2; k++) {
        def.nonbonded = k ? KM_NONBONDED_CUTOFF : KM_NONBONDED_ALL_PAIRS;
        status = evaluate(&(comparison){.molecules = molecules, .def = &def, .forces = forces[k]}, threads, err);
    }
    double square = 0;
    for (int i = 0; status == KM_OK && i < n; i++)
        square += pow(km_distance(forces[0][i], forces[1][i]), 2) / n;
    km_arena_free(&arena);
    if (!(square < 1))
        return km_fail(err, KM_ERR_NUMERIC, "%s kernel: generalized Born with a cutoff is off by %g kJ/mol/nm",
                       km_kernel_name(), sqrt(square));
    return status;
}
