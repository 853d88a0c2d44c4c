#include "forces/field/dispersion.h"

#include "base/math/constants.h"

#include <math.h>

/* Over all ordered pairs, the sum of epsilon sigma^power. moments[k] is the sum over atoms of sqrt(epsilon)
 * (sigma / 2)^k, so the binomial theorem does it in one pass over the atoms. */
static double sum_over_pairs(const double moments[], int power)
{
    double sum = 0, binomial = 1;
    for (int k = 0; k <= power; k++) {
        sum += binomial * moments[k] * moments[power - k];
        binomial *= (double)(power - k) / (k + 1);
    }
    return sum;
}

void km_dispersion_add(km_dispersion_sums *sums, const km_atom_parameters *atom, int sign)
{
    double term = sign * sqrt(atom->epsilon);
    for (int k = 0; k <= KM_HIGHEST_POWER; k++, term *= atom->sigma / 2)
        sums->moments[k] += term;
    sums->own6 += sign * atom->epsilon * pow(atom->sigma, 6);
    sums->own12 += sign * atom->epsilon * pow(atom->sigma, 12);
    sums->count += sign;
    sums->of_type[atom->type] += sign;
}

/* Twice the sum of epsilon sigma^power over the pairs i <= j. */
static double sum_with_table(const km_dispersion_sums *sums, const km_pair_table *table, double own, int power)
{
    double sum = sum_over_pairs(sums->moments, power) + own;
    for (int a = 0; a < table->n_types; a++)
        for (int b = 0; sums->of_type[a + 1] > 0 && b < table->n_types; b++) {
            const km_lj_parameters given = table->pairs[a * table->n_types + b];
            const km_lj_parameters mixed = km_lj_mixed(&table->types[a], &table->types[b]);
            sum += (double)sums->of_type[a + 1] * (sums->of_type[b + 1] + (a == b)) *
                   (given.epsilon * pow(given.sigma, power) - mixed.epsilon * pow(mixed.sigma, power));
        }
    return sum;
}

double km_dispersion_of_sums(const km_dispersion_sums *sums, const km_pair_table *table, double cutoff)
{
    const double n = sums->count;
    if (n == 0)
        return 0;
    /* Means over the pairs i <= j. */
    const double mean6 = sum_with_table(sums, table, sums->own6, 6) / (n * (n + 1));
    const double mean12 = sum_with_table(sums, table, sums->own12, 12) / (n * (n + 1));
    return 8 * KM_PI * n * n * (mean12 / (9 * pow(cutoff, 9)) - mean6 / (3 * pow(cutoff, 3)));
}

double km_dispersion_tail(const km_molecules *molecules, double cutoff)
{
    km_dispersion_sums sums = {0};
    for (int i = 0; i < molecules->structure.n_atoms; i++)
        km_dispersion_add(&sums, &molecules->parameters.atoms[i], 1);
    return km_dispersion_of_sums(&sums, &molecules->parameters.table, cutoff);
}
