#include "support/reference_beads.h"

#include "support/geometry.h"

#include <stdlib.h>
#include <string.h>

static double square(double x) { return x * x; }

static double lennard_jones(double r, double sigma) { return 4 * 0.8368 * (pow(sigma / r, 12) - pow(sigma / r, 6)); }

static double ashbaugh_hatch(double r, double sigma, double lambda)
{
    const double inside = lennard_jones(r, sigma) + 0.8368 * (1 - lambda), beyond = lambda * lennard_jones(r, sigma);
    return (r < pow(2, 1.0 / 6) * sigma ? inside : beyond) - lambda * lennard_jones(2, sigma);
}

/* What to add to the second position to bring it nearest the first, by trying every image that could be. */
static km_vec3 nearest_shift(const km_mat3 *box, km_vec3 a, km_vec3 b)
{
    km_vec3 best = {0};
    for (bool improved = box != NULL; improved;) {
        const km_vec3 from = best;
        improved = false;
        for (int k = 0; k < 27; k++) {
            const int edges[] = {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1};
            const km_vec3 shift = km_add(from, km_mat3_apply_transposed(*box, (km_vec3){edges[0], edges[1], edges[2]}));
            if (km_distance(a, km_add(b, shift)) < km_distance(a, km_add(b, best))) {
                best = shift;
                improved = true;
            }
        }
    }
    return best;
}

typedef struct pair {
    int i, j, apart; /* in residues, or a large number if they are in different chains */
    double r, native_r;
    km_vec3 shift;
    bool tied;
} pair;

static void add_calvados(const bead_case *c, const km_vec3 x[], pair p, bead_energies *e)
{
    const km_atom *atoms = c->molecules->structure.atoms;
    const km_atom_parameters *a = &c->molecules->parameters.atoms[p.i], *b = &c->molecules->parameters.atoms[p.j];
    const char kinds[] = {atoms[p.i].name[0], atoms[p.j].name[0], '\0'};
    if (strcmp(kinds, "CC") == 0 && p.apart == 1) {
        const bool in_domain = c->in_domain && (c->in_domain[p.i] || c->in_domain[p.j]);
        e->bond += 8033 * square(p.r - (in_domain ? p.native_r : 0.38)) / 2;
    } else if (strcmp(kinds, "PP") == 0 && p.apart == 1) {
        e->bond += 1400 * square(p.r - 0.59) / 2;
    } else if (p.apart == 0) {
        e->bond += 2200 * square(p.r - 0.54) / 2;
    } else if (strcmp(kinds, "PP") == 0 && p.apart == 2) {
        e->angle += 4.2 * square(angle_between(x[p.i], x[p.i + 2], x[p.j]) - 3.14) / 2;
    } else if (strcmp(kinds, "BB") == 0 && p.apart == 1) {
        e->stacking += 15 * ashbaugh_hatch(p.r, 0.4, 1.18);
    } else if (p.tied) {
        e->network += 700 * square(p.r - p.native_r) / 2;
    } else {
        const double T = c->temperature;
        const double A = 138.93545 / (5321 / T + 233.76 - 0.9297 * T + 1.417e-3 * T * T - 8.292e-7 * T * T * T);
        const double kappa = sqrt(8 * M_PI * 0.602214076 * c->salt * A / (0.0083145 * T));
        e->vdw += p.r < 2 ? ashbaugh_hatch(p.r, (a->sigma + b->sigma) / 2, (a->lambda + b->lambda) / 2) : 0;
        e->electrostatic += p.r < 4 ? A * a->charge * b->charge * (exp(-kappa * p.r) / p.r - exp(-4 * kappa) / 4) : 0;
    }
}

static bool is_inside_chain(const km_structure *s, int i)
{
    return i > 0 && i + 1 < s->n_atoms && s->molecule[i - 1] == s->molecule[i + 1];
}

