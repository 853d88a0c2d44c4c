#include "forces/field/dispersion.h"

#include "base/math/constants.h"
#include "forces/cutoff/vdw.h"

#include <math.h>
#include <string.h>

static void add_pair(km_lj_pair *sum, double times, km_lj_pair pair)
{
    sum->c6 += times * pair.c6;
    sum->c12 += times * pair.c12;
}

static double dot(km_lj_pair a, km_lj_pair b) { return a.c6 * b.c6 + a.c12 * b.c12; }

static km_lj_pair modified_at(const km_vdw *vdw, double r)
{
    return (km_lj_pair){km_vdw_energy(vdw, (km_lj_pair){1, 0}, r * r), km_vdw_energy(vdw, (km_lj_pair){0, 1}, r * r)};
}

static km_lj_pair left_out_at(const km_vdw *vdw, double r)
{
    km_lj_pair whole = {-pow(r, -6), pow(r, -12)};
    add_pair(&whole, -1, modified_at(vdw, r));
    return whole;
}

static double ball(double radius) { return 4 * KM_PI / 3 * pow(radius, 3); }

/* What is left out is constant up to the switch, and is the whole potential beyond the cutoff. */
static void integrate(km_dispersion *d, const km_forcefield_def *def)
{
    enum { PANELS = 64 }; /* of Simpson's rule */
    const km_vdw vdw = km_vdw_for(def, KM_PLAIN);
    const double cutoff = def->vdw_cutoff, h = (cutoff - def->vdw_switch) / PANELS;
    d->integral = (km_lj_pair){-4 * KM_PI / (3 * pow(cutoff, 3)), 4 * KM_PI / (9 * pow(cutoff, 9))};
    add_pair(&d->step, ball(cutoff), modified_at(&vdw, cutoff));
    if (def->vdw_modifier == KM_VDW_PLAIN)
        return;
    d->shift = left_out_at(&vdw, def->vdw_switch);
    add_pair(&d->integral, ball(def->vdw_switch), d->shift);
    for (int k = 0; k <= PANELS; k++) {
        const double r = def->vdw_switch + k * h, weight = k % 2 ? 4 : k % PANELS ? 2 : 1;
        add_pair(&d->integral, weight * h / 3 * 4 * KM_PI * r * r, left_out_at(&vdw, r));
    }
}

bool km_dispersion_start(km_dispersion *d, const km_parameters *parameters, const km_exclusions *exclusions,
                         const km_forcefield_def *def, km_arena *arena)
{
    *d = (km_dispersion){.parameters = parameters,
                         .excluded = def->as_gromacs ? exclusions : NULL,
                         .omits_repulsion = def->dispersion_omits_repulsion,
                         .of_type = KM_NEW(arena, int, parameters->table.n_types + 1)};
    integrate(d, def);
    return d->of_type != NULL;
}

void km_dispersion_clear(km_dispersion *d)
{
    d->sums = (struct km_dispersion_sums){0};
    memset(d->of_type, 0, (size_t)(d->parameters->table.n_types + 1) * sizeof *d->of_type);
}

void km_dispersion_add(km_dispersion *d, int atom, int sign)
{
    const km_pair_table *table = &d->parameters->table;
    const km_atom_parameters *all = d->parameters->atoms, *own = &all[atom];
    double term = sign * sqrt(own->epsilon);
    for (int k = 0; k <= KM_HIGHEST_POWER; k++, term *= own->sigma / 2)
        d->sums.moments[k] += term;
    add_pair(&d->sums.own, sign, km_lj_between(table, own, own));
    d->sums.count += sign;
    d->of_type[own->type] += sign;
    if (!d->excluded)
        return;
    for (int k = d->excluded->first[atom]; k < d->excluded->first[atom + 1]; k++) {
        add_pair(&d->sums.of_excluded, sign, km_lj_between(table, own, &all[d->excluded->partners[k]]));
        d->sums.n_excluded += sign;
    }
}

/* The sum of 4 epsilon sigma^power by the mixing rule. moments[k] is the sum over atoms of sqrt(epsilon) (sigma / 2)^k,
 * so the binomial theorem does it in one pass over the atoms. */
static double sum_of_mixed(const double moments[], int power)
{
    double sum = 0, binomial = 1;
    for (int k = 0; k <= power; k++) {
        sum += binomial * moments[k] * moments[power - k];
        binomial *= (double)(power - k) / (k + 1);
    }
    return 4 * sum;
}

/* Over all ordered pairs, with each atom's with itself. */
static km_lj_pair sum_over_pairs(const km_dispersion *d)
{
    const km_pair_table *table = &d->parameters->table;
    km_lj_pair sum = {sum_of_mixed(d->sums.moments, 6), sum_of_mixed(d->sums.moments, 12)};
    for (int a = 0; a < table->n_types; a++)
        for (int b = 0; d->of_type[a + 1] > 0 && b < table->n_types; b++) {
            const double count = (double)d->of_type[a + 1] * d->of_type[b + 1];
            add_pair(&sum, count, table->pairs[a * table->n_types + b]);
            add_pair(&sum, -count, km_lj_mixed(&table->types[a], &table->types[b]));
        }
    return sum;
}

km_tail km_dispersion_tail(const km_dispersion *d)
{
    /* OpenMM takes its means over the pairs i <= j, and GROMACS over the pairs i < j that are not excluded. */
    const double n = d->sums.count, own = d->excluded ? -1 : 1, n_pairs = n * (n + own) - d->sums.n_excluded;
    if (n_pairs <= 0)
        return (km_tail){0};
    km_lj_pair sum = sum_over_pairs(d);
    add_pair(&sum, own, d->sums.own);
    add_pair(&sum, -1, d->sums.of_excluded);
    const km_lj_pair mean = {sum.c6 / n_pairs, d->omits_repulsion ? 0 : sum.c12 / n_pairs};
    /* The integral takes in each atom's pair with itself, and the constant takes that out. */
    return (km_tail){n * n / 2 * dot(mean, d->integral), -n / 2 * dot(mean, d->shift), n * n / 2 * dot(mean, d->step)};
}