static void add_sis(const bead_case *c, const km_vec3 x[], pair p, bead_energies *e)
{
    const km_structure *s = &c->molecules->structure;
    if (p.apart == 1)
        e->bond += 6276 * square(p.r - 0.59) / 2;
    else if (p.apart == 2)
        e->angle += 41.84 * square(angle_between(x[p.i], x[p.i + 1], x[p.j]) - 2.618) / 2;
    else if (p.r < 1)
        e->vdw += 8.368 * (pow(p.r, -12) - 2 * pow(p.r, -6) + 1);

    const char bases[] = {s->residues[p.i].name[0], s->residues[p.j].name[0], '\0'};
    const int n_bonds = strstr("GCG", bases) ? 3 : strstr("AUA GUG", bases) ? 2 : 0;
    if (p.apart < 5 || p.r >= 1.8 || !is_inside_chain(s, p.i) || !is_inside_chain(s, p.j))
        return;
    const km_vec3 *u = &x[p.i],
                  v[] = {km_add(x[p.j - 1], p.shift), km_add(x[p.j], p.shift), km_add(x[p.j + 1], p.shift)};
    const double bends =
        square(angle_between(v[1], u[0], u[-1]) - 1.8326) + square(angle_between(u[0], v[1], v[0]) - 1.8326) +
        square(angle_between(v[1], u[0], u[1]) - 0.9425) + square(angle_between(u[0], v[1], v[2]) - 0.9425);
    const double twists = 2 + cos(torsion_between(u[-1], u[0], v[1], v[0]) + 1.8326) +
                          cos(torsion_between(u[1], u[0], v[1], v[2]) + 1.1345);
    e->basepair -= n_bonds * 20.92 / 3 * exp(-300 * square(p.r - 1.38) - 1.5 * bends - 0.5 * twists);
}

static void add_go(const bead_case *c, const km_vec3 x[], pair p, bead_energies *e)
{
    const double epsilon = 3;
    const km_vec3 *now = &x[p.i], *native = &c->native[p.i];
    if (p.apart == 1) {
        e->bond += 10000 * epsilon * square(p.r - p.native_r);
    } else if (p.apart == 2) {
        e->angle += 20 * epsilon *
                    square(angle_between(now[0], now[1], now[2]) - angle_between(native[0], native[1], native[2]));
    } else if (p.apart == 3) {
        const double turn = torsion_between(now[0], now[1], now[2], now[3]) -
                            torsion_between(native[0], native[1], native[2], native[3]);
        e->torsion += epsilon * (1 - cos(turn)) + epsilon * (1 - cos(3 * turn)) / 2;
    } else if (p.tied) {
        e->contact += epsilon * (5 * pow(p.native_r / p.r, 12) - 6 * pow(p.native_r / p.r, 10));
    } else if (p.r < 1.5) {
        e->vdw += epsilon * pow(0.4 / p.r, 12);
    }
}

static void add_pair(const bead_case *c, const km_vec3 x[], int i, int j, bead_energies *e)
{
    const km_structure *s = &c->molecules->structure;
    const km_parameters *terms = &c->molecules->parameters;
    const bool one_chain = s->molecule[i] == s->molecule[j];
    pair p = {.i = i, .j = j, .apart = one_chain ? s->atoms[j].residue - s->atoms[i].residue : s->n_atoms + 5};
    p.shift = nearest_shift(km_molecules_box(c->molecules), x[i], x[j]);
    p.r = km_distance(x[i], km_add(x[j], p.shift));
    p.native_r = km_distance(c->native[i], c->native[j]);
    for (km_form form = KM_STACKING; p.native_r < 1.5 && form <= KM_CONTACT; form++)
        for (int t = 0; t < terms->n_terms[form]; t++)
            p.tied |= km_term_atoms(terms, form, t)[0] == i && km_term_atoms(terms, form, t)[1] == j;
    const km_bead_family *family = c->molecules->beads->family;
    (family == &km_calvados_family ? add_calvados : family == &km_sis_family ? add_sis : add_go)(c, x, p, e);
}

bead_energies reference_bead_energies(const bead_case *c, const km_vec3 positions[], int only)
{
    bead_energies e = {0};
    for (int j = 0; j < c->molecules->structure.n_atoms; j++)
        for (int i = 0; i < j; i++)
            if (only < 0 || abs(i - only) <= 2 || abs(j - only) <= 2)
                add_pair(c, positions, i, j, &e);
    e.total = e.bond + e.angle + e.torsion + e.stacking + e.network + e.contact + e.vdw + e.electrostatic + e.basepair;
    return e;
}
